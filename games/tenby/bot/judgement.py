"""What the computer player takes a town to be worth: its points, and a guess at those still to come."""

from collections.abc import Sequence
from typing import NamedTuple

from games.tenby.rules import points
from games.tenby.rules.components import COLOURS, Resident
from games.tenby.rules.state import ROUNDS
from games.tenby.rules.streets import Street, Town, is_complete
from games.tenby.rules.view import View

# How many of an item a well-chosen neighbour brings.
_LIKELY = {"different colours": 0.75, "home": 0.65, "pier": 0.7, "business": 0.5, "cloud": 1.1, "seagull": 1.0}
_LIKELY |= {"chimney": 0.9, "shutter": 0.8, "lobster box": 0.8, "flower box": 0.7} | dict.fromkeys(COLOURS, 0.35)
_SELDOM = 0.45
_CARDS_A_ROUND = 0.7  # that one open end can hope for
_OPEN_END = 1.2  # the worth of having a choice of ends
_ENDS_WORTH_HAVING = 5
_LONGEST_GROWTH = 4


class _Judged(NamedTuple):
    """One street."""

    worth: float
    open_ends: int
    pays: list[float]
    """What each resident is expected to pay for it."""


class Judge:
    def __init__(self, view: View, residents: Sequence[Resident]) -> None:
        self._residents = residents
        self._growth = min(_LONGEST_GROWTH, (ROUNDS - view.round) * _CARDS_A_ROUND)
        self._hope = min(1.0, self._growth / 3)
        self._streets: dict[tuple[str, ...], _Judged] = {}

    def worth(self, town: Town) -> float:
        worths, open_ends, pays = zip(*map(self._street, town), strict=True)
        total: float = sum(worths) + self._hope * _OPEN_END * min(_ENDS_WORTH_HAVING, sum(open_ends))
        for resident, by_street in zip(self._residents, zip(*pays, strict=True), strict=True):
            total += max(by_street) if resident.scope == "single street" else sum(by_street)
        return total

    def _street(self, street: Street) -> _Judged:
        key = tuple([card.face for card in street])
        if key not in self._streets:
            worth = points.street_points(street) + sum(self._promise(street, index) for index in range(len(street)))
            open_ends = len([edge for edge in (street[0].left, street[-1].right) if edge != "sea"])
            pays = [self._pay(resident, street) for resident in self._residents]
            self._streets[key] = _Judged(worth, open_ends, pays)
        return self._streets[key]

    def _promise(self, street: Street, index: int) -> float:
        """The points that a card can expect from the places in its range that are still empty."""
        condition = street[index].condition
        if condition is None or condition.item is None:
            return 0
        empty = 0.0
        sides = ((condition.left, index, street[0].left), (condition.right, len(street) - 1 - index, street[-1].right))
        for reach, filled, edge in sides:
            if edge != "sea" and (edge == "pier" or condition.item != "pier"):
                empty += self._growth * 0.6 if reach == "end" else min(self._growth, max(0, reach - filled)) * 0.7
        return empty * condition.value * _LIKELY.get(condition.item, _SELDOM) * (0.5 + min(3, len(street)) / 6)

    def _pay(self, resident: Resident, street: Street) -> float:
        now = points.street_pay(resident, street)
        if is_complete(street) or not self._hope:
            return now
        progress = min(1.0, points.count(resident.item, street) / resident.at_least[-1])
        return now + max(0, 0.7 * resident.complete[-1] * progress**2 - now) * self._hope


def best_resident(view: View) -> Resident:
    return max(view.offer, key=lambda resident: Judge(view, [resident]).worth(view.me.town))


def expected_residents(view: View) -> Sequence[Resident]:
    """The seat's own, with the one that it is about to keep."""
    return [*view.me.residents, best_resident(view)] if view.offer else view.me.residents
