"""The face-up cards that bring the most points today, found by trying them in different orders and places."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from games.tenby.bot.judgement import Judge, best_resident
from games.tenby.bot.player import take_order
from games.tenby.rules import costs, placing
from games.tenby.rules.components import DECKS, PLAIN_KINDS, Card, Deck, Symbol
from games.tenby.rules.placing import Placement
from games.tenby.rules.state import ROUNDS
from games.tenby.rules.streets import Town, with_card
from games.tenby.rules.view import Day, View

POINTS_A_RING = 2  # what a purchase must bring while its rings could still be saved
_CLOSING_ROUND = 8
_PLANS_KEPT = 8  # after each card. One alone would miss two cards that score only side by side.


@dataclass(frozen=True)
class _Take:
    deck: Deck
    placement: Placement
    is_bought: bool


@dataclass(frozen=True)
class Plan:
    takes: tuple[_Take, ...]
    points: int
    town: Town
    symbols: tuple[Symbol, ...]
    """Those left, as are the rings."""
    rings: int


class Search:
    """For one position. At night it serves for every day card."""

    def __init__(self, view: View) -> None:
        self._view = view
        residents = [*view.me.residents, best_resident(view)] if view.offer else view.me.residents
        self._judge = Judge(replace(view, round=ROUNDS), residents)  # with no round to come, it counts points alone
        self._worth_now = self._judge.worth(view.me.town)
        self._ring_worth = POINTS_A_RING if view.round < ROUNDS else 0
        self._cards: list[tuple[Deck, Card]] = [(deck, card) for deck in DECKS for card in view.market[deck].row]
        if view.round >= _CLOSING_ROUND:  # a plain end closes a street, so it waits until late
            self._cards += [(kind, top) for kind in PLAIN_KINDS if (top := view.plain[kind].top)]

    def best(self, symbols: tuple[Symbol, ...], rings: int = 0) -> Plan:
        """`rings` are those that it may spend."""
        best = Plan((), 0, self._view.me.town, symbols, rings)
        plans = [best]
        while plans:
            unlike: dict[object, Plan] = {}
            for longer in (longer for plan in plans for longer in self._with_one_more(plan)):
                cards = frozenset(take.placement.card.id for take in longer.takes)
                if cards not in unlike or self._merit(longer) > self._merit(unlike[cards]):
                    unlike[cards] = longer
            plans = sorted(unlike.values(), key=self._merit, reverse=True)[:_PLANS_KEPT]
            best = max([best, *plans[:1]], key=self._merit)
        return best

    def points_for(self, day: Day) -> int:
        """The most that this day card could bring from the market. Rings are spent only in the last round."""
        rings = self._view.me.rings + day.rings + day.card.symbols.count("ring")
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
        taken = {take.placement.card.id for take in plan.takes}
        for deck, card in self._cards:
            symbols, rings = list(plan.symbols), plan.rings
            if symbol := costs.symbol_for(deck, symbols):
                symbols.remove(symbol)
            else:
                rings -= costs.PRICES[deck]
            if rings < 0 or card.id in taken:
                continue
            for placement in placing.placements(plan.town, card):
                town = with_card(plan.town, placement.card, placement.spot)
                points = round(self._judge.worth(town) - self._worth_now)
                if points > plan.points or not card.is_plain:
                    take = _Take(deck, placement, is_bought=symbol is None)
                    yield Plan((*plan.takes, take), points, town, tuple(symbols), rings)
