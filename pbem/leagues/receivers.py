"""What leagues hear from games. The game is locked and its season is not, so these only add rows."""

from django.dispatch import receiver

from pbem.leagues import letters
from pbem.leagues.models import Entry, Season, UnratedResult
from pbem.players.models import Player
from pbem.tables.models import Game, Seat
from pbem.tables.signals import game_finished, seat_vacated


@receiver(game_finished)
def _note_result(game: Game, **_: object) -> None:
    if not game.allows_hints:
        UnratedResult.objects.create(game=game)
    if season := Season.objects.filter(divisions__fixtures__game=game).first():
        season.nudges.create()


@receiver(seat_vacated)
def _report_vacancy(seat: Seat, player: Player, **_: object) -> None:
    if not player.is_active:  # reported as a withdrawal
        return
    if entry := player.entries.filter(slots__fixture__game=seat.game_id, state=Entry.State.CONFIRMED).first():
        season = entry.season
        season.decisions.create(what=f"{entry.mention} lost their seat in {seat.game}.")
        letters.tell_organisers(
            season,
            f"{player} has lost their seat in {seat.game}",
            "A computer player holds it, and the game counts as their forfeit. If they have dropped out, withdraw them "
            "on the season's page: a substitute from the waiting list then takes all their unfinished games.",
        )
