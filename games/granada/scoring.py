"""Majorities, the three scorings and the result (GRA-35 to GRA-43, GRA-47, GRA-48). All of it is public."""

from collections.abc import Sequence
from typing import NamedTuple

from games.granada.city import Layout
from games.granada.state import IDLE_ROUNDS, Scoring, State
from games.granada.tiles import BUILDING_TYPES, BuildingType
from games.granada.view import View, view_of
from pbem.engine import Result, ScoreRow, Standing, who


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


def score(view: View, number: int) -> Scoring:
    """What scoring 1, 2 or 3 would pay now. Scoring k pays k places: k times N, and N less for each place down."""
    buildings = []
    for ranking in rankings(view).values():
        points = [0] * len(view.players)
        for rank, holding in enumerate(ranking[:number]):
            if holding.seat is not None and not view.players[holding.seat].resigned:
                points[holding.seat] = (number - rank) * type_value(ranking)
        buildings.append(tuple(points))
    moats = (0 if player.resigned else Layout.of(player.city).moat_points(view.moat_rule) for player in view.players)
    return Scoring(number, tuple(buildings), tuple(moats))


def result_of(state: State) -> Result | None:
    if state.phase != "over":
        return None
    view, seats = view_of(state, None), range(len(state.players))

    def merit(seat: int) -> tuple[int, int]:
        stayed = state.resigned.index(seat) if seat in state.resigned else len(seats)  # GRA-50
        return stayed, view.score(seat)

    standings = [
        Standing(seat, 1 + sum(merit(other) > merit(seat) for other in seats), view.score(seat))
        for seat in sorted(seats, key=merit, reverse=True)
    ]
    rows = []
    for scoring in state.scorings:
        rows.append(ScoreRow(f"Scoring {scoring.number}: buildings", [scoring.building_points(s) for s in seats]))
        rows.append(ScoreRow(f"Scoring {scoring.number}: moats", list(scoring.moats)))
    rows.append(ScoreRow("Total", [view.score(seat) for seat in seats], is_sum=True))
    return Result(standings, rows, why_it_ended(state))


def why_it_ended(state: State) -> str:
    if state.ending == "abandoned":
        return f"Everyone but {who(state.remaining_seats[0])} resigned."
    if state.ending == "stalled":
        return f"Nobody bought a tile for {IDLE_ROUNDS * len(state.players)} turns in a row."
    return "The bag ran out, so the market could not be refilled."
