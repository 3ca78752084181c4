"""A game's result. Its one home is the seats' rows, which pages, mails, standings and ratings all read.

The rules say how a game came out as played, and its record keeps that. Forfeits and corrections change only seats.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec

from pbem.club.current import the_club
from pbem.engine.contract.results import Result, Standing
from pbem.engine.contract.umpire import who
from pbem.engine.contract.wording import listed, ordinal
from pbem.tables.models import Game, Seat


@dataclass(frozen=True)
class Placing:
    place: int
    score: int
    is_forfeit: bool = False

    def __str__(self) -> str:
        return f"{self.label} with {self.score}"

    @property
    def label(self) -> str:
        return "a forfeit" if self.is_forfeit else ordinal(self.place)


def placings_of(seats: Sequence[Seat]) -> list[Placing]:
    """In seat order, or empty while there is no result."""
    return [Placing(seat.place, seat.score or 0, seat.is_forfeit) for seat in seats if seat.place]


def store_placings(seats: Sequence[Seat], placings: Sequence[Placing]) -> None:
    for seat, placing in zip(seats, with_forfeits_last(placings), strict=True):
        seat.place, seat.score, seat.is_forfeit = placing.place, placing.score, placing.is_forfeit
        seat.save(update_fields=["place", "score", "is_forfeit"])


def with_forfeits_last(placings: Sequence[Placing]) -> list[Placing]:
    """Those who stayed move up. If all stayed, or nobody did, the places are left as they are."""
    stayed = [placing.place for placing in placings if not placing.is_forfeit]
    if len(stayed) in (0, len(placings)):
        return list(placings)
    return [
        replace(placing, place=1 + sum(placing.is_forfeit or other < placing.place for other in stayed))
        for placing in placings
    ]


def why_not_places(places: Sequence[int]) -> str | None:
    """Each place is one more than the number of players ahead, as in 1, 2, 2, 4."""
    proper = [1 + sum(other < place for other in places) for place in places]
    if list(places) == proper:
        return None
    return (
        f"No game can end with the places {', '.join(map(str, places))}. A place is one more than the number of "
        f"players ahead, so that order is written {', '.join(map(str, proper))}."
    )


def in_words(placings: Sequence[Placing]) -> str:
    """Best first, with `who` for the names."""
    ranked = sorted(enumerate(placings), key=lambda pair: pair[1].place)
    return ", ".join(f"{who(seat)} {placing}" for seat, placing in ranked)


def changes_in_words(before: Sequence[Placing], after: Sequence[Placing], names: Sequence[str]) -> str:
    changes = []
    for name, old, new in zip(names, before, after, strict=True):
        if old.score != new.score:
            changes.append(f"{name} from {old} to {new}")
        elif old.label != new.label:
            changes.append(f"{name} from {old.label} to {new.label}")
    return "; ".join(changes)


def counted_result(played: Result | None, seats: Sequence[Seat]) -> Result | None:
    """What the rules gave, with the places and scores that count."""
    placings = placings_of(seats)
    if played is None or not placings:
        return played
    standings = [Standing(one.seat, placings[one.seat].place, placings[one.seat].score) for one in played.standings]
    return msgspec.structs.replace(played, standings=sorted(standings, key=lambda standing: standing.place))


def notes_on_result(game: Game, seats: Sequence[Seat]) -> list[str]:
    """Why the result is not simply what was played, with `who` for the names."""
    notes = []
    if game.corrected_at:
        for ruling in game.rulings.filter(act="correct").select_related("by").order_by("pk"):
            at = ruling.at.astimezone(the_club().zone)
            when = f"{at.day} {at:%B %Y}"
            notes.append(f"A ruling by {ruling.by or 'an admin'} on {when}. {ruling.what} Reason: “{ruling.reason}”")
    if forfeits := [who(seat.index) for seat in seats if seat.is_forfeit]:
        notes.append(f"A forfeited seat comes last, whatever its score: {listed(forfeits)}.")
    return notes
