"""What the computer player takes a town to be worth: its points, and a guess at those still to come."""

from collections.abc import Sequence

from games.tenby import points
from games.tenby.cards import COLOURS, Resident
from games.tenby.state import ROUNDS
from games.tenby.streets import Street, Town, is_complete
from games.tenby.view import View

# How many of an item a well-chosen neighbour brings.
_LIKELY = {"different colours": 0.75, "home": 0.65, "pier": 0.7, "business": 0.5, "cloud": 1.1, "seagull": 1.0}
_LIKELY |= {"chimney": 0.9, "shutter": 0.8, "lobster box": 0.8, "flower box": 0.7} | dict.fromkeys(COLOURS, 0.35)
_SELDOM = 0.45
_CARDS_A_ROUND = 0.7  # that one open end can hope for
_OPEN_END = 1.2  # the worth of having a choice of ends
_ENDS_WORTH_HAVING = 5
_LONGEST_GROWTH = 4


class Judge:
    def __init__(self, view: View, residents: Sequence[Resident]) -> None:
        self._residents = residents
        self.growth = min(_LONGEST_GROWTH, (ROUNDS - view.round) * _CARDS_A_ROUND)
        self._hope = min(1.0, self.growth / 3)
        self._streets: dict[tuple[str, ...], tuple[float, int, list[float]]] = {}

    def worth(self, town: Town) -> float:
        judged = [self._street(street) for street in town]
        total = sum(worth for worth, _, _ in judged)
        total += self._hope * _OPEN_END * min(_ENDS_WORTH_HAVING, sum(ends for _, ends, _ in judged))
        for index, resident in enumerate(self._residents):
            pays = [each[index] for _, _, each in judged]
            total += max(pays) if resident.scope == "single street" else sum(pays)
        return total

    def _street(self, street: Street) -> tuple[float, int, list[float]]:
        key = tuple([card.face for card in street])
        if key not in self._streets:
            worth = points.street_points(street) + sum(self._promise(street, index) for index in range(len(street)))
            ends = (street[0].left != "sea") + (street[-1].right != "sea")
            self._streets[key] = worth, ends, [self._pay(resident, street) for resident in self._residents]
        return self._streets[key]

    def _promise(self, street: Street, index: int) -> float:
        """From the places in a card's range that are still empty."""
        condition = street[index].condition
        if condition is None or condition.item is None:
            return 0
        empty = 0.0
        sides = ((condition.left, index, street[0].left), (condition.right, len(street) - 1 - index, street[-1].right))
        for reach, filled, edge in sides:
            if edge != "sea" and (edge == "pier" or condition.item != "pier"):
                empty += self.growth * 0.6 if reach == "end" else min(self.growth, max(0, reach - filled)) * 0.7
        return empty * condition.value * _LIKELY.get(condition.item, _SELDOM) * (0.5 + len(street[:3]) / 6)

    def _pay(self, resident: Resident, street: Street) -> float:
        now = points.street_pay(resident, street)
        if is_complete(street) or not self._hope:
            return now
        progress = min(1.0, points.count(resident.item, street) / resident.at_least[-1])
        return now + max(0, 0.7 * resident.complete[-1] * progress**2 - now) * self._hope


def best_resident(view: View) -> Resident:
    return max(view.offer, key=lambda resident: Judge(view, [resident]).worth(view.me.town))
