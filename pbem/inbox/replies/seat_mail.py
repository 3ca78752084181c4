"""Mail with a seat's token. It is played only if it also comes from one of that player's addresses."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import partial

from django.utils import timezone

from pbem.engine.language.message import Message, Refused
from pbem.engine.reader.understanding import understand
from pbem.inbox.confirmation_questions import ask_to_confirm
from pbem.inbox.correspondent import Correspondent
from pbem.inbox.models import Confirmation, IncomingMail
from pbem.inbox.reading import Reading
from pbem.inbox.replies import lost_addresses
from pbem.inbox.requests.handling import take_requests_in_game_mail
from pbem.outbox.delivery import is_bouncing
from pbem.outbox.memos import Memo, Part, Reply, queue_memo
from pbem.outbox.queue import count_recent
from pbem.players.models import Player
from pbem.players.people import is_address
from pbem.tables.mail.digests import split_into_blocks
from pbem.tables.models import DigestReply, RetiredToken, Submission
from pbem.tables.moves import notices
from pbem.tables.moves.matches import GameHalted, load_match
from pbem.tables.moves.questions import question_for_mail
from pbem.tables.moves.short_answers import short_answer
from pbem.tables.moves.submissions import close_submission, wake_game

HELD_NOTICES_AN_HOUR = 20

_SET_WHILE_READING = ("text", "cut_text", "question", "arrived_at", "message_id", "state", "handled_at")


def take(writer: Correspondent, submission: Submission, reading: Reading) -> None:
    submission.text, submission.cut_text = "\n".join(reading.lines), "\n".join(reading.cut)
    player = submission.player
    if player is None:
        return
    submission.question = question_for_mail(submission, writer.in_reply_to)
    writer.is_proven = writer.is_player(player)
    if not writer.may_move_for(player):
        _hold(writer, player, [submission], reading.lines)
        return
    is_prose, is_move = partial(_is_prose, submission), partial(_is_move, [submission])
    if not (writer.is_proven and take_requests_in_game_mail(writer, reading.lines, is_prose=is_prose, is_move=is_move)):
        _line_up([submission])


def is_an_attempt(mail: IncomingMail, lines: Sequence[str]) -> bool:
    """Whether it says anything to a game, right or wrong. If so, `loop_guard` decides whether it is answered."""
    if mail.submission is None:
        return mail.digest_reply is not None and bool(split_into_blocks(lines)[0])
    return short_answer("\n".join(lines)) is not None or not _is_prose(mail.submission, lines)


def _is_prose(submission: Submission, lines: Sequence[str]) -> bool:
    message = _understood(submission, "\n".join(lines))
    return message is not None and message.is_empty


def _is_move(submissions: Iterable[Submission], line: str) -> bool:
    return any((message := _understood(submission, line)) and message.has_moves for submission in submissions)


def _understood(submission: Submission, text: str) -> Message | None:
    try:
        match, seat, names = load_match(submission.game), submission.seat.index, submission.game.names()
        return understand(match, seat, text, names=names, sender=submission.sender_name)
    except (Refused, GameHalted):
        return None


def take_digest_reply(writer: Correspondent, reply: DigestReply, reading: Reading) -> None:
    """Each `game NUMBER:` block goes to its own game, and stands or falls there."""
    player = reply.digest.player
    places = {place.game_id: place for place in reply.submissions.filter(state=Submission.State.UNREAD)}
    writer.is_proven = writer.is_player(player)
    if writer.is_proven and take_requests_in_game_mail(
        writer,
        reading.lines,
        is_prose=lambda rest: not split_into_blocks(rest)[0],
        is_move=partial(_is_move, places.values()),
    ):
        return
    blocks, above = split_into_blocks(reading.lines)
    if len(places) == 1 and not blocks:
        blocks, above = dict.fromkeys(places, above), []
    reply.problems = [f"Game {number} is not in that digest." for number in list(blocks)[:20] if number not in places]
    if above or not blocks:
        unread = f"Not read: “{' / '.join(above)[:300]}”. " if above else ""
        reply.problems.append(f"{unread}Put each game's orders under a line such as “game {min(places, default=1)}:”.")
    reply.save()
    answered = [place for number, place in places.items() if number in blocks]
    for place in places.values():
        place.text, place.cut_text = "\n".join(blocks.get(place.game_id, [])), "\n".join(reading.cut)
        place.question = question_for_mail(place, writer.in_reply_to)
        if place not in answered:
            close_submission(place, Submission.State.DISCARDED)
    if not writer.may_move_for(player):
        _hold(writer, player, answered, reading.lines)
    elif answered:
        _line_up(answered)
    else:
        notices.answer_digest_reply(reply.pk)


def turn_away(writer: Correspondent, retired: RetiredToken) -> None:
    former = Correspondent(
        retired.player.email, message_id=writer.message_id, is_proven=writer.is_player(retired.player)
    )
    former.refuse("Nothing was played.", retired.explanation)


def _line_up(submissions: Sequence[Submission]) -> None:
    for submission in submissions:
        submission.state, submission.handled_at = Submission.State.WAITING, None
        submission.save(update_fields=_SET_WHILE_READING)
        wake_game(submission.game_id)


def _hold(writer: Correspondent, player: Player, submissions: Sequence[Submission], lines: Sequence[str]) -> None:
    for submission in submissions:
        close_submission(submission, Submission.State.HELD)
    topic, games = f"held:{player.pk}", " and ".join(str(submission.game) for submission in submissions) or "your games"
    if count_recent(topic, timedelta(hours=1)) >= HELD_NOTICES_AN_HOUR:
        return
    is_sender_told = is_address(writer.address) and not writer.failed_dmarc and is_bouncing(player.email)
    if is_sender_told:
        lost_addresses.ask_for_approval(writer, player, [submission.game for submission in submissions])
    alias = writer.address if is_address(writer.address) and not writer.player and not writer.failed_dmarc else ""
    why = "failed its sender check (DMARC)" if writer.failed_dmarc else "is not one of your addresses"
    confirmation, parts = ask_to_confirm(
        Confirmation.Matter.HELD_ORDERS,
        player.email,
        f"A reply for your seat in {games} came from {writer.address or 'a sender with no address'}, which {why}. "
        "Nothing was played. Are these your orders?",
        lines,
        {
            "submissions": [submission.pk for submission in submissions],
            "player": player.pk,
            "alias": alias,
            "is_sender_told": is_sender_told,
        },
    )
    always: list[Part] = [Reply(f"Yes, and always take moves from {alias}", "confirm always")] if alias else []
    warning = "If they are not, do nothing. Someone may have a forwarded copy of your turn mail, with your seat's link."
    memo = Memo(
        to=player.email,
        kind="held",
        subject=f"{games}: are these orders yours?",
        headline="Your orders are waiting for your word.",
        parts=[*parts, *always, warning],
        reply_token=confirmation.token,
        game=submissions[0].game_id if len(submissions) == 1 else None,
    )
    queue_memo(memo, topic=topic, in_reply_to=writer.message_id, at_once=True)


def release(confirmation: Confirmation, asked: Correspondent, *, always: bool) -> None:
    """Put confirmed orders back in line. Their answer names the confirming mail, as the held one had its own."""
    player, alias = Player.objects.get(pk=confirmation.details["player"]), confirmation.details["alias"]
    if always and alias:
        player.aliases.get_or_create(email=alias)
    held = list(Submission.objects.filter(pk__in=confirmation.details["submissions"], state=Submission.State.HELD))
    for submission in held:
        submission.arrived_at, submission.message_id = timezone.now(), asked.message_id
    DigestReply.objects.filter(submissions__in=held).update(message_id=asked.message_id)
    _line_up(held)
    if not held:
        asked.refuse("Nothing was played.", "That mail held no orders for a seat of yours.")
