"""Prices and storage (GRI-30 to GRI-35)."""

from collections.abc import Collection, Sequence

from games.grinivil.goods import KINDS, Goods, counted, minus, parts, plus, short, units
from games.grinivil.kit import Kit
from games.grinivil.state import Player

TILE_DISCOUNT = 3
ENGINEER_DISCOUNT = 3


def unit_price(price: int, abilities: Collection[str]) -> int:
    """GRI-120 and GRI-121."""
    return max(0, price - ENGINEER_DISCOUNT) if "engineer" in abilities else price


def cost_of(kit: Kit, market: Goods, goods: Goods, abilities: Collection[str] = (), tile: str = "market") -> int:
    prices = [price for kind in KINDS for price in kit.buy_ladder[market[kind] - goods[kind] : market[kind]]]
    if "engineer" in abilities:
        prices = [unit_price(price, abilities) for price in prices]
    return max(0, sum(prices) - TILE_DISCOUNT * (tile == "discount"))


def proceeds_of(kit: Kit, market: Goods, goods: Goods) -> int:
    return sum(sum(kit.sell_ladder[market[kind] : market[kind] + goods[kind]]) for kind in KINDS)


def empty_slots(kit: Kit, market: Goods) -> Goods:
    size = len(kit.buy_ladder)
    return size - market[0], size - market[1], size - market[2]


def bays(kit: Kit, player: Player) -> int:
    return kit.components.big_warehouse_bays + player.warehouses


def bays_filled(kit: Kit, goods: Goods) -> int:
    size = kit.components.bay_size
    return -(-goods[0] // size) - (-goods[1] // size) - (-goods[2] // size)


def fits(kit: Kit, player: Player, goods: Goods) -> bool:
    return bays_filled(kit, goods) <= bays(kit, player)


def room_for(kit: Kit, player: Player, kind: int) -> int:
    """How many more of one kind fit beside what the player holds."""
    others = minus(player.goods, units(kind, player.goods[kind]))
    return (bays(kit, player) - bays_filled(kit, others)) * kit.components.bay_size - player.goods[kind]


def why_not_store(kit: Kit, player: Player, goods: Goods, holder: str = "You") -> str | None:
    if fits(kit, player, goods):
        return None
    return (
        f"{holder} would hold {short(goods)}, which needs {counted(bays_filled(kit, goods), 'bay')} and there are "
        f"{bays(kit, player)}. A bay holds {kit.components.bay_size} of one kind (GRI-34)."
    )


def net_gain(kit: Kit, player: Player, goods: Goods) -> int:
    """How many more resources the player would hold after gaining these, and discarding what does not fit."""
    return sum(kept(kit, player, plus(player.goods, goods), KINDS)) - sum(player.goods)


def kept(kit: Kit, player: Player, goods: Goods, keep: Sequence[int]) -> Goods:
    """What is left after an overflow: the most units, then the most of the kinds named first."""
    if fits(kit, player, goods):
        return goods
    fitting = (part for part in parts(goods) if fits(kit, player, part))
    return max(fitting, key=lambda part: (sum(part), [part[kind] for kind in keep]))
