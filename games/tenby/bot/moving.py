"""The few moves of a card that are worth a close look, out of the thousand or so that a late town allows."""

from heapq import nlargest

from games.tenby.bot.outlook import Outlook
from games.tenby.rules import points, rings
from games.tenby.rules.components import Card
from games.tenby.rules.placing import Place
from games.tenby.rules.streets import Spot, Street, Town, why_not_lift

_BLANK = Card("X0", "terrace", "terrace")


class _Gap:
    """A place between two cards of a street, or at its end."""

    def __init__(self, street: Street, index: int, street_points: int) -> None:
        self.index = index
        self.place = Place("before", street[index].id) if index < len(street) else Place("after", street[-1].id)
        self._before, self._after = street[:index], street[index:]
        widened = (*self._before, _BLANK, *self._after)
        self._loss = street_points - points.street_points(widened)
        self._wanted = [
            (card.condition.item, card.condition.value)
            for place, card in enumerate(widened)
            if card.condition and card.condition.item and any(it is _BLANK for it in points.in_range(widened, place))
        ]
        self._left = street[index - 1].right if index else None
        self._right = street[index].left if index < len(street) else None

    def fits(self, card: Card) -> bool:
        return (
            self._left in (None, card.left)
            and self._right in (None, card.right)
            and "sea" not in (self._left, self._right)
        )

    def gain(self, card: Card) -> int:
        """It misses what a new colour would earn its neighbours."""
        own = points.card_points((*self._before, card, *self._after), self.index)
        return own - self._loss + sum([value * card.supplies.get(item, 0) for item, value in self._wanted])


class Mover:
    """For one search. It remembers each street's gaps, and where each card would do best in it."""

    def __init__(self) -> None:
        self._gaps: dict[Outlook, list[_Gap]] = {}
        self._losses: dict[Outlook, list[tuple[Card, int]]] = {}
        self._best: dict[tuple[Outlook, str], tuple[int, Place] | None] = {}

    def promising(self, outlooks: tuple[Outlook, ...], most: int) -> list[tuple[rings.Move, Town]]:
        """Each with the town that it leaves."""
        guesses = []
        for origin in outlooks:
            for card, loss in self._liftable(origin):
                for target in outlooks:
                    if (best := self._best_gap(target, card, is_home=target is origin)) and best[0] > loss:
                        guesses.append((best[0] - loss, rings.Move(card.id, best[1])))
        town = tuple([outlook.street for outlook in outlooks])
        tried = [(move, rings.moved(town, move)) for _, move in nlargest(most, guesses, key=lambda guess: guess[0])]
        return [(move, after) for move, after in tried if not isinstance(after, str)]

    def _liftable(self, outlook: Outlook) -> list[tuple[Card, int]]:
        """Each card with the points that the street would lose."""
        if outlook not in self._losses:
            street = outlook.street
            self._losses[outlook] = [
                (card, outlook.points - points.street_points(street[:index] + street[index + 1 :]))
                for index, card in enumerate(street)
                if why_not_lift((street,), Spot(0, index)) is None
            ]
        return self._losses[outlook]

    def _best_gap(self, outlook: Outlook, card: Card, *, is_home: bool) -> tuple[int, Place] | None:
        if (outlook, card.face) not in self._best:
            street = outlook.street
            if outlook not in self._gaps:
                self._gaps[outlook] = [_Gap(street, index, outlook.points) for index in range(len(street) + 1)]
            gaps = self._gaps[outlook]
            if is_home:  # near its old place, the card would be counted as its own neighbour
                index = street.index(card)
                gaps = gaps[: max(0, index - 1)] + gaps[index + 3 :]
            elif card.is_landmark and outlook.landmark:
                gaps = []
            gains = [(gap.gain(card), gap.place) for gap in gaps if gap.fits(card)]
            self._best[outlook, card.face] = max(gains, key=lambda gain: gain[0], default=None)
        return self._best[outlook, card.face]
