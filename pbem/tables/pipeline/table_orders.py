"""Orders about the table rather than the game: talk, absence, pausing, ending early and a rematch.

Call with the game locked.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from pbem.engine.contract.umpire import who
from pbem.engine.language.common_words import NUDGE
from pbem.engine.language.message import Message, Refusal, Refused
from pbem.engine.language.message_reader import read_what_can_be
from pbem.engine.play.match import Match
from pbem.players.absence import AbsenceError, take_leave
from pbem.players.addresses import switch_mail
from pbem.tables.models import Game, Seat, Submission
from pbem.tables.moves import pausing, proposals
from pbem.tables.moves.changes import Change
from pbem.tables.moves.storing import announce
from pbem.tables.pipeline import taking_back
from pbem.tables.pipeline.talk import store_talk
from pbem.tables.seats.prodding import NudgeError, nudge
from pbem.tables.signals import rematch_wanted

_PROPOSALS = {"pause": "pause the game", "end game": "end the game now, by the scores as they stand"}
_NOT_DONE = "The rest of your mail, talk included, was not acted on either."
_UNTIL = "before your next turn opens"


@dataclass(frozen=True)
class Done:
    told: list[str]
    """Sentences for the sender's answer."""
    changes: Sequence[Change] = ()


def carry_out(game: Game, match: Match, submission: Submission, message: Message) -> Done:
    """Raises Refused, after which the caller must roll back."""
    if not _has_any(message):
        return Done([])
    if message.preview:
        return Done([_NOT_DONE])
    told = _talk(game, submission, message)
    changes: list[Change] = []
    for order in dict.fromkeys(message.table_orders):  # each once, in the order sent
        done = _obey(game, match, submission, order)
        told += done.told
        changes += done.changes
    return Done(told, changes)


def after_refusal(
    game: Game, match: Match, submission: Submission, names: Sequence[str], *, is_only_late: bool
) -> list[str]:
    """Deal with the talk in a refused submission, and return what to tell its sender about it.

    Talk beside a move that came too late is passed on. Talk beside a faulty move is not, because its sender will send
    the whole mail again.
    """
    seat = submission.seat
    message = read_what_can_be(match.rules, match.view(seat.index), submission.text, names=names)
    if is_only_late and not message.preview:
        with suppress(Refused):
            told = _talk(game, submission, message)
            return [*told, _NOT_DONE] if message.table_orders else told
    is_all_there_was = len(submission.text.strip().splitlines()) == 1 and ";" not in submission.text
    return [_NOT_DONE] if _has_any(message) and not is_all_there_was else []


def _has_any(message: Message) -> bool:
    return bool(message.chat or message.notes or message.table_orders)


def _talk(game: Game, submission: Submission, message: Message) -> list[str]:
    is_over = game.status == Game.Status.FINISHED and not submission.moves.exists()  # or the result's mail carries it
    return store_talk(game, submission.seat, message.chat, message.notes, is_over=is_over)


def _obey(game: Game, match: Match, submission: Submission, order: str) -> Done:
    seat = submission.seat
    assert seat.player is not None
    if order.startswith("away"):
        if submission.source != Submission.Source.MAIL:  # it affects all their games, but a link is for one seat
            raise Refused(Refusal("To take a vacation, send this by mail, or sign in and use your settings.", order))
        try:
            told = take_leave(seat.player, order)
        except AbsenceError as error:
            raise Refused(Refusal(str(error), order)) from None
        if not game.allows_vacation:
            told += " This table allows no vacation, so its clock runs on."
        return Done([told])
    if order in ("stop", "unsubscribe"):
        if submission.source != Submission.Source.MAIL:  # or a leaked link could hide what it does
            raise Refused(Refusal("To stop our mail, send “stop” by mail, or use the link at the foot of one.", order))
        switch_mail(seat.player, is_wanted=False)
        return Done(["We have stopped writing to you. You have not resigned, and “start” brings the mail back."])
    if order == NUDGE:
        try:
            return Done([nudge(game, seat)])
        except NudgeError as error:
            return Done([str(error)])  # it must not undo the move or the talk beside it
    if order == "rematch":
        if game.status != Game.Status.FINISHED:
            raise Refused(Refusal("A rematch can be asked for once this game is over.", order))
        return Done([" ".join(str(answer) for _, answer in rematch_wanted.send(Game, seat=seat))])
    if game.status == Game.Status.FINISHED or seat.index in match.snapshot.resigned:
        raise Refused(Refusal("You are no longer playing in this game.", order))
    if order in taking_back.ORDERS:
        told, changes = taking_back.obey(game, match, seat, order)
        return Done([told], changes)
    if order == "resume":
        return _resume(game, seat)
    if order == "play on":
        return _play_on(game, seat)
    return _vote(game, match, submission, order)


def _play_on(game: Game, seat: Seat) -> Done:
    changes = []
    if game.seats.exclude(vote="").update(vote="") or game.take_back:
        game.take_back = None
        changes.append(announce(game, "it goes on", f"{who(seat.index)} wants to play on.", known_to=seat))
    return Done(["No proposal stands, and the game goes on."], changes)


def _resume(game: Game, seat: Seat) -> Done:
    if game.paused_for == Game.Pause.ADMIN:
        raise Refused(Refusal("An admin paused this game, so only an admin can resume it.", "resume"))
    changes = []
    if game.status == Game.Status.PAUSED:
        changes.append(pausing.resume(game, f"{who(seat.index)} has resumed the game.", speaker=seat))
    return Done(["The game is running."], changes)


def _vote(game: Game, match: Match, submission: Submission, proposal: str) -> Done:
    seat = submission.seat
    if game.is_organised and proposal == "end game":
        raise Refused(Refusal("Only its organiser can end this game early.", proposal))
    if game.status == Game.Status.PAUSED and proposal == "pause":
        return Done(["The game is paused."])
    is_new = not game.seats.filter(vote=proposal).exists()
    game.seats.filter(pk=seat.pk).update(vote=proposal)
    if undecided := [other.name for other in proposals.voters(game, match).exclude(vote=proposal)]:
        wish, changes = _PROPOSALS[proposal], []
        if is_new:
            text = f"{who(seat.index)} proposes to {wish}. Send “{proposal}” to agree, or “play on”."
            changes.append(announce(game, "a proposal", text, known_to=seat))
        return Done([f"You are ready to {wish}. That takes the word of {', '.join(undecided)} too, {_UNTIL}."], changes)
    return Done([proposals.AGREED[proposal]], proposals.enact(game, match, proposal, speaker=seat))
