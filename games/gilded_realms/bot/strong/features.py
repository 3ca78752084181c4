"""What counts towards a realm's final score. `weights.json` says by how much, except for what is in points already.

A name that ends in `_early` counts in full while four rounds or more are left, and fades to nothing in the last.
"""

from dataclasses import dataclass
from functools import lru_cache

from games.gilded_realms.bot.judgement import abilities_worth
from games.gilded_realms.bot.strong.prospects import Prospects
from games.gilded_realms.bot.strong.purse import Purse
from games.gilded_realms.bot.strong.talents import Talents
from games.gilded_realms.bot.strong.year_ahead import Venture, YearAhead
from games.gilded_realms.rules import cards, invasions, milestones, scoring
from games.gilded_realms.rules.components import ICON_OF
from games.gilded_realms.rules.config import QUEST_ROUND, RealmsConfig
from games.gilded_realms.rules.state import Player, Realm
from games.gilded_realms.rules.view import View

Features = dict[str, float]

UNIT_POINTS = _GEM_POINTS = 0.5
_URGENCY = 0.7
"""In the final action phase, what an upgrade that could be made counts for beside one that has been."""


def final_features(view: View, me: Player) -> Features:
    """Once nothing is left to chance. Rank breaks a tie, and spare money may yet make a point."""
    score = scoring.running_score(view.config, me.realm, view.phase)
    return {"score": score, "tie_break": (20 * me.realm.levels["inf"] + me.realm.treasury["silver"]) / 10_000}


def earliness(rounds_left: int) -> float:
    return min(4, rounds_left) / 4


@dataclass
class Outlook:
    """All that has been worked out about one position."""

    view: View
    year: YearAhead
    me: Player
    realm: Realm
    """With the advisor and the route that it is about to gain."""
    talents: Talents
    prospects: Prospects
    ventures: list[Venture]
    soon: Purse
    """Next round's."""
    whole: Purse
    """Over the rest of the game."""
    loot: float
    """The points in the cards that its raids may steal."""

    def __post_init__(self) -> None:
        self.rounds_left = self.view.rounds_left
        self.early = earliness(self.rounds_left)

    def features(self) -> Features:
        return self._provinces() | self._wealth() | self._debt() | self._cards() | self._arms()

    def _provinces(self) -> Features:
        me, realm, prospects = self.me, self.realm, self.prospects
        config, rounds_left, early = self.view.config, self.rounds_left, self.early
        points = sum([config.levels[level].points for level in realm.levels.values()])
        found = {
            "province_points": points,
            "prospects": prospects.points * (_URGENCY if self.view.phase == "final" else 1),
            "outlook_early": (points + prospects.points) * early,
            "icons_early": prospects.icons * early,
            "epic_icons_early": (prospects.icons + prospects.wilds) * early * config.is_epic,
            "icons_last_round": prospects.icons * (not me.plan.has_progressed and not rounds_left),
            "artisans_early": prospects.wilds * early,
            "converters_early": sum([2 if one.icon == "any" else 1 for one in self.talents.on("convert")]) * early,
            "quest": self._quest(),
        }
        waits = self._waits()
        for province, climb in prospects.climbs.items():
            level = realm.levels[province]
            rounds = [float(rounds_left)] * level
            for chance, lacks in zip(climb.chances, climb.lacking, strict=True):
                wait = max(waits.get(ICON_OF[province], 1), 1.5 + lacks if lacks else 0)
                rounds.append(chance * max(0, rounds_left - wait))
            found[f"{province}_level_rounds"] = sum(rounds)
            if province == "inf":
                found["core_rounds"] = sum(_gain_of_core(config, realm.faction, one) * rounds[one] for one in (0, 1))
        return found

    def _waits(self) -> dict[str | None, int]:
        """The rounds until the last queued card of each icon arrives."""
        slots = enumerate(self.realm.queue, 1 if self.me.plan.has_progressed else 0)
        return {self.view.config.sides[piece.side].icon: wait for wait, slot in slots for piece in slot}

    def _quest(self) -> float:
        """Roughly the chance of fulfilling it."""
        realm = self.realm
        if not realm.quest or self.view.round > QUEST_ROUND:
            return 0
        have, rounds = milestones.achievements(realm), QUEST_ROUND - self.view.round
        short = sum([max(0, 1 - have[goal] / need) for goal, need in self.view.config.quests[realm.quest].goal.items()])
        return float((rounds / (rounds + 2)) ** (2 * short))

    def _debt(self) -> Features:
        """Converters that cannot be paid for cost only the points that they would have brought."""
        debt, bill = max(0, -self.whole["silver"]), self.prospects.bill
        price = bill.silver + (bill.mat + bill.sup) * self.talents.stats["goods"] / 2
        share = min(1, 2 * debt / price) if price else 0
        return {"converters_unpaid": share * self.prospects.converted_points, "debt": max(0, debt - 2 * price)}

    def _wealth(self) -> Features:
        realm, soon, whole = self.realm, self.soon, self.whole
        early, silver = self.early, max(0, whole["silver"])
        gems_to_be_spent = sum([self.view.config.mods.get(piece.side, {}).get("gems", 0) for piece in realm.built])
        return {
            "silver": silver,
            "silver_early": _levelling_off(silver, 40) * early,
            "goods": whole["mat"] + whole["sup"],
            "mat_early": _levelling_off(whole["mat"], 15) * early,
            "sup_early": _levelling_off(whole["sup"], 15) * early,
            "silver_in_hand_early": _levelling_off(soon["silver"], 16) * early,
            "mat_in_hand_early": _levelling_off(soon["mat"], 4) * early,
            "sup_in_hand_early": _levelling_off(soon["sup"], 4) * early,
            "gem_points": (soon["gem"] + self.talents.stats["gems"] - gems_to_be_spent) * _GEM_POINTS,
            "gems_to_come": whole["gem"] - soon["gem"],
            "gems_in_hand": _levelling_off(soon["gem"], self.rounds_left),
            "gem_cards": gems_to_be_spent,
            "det_early": _levelling_off(soon["det"], 3) * early,
            "exhausted": realm.exhausted * (self.view.phase != "final"),
            "routes_early": len(realm.routes) * early,
            "cheaper_study": -self.talents.stats["study"] * self.rounds_left,
            "faction_buildings": whole["spawn"],
        }

    def _cards(self) -> Features:
        me, soon, whole = self.me, self.soon, self.whole
        config, rounds_left, stats = self.view.config, self.rounds_left, self.talents.stats
        wanted = {ICON_OF[one] for one, climb in self.prospects.climbs.items() if climb.lacking and climb.lacking[-1]}
        icons = [max([side.icons for side in config.sides_of(card) if side.icon in wanted] or [0]) for card in me.held]
        icons = sorted(icons, reverse=True)[: stats["hinterland"]]
        has_future = rounds_left > 0
        draws = soon["draw"] + (whole["draw"] - soon["draw"]) * max(0, rounds_left - 1) / max(1, rounds_left)
        spare_cards = max(0, len(icons) + draws + (cards.SHARE - stats["builds"] + 0.5) * rounds_left) * has_future
        affordable = min(whole["mat"] / stats["extra"], whole["sup"] / stats["feed"]) + 0.3 * rounds_left
        return {
            "cards_kept": len(icons) * has_future,
            "icons_kept": sum(icons) * has_future,
            "draws": draws * has_future,
            "extra_builds": _levelling_off(affordable, spare_cards),
            "free_builds": stats["builds"] * rounds_left,
            "capstones_kept": min(2, config.count_capstones(me.held)),
        }

    def _arms(self) -> Features:
        me, realm, ventures = self.me, self.realm, self.ventures
        config, rounds_left, early, stats = self.view.config, self.rounds_left, self.early, self.talents.stats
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
        return {
            "unit_points": len(units) * UNIT_POINTS,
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
            "loot": self.loot,
        }


@lru_cache(maxsize=32)
def _gain_of_core(config: RealmsConfig, faction: str, level: int) -> float:
    """The points a round from advancing the core advisor past this level."""
    core, rounds = config.factions[faction].core, 5
    return (abilities_worth(core[level + 1], rounds) - abilities_worth(core[level], rounds)) / rounds


def _levelling_off(amount: float, limit: float) -> float:
    """About `amount` while that is small, and never more than `limit`."""
    return amount * limit / (amount + limit) if amount > 0 else 0
