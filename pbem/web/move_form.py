"""The step-by-step move form. All its state is in the page's address, so it needs no script and stores nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlencode

from pbem.engine.contract.dialogue import Command
from pbem.engine.contract.steps import Step
from pbem.engine.contract.umpire import Entry
from pbem.engine.language.choices import PartialOrder, is_available
from pbem.engine.language.command_reader import Illegal
from pbem.engine.language.message import Message, Refusal, Refused, Script
from pbem.engine.play.coming_turn import plan
from pbem.engine.play.match import Match
from pbem.engine.play.submitting import submit
from pbem.engine.play.trial_runs import try_script
from pbem.tables.seats.board import Board
from pbem.tables.seats.position import Position
from pbem.web import drafts
from pbem.web.questions import next_to_ask, one_step_back
from pbem.web.unseen_orders import Explained, explain_unseen

# What can stand in the address where a command's verb does.
_AHEAD = "if"
_FALLBACK = "else"
_HINT = "hint"


@dataclass(frozen=True)
class Button:
    label: str
    address: str
    answer: str = ""
    is_minor: bool = False
    verb: str = ""
    """Of the order that it begins."""


@dataclass
class MoveForm:
    position: Position
    board: Board
    """As it would be after the draft."""
    draft: str = ""
    stamp: str = ""
    sealed: str = ""
    """What the draft started from."""
    withdraws_script: bool = False
    """All of the sealed orders have been removed from the draft."""
    opening_view: Any = None
    """What a sealed script's standing orders see, as they run before its other lines."""
    refusal: Refusal | None = None
    why_suggested: str = ""
    effects: list[Entry] = field(default_factory=list)
    unseen: Sequence[Explained] = ()
    """The orders that `effects` says nothing of."""
    ends_turn: bool = False
    seals_turn: bool = False
    """More could be added, but the turn is played as it is sent."""
    left_out: Sequence[str] = ()
    """What such a turn would do without, unless the draft says `done`."""
    can_hold: bool = False
    stops_at_reveal: bool = False
    verb: str = ""
    step: tuple[str, Sequence[str]] = ("", ())
    """The verb and answers that led to this question."""
    aim: str = ""
    """The answer of the piece that was touched to begin this order, kept until a question asks for it."""
    begun: str = ""
    """The order being chosen, so far."""
    asks_what_to_do: bool = False
    """With a piece that was touched, and could begin several orders."""
    prompt: str = ""
    buttons: list[Button] = field(default_factory=list)
    back: str = ""

    def query(self, draft: str, verb: str = "", answers: Sequence[str] = (), *, touch: str = "", aim: str = "") -> str:
        fields = {"at": self.stamp, "verb": verb, "a": answers, "touch": touch, "aim": verb and (aim or self.aim)}
        changed = {} if draft == self.sealed else {"draft": draft}
        return urlencode(changed | {key: value for key, value in fields.items() if value}, doseq=True)

    def address(self, draft: str, verb: str = "", answers: Sequence[str] = (), **touched: str) -> str:
        return f"?{self.query(draft, verb, answers, **touched)}#move"

    @property
    def is_changed(self) -> bool:
        return self.draft != self.sealed

    @property
    def is_under_way(self) -> bool:
        return bool(self.is_changed or self.begun or self.back)

    @property
    def is_half_made(self) -> bool:
        """Sending now would drop the order that is being chosen."""
        return bool(self.begun) or self.asks_what_to_do

    @property
    def to_send(self) -> str:
        return f"{drafts.WITHDRAW_SCRIPT}\n{self.draft}".strip() if self.withdraws_script else self.draft

    @property
    def lines(self) -> list[tuple[str, str]]:
        return self.lines_of(self.draft)

    def lines_of(self, draft: str) -> list[tuple[str, str]]:
        """Each with the address that removes it, if it can be removed."""
        return [
            (line, "" if drafts.is_heading(line) else self.address(drafts.without_line(draft, index)))
            for index, line in enumerate(draft.splitlines())
        ]

    @property
    def queued_lines(self) -> list[tuple[str, str]]:
        """Those of the stored queue, each with the address of a draft that does without it."""
        whole = self.lines_of(drafts.with_queue(self.position, self.draft))
        return whole[len(whole) - len(self.position.queue) :]

    @property
    def cancels_queue(self) -> bool:
        return bool(self.position.queue) and self.last_line in (drafts.NEXT, "next cancel")

    @property
    def score_change(self) -> tuple[int, int] | None:
        before, after = (self.position.rules.own_score(board.view) for board in (self.position.board, self.board))
        return None if before is None or after is None or before == after else (before, after)

    def view_for(self, command: Command[Any, Any, Any]) -> Any:
        return self.opening_view if command.standing and self.opening_view is not None else self.board.view

    def with_order(self, order: str) -> str:
        return f"{self.draft}\n{order}".strip()

    @property
    def last_line(self) -> str:
        return self.draft.rpartition("\n")[2].strip().lower()

    def offer(self, label: str, draft: str, verb: str = "") -> None:
        self.buttons.append(Button(label, self.address(draft, verb), is_minor=True))


def build_form(
    position: Position,
    match: Match,
    draft: str,
    verb: str = "",
    answers: Sequence[str] = (),
    *,
    stamp: str = "",
    sealed: str = "",
    aim: str = "",
) -> MoveForm:
    why_suggested = ""
    if verb == _HINT and (hint := position.hint()):
        draft, why_suggested = position.named(hint), position.why_suggested(hint)
    form = MoveForm(position, position.board, draft.strip(), stamp, sealed, why_suggested=why_suggested)
    if form.is_changed:
        is_added_to = form.draft.startswith(sealed)
        form.back = form.address("\n".join(form.draft.splitlines()[:-1]) if is_added_to else sealed)
    message = _preview(form, match)
    if message is None or message.resigns or not position.can_send:
        return form
    if verb == _AHEAD:
        if not _cases(form):
            return build_form(position, match, drafts.with_queue(position, form.draft), stamp=stamp, sealed=sealed)
        _offer_cases(form, message)
        return form
    is_ahead = _is_ahead(form, message)
    if is_ahead:
        if not _look_ahead(form, match, message, for_fallback=verb.startswith(_FALLBACK)):
            return form
    elif message.now.done or message.queued is not None or form.stops_at_reveal:
        _offer_sending_ahead(form, match)
        return form

    command = position.rules.commands.get(verb.removeprefix(f"{_FALLBACK} "))
    if command and (command.standing or position.turn or is_ahead):
        form.verb = command.verb
        try:
            step, answers = next_to_ask(command, form.view_for(command), answers, aim)
        except Illegal as fault:
            form.refusal = Refusal(fault.reason)
        else:
            if step.choices:
                form.aim = aim
                _offer_choices(form, command, step, verb, answers)
                return form
            order = verb.removesuffix(command.verb) + position.named(step.text)
            return build_form(position, match, form.with_order(order), stamp=stamp, sealed=sealed)
    if is_ahead:
        _offer_orders_ahead(form, message, as_fallback=verb.startswith(_FALLBACK))
    else:
        _offer_commands(form)
        _offer_sending_ahead(form, match)
    return form


def _preview(form: MoveForm, match: Match) -> Message | None:
    """Fill in what the draft would do now. None if it would be refused."""
    position = form.position
    try:
        message = drafts.read_draft(position, match, form.draft)
        if message.is_in_plain_words:  # the form works on lines, and what is sent must be what was previewed
            form.draft = position.named("\n".join(message.lines))
        message.preview = True
        trial_run = submit(match, position.seat.index, message).draft
        if position.turn and position.turn.is_sealed and message.now.steps:
            standing = Script([step for step in message.now.steps if step.is_standing])
            form.opening_view = try_script(match, position.seat.index, standing, drafting=True).view
    except Refused as refused:
        form.refusal = refused.refusal
        return None
    is_emptied = bool(form.sealed) and form.is_changed and not message.needs_turn
    is_about_something_else = message.requests or message.table_orders or message.chat or message.notes
    if is_emptied and not is_about_something_else:
        form.withdraws_script = bool(match.snapshot.scripts.get(position.seat.index))
    form.seals_turn = bool(position.turn and position.turn.is_sealed and message.now.needs_turn)
    form.unseen = explain_unseen(message.now, trial_run)
    if trial_run:
        form.board = replace(position.board, view=trial_run.view)
        form.effects = position.readable(trial_run.entries)
        form.ends_turn, form.stops_at_reveal = trial_run.ends_turn or trial_run.closed_turn, trial_run.reached_reveal
        form.can_hold = trial_run.ends_turn
        if form.seals_turn and not message.now.done:
            form.left_out = position.rules.left_out(trial_run.view)
    return message


def _offer_choices(
    form: MoveForm, command: Command[Any, Any, Any], step: PartialOrder, verb: str, answers: Sequence[str]
) -> None:
    named = form.position.named
    form.step = verb, answers
    form.begun, form.prompt = named(step.text), named(step.prompt)
    earlier = one_step_back(command, form.view_for(command), answers, form.aim)
    form.back = form.address(form.draft) if earlier is None else form.address(form.draft, verb, earlier)
    form.buttons = [
        Button(named(choice.label), form.address(form.draft, verb, [*answers, choice.answer]), choice.answer)
        for choice in step.choices
    ]


def _offer_commands(form: MoveForm) -> None:
    position, view = form.position, form.board.view
    form.buttons = [
        Button(command.label, form.address(form.draft, command.verb), is_minor=command.is_aside, verb=command.verb)
        for command in position.rules.commands.values()
        if (command.standing or position.turn) and is_available(command, form.view_for(command))
    ]
    if position.turn and not form.ends_turn:
        form.prompt = position.named(position.rules.wanted(view))
        form.buttons.append(
            Button("End my turn with the defaults", form.address(form.with_order("done")), is_minor=True)
        )
    if position.is_owed and position.game.allows_hints and not form.draft:
        form.offer("Suggest a move", "", _HINT)
    if form.can_hold and any(not button.is_minor for button in form.buttons):
        form.offer("Keep my turn open", form.with_order("hold"))
    if position.can_undo and not form.draft:
        form.buttons.append(Button("Take back my last order", form.address("undo"), is_minor=True))


# Orders sent ahead


def _cases(form: MoveForm) -> Mapping[Any, str]:
    return form.position.rules.coming_cases(form.position.board.view)


def _is_ahead(form: MoveForm, message: Message) -> bool:
    """Whether an order added to the draft would wait for the coming turn."""
    return bool(message.queued or form.last_line == "next" or (message.open_block and _cases(form)))


def _offer_sending_ahead(form: MoveForm, match: Match) -> None:
    if plan(match, form.position.seat.index):
        form.offer("Send orders ahead for my coming turn", form.draft, _AHEAD)
    if form.is_changed:
        return
    if form.sealed:
        form.offer("Withdraw my sealed orders, and take the defaults", "")
    if form.position.queue:
        form.offer("Change my queued turn", drafts.with_queue(form.position, form.draft))
        form.offer("Cancel my queued turn", form.with_order("next cancel"))


def _offer_cases(form: MoveForm, message: Message) -> None:
    conditions = form.position.rules.conditions
    form.step = _AHEAD, ()
    form.prompt, form.back = "When should these orders be played?", form.address(form.draft)
    is_first_ahead = not message.now.conditions and message.queued is None
    with_queue = drafts.with_queue(form.position, form.draft)
    draft = with_queue if is_first_ahead and form.position.queue else form.draft
    for case, label in _cases(form).items():
        assert conditions is not None
        written = conditions.write(case)
        form.buttons.append(
            Button(form.position.named(label), form.address(f"{draft}\nif {written}:".strip()), written)
        )
    if is_first_ahead:
        form.buttons.append(Button("On my coming turn, whatever happens", form.address(with_queue)))


def _steps_ahead(message: Message) -> list[Step]:
    """Those that would run with the block that the draft ends in."""
    if message.queued is not None:
        return [step for step in message.queued.steps if step.condition in (None, message.open_block)]
    return [step for step in message.now.steps if step.condition == message.open_block]


def _look_ahead(form: MoveForm, match: Match, message: Message, *, for_fallback: bool) -> bool:
    """Show the coming turn as things stand: for a fallback, before the order that it would replace."""
    position, steps = form.position, _steps_ahead(message)
    now = [step for step in message.now.steps if not step.condition]
    ahead = plan(
        match, position.seat.index, now=now, ahead=steps[:-1] if for_fallback else steps, block=message.open_block
    )
    if ahead:
        form.board = replace(position.board, view=ahead.view)
        if ahead.entries:
            form.effects += [Entry("On your coming turn, as things stand:", headline=True)]
            form.effects += position.readable(ahead.entries)
    return ahead is not None


def _offer_orders_ahead(form: MoveForm, message: Message, *, as_fallback: bool) -> None:
    steps, block = _steps_ahead(message), message.open_block
    is_closed = form.last_line in ("done", "hold")
    prefix = f"{_FALLBACK} " if as_fallback and steps else ""
    form.buttons = [
        Button(command.label, form.address(form.draft, prefix + command.verb), verb=prefix + command.verb)
        for command in form.position.rules.commands.values()
        if not (is_closed or command.standing) and is_available(command, form.board.view)
    ]
    if prefix:
        form.prompt = form.position.named(f"What should be played if “{steps[-1].text}” is not legal then?")
        form.back = form.address(form.draft)
        return
    case = f" ({block.over('…')})" if block else ""
    form.prompt = "Send these orders, or plan more." if is_closed else f"Plan your coming turn{case}."
    if not is_closed:
        if steps and not form.last_line.endswith(":"):
            form.offer("Add a fallback for the last order", form.draft, _FALLBACK)
        form.offer("End that turn there", form.with_order("done"))
        form.offer("Keep that turn open for me", form.with_order("hold"))
    if block and block.wanted:
        form.offer(f"Plan for any case but {block.text}", form.with_order("else:"))
    if _cases(form):
        form.offer("Plan for another case", form.draft, _AHEAD)
