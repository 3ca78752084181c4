"""What counts towards a realm's final score. `weights.json` says by how much.

A name that ends in `_early` counts in full while four rounds or more are left, and fades to nothing in the last.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TypeVar

from games.gilded_realms.bot.judgement import abilities_worth
from games.gilded_realms.bot.strong import purse, year_ahead
from games.gilded_realms.bot.strong.prospects import Prospects, icon_supply, prospects_of
from games.gilded_realms.bot.strong.purse import Purse
from games.gilded_realms.bot.strong.talents import Talents, talents_of
from games.gilded_realms.bot.strong.year_ahead import Venture, YearAhead
from games.gilded_realms.rules import caravans, cards, invasions, milestones, powers, scoring, setting_up, year
from games.gilded_realms.rules.components import ICON_OF
from games.gilded_realms.rules.config import QUEST_ROUND, id_order
from games.gilded_realms.rules.state import Player, Realm
from games.gilded_realms.rules.view import View

K = TypeVar("K", bound=str)

Features = dict[str, float]

_UNIT_POINTS = 0.5
_ICON_POINTS = 0.6
_URGENCY = 0.7
"""In the final action phase, what an upgrade that could be made counts for beside one that has been."""


def final_features(view: View, me: Player) -> Features:
    """Once nothing is left to chance. Rank breaks a tie, and spare money may yet make a point."""
    score = scoring.running_score(view.config, me.realm, view.phase)
    return {"score": score, "tie_break": (20 * me.realm.levels["inf"] + me.realm.treasury["silver"]) / 10_000}


class Judge:
    """For one view, and any way that its reader's turn may go."""

    def __init__(self, view: View, weigh: Callable[[Features], float]) -> None:
        self._weigh = weigh
        self.view, self.config, self.year = view, view.config, YearAhead(view)
        self.rounds_left = view.rounds_left
        self._early = min(4, self.rounds_left) / 4
        self._known_prospects: dict[object, Prospects] = {}
        self._core_gain = cache(self._gain_of_core)

    def features(self, me: Player) -> Features:
        me = self.after_answer(me)
        realm = self._realm_after_the_round(me)
        talents = talents_of(self.config, realm)
        prospects = self._prospects(realm, talents, is_building=not me.plan.has_progressed)
        ventures = list(year_ahead.ventures(self.view, me)) if me.plan.campaigns and self.view.phase == "round" else []
        soon = purse.next_round(self.view, me, realm, talents)
        soon.add(self.year.bonuses[me.plan.stance or "defend"])
        for venture in ventures:
            soon.add(venture.gains)
            soon["ready"] -= venture.chance if venture.built_as else 0
        whole = purse.whole_game(self.view, me, realm, talents, soon, prospects.bill)
        return {
            **self._provinces(me, realm, talents, prospects),
            **self._wealth(realm, talents, soon, whole),
            **self._debt(talents, prospects, whole),
            **self._cards(me, realm, talents, prospects, soon, whole),
            **self._arms(me, realm, talents, ventures, soon),
        }

    def points(self, me: Player) -> float:
        return self._weigh(self.features(me))

    def points_with(self, me: Player, gains: Mapping[K, int]) -> float:
        """An amount below 0 is a loss."""
        richer = me.copy()
        powers.gain(self.config, richer.realm, gains)
        return self.points(richer)

    def after_answer(self, me: Player) -> Player:
        """Setup, a boon and an invasion are answered by wishes, which the rules would carry out only at the close."""
        view, config = self.view, self.config
        if view.phase not in ("setup", "boon", "pause"):
            return me
        me = me.copy()
        if view.phase == "setup":
            me.realm.faction = next(iter(config.factions))  # not dealt yet, so any will do to compare quests
            setting_up.found(config, me)
        elif view.phase == "boon":
            gains = year.boon_gains(year.revealed_event(view), me.plan.lists.get("boon", []), me.plan.stance)
            powers.gain(config, me.realm, gains)
        else:
            invasions.bear(config, me.realm, invasions.stand_against(config, me, view.common_threat))
        return me

    def side_gain(self, realm: Realm, key: str) -> float:
        """Roughly the points that building this side would add."""
        if self.config.sides[key].die:
            return _UNIT_POINTS
        talents = talents_of(self.config, realm)
        before, after = self._prospects(realm, talents), self._prospects(realm, talents, [key])
        icons = after.icons - before.icons + after.wilds - before.wilds
        patience = self._early / 2
        return (1 - patience) * (after.net_points - before.net_points) + patience * _ICON_POINTS * icons

    def best_side(self, realm: Realm, card: str) -> str:
        return max(self.config.faces(card), key=lambda side: self.side_gain(realm, side))

    def card_gain(self, realm: Realm, card: str) -> float:
        return max(self.side_gain(realm, side) for side in self.config.faces(card))

    def _realm_after_the_round(self, me: Player) -> Realm:
        """With any new advisor, and with the route that its caravan is out to open."""
        view, realm = self.view, me.realm
        if view.appoints_advisor or realm.caravan:
            realm = milestones.at_the_event(self.config, me, view.round if view.phase == "round" else 0)
        wishes = me.plan.lists.get("route", [])
        if realm.caravan and (kind := caravans.chosen_route(self.config, realm, view.market, wishes)):
            realm.routes.append(min(self.config.routes[kind].tokens, key=id_order))
        return realm

    def _prospects(
        self, realm: Realm, talents: Talents, more: Sequence[str] = (), *, is_building: bool = False
    ) -> Prospects:
        keys = sorted([piece.side for piece in (*realm.territory, *realm.queued) if self.config.sides[piece.side].icon])
        known_as = (*keys, *more, *realm.levels.values(), talents.terms_of_conversion, is_building)
        if known_as not in self._known_prospects:
            sides = [self.config.sides[key] for key in (*keys, *more)]
            supply = icon_supply(self.rounds_left, is_building=is_building)
            self._known_prospects[known_as] = prospects_of(self.config, realm, talents, sides, supply)
        return self._known_prospects[known_as]

    def _provinces(self, me: Player, realm: Realm, talents: Talents, prospects: Prospects) -> Features:
        config, early = self.config, self._early
        points = sum([config.levels[level].points for level in realm.levels.values()])
        found = {
            "province_points": points,
            "prospects": prospects.points * (_URGENCY if self.view.phase == "final" else 1),
            "outlook_early": (points + prospects.points) * early,
            "icons_early": prospects.icons * early,
            "icons_last_round": prospects.icons * (not me.plan.has_progressed and not self.rounds_left),
            "artisans_early": prospects.wilds * early,
            "converters_early": sum([2 if one.icon == "any" else 1 for one in talents.on("convert")]) * early,
            "quest": self._quest(realm),
        }
        waits = self._waits(me, realm)
        for province, climb in prospects.climbs.items():
            level = realm.levels[province]
            rounds = [float(self.rounds_left)] * level
            for chance, lacks in zip(climb.chances, climb.lacking, strict=True):
                wait = max(waits.get(ICON_OF[province], 1), 1.5 + lacks if lacks else 0)
                rounds.append(chance * max(0, self.rounds_left - wait))
            found[f"{province}_level_rounds"] = sum(rounds)
            if province == "inf":
                found["core_rounds"] = sum([self._core_gain(realm.faction, one) * rounds[one] for one in range(2)])
        return found

    def _waits(self, me: Player, realm: Realm) -> dict[str | None, int]:
        """The rounds until the last queued card of each icon arrives."""
        slots = enumerate(realm.queue, 1 if me.plan.has_progressed else 0)
        return {self.config.sides[piece.side].icon: wait for wait, slot in slots for piece in slot}

    def _gain_of_core(self, faction: str, level: int) -> float:
        """A round, from advancing the core advisor past this level."""
        core, rounds = self.config.factions[faction].core, 5
        return (abilities_worth(core[level + 1], rounds) - abilities_worth(core[level], rounds)) / rounds

    def _quest(self, realm: Realm) -> float:
        """Roughly the chance of fulfilling it."""
        if not realm.quest:
            return 0
        have, rounds = milestones.achievements(realm), QUEST_ROUND - self.view.round
        short = sum([max(0, 1 - have[goal] / need) for goal, need in self.config.quests[realm.quest].goal.items()])
        return float((rounds / (rounds + 2)) ** (2 * short))

    def _debt(self, talents: Talents, prospects: Prospects, whole: Purse) -> Features:
        """Converters that cannot be paid for cost only the points that they would have brought."""
        debt, bill = max(0, -whole["silver"]), prospects.bill
        price = bill.silver + (bill.mat + bill.sup) * talents.stats["goods"] / 2
        share = min(1, 2 * debt / price) if price else 0
        return {"converters_unpaid": share * prospects.converted_points, "debt": max(0, debt - 2 * price)}

    def _wealth(self, realm: Realm, talents: Talents, soon: Purse, whole: Purse) -> Features:
        early, silver = self._early, max(0, whole["silver"])
        gems_to_be_spent = sum([self.config.mods.get(piece.side, {}).get("gems", 0) for piece in realm.built])
        return {
            "silver": silver,
            "silver_early": _levelling_off(silver, 40) * early,
            "goods": whole["mat"] + whole["sup"],
            "mat_early": _levelling_off(whole["mat"], 15) * early,
            "sup_early": _levelling_off(whole["sup"], 15) * early,
            "silver_in_hand_early": _levelling_off(soon["silver"], 16) * early,
            "mat_in_hand_early": _levelling_off(soon["mat"], 4) * early,
            "sup_in_hand_early": _levelling_off(soon["sup"], 4) * early,
            "gems": whole["gem"] + talents.stats["gems"] - gems_to_be_spent,
            "gems_in_hand": _levelling_off(soon["gem"], self.rounds_left),
            "gem_cards": gems_to_be_spent,
            "det_early": _levelling_off(soon["det"], 3) * early,
            "exhausted": realm.exhausted * (self.view.phase != "final"),
            "routes_early": len(realm.routes) * early,
            "cheaper_study": -talents.stats["study"] * self.rounds_left,
            "faction_buildings": whole["spawn"],
        }

    def _cards(
        self, me: Player, realm: Realm, talents: Talents, prospects: Prospects, soon: Purse, whole: Purse
    ) -> Features:
        config, rounds_left, stats = self.config, self.rounds_left, talents.stats
        is_building = not me.plan.has_progressed
        kept = me.held[: stats["hinterland"]]
        if len(kept) < len(me.held) or "discard" in me.plan.lists:
            kept = [card for card in me.held if card not in me.plan.lists.get("discard", ())]
        wanted = {ICON_OF[one] for one, climb in prospects.climbs.items() if climb.lacking and climb.lacking[-1]}
        icons = [max([side.icons for side in config.sides_of(card) if side.icon in wanted] or [0]) for card in kept]
        icons = sorted(icons, reverse=True)[: stats["hinterland"]]
        has_future = rounds_left > 0
        draws = soon["draw"] + (whole["draw"] - soon["draw"]) * max(0, rounds_left - 1) / max(1, rounds_left)
        spare_cards = max(0, len(icons) + draws + (cards.SHARE - stats["builds"] + 0.5) * rounds_left) * has_future
        affordable = min(whole["mat"] / stats["extra"], whole["sup"] / stats["feed"]) + 0.3 * rounds_left
        return {
            "cards_kept": len(icons) * has_future,
            "icons_kept": sum(icons) * (has_future or is_building),
            "draws": draws * has_future,
            "extra_builds": _levelling_off(affordable, spare_cards),
            "free_builds": stats["builds"] * rounds_left,
            "capstones_kept": min(2, config.count_capstones(kept)),
        }

    def _arms(self, me: Player, realm: Realm, talents: Talents, ventures: list[Venture], soon: Purse) -> Features:
        config, rounds_left, early, stats = self.config, self.rounds_left, self._early, talents.stats
        away = [unit for venture in ventures for unit in venture.units]
        home = [config.sides[unit.side] for unit in realm.army if unit not in away]
        coming = [side for piece in realm.queued if (side := config.sides[piece.side]).die]
        units = [*home, *coming, *[config.sides[unit.side] for unit in away]]
        innate = config.levels[realm.levels["mil"]].shields + stats["shields"] - stats["threat"]
        free = innate + invasions.STANCE_SHIELDS[me.plan.stance or "defend"] - invasions.POP_THREAT * realm.exhausted
        free -= 2 * config.count_capstones(me.held)
        spare = invasions.FORT_SHIELDS * realm.forts + sum([side.shields for side in home])
        damage = self.year.threat_beyond(free + spare)
        goods = realm.treasury["silver"] // 2 + realm.treasury["mat"] + realm.treasury["sup"]
        looming = invasions.looming_threat(config, self.view.looming)
        loot = [self._loot(realm, venture) * venture.chance for venture in ventures]
        return {
            "units": len(units),
            "army_early": _levelling_off(len(units), 4) * early,
            "units_away": len(away) * min(2, rounds_left),
            "unit_shields_early": _levelling_off(sum([side.shields for side in units]), 10) * early,
            "forts_early": realm.forts * early,
            "innate_shields": (innate - looming + sum([one.threat_removed for one in ventures])) * rounds_left,
            "attack_bonus": stats["attack"] * rounds_left,
            "sieges": min(1, stats["siege"]) * _levelling_off(len(units), 4) * (len(self.view.looming) + 1) * early,
            "damage": damage,
            "damage_early": damage * early,
            "damage_beyond_goods": self.year.threat_beyond(free + spare + goods),
            "shields_spent_early": (self.year.threat_beyond(free) - damage) * early,
            "loot": sum(loot),
        }

    def _loot(self, realm: Realm, venture: Venture) -> float:
        if venture.built_as:
            return self.side_gain(realm, venture.built_as)
        return self.card_gain(realm, venture.card) / 2 if venture.card and self.rounds_left else 0


def _levelling_off(amount: float, limit: float) -> float:
    """About `amount` while that is small, and never more than `limit`."""
    return amount * limit / (amount + limit) if amount > 0 else 0
