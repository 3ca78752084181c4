"""Setting up (GRI-01 to GRI-11)."""

from games.grinivil import market, works
from games.grinivil.components import (
    CORNERS,
    DISPLAY_SIZE,
    HAND_SIZE,
    OTHER_FIXED_TILES,
    PINK_IN_PLAY,
    PINK_TILES,
    STARTING_GOODS,
    market_stock,
)
from games.grinivil.goods import KINDS, minus, plus, units
from games.grinivil.kit import Kit
from games.grinivil.play import Play
from games.grinivil.state import LAP, Player, Secrets, State, Table
from pbem.engine import Umpire

BLOCKS = {2: 14, 3: 12, 4: 10, 5: 9, 6: 9}
FIRST_COINS = 40
COINS_PER_LATER_SEAT = 3


def set_up(kit: Kit, layout: str, umpire: Umpire) -> State:
    components, seats = kit.components, range(kit.players)
    deck = umpire.shuffled("deck", kit.residents)
    inner = umpire.shuffled("inner", (tile.id for tile in components.inner_tiles))
    outer = umpire.shuffled("outer", (tile.id for tile in components.outer_tiles))
    table = Table(
        players=[Player(BLOCKS[kit.players], components.ownership_tokens[kit.players], STARTING_GOODS) for _ in seats],
        ring=list(components.rings.get(layout) or _random_ring(umpire)),
        bag=components.bag,
        display=[deck.pop() for _ in range(DISPLAY_SIZE)],
        land={"I1": inner.pop(), "I2": inner.pop()},
        paved=["M1", "S1"],
    )
    secrets = [
        Secrets(FIRST_COINS + COINS_PER_LATER_SEAT * seat, [deck.pop() for _ in range(HAND_SIZE)]) for seat in seats
    ]
    play = Play(kit, State(table, secrets, deck, inner, outer), umpire, 0)
    for _ in seats:
        play.take_from_bag(STARTING_GOODS)
    _stock_market(play)
    table.die = play.roll("convert", components.conversion_die)
    works.start_town_buildings(play)
    return play.state


def _random_ring(umpire: Umpire) -> list[str]:
    pink = umpire.shuffled("pink", PINK_TILES)[:PINK_IN_PLAY]
    sides = umpire.shuffled("ring", [*OTHER_FIXED_TILES, *pink])
    return [CORNERS.get(space) or sides.pop() for space in range(1, LAP)]


def _stock_market(play: Play) -> None:
    """A draw for a full column is replaced here, so that the market always opens with its whole stock."""
    table = play.table
    pieces = [kind for kind in KINDS for _ in range(table.bag[kind])]
    for kind in play.umpire.shuffled("market", pieces):
        if sum(table.market) < market_stock(play.kit.players) and market.empty_slots(play.kit, table.market)[kind]:
            table.market, table.bag = plus(table.market, units(kind)), minus(table.bag, units(kind))
