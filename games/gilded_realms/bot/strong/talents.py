"""A realm's abilities, added up once for all the positions that share them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, get_args

from games.gilded_realms.rules import actions, powers
from games.gilded_realms.rules.components import Ability, Stat
from games.gilded_realms.rules.config import RealmsConfig
from games.gilded_realms.rules.state import Realm

_STATS: tuple[Stat, ...] = get_args(Stat)


class ConversionTerms(NamedTuple):
    """All that the price of a converted icon depends on."""

    sources: tuple[str, ...]
    feed: int
    study: int
    can_learn: bool


class Talents:
    def __init__(self, config: RealmsConfig, keys: Sequence[str]) -> None:
        abilities = [ability for key in keys for ability in config.powers[key]]
        changes = powers.added(ability.mod for ability in abilities)
        self.stats = {stat: powers.changed_stat(stat, changes.get(stat, 0)) for stat in _STATS}
        self._abilities: dict[str, list[Ability]] = {}
        for ability in abilities:
            self._abilities.setdefault(ability.on, []).append(ability)
        self.terms_of_conversion = ConversionTerms(
            tuple(sorted(key for key in keys if any(ability.icon for ability in config.powers[key]))),
            self.stats["feed"],
            self.stats["study"],
            len([key for key in keys if key in config.knowledge]) < actions.MOST_KNOWLEDGE,
        )

    def on(self, trigger: str) -> list[Ability]:
        return self._abilities.get(trigger, [])


def talents_of(config: RealmsConfig, realm: Realm) -> Talents:
    """Queued cards count, as they will soon work."""
    keys = [key for _, key in powers.sources(config, realm, realm.queued)]
    return _talents(config, tuple([key for key in keys if key not in config.sides or key in config.lasting_sides]))


_talents = lru_cache(maxsize=256)(Talents)
