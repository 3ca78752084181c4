"""The parts that a letter about a game is put together from: what a turn needs, and what was asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from pbem.engine.contract.display import Lesson
from pbem.engine.contract.panels import Note, Panel, Section
from pbem.engine.contract.rules import ReadyMove
from pbem.engine.contract.umpire import Entry
from pbem.engine.contract.vocabulary import seat_called
from pbem.engine.drawing import Picture
from pbem.engine.play.match import Match
from pbem.tables.mail import lessons, news
from pbem.tables.mail.news_lines import News, news_in_lines
from pbem.tables.mail.plain_help import PlainHelp, plain_help
from pbem.tables.mail.rulebook import Rulebook, Wording, rulebook
from pbem.tables.models import Submission, TurnOpening
from pbem.tables.seats.board import Board
from pbem.tables.seats.position import Position
from pbem.tables.seats.review import Review, review_of

_MOST_REQUESTS = 8  # in one mail, as each may need a picture


@dataclass(frozen=True)
class Sight:
    """A part of the table, as a picture and in words. A mail's HTML shows one of the two."""

    picture: Picture | None
    text: str
    html: Markup


@dataclass(frozen=True)
class Brief:
    """What a player needs in order to take their turn."""

    sight: Sight | None
    news: News
    lessons: Sequence[Lesson]
    moves: Sequence[ReadyMove]
    example: str


@dataclass(frozen=True)
class Extras:
    """The answers to `board`, `unseen`, `log`, `rules`, `help` and `review`."""

    sights: Sequence[Sight] = ()
    log: Sequence[Entry] | None = None
    rules: Sequence[Wording] = ()
    help: PlainHelp | None = None
    reference: Rulebook | None = None
    review: Review | None = None
    review_sights: Sequence[Sight] = ()
    """One for each finding."""


NO_EXTRAS = Extras()


def brief_for(position: Position, *, with_news: bool, apart_from: Submission | None = None) -> Brief:
    board, earlier = position.board, view_at_previous_turn(position)
    log = news.unheard_log(position, apart_from=apart_from) if with_news else []
    return Brief(
        sight=_turn_sight(position, board, earlier),
        news=recap(position, log, earlier),
        lessons=lessons.lessons_due(position) if position.is_owed else (),
        moves=position.ready_moves(),
        example=position.reply_example() if position.is_owed else "",
    )


def recap(position: Position, log: Sequence[Entry], earlier: object | None = None) -> News:
    board = position.board
    return news_in_lines(board.rules.recap(board.view, log, earlier) if log else [], position.seat.index, board.names)


def whole_table(position: Position) -> Sight:
    board = position.board
    sections: Sequence[Section] = ("board",) if position.result else ("holdings", "summary", "board")
    return _sight(position, board.picture, board.text(*sections), board.html(*sections))


def extras_for(position: Position, requests: Sequence[str]) -> Extras:
    if not requests:
        return NO_EXTRAS
    book = rulebook(type(position.rules), position.rules.version)
    sights, rules = [], []
    for request in list(dict.fromkeys(requests))[:_MOST_REQUESTS]:
        word, _, rest = request.partition(" ")
        if word == "board":
            sights.append(_part_of_table(position, rest))
        elif word == "unseen":
            sights.append(_unseen(position))
        elif word == "rules":
            rules.append(book.on_topic(rest) if rest else book.whole)
    review = review_of(position) if "review" in requests else None
    return Extras(
        sights=sights,
        log=news.recent_log(position) if "log" in requests else None,
        rules=rules,
        help=plain_help(position) if "help" in requests else None,
        reference=book if {"help", "rules"} & set(requests) else None,
        review=review,
        review_sights=[_turn_sight(position, finding.board) for finding in review.findings] if review else (),
    )


def _part_of_table(position: Position, name: str) -> Sight:
    board = position.board
    seat = seat_called(name.replace("?", "").split(), board.names)
    if seat is None or not (panels := board.panels_of(seat)):
        return whole_table(position)
    return _sight(position, board.player_picture(seat), board.text_of(panels), board.html_of(panels))


def _unseen(position: Position) -> Sight:
    board = position.board
    panels = board.panels("unseen") or [Panel("Unseen", [Note(f"{board.rules.title} keeps no count of its piles.")])]
    return Sight(None, board.text_of(panels), board.html_of(panels))


def _turn_sight(position: Position, board: Board, earlier: object | None = None) -> Sight:
    return _sight(position, board.turn_picture(earlier), board.text_for_turn(), board.html_for_turn())


def _sight(position: Position, picture: Picture, text: str, html: Markup) -> Sight:
    player = position.seat.player
    return Sight(picture if player and player.wants_pictures else None, text, html)


def view_at_previous_turn(position: Position) -> Any:
    opening: TurnOpening | None = getattr(position.seat, "opening", None)  # a seat has none before its first turn
    if opening is None or not opening.previous:
        return None
    return Match.decode(position.rules, position.game.seed, opening.previous).view(position.seat.index)
