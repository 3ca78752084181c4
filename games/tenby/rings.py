"""Gaining a ring for a symbol, and spending rings on a reveal or a move (TEN-36, TEN-40 to TEN-45)."""

from collections.abc import Iterator

from msgspec import Struct

from games.tenby import costs, supply, wording
from games.tenby.cards import Components, Deck, Symbol
from games.tenby.gaining import why_not_turn_up
from games.tenby.points import town_points
from games.tenby.state import State
from games.tenby.streets import (
    Spot,
    Town,
    faces_of,
    find,
    new_street,
    why_not_fit,
    why_not_lift,
    with_card,
    without_card,
)
from games.tenby.view import View
from games.tenby.vocabulary import DECK_NAMES, NEW, SYMBOL_NAMES, Place, TenbyCommand, Words
from pbem.engine import Ask, Umpire, who


class Move(Struct, frozen=True):
    card_id: str
    place: Place


def why_not_pick_up(town: Town, card_id: str) -> str | None:
    origin = find(town, card_id)
    return why_not_lift(town, origin) if origin else f"{card_id} is not in your town (TEN-42)."


def moved(town: Town, move: Move) -> Town | str:
    """The town after a card that can be picked up has moved, or the reason that it cannot go there."""
    origin = find(town, move.card_id)
    assert origin is not None
    card, rest = town[origin.street][origin.index], without_card(town, origin)
    unchanged = "That would leave your town as it is (TEN-45)."
    if move.place.card_id == card.id or (move.place == NEW and len(rest) < len(town)):
        return unchanged
    spot = new_street(rest)
    if move.place != NEW:
        if (beside := find(rest, move.place.card_id)) is None:
            return f"{move.place.card_id} is not in your town (TEN-42)."
        spot = Spot(beside.street, beside.index + (move.place.relation == "after"))
    if reason := why_not_fit(rest, card, spot):
        return reason + (" A plain end keeps its face when it moves (TEN-44)." if card.is_plain else "")
    after = with_card(rest, card, spot)
    return unchanged if after == town else after


def gaps(town: Town, card_id: str) -> Iterator[Place]:
    """Each position once."""
    for street in town:
        others = [card.id for card in street if card.id != card_id]
        yield from (Place("before", other) for other in others)
        yield from (Place("after", other) for other in others[-1:])
    yield NEW


def _why_not_move(town: Town, move: Move) -> str | None:
    after = moved(town, move)
    return after if isinstance(after, str) else None


def _move_label(town: Town, move: Move) -> str:
    after = moved(town, move)
    assert not isinstance(after, str)
    where = "As a new street" if move.place == NEW else f"Just {move.place}"
    return f"{where}: {town_points(after) - town_points(town):+}"


class Rings:
    def __init__(self, box: Components, words: Words) -> None:
        self._box, self._words = box, words

    def commands(self) -> list[TenbyCommand]:
        return [
            TenbyCommand(
                verb="reveal",
                label="Reveal a card (1 ring)",
                usage="reveal terrace | pier | landmark",
                summary="For 1 ring, add the top card of a deck to the market.",
                example="reveal pier",
                dialogue=lambda view, ask: ask.one(
                    "From which deck?", DECK_NAMES, why_not=lambda deck: why_not_turn_up(view, deck), label=str.title
                ),
                effect=self._reveal,
                why_not=lambda view: costs.why_not_act(view) or costs.why_not_afford(view, "reveal"),
            ),
            TenbyCommand(
                verb="move",
                label="Move a card (2 rings)",
                usage="move CARD before CARD | after CARD | new",
                summary="For 2 rings, move a card of your town to just left or right of another, or to a new street.",
                example="move T01 before S1",
                dialogue=self._ask_move,
                effect=self._move,
                why_not=lambda view: costs.why_not_act(view) or costs.why_not_afford(view, "move"),
            ),
            TenbyCommand(
                verb="ring",
                label="Give up an action for a ring",
                usage="ring terrace | pier | landmark | resident",
                summary="Give up that symbol now for a ring. Symbols left at the end of a turn become rings anyway.",
                example="ring resident",
                dialogue=self._ask_symbol,
                effect=self._give_up,
                why_not=costs.why_not_act,
            ),
        ]

    def _ask_symbol(self, view: View, ask: Ask) -> Symbol:
        def why_not(symbol: Symbol) -> str | None:
            return None if symbol in view.symbols else f"You have no unused {symbol} symbol to give up (TEN-36)."

        return ask.one("Which action do you give up?", SYMBOL_NAMES, why_not=why_not, label=str.title)

    def _ask_move(self, view: View, ask: Ask) -> Move:
        card_id = ask.one(
            "Which card moves?",
            self._words.cards,
            candidates=lambda: [card.id for street in view.me.town for card in street],
            why_not=lambda card_id: why_not_pick_up(view.me.town, card_id),
        )
        place = ask.one(
            "Where to?",
            self._words.gaps,
            candidates=lambda: gaps(view.me.town, card_id),
            why_not=lambda place: _why_not_move(view.me.town, Move(card_id, place)),
            label=lambda place: _move_label(view.me.town, Move(card_id, place)),
        )
        return Move(card_id, place)

    def _give_up(self, state: State, seat: int, symbol: Symbol, umpire: Umpire) -> None:
        costs.begin_action(self._box, state, umpire).symbols.remove(symbol)
        state.players[seat].rings += 1
        umpire.announce(f"{who(seat)} gave up a {symbol} action for a ring.")

    def _reveal(self, state: State, seat: int, deck: Deck, umpire: Umpire) -> None:
        costs.begin_action(self._box, state, umpire).just_revealed = True
        card = self._box.faces[supply.draw(state.piles[deck], deck, umpire)]
        state.market[deck].append(card.id)
        umpire.announce(f"{who(seat)} {costs.spend(state, seat, 'reveal')}revealed {wording.titled(card)}.")

    def _move(self, state: State, seat: int, move: Move, umpire: Umpire) -> None:
        costs.begin_action(self._box, state, umpire)
        player = state.players[seat]
        before = self._box.town(player.streets)
        after = moved(before, move)
        assert not isinstance(after, str)
        player.streets = faces_of(after)
        where = "a new street" if move.place == NEW else f"just {move.place}"
        change = town_points(after) - town_points(before)
        umpire.announce(f"{who(seat)} {costs.spend(state, seat, 'move')}moved {move.card_id} to {where} ({change:+}).")
