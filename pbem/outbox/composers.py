"""What an app hands over for one letter, and who writes which letter."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol

from pbem.outbox.models import Letter


class Reader(Protocol):
    def quiet_until(self) -> datetime | None: ...


@dataclass(kw_only=True)
class Draft:
    to: str
    kind: str
    subject: str
    template: str
    """Names both `mail/NAME.html` and `mail/NAME.txt`."""
    context: Mapping[str, Any] = field(default_factory=dict)
    sender_name: str = ""
    """What heads the letter, if not the club's name. It is also the sender, while the club has no name."""
    reply_token: str = ""
    headers: Mapping[str, str] = field(default_factory=dict)
    styles: Sequence[str] = ()
    pictures: Sequence[bytes] = ()
    """PNG. The template gets their addresses as `picture_sources`, each empty if it cannot be shown."""
    attachments: Mapping[str, bytes] = field(default_factory=dict)
    is_requested: bool = False
    """An answer, which goes even to an address that has stopped our mail or has bounced."""
    reader: Reader | None = None
    """The player at `to`, if the composer has them at hand. It saves a query."""
    on_sent: Callable[[], None] | None = None


Composer = Callable[[Letter], Draft | None]
"""Returns None for a letter that is no longer needed."""

_composers: dict[str, Composer] = {}


def composer(name: str) -> Callable[[Composer], Composer]:
    """Waiting letters hold the name, so it must outlive any move of the function."""

    def register(function: Composer) -> Composer:
        _composers[name] = function
        return function

    return register


def compose(letter: Letter) -> Draft | None:
    return _composers[letter.composer](letter)
