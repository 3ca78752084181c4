"""What has changed at a table.

Whatever changes a game returns a Change and sends no mail. Its caller hands it to `notices.tell_players`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from pbem.engine.play.submitting import Happening
from pbem.tables.models import Submission, Turn


@dataclass(frozen=True)
class Announcement:
    """News of the table that is no move, such as a pause or an admin's ruling."""

    subject: str
    text: str
    known_to: int | None = None
    """The index of a seat that knows already, usually because it caused this."""
    only_for: int | None = None
    """The index of the one seat that it concerns, if it is not for all."""
    is_new_start: bool = False
    """The players' picture of the game is wrong, so it heads their turn mail, and the others get the board too."""

    def is_for(self, seat: int) -> bool:
        return seat != self.known_to and self.only_for in (None, seat)


@dataclass(frozen=True, kw_only=True)
class Change:
    happenings: Sequence[Happening] = ()
    """The events that were stored as moves, each with its lines of the log."""
    cause: Submission | None = None
    """The submission that led to those events."""
    asked: Sequence[Turn] = ()
    """Turns whose players must now be asked to play. Their clocks wait for that mail."""
    overdue: Turn | None = None
    """A turn whose time has run out, and whose player gets a reminder and a little longer."""
    newcomers: Sequence[int] = ()
    """The indexes of seats that someone has just taken."""
    announcement: Announcement | None = None
    has_ended: bool = False
    is_awaited: bool = False
    """Its readers have just asked for this mail, so it waits neither for a digest nor for the end of quiet hours."""
