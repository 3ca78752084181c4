"""One mail a day for all of a player's waiting turns, which one reply can answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.utils import timezone

from pbem.engine.contract.vocabulary import plain
from pbem.engine.render.png import to_png
from pbem.outbox.addresses import link, mailto
from pbem.outbox.composers import Draft, composer
from pbem.outbox.models import Letter
from pbem.outbox.queue import queue_letter
from pbem.players.models import Player
from pbem.tables.mail import news
from pbem.tables.mail.answers import answer_to
from pbem.tables.mail.halted_letters import is_halted
from pbem.tables.mail.letter_parts import Brief, brief_for
from pbem.tables.mail.letters import mark_told
from pbem.tables.models import Digest, DigestReply, Game, Remark, Submission, Turn
from pbem.tables.seats import halting
from pbem.tables.seats.position import Position, look

_RESTING = (Game.Pause.ADMIN, Game.Pause.AGREEMENT)  # a game paused for absence does wait for its players
_HEADING = re.compile(r"\W*game\s*#?([0-9]{1,9})\s*(?:[:.;]\s*(.*))?", re.IGNORECASE)


def queue_due_digests() -> None:
    due = Player.objects.filter(next_digest_at__lte=timezone.now())
    for player_id in due.values_list("pk", flat=True)[:200]:
        with transaction.atomic():
            if player := due.select_for_update().filter(pk=player_id).first():
                _queue_digests(player)


def _queue_digests(player: Player) -> None:
    player.schedule_digest()
    player.save(update_fields=["next_digest_at"])
    owed = Turn.objects.filter(seat__player=player, closed_at=None, is_owed=True, seat__game__fault="")
    turns = list(owed.exclude(seat__game__paused_for__in=_RESTING).order_by("wake_at", "pk"))
    for start in range(0, len(turns), Digest.MOST_GAMES):
        digest = Digest.objects.create(player=player)
        digest.turns.set(turns[start : start + Digest.MOST_GAMES])
        # At once, as its reader chose the hour.
        queue_letter("tables.digest", priority=Letter.Priority.TURN, digest=digest.pk, at_once=True)


def open_turns(digest: Digest) -> list[Turn]:
    """Its turns whose seats are still its reader's."""
    turns = digest.turns.filter(seat__player=digest.player, seat__held_since__lte=digest.at)
    return list(turns.select_related("seat__game"))


def split_into_blocks(lines: Sequence[str]) -> tuple[dict[int, list[str]], list[str]]:
    """The lines under each `game NUMBER:`, and those above the first."""
    blocks: dict[int, list[str]] = {}
    above = current = list[str]()
    for line in lines:
        if heading := _HEADING.fullmatch(line) or _HEADING.fullmatch(plain(line)):
            current = blocks.setdefault(int(heading[1]), [])
            line = heading[2] or ""
        current.append(line)
    return blocks, above


def _one_tap(digest: Digest, number: int, orders: str) -> str:
    return mailto(digest.reply_token, "Your turns", f"game {number}: {orders}")


@dataclass(frozen=True)
class _Waiting:
    position: Position
    brief: Brief
    chat: list[Remark]
    notes: list[str]
    seat_link: str


@composer("tables.digest")
def _write_digest(letter: Letter) -> Draft | None:
    digest = Digest.objects.get(pk=letter.details["digest"])
    games = []
    for turn in open_turns(digest):
        if is_halted(letter, turn.seat.game_id, turn.seat.game.fault):
            continue
        position, seat = look(turn.seat)[0], turn.seat
        if position.is_owed and position.turn == turn and position.game.paused_for not in _RESTING:
            brief, chat = brief_for(position, with_news=True), news.unheard_chat(seat)
            games.append(_Waiting(position, brief, chat, news.notes(seat), link("seat", seat.link_token)))
    if not games:
        return None

    def on_sent() -> None:
        for game in sorted(games, key=lambda game: game.position.game.pk):
            mark_told(game.position, game.chat, game.brief, starts_clock=True)

    pictured = [game.brief.sight for game in games if game.brief.sight and game.brief.sight.picture]
    day = digest.at.astimezone(digest.player.zone)
    headline = "One game waits for you." if len(games) == 1 else f"{len(games)} games wait for you."
    return Draft(
        to=digest.player.email,
        kind="digest",
        subject=f"Your turns for {day.day} {day:%B}: {', '.join(str(game.position.game) for game in games)}",
        template="digest",
        context={"headline": headline, "games": games, "pictured": pictured, "mailto": partial(_one_tap, digest)},
        reply_token=digest.reply_token,
        pictures=[to_png(sight.picture) for sight in pictured if sight.picture],
        on_sent=on_sent,
    )


@composer("tables.digest-answer")
def _write_answer(letter: Letter) -> Draft:
    reply = DigestReply.objects.get(pk=letter.details["reply"])
    games, problems = [], list(reply.problems)
    for submission in reply.submissions.exclude(state=Submission.State.DISCARDED).order_by("game"):
        if is_halted(letter, submission.game_id, submission.game.fault):
            problems.append(f"{submission.game}: {halting.explanation(submission.game)}")
            continue
        position, _ = look(submission.seat)
        if position.seat.player == reply.digest.player:
            is_open = position.turn is not None and position.turn.pk == submission.turn_id and position.is_owed
            brief = brief_for(position, with_news=False) if is_open else None
            games.append((position, answer_to(submission, position), brief))
    pictured = [brief.sight for _, _, brief in games if brief and brief.sight and brief.sight.picture]
    refused = len([answer for _, answer, _ in games if answer.is_refusal])
    return Draft(
        to=reply.digest.player.email,
        kind="refusal" if refused == len(games) else "receipt",
        subject=f"Your turns: received (reply {reply.pk})",
        template="digest_answer",
        context={
            "headline": f"Games answered: {len(games) - refused}. Refused: {refused}."
            if games
            else "Nothing was played.",
            "games": games,
            "pictured": pictured,
            "problems": problems,
            "mailto": partial(_one_tap, reply.digest),
        },
        reply_token=reply.digest.reply_token,
        pictures=[to_png(sight.picture) for sight in pictured if sight.picture],
        is_requested=True,
    )
