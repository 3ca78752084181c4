"""A count of the pieces, and fresh deals of what is hidden: for rewinds, and for the suite for every game."""

from collections import Counter

from games.grinivil.components import TOKEN_KINDS
from games.grinivil.goods import KIND_NAMES, KINDS
from games.grinivil.state import State, Valuation
from pbem.engine import Chance


def pieces(state: State) -> Counter[str]:
    table = state.table
    hands = [card for secrets in state.secrets for card in secrets.hand]
    count = Counter([*state.deck, *table.display, *table.residents, *hands])
    count.update([*state.inner_stack, *state.outer_stack, *table.land.values()])
    for goods in (table.bag, table.market, table.lot, *(player.goods for player in table.players)):
        count.update({KIND_NAMES[kind]: goods[kind] for kind in KINDS})
    for seat, player in enumerate(table.players):
        count[f"blocks {seat}"] = player.blocks + sum(it.floors.count(seat) for it in table.buildings.values())
        count[f"ownership tokens {seat}"] = player.ownership_tokens + list(table.owners.values()).count(seat)
    return count


def reshuffle(state: State, chance: Chance) -> None:
    state.deck = chance.shuffled("deck", state.deck)
    state.inner_stack = chance.shuffled("inner", state.inner_stack)
    state.outer_stack = chance.shuffled("outer", state.outer_stack)


def redeal(state: State, seat: int, chance: Chance) -> None:
    reshuffle(state, chance)
    others = [] if state.table.stage == "over" else [it for owner, it in enumerate(state.secrets) if owner != seat]
    state.deck = chance.shuffled("deck", [*state.deck, *(card for secrets in others for card in secrets.hand)])
    for secrets in others:
        secrets.hand = [state.deck.pop() for _ in secrets.hand]
        secrets.coins = chance.below("coins", 80)
        secrets.bid = None if secrets.bid is None else chance.below("bid", 30)
        secrets.auction = Valuation((3, 3, 3)) if chance.below("auction", 2) else None
        secrets.crowdfund = {"shop": 9} if chance.below("crowdfund", 2) else None
        secrets.prefer = chance.shuffled("prefer", TOKEN_KINDS)
        secrets.keep = tuple(chance.shuffled("keep", KINDS))
        secrets.jump_from = chance.below("jump", 21) or None
