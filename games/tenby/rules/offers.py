"""What a card on offer would add to a town, its owner's residents included."""

from collections.abc import Iterable
from functools import lru_cache

from games.tenby.rules import placing, points
from games.tenby.rules.components import Card
from games.tenby.rules.placing import Placement
from games.tenby.rules.streets import street_at, with_card
from games.tenby.rules.view import Neighbour


def residents_gain(owner: Neighbour, placement: Placement) -> int:
    before, after = owner.town, with_card(owner.town, placement.card, placement.spot)
    street, longer = street_at(before, placement.spot), after[placement.spot.street]
    moved = [it for it in owner.residents if points.street_pay(it, longer) != points.street_pay(it, street)]
    return sum(points.resident_points(it, after) - points.resident_points(it, before) for it in moved)


def gain(owner: Neighbour, placement: Placement) -> int:
    return placement.gain(owner.town) + residents_gain(owner, placement)


def _gains(owner: Neighbour, card: Card) -> list[tuple[Placement, int]]:
    return [(placement, gain(owner, placement)) for placement in placing.placements(owner.town, card)]


@lru_cache(maxsize=64)  # the picture and the panels both ask
def best_places(owner: Neighbour, card: Card) -> tuple[tuple[Placement, int], ...]:
    """Each place where it fits, with what it would add there, the best first."""
    return tuple(sorted(_gains(owner, card), key=lambda pair: -pair[1]))


def best_of(owner: Neighbour, cards: Iterable[Card]) -> tuple[Placement, int]:
    """The card and place that would add most, with those points."""
    return max((pair for card in cards for pair in _gains(owner, card)), key=lambda pair: pair[1])
