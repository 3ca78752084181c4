"""What other apps can act on. Each is sent inside the transaction, with the game locked."""

from django.dispatch import Signal

game_finished = Signal()
"""With `game`, also when it was cancelled."""

seat_vacated = Signal()
"""With `seat`, which a computer player now holds, and `player`, who held it."""

rematch_wanted = Signal()
"""With `seat`. A receiver returns a sentence for its player, or raises Refused."""
