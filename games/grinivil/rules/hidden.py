"""What a seat cannot see: imagining it, dealing it afresh, and counting the pieces wherever they lie."""

from collections import Counter
from collections.abc import Sequence

from games.grinivil.rules.components import TOKEN_KINDS, LandTile
from games.grinivil.rules.geography import PLOTS
from games.grinivil.rules.goods import KIND_NAMES, KINDS
from games.grinivil.rules.sealed_bids import entrants
from games.grinivil.rules.state import SEALED_STAGES, Secrets, State, Valuation
from games.grinivil.rules.view import View
from pbem.engine import Chance, copied

_MOST_COINS = 80  # in a purse that is dealt at random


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


def imagine(view: View, chance: Chance) -> State:
    """The other players get random cards and coins. They have no standing orders, so a sealed step asks them all."""
    config, table = view.config, copied(view.table)
    seen = {*table.display, *table.residents, *view.mine.hand, *(card for it in view.disclosed for card in it.hand)}
    unseen = chance.shuffled("deck", (card for card in config.residents if card not in seen))

    def secrets_of(seat: int) -> Secrets:
        if seat == view.seat:
            return copied(view.mine)
        if view.disclosed:
            return Secrets(view.disclosed[seat].coins, list(view.disclosed[seat].hand))
        return Secrets(chance.below("coins", _MOST_COINS), [unseen.pop() for _ in range(view.hand_sizes[seat])])

    def stack_of(tiles: Sequence[LandTile]) -> list[str]:
        return chance.shuffled("land", (tile.id for tile in tiles if tile.id not in table.land.values()))

    secrets = [secrets_of(seat) for seat in range(config.players)]
    inner, outer = stack_of(config.components.inner_tiles), stack_of(config.components.outer_tiles)
    asked = table.seats_from(table.active) if table.stage in SEALED_STAGES else []
    if table.stage == "crowdfund":
        asked = entrants(table)
    elif table.stage == "town":
        asked = [table.owners[PLOTS[table.town_sites[0]].slot]]
    elif table.yet_to_jump:
        asked = table.yet_to_jump[:1]
    return State(table, secrets, unseen[: view.deck_size], inner, outer, asked)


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
        secrets.coins = chance.below("coins", _MOST_COINS)
        secrets.bid = None if secrets.bid is None else chance.below("bid", 30)
        secrets.auction = Valuation((3, 3, 3)) if chance.below("auction", 2) else None
        secrets.crowdfund = {"shop": 9} if chance.below("crowdfund", 2) else None
        secrets.prefer = chance.shuffled("prefer", TOKEN_KINDS)
        secrets.keep = tuple(chance.shuffled("keep", KINDS))
        secrets.jump_from = chance.below("jump", 21) or None
