"""What one seat, or a spectator, may know."""

from typing import Final

import msgspec
from msgspec import Struct

from games.gilded_realms import trades
from games.gilded_realms.kit import Kit
from games.gilded_realms.state import Looming, Offer, Phase, Player, Realm, State


class View(Struct):
    phase: Phase
    round: int
    reader: Player | None
    """Counting on the trades that the reader has accepted, or offered outside a script."""
    realms: list[Realm]
    hand_sizes: list[int]
    rank: list[int]
    events: list[str | None]
    """By round, where face up or foreseen by the reader."""
    revealed: int
    looming: list[Looming]
    common_threat: int
    market: list[str]
    pool: list[str]
    deck_size: int
    discards: list[str]
    regent: list[str]
    offers: list[Offer]

    @property
    def me(self) -> Player:
        assert self.reader is not None
        return self.reader

    @property
    def realm(self) -> Realm:
        return self.me.realm

    @property
    def rivals(self) -> list[Realm]:
        return [realm for realm in self.realms if realm.seat != self.realm.seat and not realm.is_resigning]


_DECODER: Final = msgspec.msgpack.Decoder(View)


def copy_of(view: View) -> View:
    return _DECODER.decode(msgspec.msgpack.encode(view))


def view_of(kit: Kit, state: State, seat: int | None) -> View:
    reader = None if seat is None else state.players[seat]
    foreseen = state.players[seat or 0].realm.foreseen if reader or kit.foresees_publicly else []
    view = copy_of(
        View(
            phase=state.phase,
            round=state.round,
            reader=reader,
            realms=[player.realm for player in state.players],
            hand_sizes=[len(player.hand) for player in state.players],
            rank=state.rank,
            events=[key if n <= state.revealed or n in foreseen else None for n, key in enumerate(state.events, 1)],
            revealed=state.revealed,
            looming=state.looming,
            common_threat=state.common_threat,
            market=state.market,
            pool=state.pool,
            deck_size=len(state.deck),
            discards=state.discards,
            regent=state.regent,
            offers=trades.known_to(state, seat),
        )
    )
    if seat is not None and view.offers and state.trades_are_open:
        mine = trades.own_trades(view.offers, seat, state.round)
        trades.count_on(kit, view.me, [one for one in mine if one.partner == seat or not one.in_script])
    return view
