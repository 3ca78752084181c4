"""Final scoring, places and the solo marks (TEN-53, TEN-66, TEN-67, TEN-71 to TEN-73)."""

from dataclasses import dataclass

from games.tenby import points
from games.tenby.cards import Accolade
from games.tenby.state import ROUNDS
from games.tenby.streets import is_complete
from games.tenby.view import View
from pbem.engine import Result, ScoreRow, Standing, who

ACCOLADE_POINTS = 6
SHARED_ACCOLADE_POINTS = 3


@dataclass(frozen=True)
class Score:
    cards: int
    residents: int
    """Of those that the view shows."""
    accolades: int
    complete_streets: int
    has_resigned: bool

    @property
    def total(self) -> int:
        return self.cards + self.residents + self.accolades

    @property
    def merit(self) -> tuple[bool, int, int, int]:
        return not self.has_resigned, self.total, self.complete_streets, self.residents


def accolade_counts(view: View, accolade: Accolade) -> list[int]:
    return [
        0 if player.has_resigned else points.accolade_count(accolade, player.town, player.resident_count)
        for player in view.players
    ]


def accolade_points(view: View, accolade: Accolade) -> list[int]:
    counts = accolade_counts(view, accolade)
    if view.solo_marks:
        return [ACCOLADE_POINTS if counts[0] >= accolade.par else 0]
    most = max(counts)
    pay = ACCOLADE_POINTS if counts.count(most) == 1 else SHARED_ACCOLADE_POINTS
    return [pay if count == most > 0 else 0 for count in counts]


def scores(view: View) -> list[Score]:
    accolades = [accolade_points(view, accolade) for accolade in view.accolades]
    return [
        Score(
            points.town_points(player.town),
            sum(points.resident_points(resident, player.town) for resident in player.residents),
            sum(pays[seat] for pays in accolades),
            sum(map(is_complete, player.town)),
            player.has_resigned,
        )
        for seat, player in enumerate(view.players)
    ]


def marks(view: View) -> dict[str, int]:
    """What a solo player aims for, lowest first."""
    if (solo := view.solo_marks) is None:
        return {}
    rise = solo.with_accolades if view.accolades else 0
    return {"a win": solo.win + rise, "silver": solo.silver + rise, "gold": solo.gold + rise}


def result_of(view: View) -> Result:
    if view.solo_marks and view.players[0].has_resigned:
        return Result([Standing(0, 1, 0)], [], f"{who(0)} resigned, so this solo game has no result.")
    all_scores = scores(view)
    standings = [
        Standing(seat, 1 + sum(other.merit > score.merit for other in all_scores), score.total)
        for seat, score in enumerate(all_scores)
    ]
    standings.sort(key=lambda standing: standing.place)
    rows = [
        ScoreRow("Town cards", [score.cards for score in all_scores]),
        ScoreRow("Residents", [score.residents for score in all_scores]),
        *(ScoreRow(f"Accolade: {accolade.name}", accolade_points(view, accolade)) for accolade in view.accolades),
        ScoreRow("Total", [score.total for score in all_scores], is_sum=True),
    ]
    return Result(standings, rows, _ending(view, [all_scores[standing.seat] for standing in standings]))


def _ending(view: View, ranked: list[Score]) -> str:
    over, first = f"All {ROUNDS} rounds are played.", ranked[0]
    if view.solo_marks:
        reached = [(name, mark) for name, mark in marks(view).items() if first.total >= mark]
        if not reached:
            return f"{over} The Visitor wins: {first.total} points fall short of {marks(view)['a win']}."
        return f"{over} {first.total} points beat the Visitor and earn {reached[-1][0]} ({reached[-1][1]} or more)."
    second = ranked[1]
    if second.has_resigned:
        return "Everyone else resigned."
    if first.total > second.total:
        return over
    if first.merit == second.merit:
        return f"{over} The leaders are level on points, complete streets and residents."
    decider = "complete streets" if first.complete_streets > second.complete_streets else "points from residents"
    return f"{over} The leaders are level on points, so most {decider} decides."
