"""The step-by-step move form. All its state is in the page's address, so it needs no script and stores nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import urlencode

from pbem.engine.choices import is_available, progress
from pbem.engine.match import Match
from pbem.engine.play import submit
from pbem.engine.reader import read_message
from pbem.engine.script import Refusal, Refused
from pbem.engine.typed import Illegal
from pbem.engine.umpire import Entry
from pbem.tables.position import Board, Position


@dataclass(frozen=True)
class Button:
    label: str
    address: str
    answer: str = ""
    is_minor: bool = False


@dataclass
class MoveForm:
    position: Position
    board: Board
    """As it would be after the draft."""
    draft: str = ""
    refusal: Refusal | None = None
    effects: list[Entry] = field(default_factory=list)
    ends_turn: bool = False
    stops_at_reveal: bool = False
    begun: str = ""
    """The order being chosen, so far."""
    prompt: str = ""
    buttons: list[Button] = field(default_factory=list)
    back: str = ""

    def address(self, draft: str, verb: str = "", answers: Sequence[str] = ()) -> str:
        turn = self.position.turn.public_id if self.position.turn else ""
        query = {"turn": turn, "draft": draft, "verb": verb, "a": answers}
        return f"?{urlencode({key: value for key, value in query.items() if value}, doseq=True)}#move"

    def with_order(self, order: str) -> str:
        return f"{self.draft}\n{order}".strip()


def build_form(position: Position, match: Match, draft: str, verb: str, answers: Sequence[str]) -> MoveForm:
    form = MoveForm(position, position.board, draft.strip())
    if form.draft:
        form.back = form.address("\n".join(form.draft.splitlines()[:-1]))
        if not _preview(form, match):
            return form
    command = position.rules.commands.get(verb)
    if command is None or not (command.standing or position.turn):
        _offer_commands(form)
        return form
    try:
        step = progress(command, form.board.view, answers)
    except Illegal as fault:
        form.refusal = Refusal(fault.reason)
        _offer_commands(form)
        return form
    if not step.choices:
        return build_form(position, match, form.with_order(position.named(step.text)), "", ())
    form.begun, form.prompt = position.named(step.text), position.named(step.prompt)
    form.back = form.address(form.draft, verb, answers[:-1]) if answers else form.address(form.draft)
    form.buttons = [
        Button(position.named(choice.label), form.address(form.draft, verb, [*answers, choice.answer]), choice.answer)
        for choice in step.choices
    ]
    return form


def _preview(form: MoveForm, match: Match) -> bool:
    """Fill in what the draft would do, and say whether more can be added to it."""
    position = form.position
    try:
        message = read_message(
            position.rules, position.board.view, form.draft, names=position.board.names, sender=position.seat.name
        )
        message.preview = True
        rehearsal = submit(match, position.seat.index, message).draft
    except Refused as refused:
        form.refusal = refused.refusal
        return False
    if rehearsal:
        form.board = replace(position.board, view=rehearsal.view)
        form.effects = position.readable(rehearsal.entries)
        form.ends_turn, form.stops_at_reveal = rehearsal.ends_turn, rehearsal.reached_reveal
    return not (message.now.done or message.queued is not None or message.resigns or form.stops_at_reveal)


def _offer_commands(form: MoveForm) -> None:
    position, view = form.position, form.board.view
    if position.result or position.has_resigned:
        return
    form.buttons = [
        Button(command.label, form.address(form.draft, command.verb), is_minor=command.standing)
        for command in position.rules.commands.values()
        if (command.standing or position.turn) and is_available(command, view)
    ]
    if position.turn and not form.ends_turn:
        form.prompt = position.named(position.rules.wanted(view))
        form.buttons.append(
            Button("End my turn with the defaults", form.address(form.with_order("done")), is_minor=True)
        )
    if position.can_undo and not form.draft:
        form.buttons.append(Button("Take back my last order", form.address("undo"), is_minor=True))
