"""The final count (GIL-89 to GIL-93, GIL-98, GIL-103)."""

from itertools import pairwise

from msgspec.structs import replace

from games.gilded_realms.rules import powers
from games.gilded_realms.rules.config import RealmsConfig
from games.gilded_realms.rules.log_words import PROVINCE_NAMES
from games.gilded_realms.rules.state import GOODS, Phase, Realm, State
from games.gilded_realms.rules.view import View
from pbem.engine import Result, ScoreRow, TieBreak, standings_by, who

SILVER_PER_GEM = 10
_MOST_CAPSTONE_POINTS = 2


def gem_sources(config: RealmsConfig, realm: Realm) -> dict[str, int]:
    return {
        "tokens": realm.treasury["gem"],
        "cards and knowledge": powers.stat(config, realm, "gems"),
        "gold": realm.treasury["silver"] // SILVER_PER_GEM,
    }


def points(config: RealmsConfig, realm: Realm) -> dict[str, int]:
    rows = {PROVINCE_NAMES[key].title(): config.levels[level].points for key, level in realm.levels.items()}
    rows["Army, 1 per 2 units"] = len(realm.army) // 2
    rows["Gems, 1 per 2"] = sum(gem_sources(config, realm).values()) // 2
    if config.is_epic:
        rows["Capstones kept"] = min(_MOST_CAPSTONE_POINTS, config.count_capstones(realm.hinterland))
    rows["Exhausted pop"] = -realm.exhausted
    return rows


def score(config: RealmsConfig, realm: Realm) -> int:
    return sum(points(config, realm).values())


def with_goods_sold(treasury: dict[str, int]) -> dict[str, int]:
    """GIL-88: each leftover good becomes 1 silver."""
    return treasury | dict.fromkeys(GOODS, 0) | {"silver": treasury["silver"] + sum(treasury[good] for good in GOODS)}


def running_score(config: RealmsConfig, realm: Realm, phase: Phase) -> int:
    """In the final action phase, the sale of leftover goods is all that is still to come, so it counts."""
    return score(config, replace(realm, treasury=with_goods_sold(realm.treasury)) if phase == "final" else realm)


def own_score(view: View) -> int:
    return running_score(view.config, view.realm, view.phase)


def result_of(state: State) -> Result | None:
    if state.phase != "over":
        return None
    realms = state.realms
    ranked = [realms[seat] for seat in state.rank]
    stayed = sorted((realm for realm in ranked if realm.left_at is None), key=lambda realm: -score(state.config, realm))
    left = [realm for realm in reversed(ranked) if realm.left_at is not None]
    left.sort(key=lambda realm: realm.left_at or 0)
    scores = [score(state.config, realm) for realm in realms]
    by_rank = TieBreak("the higher rank", [-state.rank.index(realm.seat) for realm in realms])
    standings = standings_by(scores, [by_rank], resigned=[realm.seat for realm in left])
    if not stayed and not state.config.is_solo:  # nobody takes first place
        standings = [replace(one, place=one.place + 1) for one in standings]
    columns = [points(state.config, realm) for realm in realms]
    breakdown = [ScoreRow(label, [column[label] for column in columns]) for label in columns[0]]
    breakdown.append(ScoreRow("Total", scores, is_sum=True))
    return Result(standings, breakdown, _ending(state.config, stayed))


def _ending(config: RealmsConfig, stayed: list[Realm]) -> str:
    if not stayed:
        return "Every ruler has left the game, so nobody wins."
    best = score(config, stayed[0])
    if config.is_solo:
        verdict = "wins" if best >= config.solo_target else "loses to the Regent"
        return f"With a score of {best} against a target of {config.solo_target}, {who(stayed[0].seat)} {verdict}."
    if len(stayed) == 1:
        return f"Only {who(stayed[0].seat)} is left in the game."
    ties = [_tie(config, ahead, behind) for ahead, behind in pairwise(stayed)]
    return " ".join([f"The {config.rounds} years are over, and the realms have been counted.", *filter(None, ties)])


def _tie(config: RealmsConfig, ahead: Realm, behind: Realm) -> str:
    if score(config, ahead) != score(config, behind):
        return ""
    if ahead.levels["inf"] > behind.levels["inf"]:
        reason = f"influence {ahead.levels['inf']} against {behind.levels['inf']}"
    else:
        reason = f"with equal influence, the {config.factions[ahead.faction].name} ranks first"
    return f"{who(ahead.seat)} wins the tie with {who(behind.seat)} by the higher rank: {reason}."
