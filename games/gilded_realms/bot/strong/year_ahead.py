"""What the rest of this round is likely to bring a realm: the year's event, and its own campaigns."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from games.gilded_realms.bot.strong import odds
from games.gilded_realms.rules import campaigns, dice, invasions, powers, regent, year
from games.gilded_realms.rules.components import STANCES, Stance
from games.gilded_realms.rules.state import REGENT, Campaign, Piece, Player, seat_of
from games.gilded_realms.rules.view import View

Goods = dict[str, float]

_RIVALS_DEFEND = 0.3
"""The share of rounds in which a rival is taken to choose that stance."""


class YearAhead:
    def __init__(self, view: View) -> None:
        events = year.possible_events(view) if view.phase in ("round", "route") else []
        looming = invasions.looming_threat(view.config, view.looming)
        self._threats = [
            (invasions.event_threat(event, view.round) + looming + marks, chance / len(events))
            for event in events
            if event.threat
            for marks, chance in odds.spread(view.config, ("red",) * event.red_dice).items()
        ]
        self.boons = [event for event in events if event.options]
        self.bonuses: dict[Stance, Goods] = {stance: {} for stance in STANCES}
        for event in self.boons:
            for stance, gains in event.bonus.items():
                for kind, count in gains.items():
                    self.bonuses[stance][kind] = self.bonuses[stance].get(kind, 0) + count / len(events)
        self.threat_beyond = cache(self._threat_beyond)

    def _threat_beyond(self, shields: int) -> float:
        return sum(chance * (threat - shields) for threat, chance in self._threats if threat > shields)


@dataclass(frozen=True)
class Venture:
    """What one campaign brings on average."""

    units: list[Piece]
    chance: float
    """Of a win."""
    gains: Goods
    card: str | None = None
    """The one that a win steals."""
    built_as: str | None = None
    threat_removed: float = 0


def ventures(view: View, me: Player) -> Iterator[Venture]:
    """For each campaign that is planned and can be launched. Fallbacks are left out."""
    home, det = me.realm.army, me.realm.treasury["det"]
    for campaign in me.plan.campaigns:
        if not campaign.is_fallback and (units := campaigns.muster(view.config, home, campaign)):
            home = [unit for unit in home if unit not in units]
            spent = min(det, campaign.det)
            det -= spent
            bonus = spent + powers.stat(view.config, me.realm, "attack", units)
            venture = (_siege if campaign.is_siege else _raid)(view, campaign, units, bonus)
            spoils = powers.yields(view.config, me.realm, "win", "attack", units)
            for share, gains in ((1, {"gold": 1, "det": -spent}), (venture.chance, spoils)):
                for kind, count in gains.items():
                    venture.gains[kind] = venture.gains.get(kind, 0) + share * count
            yield venture


def _consolation(chance: float) -> Goods:
    return {kind: chance * count for kind, count in campaigns.CONSOLATION.items()}


def _siege(view: View, campaign: Campaign, units: list[Piece], bonus: int) -> Venture:
    config, event = view.config, view.config.events[str(campaign.target)]
    assert event.siege is not None
    rolled = tuple(dice.dice_of(config, units))
    has_rewards = any(one.event == campaign.target and one.has_rewards for one in view.looming)
    falls = odds.chance_to_reach(config, rolled, event.siege.top - bonus)
    wins = odds.chance_to_reach(config, rolled, event.siege.middle - bonus) if has_rewards else falls
    gains = _consolation(1 - wins) | {"gem": falls}
    for kind, count in event.siege.rewards.items() if has_rewards else ():
        gains[kind] = gains.get(kind, 0) + wins * count
    return Venture(units, wins, gains, threat_removed=falls * event.threat)


def _raid(view: View, campaign: Campaign, units: list[Piece], bonus: int) -> Venture:
    config, seat = view.config, seat_of(campaign.target, view.realms)
    if seat is None or seat == REGENT:
        guard, hinterland, has_cargo = regent.dice(view.round), view.regent, False
        defends = float(regent.stance(view.round) == "defend")
    else:
        rival = view.realms[seat]
        guard, defends = dice.defence_dice(config, rival.army), _RIVALS_DEFEND
        hinterland, has_cargo = rival.hinterland, campaigns.has_cargo(rival)
        bonus -= powers.stat(config, rival, "defence") + min(1, rival.treasury["det"])
    rolled = tuple(dice.dice_of(config, units))
    chance = sum(
        share * odds.chance_to_beat(config, rolled, tuple(guard), edge)
        for share, edge in ((defends, bonus - 1), (1 - defends, bonus))
    )
    gains = _consolation(1 - chance)
    wish, card = campaigns.wished_loot(config, campaign, hinterland, can_rob=has_cargo)
    if card:
        return Venture(units, chance, gains, card, campaign.build if campaign.build in config.faces(card) else None)
    if wish:
        gains["mat" if wish == "cargo mat" else "sup"] = chance * campaigns.CARGO_TAKEN
    else:
        gains["gold"] += chance
    return Venture(units, chance, gains)
