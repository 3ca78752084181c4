"""The picture's market stalls, the reader's hand under them colour by colour, and the money on display."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil

from games.granada.display import art
from games.granada.display.art import GOOD, INK, INNER, MARGIN, MUTED, NIGHT, PAPER, RULE, SAND, SMALL, WHITE, WIDTH
from games.granada.display.prospects import Prospects
from games.granada.rules.buying import payment_for, shortfall
from games.granada.rules.money import CURRENCIES, FLIP_FEE, Card, Currency, in_currency, without, worth
from games.granada.rules.view import Offer, View
from pbem.engine.drawing import Canvas, Circle, Figure, Placed, Rect, Text

_GAP = 12
_STALL = (INNER - 3 * _GAP) / 4
_TILE = 124
_CARDS_IN_A_ROW = 3
_CARD_ROW = 68


def _left_of(currency: Currency) -> float:
    return MARGIN + CURRENCIES.index(currency) * (_STALL + _GAP)


def draw_market(canvas: Canvas, view: View, earlier: View | None) -> None:
    canvas.heading("Market", f"{view.bag_size} in the bag  ·  the next have {view.next_parity} prices")
    height = 338 if view.is_playing else 256
    offers = {offer.currency: offer for offer in view.market}
    prospects = Prospects(view)
    for currency in CURRENCIES:
        x, offer = _left_of(currency), offers.get(currency)
        canvas.add(art.frame(x, canvas.y, _STALL, height))
        canvas.add(Placed(x, canvas.y, _awning(currency)))
        if offer is None:
            canvas.add(Text(x + _STALL / 2, canvas.y + 130, "sold", 24, MUTED, align="middle"))
            continue
        _stall(canvas, view, offer, prospects, x)
        canvas.anchor(offer.tile.id, x, canvas.y, _STALL, height)
        if earlier and offer not in earlier.market:
            canvas.add(*art.new_mark(x + _STALL / 2, canvas.y + 46))
    canvas.y += height
    if view.is_playing:
        art.key(canvas, "“1st, +6”: your place once it is built, and what that adds to the last scoring.")
        art.key(canvas, f"Under each tile is its back. To build it flipped costs {FLIP_FEE} more, in any colours.")


@cache
def _awning(currency: Currency) -> Figure:
    ground, ink = art.CURRENCY_COLOURS[currency]
    scallop = _STALL / 16
    cloth = [Rect(0, 0, _STALL, 30, ground, radius=10), Rect(0, 15, _STALL, 19, ground)]
    fringe = [Circle(scallop * (2 * index + 1), 34, scallop, ground) for index in range(8)]
    return Figure((*cloth, *fringe, art.coin(currency, 28, 20, 11, ink), Text(48, 28, currency.title(), 24, ink, True)))


def _stall(canvas: Canvas, view: View, offer: Offer, prospects: Prospects, x: float) -> None:
    middle, tile = x + _STALL / 2, offer.tile
    canvas.add(*art.lone_tile(tile, middle - _TILE / 2, canvas.y + 60, _TILE))
    y, flip = canvas.y + 194, "when flipped"
    if view.is_playing:
        if view.sites_for(tile):
            canvas.add(Text(middle, y + 21, str(prospects.of(tile.face)), 26, INK, bold=True, align="middle"))
            flip = f"flip: {prospects.of(tile.back)}"
        else:
            canvas.add(Text(middle, y + 21, "Fits nowhere", 24, art.BRICK, bold=True, align="middle"))
        y += 34
        canvas.add(*art.pill(middle, y + 66, _STALL - 14, 36, *_verdict(view, offer)))
    canvas.add(Rect(x + 7, y, _STALL - 14, 56, art.TYPE_COLOURS[tile.back.type][0], radius=6))
    canvas.add(Text(middle, y + 23, str(tile.back).title(), SMALL, INK, align="middle"))
    canvas.add(Text(middle, y + 48, flip, SMALL, INK, align="middle"))


def _verdict(view: View, offer: Offer) -> tuple[str, str, str]:
    """The words, their ground and their ink."""
    cards = payment_for(view, offer)
    if cards is None:
        return f"{shortfall(view, offer)} short", SAND, MUTED
    if worth(cards) == offer.tile.face.price:
        return "Exact price!", GOOD, WHITE
    return f"Buy for {worth(cards)}", art.PALE_GREEN, GOOD


def draw_hand(canvas: Canvas, hand: Sequence[Card]) -> None:
    canvas.heading("Your hand")
    purses = {currency: in_currency(currency, hand) for currency in CURRENCIES}
    height = 38 + _CARD_ROW * ceil(max(map(len, purses.values())) / _CARDS_IN_A_ROW)
    for currency, cards in purses.items():
        x = _left_of(currency)
        canvas.add(art.frame(x, canvas.y, _STALL, height))
        total, ink = (f"{worth(cards)} {currency}", INK) if cards else (f"no {currency}", MUTED)
        canvas.add(Text(x + _STALL / 2, canvas.y + 27, total, 24, ink, bold=bool(cards), align="middle"))
        for index, card in enumerate(cards):
            row, column = divmod(index, _CARDS_IN_A_ROW)
            left = x + (_STALL - 52 * min(len(cards), _CARDS_IN_A_ROW)) / 2 + 2 + 52 * column
            _card(canvas, card, left, canvas.y + 36 + row * _CARD_ROW, 48, 62, "buy", "build")
    canvas.y += height


def draw_display(canvas: Canvas, view: View, earlier: View | None) -> None:
    canvas.heading("Money on display")
    seen = list(earlier.display if earlier else view.display)
    for index, card in enumerate(view.display):
        x = MARGIN + index * 92
        _card(canvas, card, x, canvas.y, 84, 96, "take")
        if card in seen:
            seen = without(seen, [card])
        else:
            canvas.add(*art.new_mark(x + 42, canvas.y + 87))
    piles = (("deck", view.deck_size, NIGHT, WHITE), ("discards", len(view.discards), PAPER, MUTED))
    for index, (name, count, ground, ink) in enumerate(piles):
        x, top = WIDTH - MARGIN - 208 + index * 110, canvas.y
        canvas.add(*(Rect(x + shift, top + shift, 92, 90, ground, RULE, 1.5, radius=7) for shift in (6, 3, 0)))
        canvas.add(Text(x + 46, top + 44, str(count), 32, ink, bold=True, align="middle"))
        canvas.add(Text(x + 46, top + 72, name, SMALL, ink, align="middle"))
    canvas.y += 106


@lru_cache(maxsize=128)
def _card_figure(card: Card, width: float, height: float) -> Figure:
    return Figure(tuple(art.card(card, 0, 0, width, height)))


def _card(canvas: Canvas, card: Card, x: float, y: float, width: float, height: float, *verbs: str) -> None:
    canvas.add(Placed(x, y, _card_figure(card, width, height)))
    canvas.anchor(str(card), x, y, width, height, *verbs)
