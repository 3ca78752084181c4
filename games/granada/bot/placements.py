"""Where to put a tile by rule of thumb, for both the computer player and the ready moves."""

from collections.abc import Iterator, Sequence

from games.granada.rules.building import Placement
from games.granada.rules.city import Cell, Layout, cell_name
from games.granada.rules.components import Tile
from games.granada.rules.money import written
from games.granada.rules.rebuilding import reserve_sites
from games.granada.rules.view import View

_ROOMY = 6  # open edges on the outline; with fewer, many tiles fit nowhere


def tidiest_first(view: View, tile: Tile, cells: Sequence[Cell]) -> list[Cell]:
    """A rule of thumb: keep room to grow, then score moats, then stay near the start."""
    layout = Layout.of(view.me.city)

    def merit(cell: Cell) -> tuple[int, int, int]:
        after = layout.with_tile(tile, cell)
        return min(after.open_edges(), _ROOMY), after.moat_points(view.config.moat_rule), -(cell[0] ** 2 + cell[1] ** 2)

    return sorted(cells, key=merit, reverse=True)


def tidy_placement(view: View, tile: Tile) -> Placement:
    cells = tidiest_first(view, tile, view.sites_for(tile))
    return Placement(tile, cells[0] if cells else None)


def tidy_rebuilds(view: View) -> Iterator[Placement]:
    """The tidiest cell for each tile in the reserve that can be built."""
    for tile in view.me.reserve:
        if cells := tidiest_first(view, tile, reserve_sites(view, tile)):
            yield Placement(tile, cells[0])


def order_for(placement: Placement) -> str:
    if placement.cell is None:
        return f"reserve {placement.tile.id}"
    order = f"build {placement.tile.id} at {cell_name(placement.cell)}"
    return f"{order} flip with {written(placement.fee)}" if placement.fee else order
