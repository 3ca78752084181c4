"""A count of the pieces, and fresh deals of what is unknown, for rewinds and for the suite for every game."""

from collections import Counter

from games.tenby.state import State
from pbem.engine import Chance


def pieces(state: State) -> Counter[str]:
    found = [*state.resident_deck, *state.accolades, *(slot.id for slot in state.days)]
    for pile in (*state.piles.values(), state.day_pile):
        found += pile.deck + pile.discards
    for cards in (*state.market.values(), *state.plain.values()):
        found += cards
    for player in state.players:
        found += [face.split()[0] for street in player.streets for face in street] + player.residents + player.offer
    if state.turn and state.turn.drawn:
        found.append(state.turn.drawn)
    return Counter(found)


def reshuffle(state: State, chance: Chance) -> None:
    for name, pile in (*state.piles.items(), ("day", state.day_pile)):
        pile.deck = chance.shuffled(name, pile.deck)
    state.resident_deck = chance.shuffled("resident", state.resident_deck)


def redeal(state: State, seat: int, chance: Chance) -> None:
    reshuffle(state, chance)
    others = [player for owner, player in enumerate(state.players) if owner != seat]
    hands = [player.offer for player in others]
    if not state.open_residents and state.phase != "over":
        hands += [player.residents for player in others]
    state.resident_deck = chance.shuffled("resident", state.resident_deck + [card for hand in hands for card in hand])
    for hand in hands:
        hand[:] = [state.resident_deck.pop() for _ in hand]
    for player in others:  # all can see who has answered, but not how
        player.ranking = chance.shuffled("ranking", player.ranking)
        if player.preference:
            player.preference = ["low"] if chance.below("preference", 2) else ["pier"]
