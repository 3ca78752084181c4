"""Majorities, the three scorings and the result (GRA-35 to GRA-43, GRA-47, GRA-48). All of it is public."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from games.granada.rules.city import Layout
from games.granada.rules.components import BUILDING_TYPES, BuildingType, Face
from games.granada.rules.state import FINAL_SCORING, Scoring, State
from games.granada.rules.view import View, view_of
from pbem.engine import Result, ScoreRow, Standing, listed, ordinal, standings_by, who


class Holding(NamedTuple):
    """One owner's buildings of one type."""

    buildings: int
    dearest: int
    seat: int | None
    """None is Dirk."""


def rankings(view: View) -> dict[BuildingType, list[Holding]]:
    """For each type, those who have any, best first."""
    prices: dict[BuildingType, dict[int | None, list[int]]] = {kind: {} for kind in BUILDING_TYPES}
    for seat, player in enumerate(view.players):
        for building in player.city:
            prices[building.tile.face.type].setdefault(seat, []).append(building.tile.face.price)
    for tile in view.dirk or ():
        prices[tile.face.type].setdefault(None, []).append(tile.face.price)
    return {
        kind: sorted((Holding(len(owned), max(owned), owner) for owner, owned in owners.items()), reverse=True)
        for kind, owners in prices.items()
    }


def type_value(ranking: Sequence[Holding]) -> int:
    """N in the rules (GRA-40)."""
    return sum(holding.buildings for holding in ranking)


def holding_with(face: Face, ranking: Sequence[Holding], seat: int | None) -> Holding:
    """The seat's holding of that type, once it has built this face too."""
    mine = next((holding for holding in ranking if holding.seat == seat), Holding(0, 0, seat))
    return Holding(mine.buildings + 1, max(mine.dearest, face.price), seat)


def score(view: View, number: int) -> Scoring:
    """What scoring 1, 2 or 3 would pay now. Scoring k pays k places: k times N, and N less for each place down."""
    buildings = []
    for ranking in rankings(view).values():
        points = [0] * len(view.players)
        for rank, holding in enumerate(ranking[:number]):
            if holding.seat is not None and not view.players[holding.seat].resigned:
                points[holding.seat] = (number - rank) * type_value(ranking)
        buildings.append(tuple(points))
    rule = view.config.moat_rule
    moats = (0 if player.resigned else Layout.of(player.city).moat_points(rule) for player in view.players)
    return Scoring(number, tuple(buildings), tuple(moats))


def totals_if_ended_now(view: View) -> list[int]:
    """By seat, with the last scoring added if it is still to come."""
    seats = range(len(view.players))
    if view.phase == "over":
        return [view.score(seat) for seat in seats]
    last_scoring = score(view, FINAL_SCORING)
    return [view.score(seat) + last_scoring.points(seat) for seat in seats]


def own_total(view: View) -> int:
    assert view.seat is not None
    return totals_if_ended_now(view)[view.seat]


def result_of(state: State) -> Result | None:
    if state.phase != "over":
        return None
    view, seats = view_of(state, None), range(len(state.players))
    totals = [view.score(seat) for seat in seats]
    rows = []
    for scoring in state.scorings:
        rows.append(ScoreRow(f"Scoring {scoring.number}: buildings", [scoring.building_points(s) for s in seats]))
        rows.append(ScoreRow(f"Scoring {scoring.number}: moats", list(scoring.moats)))
    rows.append(ScoreRow("Total", totals, is_sum=True))
    standings = standings_by(totals, resigned=state.resigned)
    return Result(standings, rows, " ".join([why_it_ended(state), *_ties(standings)]))


def _ties(standings: Sequence[Standing]) -> Iterator[str]:
    for place, group in groupby(standings, key=lambda standing: standing.place):
        level = [who(standing.seat) for standing in group]
        if len(level) > 1:
            yield f"{listed(level)} are level and share {ordinal(place)} place: there is no tie-break (GRA-48)."


def why_it_ended(state: State) -> str:
    if state.ending == "abandoned":
        return f"Everyone but {who(state.remaining_seats[0])} resigned."
    if state.ending == "stalled":
        return f"Nobody bought a tile for {state.config.idle_limit} turns in a row."
    return "The bag ran out, so the market could not be refilled."
