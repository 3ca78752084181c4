"""What a tile, a placement or some money is worth to a seat, in points of lead over the average rival."""

from collections.abc import Sequence
from math import exp

from games.granada.bot.placements import tidy_placement
from games.granada.rules.building import Placement
from games.granada.rules.city import Layout
from games.granada.rules.components import BUILDING_TYPES, PRICES, TILE_IDS, Face, Tile
from games.granada.rules.money import Card, default_payment, flip_fee, in_currency, worth
from games.granada.rules.scoring import Holding, holding_with, rankings, type_value
from games.granada.rules.state import FINAL_SCORING
from games.granada.rules.view import Offer, View

_COIN = 0.6  # points that one unit of money is worth while there is time to spend it
_CARD = 0.6  # points for one more card, since more cards make more exact prices
_EXACT_NEXT_TURN = 0.35  # the share of a tile's worth earned by becoming able to pay it exactly
_AFFORDABLE_NEXT_TURN = 0.1
_IN_RESERVE = 0.15  # the share of its worth that a tile keeps if it fits nowhere yet
_LAST_TILES = 8  # with this few in the bag, money is losing its use


class Judge:
    """Estimates for one position."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._rankings = rankings(view)
        self._scorings = range(view.next_scoring, FINAL_SCORING + 1)
        self._coin = _COIN * min(1, (view.bag_size + 1) / _LAST_TILES)
        self._gains: dict[Face, float] = {}

    def best_placement(self, view: View, tile: Tile) -> tuple[float, Placement]:
        """With its points. `view` is the one after the tile was bought, whose hand must pay for any flip."""
        plain = tidy_placement(view, tile)
        if plain.cell is None:
            return _IN_RESERVE * self._gain(tile.face), plain
        options = [(self._gain(tile.face), plain)]
        if fee := flip_fee(view.hand):
            options.append((self._gain(tile.back) - self._money(fee), Placement(tile, plain.cell, fee)))
        points, best = max(options, key=lambda option: option[0])
        return points + self._moat_gain(best), best

    def building(self, placement: Placement) -> float:
        return self._gain(placement.placed.face) + self._moat_gain(placement)

    def paying(self, cards: Sequence[Card]) -> float:
        """The points that it costs."""
        return self._coin * worth(cards)

    def taking(self, cards: Sequence[Card]) -> float:
        """The money itself, and the market tiles that it brings within reach."""
        before, after = self._view.hand, (*self._view.hand, *cards)
        currencies = {card.currency for card in cards}
        progress = sum(
            self._gain(offer.tile.face) * (_reach(after, offer) - _reach(before, offer))
            for offer in self._view.market
            if offer.currency in currencies
        )
        return self._money(cards) + progress

    def _money(self, cards: Sequence[Card]) -> float:
        return self._coin * (worth(cards) + _CARD / _COIN * len(cards))

    def _moat_gain(self, placement: Placement) -> int:
        assert placement.cell is not None
        before, rule = Layout.of(self._view.me.city), self._view.config.moat_rule
        after = before.with_tile(placement.tile, placement.cell)
        return len(self._scorings) * (after.moat_points(rule) - before.moat_points(rule))

    def _gain(self, face: Face) -> float:
        if face not in self._gains:
            self._gains[face] = self._lead_gained(face)
        return self._gains[face]

    def _lead_gained(self, face: Face) -> float:
        seat, before = self._view.seat, self._rankings[face.type]
        grown = holding_with(face, before, seat)
        return self._lead([grown, *(holding for holding in before if holding.seat != seat)]) - self._lead(before)

    def _lead(self, holdings: Sequence[Holding]) -> float:
        """Expected points from one type, less the average rival's. Ranks are less sure the fuller the bag is."""
        view = self._view
        doubt = 0.15 + view.bag_size / len(TILE_IDS)
        to_come = view.bag_size / len(BUILDING_TYPES)
        lead = 0.0
        for holding in holdings:
            if holding.seat is None or view.players[holding.seat].resigned:
                continue
            rivals = (other for other in holdings if other is not holding)
            rank = sum(1 / (1 + exp((_strength(holding) - _strength(other)) / doubt)) for other in rivals)
            rank += to_come / (1 + holding.buildings) / 2
            points = sum(
                max(0, number - rank) * (type_value(holdings) + to_come * number / FINAL_SCORING)
                for number in self._scorings
            )
            lead += points if holding.seat == view.seat else -points / (len(view.players) - 1)
        return lead


def _strength(holding: Holding) -> float:
    return holding.buildings + holding.dearest / (2 * PRICES[-1])


def _reach(hand: Sequence[Card], offer: Offer) -> float:
    """The share of the tile's worth that this hand can expect to get next turn."""
    cards = default_payment(in_currency(offer.currency, hand), offer.tile.face.price)
    if cards is None:
        return 0
    return _EXACT_NEXT_TURN if worth(cards) == offer.tile.face.price else _AFFORDABLE_NEXT_TURN
