"""What a player chooses from: day cards, their actions, and the market."""

from collections.abc import Collection, Sequence

from games.tenby.display import wording
from games.tenby.display.art import (
    GOLD,
    GREEN,
    INK,
    INNER,
    MARGIN,
    MUTED,
    NAVY,
    PAPER,
    RULE,
    SMALL,
    SYMBOL_COLOURS,
    WHITE,
    WIDTH,
)
from games.tenby.display.card_art import CARD_WIDTH, STRIP, badge, face, height_of
from games.tenby.display.icon_art import icon
from games.tenby.rules import costs
from games.tenby.rules.components import DECKS, PLAIN_KINDS, Card, Symbol, deck_of
from games.tenby.rules.offers import best_places
from games.tenby.rules.streets import street_at
from games.tenby.rules.view import Day, View
from pbem.engine import counted
from pbem.engine.drawing import Canvas, Placed, Rect, Text

CARDS_A_ROW = 6
PITCH = CARD_WIDTH + 8
_GAP = 8


def days(canvas: Canvas, shown: Sequence[Day], names: Sequence[str], reader: int | None = None) -> None:
    width, top = (INNER + _GAP) // max(4, len(shown)) - _GAP, canvas.y
    height = 76 + 30 * max((len(day.card.symbols) for day in shown), default=0)
    for index, day in enumerate(shown):
        x, is_free = MARGIN + index * (width + _GAP), day.holder is None
        middle, foot = x + width // 2, top + height - 32
        canvas.add(Rect(x, top, width, height, PAPER), Rect(x, top, width, 36, GOLD if is_free else RULE))
        canvas.add(Text(middle, top + 27, day.card.id, 26, INK, True, "middle"))
        for line, symbol in enumerate(day.card.symbols):
            _action(canvas, symbol, x + 4, top + 41 + 30 * line, width - 8, 27)
        if day.holder is not None:
            holder = "You" if day.holder == reader else wording.name_of(day.holder, names)
            canvas.add(Rect(x, foot, width, 32, NAVY), Text(middle, foot + 23, holder, SMALL, WHITE, True, "middle"))
        elif day.rings:
            canvas.add(Text(middle, foot + 23, f"+{counted(day.rings, 'ring')}", SMALL, INK, True, "middle"))
        canvas.anchor(day.card.id, x, top, width, height)
    canvas.y += height


def _action(canvas: Canvas, symbol: Symbol, x: float, top: float, width: float, height: int) -> None:
    canvas.add(Rect(x, top, width, height, SYMBOL_COLOURS[symbol]))
    canvas.add(Text(x + width // 2, top + height // 2 + 7, symbol, SMALL, WHITE, align="middle"))


def actions_left(canvas: Canvas, view: View) -> None:
    canvas.heading("Your actions" if view.symbols else "No actions left")
    top, right = canvas.y, WIDTH - MARGIN
    for index, symbol in enumerate(view.symbols):
        _action(canvas, symbol, MARGIN + PITCH * index, top, CARD_WIDTH, 44)
        uses = ("resident",) if symbol == "resident" else ("take", "draw")
        canvas.anchor(symbol, MARGIN + PITCH * index, top, CARD_WIDTH, 44, "ring", begins=(*uses, "ring"))
    canvas.add(Text(right - 50, top + 31, counted(view.me.rings, "ring"), 26, INK, True, "end"))
    canvas.add(*icon("ring", right - 22, top + 22, 40))
    canvas.y += 44
    if view.me.rings:
        canvas.add(Text(MARGIN, canvas.y + 28, wording.PRICES, SMALL, MUTED))
        canvas.y += 34


def cards(canvas: Canvas, view: View, shown: Sequence[Card], new: Collection[str] = ()) -> None:
    """Each with the most that it would add to the reader's town, and where."""
    for first in range(0, len(shown), CARDS_A_ROW):
        row, top = shown[first : first + CARDS_A_ROW], canvas.y
        height = height_of(row)
        for column, card in enumerate(row):
            x = MARGIN + column * PITCH
            canvas.add(Placed(x, top, face(card, height)))
            canvas.anchor(card.id, x, top, CARD_WIDTH, height)
            if card.id in new:
                canvas.add(*icon("new", x + 15, top + 39, 26))
            if view.is_playing:
                _worth(canvas, view, card, x, height)
        canvas.y += height + _GAP + (STRIP if view.is_playing else 0)


def _worth(canvas: Canvas, view: View, card: Card, x: float, height: int) -> None:
    top, right, deck = canvas.y, x + CARD_WIDTH, deck_of(card.id)
    gain, where = _best_place(view, card)
    canvas.add(*badge(gain, GREEN, right, top))
    canvas.add(Text(x + CARD_WIDTH // 2, top + height + 22, where, SMALL, GREEN, align="middle"))
    if deck and view.is_my_day and card != view.drawn and not costs.symbol_for(deck, view.symbols):
        canvas.add(Rect(right - 44, top + 26, 44, 26, PAPER), *icon("ring", right - 13, top + 39, 22))
        canvas.add(Text(right - 40, top + 47, str(costs.PRICES[deck]), SMALL, INK, bold=True))


def _best_place(view: View, card: Card) -> tuple[str, str]:
    """The place is named by the card that it touches, in words that can be copied into an order."""
    best, gain = best_places(view.me, card)[0]
    where = "new street"
    if street := street_at(view.me.town, best.spot):
        where = f"right of {street[-1].id}" if best.spot.index else f"left of {street[0].id}"
    return f"+{gain}", where


def plain_ends(canvas: Canvas, view: View) -> None:
    width, top = (INNER - _GAP) // 2, canvas.y
    for index, kind in enumerate(PLAIN_KINDS):
        x, card = MARGIN + index * (width + _GAP), view.plain[kind].top
        if card is None:
            continue
        canvas.add(Rect(x, top, width, 44, PAPER), Rect(x, top, 30, 44, SYMBOL_COLOURS["pier"]))
        canvas.add(*icon("sea", x + 15, top + 22, 20), Text(x + 38, top + 29, f"plain {kind}", SMALL, INK, bold=True))
        if view.is_playing:
            gain, where = _best_place(view, card)
            canvas.add(Text(x + width - 56, top + 29, where, SMALL, GREEN, align="end"))
            canvas.add(*badge(gain, GREEN, x + width - 6, top + 9))
        canvas.anchor(f"plain {kind}", x, top, width, 44, "take", "buy")
    canvas.y += 44 + _GAP


def decks(canvas: Canvas, view: View) -> None:
    width = (INNER + _GAP) // len(DECKS) - _GAP
    for index, deck in enumerate(DECKS):
        x, label = MARGIN + index * (width + _GAP), f"{deck} deck: {view.market[deck].deck_size}"
        canvas.add(Rect(x, canvas.y, width, 48, SYMBOL_COLOURS[deck]))
        canvas.add(Text(x + width // 2, canvas.y + 31, label, SMALL, WHITE, True, "middle"))
        canvas.anchor(deck, x, canvas.y, width, 48, "take", "draw", "buy", "reveal")
    canvas.y += 48
