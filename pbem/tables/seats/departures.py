"""Taking a suspended or removed member out of every game."""

from pbem.players.models import Player
from pbem.tables.models import Game
from pbem.tables.moves.matches import load_match, lock_game
from pbem.tables.moves.notices import tell_players
from pbem.tables.seats import substitutes
from pbem.tables.seats.halting import halt_if_broken
from pbem.tables.seats.tokens import retire_reply_tokens


def give_up_seats(player: Player, why: str) -> bool:
    """Returns whether any seat was handed on. Where none is left to play, they can no longer talk by mail."""
    had_seats = False
    for game_id in sorted(player.seats.values_list("game", flat=True)):
        is_halted = halt_if_broken(game_id, thorough=False)  # if so, the seat is vacated when the game goes on
        game = lock_game(game_id)
        seat = game.seats.get(player=player)
        if is_halted or game.status == Game.Status.FINISHED or seat.index in load_match(game).snapshot.resigned:
            retire_reply_tokens(seat, f"{why}, so this reply address no longer works.")
            seat.save()
        else:
            tell_players(game, *substitutes.vacate(game, load_match(game), seat, why))
            had_seats = True
    Game.objects.filter(host=player).update(host=None)
    return had_seats
