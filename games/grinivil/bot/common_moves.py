"""Pieces of moves that `bot` and `strong` both need."""

from collections.abc import Iterable, Iterator

from games.grinivil.rules import supplies
from games.grinivil.rules.goods import KINDS, Goods, lacking, short, units
from games.grinivil.rules.ring import Trip
from games.grinivil.rules.view import View
from pbem.engine import seat_name


def at_tile(view: View, trip: Trip) -> str:
    """The end of an order for an action that has two tiles. A Follower names neither."""
    return "" if view.table.is_mimicking else f" at {trip.tile}"


def scarcest_first(view: View, cost: Goods) -> list[int]:
    """The kinds of resource: those that the seat most lacks for this cost, then those that it holds least of."""
    missing = lacking(view.me.goods, cost)
    return sorted(KINDS, key=lambda kind: (-missing[kind], view.me.goods[kind]))


def importable(view: View, wanted: Iterable[int]) -> list[int]:
    """As many of these items as may be imported together, the earliest first."""
    items: list[int] = []
    for kind in wanted:
        if len(items) < supplies.MOST_IMPORTS and not supplies.why_not_import(view, [(1, it) for it in (*items, kind)]):
            items.append(kind)
    return items


def import_order(items: Iterable[int]) -> str:
    return f"import {' '.join(supplies.IMPORT_NAMES[kind] for kind in items)}"


def swaps_to_afford(view: View, cost: Goods) -> Iterator[supplies.Swap]:
    """Where the seat is one resource short of this cost, each legal exchange of a spare one for it."""
    missing, spare = lacking(view.me.goods, cost), lacking(cost, view.me.goods)
    if sum(missing) == 1 and any(spare):
        for seat in view.table.seats_from(view.own_seat)[1:]:
            swap = supplies.Swap(seat, units(spare.index(max(spare))), missing)
            if supplies.is_legal_swap(view, swap):
                yield swap


def trade_order(swap: supplies.Swap) -> str:
    return f"trade {seat_name(swap.partner)} give {short(swap.give)} take {short(swap.take)}"
