"""An order with its resources written out. It is still an order that a player could send."""

import re

from games.grinivil.rules.goods import KIND_NAMES, LETTERS

_LOT = re.compile(r"\b(\d+)([cwi])\b")


def spelled_out(order: str) -> str:
    return _LOT.sub(lambda lot: f"{lot[1]} {KIND_NAMES[LETTERS.index(lot[2])]}", order)
