"""What a request needs before it is served: nothing, an account, or its sender's confirmation."""

from collections.abc import Collection

from pbem.club.current import the_club
from pbem.inbox.correspondent import Correspondent
from pbem.inbox.language.request_reader import Request
from pbem.inbox.requests import leagues
from pbem.tokens import Purpose

_NAMING_MEMBERS = ("leagues", "standings", "stats")
_PUBLIC = ("help", "games", "rules", *_NAMING_MEMBERS)
_READ_ONLY = (*_PUBLIC, "tables", "members", "my games", "addresses", "settings", "calendar", "channels")
NEED_NO_ACCOUNT = (*_PUBLIC, "stop", "start")
LEFT_TO_THE_BARRED = ("my data", "delete account", "stop", "start")
# A forwarded mail must not be enough to take over or destroy an account.
_ALWAYS_CONFIRMED = ("add address", "use address", "remove address", "delete account", "leave league")


def is_open_to_strangers(request: Request) -> bool:
    """Whether anyone may ask for it, even in a club that is by invitation only."""
    if request.verb in _NAMING_MEMBERS and the_club().is_members_only:
        return False
    return request.verb in NEED_NO_ACCOUNT or leagues.admits(request)


def needs_confirming(writer: Correspondent, verbs: Collection[str]) -> bool:
    harmless = _READ_ONLY if writer.player else _PUBLIC
    if all(verb in harmless for verb in verbs):
        return False
    if not writer.is_proven or any(verb in _ALWAYS_CONFIRMED for verb in verbs):
        return True
    if writer.token.startswith(Purpose.PLAYER):
        return False
    # Game mails get forwarded, so their tokens can turn our mail off and on, or nudge, and nothing more.
    return any(verb not in ("stop", "start", "nudge") for verb in verbs)
