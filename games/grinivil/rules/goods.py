"""Concrete, wood and iron, counted together."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from pbem.engine import listed

Goods = tuple[int, int, int]
Lot = tuple[int, int]
"""A count, and the index of a kind."""

KINDS = range(3)
KIND_NAMES = ("concrete", "wood", "iron")
LETTERS = "cwi"
NOTHING: Goods = (0, 0, 0)


def plus(a: Goods, b: Goods) -> Goods:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def minus(a: Goods, b: Goods) -> Goods:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def least(a: Goods, b: Goods) -> Goods:
    return min(a[0], b[0]), min(a[1], b[1]), min(a[2], b[2])


def lacking(stock: Goods, cost: Goods) -> Goods:
    return minus(cost, least(stock, cost))


def covers(stock: Goods, cost: Goods) -> bool:
    return stock[0] >= cost[0] and stock[1] >= cost[1] and stock[2] >= cost[2]


def units(kind: int, count: int = 1) -> Goods:
    goods = [0, 0, 0]
    goods[kind] = count
    return goods[0], goods[1], goods[2]


def total(lots: Iterable[Lot]) -> Goods:
    goods = NOTHING
    for count, kind in lots:
        goods = plus(goods, units(kind, count))
    return goods


def parts(goods: Goods) -> Iterator[Goods]:
    """Every selection from the goods, nothing and all included."""
    return product(range(goods[0] + 1), range(goods[1] + 1), range(goods[2] + 1))


@lru_cache(maxsize=1024)
def short(goods: Goods) -> str:
    """As in orders: `2c 1w`."""
    return " ".join(f"{count}{letter}" for count, letter in zip(goods, LETTERS, strict=True) if count) or "nothing"


@lru_cache(maxsize=1024)
def spelled(goods: Goods) -> str:
    return listed(f"{count} {name}" for count, name in zip(goods, KIND_NAMES, strict=True) if count)
