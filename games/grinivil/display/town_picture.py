"""The round town. Once outer land is explored, the inner ring shrinks and the town grows taller to make room."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, starmap

from games.grinivil.display import art, site_art
from games.grinivil.display.art import (
    ASPHALT,
    FILLS,
    GRASS,
    GRAVEL,
    INK,
    MARGIN,
    MUTED,
    OPEN_LAND,
    OUTER_GRASS,
    RIGHT,
    SMALL,
    WHITE,
    centred,
)
from games.grinivil.display.badges import Badges, badge_of
from games.grinivil.display.wording import is_early
from games.grinivil.rules.geography import CENTRE, OUTER_SLOTS, ROADS, SLOTS, turned
from games.grinivil.rules.view import View
from pbem.engine.drawing import Canvas, Line, Point, Polygon, Rect, Shape, Text

_EDGE = 354
_GAP = 3
_MOST_NUDGES = 40
_OUT_OF_REACH = 110  # pieces that begin this far apart are never nudged into each other

# A share of the inner ring's radius, and an angle from the tile's last spoke.
_INNER_PLACES = {"a": (0.68, -46), "b": (0.68, -14), "c": (0.9, -26), "d": (0.47, -30)}
_INNER_PLACES |= {"owner": (0.69, -30), "trees": (0.89, -48)}
# A radius, and an angle from the tile's main street.
_OUTER_PLACES = {"a": (272, -11), "b": (268, 11), "c": (330, -8), "d": (331, 13), "owner": (270, 23)}


@dataclass
class Piece:
    """Something that stands on the land, with the room that it needs."""

    name: str
    x: float
    y: float
    width: float
    height: float
    shapes: Iterable[Shape]
    is_fixed: bool = False


class TownMap:
    def __init__(self, view: View, badges: Badges, top: float) -> None:
        self._view, self._badges, self._town = view, badges, view.town
        is_wide = any(slot in view.table.land for slot in OUTER_SLOTS)
        self._hub, self._inner, self._link, self._stretch = (72, 244, 300, 1.24) if is_wide else (80, 300, 316, 1.0)
        self.height = round(2 * _EDGE * self._stretch)
        self._x, self._y = art.WIDTH / 2, top + self.height // 2

    def ground(self) -> Iterator[Shape]:
        yield from (Polygon(self._outline(slot), OPEN_LAND) for slot in self._town.open_slots if slot[0] == "I")
        for slot in filter(self._town.is_placed, SLOTS):
            yield Polygon(self._outline(slot), GRASS if slot[0] == "I" else OUTER_GRASS)
        yield Polygon(self._arc(self._hub, 0, 180) + self._arc(self._hub, 180, 360), GRASS)
        for road, plan in ROADS.items():
            placed = [self._town.is_placed(slot) for slot in plan.printed_on]
            if any(placed) and not all(placed) and road[0] != "L":
                yield Line(self._course(road), GRAVEL, 5)
        yield from (Line(self._course(road), GRAVEL, 12) for road in self._town.unpaved_roads)
        yield from (Line(self._course(road), ASPHALT, 12) for road in self._town.finished_roads)

    def pieces(self) -> list[Piece]:
        """Each near its place on the plan, and clear of all the others."""
        town = self._town
        pieces = [
            *(self._road_label(road) for road in town.full_roads if not ROADS[road].is_dead_end),
            *map(self._slot_label, town.open_slots),
            *map(self._sector, town.spots),
            *map(self._site, town.sites),
        ]
        for slot in self._view.table.owners:
            if owner := badge_of(self._view, self._badges, town.owner(slot)):
                pieces.append(Piece("", *self._place(slot, "owner"), 26, 26, art.disc(0, 0, owner)))
        _spread_out(pieces)
        return pieces

    def _at(self, radius: float, angle: float) -> Point:
        turn = math.radians(angle)
        return self._x + radius * math.sin(turn), self._y - radius * self._stretch * math.cos(turn)

    def _arc(self, radius: float, start: float, end: float) -> tuple[Point, ...]:
        return tuple(self._at(radius, start + (end - start) * step / 12) for step in range(13))

    def _place(self, slot: str, what: str) -> Point:
        radius, turn = (_INNER_PLACES if slot[0] == "I" else _OUTER_PLACES)[what]
        return self._at(radius * self._inner if slot[0] == "I" else radius, 60 * int(slot[1]) + turn)

    def _bounds(self, slot: str) -> tuple[float, float, float]:
        """The nearer and farther radius, and the first angle."""
        k = int(slot[1])
        return (self._hub, self._inner, 60 * k - 60) if slot[0] == "I" else (self._inner, _EDGE, 60 * k - 30)

    def _outline(self, slot: str) -> tuple[Point, ...]:
        near, far, start = self._bounds(slot)
        return *self._arc(near, start, start + 60), *self._arc(far, start + 60, start)

    def _course(self, road: str) -> tuple[Point, ...]:
        angle, inner = 60 * int(road[1]), self._inner
        match road[0]:
            case "A":
                return self._arc(self._hub, angle - 60, angle)
            case "L":
                return self._arc(self._link, angle, angle + 60)
            case "D":
                return self._at(inner, angle), self._at(inner * 0.93, angle - 8), self._at(inner * 0.9, angle - 20)
        near, far = {"S": (self._hub, inner), "M": (inner, self._link), "E": (self._link, _EDGE - 6)}[road[0]]
        return self._at(near, angle), self._at(far, angle)

    def _site(self, site: str) -> Piece:
        x, y = (self._x, self._y - 16) if site == CENTRE else self._place(site[:2], site[2])
        shapes = site_art.draw_site(self._view, self._badges, site)
        return Piece(site, x, y, *site_art.size_of(self._view, site), shapes)

    def _slot_label(self, slot: str) -> Piece:
        near, far, start = self._bounds(slot)
        label: list[Shape] = [Rect(-38, -24, 76, 50, OPEN_LAND), centred(0, -11, slot, fill=art.HEADING)]
        label.append(centred(0, 10, "explore", fill=art.HEADING, bold=False))
        return Piece(slot, *self._at((near + far) / 2 + 4, start + 30), 76, 50, label)

    def _road_label(self, road: str) -> Piece:
        radii = {"A": self._hub, "S": self._inner * 0.5, "M": (self._inner + self._link) / 2, "L": self._link}
        place = self._at(radii[road[0]], 60 * int(road[1]) + {"A": -30, "L": 30}.get(road[0], 0))
        fill, ink = (ASPHALT, WHITE) if road in self._town.finished_roads else (GRAVEL, INK)
        label: list[Shape] = [Rect(-16, -11, 32, 22, fill, radius=4), centred(0, 0, road, fill=ink)]
        return Piece(road, *place, 32, 22, label, is_fixed=True)

    def _sector(self, sector: str) -> Piece:
        k, count = int(sector[1]), f"{self._town.trees(sector)}/{self._town.spots[sector]}"
        if k == 0:
            return Piece(sector, self._x, self._y + 33, 60, 20, [centred(0, 0, f"P0 {count}", bold=False)])
        label = [*art.tree(-15, -11), centred(7, -10, sector), centred(0, 10, count, bold=False)]
        if sector[0] == "P":
            return Piece(sector, *self._place(f"I{k}", "trees"), 46, 40, label)
        placed = self._town.is_placed(f"O{k}"), self._town.is_placed(f"O{turned(k, 1)}")
        turn = {(True, False): 25, (False, True): 38}.get(placed, 35)  # on the only tile that is there
        return Piece(sector, *self._at(_EDGE - 24, 60 * k + turn), 46, 40, label)


def _spread_out(pieces: list[Piece]) -> None:
    neighbours = [
        (one, other)
        for one, other in combinations(pieces, 2)
        if abs(one.x - other.x) < _OUT_OF_REACH and abs(one.y - other.y) < _OUT_OF_REACH
    ]
    for _ in range(_MOST_NUDGES):
        for piece in pieces:
            piece.x = min(max(piece.x, piece.width / 2 + 2), art.WIDTH - piece.width / 2 - 2)
        if not sum(starmap(_nudge_apart, neighbours)):
            break


def _nudge_apart(one: Piece, other: Piece) -> bool:
    """By the shortest way. False if they were clear of each other."""
    across = (one.width + other.width) / 2 + _GAP - abs(one.x - other.x)
    if across < 1:
        return False
    down = (one.height + other.height) / 2 + _GAP - abs(one.y - other.y)
    if down < 1:
        return False
    if across < down:
        x, y = math.copysign(across, one.x - other.x), 0.0
    else:
        x, y = 0.0, math.copysign(down, one.y - other.y)
    for piece, share in ((one, 0.6), (other, -0.6)):
        if not piece.is_fixed:
            piece.x, piece.y = piece.x + share * x, piece.y + share * y
    return True


def draw_town(
    canvas: Canvas, view: View, badges: Badges, changed: Collection[str] = (), pins: Mapping[int, str] | None = None
) -> None:
    """`pins` gives the site for each resident in hand, by their number."""
    town = TownMap(view, badges, canvas.y + 10)
    canvas.add(*town.ground())
    pieces = town.pieces()
    for piece in pieces:
        canvas.add(art.at(piece.x, piece.y, piece.shapes))
        if piece.name:
            width, height = max(piece.width, 40), max(piece.height, 32)
            canvas.anchor(piece.name, round(piece.x - width / 2), round(piece.y - height / 2), width, height)
    for piece in pieces:
        left, top = piece.x - piece.width / 2, piece.y - piece.height / 2
        if piece.name in changed:
            canvas.add(art.new_mark(min(left + piece.width + 2, RIGHT), top - 1))
        numbers = [number for number, site in (pins or {}).items() if site == piece.name]
        for index, number in enumerate(numbers):
            canvas.add(art.at(left - 4, top + 6 + 26 * index, art.pin(0, 0, number)))
    canvas.add(*_key(view, badges, canvas.y + 24, canvas.y + town.height, has_news=bool(changed)))
    canvas.y += town.height + 14


def _key(view: View, badges: Badges, top: float, foot: float, *, has_news: bool) -> Iterator[Shape]:
    """In the corners that the round town leaves free."""
    own = badges[view.seat or 0]

    def patch(colour: str, height: int = 20, corner: int = 0) -> list[Shape]:
        return [Rect(-12, -height / 2, 24, height, colour, radius=corner)]

    upper_left = {f"owner, fee {view.town.fee}": art.disc(0, 0, own)}
    upper_right = {"town's floor": art.block(0, 0, None)} if view.config.has_municipality else {}
    if has_news:
        upper_right["new"] = [art.new_mark(0, 0)]
    lower_left = {"paved": patch(ASPHALT, 12), "to pave": patch(GRAVEL, 14)}
    lower_right = {
        "house site": [*patch(GRASS, 24), *patch(FILLS["green"], 20, 10)],
        "other site": patch(FILLS["grey"]),
    }
    corners = [(upper_left, upper_right, top), (lower_left, lower_right, foot - 26)]
    for left, right, y in corners if is_early(view) else corners[:1]:
        for row, (name, shapes) in enumerate(left.items()):
            yield from (
                art.at(MARGIN + 12, y + 27 * row, shapes),
                Text(MARGIN + 32, y + 27 * row + 7, name, SMALL, MUTED),
            )
        for row, (name, shapes) in enumerate(right.items()):
            yield art.at(RIGHT - 12, y + 27 * row, shapes)
            yield Text(RIGHT - 32, y + 27 * row + 7, name, SMALL, MUTED, align="end")


def changes_in_town(view: View, earlier: View | None) -> set[str]:
    """The sites, roads and sectors that differ. New land is marked by its sector."""
    if earlier is None:
        return set()
    now, then = view.table, earlier.table
    return {
        *(site for site, built in now.buildings.items() if built != then.buildings.get(site)),
        *(road for road in now.paved if road not in then.paved),
        *(it for it in view.town.spots if it not in earlier.town.spots or view.town.room(it) != earlier.town.room(it)),
    }
