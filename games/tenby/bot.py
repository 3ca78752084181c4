"""The computer player. It plans a turn greedily, one action at a time, from its view alone."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from games.tenby import costs, placing, rings
from games.tenby.cards import DECKS, PLAIN_KINDS, Card, Deck, Symbol
from games.tenby.judgement import Judge, best_resident
from games.tenby.placing import Placement
from games.tenby.state import ROUNDS
from games.tenby.streets import Town, with_card
from games.tenby.view import Day, View

_RING = 2.6  # in points, while there are rounds left to spend it in
_BLIND_DRAW: dict[Deck, float] = {"terrace": 4.5, "pier": 4.5, "landmark": 6}
_LEFT_BY_OTHERS = 0.07  # the share of the market's worth that each earlier turn takes


@dataclass(frozen=True)
class _Option:
    worth: float
    deck: Deck
    placement: Placement | None = None
    """None for a blind draw."""


def suggest(view: View) -> str:
    if view.phase == "setup":
        return f"keep {best_resident(view).id}"
    if not view.is_my_day:
        return f"days {' '.join(_ranked_days(view))}"
    return "\n".join(_Planner(view).orders())


def _resident_worth(view: View) -> float:
    return 6.5 - 0.2 * view.round


def _ranked_days(view: View) -> list[str]:
    planner = _Planner(view)
    best_of_each: dict[str, _Option] = {}
    for option in sorted(planner.options(), key=lambda option: option.worth):
        best_of_each[option.placement.card.id if option.placement else option.deck] = option
    options = sorted(best_of_each.values(), key=lambda option: -option.worth)
    ring = _RING if view.round < ROUNDS else _RING / 2

    def worth(day: Day) -> float:
        symbols, cards = list(day.card.symbols), 0.0
        for option in options:
            if symbol := costs.symbol_for(option.deck, symbols):
                symbols.remove(symbol)
                cards += option.worth
        others = sum(_resident_worth(view) if symbol == "resident" else ring for symbol in symbols)
        return cards * (1 - _LEFT_BY_OTHERS * view.days.index(day)) + others + day.rings * ring

    return [day.card.id for day in sorted(view.free_days, key=worth, reverse=True)]


class _Planner:
    """Keeps its own copy of what its orders change. What would show a card goes last."""

    def __init__(self, view: View) -> None:
        self._view, self._me = view, view.me
        self._kept = [best_resident(view)] if view.offer else []
        self._judge = Judge(view, [*view.me.residents, *self._kept])
        self._symbols: list[Symbol] = list(view.symbols)
        self._rings = view.me.rings
        self._ring = _RING if view.round < ROUNDS else 0.01
        self._taken: list[str] = []
        self._unseen = {deck: view.market[deck].unseen for deck in DECKS}
        self._residents_left = view.resident_deck_size
        self._blind: list[str] = []

    def orders(self) -> Iterator[str]:
        view = self._view
        yield from (f"keep {resident.id}" for resident in self._kept)
        if view.drawn:
            placement = max(placing.placements(self._me.town, view.drawn), key=self._worth)
            yield f"place {self._lay(placement)}"
        while order := self._use_symbol():
            yield order
        invites = min(self._symbols.count("resident"), self._residents_left)
        if view.round == ROUNDS and not self._blind:  # or a draw might lose its symbol
            spare = [symbol for symbol in self._symbols if symbol != "resident" or not invites]
            self._rings += len(spare)
            yield from (f"ring {symbol}" for symbol in spare)
        while order := self._buy() or self._move():
            yield order
        yield from self._blind
        if invites and view.is_strict:
            yield "resident"  # the turn stays open for the choice
        else:
            yield from ["resident"] * invites + ["done"]

    def _worth(self, placement: Placement) -> float:
        return self._judge.worth(with_card(self._me.town, placement.card, placement.spot))

    def _cards(self) -> Iterator[tuple[Deck, Card]]:
        for deck in DECKS:
            yield from ((deck, card) for card in self._view.market[deck].row if card.id not in self._taken)
        for kind in PLAIN_KINDS:  # one of each a turn, as the next one's id is not in the view
            if (top := self._view.plain[kind].top) and top.id not in self._taken:
                yield kind, top

    def options(self, decks: tuple[Deck, ...] = DECKS) -> Iterator[_Option]:
        before = self._judge.worth(self._me.town)
        for deck, card in self._cards():
            for placement in placing.placements(self._me.town, card) if deck in decks else ():
                yield _Option(self._worth(placement) - before, deck, placement)
        for deck in decks:
            if self._unseen[deck]:
                yield _Option(_BLIND_DRAW[deck] * (1 if self._view.round < ROUNDS else 0.7), deck)

    def _use_symbol(self) -> str | None:
        while decks := tuple(deck for deck in DECKS if costs.symbol_for(deck, self._symbols)):
            option = max(self.options(decks), key=lambda option: option.worth, default=None)
            if option is None or option.worth < self._ring:
                break
            symbol = costs.symbol_for(option.deck, self._symbols)
            assert symbol is not None
            self._symbols.remove(symbol)
            if option.placement:
                return self._take(option.deck, option.placement)
            self._unseen[option.deck] -= 1
            self._blind.append(f"draw {option.deck} auto")
        return None

    def _buy(self) -> str | None:
        def profit(option: _Option) -> float:
            return option.worth - self._ring * costs.PRICES[option.deck]

        decks = tuple(deck for deck in DECKS if costs.PRICES[deck] <= self._rings)
        option = max(self.options(decks), key=profit, default=None)
        if option is None or profit(option) <= 0:
            return None
        self._rings -= costs.PRICES[option.deck]
        if option.placement:
            return f"buy {self._take(option.deck, option.placement)}"
        self._unseen[option.deck] -= 1
        self._blind.append(f"buy draw {option.deck} auto")
        return self._buy()

    def _move(self) -> str | None:
        """Weighing every move is slow, so it is done only with rings that nothing else could use."""
        if self._view.round < ROUNDS or self._rings < costs.PRICES["move"]:
            return None
        town = self._me.town
        choices: list[tuple[Town, rings.Move | None]] = [(town, None)]
        for card_id in self._me.gained:
            for place in () if rings.why_not_pick_up(town, card_id) else rings.gaps(town, card_id):
                if not isinstance(after := rings.moved(town, rings.Move(card_id, place)), str):
                    choices.append((after, rings.Move(card_id, place)))
        after, move = max(choices, key=lambda choice: self._judge.worth(choice[0]))
        if move is None:
            return None
        self._rings -= costs.PRICES["move"]
        self._me = replace(self._me, town=after)
        return f"move {move.card_id} {move.place}"

    def _take(self, deck: Deck, placement: Placement) -> str:
        self._taken.append(placement.card.id)
        return f"take {f'plain {deck}' if placement.card.is_plain else placement.card.id} {self._lay(placement)}"

    def _lay(self, placement: Placement) -> str:
        place, me = placing.place_of(self._me, placement), self._me
        town = with_card(me.town, placement.card, placement.spot)
        self._me = replace(me, town=town, gained=(*me.gained, placement.card.id))
        return str(place)
