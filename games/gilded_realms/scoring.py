"""The final count (GIL-89 to GIL-93, GIL-98, GIL-103)."""

from msgspec.structs import replace

from games.gilded_realms import powers
from games.gilded_realms.kit import Kit
from games.gilded_realms.state import GOODS, Phase, Realm, State
from games.gilded_realms.wording import PROVINCE_NAMES
from pbem.engine import Result, ScoreRow, Standing, who

SILVER_PER_GEM = 10
_MOST_CAPSTONE_POINTS = 2


def gem_sources(kit: Kit, realm: Realm) -> dict[str, int]:
    return {
        "tokens": realm.treasury["gem"],
        "cards and knowledge": powers.stat(kit, realm, "gems"),
        "gold": realm.treasury["silver"] // SILVER_PER_GEM,
    }


def points(kit: Kit, realm: Realm) -> dict[str, int]:
    rows = {PROVINCE_NAMES[key].title(): kit.parts.levels[level].points for key, level in realm.levels.items()}
    rows["Army, 1 per 2 units"] = len(realm.army) // 2
    rows["Gems, 1 per 2"] = sum(gem_sources(kit, realm).values()) // 2
    if kit.is_epic:
        rows["Capstones kept"] = min(_MOST_CAPSTONE_POINTS, sum(card in kit.capstones for card in realm.hinterland))
    rows["Exhausted pop"] = -realm.exhausted
    return rows


def score(kit: Kit, realm: Realm) -> int:
    return sum(points(kit, realm).values())


def with_goods_sold(treasury: dict[str, int]) -> dict[str, int]:
    """GIL-88: each leftover good becomes 1 silver."""
    return treasury | dict.fromkeys(GOODS, 0) | {"silver": treasury["silver"] + sum(treasury[good] for good in GOODS)}


def running_score(kit: Kit, realm: Realm, phase: Phase) -> int:
    """In the final action phase, the sale of leftover goods is all that is still to come, so it counts."""
    return score(kit, replace(realm, treasury=with_goods_sold(realm.treasury)) if phase == "final" else realm)


def result_of(kit: Kit, state: State) -> Result | None:
    if state.phase != "over":
        return None
    realms = [player.realm for player in state.players]
    ranked = [realms[seat] for seat in state.rank]
    stayed = sorted((realm for realm in ranked if realm.left_at is None), key=lambda realm: -score(kit, realm))
    left = sorted((realm for realm in ranked if realm.left_at is not None), key=lambda realm: -(realm.left_at or 0))
    first_place = 1 if stayed or kit.is_solo else 2
    standings = [Standing(one.seat, place, score(kit, one)) for place, one in enumerate(stayed + left, first_place)]
    columns = [points(kit, realm) for realm in realms]
    breakdown = [ScoreRow(label, [column[label] for column in columns]) for label in columns[0]]
    breakdown.append(ScoreRow("Total", [score(kit, realm) for realm in realms], is_sum=True))
    return Result(standings, breakdown, _ending(kit, stayed))


def _ending(kit: Kit, stayed: list[Realm]) -> str:
    if not stayed:
        return "Every ruler has left the game, so nobody wins."
    best = score(kit, stayed[0])
    if kit.is_solo:
        verdict = "wins" if best >= kit.solo_target else "loses to the Regent"
        return f"With a score of {best} against a target of {kit.solo_target}, {who(stayed[0].seat)} {verdict}."
    if len(stayed) == 1:
        return f"Only {who(stayed[0].seat)} is left in the game."
    tie = " The tie for first place goes to the higher rank." if score(kit, stayed[1]) == best else ""
    return f"The {kit.rounds} years are over, and the realms have been counted.{tie}"
