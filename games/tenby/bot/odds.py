"""What the cards still to come are likely to bring, worked out from the card set and kept for the whole game."""

from functools import lru_cache
from operator import add
from statistics import fmean
from typing import Literal

from games.tenby.rules import points
from games.tenby.rules.components import Card, Edge
from games.tenby.rules.config import TenbyConfig
from games.tenby.rules.streets import Street

Side = Literal["left", "right"]

_BEST_SHARE = 1 / 6  # of the cards: about the best one of a market
_NEW_COLOUR = 0.7  # how often a coloured card differs from the others in range


class Odds:
    def __init__(self, config: TenbyConfig) -> None:
        self._cards = (*config.components.terraces, *config.components.piers)
        self._pairings: dict[tuple[str, Side, Edge, int], list[float]] = {}
        self._ends: dict[tuple[str, ...], float] = {}
        self._supplies: dict[tuple[str, Side, Edge], float] = {}

    def best_gain(self, street: Street, side: Side) -> float:
        """What the best card of a market is likely to add at this open end, leaving landmarks aside."""
        near = street[:2] if side == "left" else street[:-3:-1]
        key = (side, near[0].face, near[-1].face)
        if key not in self._ends:
            edge = getattr(near[0], side)
            gains = self._pairing(near[0], side, edge, 1)
            if len(near) > 1:
                gains = list(map(add, gains, self._pairing(near[1], side, edge, 2)))
            count = max(1, round(len(self._cards) * _BEST_SHARE))
            self._ends[key] = sum(sorted(gains)[-count:]) / count
        return self._ends[key]

    def supply(self, item: str, side: Side, edge: Edge) -> float:
        """How many of an item the average card has that fits this end."""
        key = (item, side, edge)
        if key not in self._supplies:
            self._supplies[key] = fmean([_amount(item, card) for card in self._fitting(side, edge)] or [0])
        return self._supplies[key]

    def _fitting(self, side: Side, edge: Edge) -> list[Card]:
        return [card for card in self._cards if (card.right if side == "left" else card.left) == edge]

    def _pairing(self, placed: Card, side: Side, edge: Edge, distance: int) -> list[float]:
        """For each card that fits the end, what it and a card at this distance would pay for each other."""
        key = (placed.face, side, edge, distance)
        if key not in self._pairings:
            back: Side = "right" if side == "left" else "left"
            self._pairings[key] = [
                _pay(placed, side, distance, card)
                + _pay(card, back, distance, placed)
                + (points.card_points((card,), 0) if distance == 1 else 0)
                for card in self._fitting(side, edge)
            ]
        return self._pairings[key]


@lru_cache(maxsize=8)
def odds_for(config: TenbyConfig) -> Odds:
    return Odds(config)


def _amount(item: str, card: Card) -> float:
    return points.count(item, [card]) * (_NEW_COLOUR if item == "different colours" else 1)


def _pay(payer: Card, side: Side, distance: int, other: Card) -> float:
    condition = payer.condition
    if condition is None or condition.item is None or payer.is_landmark or getattr(condition, side) < distance:
        return 0
    return condition.value * _amount(condition.item, other)
