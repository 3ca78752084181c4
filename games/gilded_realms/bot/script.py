"""A turn in the making: orders played in look-ahead, with the words that describe them."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from games.gilded_realms.bot.judgement import Appraiser
from games.gilded_realms.rules import actions, building, caravans, scoring, upgrades
from games.gilded_realms.rules.caravans import FULL_LOAD
from games.gilded_realms.rules.components import Province
from games.gilded_realms.rules.log_words import PROVINCE_NAMES, amounts
from games.gilded_realms.rules.state import Piece, Realm
from games.gilded_realms.rules.upgrades import Payment
from games.gilded_realms.rules.view import View
from pbem.engine import LookAhead, ReadyMove, capitalised, tallied

Liking = Callable[[View, Appraiser, Piece], tuple[float, ...]]
"""Of the sides that could be built, the one with the greatest is."""


class Script:
    def __init__(self, position: LookAhead[View], orders: Sequence[str] = (), phrases: Sequence[str] = ()) -> None:
        self.position, self.orders, self.phrases = position, list(orders), list(phrases)
        self.icons_built: Counter[str] = Counter()

    @property
    def view(self) -> View:
        return self.position.view

    @property
    def realm(self) -> Realm:
        return self.view.realm

    @property
    def score(self) -> int:
        return scoring.own_score(self.view)

    def copy(self) -> "Script":
        return Script(self.position.copy(), self.orders, self.phrases)

    def play(self, order: str, phrase: str = "") -> None:
        self.position.play(order)
        self.orders.append(order)
        if phrase:
            self.phrases.append(phrase)

    def build_for_free(self, liking: Liking) -> None:
        if self.view.me.plan.has_progressed:
            return
        config, built = self.view.config, []
        while self.view.me.held and not building.build_price(config, self.view.me):
            pieces = [Piece(card, side) for card in self.view.me.held for side in config.faces(card)]
            appraiser = Appraiser(config, self.realm, self.view.rounds_left)
            piece = max(pieces, key=partial(liking, self.view, appraiser))
            self.play(f"build {piece.card} {piece.side}")
            side = config.sides[piece.side]
            built.append(side.name)
            if side.icon:
                self.icons_built[side.icon] += side.icons
        if built:
            self.phrases.append(f"build {tallied(built)}")
        self.position.play("progress")  # a script need not say it

    def way_to_upgrade(self, province: Province) -> Payment | None:
        ways = upgrades.ways_to_pay(self.view.config, self.realm, province, self.view.round)
        return ways[0] if ways else None

    def upgrade(self, province: Province, way: Payment) -> None:
        price = f" for {amounts(way.price)}" if way.price else ""
        phrase = f"{PROVINCE_NAMES[province]}{price}"
        if self.orders and self.orders[-1] == f"upgrade {province}" and self.phrases[-1].endswith(phrase):
            phrase = f"{self.phrases.pop()} twice"
        elif self.orders and self.orders[-1].startswith("upgrade"):
            phrase = f"{self.phrases.pop()} and {phrase}"
        else:
            phrase = f"upgrade {phrase}"
        self.play(upgrades.order_for(province, way), phrase)

    def upgrade_with_cards_alone(self, *, spends_artisans: bool) -> None:
        for province in self.realm.highest_first:
            while way := upgrades.by_cards_alone(self.view.config, self.realm, province, self.view.round):
                if not spends_artisans and way.artisans(self.view.config):
                    break
                self.upgrade(province, way)

    def feed_all(self) -> None:
        """As many as can be afforded."""
        realm = self.realm
        count = min(realm.exhausted, realm.treasury["sup"] // actions.feed_price(self.view.config, realm, 1)["sup"])
        if count:
            self.play(f"feed {count}", f"feed {count}")

    def send_caravan(self) -> None:
        """If it can leave with a full load. It takes supplies first."""
        treasury = self.realm.treasury
        if treasury["mat"] + treasury["sup"] >= FULL_LOAD and not caravans.why_not_send(self.view):
            supplies = min(treasury["sup"], FULL_LOAD)
            self.play(caravans.order_for([("mat", FULL_LOAD - supplies), ("sup", supplies)]), "send the caravan")

    def as_move(self, effect: str) -> ReadyMove:
        return ReadyMove(
            "; ".join(self.orders) or "pass", capitalised(", ".join(self.phrases) or "end as you stand"), effect
        )
