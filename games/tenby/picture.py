"""The board, from top to bottom: day cards, market, the reader's town and residents, a key, and the other towns."""

from games.tenby import icons, town_panels
from games.tenby.card_art import LARGE, town_card
from games.tenby.cards import COLOURS, DECKS, FEATURES, PLAIN_KINDS, Deck
from games.tenby.facts import DayFacts, Facts, ResidentFacts
from games.tenby.icons import GOLD, INK, MUTED, NAVY, PAINT, PALE_GOLD, PAPER, RULE, SEA, SKY, SLATE, SMALL, WHITE
from games.tenby.sheet import INNER, MARGIN, WIDTH, Sheet
from games.tenby.state import ROUNDS
from games.tenby.wording import plural
from pbem.engine.drawing import Circle, Picture, Polygon, Rect, Text, fitted, text_width

_GAP = 8
_PITCH = LARGE.width + _GAP
_DAY_HEIGHT = 128
_KEY = (*FEATURES, "home", "business", "pier", "landmark", "different colours", "sea")
_PRICES = "1 reveal  ·  2 terrace or move  ·  3 pier  ·  4 landmark or resident"


def draw(facts: Facts) -> Picture:
    sheet = Sheet()
    _banner(sheet, facts)
    if not facts.is_over:
        _days(sheet, facts)
        _turn(sheet, facts)
        _market(sheet, facts)
    if facts.me:
        town_panels.draw_large(sheet, facts.me, is_playing=facts.view.is_playing)
        _residents(sheet, facts)
    _key(sheet, with_prices=not facts.is_over)
    for seat in facts.seats:
        if seat is not facts.me:
            town_panels.draw_compact(sheet, seat)
    return sheet.picture(f"The Tenby board. {facts.title}. The market and every town follow as text.")


def _banner(sheet: Sheet, facts: Facts) -> None:
    is_night = facts.view.phase in ("setup", "night")
    sky, ink = (NAVY, WHITE) if is_night else (SKY, NAVY)
    sheet.add(Rect(0, 0, WIDTH, 84, sky), Circle(226, 30, 17, PALE_GOLD if is_night else GOLD))
    if is_night:
        sheet.add(Circle(234, 25, 14, sky))
    for index in range(8):
        x, eaves = 256 + 27 * index, 36 + index * 7 % 16
        sheet.add(Rect(x, eaves, 27, 80 - eaves, PAINT[COLOURS[index % len(COLOURS)]]))
        sheet.add(Polygon(((x - 1, eaves), (x + 13.5, eaves - 12), (x + 28, eaves)), SLATE))
        sheet.add(*(Rect(x + shift, eaves + 7, 6, 9, GOLD if is_night else WHITE) for shift in (5, 16)))
    sheet.add(Rect(0, 74, WIDTH, 14, SEA), *(Circle(x, 86, 10, SEA) for x in range(10, WIDTH, 20)))
    sheet.add(Text(MARGIN, 55, "TENBY", 52, ink, bold=True))
    sheet.add(Text(WIDTH - MARGIN, 37, facts.title, 28, ink, True, "end"))
    for number in range(1, ROUNDS + 1):
        x = WIDTH - MARGIN - 7 - 19 * (ROUNDS - number)
        sheet.add(Circle(x, 56, 6, GOLD if number <= facts.view.round else None, ink, 1.5))
    sheet.y = 94


def _days(sheet: Sheet, facts: Facts) -> None:
    sheet.heading("Day cards", facts.order)
    width = (INNER + _GAP) / max(3, len(facts.days)) - _GAP
    for index, day in enumerate(facts.days):
        _day(sheet, day, MARGIN + index * (width + _GAP), width)
    sheet.y += _DAY_HEIGHT


def _day(sheet: Sheet, facts: DayFacts, x: float, width: float) -> None:
    top, middle, card = sheet.y, x + width / 2, facts.day.card
    border, thickness = (NAVY, 3) if facts.is_readers else (RULE, 1.5)
    sheet.add(Rect(x, top, width, _DAY_HEIGHT, PAPER if facts.holder else PALE_GOLD, border, thickness, radius=10))
    sheet.add(Circle(middle, top + 32, 26, GOLD), Text(middle, top + 40, card.id, 23, INK, True, "middle"))
    step = min(32, (width - 6) / len(card.symbols))
    for index, symbol in enumerate(card.symbols):
        sheet.add(*icons.action(symbol, middle + step * (index - (len(card.symbols) - 1) / 2), top + 78, step - 2))
    if facts.holder:
        sheet.add(Rect(x + 5, top + 97, width - 10, 26, NAVY, radius=13))
        name = fitted(facts.holder, width - 20, SMALL, bold=True)
        sheet.add(Text(middle, top + 117, name, SMALL, WHITE, True, "middle"))
    elif facts.day.rings:
        sheet.add(Text(middle - 2, top + 117, f"+{facts.day.rings}", 22, INK, True, "end"))
        sheet.add(*icons.icon("ring", middle + 14, top + 110, 24))
    else:
        sheet.add(Text(middle, top + 117, "free", SMALL, MUTED, align="middle"))
    sheet.anchor(card.id, x, top, width, _DAY_HEIGHT)


def _turn(sheet: Sheet, facts: Facts) -> None:
    view, top = facts.view, sheet.y + 12
    if not view.is_my_day:
        return
    sheet.add(Rect(MARGIN, top, INNER, 52, PAPER, NAVY, 2, radius=10))
    sheet.add(Text(MARGIN + 14, top + 34, "Actions left" if view.symbols else "No actions left", 24, INK, bold=True))
    for index, symbol in enumerate(view.symbols):
        sheet.add(*icons.action(symbol, MARGIN + 176 + 46 * index, top + 26, 38))
        sheet.anchor(symbol, MARGIN + 155 + 46 * index, top + 5, 42, 42, "ring")
    sheet.add(Text(WIDTH - MARGIN - 58, top + 36, f"Your rings: {view.me.rings}", 24, INK, True, "end"))
    sheet.add(*icons.icon("ring", WIDTH - MARGIN - 30, top + 26, 36))
    sheet.y = top + 52
    if facts.drawn:
        sheet.heading("You drew")
        height = LARGE.height([facts.drawn.card])
        sheet.add(*town_card(facts.drawn, MARGIN, sheet.y, LARGE, height, is_loose=True))
        sheet.y += height


def _market(sheet: Sheet, facts: Facts) -> None:
    """The three rows run on from one another, to keep the picture short."""
    sheet.heading("Market", "green: the most that it adds to your town now" if facts.view.is_playing else "")
    height = LARGE.height([shown.card for row in facts.market.values() for shown in row])
    a_row = int((INNER + _GAP) // _PITCH)
    column = 0
    for deck in DECKS:
        row = facts.market[deck]
        if column and column + len(row) > a_row:
            column, sheet.y = 0, sheet.y + height + _GAP
        for shown in row:
            if column == a_row:
                column, sheet.y = 0, sheet.y + height + _GAP
            x = MARGIN + column * _PITCH
            sheet.add(*town_card(shown, x, sheet.y, LARGE, height, is_loose=True))
            sheet.anchor(shown.card.id, x, sheet.y, LARGE.width, height)
            column += 1
    sheet.y += height + 12 if column else 0
    piles: list[tuple[str, Deck, str]] = [
        (deck, deck, f"{facts.view.market[deck].deck_size} in deck") for deck in DECKS
    ]
    piles += [(f"plain {kind}", kind, f"{facts.view.plain[kind].size} left") for kind in PLAIN_KINDS]
    width = (INNER + _GAP) / len(piles) - _GAP
    for index, (name, deck, left) in enumerate(piles):
        x, colour = MARGIN + index * (width + _GAP), icons.SYMBOL_COLOURS[deck]
        ground, ink = (colour, WHITE) if name == deck else (PAPER, colour)
        sheet.add(Rect(x, sheet.y, width, 56, ground, colour, 1.5, radius=8))
        sheet.add(Text(x + width / 2, sheet.y + 24, name, SMALL, ink, True, "middle"))
        sheet.add(Text(x + width / 2, sheet.y + 47, left, SMALL, ink, align="middle"))
        sheet.anchor(name, x, sheet.y, width, 56, "take", "draw", "buy", "reveal")
    sheet.y += 56


def _residents(sheet: Sheet, facts: Facts) -> None:
    assert facts.me is not None
    width = (INNER - _GAP) / 2
    groups = (("Keep one resident", facts.offer, PALE_GOLD), ("Your residents", facts.me.residents, PAPER))
    for title, residents, ground in groups:
        if residents:
            sheet.heading(title, "points if the street is open / complete")
        for first in range(0, len(residents), 2):
            for column, resident in enumerate(residents[first : first + 2]):
                _resident(sheet, resident, MARGIN + column * (width + _GAP), width, ground)
            sheet.y += 86 + _GAP


def _resident(sheet: Sheet, facts: ResidentFacts, x: float, width: float, ground: str) -> None:
    resident, top = facts.resident, sheet.y
    scope = "best street" if resident.scope == "single street" else "each street"
    counts = "any one colour" if resident.item == "one colour" else plural(resident.item)
    columns = zip(resident.at_least, resident.incomplete, resident.complete, strict=True)
    table = "    ".join(f"{least}+: {incomplete}/{complete}" for least, incomplete, complete in columns)
    sheet.add(Rect(x, top, width, 86, ground, RULE, 1.5, radius=10), *icons.icon(resident.item, x + 26, top + 43, 32))
    for line, text in enumerate((f"{resident.id} {resident.name}", f"{counts}, {scope}", table)):
        shortened = fitted(text, width - (54 if line else 94), SMALL, bold=not line)
        sheet.add(Text(x + 50, top + 26 + 25 * line, shortened, SMALL, INK, bold=not line))
    sheet.add(Rect(x + width - 38, top + 8, 30, 24, NAVY, radius=12))
    sheet.add(Text(x + width - 23, top + 27, str(facts.points), SMALL, WHITE, True, "middle"))
    sheet.anchor(resident.id, x, top, width, 86)


def _key(sheet: Sheet, *, with_prices: bool) -> None:
    sheet.heading("Key", "an arrow is one card of range; with a bar, to the street's end")
    x = float(MARGIN)
    for name in _KEY:
        width = text_width(name, SMALL) + 42
        if x + width - 14 > WIDTH - MARGIN:
            x, sheet.y = MARGIN, sheet.y + 28
        sheet.add(*icons.icon(name, x + 11, sheet.y + 10, 21), Text(x + 27, sheet.y + 17, name, SMALL, INK))
        x += width
    sheet.y += 24
    if with_prices:
        x = float(MARGIN)
        for symbol in icons.SYMBOL_COLOURS:
            label = f"{symbol} action"
            sheet.add(*icons.action(symbol, x + 11, sheet.y + 16, 23), Text(x + 28, sheet.y + 23, label, SMALL, INK))
            x += text_width(label, SMALL) + 42
        sheet.add(*icons.icon("ring", MARGIN + 11, sheet.y + 45, 21))
        sheet.add(Text(MARGIN + 28, sheet.y + 52, f"rings buy:  {_PRICES}", SMALL, INK))
        sheet.y += 56
