"""The computer player. It plays its round out on a copy of its view, taking what looks best at each step."""

from collections.abc import Callable

from games.gilded_realms import actions, bot_events, bot_trades, milestones, powers, upgrades
from games.gilded_realms.appraisal import DAMAGE, Appraiser, abilities_worth, expected_damage, likely_threats, worth
from games.gilded_realms.components import ICON_OF, PROVINCES, WORKPLACES, Province
from games.gilded_realms.kit import QUEST_ROUND, Kit
from games.gilded_realms.state import GOODS, Good, Piece
from games.gilded_realms.view import View

_GOLD_IN_HAND = 2
"""What it keeps back to pay for damage."""


def suggest(kit: Kit, view: View) -> str:
    if view.phase == "setup":
        return "\n".join(_set_up(kit, view))
    if view.phase == "pause":
        return bot_events.SHIELDS
    return "\n".join(_Round(kit, view.to_try_out()).play() or ["pass"])


def _set_up(kit: Kit, view: View) -> list[str]:
    def promise(key: str) -> float:
        quest = kit.parts.quests[key]
        return worth(quest.treasury) + 0.6 * (quest.upgrade in WORKPLACES) - 0.2 * len(quest.goal)

    lines, realm = [], view.realm.copy()
    if view.me.quests:
        quest = max(view.me.quests, key=promise)
        realm.levels[kit.parts.quests[quest].upgrade] += 1
        lines.append(f"quest {quest}")
    if view.pool:
        lines.append(f"draft {' '.join(sorted(view.pool, key=Appraiser(kit, realm, kit.rounds).card, reverse=True))}")
    return lines or ["pass"]


class _Round:
    def __init__(self, kit: Kit, view: View) -> None:
        self.kit, self.view, self.me, self.realm = kit, view, view.me, view.realm
        self.is_final = view.phase == "final"
        self.rounds_left = max(0, kit.rounds - view.round)
        self.lines: list[str] = []

    def play(self) -> list[str]:
        self.lines += bot_trades.trade(self.kit, self.view, self.rounds_left)
        opening = len(self.lines)
        if not self.is_final:
            self._build()
            actions.progress(self.kit, self.me)
        self._upgrade()
        steps: list[Callable[[], None]] = [self._use_actions, self._rush, self._feed, self._learn]
        for step in steps + ([] if self.is_final else [self._fortify, self._send_caravan]):
            step()
            self._upgrade()
        if not self.is_final:
            self.lines += bot_events.plan(self.kit, self.view, self.rounds_left)
            if not self.view.me.plan.hoped_for:
                self.lines += bot_trades.offer_ahead(self.kit, self.view, self.rounds_left)
        self._keep()
        return self.lines + ["pass"] * (len(self.lines) == opening)

    def _appraiser(self) -> Appraiser:
        return Appraiser(self.kit, self.realm, self.rounds_left)

    def _spare_silver(self) -> int:
        return self.realm.treasury["silver"] - (0 if self.is_final else 2 * _GOLD_IN_HAND)

    def _stock_up(self, good: Good, needed: int) -> bool:
        """Buy what is missing, if gold allows."""
        missing = needed - self.realm.treasury[good]
        if missing > 0:
            if actions.goods_price(self.kit, self.realm, missing)["silver"] > self._spare_silver():
                return False
            actions.buy(self.kit, self.me, good, missing)
            self.lines.append(f"buy {missing} {good}")
        return True

    def _build(self) -> None:
        kit, me = self.kit, self.me
        while True:
            appraiser, price = self._appraiser(), actions.build_price(kit, me)
            choices = [(appraiser.card(card), card) for card in me.held]
            if self.realm.treasury["gem"] and actions.WILD not in me.plan.used:
                choices.append((appraiser.side(kit.parts.wild[0]) - worth({"gem": 1}), actions.WILD))
            value, card = max(choices, default=(0.0, ""))
            unfed = max(0, self.realm.exhausted - self.realm.treasury["sup"] // 2)
            if value <= worth(price) * (0.9 + 0.5 * unfed) or (price and not self.realm.ready):
                return
            if not self._stock_up("mat", price.get("mat", 0)):
                return
            if card == actions.WILD:
                actions.take_wild(me)
                self.lines.append("wild")
                card = me.hand[-1]
            side = appraiser.best_side(card)
            actions.build(kit, me, Piece(card, side))
            self.lines.append(f"build {card} {side}")

    def _upgrade(self) -> None:
        while True:
            ways = [
                (self._merit(province, way), province, way)
                for province in PROVINCES
                for way in upgrades.ways_to_pay(self.kit, self.realm, province, self.view.round)
            ]
            if not ways or (best := max(ways, key=lambda one: one[0]))[0] <= 0:
                return
            upgrades.upgrade(self.kit, self.me, best[1], best[2])
            self.lines.append(upgrades.order_for(best[1], best[2]))

    def _merit(self, province: Province, way: upgrades.Payment) -> float:
        kit, level = self.kit, self.realm.levels[province]
        points = kit.parts.levels[level + 1].points - kit.parts.levels[level].points
        artisans = sum(kit.sides[piece.side].icon == "wild" for piece in way.spent)
        is_holder = kit.parts.levels[level + 1].cost.hold_next  # first, before its held icon is spent elsewhere
        if self.is_final:
            return points - 0.3 * artisans - worth(way.price) - 0.45 * way.price.get("pop", 0) + 0.01 + is_holder
        coming = any(kit.sides[piece.side].icon == ICON_OF[province] for piece in actions.queued(self.realm))
        stand_ins = (artisans + len(way.converters)) * (3 * coming + 0.3)
        return (
            points + 0.08 * self.rounds_left - stand_ins - 0.8 * artisans - worth(way.price) + is_holder * (not coming)
        )

    def _use_actions(self) -> None:
        realm = self.realm
        for source, ability in powers.abilities(self.kit, realm, "act"):
            is_idle = ("ready" in ability.do and not realm.exhausted) or (
                "spawn" in ability.do and (self.is_final or not realm.reserve)
            )
            is_worth_it = "ready" in ability.do or self.is_final or worth(ability.do) > worth(ability.cost)
            if is_worth_it and not is_idle and source not in self.me.plan.used and powers.can_pay(realm, ability.cost):
                actions.use(self.kit, self.me, source, ability)
                self.lines.append(f"use {source}")

    def _rush(self) -> None:
        """Only to bring an upgrade forward while its income still matters."""
        kit, realm = self.kit, self.realm
        for province in PROVINCES if self.rounds_left >= 3 else ():
            cost = upgrades.next_cost(kit, realm, province)
            if cost is None or self.view.round < cost.from_round:
                continue
            paid, steps = upgrades.payment(kit, realm, province), {}
            missing = sum(paid.missing.values())
            for piece in actions.queued(realm):
                if missing > 0 and kit.sides[piece.side].icon == ICON_OF[province]:
                    steps[piece] = actions.slot_of(realm, piece)
                    missing -= kit.sides[piece.side].icons
            price = actions.rush_price(kit, realm, steps)
            is_whole = missing <= 0 and not paid.lacks_held and set(paid.missing) == {ICON_OF[province]}
            if is_whole and sum(price.values()) == 1 < sum(steps.values()) and powers.can_pay(realm, price):
                actions.rush(kit, self.me, steps)
                self.lines.append(f"rush {' '.join(f'{piece.card} {count}' for piece, count in steps.items())}")
                self._upgrade()

    def _feed(self) -> None:
        kit, realm = self.kit, self.realm
        each = actions.feed_price(kit, realm, 1)["sup"]
        count = 0
        while count < realm.exhausted and self._stock_up("sup", each * (count + 1)):
            count += 1
        if count:
            actions.feed(kit, self.me, count)
            self.lines.append(f"feed {count}")

    def _quest_wants(self, goal: str) -> bool:
        realm = self.realm
        if not realm.quest or self.view.round > QUEST_ROUND:
            return False
        aims = zip(self.kit.parts.quests[realm.quest].goal, milestones.aims(self.kit, realm, realm.quest), strict=True)
        return any(key == goal and not aim.is_met for key, aim in aims)

    def _learn(self) -> None:
        kit, realm = self.kit, self.realm

        def merit(tile: str) -> float:
            abilities = kit.parts.knowledge[tile].abilities
            sieges = 0.3 * len(self.view.looming) * any("siege" in one.mod for one in abilities) * (len(realm.army) > 1)
            value = abilities_worth(abilities, self.rounds_left) + sieges * (self.rounds_left > 1)
            return value + 0.3 * self._quest_wants("knowledge") - worth(actions.tile_price(kit, realm, tile))

        while True:
            budget = self._spare_silver() + 2
            tiles = [
                one
                for one in actions.tiles_in_reach(kit, realm)
                if powers.can_pay(realm, actions.tile_price(kit, realm, one))
            ]
            tile = max(
                (one for one in tiles if 2 * actions.tile_price(kit, realm, one)["gold"] <= budget),
                key=merit,
                default="",
            )
            if not tile or merit(tile) <= 0:
                return
            actions.learn(kit, self.me, tile)
            self.lines.append(f"learn {tile}")

    def _fortify(self) -> None:
        kit, realm = self.kit, self.realm
        threats, count = likely_threats(kit, self.view), 0
        while count < realm.treasury["mat"] and realm.forts + count < powers.fort_capacity(kit, realm):
            damage = [expected_damage(kit, realm, threats, "defend", away=-2 * more) for more in (count, count + 1)]
            is_spare = realm.treasury["mat"] - count > 2 or self._quest_wants("forts")
            if (damage[0] - damage[1]) * DAMAGE < 0.12 and not is_spare:
                break
            count += 1
        if count:
            actions.fortify(self.me, count)
            self.lines.append(f"fortify {count}")

    def _send_caravan(self) -> None:
        realm = self.realm
        goods = sum(realm.treasury[good] for good in GOODS)
        is_worth_it = self.rounds_left >= 5 or goods > actions.FULL_LOAD or self._quest_wants("routes")
        if realm.caravan or not self.rounds_left or goods < actions.FULL_LOAD or not is_worth_it:
            return
        sup = min(realm.treasury["sup"], actions.FULL_LOAD)
        cargo: dict[Good, int] = {"mat": actions.FULL_LOAD - sup, "sup": sup}
        actions.send_caravan(self.me, cargo, self.view.round)
        self.lines.append(f"caravan {' '.join(f'{count} {good}' for good, count in cargo.items() if count)}")

    def _keep(self) -> None:
        held = self.me.held
        if len(held) > powers.stat(self.kit, self.realm, "hinterland") and self.rounds_left:
            self.lines.append(f"keep {' '.join(sorted(held, key=self._appraiser().card, reverse=True))}")
