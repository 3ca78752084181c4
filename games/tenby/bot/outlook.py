"""What a street has and what it promises. Each is worked out once in a search, however many towns share it."""

from functools import cached_property

from games.tenby.bot.odds import Side, odds_for
from games.tenby.rules import points
from games.tenby.rules.components import COLOURS, Card, Edge, Resident
from games.tenby.rules.streets import Street, is_complete, landmark_in
from games.tenby.rules.view import View

_LANDMARKS_HOPED_FOR = 5  # a street is judged by this many that would suit it best
_SECOND_END = 0.4  # what it adds to a landmark's growth, as the better card of two is chosen


class Surveyor:
    """Hands out the outlooks of one search."""

    def __init__(self, view: View) -> None:
        self.odds = odds_for(view.config)
        built = {card_id for player in view.players for card_id in player.gained}
        self.landmarks = [card for card in view.config.components.landmarks if card.id not in built]
        self._outlooks: dict[tuple[str, ...], Outlook] = {}

    def of(self, street: Street) -> "Outlook":
        key = tuple([card.face for card in street])
        if key not in self._outlooks:
            self._outlooks[key] = Outlook(self, street)
        return self._outlooks[key]


class Outlook:
    def __init__(self, surveyor: Surveyor, street: Street) -> None:
        self._surveyor, self.street = surveyor, street
        self.points = points.street_points(street)
        self.is_complete = is_complete(street)
        self.landmark = landmark_in(street)
        edges: dict[Side, Edge] = {"left": street[0].left, "right": street[-1].right}
        self._open = {side: edge for side, edge in edges.items() if edge != "sea"}
        self.ends = [surveyor.odds.best_gain(street, side) for side in self._open]
        """What the next card is likely to add at each open end."""
        self.second_places = sum(self._rate(street[0 if side == "left" else -1], side, 2) for side in self._open)
        """What the cards at its ends would be paid for an average card in the place after the next."""
        self._counts: dict[str, int] = {}
        self._pays: dict[str, tuple[int, float]] = {}

    def count(self, item: str) -> int:
        if item not in self._counts:
            self._counts[item] = points.count(item, self.street)
        return self._counts[item]

    @cached_property
    def landmark_rate(self) -> float:
        """What its landmark would be paid for one more average card."""
        if self.landmark is None or self.landmark.condition is None:
            return 0
        *lesser, best = sorted([0, *(self._rate(self.landmark, side, "end") for side in self._open)])
        rate = best + _SECOND_END * sum(lesser)
        if self.landmark.condition.item == "different colours":
            return rate * (1 - self.count("different colours") / len(COLOURS))
        return rate

    @cached_property
    def landmark_site(self) -> float:
        """What a well-suited landmark would score at one of its ends."""
        if self.landmark or not self._open or len(self.street) == 1:
            return 0
        left, right, gains = self._open.get("left"), self._open.get("right"), [0]
        for card in self._surveyor.landmarks:
            if (
                (it := card.condition)
                and it.item
                and ((card.right == left and it.right) or (card.left == right and it.left))
            ):
                gains.append(it.value * self.count(it.item))
        return sum(sorted(gains)[-_LANDMARKS_HOPED_FOR:]) / _LANDMARKS_HOPED_FOR

    def pay(self, resident: Resident) -> tuple[int, float]:
        """What the resident pays for it now, and how much more it might as the street grows and is completed."""
        if resident.id not in self._pays:
            now = points.street_pay(resident, self.street)
            progress = min(1.0, self.count(resident.item) / resident.at_least[-1])
            hope = 0 if self.is_complete else max(0, resident.complete[-1] * progress**2 - now)
            self._pays[resident.id] = now, hope
        return self._pays[resident.id]

    def _rate(self, card: Card, side: Side, reach: object) -> float:
        condition = card.condition
        if condition is None or condition.item is None or getattr(condition, side) != reach:
            return 0
        return condition.value * self._surveyor.odds.supply(condition.item, side, self._open[side])
