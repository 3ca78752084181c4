"""Prices and storage (GRI-30 to GRI-35)."""

from collections.abc import Collection, Sequence
from math import ceil

from games.grinivil.rules.config import GameConfig
from games.grinivil.rules.goods import KINDS, Goods, least, minus, parts, plus, spelled, units
from games.grinivil.rules.state import Player
from pbem.engine import counted

TILE_DISCOUNT = 3
ENGINEER_DISCOUNT = 3


def unit_price(price: int, abilities: Collection[str]) -> int:
    """GRI-120 and GRI-121."""
    return max(0, price - ENGINEER_DISCOUNT) if "engineer" in abilities else price


def cost_of(
    config: GameConfig, market: Goods, goods: Goods, abilities: Collection[str] = (), tile: str = "market"
) -> int:
    prices = [price for kind in KINDS for price in config.buy_ladder[market[kind] - goods[kind] : market[kind]]]
    if "engineer" in abilities:
        prices = [unit_price(price, abilities) for price in prices]
    discount = TILE_DISCOUNT if tile == "discount" else 0
    return max(0, sum(prices) - discount)


def value_of(config: GameConfig, market: Goods, goods: Goods) -> int:
    """As `cost_of`, with the highest price for any that the market lacks."""
    in_stock = least(goods, market)
    return cost_of(config, market, in_stock) + config.buy_ladder[0] * sum(minus(goods, in_stock))


def proceeds_of(config: GameConfig, market: Goods, goods: Goods) -> int:
    return sum(sum(config.sell_ladder[market[kind] : market[kind] + goods[kind]]) for kind in KINDS)


def empty_slots(config: GameConfig, market: Goods) -> Goods:
    size = len(config.buy_ladder)
    return size - market[0], size - market[1], size - market[2]


def bays(config: GameConfig, player: Player) -> int:
    return config.components.big_warehouse_bays + player.warehouses


def bays_filled(config: GameConfig, goods: Goods) -> int:
    size = config.components.bay_size
    return ceil(goods[0] / size) + ceil(goods[1] / size) + ceil(goods[2] / size)


def fits(config: GameConfig, player: Player, goods: Goods) -> bool:
    return bays_filled(config, goods) <= bays(config, player)


def room_for(config: GameConfig, player: Player, kind: int) -> int:
    """How many more of one kind fit beside what the player holds."""
    others = minus(player.goods, units(kind, player.goods[kind]))
    return (bays(config, player) - bays_filled(config, others)) * config.components.bay_size - player.goods[kind]


def why_not_store(config: GameConfig, player: Player, goods: Goods, holder: str = "You") -> str | None:
    if fits(config, player, goods):
        return None
    return (
        f"{holder} would hold {spelled(goods)}, which needs {counted(bays_filled(config, goods), 'bay')} and "
        f"there are {bays(config, player)}. A bay holds {config.components.bay_size} of one kind (GRI-34)."
    )


def net_gain(config: GameConfig, player: Player, goods: Goods) -> int:
    """How many more resources the player would hold after gaining these, and discarding what does not fit."""
    return sum(kept(config, player, plus(player.goods, goods), KINDS)) - sum(player.goods)


def kept(config: GameConfig, player: Player, goods: Goods, keep: Sequence[int]) -> Goods:
    """What is left after an overflow: the most units, then the most of the kinds named first."""
    if fits(config, player, goods):
        return goods
    fitting = (part for part in parts(goods) if fits(config, player, part))
    return max(fitting, key=lambda part: (sum(part), [part[kind] for kind in keep]))
