"""A turn in the making. Its steps touch only the reader's own realm, so they run on a copy of the reader alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.gilded_realms.rules import building, powers
from games.gilded_realms.rules.components import Payable
from games.gilded_realms.rules.config import RealmsConfig
from games.gilded_realms.rules.state import GOODS, Player, Realm


@dataclass
class Draft:
    me: Player
    stage: int = 0
    """How far through the agenda of its turn it is."""
    orders: list[str] = field(default_factory=list)
    """Those of its last step."""
    traded_for: Mapping[str, str] = field(default_factory=dict)
    """Each card that a trade is to bring, with the one that is given for it."""
    passed_on: object = None
    """The decision that it has just let pass, and so need not consider again."""
    features: Mapping[str, float] | None = None

    @property
    def realm(self) -> Realm:
        return self.me.realm

    def copy(self) -> "Draft":
        """For a step from here."""
        return Draft(self.me.copy(), self.stage, traded_for=self.traded_for)

    def unchanged(self) -> "Draft":
        return Draft(self.me, self.stage, traded_for=self.traded_for, features=self.features)

    def wish(self, verb: str, *wishes: str) -> "Draft":
        self.me.plan.note_wishes(verb, list(wishes))
        self.orders.append(f"{verb} {' '.join(wishes)}")
        return self

    def stock_up(self, config: RealmsConfig, price: Mapping[Payable, int]) -> bool:
        """Buy any goods that the price needs. Returns whether it can then be paid."""
        for good in GOODS:
            if (missing := price.get(good, 0) - self.realm.treasury[good]) > 0:
                if not powers.can_pay(self.realm, building.goods_price(config, self.realm, missing)):
                    return False
                building.buy(config, self.me, good, missing)
                self.orders.append(f"buy {missing} {good}")
        return powers.can_pay(self.realm, price)
