"""The whole state of a game. A Realm is public, and the rest of a Player is that player's secret.

Every order is checked on a fresh view, so what views hold is copied by hand, which is three times as fast as encoding.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from games.gilded_realms.rules.components import PROVINCES, Payable, Province, Stance
from games.gilded_realms.rules.config import RealmsConfig
from pbem.engine import Configured, Umpire

Phase = Literal["setup", "round", "route", "boon", "pause", "final", "over"]
QUESTIONS: dict[Phase, str] = {"route": "trade route", "boon": "boon", "pause": "invasion"}
"""The phases in which a table's options stop the event phase to ask some players, each with its subject."""
Good = Literal["mat", "sup"]
GOODS: tuple[Good, ...] = ("mat", "sup")
LASTING_WISHES = ("route", "advisor", "reward")
"""They wait until the choice that they are for comes up."""
REGENT = -1
"""Stands where a seat would, for the solo opponent."""


class Piece(Struct, frozen=True, gc=False):
    """A card that has been built."""

    card: str
    side: str


class Caravan(Struct):
    cargo: dict[Good, int]
    due: int
    is_damaged: bool = False


class Realm(Struct, omit_defaults=True):
    seat: int
    levels: dict[Province, int] = field(default_factory=lambda: dict.fromkeys(PROVINCES, 0))
    treasury: dict[str, int] = field(default_factory=lambda: dict.fromkeys(("silver", "mat", "sup", "gem", "det"), 0))
    queue: list[list[Piece]] = field(default_factory=lambda: [[], [], [], []])
    """Slot 1 first."""
    faction: str = ""
    quest: str = ""
    ready: int = 0
    exhausted: int = 0
    forts: int = 0
    territory: list[Piece] = []
    army: list[Piece] = []
    hinterland: list[str] = []
    knowledge: list[str] = []
    advisors: list[str] = []
    routes: list[str] = []
    reserve: list[str] = []
    caravan: Caravan | None = None
    foreseen: list[int] = []
    """The rounds whose events this player has looked at."""
    draws_owed: int = 0
    foresees_owed: int = 0
    wilds_taken: int = 0
    campaigns: int = 0
    stance: Stance | None = None
    """The last one revealed."""
    is_resigning: bool = False
    left_at: int | None = None
    """The number of the close at which the player left."""

    @property
    def queued(self) -> list[Piece]:
        return [piece for slot in self.queue for piece in slot]

    @property
    def built(self) -> list[Piece]:
        return [*self.territory, *self.army, *self.queued]

    @property
    def highest_first(self) -> list[Province]:
        return sorted(PROVINCES, key=lambda province: -self.levels[province])

    def is_caravan_due(self, this_round: int) -> bool:
        return self.caravan is not None and self.caravan.due == this_round

    def slot_of(self, piece: Piece) -> int:
        return next(number for number, slot in enumerate(self.queue, 1) if piece in slot)

    def copy(self) -> "Realm":
        return replace(
            self,
            levels=self.levels.copy(),
            treasury=self.treasury.copy(),
            queue=list(map(list.copy, self.queue)),
            territory=self.territory.copy(),
            army=self.army.copy(),
            hinterland=self.hinterland.copy(),
            knowledge=self.knowledge.copy(),
            advisors=self.advisors.copy(),
            routes=self.routes.copy(),
            reserve=self.reserve.copy(),
            caravan=self.caravan and replace(self.caravan, cargo=self.caravan.cargo.copy()),
            foreseen=self.foreseen.copy(),
        )


class Campaign(Struct, frozen=True, omit_defaults=True):
    target: int | str
    """A seat, a faction or a looming threat."""
    is_siege: bool = False
    is_fallback: bool = False
    units: tuple[str, ...] = ()
    det: int = 0
    unless: Stance | None = None
    take: tuple[str, ...] = ()
    build: str | None = None


Lot = tuple[Payable, int]


class Bundle(Struct, frozen=True):
    """One side of a trade."""

    cards: tuple[str, ...] = ()
    lots: tuple[Lot, ...] = ()
    kinds: tuple[str, ...] = ()
    """Cards that are asked for by kind, as in “any wheat”. Whoever accepts says which."""

    @property
    def card_count(self) -> int:
        return len(self.cards) + len(self.kinds)


class Offer(Struct):
    number: int
    """With `partner`, it names these terms for ever."""
    proposer: int
    partner: int
    gives: Bundle
    gets: Bundle
    round: int
    status: Literal["open", "passed", "accepted", "declined", "withdrawn"] = "open"
    """An offer that is passed over no longer holds the round open, but can still be accepted."""
    was_accepted: bool = False
    in_script: bool = False
    picked: tuple[str, ...] = ()
    """The cards that the partner gives for the kinds in `gets`, once it is accepted."""

    @property
    def brings(self) -> Bundle:
        """What the partner gives, with the cards named as far as they are known."""
        return Bundle((*self.gets.cards, *self.picked), self.gets.lots) if self.picked else self.gets


class Deed(Struct, frozen=True):
    """For the log: "built", "Inn", " (c22)". The round's story leaves out the detail, and all that is minor."""

    verb: str
    what: str
    detail: str = ""
    is_minor: bool = False


class Plan(Struct, omit_defaults=True):
    """How far a player's round has got, and the choices made in advance for the rest of it."""

    has_written: bool = False
    has_begun: bool = False
    has_progressed: bool = False
    traded: bool = False
    hoped_for: list[Bundle] = []
    """What trades that have not settled yet are counted on to bring."""
    builds: int = 0
    used: list[str] = []
    """Once-per-round actions."""
    given: list[str] = []
    """The kinds of order that the script holds, which standing orders give way to."""
    deeds: list[Deed] = []
    spent: list[str] = []
    """On their way to the discard pile."""
    fresh: list[str] = []
    """What was still in hand at step 4."""
    stance: Stance | None = None
    workplace: Province | None = None
    defers: bool = False
    campaigns: list[Campaign] = []
    launched: int = 0
    guard: int | None = None
    lists: dict[str, list[str]] = {}
    """Preferences, by the verb that gave them."""

    def note_wishes(self, verb: str, wishes: list[str]) -> None:
        self.lists[verb] = wishes
        self.given.append(verb)

    def copy(self) -> "Plan":
        return replace(
            self,
            hoped_for=self.hoped_for.copy(),
            used=self.used.copy(),
            given=self.given.copy(),
            deeds=self.deeds.copy(),
            spent=self.spent.copy(),
            fresh=self.fresh.copy(),
            campaigns=self.campaigns.copy(),
            lists={verb: wishes.copy() for verb, wishes in self.lists.items()},
        )


class Player(Struct, omit_defaults=True):
    realm: Realm
    plan: Plan = field(default_factory=Plan)
    hand: list[str] = []
    quests: list[str] = []
    always: dict[str, str] = {}
    """Standing orders, by kind."""
    offers_made: list[int] = []
    """The partner of each one in the game so far."""

    @property
    def held(self) -> list[str]:
        return self.hand + self.realm.hinterland

    def copy(self) -> "Player":
        secrets = self.hand.copy(), self.quests.copy(), self.always.copy(), self.offers_made.copy()
        return Player(self.realm.copy(), self.plan.copy(), *secrets)

    def give_up(self, card: str) -> None:
        place = self.hand if card in self.hand else self.realm.hinterland
        place.remove(card)

    def did(self, verb: str, what: str, detail: str = "", *, is_minor: bool = False) -> None:
        self.plan.deeds.append(Deed(verb, what, detail, is_minor))


class Looming(Struct):
    event: str
    has_rewards: bool = True


class State(Configured[RealmsConfig]):
    players: list[Player]
    events: list[str]
    """One for each round."""
    deck: list[str]
    market: list[str]
    rank: list[int]
    phase: Phase = "setup"
    round: int = 0
    """One more than the last in the final action phase."""
    revealed: int = 0
    closes: int = 0
    discards: list[str] = []
    pool: list[str] = []
    set_aside: list[str] = []
    """Epic cards before the reset, and routes that the Regent took."""
    looming: list[Looming] = []
    common_threat: int = 0
    asked: list[int] = []
    """Who must answer in one of the `QUESTIONS`."""
    offers: list[Offer] = []
    trades_are_open: bool = False
    regent: list[str] = []
    """Its hinterland."""

    @property
    def realms(self) -> list[Realm]:
        return [player.realm for player in self.players]


class Table(Struct, frozen=True):
    """What the course of the game works on: the state, and the umpire who rolls, deals and keeps the log."""

    state: State
    umpire: Umpire

    @property
    def config(self) -> RealmsConfig:
        return self.state.config

    def ranked(self) -> list[Player]:
        """Those still in the game, in rank order."""
        players = (self.state.players[seat] for seat in self.state.rank)
        return [player for player in players if player.realm.left_at is None]


def seat_of(target: int | str, realms: Iterable[Realm]) -> int | None:
    """Orders name a player by seat or by faction."""
    if isinstance(target, int):
        return target
    return next((realm.seat for realm in realms if realm.faction == target), None)
