"""Looking ahead within a turn. Nothing is drawn until it ends, so a seat's view is enough to know what follows."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from games.granada.city import Building, Cell, Layout, cell_name
from games.granada.money import FLIP_FEE, Card, default_payment, without, worth, written
from games.granada.tiles import Tile
from games.granada.view import Offer, PlayerView, View

_ROOMY = 6  # open edges on the outline; with fewer, many tiles fit nowhere


@dataclass(frozen=True)
class Placement:
    tile: Tile
    """As it was bought."""
    cell: Cell | None = None
    """None is the reserve."""
    fee: tuple[Card, ...] = ()
    """Paid to flip it."""

    @property
    def placed(self) -> Tile:
        return self.tile.flipped() if self.fee else self.tile

    @property
    def order(self) -> str:
        if self.cell is None:
            return f"reserve {self.tile.id}"
        return f"build {self.tile.id} at {cell_name(self.cell)}" + f" flip with {written(self.fee)}" * bool(self.fee)


def flip_fee(view: View) -> tuple[Card, ...] | None:
    return default_payment(view.hand, FLIP_FEE)


def city_placements(view: View, tile: Tile) -> list[Placement]:
    """Every legal cell, with both faces if the seat can pay for a flip."""
    fees = [(), fee] if (fee := flip_fee(view)) else [()]
    return [Placement(tile, cell, fee) for cell in Layout.of(view.me.city).sites(tile) for fee in fees]


def tidiest_first(view: View, tile: Tile, cells: Sequence[Cell]) -> list[Cell]:
    """A rule of thumb: keep room to grow, then score moats, then stay near the start."""
    layout = Layout.of(view.me.city)

    def merit(cell: Cell) -> tuple[int, int, int]:
        after = layout.with_tile(tile, cell)
        return min(after.open_edges(), _ROOMY), after.moat_points(view.moat_rule), -(cell[0] ** 2 + cell[1] ** 2)

    return sorted(cells, key=merit, reverse=True)


def tidy_placement(view: View, tile: Tile) -> Placement:
    cells = tidiest_first(view, tile, Layout.of(view.me.city).sites(tile))
    return Placement(tile, cells[0] if cells else None)


def after_buying(view: View, offer: Offer, cards: Sequence[Card]) -> View:
    me = replace(_after_paying(view, cards), unplaced=(*view.me.unplaced, offer.tile))
    return replace(
        _with_me(view, me),
        market=tuple(other for other in view.market if other != offer),
        bought=(*view.bought, offer.tile.id),
        action="extra" if worth(cards) == offer.tile.face.price else "none",
    )


def after_placing(view: View, placement: Placement) -> View:
    unplaced = tuple(tile for tile in view.me.unplaced if tile != placement.tile)
    me = replace(_after_paying(view, placement.fee), unplaced=unplaced)
    if placement.cell is None:
        return _with_me(view, replace(me, reserve=(*me.reserve, placement.placed)))
    return _with_me(view, replace(me, city=(*me.city, Building(placement.cell, placement.placed))))


def _after_paying(view: View, cards: Sequence[Card]) -> PlayerView:
    hand = tuple(without(view.hand, cards))
    return replace(view.me, hand=hand, hand_size=len(hand))


def _with_me(view: View, me: PlayerView) -> View:
    return replace(view, players=tuple(me if seat == view.seat else other for seat, other in enumerate(view.players)))
