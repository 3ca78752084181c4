"""One site or building, drawn around the origin."""

from collections.abc import Iterator, Sequence

from games.grinivil.display import art
from games.grinivil.display.art import FILLS, INK, MUTED, RED, SMALL, WHITE, centred
from games.grinivil.display.badges import Badge, Badges, badge_of, workers_at
from games.grinivil.rules.components import HEIGHTS, HOUSE, TYPE_OF, Bonus, Site
from games.grinivil.rules.view import View
from pbem.engine.drawing import Polygon, Rect, Shape, text_width

_SIGNS = {"pharmacy": "phar.", "hospital": "hosp.", "townhall": "hall", "theatre": "thtr", "museum": "mus."}
_NARROWEST = 50


def draw_site(view: View, badges: Badges, site: str) -> Iterator[Shape]:
    built = view.table.buildings.get(site)
    if built is None:
        printed = view.town.sites[site]
        yield from empty_site(site, printed, has_road=view.town.has_road(site), has_town=view.config.has_municipality)
    elif built.resident:
        yield from sold_house(site)
    else:
        yield from building(site, built.kind, [badge_of(view, badges, seat) for seat in built.floors])
        for index, badge in enumerate(workers_at(view, badges, site)):
            yield from art.worker(size_of(view, site)[0] / 2 + 3, 16 - 22 * index, badge)


def size_of(view: View, site: str) -> tuple[int, int]:
    built, bonus = view.table.buildings.get(site), view.town.sites[site].bonus
    if built is None:
        return (_width_for(_bonus_code(bonus)), 46) if bonus else (_NARROWEST, 38)
    return (56, 52) if built.kind == HOUSE else (_building_width(built.kind), 66)


def _width_for(word: str) -> int:
    return max(_NARROWEST, 2 * round(text_width(word, SMALL) / 2) + 4)


def _building_width(kind: str) -> int:
    return max(60, _width_for(_SIGNS.get(kind, kind)))


def _bonus_code(bonus: Bonus) -> str:
    nouns = {"vp": "VP", "coins": "coin", "resources": "res.", "trees": "trees"}
    if bonus.kind in nouns:
        return f"{bonus.amount} {nouns[bonus.kind]}"
    return {"action": "again", "warehouse": "bay", "parcel": "land"}.get(bonus.kind, bonus.kind)


def empty_site(name: str, printed: Site, *, has_road: bool = True, has_town: bool = True) -> Iterator[Shape]:
    """Green sites are rounded and grey ones square."""
    code = _bonus_code(printed.bonus) if printed.bonus else ""
    width, height = _width_for(code), 46 if code else 38
    corner = 12 if printed.colour == "green" else 0
    yield Rect(-width / 2, -height / 2, width, height, FILLS[printed.colour], radius=corner)
    if printed.striped and has_town:
        yield from (Rect(x, height / 2 - 7, 7, 7, art.TOWN_COLOUR) for x in (-17, -4, 9))
    yield centred(0, -11 if code else 0, name, fill=INK if has_road else MUTED, bold=has_road)
    if code:
        yield centred(0, 9, code, bold=False)


def _roof(colour: str) -> Polygon:
    return Polygon(((-29, 2), (-22, -18), (0, -28), (22, -18), (29, 2)), colour)


def sold_house(name: str) -> list[Shape]:
    """It has a chimney and a door, since red is not the only cue."""
    walls = [Rect(-22, 2, 44, 22, FILLS["house"]), Rect(-5, 9, 10, 15, art.BARK), Rect(13, -29, 7, 12, RED)]
    return [*walls, _roof(RED), centred(0, -9, name, fill=WHITE)]


def building(name: str, kind: str, builders: Sequence[Badge | None]) -> Iterator[Shape]:
    """A square for each floor: its builder's block, or a gap."""
    sort = TYPE_OF[kind]
    if kind == HOUSE:
        yield from (Rect(-23, 2, 46, 24, WHITE), _roof(FILLS[sort]), centred(0, -9, name))
    else:
        width = _building_width(kind)
        yield from (Rect(-width / 2, -33, width, 42, FILLS[sort]), Rect(-width / 2, 9, width, 24, WHITE))
        yield from (centred(0, -22, name), centred(0, -3, _SIGNS.get(kind, kind), bold=False))
    y = 14 if kind == HOUSE else 21
    for floor in range(HEIGHTS[sort]):
        x = 20 * floor - 10 * (HEIGHTS[sort] - 1)
        if floor < len(builders):
            yield from art.block(x, y, builders[floor])
        else:
            yield Rect(x - 7, y - 8, 14, 16, None, art.UNBUILT, 2)
