"""Where each of some cards would score most, in the many towns that a search tries. Most of their streets are alike.

It finds what `offers.best_places` does, but works each street out only once.
"""

from collections.abc import Sequence

from msgspec import Struct

from games.tenby.rules import points
from games.tenby.rules.components import Card, Resident
from games.tenby.rules.placing import Placement, placements
from games.tenby.rules.streets import Spot, Street, Town, with_card


class _Extension(Struct, frozen=True):
    """One card at one end of a street."""

    placement: Placement
    gain: int
    """From the cards, and from the residents who pay for every street."""
    single_pays: list[int]
    """What the longer street is worth to each resident who pays for one street only."""


class _Street(Struct, frozen=True):
    single_pays: list[int]
    extensions: list[_Extension]


class BestPlaces:
    def __init__(self, cards: Sequence[Card], residents: Sequence[Resident]) -> None:
        self._cards = cards
        self._single = [resident for resident in residents if resident.scope == "single street"]
        self._every = [resident for resident in residents if resident.scope != "single street"]
        self._streets: dict[tuple[str, ...], _Street] = {}

    def in_town(self, town: Town) -> dict[str, tuple[int, Placement]]:
        """By card id, with the points that it adds. A tie goes as in `placements`."""
        streets = [self._street(street) for street in (*town, ())]
        pays = list(zip(*[street.single_pays for street in streets], strict=True))
        paid_now = sum(map(max, pays))
        best: dict[str, tuple[int, Placement]] = {}
        for number, street in enumerate(streets):
            elsewhere = [max(by_street[:number] + by_street[number + 1 :], default=0) for by_street in pays]
            for extension in street.extensions:
                card, gain = extension.placement.card, extension.gain
                if pays:
                    gain += sum(map(max, elsewhere, extension.single_pays)) - paid_now
                if card.id not in best or gain > best[card.id][0]:
                    best[card.id] = gain, Placement(card, Spot(number, extension.placement.spot.index))
        return best

    def _street(self, street: Street) -> _Street:
        """An empty one stands for a new street."""
        key = tuple([card.face for card in street])
        if key not in self._streets:
            self._streets[key] = _Street(self._single_pays(street), self._extensions(street))
        return self._streets[key]

    def _extensions(self, street: Street) -> list[_Extension]:
        alone, paid_before = (street,) if street else (), self._paid_for_each(street)
        extensions = []
        for card in self._cards:
            for placement in placements(alone, card):
                if placement.spot.street == 0:
                    [longer] = with_card(alone, placement.card, placement.spot)
                    gain = placement.gain(alone) + self._paid_for_each(longer) - paid_before
                    extensions.append(_Extension(placement, gain, self._single_pays(longer)))
        return extensions

    def _paid_for_each(self, street: Street) -> int:
        return sum([points.street_pay(resident, street) for resident in self._every])

    def _single_pays(self, street: Street) -> list[int]:
        return [points.street_pay(resident, street) for resident in self._single]
