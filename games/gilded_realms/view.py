"""What one seat, or a spectator, may know."""

from msgspec import Struct
from msgspec.structs import replace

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

    def card_gone(self, offer: Offer) -> str | None:
        """Judged only before the reader's orders, which may well build what the offer brings."""
        return None if self.me.plan.has_begun else trades.card_gone(offer, self.realms, self.discards)

    def to_try_out(self) -> "View":
        """A view whose reader can be made to act, leaving this one as it is."""
        return replace(self, reader=self.me.copy(), regent=self.regent.copy())


def view_of(kit: Kit, state: State, seat: int | None) -> View:
    events: list[str | None] = [*state.events[: state.revealed], *[None] * (len(state.events) - state.revealed)]
    if seat is not None or kit.foresees_publicly:
        for number in state.players[seat or 0].realm.foreseen:
            events[number - 1] = state.events[number - 1]
    view = View(
        phase=state.phase,
        round=state.round,
        reader=None if seat is None else state.players[seat].copy(),
        realms=[player.realm.copy() for player in state.players],
        hand_sizes=[len(player.hand) for player in state.players],
        rank=state.rank.copy(),
        events=events,
        revealed=state.revealed,
        looming=list(map(replace, state.looming)),
        common_threat=state.common_threat,
        market=state.market.copy(),
        pool=state.pool.copy(),
        deck_size=len(state.deck),
        discards=state.discards.copy(),
        regent=state.regent.copy(),
        offers=list(map(replace, trades.known_to(state, seat))),
    )
    if seat is not None and view.offers and state.trades_are_open:
        mine = trades.own_trades(view.offers, seat, state.round)
        trades.count_on(kit, view.me, [one for one in mine if one.partner == seat or not one.in_script])
    return view
