"""Moving by touching the board. What lights up, and why the rest does not, comes from the commands' dialogues."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from pbem.engine.contract.dialogue import Command
from pbem.engine.drawing import Anchor, Circle, Picture, Rect, Text
from pbem.engine.language.choices import Choice, next_question, why_not_answer
from pbem.engine.language.command_reader import Illegal
from pbem.engine.language.message import Refusal
from pbem.engine.render.svg import Link
from pbem.web.move_form import Button, MoveForm
from pbem.web.questions import next_to_ask

_PICKED = "#12803c"


def board_links(form: MoveForm, touched: str) -> dict[Anchor, Link]:
    """If the player has `touched` a piece that begins no order or several, the form is changed to say why or to ask."""
    openings = {} if form.begun else _openings(form)
    links = {}
    for index, anchor in enumerate(form.board.picture.anchors):
        buttons = _meanings(form, anchor, openings)
        is_one = len(buttons) == 1
        address = buttons[0].address if is_one else form.address(form.draft, *form.step, touch=str(index))
        label = " or ".join(button.label for button in buttons) or anchor.answer
        links[anchor] = Link(address, label, is_legal=bool(buttons))
        if touched == str(index):
            _respond(form, anchor, buttons)
    return _one_to_an_area(links) if form.buttons else {}


def _one_to_an_area(links: dict[Anchor, Link]) -> dict[Anchor, Link]:
    """Of anchors that lie exactly on each other, the last that is legal. The others could not be touched."""
    in_order = sorted(links, key=lambda anchor: links[anchor].is_legal)
    on_top = {(anchor.x, anchor.y, anchor.width, anchor.height): anchor for anchor in in_order}
    return {anchor: links[anchor] for anchor in on_top.values()}


def _meanings(form: MoveForm, anchor: Anchor, openings: dict[str, list[Button]]) -> list[Button]:
    if anchor.begins and not form.begun:
        return [
            replace(button, address=form.address(form.draft, button.verb, aim=anchor.answer))
            for button in form.buttons
            if button.verb.rpartition(" ")[2] in anchor.begins
        ]
    return [
        button
        for button in (form.buttons if form.begun else openings.get(anchor.answer, []))
        if button.answer == anchor.answer and _suits(anchor, button.verb or form.verb)
    ]


def with_picks(form: MoveForm) -> Picture:
    """The board, with the pieces chosen so far in an unfinished order ringed and numbered."""
    picture, (_, answers) = form.board.picture, form.step
    free = [anchor for anchor in picture.anchors if _suits(anchor, form.verb)]
    shapes, count = list(picture.shapes), 0
    for answer in answers:
        if anchor := next((anchor for anchor in free if anchor.answer == answer), None):
            free.remove(anchor)
            count += 1
            x, y = anchor.x + anchor.width - 6, anchor.y + 6
            shapes += [
                Rect(anchor.x, anchor.y, anchor.width, anchor.height, f"{_PICKED}30", _PICKED, 6, 8),
                Circle(x, y, 14, _PICKED, "#ffffff", 2),
                Text(x, y + 7, str(count), 20, "#ffffff", bold=True, align="middle"),
            ]
    return replace(picture, shapes=tuple(shapes))


def _suits(anchor: Anchor, verb: str) -> bool:
    return not anchor.verbs or verb.rpartition(" ")[2] in anchor.verbs


def _openings(form: MoveForm) -> dict[str, list[Button]]:
    """By answer: the orders on offer that can begin with it."""
    openings: dict[str, list[Button]] = {}
    for offered in form.buttons:
        command = form.position.rules.commands.get(offered.verb.rpartition(" ")[2])
        if command is None or offered.is_minor:
            continue
        with suppress(Illegal):
            for choice, answers in _first_choices(command, form.view_for(command)):
                label = f"{command.label}: {form.position.named(choice.label)}"
                address = form.address(form.draft, offered.verb, answers)
                openings.setdefault(choice.answer, []).append(Button(label, address, choice.answer, verb=offered.verb))
    return openings


def _first_choices(command: Command[Any, Any, Any], view: object) -> list[tuple[Choice, list[str]]]:
    """Each with the answers that make it. With only one tile to build, its places are first choices too."""
    first = [(choice, [choice.answer]) for choice in next_question(command, view, []).choices]
    if len(first) != 1:
        return first
    step, answers = next_to_ask(command, view, [])
    return first + [(choice, [*answers, choice.answer]) for choice in step.choices]


def _respond(form: MoveForm, anchor: Anchor, buttons: list[Button]) -> None:
    if buttons:
        where = "there" if anchor.begins else f"with {form.position.named(anchor.answer)}"
        form.prompt, form.buttons = f"What do you want to do {where}?", buttons
        form.back, form.asks_what_to_do = form.address(form.draft), True
        return
    commands, (_, answers) = form.position.rules.commands, form.step
    if anchor.begins and not form.begun:
        reasons = (commands[verb].why_not(form.board.view) for verb in anchor.begins if verb in commands)
        fallback = "You cannot use that now."
    else:
        asked = [commands[form.verb]] if form.begun else [c for c in commands.values() if _suits(anchor, c.verb)]
        reasons = (why_not_answer(command, form.view_for(command), answers, anchor.answer) for command in asked)
        fallback = "That is no answer to this question." if form.begun else "Choose what to do first."
    form.refusal, form.back = Refusal(next(filter(None, reasons), fallback)), form.back or form.address(form.draft)
