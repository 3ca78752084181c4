"""Counting the pieces, and dealing afresh what is hidden."""

from collections import Counter

from games.granada.money import Card
from games.granada.state import FINAL_SCORING, State
from pbem.engine import Chance


def pieces(state: State) -> Counter[str]:
    cards = [*state.deck, *state.display, *state.discards]
    cards += [scoring.number for scoring in state.scorings if scoring.number != FINAL_SCORING]
    tiles = [*state.bag, *state.market.values(), *state.dirk, *state.out_of_game]
    for player in state.players:
        cards += player.hand
        tiles += [*(building.tile for building in player.city), *player.reserve, *player.unplaced]
    names = [str(card) if isinstance(card, Card) else f"scoring card {card}" for card in cards]
    return Counter([*names, *(tile.id for tile in tiles)])


def reshuffle(state: State, chance: Chance) -> None:
    """The scoring cards keep their depth (GRA-11)."""
    money = chance.shuffled("money", (card for card in state.deck if isinstance(card, Card)))
    state.deck = [money.pop() if isinstance(card, Card) else card for card in state.deck]
    state.bag = chance.shuffled("bag", state.bag)


def redeal(state: State, seat: int, chance: Chance) -> None:
    others = [player for owner, player in enumerate(state.players) if owner != seat]
    hidden = [] if state.open_hands or state.phase == "over" else others
    money = [card for card in state.deck if isinstance(card, Card)]
    money = chance.shuffled("money", money + [card for player in hidden for card in player.hand])
    for player in hidden:
        player.hand = [money.pop() for _ in player.hand]
    scoring_cards = (card for card in state.deck if isinstance(card, int))  # they keep their order
    layers = chance.shuffled("deck", state.deck)
    state.deck = [money.pop() if isinstance(card, Card) else next(scoring_cards) for card in layers]
    state.bag = chance.shuffled("bag", state.bag)
    if state.phase == "turns":  # in the hand-out, all can see who is being asked
        for player in others:
            player.final = "ask" if chance.below("final", 2) else "auto"
