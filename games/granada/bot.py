"""The computer player. It prices each move in points of lead, and takes every exact purchase that is worth having."""

from collections.abc import Iterator, Sequence
from math import exp
from typing import NamedTuple

from games.granada.buying import affordable, payment_for
from games.granada.city import Layout
from games.granada.foresight import Placement, after_buying, after_placing, flip_fee, tidiest_first, tidy_placement
from games.granada.handout import best_final_placement
from games.granada.money import Card, default_payment, in_currency, small_change, worth, written
from games.granada.rebuilding import reserve_sites
from games.granada.scoring import Holding, rankings, type_value
from games.granada.state import FINAL_SCORING
from games.granada.tiles import BUILDING_TYPES, PRICES, TILE_IDS, Face, Tile
from games.granada.view import Offer, View

_COIN = 0.6  # points that one unit of money is worth while there is time to spend it
_CARD = 0.6  # points for one more card, since more cards make more exact prices
_EXACT_NEXT_TURN = 0.35  # the share of a tile's worth earned by becoming able to pay it exactly
_AFFORDABLE_NEXT_TURN = 0.1
_IN_RESERVE = 0.15  # the share of its worth that a tile keeps if it fits nowhere yet
_LAST_TILES = 8  # with this few in the bag, money is losing its use


class _Move(NamedTuple):
    points: float
    order: str
    after: View | None = None
    """After a purchase, with its tile not yet placed."""


def suggest(view: View) -> str:
    placements, view = _place_all(view)
    actions = []
    while view.has_action:
        move = _choose_action(view)
        actions.append(move.order)
        if move.after is None:
            break
        more, view = _place_all(move.after)
        placements += more
    return "\n".join([*actions, *(placement.order for placement in placements)]) or "done"


def _place_all(view: View) -> tuple[list[Placement], View]:
    placements = []
    for tile in view.me.unplaced:
        is_last = view.phase == "hand-out"
        placements.append(best_final_placement(view, tile) if is_last else _Judge(view).placement(view, tile)[1])
        view = after_placing(view, placements[-1])
    return placements, view


def _choose_action(view: View) -> _Move:
    judge = _Judge(view)
    purchases = [judge.purchase(offer) for offer in affordable(view)]
    free = [move for move in purchases if move.after and move.after.has_action and move.points > 0]
    moves = free or [*purchases, *judge.takings(), *judge.rebuilds()]
    if not view.display:
        moves.append(_Move(0, "pass"))
    return max(moves, key=lambda move: move.points)


class _Judge:
    """Estimates for one position."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._rankings = rankings(view)
        self._scorings = range(view.next_scoring, FINAL_SCORING + 1)
        self._coin = _COIN * min(1, (view.bag_size + 1) / _LAST_TILES)

    def purchase(self, offer: Offer) -> _Move:
        cards = payment_for(self._view, offer) or ()
        after = after_buying(self._view, offer, cards)
        points, _ = self.placement(after, offer.tile)
        return _Move(points - self._coin * worth(cards), f"buy {offer.tile.id} with {written(cards)}", after)

    def placement(self, view: View, tile: Tile) -> tuple[float, Placement]:
        plain = tidy_placement(view, tile)
        if plain.cell is None:
            return _IN_RESERVE * self._gain(tile.face), plain
        options = [(self._gain(tile.face), plain)]
        if fee := flip_fee(view):
            options.append((self._gain(tile.back) - self._money(fee), Placement(tile, plain.cell, fee)))
        points, best = max(options, key=lambda option: option[0])
        return points + self._moat_gain(best), best

    def takings(self) -> Iterator[_Move]:
        view = self._view
        wanted = [(offer, self._gain(offer.tile.face)) for offer in view.market]
        for cards in (*((card,) for card in view.display), *small_change(view.display)):
            hand = (*view.hand, *cards)
            progress = sum(gain * (_reach(hand, offer) - _reach(view.hand, offer)) for offer, gain in wanted)
            yield _Move(self._money(cards) + progress, f"take {written(cards)}")

    def rebuilds(self) -> Iterator[_Move]:
        for tile in self._view.me.reserve:
            for cell in tidiest_first(self._view, tile, reserve_sites(self._view, tile))[:1]:
                placement = Placement(tile, cell)
                yield _Move(self._gain(tile.face) + self._moat_gain(placement), placement.order)

    def _money(self, cards: Sequence[Card]) -> float:
        return self._coin * (worth(cards) + _CARD / _COIN * len(cards))

    def _moat_gain(self, placement: Placement) -> int:
        assert placement.cell is not None
        before, rule = Layout.of(self._view.me.city), self._view.moat_rule
        after = before.with_tile(placement.tile, placement.cell)
        return len(self._scorings) * (after.moat_points(rule) - before.moat_points(rule))

    def _gain(self, face: Face) -> float:
        seat, before = self._view.seat, self._rankings[face.type]
        mine = next((holding for holding in before if holding.seat == seat), Holding(0, 0, seat))
        grown = Holding(mine.buildings + 1, max(mine.dearest, face.price), seat)
        return self._lead([grown, *(holding for holding in before if holding != mine)]) - self._lead(before)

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
    cards = default_payment(in_currency(offer.currency, hand), offer.tile.face.price)
    if cards is None:
        return 0
    return _EXACT_NEXT_TURN if worth(cards) == offer.tile.face.price else _AFFORDABLE_NEXT_TURN
