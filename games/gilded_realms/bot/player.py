"""The computer player. It plays its round out in look-ahead, taking what looks best at each step."""

from collections.abc import Callable
from functools import partial

from games.gilded_realms.bot import event_choices, trading
from games.gilded_realms.bot.judgement import (
    DAMAGE,
    Appraiser,
    expected_damage,
    likely_threats,
    quest_wants,
    tile_merit,
    upgrade_merit,
    worth,
)
from games.gilded_realms.bot.script import Script
from games.gilded_realms.rules import actions, building, powers, upgrades
from games.gilded_realms.rules.building import WILD
from games.gilded_realms.rules.caravans import FULL_LOAD
from games.gilded_realms.rules.components import ICON_OF, PROVINCES, WORKPLACES
from games.gilded_realms.rules.state import GOODS, Good
from games.gilded_realms.rules.view import View
from pbem.engine import LookAhead

_GOLD_IN_HAND = 2
"""What it keeps back to pay for damage."""
_ENOUGH_OFFERS = 3


def suggest(view: View, look_ahead: Callable[[View], LookAhead[View]]) -> str:
    if view.phase == "setup":
        return "\n".join(_set_up(view))
    if view.phase == "pause":
        return event_choices.SHIELDS
    if view.phase == "route":
        return f"route {' '.join(event_choices.ranked_routes(view))}"
    if view.phase == "boon":
        return f"boon {event_choices.better_option(view)}"
    answers, after_trading = trading.trade(view)
    may_offer = not after_trading.plan.hoped_for and len(view.offers) < _ENOUGH_OFFERS
    script = _Round(look_ahead(view.with_trading_over(after_trading))).plan(may_offer=may_offer)
    return "\n".join(answers + script)


def _set_up(view: View) -> list[str]:
    def promise(key: str) -> float:
        quest = view.config.quests[key]
        income = 0.6 if quest.upgrade in WORKPLACES else 0
        return worth(quest.treasury) + income - 0.2 * len(quest.goal)

    lines, realm = [], view.realm.copy()
    if view.me.quests:
        quest = max(view.me.quests, key=promise)
        realm.levels[view.config.quests[quest].upgrade] += 1
        lines.append(f"quest {quest}")
    if view.pool:
        appraiser = Appraiser(view.config, realm, view.config.rounds)
        lines.append(f"draft {' '.join(sorted(view.pool, key=appraiser.card, reverse=True))}")
    return lines or ["pass"]


class _Round(Script):
    """The computer player's own script. Its `view` and `realm` are as its orders so far leave them."""

    def __init__(self, position: LookAhead[View]) -> None:
        super().__init__(position)
        self.config, self.rounds_left = self.view.config, self.view.rounds_left
        self.is_final = self.view.phase == "final"

    def plan(self, *, may_offer: bool) -> list[str]:
        given_away = []
        if swap := trading.swap_with_regent(self.view):
            spare, wanted = swap
            self.play(f"swap {spare} for {wanted}")
            given_away.append(spare)
        opening = len(self.orders)
        if not self.view.me.plan.has_progressed:
            self._build()
            self.position.play("progress")  # a script need not say it
        self._make_upgrades()
        steps = [self._use_actions, self._rush, self._feed, self._learn]
        if not self.is_final:
            steps += [self._fortify, self._consider_caravan]
        for step in steps:
            written = len(self.orders)
            step()
            if len(self.orders) > written:
                self._make_upgrades()
        if not self.is_final:
            self.orders += event_choices.plan(self.view, given_away)
            if may_offer:
                self.orders += trading.offer_ahead(self.view)
        self._keep()
        return self.orders if len(self.orders) > opening else [*self.orders, "pass"]

    def _appraiser(self) -> Appraiser:
        return Appraiser(self.config, self.realm, self.rounds_left)

    def _spare_silver(self) -> int:
        return self.realm.treasury["silver"] - (0 if self.is_final else 2 * _GOLD_IN_HAND)

    def _stock_up(self, good: Good, needed: int) -> bool:
        """Buy what is missing, if gold allows."""
        missing = needed - self.realm.treasury[good]
        if missing > 0:
            if building.goods_price(self.config, self.realm, missing)["silver"] > self._spare_silver():
                return False
            self.play(f"buy {missing} {good}")
        return True

    def _build(self) -> None:
        while True:
            appraiser, price = self._appraiser(), building.build_price(self.config, self.view.me)
            choices = [(appraiser.card(card), card) for card in self.view.me.held]
            if not building.why_not_wild(self.view):
                choices.append((appraiser.side(self.config.components.wild[0]) - worth({"gem": 1}), WILD))
            value, card = max(choices, default=(0.0, ""))
            unfed = max(0, self.realm.exhausted - self.realm.treasury["sup"] // 2)
            if value <= worth(price) * (0.9 + 0.5 * unfed) or (price and not self.realm.ready):
                return
            if not self._stock_up("mat", price.get("mat", 0)):
                return
            if card == WILD:
                self.play("wild")
                card = self.view.me.hand[-1]
            self.play(f"build {card} {appraiser.best_side(card)}")

    def _make_upgrades(self) -> None:
        while True:
            ways = [
                (upgrade_merit(self.view, province, way), upgrades.order_for(province, way))
                for province in PROVINCES
                for way in upgrades.ways_to_pay(self.config, self.realm, province, self.view.round)
            ]
            merit, order = max(ways, key=lambda way: way[0], default=(0.0, ""))
            if merit <= 0:
                return
            self.play(order)

    def _use_actions(self) -> None:
        for source, ability in powers.abilities(self.config, self.realm, "act"):
            has_nobody_to_ready = "ready" in ability.do and not self.realm.exhausted
            has_nothing_to_spawn = "spawn" in ability.do and (self.is_final or not self.realm.reserve)
            if has_nobody_to_ready or has_nothing_to_spawn or actions.why_not_use(self.view, source):
                continue
            if "ready" in ability.do or self.is_final or worth(ability.do) > worth(ability.cost):
                self.play(f"use {source}")

    def _rush(self) -> None:
        """Only to bring an upgrade forward while its income still matters."""
        if self.rounds_left < 3:
            return
        for province in PROVINCES:
            config, realm = self.config, self.realm
            if not upgrades.is_open(config, realm, province, self.view.round):
                continue
            paid, steps = upgrades.payment(config, realm, province), {}
            missing = sum(paid.missing.values())
            for piece in realm.queued:
                if missing > 0 and config.sides[piece.side].icon == ICON_OF[province]:
                    steps[piece] = realm.slot_of(piece)
                    missing -= config.sides[piece.side].icons
            price = actions.rush_price(config, realm, steps)
            completes_upgrade = missing <= 0 and not paid.lacks_held and set(paid.missing) == {ICON_OF[province]}
            is_cheap = sum(price.values()) == 1 and sum(steps.values()) > 1
            if completes_upgrade and is_cheap and powers.can_pay(realm, price):
                self.play(f"rush {' '.join(f'{piece.card} {count}' for piece, count in steps.items())}")
                self._make_upgrades()

    def _feed(self) -> None:
        each = actions.feed_price(self.config, self.realm, 1)["sup"]
        count = 0
        while count < self.realm.exhausted and self._stock_up("sup", each * (count + 1)):
            count += 1
        if count:
            self.play(f"feed {count}")

    def _learn(self) -> None:
        while True:
            budget = min(self._spare_silver() + 2, self.realm.treasury["silver"])
            tiles = [
                tile
                for tile in actions.tiles_in_reach(self.config, self.realm)
                if 2 * actions.tile_price(self.config, self.realm, tile)["gold"] <= budget
            ]
            best = max(tiles, key=partial(tile_merit, self.view), default=None)
            if best is None or tile_merit(self.view, best) <= 0:
                return
            self.play(f"learn {best}")

    def _fortify(self) -> None:
        config, realm = self.config, self.realm
        threats, count = likely_threats(self.view), 0
        while not actions.why_not_fortify(self.view, count + 1):
            damage = [expected_damage(config, realm, threats, "defend", away=-2 * more) for more in (count, count + 1)]
            is_spare = realm.treasury["mat"] - count > 2 or quest_wants(self.view, "forts")
            if (damage[0] - damage[1]) * DAMAGE < 0.12 and not is_spare:
                break
            count += 1
        if count:
            self.play(f"fortify {count}")

    def _consider_caravan(self) -> None:
        goods = sum(self.realm.treasury[good] for good in GOODS)
        if self.rounds_left >= 5 or goods > FULL_LOAD or quest_wants(self.view, "routes"):
            self.send_caravan()

    def _keep(self) -> None:
        held = self.view.me.held
        if len(held) > powers.stat(self.config, self.realm, "hinterland") and self.rounds_left:
            self.orders.append(f"keep {' '.join(sorted(held, key=self._appraiser().card, reverse=True))}")
