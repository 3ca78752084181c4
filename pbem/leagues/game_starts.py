"""Starting the games of a division's tables."""

from collections import Counter

from pbem.engine.play.computer.levels import Level
from pbem.leagues.models import Fixture
from pbem.leagues.results import DivisionTable
from pbem.leagues.terms import Terms
from pbem.players.models import Player
from pbem.tables.clocks.pace import read_pace
from pbem.tables.models import ComponentSet
from pbem.tables.seats.starting import start_game
from pbem.tables.titles import installed_slugs


def start_games(table: DivisionTable, most: int) -> int:
    """Start those whose players all have room, in the order of the schedule."""
    open_fixtures = [fixture for fixture in table.fixtures if not fixture.is_over]
    load = Counter(slot.entry_id for fixture in open_fixtures if fixture.game for slot in fixture.slots.all())
    started = 0
    for fixture in sorted(open_fixtures, key=lambda fixture: fixture.round):
        if fixture.game or fixture.is_held or table.terms.games[fixture.fare].rules not in installed_slugs():
            continue
        present = [slot.entry_id for slot in fixture.slots.all() if slot.entry.is_playing]
        if started < most and all(load[key] < table.terms.games_at_once for key in present):
            start_fixture(fixture, table.terms)
            load.update(present)
            started += 1
    return started


def start_fixture(fixture: Fixture, terms: Terms) -> None:
    fare = terms.games[fixture.fare]
    players: list[Player | Level] = [
        (slot.entry.player if slot.entry.is_playing else None) or "bot" for slot in fixture.slots.all()
    ]
    fixture.game = start_game(
        fare.rules,
        players,
        options=fare.options,
        pace=read_pace(terms.pace),
        components=ComponentSet.objects.get(pk=fare.components) if fare.components else None,
        keep_seat_order=True,
        allows_hints=False,
        allows_vacation=terms.allows_vacation,
        is_organised=True,
        host=fixture.division.season.league.organisers.filter(is_active=True).first(),
    )
    fixture.began_with_computer = "bot" in players
    fixture.save()
