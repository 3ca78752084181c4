"""What one seat may know."""

from functools import cached_property

from msgspec import Struct

from games.grinivil.rules.components import Components
from games.grinivil.rules.config import GameConfig
from games.grinivil.rules.ring import Trip, trips_for
from games.grinivil.rules.state import Act, Player, Secrets, State, Table
from games.grinivil.rules.town import Town
from pbem.engine import Configured, copied


class Disclosure(Struct, frozen=True):
    coins: int
    hand: tuple[str, ...]


class ConfigSummary(Struct, frozen=True):
    components: Components
    players: int
    fee_limit: int | None
    town_offer: int


class View(Configured[GameConfig]):
    seat: int | None
    table: Table
    secrets: Secrets | None
    """The seat's own."""
    hand_sizes: list[int]
    deck_size: int
    disclosed: list[Disclosure]
    """By seat, once the game is over."""
    kit: ConfigSummary
    """For players' programs, which read the view as JSON. The rules use `config`."""

    @cached_property
    def town(self) -> Town:
        return Town(self.config, self.table)

    @cached_property
    def _trips(self) -> dict[str, list[Trip]]:
        return {}

    def trips(self, action: str) -> list[Trip]:
        """For the active seat: to each tile where the action can be taken, the nearest first."""
        if action not in self._trips:
            self._trips[action] = trips_for(self.table, self.mine.coins, action)
        return self._trips[action]

    @property
    def own_seat(self) -> int:
        assert self.seat is not None
        return self.seat

    @property
    def act(self) -> Act:
        assert self.table.act is not None
        return self.table.act

    def has_rolled_for(self, action: str) -> bool:
        """Whether an Import or Convert has rolled its die, and waits for the player's choice."""
        return self.table.act is not None and self.table.act.rolled_for == action

    @property
    def me(self) -> Player:
        return self.table.players[self.own_seat]

    @property
    def mine(self) -> Secrets:
        assert self.secrets is not None
        return self.secrets


def view_of(state: State, seat: int | None) -> View:
    config, is_over = state.config, state.table.stage == "over"
    return View(
        seat=seat,
        table=copied(state.table),
        secrets=None if seat is None else copied(state.secrets[seat]),
        hand_sizes=[len(secrets.hand) for secrets in state.secrets],
        deck_size=len(state.deck),
        disclosed=[Disclosure(secrets.coins, tuple(secrets.hand)) for secrets in state.secrets] if is_over else [],
        kit=ConfigSummary(config.components, config.players, config.fee_limit, config.town_offer),
    )
