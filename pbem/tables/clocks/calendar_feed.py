"""A player's deadlines, for their calendar app."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from icalendar import Calendar, Event

from pbem.club.current import the_club
from pbem.players.models import Player
from pbem.tables.clocks import turn_clock
from pbem.tables.models import Turn


def calendar_of(player: Player) -> bytes:
    """It has no links: calendars get shared, and a seat's link can play the seat."""
    calendar = Calendar({"PRODID": "-//pbem//deadlines//EN", "VERSION": "2.0"})
    calendar.add("X-WR-CALNAME", f"{the_club()} deadlines")
    turns = list(Turn.objects.filter(seat__player=player, closed_at=None, is_owed=True).select_related("seat__game"))
    for turn, due_at in zip(turns, turn_clock.all_due_at(player, turns), strict=True):
        if due_at:
            event = Event()
            event.add("uid", f"turn-{turn.pk}@{settings.PBEM_ADDRESS.partition('@')[2]}")
            event.add("summary", f"{turn.seat.game}: your turn is due ({turn.title})")
            event.add("dtstamp", timezone.now())
            event.add("dtstart", due_at)
            event.add("duration", timedelta(minutes=15))
            event.add("transp", "TRANSPARENT")
            calendar.add_component(event)
    return bytes(calendar.to_ical())
