"""Resident cards: in full for a hand, and a line each for the display."""

from collections.abc import Collection, Sequence

from games.grinivil.display import art, homes
from games.grinivil.display.art import CARD, HEADING, INK, INNER, MARGIN, MUTED, RED, RIGHT, SMALL, centred
from games.grinivil.display.badges import is_seated
from games.grinivil.display.homes import Home
from games.grinivil.display.wording import pays_words, wishes_words
from games.grinivil.rules.components import Resident
from games.grinivil.rules.log_words import needs_words
from games.grinivil.rules.scoring import HAND_PENALTY
from games.grinivil.rules.view import View
from pbem.engine import listed
from pbem.engine.drawing import Canvas, Rect, Text, fitted, wrapped

_TAB = 112
_LINE = 26


def draw_card(canvas: Canvas, card: Resident, last_line: str, colour: str = MUTED, *, bold: bool = False) -> None:
    room = INNER - _TAB - 20
    parts = [(f"Needs {needs_words(card)}", RED, True), (f"Pays {pays_words(card)}", INK, False)]
    parts.append((last_line, colour, bold))
    lines = [(line, ink, strong) for text, ink, strong in parts for line in wrapped(text, room, SMALL, bold=strong)]
    top, height = canvas.y, _LINE * len(lines) + 14
    canvas.add(Rect(MARGIN, top, INNER, height, CARD), Rect(MARGIN, top, _TAB, height, art.FILLS["house"]))
    middle = MARGIN + _TAB / 2
    canvas.add(centred(middle, top + 20, card.id, 26))
    canvas.add(centred(middle, top + 46, fitted(card.name, _TAB - 4, SMALL), bold=False))
    for row, (line, ink, strong) in enumerate(lines, 1):
        canvas.add(Text(MARGIN + _TAB + 12, top + _LINE * row + 1, line, SMALL, ink, strong))
    canvas.anchor(card.id, MARGIN, top, INNER, height)
    canvas.y += height + 6


def draw_whole_card(canvas: Canvas, card: Resident) -> None:
    likes = f"Likes {listed(card.likes)}. " if card.likes else ""
    draw_card(canvas, card, f"{likes}Wishes {wishes_words(card.wishes) or 'nothing'}.")


def draw_hand(canvas: Canvas, hand: Sequence[Home]) -> None:
    art.heading(canvas, "Your residents", f"−{HAND_PENALTY} VP each if unhoused" if hand else "none in hand")
    for number, home in enumerate(hand, 1):
        top = canvas.y
        draw_card(canvas, home.card, home.words, HEADING, bold=home.is_ready)
        if home.site:
            canvas.add(*art.pin(MARGIN + _TAB / 2, top + 73, number))


def draw_display(canvas: Canvas, view: View, known: Collection[str]) -> None:
    """Those that are not `known` are marked as new."""
    art.heading(canvas, "Residents to take", "what they need" if view.table.display else "none are left")
    for card in (view.config.residents[card] for card in view.table.display):
        top = canvas.y
        house = homes.ready_house(view, card) if is_seated(view) else None
        canvas.add(Rect(MARGIN, top, INNER, 30, CARD), Rect(MARGIN, top, 60, 30, art.FILLS["house"]))
        canvas.add(centred(MARGIN + 30, top + 15, card.id))
        needs = needs_words(card) + (f": fits your {house}" if house else "")
        canvas.add(Text(MARGIN + 76, top + 22, fitted(needs, 520, SMALL), SMALL, HEADING if house else INK))
        pay = f"{card.vp}+ VP" if card.vp_per_tree else f"{card.vp} VP"
        canvas.add(Text(RIGHT - 8, top + 22, pay, SMALL, INK, align="end"))
        if card.id not in known:
            canvas.add(art.new_mark(MARGIN + 61, top + 8))
        canvas.y += 33
