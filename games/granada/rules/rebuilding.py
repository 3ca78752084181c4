"""Rebuilding: adding a tile from the reserve, removing one, or swapping two (GRA-17 to GRA-19).

In the box, bought tiles are placed after the last action. By mail they may be placed while an action is still unused,
so a rebuild is judged as if it had come first: on the city without them, and with their placements repeated after it.
"""

from games.granada.rules.city import Building, Cell, Layout, cell_name, cell_of
from games.granada.rules.components import START, Tile, find
from games.granada.rules.state import State
from games.granada.rules.view import View
from pbem.engine import Umpire, who

_COMES_FIRST = "A rebuild counts as made before this turn's tiles are placed (GRA-19)."


def why_not_move(view: View, tile_id: str) -> str | None:
    """Whether a tile can be part of any rebuild."""
    if tile_id == START:
        return "The start tile never moves (GRA-18)."
    if tile_id in view.bought:
        return f"You bought {tile_id} this turn, so it cannot be part of a rebuild until your next one (GRA-19)."
    if cell_of(tile_id, view.me.city) is None and find(tile_id, view.me.reserve) is None:
        return f"{tile_id} is in neither your city nor your reserve (GRA-17)."
    return None


def why_not_add(view: View, tile: Tile, cell: Cell) -> str | None:
    before = _before_placements(view)
    if reason := before.why_not_build(tile, cell):
        return _with_reminder(view, reason)
    return _why_not_place_again(view, before.with_tile(tile, cell))


def why_not_remove(view: View, tile_id: str) -> str | None:
    if reason := why_not_move(view, tile_id):
        return reason
    cell = cell_of(tile_id, view.me.city)
    if cell is None:
        return f"{tile_id} is already in your reserve."
    before = _before_placements(view)
    if reason := before.why_not_remove(cell):
        return _with_reminder(view, reason)
    return _why_not_place_again(view, before.without(cell))


def why_not_swap(view: View, first: str, second: str) -> str | None:
    if reason := why_not_move(view, second):
        return reason
    tile = find(first, view.me.reserve) or find(second, view.me.reserve)
    cell = cell_of(first, view.me.city) or cell_of(second, view.me.city)
    if tile is None or cell is None:
        return "A swap takes one tile from your reserve and one from your city (GRA-17)."
    before = _before_placements(view)
    return before.why_not_match(tile, cell) or _why_not_place_again(view, before.with_tile(tile, cell))


def _before_placements(view: View) -> Layout:
    return Layout.of([building for building in view.me.city if building.tile.id not in view.bought])


def _placements(view: View) -> list[Building]:
    return [building for building in view.me.city if building.tile.id in view.bought]


def _with_reminder(view: View, reason: str) -> str:
    return f"{reason} {_COMES_FIRST}" if _placements(view) else reason


def _why_not_place_again(view: View, layout: Layout) -> str | None:
    for building in _placements(view):
        if reason := layout.why_not_build(building.tile, building.cell):
            return f"{_COMES_FIRST} After this one, {building.tile.id} could not go where you built it. {reason}"
        layout = layout.with_tile(building.tile, building.cell)
    return None


def reserve_sites(view: View, tile: Tile) -> list[Cell]:
    if tile.id in view.bought:
        return []
    return [cell for cell in Layout.of(view.me.city).surroundings() if why_not_add(view, tile, cell) is None]


def can_rebuild(view: View) -> bool:
    movable = [tile for tile in view.me.reserve if tile.id not in view.bought]
    return (
        any(why_not_remove(view, tile_id) is None for tile_id in city_ids(view))
        or any(reserve_sites(view, tile) for tile in movable)
        or any(why_not_swap(view, tile.id, other) is None for tile in movable for other in city_ids(view))
    )


def city_ids(view: View) -> list[str]:
    return [building.tile.id for building in view.me.city]


def _lift(state: State, seat: int, tile_id: str) -> Building:
    """Move a city tile to the reserve, which uses up the action."""
    player = state.players[seat]
    building = next(building for building in player.city if building.tile.id == tile_id)
    player.city.remove(building)
    player.reserve.append(building.tile)
    state.action = "none"
    return building


def remove(state: State, seat: int, tile_id: str, umpire: Umpire) -> None:
    building = _lift(state, seat, tile_id)
    umpire.announce(f"{who(seat)} moved {building.tile} from {cell_name(building.cell)} to the reserve.")


def swap(state: State, seat: int, pair: tuple[str, str], umpire: Umpire) -> None:
    player = state.players[seat]
    incoming = next(tile for tile in player.reserve if tile.id in pair)
    player.reserve.remove(incoming)
    outgoing = _lift(state, seat, next(tile_id for tile_id in pair if tile_id != incoming.id))
    player.city.append(Building(outgoing.cell, incoming))
    umpire.announce(f"{who(seat)} swapped {incoming} in for {outgoing.tile} at {cell_name(outgoing.cell)}.")
