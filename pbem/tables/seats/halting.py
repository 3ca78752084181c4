"""Halting a game that the installed rules cannot run, and letting it go on once they can.

Whatever fails on a game (a submission, a letter, a page) asks `halt_if_broken` whether the game itself is at fault. If
it is, `Game.fault` says why. From then on its clocks stand still, `load_match` refuses it, orders are kept, and its
letters and pages explain. Halted games are looked at again whenever a worker starts, and every ten minutes.
"""

import logging
from datetime import timedelta

import msgspec
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from pbem.engine.contract.registry import SetupError
from pbem.engine.contract.umpire import Entry
from pbem.engine.language.message import Refusal
from pbem.engine.play.events import Ended
from pbem.engine.play.match import Match
from pbem.players.models import Player
from pbem.players.names import FORMER_PLAYER
from pbem.players.people import tell_admins
from pbem.tables.clocks import turn_clock
from pbem.tables.models import Game, Move, Submission, Turn
from pbem.tables.moves.changes import Change
from pbem.tables.moves.matches import decode_match, events_of, lock_game
from pbem.tables.moves.notices import tell_players
from pbem.tables.moves.report import Report
from pbem.tables.moves.retrying import retry_submission
from pbem.tables.moves.storing import announce
from pbem.tables.moves.submissions import close_submission, prompt_computer
from pbem.tables.seats import substitutes
from pbem.tables.seats.board import Board
from pbem.tables.titles import installed_slugs, title_of

logger = logging.getLogger(__name__)

_HALTED = (
    "This game cannot be played for now, because of a fault on our side. Nothing is lost: the clocks are stopped, and "
    "the admins have been told. Any orders that you send are kept, and played when it is mended. We will write to you "
    "then."
)
_OVER = "This game is over. Its board cannot be shown for now, because of a fault on our side."
_KEPT = "Kept while the game is halted."  # marks the submissions to play afterwards

State = Submission.State


def explanation(game: Game) -> str:
    """For the players of a halted game."""
    return _OVER if game.status == Game.Status.FINISHED else _HALTED


def find_fault(game: Game, *, thorough: bool = True) -> str:
    """Why the rules cannot run this game, or empty if they can. A thorough look also draws every seat's board."""
    names = game.names()
    try:
        match = decode_match(game, len(names))
        owing = {turn.seat for turn in match.owed()}
        match.result()
        if thorough:
            match.rules.scores(match.state)
            for seat in range(len(names)):
                _try_showing(match, seat, names, is_owed=seat in owing)
    except SetupError as error:
        return str(error)
    except msgspec.DecodeError:
        return "Its stored position does not fit the installed rules."
    except Exception as error:
        if not game.fault:
            logger.exception("The rules fail on game %s.", game.pk)
        # The error's own words may quote a hidden card, and an admin may be playing.
        return f"Its rules raise {type(error).__name__}. The log has the traceback."
    return ""


def _try_showing(match: Match, seat: int, names: list[str], *, is_owed: bool) -> None:
    board = Board(match.rules, match.view(seat), names)
    _ = board.picture, board.text("board"), board.html("board"), board.text("holdings"), board.html("holdings")
    _ = board.turn_picture(board.view), board.text("summary"), board.html("summary")
    if is_owed:
        _ = match.rules.wanted(board.view), match.rules.lessons(board.view)


def halt_if_broken(game_id: int, *, thorough: bool = True) -> bool:
    """Returns whether the game is halted, by this call or an earlier one."""
    game = Game.objects.select_related("components").get(pk=game_id)
    if game.fault:
        return True
    fault = find_fault(game, thorough=thorough)
    if fault:
        _halt(game_id, fault)
    return bool(fault)


@transaction.atomic
def _halt(game_id: int, fault: str) -> None:
    game = lock_game(game_id)
    if game.fault:
        return
    game.fault = fault
    game.save()
    if game.status == Game.Status.FINISHED:
        return
    logger.error("Game %s is halted. %s", game.pk, fault, extra={"event": "game.halted", "game": game.pk})
    for turn in game.owed_turns():
        turn_clock.stop(game, turn)
    tell_players(game, announce(game, "the game is on hold", "The game is on hold, and its clocks are stopped."))
    tell_admins(
        f"Games of {title_of(game.rules)} are halted",
        f"{game} cannot be played. {fault}",
        "Its clocks are stopped, its players have been told, and their orders are kept. “pbem doctor” lists every game "
        "in this state. They go on by themselves once the fault is mended and pbem is restarted, or you can cancel "
        "them in the admin.",
        topic=f"halted:{game.rules}",
        at_most_every=timedelta(days=1),
    )


def set_aside(submission: Submission) -> None:
    """For a submission to a halted game. A player's orders are kept. A deadline or a computer's turn comes again."""
    game = lock_game(submission.game_id)
    if submission.source not in (Submission.Source.MAIL, Submission.Source.WEB):
        close_submission(submission, State.DISCARDED)
        return
    is_over = game.status == Game.Status.FINISHED
    submission.fault = "" if is_over else _KEPT
    close_submission(submission, State.REFUSED if is_over else State.PARKED, Report(refusal=Refusal(explanation(game))))
    tell_players(game, handled=submission)


def cancel(game: Game, event: Ended) -> Change:
    """End a locked, halted game without its rules. Its snapshot learns of the end when they are back."""
    now = timezone.now()
    game.last_move += 1
    game.public_moves += 1
    entries = msgspec.to_builtins([Entry(event.reason, headline=True)])
    Move.objects.create(game=game, number=game.last_move, event=msgspec.to_builtins(event), entries=entries)
    game.status, game.paused_for, game.finished_at, game.is_cancelled = Game.Status.FINISHED, "", now, True
    game.save()
    Turn.objects.filter(seat__game=game, closed_at=None).update(closed_at=now, is_owed=False, wake_at=None)
    game.submissions.filter(state=State.PARKED, fault=_KEPT).update(state=State.DISCARDED)
    return Change(has_ended=True)


def halt_broken_games() -> None:
    """For when a worker starts, as that is when the installed rules change."""
    for game_id in list(Game.objects.filter(finished_at=None, fault="").values_list("pk", flat=True)):
        halt_if_broken(game_id, thorough=False)


def release_mended_games() -> None:
    halted = Game.objects.filter(rules__in=installed_slugs()).exclude(fault="")
    for game_id in list(halted.values_list("pk", flat=True)):
        try:
            _release_if_mended(game_id)
        except Exception:  # the others must still go on
            logger.exception("Game %s could not be released, and stays halted.", game_id)


@transaction.atomic
def _release_if_mended(game_id: int) -> None:
    game = lock_game(game_id)
    if not game.fault or find_fault(game):
        return
    game.fault = ""
    match = decode_match(game, game.seats.count())
    if game.status != Game.Status.FINISHED:
        _go_on(game, match)
    elif game.is_cancelled and match.result() is None:
        match.apply(events_of(game)[-1])
        game.snapshot = match.encode()
    game.save()


def _go_on(game: Game, match: Match) -> None:
    """Those who owe a turn have their full time again, as after a pause."""
    is_barred = ~Q(player__standing=Player.Standing.MEMBER)
    for seat in game.seats.filter(Q(name__startswith=FORMER_PLAYER) | is_barred, player__is_active=False):
        if seat.index not in match.snapshot.resigned:
            tell_players(game, *substitutes.vacate(game, match, seat, "You left the club"))
    announced = announce(game, "the fault is mended", "The fault is mended. Orders that were kept are played now.")
    for submission in game.submissions.filter(state=State.PARKED, fault=_KEPT).order_by("arrived_at", "pk"):
        retry_submission(submission)
    owed = game.owed_turns()
    for turn in owed:
        turn_clock.start_afresh(game, turn, awaits_mail=True)
        prompt_computer(turn)
    asked = owed if game.status == Game.Status.RUNNING else []
    tell_players(game, Change(announcement=announced.announcement, asked=asked))
