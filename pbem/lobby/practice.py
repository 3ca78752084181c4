"""Games against computer players, with no clock."""

from pbem.engine.contract.rules import AnyRules
from pbem.engine.play.computer.levels import Level
from pbem.lobby.gathering import Seats, open_table
from pbem.lobby.models import Table
from pbem.players.models import Player
from pbem.tables.clocks.pace import NO_CLOCK

_BEST_SIZE = 3


def practice_size(game: type[AnyRules]) -> int:
    return min(game.player_counts, key=lambda count: abs(count - _BEST_SIZE))


def start_practice(player: Player, game: type[AnyRules], level: Level) -> Table:
    """Call inside a transaction. Raises LobbyError."""
    return open_table(player, game.slug, Seats(computers=[level] * (practice_size(game) - 1)), {}, NO_CLOCK)
