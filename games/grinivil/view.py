"""What one seat may know."""

from functools import cached_property

import msgspec
from msgspec import Struct

from games.grinivil.kit import Kit
from games.grinivil.ring import Trip, trips_for
from games.grinivil.state import Player, Secrets, State, Table
from games.grinivil.town import Town

_copy_table = msgspec.msgpack.Decoder(Table).decode
_copy_secrets = msgspec.msgpack.Decoder(Secrets).decode


class Disclosure(Struct, frozen=True):
    coins: int
    hand: tuple[str, ...]


class View(Struct, dict=True):
    seat: int | None
    table: Table
    secrets: Secrets | None
    """The seat's own."""
    hand_sizes: list[int]
    deck_size: int
    disclosed: list[Disclosure]
    """By seat, once the game is over."""
    kit: Kit

    @cached_property
    def town(self) -> Town:
        return Town(self.kit, self.table)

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
    def me(self) -> Player:
        return self.table.players[self.own_seat]

    @property
    def mine(self) -> Secrets:
        assert self.secrets is not None
        return self.secrets


def view_of(kit: Kit, state: State, seat: int | None) -> View:
    is_over = state.table.stage == "over"
    return View(
        seat=seat,
        table=_copy_table(msgspec.msgpack.encode(state.table)),
        secrets=None if seat is None else _copy_secrets(msgspec.msgpack.encode(state.secrets[seat])),
        hand_sizes=[len(secrets.hand) for secrets in state.secrets],
        deck_size=len(state.deck),
        disclosed=[Disclosure(secrets.coins, tuple(secrets.hand)) for secrets in state.secrets] if is_over else [],
        kit=kit,
    )


def imagined(view: View) -> State:
    """A state that fits the view, on which to think ahead. Nothing drawn from it is true."""
    table = _copy_table(msgspec.msgpack.encode(view.table))
    secrets = [Secrets(0) for _ in table.players]
    secrets[view.own_seat] = _copy_secrets(msgspec.msgpack.encode(view.mine))
    inner, outer = (
        [tile.id for tile in tiles if tile.id not in table.land.values()]
        for tiles in (view.kit.components.inner_tiles, view.kit.components.outer_tiles)
    )
    return State(table, secrets, [], inner, outer)
