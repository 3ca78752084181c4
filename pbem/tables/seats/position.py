"""A game as one seat sees it now. Mails and pages get this, and never the state."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, TypeVar

import msgspec
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from pbem.engine.contract.chance import commitment
from pbem.engine.contract.dialogue import Command
from pbem.engine.contract.results import Result
from pbem.engine.contract.rules import AnyRules, ReadyMove
from pbem.engine.contract.umpire import Entry, who, with_names
from pbem.engine.contract.wording import RULE_ID, listed
from pbem.engine.language.common_words import ALLOW_TAKE_BACK
from pbem.engine.play.match import Match
from pbem.outbox.addresses import link
from pbem.outbox.delivery import player_is_unreachable
from pbem.players.models import Absence
from pbem.prepared import prepared
from pbem.tables.clocks import turn_clock
from pbem.tables.models import Game, Move, Seat, Turn
from pbem.tables.moves.matches import load_match
from pbem.tables.moves.results import counted_result, notes_on_result
from pbem.tables.moves.take_back_requests import open_request
from pbem.tables.seats.board import Board

logger = logging.getLogger(__name__)

T = TypeVar("T")

LATEST_TURNS = 4
MOST_READY_MOVES = 3

_WHILE_PAUSED: dict[str, str] = {
    Game.Pause.ABSENCE: "The game is paused, as nobody was answering. Any reply resumes it.",
    Game.Pause.AGREEMENT: "The game is paused by agreement. Send “resume” to start the clocks again.",
    Game.Pause.ADMIN: "An admin has paused the game, and it takes no moves for now.",
}


@dataclass(frozen=True)
class Position:
    game: Game
    seat: Seat
    turn: Turn | None
    """The seat's open turn, owed or not."""
    latest_turns: Sequence[Turn]
    """The seat's last few, newest first."""
    seats: Sequence[Seat]
    board: Board
    waiting_for: Sequence[str]
    result: Result | None
    script: Sequence[str] | None
    queue: Sequence[str]
    can_undo: bool
    has_resigned: bool
    was_ended_early: bool
    fingerprint: str
    """The commitment to the seed in use."""

    @property
    def rules(self) -> AnyRules:
        return self.board.rules

    @property
    def is_owed(self) -> bool:
        return self.turn is not None and self.turn.is_owed

    @property
    def can_send(self) -> bool:
        """Whether the game takes any move from this seat, if only one sent ahead."""
        return not (self.result or self.has_resigned or self.game.paused_for == Game.Pause.ADMIN)

    @property
    def can_nudge(self) -> bool:
        has_rival = any(seat.player_id and seat != self.seat for seat in self.seats)
        return has_rival and self.game.status == Game.Status.RUNNING and not (self.is_owed or self.has_resigned)

    @property
    def reply_token(self) -> str:
        return (self.turn or self.seat).reply_token

    def local(self, moment: datetime | None) -> datetime | None:
        return moment.astimezone(self.seat.player.zone) if moment and self.seat.player else moment

    def due_at(self) -> datetime | None:
        return self.local(turn_clock.due_at(self.game, self.turn)) if self.turn else None

    @cached_property
    def table_status(self) -> list[str]:
        """What stands in the way of play, or is waiting for the reader's word."""
        game, lines = self.game, []
        if game.paused_for:
            lines.append(_WHILE_PAUSED[game.paused_for])
        if game.status == Game.Status.FINISHED:
            return lines
        for seat in self.seats:
            if game.allows_vacation and (back := self.local(seat.away_until)):
                lines.append(f"{seat} is away until {back.day} {back:%B}.")
            if seat.vote and seat != self.seat:
                lines.append(f"{seat} has sent “{seat.vote}”. Send the same to agree, or “play on”.")
        if request := open_request(game):
            names = listed("you" if seat == self.seat.index else who(seat) for seat in request.waiting_for)
            asker = "You have" if request.seat == self.seat.index else f"{who(request.seat)} has"
            how = f" Send “{ALLOW_TAKE_BACK}”, or “play on”." if self.must_allow_take_back else ""
            lines.append(
                self.named(f"{asker} asked to take back a turn ({request.title}). That is up to {names}.{how}")
            )
        return lines

    @cached_property
    def result_notes(self) -> list[str]:
        return [self.named(note) for note in notes_on_result(self.game, self.seats)]

    @property
    def must_allow_take_back(self) -> bool:
        request = open_request(self.game)
        return request is not None and self.seat.index in request.waiting_for

    @property
    def rules_link(self) -> str:
        """To the rules that this game is played by. Empty where mails can have no links."""
        page = link("rules", self.game.rules)
        return page and f"{page}?version={self.rules.version}"

    def rule_link(self, reason: str) -> str:
        """To the rule that a refusal cites, or else to the orders. Empty where mails can have no links."""
        page, rule = self.rules_link, RULE_ID.search(reason)
        return page and f"{page}#{rule[0] if rule else 'orders-reference'}"

    def named(self, text: str) -> str:
        return with_names(text, self.board.names)

    def wanted(self) -> str:
        return self.named(self.rules.wanted(self.board.view))

    def ready_moves(self) -> list[ReadyMove]:
        """Without hints they must not give the computer player's choice away, so they are not judged at all."""
        if not self.is_owed:
            return []
        offer = self.rules.ready_moves if self.game.allows_hints else self.rules.plain_moves
        return [
            ReadyMove(self.named(move.orders), self.named(move.explanation), self.named(move.effect))
            for move in (self._advice(offer) or [])[:MOST_READY_MOVES]
        ]

    def reply_example(self) -> str:
        example = self._advice(self.rules.reply_example)
        return self.named(example or next((command.example for command in self.usable_commands()), "done"))

    def _advice(self, advise: Callable[[Any], T]) -> T | None:
        """A turn can be played without it, so a fault in it must not halt the game."""
        try:
            return advise(self.board.view)
        except Exception:
            logger.exception("Game %s lacks its advice.", self.game.pk, extra={"event": "game.advice_failed"})
            return None

    def usable_commands(self) -> list[Command[Any, Any, Any]]:
        return list(self.rules.worth_recalling(self.board.view))

    @property
    def can_be_reviewed(self) -> bool:
        return self.game.status == Game.Status.FINISHED and self.rules.strategy_type is not None

    def hint(self) -> str | None:
        return self.rules.suggest(self.board.view) if self.is_owed and self.game.allows_hints else None

    def why_suggested(self, hint: str) -> str:
        return self.named(self.rules.why_suggested(self.board.view, hint))

    def log(self, moves: Iterable[Move]) -> list[Entry]:
        entries = (entry for move in moves for entry in move.log())
        return self.readable(entries)

    def readable(self, entries: Iterable[Entry]) -> list[Entry]:
        mine = (entry for entry in entries if entry.is_for(self.seat.index))
        return [msgspec.structs.replace(entry, text=self.named(entry.text)) for entry in mine]


def _waiting_for(match: Match, names: Sequence[str], reader: int) -> list[str]:
    if any(turn.anonymous for turn in match.turns()):
        return ["the sealed answers"]
    return [names[owed.seat] for owed in match.owed() if owed.seat != reader]


def _script_as_sent(seat: Seat, turn: Turn | None, match: Match) -> list[str] | None:
    """With the standing orders that were part of it, such as an offer, which a replacement must repeat to keep."""
    stored = match.snapshot.scripts.get(seat.index)
    if stored is None or turn is None:
        return stored
    sealed = seat.moves.filter(number__gt=turn.opening_move, at__gte=seat.held_since, event__event="sealed")
    events = sealed.order_by("-number").values_list("event", flat=True)
    return next((event["script"] for event in events if event and not event.get("amends")), stored)


def look(seat: Seat, game: Game | None = None) -> tuple[Position, Match]:
    """The match is for rehearsing orders; show only the position. Give the `game` if it has only just been read."""
    game = game or _game(seat.game_id)[0]
    turns = _latest_turns(seat.pk)
    seats = _seats_if_still_at(game.pk, game.last_move, timezone.now())
    if not seats:  # the snapshot and the turns must be of the same moment, and readers take no lock
        return look(seat)
    for own_turn in turns:
        own_turn.seat = seat  # saves fetching it again
    turn = turns[0] if turns and turns[0].closed_at is None else None
    match, names = load_match(game, len(seats)), [each.name for each in seats]
    script = _script_as_sent(seat, turn, match)
    queued, view = match.snapshot.queues.get(seat.index), match.view(seat.index)
    position = Position(
        game=game,
        seat=seat,
        turn=turn,
        latest_turns=turns,
        seats=seats,
        board=Board(match.rules, view, names, seat.index),
        waiting_for=_waiting_for(match, names, seat.index),
        result=counted_result(match.result(), seats),
        script=None if script is None else [with_names(match.rules.spelled_out(view, line), names) for line in script],
        queue=[with_names(line, names) for line in queued.script] if queued else (),
        can_undo=match.can_undo(seat.index),
        has_resigned=seat.index in match.snapshot.resigned,
        was_ended_early=match.snapshot.ruled_result is not None,
        fingerprint=commitment(match.snapshot.seed or game.seed),
    )
    return position, match


@prepared
def _game(game_id: int) -> QuerySet[Game]:
    return Game.objects.filter(pk=game_id).select_related("components")


@prepared
def _latest_turns(seat_id: int) -> QuerySet[Turn]:
    return Turn.objects.filter(seat=seat_id).order_by("-pk")[:LATEST_TURNS]


@prepared
def _seats_if_still_at(game_id: int, last_move: int, now: datetime) -> QuerySet[Seat]:
    absences = Absence.objects.filter(player=OuterRef("player"), ends__gt=now).order_by("-ends")
    seats = Seat.objects.filter(game=game_id, game__last_move=last_move)
    return seats.annotate(away_until=Subquery(absences.values("ends")[:1]), is_unreachable=player_is_unreachable())  # type: ignore[no-redef]
