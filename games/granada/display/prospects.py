"""What a tile would bring the reader. The picture and the panels say it in the same words."""

from typing import NamedTuple

from games.granada.rules.components import Face
from games.granada.rules.scoring import Holding, holding_with, rankings, type_value
from games.granada.rules.state import FINAL_SCORING
from games.granada.rules.view import View
from pbem.engine import ordinal


class Prospect(NamedTuple):
    place: int
    """In the majority of the tile's type, once it is built."""
    points: int
    """Added to the score if the game ended now, moats aside."""

    def __str__(self) -> str:
        return f"{ordinal(self.place)}, +{self.points}"


def place_in(ranking: list[Holding], seat: int | None) -> int | None:
    return next((place for place, holding in enumerate(ranking, 1) if holding.seat == seat), None)


class Prospects:
    """Of any number of tiles, with the majorities counted once."""

    def __init__(self, view: View) -> None:
        self._rankings, self._seat = rankings(view), view.seat

    def of(self, face: Face) -> Prospect:
        return _prospect(self._rankings[face.type], self._seat, face)


def _prospect(before: list[Holding], seat: int | None, face: Face) -> Prospect:
    grown = holding_with(face, before, seat)
    ahead = [holding for holding in before if (holding.buildings, holding.dearest) > (grown.buildings, grown.dearest)]
    place, value = len(ahead) + 1, type_value(before)
    return Prospect(place, _last_payout(place, value + 1) - _last_payout(place_in(before, seat), value))


def _last_payout(place: int | None, value: int) -> int:
    return 0 if place is None else max(0, FINAL_SCORING + 1 - place) * value
