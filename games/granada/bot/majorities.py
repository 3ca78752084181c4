"""The points that each owner can expect from one type of building, when more of it is still to be built."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import exp, factorial

from games.granada.rules.components import PRICES
from games.granada.rules.state import FINAL_SCORING

Stake = tuple[int, int]
"""One owner's buildings of the type, and the price of the dearest."""

_MOST_GAINED = 5


@lru_cache(maxsize=4096)
def expected_points(stakes: tuple[Stake, ...], to_come: float, scoring: int) -> Sequence[float]:
    """By owner. Each is taken to gain a like share of the buildings `to_come`, by chance and apart from the others."""
    mean = to_come / len(stakes)
    chances = [exp(-mean) * mean**gained / factorial(gained) for gained in range(_MOST_GAINED + 1)]
    exceeds = [1 - chance for chance in accumulate(chances)]
    built = sum(count for count, _ in stakes)
    points = []
    for owner, (count, dearest) in enumerate(stakes):
        rivals, total = stakes[:owner] + stakes[owner + 1 :], 0.0
        for gained, chance in enumerate(chances):
            if chance < 0.01 or not count + gained:
                continue
            first, second, third = 1.0, 0.0, 0.0
            for theirs, their_dearest in rivals:
                needed = count + gained - theirs  # to draw level
                if needed < 0:
                    beaten = 1.0
                elif needed > _MOST_GAINED:
                    continue
                else:
                    beaten = exceeds[needed] + chances[needed] * _is_dearer(their_dearest, needed, dearest, gained)
                third += (second - third) * beaten
                second += (first - second) * beaten
                first -= first * beaten
            shares = scoring * first + (scoring - 1) * second + (third if scoring == FINAL_SCORING else 0)
            total += chance * shares * (built + gained + to_come - mean)
        points.append(total)
    return points


@lru_cache(maxsize=8192)
def _is_dearer(price: int, gained: int, other_price: int, other_gained: int) -> float:
    """The chance that one owner wins a tie against another, after each has gained so many of unknown price."""

    def at_most(limit: int, held: int, unknown: int) -> float:
        return 0 if limit < held else (max(0, limit - PRICES[0] + 1) / len(PRICES)) ** unknown

    return sum(
        (at_most(top, price, gained) - at_most(top - 1, price, gained))
        * (at_most(top, other_price, other_gained) + at_most(top - 1, other_price, other_gained))
        / 2
        for top in PRICES
    )
