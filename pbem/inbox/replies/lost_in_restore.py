"""Replies that a restore has left without their game: we no longer know the mail that they answer, or that we had them.

An IMAP mailbox still holds all that came after the backup, so those mails are read a second time.
"""

import re
from collections.abc import Sequence

from django.utils import timezone

from pbem.club.current import in_club_time
from pbem.inbox.correspondent import Correspondent
from pbem.inbox.models import IncomingMail, Restore
from pbem.inbox.reading import Heading
from pbem.inbox.requests.handling import take_requests_in_game_mail
from pbem.outbox.delivery import find_sent
from pbem.outbox.memos import Excerpt, Part
from pbem.tables.models import Turn
from pbem.tokens import Purpose

_OUR_MESSAGE_ID = re.compile(r"<pbem\.[0-9a-f]{32}@.*>")
_MOST_LINES_QUOTED = 10


def restore_that_lost(mail: IncomingMail, heading: Heading, *, has_known_token: bool) -> Restore | None:
    """None for a mail that can be taken as usual."""
    restore = Restore.recent().last() if mail.token else None
    if restore is None or mail.received_at < restore.at:
        return None
    if not (mail.submission or mail.digest_reply):
        return None if has_known_token else restore
    answered = heading.references[:1]
    answers_a_lost_mail = any(map(_OUR_MESSAGE_ID.fullmatch, answered)) and find_sent(answered) is None
    return restore if restore.has_lost_play and (answers_a_lost_mail or _is_from_before(restore, heading)) else None


def explain(restore: Restore, mail: IncomingMail, heading: Heading, lines: Sequence[str]) -> IncomingMail.State:
    writer = Correspondent.of(mail, heading)
    if take_requests_in_game_mail(writer, lines, is_prose=lambda rest: not rest, is_move=lambda _: False):  # “stop”
        return IncomingMail.State.HANDLED
    if writer.player and mail.token.startswith(Purpose.TURN) and not restore.has_lost_play:
        Restore.objects.filter(pk=restore.pk, doubted_at=None).update(doubted_at=timezone.now())
    told = IncomingMail.objects.filter(state=IncomingMail.State.LOST, sender=mail.sender, received_at__gte=restore.at)
    is_read_again = mail.route == IncomingMail.Route.IMAP and _is_from_before(restore, heading)
    if not (is_read_again and told.exists()):  # one answer does for all of those
        writer.refuse("Your reply was not played.", *_parts(restore, writer, lines))
    return IncomingMail.State.LOST


def _is_from_before(restore: Restore, heading: Heading) -> bool:
    """A date from before the backup is a clock that is wrong, and must not shut its owner out."""
    written_at = heading.written_at
    return written_at is not None and restore.backup_made_at <= written_at < restore.at.replace(microsecond=0)


def _parts(restore: Restore, writer: Correspondent, lines: Sequence[str]) -> list[Part]:
    parts: list[Part] = [
        f"Sorry: the club had to go back to its backup of {in_club_time(restore.backup_made_at)}. All that happened "
        f"from then until {in_club_time(restore.at)} is lost."
    ]
    if writer.player is None:
        return [*parts, "If you were invited or joined in that time, please ask to be invited again."]
    if lines:
        parts += [
            "Your reply belongs to that time, so it does not count:",
            Excerpt(list(lines[:_MOST_LINES_QUOTED])),
        ]
    owed = Turn.objects.filter(seat__player=writer.player, closed_at=None, is_owed=True).select_related("seat__game")
    if games := ", ".join(str(turn.seat.game) for turn in owed):
        parts.append(f"It is your turn in {games}. To move, reply to the newest mail of that game.")
    else:
        parts.append("No game waits for you just now. We will write when it is your turn.")
    return [*parts, "If a game of yours began in that time, it has to be started again."]
