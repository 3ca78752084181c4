"""What a seat may know."""

from msgspec import Struct

from games.tenby.rules.components import (
    DECKS,
    Accolade,
    Card,
    DayCard,
    Deck,
    PlainKind,
    Resident,
    SoloMarks,
    Symbol,
)
from games.tenby.rules.config import TenbyConfig
from games.tenby.rules.state import ROUNDS, Phase, Player, State, Taste
from games.tenby.rules.streets import Street, Town
from pbem.engine import Configured


class Day(Struct, frozen=True):
    card: DayCard
    rings: int
    holder: int | None
    """A seat, or -1 for the Visitor."""

    @property
    def all_rings(self) -> int:
        """Those that lie on it, and those that are printed on it."""
        return self.rings + self.card.symbols.count("ring")


class Supply(Struct, frozen=True):
    row: tuple[Card, ...]
    deck_size: int
    discards: tuple[str, ...]

    @property
    def unseen(self) -> int:
        """How many cards could still be drawn, with a reshuffle."""
        return self.deck_size + len(self.discards)


class Stack(Struct, frozen=True):
    size: int
    top: Card | None


class Neighbour(Struct, frozen=True):
    town: Town
    gained: tuple[str, ...]
    rings: int
    resident_count: int
    residents: tuple[Resident, ...]
    """Empty while they are secret."""
    is_choosing_resident: bool
    has_resigned: bool

    @property
    def residents_with_choice(self) -> int:
        """How many they have, counting one that they are still choosing."""
        return self.resident_count + 1 if self.is_choosing_resident else self.resident_count

    def name_of(self, street: Street) -> str:
        """A street is named after its oldest card, so that its name stays the same as it grows."""
        return min((card.id for card in street), key=self.gained.index)


class View(Configured[TenbyConfig], frozen=True, kw_only=True):  # type: ignore[misc]  # msgspec allows a non-frozen base
    seat: int | None
    phase: Phase
    round: int
    is_strict: bool
    players: tuple[Neighbour, ...]
    market: dict[Deck, Supply]
    plain: dict[PlainKind, Stack]
    days: tuple[Day, ...]
    day_deck_size: int
    day_discards: tuple[str, ...]
    night: tuple[int, ...]
    resident_deck_size: int
    accolades: tuple[Accolade, ...]
    solo_marks: SoloMarks | None
    to_play: int | None
    """Whose day turn it is. The next four fields describe that turn."""
    symbols: tuple[Symbol, ...]
    drawn: Card | None
    has_acted: bool
    just_revealed: bool
    offer: tuple[Resident, ...]
    ranking: tuple[str, ...]
    preference: tuple[Taste, ...]

    @property
    def me(self) -> Neighbour:
        assert self.seat is not None
        return self.players[self.seat]

    @property
    def is_playing(self) -> bool:
        return self.seat is not None and self.phase != "over" and not self.me.has_resigned

    @property
    def is_my_day(self) -> bool:
        return self.seat is not None and self.to_play == self.seat

    @property
    def has_day_to_choose(self) -> bool:
        return self.phase in ("setup", "night") and self.seat in self.night

    @property
    def choosers_ahead(self) -> int:
        """How many choose their day card before this seat does."""
        assert self.seat is not None
        return self.night.index(self.seat)

    @property
    def must_keep(self) -> bool:
        """At a strict table, nothing else can be done until one of two residents is kept (TEN-50)."""
        return self.is_strict and bool(self.offer)

    @property
    def has_last_rings_to_spend(self) -> bool:
        """A single ring buys only a reveal, which cannot score."""
        return self.round == ROUNDS and self.me.rings > 1

    @property
    def my_day(self) -> Day | None:
        return next((day for day in self.days if day.holder is not None and day.holder == self.seat), None)

    @property
    def free_days(self) -> list[Day]:
        return [day for day in self.days if day.holder is None]

    @property
    def face_up(self) -> list[Card]:
        """The whole market."""
        return [card for deck in DECKS for card in self.market[deck].row]


def days_of(state: State) -> tuple[Day, ...]:
    return tuple([Day(state.config.components.day[slot.id], slot.rings, slot.holder) for slot in state.days])


def view_of(state: State, seat: int | None) -> View:
    components, turn = state.config.components, state.turn
    faces = components.faces
    own = Player((), ()) if seat is None else state.players[seat]
    return View(
        seat=seat,
        phase=state.phase,
        round=state.round,
        is_strict=state.is_strict,
        players=tuple([_neighbour(state, owner, seat) for owner in range(len(state.players))]),
        market={
            deck: Supply(tuple([faces[card] for card in state.market[deck]]), len(pile.deck), tuple(pile.discards))
            for deck, pile in state.piles.items()
        },
        plain={kind: Stack(len(stack), faces[stack[-1]] if stack else None) for kind, stack in state.plain.items()},
        days=days_of(state),
        day_deck_size=len(state.day_pile.deck),
        day_discards=tuple(state.day_pile.discards),
        night=tuple(state.night),
        resident_deck_size=len(state.resident_deck),
        accolades=tuple([components.accolade[card] for card in state.accolades]),
        solo_marks=components.solo_marks if state.is_solo else None,
        to_play=turn.seat if turn else None,
        symbols=tuple(turn.symbols) if turn else (),
        drawn=faces[turn.drawn] if turn and turn.drawn else None,
        has_acted=bool(turn and turn.has_acted),
        just_revealed=bool(turn and turn.just_revealed),
        offer=tuple([components.resident[card] for card in own.offer]),
        ranking=tuple(own.ranking),
        preference=tuple(own.preference),
    ).with_config(state.config)


def _neighbour(state: State, owner: int, reader: int | None) -> Neighbour:
    components, player = state.config.components, state.players[owner]
    is_shown = owner == reader or state.open_residents or state.phase == "over"
    return Neighbour(
        components.town(player.streets),
        player.gained,
        player.rings,
        len(player.residents),
        tuple([components.resident[card] for card in player.residents]) if is_shown else (),
        bool(player.offer),
        owner in state.resigned,
    )
