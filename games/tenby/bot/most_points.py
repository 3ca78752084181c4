"""The face-up cards that bring the most points today, found by trying them in different orders and places."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.tenby.bot.best_places import BestPlaces
from games.tenby.bot.judgement import expected_residents
from games.tenby.bot.player import take_order
from games.tenby.rules import costs
from games.tenby.rules.components import DECKS, PLAIN_KINDS, Card, Deck, Symbol
from games.tenby.rules.placing import Placement
from games.tenby.rules.state import ROUNDS
from games.tenby.rules.streets import Town, with_card
from games.tenby.rules.view import Day, View

POINTS_A_RING = 2  # what a purchase must bring while its rings could still be saved
_CLOSING_ROUND = 8
_PLANS_KEPT = 8  # after each card. One alone would miss two cards that score only side by side.


class _Take(Struct, frozen=True):
    deck: Deck
    placement: Placement
    is_bought: bool


class Plan(Struct, frozen=True):
    takes: tuple[_Take, ...]
    card_ids: frozenset[str]
    points: int
    town: Town
    symbols: tuple[Symbol, ...]
    """Those left, as are the rings."""
    rings: int


class Search:
    """For one position. At night it serves for every day card."""

    def __init__(self, view: View) -> None:
        self._view = view
        residents = expected_residents(view)
        self._ring_worth = POINTS_A_RING if view.round < ROUNDS else 0
        rows: list[tuple[Deck, Sequence[Card]]] = [(deck, view.market[deck].row) for deck in DECKS]
        if view.round >= _CLOSING_ROUND:  # a plain end closes a street, so it waits until late
            rows += [(kind, [top]) for kind in PLAIN_KINDS if (top := view.plain[kind].top)]
        self._rows = [(deck, cards, BestPlaces(cards, residents)) for deck, cards in rows if cards]

    def best(self, symbols: tuple[Symbol, ...], rings: int = 0) -> Plan:
        """`rings` are those that it may spend."""
        best = Plan((), frozenset(), 0, self._view.me.town, symbols, rings)
        plans = [best]
        while plans:
            unlike: dict[frozenset[str], Plan] = {}
            for plan in plans:
                for longer in self._with_one_more(plan):
                    rival = unlike.get(longer.card_ids)
                    if rival is None or self._merit(longer) > self._merit(rival):
                        unlike[longer.card_ids] = longer
            plans = sorted(unlike.values(), key=self._merit, reverse=True)[:_PLANS_KEPT]
            best = max([best, *plans[:1]], key=self._merit)
        return best

    def points_for(self, day: Day) -> int:
        """The most that this day card could bring from the market. Rings are spent only in the last round."""
        rings = self._view.me.rings + day.all_rings
        return self.best(day.card.symbols, rings if self._view.round == ROUNDS else 0).points

    def orders(self, plan: Plan) -> list[str]:
        owner, orders = self._view.me, []
        for take in plan.takes:
            order, card = take_order(owner, take.deck, take.placement), take.placement.card
            orders.append(f"buy {order}" if take.is_bought else order)
            town = with_card(owner.town, card, take.placement.spot)
            owner = replace(owner, town=town, gained=(*owner.gained, card.id))
        return orders

    def _merit(self, plan: Plan) -> tuple[int, int, int]:
        return plan.points + self._ring_worth * plan.rings, plan.rings, len(plan.takes)

    def _with_one_more(self, plan: Plan) -> Iterator[Plan]:
        """Each card that can still be paid for, where it scores most."""
        for deck, cards, places in self._rows:
            symbols, rings = list(plan.symbols), plan.rings
            if symbol := costs.symbol_for(deck, symbols):
                symbols.remove(symbol)
            else:
                rings -= costs.PRICES[deck]
            if rings < 0:
                continue
            best_places = places.in_town(plan.town)
            for card in cards:
                gain, placement = best_places[card.id]
                if card.id not in plan.card_ids and (gain > 0 or not card.is_plain):
                    takes = (*plan.takes, _Take(deck, placement, is_bought=symbol is None))
                    town = with_card(plan.town, placement.card, placement.spot)
                    yield Plan(takes, plan.card_ids | {card.id}, plan.points + gain, town, tuple(symbols), rings)
