"""Whether mail gets out and in, to whom it does not, and how much of the cap is used."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Max, Q

from pbem.club.current import in_club_time, the_club
from pbem.engine.contract.wording import counted, listed
from pbem.inbox.models import IncomingMail
from pbem.inbox.transport.imap import own_mailbox
from pbem.ops.findings import Caution, Skipped, Trouble
from pbem.ops.health import mailbox_unread_since
from pbem.ops.status.wording import ago
from pbem.outbox import pacing
from pbem.outbox.admin import letter_screens
from pbem.outbox.causes import REMEDIES, Cause
from pbem.outbox.delivery import suppressed_recipients, unreachable
from pbem.outbox.failures import blocked_letters
from pbem.outbox.holds import sending_hold
from pbem.outbox.models import Letter
from pbem.tables.models import Seat

AT_ONCE = timedelta()
LONGEST_HICCUP = timedelta(minutes=15)

_MOST_NAMED = 5
_NEW_PASSWORD = (
    "Make a new app password in the mailbox's security settings, give it to “pbem setup”, and restart pbem. "
    "With OAuth, run “pbem oauth”."
)
_STATE_BY_CAUSE: dict[str, str] = {Cause.FULL: "Full or away", Cause.BLOCKED: "Blocks our mail"}


def delivery() -> str:
    if hold := sending_hold():
        raise Trouble(
            f"{hold.summary} All mail and all clocks have waited since {in_club_time(hold.since)}, and go on by "
            f"themselves once it is mended. The server said: {hold.server_said}",
            _NEW_PASSWORD if hold.cause is Cause.ACCOUNT and settings.PBEM_IMAP_URL else hold.remedy,
            headline="Mail is not going out",
            since=hold.since,
            alert_after=LONGEST_HICCUP if hold.cause is Cause.NO_SERVER else AT_ONCE,
        )
    if letter := blocked_letters().last():
        raise Trouble(
            f"Letters that are blocked: {blocked_letters().count()}. The server of {letter.to} said: {letter.problem}",
            REMEDIES[Cause.BLOCKED],
            headline="Some of our mail is blocked",
        )
    if suppressed := list(suppressed_recipients().values_list("email", flat=True)):
        what = f"The provider will not write to {', '.join(suppressed)}."
        raise Trouble(what, REMEDIES[Cause.SUPPRESSED], headline="The mail provider will not write to some people")
    if settings.PBEM_LOCAL_MAILBOX:
        return "No mail server is set, so mail stays on the local mailbox page."
    latest = Letter.objects.aggregate(at=Max("sent_at"))["at"]
    return f"Mail leaves. The latest went {ago(latest)}." if latest else "No mail has had to leave yet."


def incoming() -> str:
    """Only a mailbox can be asked. Of mail that is brought to us, we can only say when the latest came."""
    if since := mailbox_unread_since():
        problem = own_mailbox().problem
        raise Trouble(
            f"The mailbox has not been read since {in_club_time(since)}. No reply can be played, and all clocks stand "
            f"still until it can. {f'The last attempt met: {problem}' if problem else ''}",
            f"“pbem doctor” finds the cause. If the sign-in is refused: {_NEW_PASSWORD}",
            headline="Mail is not coming in",
            since=since if problem else None,  # or pbem was only switched off
            alert_after=LONGEST_HICCUP,
        )
    came_at = IncomingMail.objects.order_by("pk").values_list("received_at", flat=True).last()
    latest = f"The latest mail came {ago(came_at)}." if came_at else "No mail has come yet."
    return f"The mailbox is being read. {latest}" if settings.PBEM_IMAP_URL else latest


def cap() -> str:
    if (use := pacing.cap_use()) is None:
        raise Skipped("There is no daily cap.")
    first = "Turn receipts off under Club settings, and start" if the_club().sends_receipts else "Start"
    remedy = f"{first} fewer or slower games. If your provider allows more, raise PBEM_DAILY_MAIL_CAP and restart."
    if use.holds_turns:
        raise Trouble(
            f"{use.summary} A turn's clock waits for its mail.",
            remedy,
            headline="The daily mail cap is holding up games",
            since=use.turns_held_since,
            alert_after=AT_ONCE,
        )
    if use.share >= pacing.WARN_AT:
        what = f"{use.summary} The rest is kept for answers and turn mails, so other mail waits."
        raise Caution(what, remedy, headline="The club is nearing its daily mail cap", alert_after=AT_ONCE)
    return use.summary


@dataclass(frozen=True)
class Unreached:
    address: str
    state: str
    since: datetime | None
    server_said: str
    is_playing: bool
    is_own_wish: bool = False


def unreached_addresses() -> list[Unreached]:
    """Those who are in a game come first."""
    seats = Seat.objects.filter(game__finished_at=None, player__isnull=False)
    playing = set(seats.values_list("player__email", flat=True))
    returned = Letter.objects.filter(cause__in=list(_STATE_BY_CAUSE), state=Letter.State.WAITING).exclude(problem="")
    for screen in letter_screens:
        returned = screen(returned)
    found = {
        to: Unreached(to, _STATE_BY_CAUSE[cause], since, said, to in playing)
        for to, cause, since, said in returned.order_by("-pk").values_list("to", "cause", "created_at", "problem")
    }
    for one in unreachable().filter(Q(failed_at__isnull=False) | Q(email__in=seats.values("player__email"))):
        state, since = ("Bounces", one.failed_at) if one.failed_at else ("Has stopped our mail", one.stopped_at)
        found[one.email] = Unreached(one.email, state, since, one.problem, one.email in playing, not one.failed_at)
    return sorted(found.values(), key=lambda one: (not one.is_playing, one.address))


def readers() -> str:
    unreached = unreached_addresses()
    if players := [one.address for one in unreached if one.is_playing and not one.is_own_wish]:
        more = [f"{len(players) - _MOST_NAMED} more"] if len(players) > _MOST_NAMED else []
        raise Caution(
            f"Our mail comes back from {listed([*players[:_MOST_NAMED], *more])}.",
            "Tell them in another way. Any mail from them starts ours again, or you can change their address.",
            headline="Mail does not reach everyone who is playing",
        )
    if unreached:
        count = counted(len(unreached), "address", "addresses")
        return f"Mail reaches every player who wants it. It does not go to {count}."
    return "No mail has come back."
