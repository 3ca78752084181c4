"""What one seat may know. Seats' own programs read it as JSON."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.granada.rules.city import Building, Cell, Layout, MoatRule
from games.granada.rules.components import Tile
from games.granada.rules.config import TableConfig
from games.granada.rules.money import CURRENCIES, Card, Currency
from games.granada.rules.state import FINAL_SCORING, Action, FinalSetting, Parity, Phase, Saving, Scoring, State
from pbem.engine import Configured


class Offer(Struct, frozen=True):
    currency: Currency
    tile: Tile


class PlayerView(Struct, frozen=True):
    city: tuple[Building, ...]
    reserve: tuple[Tile, ...]
    unplaced: tuple[Tile, ...]
    hand_size: int
    hand: tuple[Card, ...] | None
    """None where it is hidden."""
    resigned: bool


class View(Configured[TableConfig], frozen=True, kw_only=True):  # type: ignore[misc]  # msgspec allows this base
    seat: int | None
    final: FinalSetting | None
    saving: Saving | None
    moat_rule: MoatRule
    phase: Phase
    round: int
    first_seat: int
    current_seat: int
    action: Action
    bought: tuple[str, ...]
    players: tuple[PlayerView, ...]
    dirk: tuple[Tile, ...] | None
    market: tuple[Offer, ...]
    display: tuple[Card, ...]
    discards: tuple[Card, ...]
    deck_size: int
    bag_size: int
    next_parity: Parity
    idle_turns: int
    scorings: tuple[Scoring, ...]

    @property
    def me(self) -> PlayerView:
        assert self.seat is not None, "a spectator owns nothing"
        return self.players[self.seat]

    @property
    def hand(self) -> tuple[Card, ...]:
        return self.me.hand or ()

    @property
    def is_playing(self) -> bool:
        return self.seat is not None and self.phase != "over" and not self.me.resigned

    @property
    def has_action(self) -> bool:
        return self.phase == "turns" and self.seat == self.current_seat and self.action != "none"

    @property
    def next_scoring(self) -> int:
        return len(self.scorings) + 1 if self.phase == "turns" else FINAL_SCORING

    @property
    def idle_turns_left(self) -> int:
        return self.config.idle_limit - self.idle_turns

    @property
    def turn_order(self) -> list[int]:
        return [(self.first_seat + step) % len(self.players) for step in range(len(self.players))]

    def is_current(self, seat: int) -> bool:
        return self.phase == "turns" and seat == self.current_seat

    def score(self, seat: int) -> int:
        return sum(scoring.points(seat) for scoring in self.scorings)

    def sites_for(self, tile: Tile) -> list[Cell]:
        """Where a new tile fits in the seat's city."""
        return Layout.of(self.me.city).sites(tile)

    def altered(self, **changes: Any) -> "View":
        """A supposed position, which differs in these fields."""
        return replace(self, **changes).with_config(self.config)

    def with_own(self, **changes: Any) -> "View":
        """As `altered`, for fields of `me`."""
        players = [replace(it, **changes) if seat == self.seat else it for seat, it in enumerate(self.players)]
        return self.altered(players=tuple(players))

    def with_built(self, tile: Tile, cell: Cell) -> "View":
        return self.with_own(city=(*self.me.city, Building(cell, tile)))

    def offer_of(self, tile_id: str) -> Offer | None:
        return next((offer for offer in self.market if offer.tile.id == tile_id), None)


def view_of(state: State, seat: int | None) -> View:
    shows_all = state.config.open_hands or state.phase == "over"
    players = [
        PlayerView(
            city=tuple(player.city),
            reserve=tuple(player.reserve),
            unplaced=tuple(player.unplaced),
            hand_size=len(player.hand),
            hand=tuple(sorted(player.hand)) if shows_all or owner == seat else None,
            resigned=owner in state.resigned,
        )
        for owner, player in enumerate(state.players)
    ]
    return View(
        seat=seat,
        final=None if seat is None else state.players[seat].final,
        saving=None if seat is None else state.players[seat].saving,
        moat_rule=state.config.moat_rule,
        phase=state.phase,
        round=state.round,
        first_seat=state.first_seat,
        current_seat=state.current_seat,
        action=state.action,
        bought=tuple(state.bought),
        players=tuple(players),
        dirk=tuple(state.dirk) if state.config.has_dirk else None,
        market=tuple([Offer(currency, state.market[currency]) for currency in CURRENCIES if currency in state.market]),
        display=tuple(state.display),
        discards=tuple(state.discards),
        deck_size=len(state.deck),
        bag_size=len(state.bag),
        next_parity=state.next_parity,
        idle_turns=state.idle_turns,
        scorings=tuple(state.scorings),
    ).with_config(state.config)
