"""Asking what the club is called, and the like. All of it can be left for the admin."""

from collections.abc import Callable
from contextlib import suppress

from django.core.management import CommandError

from pbem.club.current import stored_club
from pbem.club.models import Club
from pbem.club.time_zones import read_zone
from pbem.ops.asking import agrees, ask, say
from pbem.text import one_line

_NONE = "none"


def ask_about_the_club(*, host_address: str, mailbox: str) -> dict[str, object]:
    """The settings that were chosen. They are asked for last, so a script with no answers for them still works."""
    club, chosen = stored_club(), dict[str, object]()
    say("\nNow for the club itself. You can change all of this later, in the admin.")
    with suppress(CommandError):  # the end of the input
        chosen["name"] = ask("Its name:", _text_for("name"), club.name or _NONE)
        chosen["time_zone"] = ask("Its time zone, or a large city in it:", read_zone, club.time_zone)
        question = "How members can reach you, for the foot of every mail and page:"
        chosen["contact"] = ask(question, _text_for("contact"), club.contact or _NONE)
        as_it_was = one_line(club.welcome, len(club.welcome)) or _NONE
        welcome = ask("A sentence or two of welcome:", _text_for("welcome"), as_it_was)
        chosen["welcome"] = club.welcome if welcome == as_it_was else welcome  # which keeps its paragraphs
        if host_address != mailbox:
            question = f"Is {mailbox} only for the club, so that members' own words to it should be passed on to you?"
            chosen["has_own_mailbox"] = agrees(question, default=club.has_own_mailbox or not Club.objects.exists())
    return chosen


def _text_for(field: str) -> Callable[[str], str]:
    longest = getattr(Club, field).field.max_length

    def read(text: str) -> str:
        if len(text) > longest:
            raise ValueError(f"That has {len(text)} characters, and there is room for {longest}.")
        return "" if text.lower() == _NONE else one_line(text, longest)

    return read
