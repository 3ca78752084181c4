"""What a card on offer would add to a town, its owner's residents included."""

from collections.abc import Iterable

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


def best_first(owner: Neighbour, cards: Iterable[Card]) -> list[Placement]:
    """Each of the cards in each place where it fits."""
    fitting = [placement for card in cards for placement in placing.placements(owner.town, card)]
    return sorted(fitting, key=lambda placement: -gain(owner, placement))
