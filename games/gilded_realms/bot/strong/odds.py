"""The exact chances of the dice."""

from collections import Counter
from functools import lru_cache

from games.gilded_realms.rules.components import Die
from games.gilded_realms.rules.config import RealmsConfig


@lru_cache(maxsize=256)
def spread(config: RealmsConfig, rolled: tuple[Die, ...]) -> dict[int, float]:
    """The chance of each total. A reroll is automatic, and a second one counts nothing."""
    if not rolled:
        return {0: 1.0}
    faces = config.components.dice[rolled[0]]
    throws = Counter(
        first if isinstance(first, int) else second if isinstance(second, int) else 0
        for first in faces
        for second in faces
    )
    totals: dict[int, float] = {}
    for rest, chance in spread(config, rolled[1:]).items():
        for marks, count in throws.items():
            totals[rest + marks] = totals.get(rest + marks, 0) + chance * count / len(faces) ** 2
    return totals


def chance_to_reach(config: RealmsConfig, rolled: tuple[Die, ...], marks: int) -> float:
    return sum(chance for total, chance in spread(config, rolled).items() if total >= marks)


@lru_cache(maxsize=512)
def chance_to_beat(config: RealmsConfig, attack: tuple[Die, ...], defence: tuple[Die, ...], edge: int) -> float:
    """`edge` is the attacker's bonus marks less the defender's. The defender wins ties."""
    totals = spread(config, defence).items()
    return sum(chance * chance_to_reach(config, attack, total - edge + 1) for total, chance in totals)
