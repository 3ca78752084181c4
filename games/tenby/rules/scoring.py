"""Final scoring, places and the solo marks (TEN-53, TEN-66, TEN-67, TEN-71 to TEN-73)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from games.tenby.rules import points, residents
from games.tenby.rules.components import Accolade
from games.tenby.rules.state import ROUNDS, State
from games.tenby.rules.streets import complete_streets
from games.tenby.rules.view import Neighbour, View, view_of
from pbem.engine import Result, ScoreRow, Standing, TieBreak, copied, deciding_tie_break, standings_by, who

ACCOLADE_POINTS = 6
SHARED_ACCOLADE_POINTS = 3
_ALL_PLAYED = f"All {ROUNDS} rounds are played."


@dataclass(frozen=True)
class Score:
    cards: int
    residents: int
    """The points from those that the view shows."""
    accolades: int
    complete_streets: int
    has_resigned: bool

    @property
    def total(self) -> int:
        return self.cards + self.residents + self.accolades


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
    return [_score(player, sum(pays[seat] for pays in accolades)) for seat, player in enumerate(view.players)]


def _score(player: Neighbour, accolades: int) -> Score:
    residents = sum(points.resident_points(resident, player.town) for resident in player.residents)
    return Score(
        points.town_points(player.town), residents, accolades, complete_streets(player.town), player.has_resigned
    )


def own_total(view: View) -> int:
    """The seat's score if the game ended now, when the better of two residents on offer would be kept."""
    assert view.seat is not None
    pending = max((points.resident_points(resident, view.me.town) for resident in view.offer), default=0)
    accolades = sum(accolade_points(view, accolade)[view.seat] for accolade in view.accolades)
    return _score(view.me, accolades).total + pending


def totals_if_ended_now(state: State) -> list[int]:
    """Secret residents count, and a choice between two that is still open is made by default."""
    final = copied(state).with_config(state.config)
    final.phase = "over"
    for seat in final.remaining_seats:
        if final.players[seat].offer:
            final.players[seat].residents.append(residents.default_choice(final, seat))
    return [score.total for score in scores(view_of(final, None))]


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
    standings = _standings(all_scores)
    rows = [
        ScoreRow("Town cards", [score.cards for score in all_scores]),
        ScoreRow("Residents", [score.residents for score in all_scores]),
        *(ScoreRow(f"Accolade: {accolade.name}", accolade_points(view, accolade)) for accolade in view.accolades),
        ScoreRow("Total", [score.total for score in all_scores], is_sum=True),
    ]
    ending = _solo_ending(view, all_scores[0].total) if view.solo_marks else _ending(all_scores, standings)
    return Result(standings, rows, ending)


def _tie_breaks(all_scores: Sequence[Score]) -> list[TieBreak]:
    return [
        TieBreak("most complete streets", [score.complete_streets for score in all_scores]),
        TieBreak("most points from residents", [score.residents for score in all_scores]),
    ]


def _standings(all_scores: Sequence[Score]) -> list[Standing]:
    """Those who resigned come last, and are ranked among themselves as the others are, not by when they left."""
    stayed = [0 if score.has_resigned else 1 for score in all_scores]
    totals = [score.total for score in all_scores]
    ranked = standings_by(stayed, [TieBreak("most points", totals), *_tie_breaks(all_scores)])
    return [Standing(one.seat, one.place, totals[one.seat]) for one in ranked]


def _ending(all_scores: Sequence[Score], standings: Sequence[Standing]) -> str:
    if all_scores[standings[1].seat].has_resigned:
        return "Everyone else resigned."
    ties = [
        _tie(all_scores, ahead, behind)
        for ahead, behind in pairwise(standings)
        if ahead.score == behind.score and not all_scores[behind.seat].has_resigned
    ]
    return " ".join([_ALL_PLAYED, *ties])


def _tie(all_scores: Sequence[Score], ahead: Standing, behind: Standing) -> str:
    level = f"{who(ahead.seat)} and {who(behind.seat)} are level on points"
    if decider := deciding_tie_break(_tie_breaks(all_scores), ahead.seat, behind.seat):
        return f"{level}, so {decider.label} decides: {decider.values[ahead.seat]} to {decider.values[behind.seat]}."
    return f"{level}, complete streets and residents, and share the place."


def _solo_ending(view: View, total: int) -> str:
    reached = [(prize, mark) for prize, mark in marks(view).items() if total >= mark]
    if not reached:
        return f"{_ALL_PLAYED} The Visitor wins: {total} points fall short of {marks(view)['a win']}."
    prize, mark = reached[-1]
    return f"{_ALL_PLAYED} {total} points beat the Visitor and earn {prize} ({mark} or more)."
