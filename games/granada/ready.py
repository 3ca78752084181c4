"""Whole turns for one-tap links. They follow rules of thumb and show what is possible, not what is best."""

from collections.abc import Iterator, Sequence

from games.granada.buying import affordable, payment_for
from games.granada.city import Layout, cell_name
from games.granada.foresight import Placement, after_buying, after_placing, flip_fee, tidiest_first, tidy_placement
from games.granada.money import Card, best_card, small_change, worth, written
from games.granada.rebuilding import reserve_sites
from games.granada.view import View
from pbem.engine import ReadyMove

_MOST = 4

_Part = tuple[str, str]
"""An order, and the same in words."""


def ready_moves(view: View) -> list[ReadyMove]:
    turns = _with_action(view) if view.has_action else _placements_only(view)
    moves = dict.fromkeys(_joined(parts) for parts in turns)
    return list(moves)[:_MOST]


def _joined(parts: Sequence[_Part]) -> ReadyMove:
    orders, phrases = zip(*parts, strict=True)
    sentence = ", then ".join(phrases)
    return ReadyMove("; ".join(orders), f"{sentence[0].upper()}{sentence[1:]}.")


def _with_action(view: View) -> Iterator[list[_Part]]:
    """One turn of each kind comes before a second of any."""
    placing, placed = _place_tidily(view)
    purchases = sorted(_purchases(placed), key=len, reverse=True)  # exact ones have an action more
    several = sorted(small_change(view.display), key=worth, reverse=True)
    singles = [[_take([card])] for card in view.display]
    actions = [
        [_last_action(view)],
        *([_take(cards)] for cards in several[:1]),
        *purchases[:1],
        *list(_rebuilds(placed))[:1],
        *purchases[1:],
        *singles,
    ]
    for action in actions:
        yield [*placing, *action]
    if view.action == "extra":
        yield [*placing, ("pass", "skip the extra action")]


def _take(cards: Sequence[Card]) -> _Part:
    names = " and ".join(f"{card.currency} {card.value}" for card in cards)
    return f"take {written(cards)}", f"take the {names}{' together, as small change' * (len(cards) > 1)}"


def _last_action(view: View) -> _Part:
    return _take([best_card(view.display)]) if view.display else ("pass", "pass")


def _purchases(view: View) -> Iterator[list[_Part]]:
    for offer in affordable(view):
        cards = payment_for(view, offer) or ()
        after = after_buying(view, offer, cards)
        placement = tidy_placement(after, offer.tile)
        if placement.cell is None:
            continue
        price = "its exact price" if after.has_action else f"{worth(cards)} {offer.currency}"
        yield [
            (f"buy {offer.tile.id} with {written(cards)}", f"buy the {offer.tile.face} for {price}"),
            (placement.order, f"build it at {cell_name(placement.cell)}"),
            *([_last_action(after)] if after.has_action else []),
        ]


def _rebuilds(view: View) -> Iterator[list[_Part]]:
    for tile in view.me.reserve:
        for cell in tidiest_first(view, tile, reserve_sites(view, tile))[:1]:
            yield [(Placement(tile, cell).order, f"build the {tile.face} from your reserve at {cell_name(cell)}")]


def _placements_only(view: View) -> Iterator[list[_Part]]:
    """Different homes for the first tile, with any others built tidily."""
    if not view.me.unplaced:
        yield [("done", "end your turn")]
        return
    tile = view.me.unplaced[0]
    cells = tidiest_first(view, tile, Layout.of(view.me.city).sites(tile))
    choices = [Placement(tile, cell) for cell in cells[:1]]
    if cells and (fee := flip_fee(view)):
        choices.append(Placement(tile, cells[0], fee))
    choices += [*(Placement(tile, cell) for cell in cells[1:2]), Placement(tile)]
    for choice in choices:
        yield [_place(choice), *_place_tidily(after_placing(view, choice))[0]]
    rest, _ = _place_tidily(after_placing(view, Placement(tile)))
    yield [(f"reserve {tile.id} flip", f"flip the {tile.face} to {tile.back} for free and keep it in reserve"), *rest]
    if view.dirk is not None and view.phase == "turns":
        yield [(f"give {tile.id}", f"give the {tile.face} to Dirk"), *rest]


def _place(placement: Placement) -> _Part:
    tile = placement.tile
    if placement.cell is None:
        return placement.order, f"keep the {tile.face} in reserve"
    where = cell_name(placement.cell)
    if placement.fee:
        words = f"pay {written(placement.fee)} to flip the {tile.face} to {tile.back} and build it at {where}"
        return placement.order, words
    return placement.order, f"build the {tile.face} at {where}"


def _place_tidily(view: View) -> tuple[list[_Part], View]:
    parts = []
    for tile in view.me.unplaced:
        placement = tidy_placement(view, tile)
        parts.append(_place(placement))
        view = after_placing(view, placement)
    return parts, view
