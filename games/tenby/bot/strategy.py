"""The `strong` and `easy` players: a day is built card by card, and a night is judged by the day that it allows."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from heapq import nlargest

from msgspec.structs import replace

from games.tenby.bot.day_plan import Assessor, DayPlan
from games.tenby.bot.moving import Mover
from games.tenby.bot.outlook import Outlook
from games.tenby.rules import costs, night, placing
from games.tenby.rules.components import DECKS, PLAIN_KINDS, Card, Deck, Symbol
from games.tenby.rules.placing import Placement
from games.tenby.rules.state import ROUNDS
from games.tenby.rules.streets import Town
from games.tenby.rules.view import Day, View
from pbem.engine import Candidate, Effort, LookAhead, Strategy

_PLACES_TRIED = 2  # for each card: those where it scores most at once
_MOVES_TRIED = 4
_FIRST_ROUND_FOR_MOVES = 7  # a small town has few good ones

Step = Candidate[DayPlan]


class TenbyStrategy(Strategy[View, DayPlan]):
    strong_effort = Effort(positions=1200, width=4, finalists=1, noise=0.05)
    easy_effort = Effort(width=1, finalists=1, noise=1.5)
    coach_effort = Effort(positions=400, width=2, finalists=1, deals=6)

    def position_of(self, imagined: LookAhead[View]) -> DayPlan:
        view = imagined.view
        if self.view.phase != "night" or view == self.view:
            return self._plan_of(view)
        ranked = [day for day_id in view.ranking for day in view.free_days if day.card.id == day_id]
        day = view.my_day or (ranked[0] if ranked else night.preferred(view.free_days, view.preference))
        return self._best_days[day.card.id]

    def candidates(self, position: DayPlan) -> Iterable[Step]:
        if self.view.phase == "night":
            return self._rankings()
        if self.view.drawn and self.view.drawn.id not in position.gained:
            return self._places(position, self.view.drawn)
        if position.offer:
            return self._keeps(position)
        return [*self._actions(position), self._ending(position)]

    def whole_turns(self) -> Iterable[str]:
        return ()

    def features(self, position: DayPlan) -> dict[str, float]:
        return self._assessor.features(position)

    @cached_property
    def _assessor(self) -> Assessor:
        return Assessor(self.view)

    def _plan_of(self, view: View) -> DayPlan:
        me, symbols = view.me, view.symbols if view.is_my_day else ()
        return DayPlan(self._outlooks(me.town), me.gained, symbols, me.rings, me.residents, view.offer)

    def _outlooks(self, town: Town) -> tuple[Outlook, ...]:
        return tuple([self._assessor.surveyor.of(street) for street in town])

    def _worth(self, plan: DayPlan | None) -> float:
        assert plan is not None
        return self.weigh(self.features(plan))

    # Night

    def _rankings(self) -> Iterator[Step]:
        plans = self._best_days
        ranked = sorted(plans, key=lambda day_id: -self._worth(plans[day_id]))
        for first in ranked:
            yield Candidate(f"days {' '.join(dict.fromkeys([first, *ranked]))}", plans[first], is_last=True)

    @cached_property
    def _best_days(self) -> dict[str, DayPlan]:
        return {day.card.id: self._greedy_day(day) for day in self.view.free_days}

    def _greedy_day(self, day: Day) -> DayPlan:
        """As if the market stayed as it is. What the others will take is judged by `players_ahead`."""
        view, lower = self.view, self.view.days[: self.view.days.index(day)]
        held = sum(other.holder is not None for other in lower)
        plan = replace(
            self._plan_of(view),
            symbols=tuple([symbol for symbol in day.card.symbols if symbol != "ring"]),
            rings=view.me.rings + day.all_rings,
            players_ahead=held + (len(lower) - held) * (len(view.night) - 1) / max(1, len(view.free_days) - 1),
        )
        while True:
            best = max([plan, *(step.position for step in self._actions(plan, may_move=False))], key=self._worth)
            if best is plan or best is None:
                return plan
            plan = best

    # Day

    def _keeps(self, plan: DayPlan) -> Iterator[Step]:
        for resident in plan.offer:
            kept = replace(plan, residents=(*plan.residents, resident), offer=())
            yield Candidate(f"keep {resident.id}", kept, is_last=not self.view.is_my_day)

    def _places(self, plan: DayPlan, card: Card) -> Iterator[Step]:
        for placement in placing.placements(plan.town, card):
            yield Candidate(f"place {self._place(plan, placement)}", self._built(plan, placement))

    def _actions(self, plan: DayPlan, *, may_move: bool = True) -> Iterator[Step]:
        for deck in DECKS:
            if payment := _payment(plan, deck):
                yield from self._cards_from(deck, *payment)
        if (payment := _payment(plan, "resident")) and self.view.resident_deck_size > len(plan.invites):
            before, buy, paid = payment
            yield Candidate(before, replace(paid, invites=(*plan.invites, f"{buy}resident")))
        is_time = may_move and not self.is_easy and self.view.round >= _FIRST_ROUND_FOR_MOVES
        if is_time and (payment := _rings_paid(plan, costs.PRICES["move"])):
            before, _, paid = payment
            for move, town in self._mover.promising(plan.outlooks, _MOVES_TRIED):
                yield Candidate(
                    f"{before}move {move.card_id} {move.place}", replace(paid, outlooks=self._outlooks(town))
                )

    def _cards_from(self, deck: Deck, before: str, buy: str, paid: DayPlan) -> Iterator[Step]:
        view, town = self.view, paid.town
        cards = [card for card in view.market[deck].row if card.id not in paid.gained]
        for card in [*cards, *self._plain_ends(paid, deck)]:
            placements = list(placing.placements(town, card))
            if not card.is_plain:  # a plain end is taken for what the residents pay
                placements = nlargest(_PLACES_TRIED, placements, key=lambda placement: placement.gain(town))
            for placement in placements:
                name = f"plain {deck}" if card.is_plain else card.id
                yield Candidate(
                    f"{before}{buy}take {name} {self._place(paid, placement)}", self._built(paid, placement)
                )
        if view.market[deck].unseen > len(paid.draws):
            worth = paid.drawn_worth + self._assessor.unseen_card(deck)
            yield Candidate(before, replace(paid, draws=(*paid.draws, f"{buy}draw {deck}"), drawn_worth=worth))

    def _plain_ends(self, plan: DayPlan, deck: Deck) -> list[Card]:
        """The next of the stack, if it has any left."""
        if deck not in PLAIN_KINDS or self.view.round < ROUNDS // 2:
            return []
        built = {card_id for player in self.view.players for card_id in player.gained}.union(plan.gained)
        return [card for card in self.view.config.components.stack(deck) if card.id not in built][:1]

    def _ending(self, plan: DayPlan) -> Step:
        """After a draw the turn is planned afresh, as it is after a resident that must be kept at once."""
        if plan.draws or (plan.invites and (self.view.is_strict or self.view.round == ROUNDS)):
            return Candidate([*plan.invites, *plan.draws][0], plan, is_last=True)
        return Candidate("\n".join([*plan.invites, "done"]), plan)

    def _place(self, plan: DayPlan, placement: Placement) -> placing.Place:
        return placing.place_of(replace(self.view.me, town=plan.town, gained=plan.gained), placement)

    def _built(self, plan: DayPlan, placement: Placement) -> DayPlan:
        card, number, outlooks = placement.card, placement.spot.street, plan.outlooks
        street = outlooks[number].street if number < len(outlooks) else ()
        longer = self._assessor.surveyor.of((*street, card) if placement.spot.index else (card, *street))
        return replace(
            plan, outlooks=(*outlooks[:number], longer, *outlooks[number + 1 :]), gained=(*plan.gained, card.id)
        )

    @cached_property
    def _mover(self) -> Mover:
        return Mover()


_Payment = tuple[str, str, DayPlan]
"""The orders that must come first, the word “buy” if it is needed, and the plan after paying."""


def _payment(plan: DayPlan, action: Symbol) -> _Payment | None:
    if symbol := costs.symbol_for(action, plan.symbols):
        index = plan.symbols.index(symbol)
        return "", "", replace(plan, symbols=plan.symbols[:index] + plan.symbols[index + 1 :])
    return _rings_paid(plan, costs.PRICES[action])


def _rings_paid(plan: DayPlan, price: int) -> _Payment | None:
    """Symbols are given up for any rings that are missing."""
    missing = max(0, price - plan.rings)
    if missing > len(plan.symbols):
        return None
    before = "".join(f"ring {symbol}\n" for symbol in plan.symbols[:missing])
    return before, "buy ", replace(plan, symbols=plan.symbols[missing:], rings=plan.rings + missing - price)
