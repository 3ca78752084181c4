"""A town card: a painted scene, its condition, and its features.

Shapes are plain and lie on whole pixels, because every smoothed edge adds to the weight of a mail.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from games.tenby.display.art import (
    BOARDS,
    BORDER,
    BRICK,
    GOLD,
    INK,
    MUTED,
    NAVY,
    PAINT,
    PALE_GOLD,
    PAPER,
    RED,
    ROOF_TILE,
    RULE,
    SEA,
    SKY,
    SLATE,
    SMALL,
    STONE,
    WHITE,
    WOOD,
)
from games.tenby.display.icon_art import icon
from games.tenby.rules.components import COLOURS, Card, Condition, Edge, Reach, number_of
from pbem.engine.drawing import Figure, Line, Polygon, Rect, Shape, Text, text_width

CARD_WIDTH = 110
NARROW_WIDTH = 55
SCENE = 112
STRIP = 28
"""The height of the condition, and of each line of features."""

_EAVES, _GROUND, _SHORE = 50, 104, 22
_FEATURES_A_LINE = 3
_SHORT = {"blue": "Blu", "green": "Grn", "purple": "Pur", "pink": "Pnk", "yellow": "Yel", "grey": "Gry", "white": "Wht"}
_ROOFS = (SLATE, ROOF_TILE)


def height_of(cards: Iterable[Card]) -> int:
    most = max((len(card.features) for card in cards), default=0)
    return SCENE + STRIP * (2 if most <= _FEATURES_A_LINE else 3)


def badge(text: str, colour: str, right: float, top: float) -> list[Shape]:
    width = max(24, round(text_width(text, SMALL, bold=True)) + 8)
    return [
        Rect(right - width, top, width, 26, colour),
        Text(right - width / 2, top + 21, text, SMALL, WHITE, True, "middle"),
    ]


@lru_cache(maxsize=768)
def face(card: Card, height: int) -> Figure:
    shapes: list[Shape] = [Rect(0, 0, CARD_WIDTH, height, PAPER), *_scene(card)]
    shapes.append(Text(5, 21, card.id, SMALL, INK, bold=True))
    if card.condition:
        shapes += _condition(card, card.condition)
    else:
        role = "plain" if card.is_plain else "start" if card.id.startswith("S") else ""
        shapes.append(Text(CARD_WIDTH / 2, SCENE + 21, role, SMALL, MUTED, align="middle"))
    return Figure((*shapes, *_features(card), *_frame(CARD_WIDTH, height)))


@lru_cache(maxsize=768)
def narrow_face(card: Card, height: int) -> Figure:
    """Only the id and the building, for a card that no new neighbour can reach."""
    width, middle = NARROW_WIDTH, NARROW_WIDTH // 2
    shapes: list[Shape] = [Rect(0, 0, width, height, PAPER), Rect(0, 0, width, SCENE, SKY)]
    if card.colour is None:
        shapes += [Rect(0, _GROUND - 30, width, 38, SEA), *_boards(0, width)]
    else:
        shapes += [Rect(2, _EAVES - 10, width - 4, 10, _roof(card)), Rect(0, _GROUND, width, 8, STONE)]
        shapes.append(Rect(4, _EAVES, width - 8, _GROUND - _EAVES, PAINT[card.colour]))
        if card.is_landmark:
            shapes += icon("landmark", middle, 77, 28)
        else:
            shapes += [Text(middle, 72, _SHORT[card.colour], SMALL, INK, align="middle")]
            shapes += [Rect(middle - 6, _GROUND - 20, 12, 20, NAVY)]
    return Figure((*shapes, Text(middle, 21, card.id, SMALL, INK, True, "middle"), *_frame(width, height)))


def _frame(width: int, height: int) -> list[Shape]:
    return [Rect(0.5, 0.5, width - 1, height - 1, None, BORDER)]


def _roof(card: Card) -> str:
    return _ROOFS[number_of(card.id) % len(_ROOFS)]


def _scene(card: Card) -> Iterator[Shape]:
    """Houses fill the card up to a terrace edge, and stand back from a pier or the sea."""
    left = 5 if card.left == "terrace" else _SHORE
    right = CARD_WIDTH - (5 if card.right == "terrace" else _SHORE)
    yield Rect(0, 0, CARD_WIDTH, SCENE, SKY)
    yield Rect(0, _GROUND - 30, CARD_WIDTH, 38, SEA)
    yield from _edge(card.left, 0, left)
    yield from _edge(card.right, right, CARD_WIDTH - right)
    if card.colour is None:
        yield from _pier(card, left, right)
        return
    yield Rect(left, _GROUND, right - left, SCENE - _GROUND, STONE)
    yield from _landmark(card, left, right) if card.is_landmark else _house(card, card.colour, left, right)


def _edge(edge: Edge, left: int, width: int) -> Iterable[Shape]:
    if edge == "terrace":
        return [Rect(left, _EAVES, width, SCENE - _EAVES, STONE)]
    return _boards(left, width) if edge == "pier" else icon("sea", left + width // 2, _GROUND - 10, 20)


def _boards(left: int, width: int) -> Iterator[Shape]:
    yield Rect(left, _GROUND - 9, width, 7, BOARDS)
    yield Rect(left, _GROUND - 2, width, 2, WOOD)
    for post in range(9, width - 2, 22):
        yield Rect(left + post, _GROUND - 17, 4, 25, WOOD)


def _pier(card: Card, left: int, right: int) -> Iterator[Shape]:
    """A striped kiosk carries the shield."""
    middle, top = (left + right) // 2, _GROUND - 45
    yield from _boards(left, right - left)
    yield Rect(middle - 18, top, 36, 36, PAPER)
    for stripe in range(7):
        yield Rect(middle - 21 + 6 * stripe, top - 14, 6, 14, WHITE if stripe % 2 else RED)
    yield Rect(middle - 15, top - 18, 30, 4, RED)
    if card.shield:
        yield from icon(card.shield, middle, top + 18, 24)


def _house(card: Card, colour: str, left: int, right: int) -> Iterator[Shape]:
    middle, ridge = (left + right) // 2, _EAVES - 14
    for index in range(min(3, card.features.get("chimney", 0))):
        yield Rect(middle - 16 + 13 * index, ridge - 7, 7, 8, BRICK)
    yield Polygon(((left - 3, _EAVES), (left + 11, ridge), (right - 11, ridge), (right + 3, _EAVES)), _roof(card))
    yield Rect(left, _EAVES, right - left, _GROUND - _EAVES, PAINT[colour])
    yield Text(middle, _EAVES + 20, colour, SMALL, INK, align="middle")
    yield Rect(middle - 4, _GROUND - 20, 12, 20, NAVY)
    yield Rect(right - 19, _GROUND - 24, 13, 15, WHITE)
    if card.shield:
        yield from icon(card.shield, left + 15, _GROUND - 15, 24)


def _landmark(card: Card, left: int, right: int) -> Iterator[Shape]:
    middle, wall = (left + right) // 2, _EAVES + 12
    yield Polygon(((middle - 17, wall - 18), (middle, wall - 35), (middle + 17, wall - 18)), _roof(card))
    yield Rect(middle - 14, wall - 18, 28, 18, PAINT["grey"])
    yield Rect(left, wall, right - left, _GROUND - wall, PAINT["grey"])
    yield Rect(left - 1, wall - 2, right - left + 2, 4, _roof(card))
    yield from (Rect(x, wall + 9, 8, 26, SLATE) for x in (left + 5, right - 13))
    yield from icon("landmark", middle, wall + 22, 28)


def _condition(card: Card, condition: Condition) -> Iterator[Shape]:
    item, middle, centre = condition.item, CARD_WIDTH // 2, SCENE + STRIP // 2
    yield Rect(0, SCENE, CARD_WIDTH, STRIP, PAINT[item] if item in COLOURS else PALE_GOLD)
    yield Rect(0, SCENE + STRIP - 2, CARD_WIDTH, 2, GOLD if card.is_landmark else RULE)
    if item is None or item in COLOURS:
        words = f"{condition.value}× {_SHORT[item]}" if item else f"{condition.value} points"
        yield Text(middle, centre + 6, words, SMALL, INK, align="middle")
    else:
        yield Text(middle - 2, centre + 7, f"{condition.value}×", SMALL, INK, True, "end")
        yield from icon(item, middle + 13, centre - 1, 22)
    yield from _arrows(condition.left, 3, centre - 1, 1)
    yield from _arrows(condition.right, CARD_WIDTH - 3, centre - 1, -1)


def _arrows(reach: Reach, tip: int, y: int, inwards: int) -> Iterator[Shape]:
    if reach == "end":
        yield Line(((tip + inwards, y - 6), (tip + inwards, y + 6)), INK, 2)
    for start in (3,) if reach == "end" else range(0, 6 * reach, 6):
        point, base = tip + start * inwards, tip + (start + 6) * inwards
        yield Polygon(((point, y), (base, y - 6), (base, y + 6)), INK)


def _features(card: Card) -> Iterator[Shape]:
    step = 36
    start = 2 + step * max(0, _FEATURES_A_LINE - len(card.features)) // 2
    for index, (feature, number) in enumerate(card.features.items()):
        line, column = divmod(index, _FEATURES_A_LINE)
        left, centre = start + column * step, SCENE + STRIP * (line + 1) + STRIP // 2
        yield Text(left + 1, centre + 7, str(number), SMALL, INK)
        yield from icon(feature, left + 23, centre, 20)
