"""The judgement of a player's position, and of single cards and gains, for one view."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from games.gilded_realms.bot.strong import purse, year_ahead
from games.gilded_realms.bot.strong.features import UNIT_POINTS, Features, Outlook, earliness
from games.gilded_realms.bot.strong.prospects import Prospects, icon_supply, prospects_of
from games.gilded_realms.bot.strong.talents import Talents, talents_of
from games.gilded_realms.bot.strong.year_ahead import Venture, YearAhead
from games.gilded_realms.rules import caravans, invasions, milestones, powers, setting_up, year
from games.gilded_realms.rules.config import id_order
from games.gilded_realms.rules.state import Player, Realm
from games.gilded_realms.rules.view import View

K = TypeVar("K", bound=str)

_ICON_POINTS = 0.6


class Judge:
    """For one view, and any way that its reader's turn may go."""

    def __init__(self, view: View, weigh: Callable[[Features], float]) -> None:
        self._weigh = weigh
        self.view, self.config, self.year = view, view.config, YearAhead(view)
        self.rounds_left = view.rounds_left
        self._known_prospects: dict[object, Prospects] = {}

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
        loot = sum([venture.chance * self._loot(realm, venture) for venture in ventures])
        return Outlook(self.view, self.year, me, realm, talents, prospects, ventures, soon, whole, loot).features()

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
            return UNIT_POINTS
        talents = talents_of(self.config, realm)
        before, after = self._prospects(realm, talents), self._prospects(realm, talents, [key])
        icons = after.icons - before.icons + after.wilds - before.wilds
        patience = earliness(self.rounds_left) / 2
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
            supply = icon_supply(self.config, self.rounds_left, is_building=is_building)
            self._known_prospects[known_as] = prospects_of(self.config, realm, talents, sides, supply)
        return self._known_prospects[known_as]

    def _loot(self, realm: Realm, venture: Venture) -> float:
        if venture.built_as:
            return self.side_gain(realm, venture.built_as)
        return self.card_gain(realm, venture.card) / 2 if venture.card and self.rounds_left else 0
