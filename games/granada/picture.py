"""The board, from top to bottom: the market, the money, the reader's city, the majorities and the other cities."""

from collections.abc import Sequence

from games.granada import art, city_panels
from games.granada.art import GOLD, GOOD, INK, MUTED, NIGHT, PALE_GOLD, PAPER, RULE, SMALL, WHITE
from games.granada.canvas import INNER, MARGIN, WIDTH, Canvas
from games.granada.facts import DIRK, Facts, Majority, Stall
from games.granada.money import CURRENCIES, Card, Currency
from pbem.engine.drawing import Circle, Line, Picture, Polygon, Rect, Text, fitted

_GAP = 12
_STALL_WIDTH = (INNER - 3 * _GAP) / 4
_STALL_TILE = 124
_ROW = 38
_COLUMN = 50


def draw(facts: Facts) -> Picture:
    canvas = Canvas()
    _banner(canvas, facts)
    if facts.view.phase == "turns":
        _market(canvas, facts)
        _display(canvas, facts)
    if facts.view.is_playing:
        _hand(canvas, facts.view.hand)
    featured = next((seat for seat in facts.seats if seat.is_reader and facts.view.is_playing), None)
    if featured:
        city_panels.draw_readers_city(canvas, facts, featured)
    _majorities(canvas, facts)
    city_panels.draw_cities(canvas, [seat for seat in facts.seats if seat is not featured])
    if facts.view.dirk is not None:
        city_panels.draw_dirk(canvas, facts.view.dirk)
    return canvas.picture(f"The Granada board. {facts.title}. Its tables and city maps follow as text.")


def _banner(canvas: Canvas, facts: Facts) -> None:
    height = 68
    canvas.add(Rect(0, 0, WIDTH, height, NIGHT))
    for x in range(0, WIDTH, 24):
        canvas.add(Polygon(((x, height - 1), (x + 24, height - 1), (x + 12, height + 9)), NIGHT))
        canvas.add(Circle(x + 12, height - 1, 2.5, GOLD))
    canvas.add(art.star(40, 33, 22, GOLD), art.star(40, 33, 14, NIGHT), art.star(40, 33, 7, GOLD))
    canvas.add(Text(74, 45, "GRANADA", 36, PALE_GOLD, bold=True))
    status = facts.title if facts.is_over else f"{facts.title}  ·  next is scoring {facts.view.next_scoring} of 3"
    canvas.add(Text(WIDTH - MARGIN, 42, status, 24, WHITE, align="end"))
    canvas.y = height + 12


def _market(canvas: Canvas, facts: Facts) -> None:
    canvas.heading("Market", f"{facts.view.bag_size} in the bag  ·  the next have {facts.view.next_parity} prices")
    height = 256 if facts.view.is_playing else 218
    stalls = {stall.currency: stall for stall in facts.market}
    for index, currency in enumerate(CURRENCIES):
        x = MARGIN + index * (_STALL_WIDTH + _GAP)
        canvas.add(Rect(x, canvas.y, _STALL_WIDTH, height, PAPER, RULE, 1.5, radius=10))
        _awning(canvas, currency, x)
        if currency in stalls:
            _stall(canvas, stalls[currency], x, height)
        else:
            canvas.add(Text(x + _STALL_WIDTH / 2, canvas.y + 130, "sold", 24, MUTED, align="middle"))
    canvas.y += height


def _awning(canvas: Canvas, currency: Currency, x: float) -> None:
    ground, ink = art.CURRENCY_COLOURS[currency]
    top, scallop = canvas.y, _STALL_WIDTH / 16
    canvas.add(Rect(x, top, _STALL_WIDTH, 30, ground, radius=10), Rect(x, top + 15, _STALL_WIDTH, 19, ground))
    canvas.add(*(Circle(x + scallop * (2 * index + 1), top + 34, scallop, ground) for index in range(8)))
    canvas.add(art.coin(currency, x + 28, top + 20, 11, ink), Text(x + 48, top + 28, currency.title(), 24, ink, True))


def _stall(canvas: Canvas, stall: Stall, x: float, height: float) -> None:
    top, middle, back = canvas.y, x + _STALL_WIDTH / 2, stall.tile.back
    canvas.add(*art.lone_tile(stall.tile, middle - _STALL_TILE / 2, top + 56, _STALL_TILE))
    canvas.add(Text(middle, top + 208, f"flip: {back}", SMALL, MUTED, align="middle"))
    canvas.anchor(stall.tile.id, x, top, _STALL_WIDTH, height)
    if stall.is_exact:
        verdict, ground, ink = "Exact price!", GOOD, WHITE
    elif stall.payment:
        verdict, ground, ink = "Affordable", "#dcebcf", GOOD
    elif stall.shortfall:
        verdict, ground, ink = f"{stall.shortfall} short", art.SAND, MUTED
    else:
        return
    canvas.add(Rect(x + 10, top + 218, _STALL_WIDTH - 20, 29, ground, radius=14))
    canvas.add(Text(middle, top + 239, verdict, SMALL, ink, bold=True, align="middle"))


def _display(canvas: Canvas, facts: Facts) -> None:
    view = facts.view
    canvas.heading("Money on display")
    for index, card in enumerate(view.display):
        _card(canvas, card, MARGIN + index * 84, 72, 92, "take")
    piles = (("deck", view.deck_size, NIGHT, WHITE), ("discards", len(view.discards), PAPER, MUTED))
    for index, (name, count, ground, ink) in enumerate(piles):
        x, top = WIDTH - MARGIN - 196 + index * 104, canvas.y
        canvas.add(*(Rect(x + shift, top + shift, 86, 86, ground, RULE, 1.5, radius=7) for shift in (6, 3, 0)))
        canvas.add(Text(x + 43, top + 44, str(count), 32, ink, bold=True, align="middle"))
        canvas.add(Text(x + 43, top + 70, name, SMALL, ink, align="middle"))
    canvas.y += 94


def _hand(canvas: Canvas, hand: Sequence[Card]) -> None:
    canvas.heading("Your hand", "" if hand else "empty")
    per_row, step = 12, 58
    for start in range(0, len(hand), per_row):
        for index, card in enumerate(hand[start : start + per_row]):
            _card(canvas, card, MARGIN + index * step, 50, 66, "buy", "build")
        canvas.y += 74


def _card(canvas: Canvas, card: Card, x: float, width: float, height: float, *verbs: str) -> None:
    canvas.add(*art.card(card, x, canvas.y, width, height))
    canvas.anchor(str(card), x, canvas.y, width, height, *verbs)


def _majorities(canvas: Canvas, facts: Facts) -> None:
    canvas.heading("Majorities", "star: first  ·  ring: second")
    owners: list[tuple[int | None, str]] = [(seat.number, seat.name) for seat in facts.seats]
    if facts.view.dirk is not None:
        owners.append((None, DIRK))
    top, head = canvas.y, 68
    left = WIDTH - MARGIN - 116 - _COLUMN * len(facts.majorities)
    height = head + _ROW * (len(owners) + 1) + 4
    canvas.add(Rect(MARGIN, top, INNER, height, PAPER, RULE, 1.5, radius=10))
    lines = {owner: top + head + _ROW * row for row, (owner, _) in enumerate(owners)}
    for owner, name in owners:
        y = lines[owner]
        if owner is not None and owner == facts.view.seat:
            canvas.add(Rect(MARGIN + 1, y, INNER - 2, _ROW, PALE_GOLD))
        canvas.add(Line(((MARGIN, y), (WIDTH - MARGIN, y)), RULE))
        canvas.add(Text(MARGIN + 10, y + 26, fitted(name, left - MARGIN - 14, 22, bold=True), 22, INK, bold=True))
    foot = top + head + _ROW * len(owners)
    canvas.add(
        Line(((MARGIN, foot), (WIDTH - MARGIN, foot)), MUTED), Text(MARGIN + 10, foot + 27, "Value N", 22, MUTED)
    )
    for index, majority in enumerate(facts.majorities):
        _majority(canvas, majority, left + _COLUMN * (index + 0.5), lines, foot)
    moats_x, pays_x = WIDTH - MARGIN - 88, WIDTH - MARGIN - 32
    canvas.add(*(shape for layer in art.moats("N", moats_x - 14, top + 24, 28) for shape in layer))
    canvas.add(Text(moats_x, top + 59, "moat", SMALL, MUTED, align="middle"))
    for line, word in enumerate(("", "total") if facts.is_over else ("pays", "now")):
        canvas.add(Text(pays_x, top + 38 + 21 * line, word, SMALL, MUTED, align="middle"))
    for seat in facts.seats:
        y, points = lines[seat.number] + 26, str(seat.score) if facts.is_over else f"+{seat.would_score}"
        canvas.add(Text(moats_x, y, str(seat.moats), 22, INK, align="middle"))
        canvas.add(Text(pays_x, y, points, 22, GOOD, bold=True, align="middle"))
    canvas.y += height


def _majority(canvas: Canvas, majority: Majority, x: float, lines: dict[int | None, float], foot: float) -> None:
    light, dark = art.TYPE_COLOURS[majority.type]
    canvas.add(Rect(x - 23, canvas.y + 6, 46, 58, light, radius=6), *art.emblem(majority.type, x, canvas.y + 25, 28))
    canvas.add(Text(x, canvas.y + 59, majority.code, SMALL, dark, bold=True, align="middle"))
    for place, rank in enumerate(majority.ranks, 1):
        y = lines[rank.seat] + _ROW / 2
        if place == 1:
            canvas.add(art.star(x, y, 18, GOLD))
        elif place == 2:
            canvas.add(Circle(x, y, 14, None, MUTED, 1.5))
        canvas.add(Text(x, y + 7, str(rank.buildings), 22, INK, bold=place == 1, align="middle"))
    canvas.add(Text(x, foot + 27, str(majority.value), 22, MUTED, bold=True, align="middle"))
