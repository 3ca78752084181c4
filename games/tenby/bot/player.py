"""The computer player. It plans a turn greedily, one action at a time, from its view alone."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from games.tenby.bot.judgement import Judge, best_resident, expected_residents
from games.tenby.rules import costs, placing, rings
from games.tenby.rules.components import DECKS, PLAIN_KINDS, Card, Deck, Symbol
from games.tenby.rules.placing import Placement
from games.tenby.rules.state import ROUNDS
from games.tenby.rules.streets import Town, with_card
from games.tenby.rules.view import Day, Neighbour, View
from pbem.engine import LookAhead

_RING = 2.6  # in points, while there are rounds left to spend it in
_BLIND_DRAW: dict[Deck, float] = {"terrace": 4.5, "pier": 4.5, "landmark": 6}
_LEFT_BY_OTHERS = 0.07  # the share of the market's worth that each earlier turn takes


class _Option(Struct, frozen=True):
    worth: float
    deck: Deck
    placement: Placement | None = None
    """None for a blind draw."""


def suggest(view: View, look_ahead: Callable[[View], LookAhead[View]]) -> str:
    if view.phase == "setup":
        return f"keep {best_resident(view).id}"
    if not view.is_my_day:
        return f"days {' '.join(ranked_days(view))}"
    return "\n".join(_Planner(look_ahead(view)).plan())


def take_order(owner: Neighbour, deck: Deck, placement: Placement) -> str:
    name = f"plain {deck}" if placement.card.is_plain else placement.card.id
    return f"take {name} {placing.place_of(owner, placement)}"


def _face_up(view: View) -> list[tuple[Deck, Card]]:
    market = [(deck, card) for deck in DECKS for card in view.market[deck].row]
    return [*market, *((kind, top) for kind in PLAIN_KINDS if (top := view.plain[kind].top))]


def _options(view: View, judge: Judge, face_up: Sequence[tuple[Deck, Card]], decks: Sequence[Deck]) -> list[_Option]:
    """Each of these cards in each place where it fits, and a blind draw from each of these decks."""
    town = view.me.town
    before = judge.worth(town)
    takes = [
        _Option(judge.worth(with_card(town, placement.card, placement.spot)) - before, deck, placement)
        for deck, card in face_up
        for placement in placing.placements(town, card)
    ]
    share = 1 if view.round < ROUNDS else 0.7
    return takes + [_Option(_BLIND_DRAW[deck] * share, deck) for deck in decks]


def ranked_days(view: View) -> list[str]:
    drawable = [deck for deck in DECKS if view.market[deck].unseen]
    best_of_each: dict[str, _Option] = {}
    for option in sorted(
        _options(view, Judge(view, expected_residents(view)), _face_up(view), drawable), key=lambda option: option.worth
    ):
        best_of_each[option.placement.card.id if option.placement else option.deck] = option
    options = sorted(best_of_each.values(), key=lambda option: -option.worth)
    ring = _RING if view.round < ROUNDS else _RING / 2
    resident = 6.5 - 0.2 * view.round

    def worth(day: Day) -> float:
        symbols, cards = list(day.card.symbols), 0.0
        for option in options:
            if symbol := costs.symbol_for(option.deck, symbols):
                symbols.remove(symbol)
                cards += option.worth
        others = sum(resident if symbol == "resident" else ring for symbol in symbols)
        return cards * (1 - _LEFT_BY_OTHERS * view.days.index(day)) + others + day.rings * ring

    return [day.card.id for day in sorted(view.free_days, key=worth, reverse=True)]


class _Planner:
    """Plays each order in an imagined game as it chooses it.

    Blind draws are the exception. An unseen card could block a later order, so they are put off until the end of the
    turn, and what they will cost is set aside.
    """

    def __init__(self, position: LookAhead[View]) -> None:
        self._position, self._start = position, position.view
        self._judge = Judge(self._start, expected_residents(self._start))
        self._ring_worth = _RING if self._start.round < ROUNDS else 0.01
        self._orders: list[str] = []
        self._symbol_draws: list[Deck] = []
        self._bought_draws: list[Deck] = []

    @property
    def _view(self) -> View:
        return self._position.view

    def plan(self) -> list[str]:
        start = self._start
        invites = min(start.symbols.count("resident"), start.resident_deck_size)
        if start.offer:
            self._play(f"keep {best_resident(start).id}")
        if start.drawn:
            self._place(start.drawn)
        self._use_symbols()
        if start.round == ROUNDS and not self._symbol_draws:  # or a draw might lose its symbol
            for symbol in self._view.symbols:
                if symbol != "resident" or not invites:
                    self._play(f"ring {symbol}")
        self._buy_cards()
        while move := self._best_move():
            self._play(f"move {move.card_id} {move.place}")
            self._buy_cards()
        draws = [f"draw {deck} auto" for deck in self._symbol_draws]
        draws += [f"buy draw {deck} auto" for deck in self._bought_draws]
        if invites and start.is_strict:
            return [*self._orders, *draws, "resident"]  # the turn stays open for the choice
        return [*self._orders, *draws, *["resident"] * invites, "done"]

    def _play(self, order: str) -> None:
        self._position.play(order)
        self._orders.append(order)

    def _place(self, drawn: Card) -> None:
        me = self._view.me
        best = max(
            placing.placements(me.town, drawn), key=lambda it: self._judge.worth(with_card(me.town, it.card, it.spot))
        )
        self._play(f"place {placing.place_of(me, best)}")

    def _spare_symbols(self) -> list[Symbol]:
        symbols = list(self._view.symbols)
        for deck in self._symbol_draws:
            symbol = costs.symbol_for(deck, symbols)
            assert symbol is not None
            symbols.remove(symbol)
        return symbols

    def _spare_rings(self) -> int:
        return self._view.me.rings - sum(costs.PRICES[deck] for deck in self._bought_draws)

    def _options_from(self, decks: Sequence[Deck]) -> list[_Option]:
        """Only the cards that were face up as the turn began, so at most one plain end of each kind."""
        view, draws = self._view, self._symbol_draws + self._bought_draws
        face_up = [
            (deck, card) for deck, card in _face_up(self._start) if deck in decks and card.id not in view.me.gained
        ]
        drawable = [deck for deck in decks if view.market[deck].unseen > draws.count(deck)]
        return _options(view, self._judge, face_up, drawable)

    def _use_symbols(self) -> None:
        while decks := [deck for deck in DECKS if costs.symbol_for(deck, self._spare_symbols())]:
            option = max(self._options_from(decks), key=lambda option: option.worth, default=None)
            if option is None or option.worth < self._ring_worth:
                return
            if option.placement:
                self._play(take_order(self._view.me, option.deck, option.placement))
            else:
                self._symbol_draws.append(option.deck)

    def _buy_cards(self) -> None:
        def profit(option: _Option) -> float:
            return option.worth - self._ring_worth * costs.PRICES[option.deck]

        while decks := [deck for deck in DECKS if costs.PRICES[deck] <= self._spare_rings()]:
            option = max(self._options_from(decks), key=profit, default=None)
            if option is None or profit(option) <= 0:
                return
            if option.placement:
                self._play(f"buy {take_order(self._view.me, option.deck, option.placement)}")
            else:
                self._bought_draws.append(option.deck)

    def _best_move(self) -> rings.Move | None:
        """Weighing every move is slow, so it is done only with rings that nothing else could use."""
        if self._view.round < ROUNDS or self._spare_rings() < costs.PRICES["move"]:
            return None
        best, best_worth = None, self._judge.worth(self._view.me.town)
        for move, town in _legal_moves(self._view):
            if (worth := self._judge.worth(town)) > best_worth:
                best, best_worth = move, worth
        return best


def _legal_moves(view: View) -> Iterator[tuple[rings.Move, Town]]:
    """Each with the town that it leaves."""
    town = view.me.town
    for card_id in view.me.gained:
        if rings.why_not_pick_up(town, card_id):
            continue
        for place in rings.gaps(town, card_id):
            move = rings.Move(card_id, place)
            if not isinstance(after := rings.moved(town, move), str):
                yield move, after
