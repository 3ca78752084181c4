"""Telling a request from ordinary writing, where a line may not be meant for us at all."""

import re

from pbem.engine.contract.vocabulary import plain
from pbem.inbox.language.request_reader import (
    BadRequest,
    Request,
    did_you_mean,
    game_called,
    names_a_game,
    read_requests,
    request_in,
)
from pbem.leagues.models import League, LeagueError
from pbem.players.directory import Directory
from pbem.stats.members import members_called

_OUR_OWN_VERBS = ("new", "join", "leave", "fill", "takeover", "my games", "revoke links", "delete account")
_ABOUT_A_LEAGUE = ("standings", "join league", "leave league")
_NOT_A_NAME = re.compile(r"^(?:your|the|a|an|that|this|it|of|one|and|me)\b|[!?]$")


def is_meant_as_request(line: str) -> bool:
    """Whether the line is a request, readable or not."""
    try:
        return bool(read_requests([line])[0])
    except BadRequest:
        return True


def likely_request(line: str) -> Request | None:
    """Without the sentences that only begin like one, such as "Name your price!" and "Standings are up"."""
    request = request_in(line)
    if request is None or (request.verb == "name" and _NOT_A_NAME.search(plain(request.argument))):
        return None
    if request.verb == "challenge" and not League.objects.known_as(request.argument.rpartition(" in ")[2]).exists():
        return None
    if request.verb in ("block", "unblock") and not Directory().called(request.argument):
        return None
    if request.verb == "stats" and (name := request.argument) and not (game_called(name) or members_called(name)):
        return None
    if request.verb in _ABOUT_A_LEAGUE and request.argument:
        try:
            League.objects.with_season(request.argument)
        except LeagueError:
            return None
    return request


def is_unmistakable(line: str) -> bool:
    """Whether nobody would write this but to us. It may hold a mistake. `help` or `calendar` could be for anyone."""
    if request := likely_request(line):
        names_ours = request.verb in ("rules", *_ABOUT_A_LEAGUE) and bool(request.argument)
        names_ours |= request.verb == "add channel" and "add channel" in plain(line)
        return names_ours or request.verb in _OUR_OWN_VERBS or bool(re.match(r"\W*\w+ address ", plain(line)))
    return names_a_game(line) and (is_meant_as_request(line) or did_you_mean(line) is not None)
