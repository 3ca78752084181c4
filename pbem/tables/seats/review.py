"""The coach's look back at a finished game: the turns in which the computer would have gained most over a player."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import msgspec

from pbem.engine.contract.rules import AnyRules
from pbem.engine.contract.umpire import who, with_names
from pbem.engine.contract.wording import counted
from pbem.engine.language.command_reader import Illegal
from pbem.engine.play.computer.coach import SecondOpinion, second_opinion
from pbem.engine.play.computer.turns_played import TurnPlayed, turns_played
from pbem.engine.play.events import Event
from pbem.engine.play.look_ahead import LookAhead
from pbem.tables.models import Game
from pbem.tables.moves.matches import events_of
from pbem.tables.seats.board import Board
from pbem.tables.seats.position import Position

logger = logging.getLogger(__name__)

_TURNS_SHOWN = 3
_LEAST_GAIN = 0.5  # points

_NOT_OVER = "A review comes after the game, when it can give nothing away."
_NO_COACH = "The computer player cannot review this game."
_NO_TURNS = "You chose no turn in this game, so there is nothing to review."
_METHOD = "It judges by what you could know at the time, and it can be wrong."


@dataclass(frozen=True)
class ShownMove:
    deeds: list[str]
    """What it does, in words, up to anything hidden."""
    orders: list[str]
    """Empty where the words say all."""


@dataclass(frozen=True)
class Finding:
    title: str
    board: Board
    yours: ShownMove
    better: ShownMove
    gain: str


@dataclass(frozen=True)
class Review:
    summary: str
    findings: Sequence[Finding] = ()


def review_of(position: Position) -> Review:
    """It takes a few seconds, the first time."""
    game, rules = position.game, position.rules
    if game.status != Game.Status.FINISHED:
        return Review(_NOT_OVER)
    judged = _judged_turns(game.pk, rules, game.seed, msgspec.json.encode(events_of(game)), position.seat.index)
    if not judged:
        return Review(_NO_COACH if judged is None else _NO_TURNS)
    weaker = [(turn, opinion) for turn, opinion in judged if opinion.gain >= _LEAST_GAIN]
    costliest = sorted(weaker, key=lambda found: -found[1].gain)[:_TURNS_SHOWN]
    findings = [_finding(position, turn, opinion) for turn, opinion in costliest]
    return Review(_summary(len(judged), len(weaker)), findings)


def _summary(turns: int, weaker: int) -> str:
    looked = f"The strong computer player has looked at your {counted(turns, 'turn')}"
    if not weaker:
        return f"{looked}, and found nothing better in any."
    shown = f" Here are the {_TURNS_SHOWN} that mattered most." if weaker > _TURNS_SHOWN else ""
    return f"{looked}, and found something better in {weaker}.{shown} {_METHOD}"


@lru_cache(maxsize=4)
def _judged_turns(
    number: int, rules: AnyRules, seed: str, events: bytes, seat: int
) -> list[tuple[TurnPlayed, SecondOpinion]] | None:
    if rules.strategy_type is None:
        return None
    try:
        turns = turns_played(rules, seed, msgspec.json.decode(events, type=list[Event]), seat)
        return [(turn, opinion) for turn in turns if (opinion := second_opinion(rules, turn.view, turn.orders))]
    except Exception:  # changed rules can fail in any way
        logger.exception("Game %s cannot be reviewed.", number)
        return None


def _finding(position: Position, turn: TurnPlayed, opinion: SecondOpinion) -> Finding:
    board = Board(position.rules, turn.view, position.board.names, position.seat.index)
    yours, better = _shown(board, turn.orders), _shown(board, opinion.orders.splitlines())
    return Finding(turn.title, board, yours, better, f"about {counted(max(1, round(opinion.gain)), 'point')}")


def _shown(board: Board, orders: Sequence[str]) -> ShownMove:
    try:
        preview = LookAhead.from_view(board.rules, board.view, "review").preview("\n".join(orders))
        log, is_all_told = preview.log, preview.is_certain and bool(preview.log)
    except Illegal:  # an order that follows a draw need not fit the imagined one
        log, is_all_told = [], False
    subject = f"{who(board.rules.seat_of(board.view))} "
    deeds = [with_names(line.removeprefix(subject).removeprefix("You "), board.names) for line in log]
    spelled = [] if is_all_told else [board.rules.spelled_out(board.view, order) for order in orders]
    return ShownMove(
        [deed[:1].upper() + deed[1:] for deed in deeds], [with_names(order, board.names) for order in spelled]
    )
