"""The whole state of a game: the open table, each player's secrets, and the face-down piles."""

from typing import Literal

from msgspec import Struct

from games.grinivil.rules.components import HEIGHTS, TYPE_OF, Bonus
from games.grinivil.rules.config import GameConfig
from games.grinivil.rules.goods import NOTHING, Goods
from pbem.engine import Configured

LAP = 21  # Start and twenty tiles (GRI-15)

Stage = Literal["action", "follow-up", "auction", "crowdfund", "town", "endgame", "over"]
SEALED_STAGES = ("auction", "crowdfund", "town", "endgame")


class Building(Struct, omit_defaults=True):
    kind: str
    floors: list[int | None]
    """Whose block each is, from the ground up. None is the municipality."""
    resident: str | None = None

    @property
    def height(self) -> int:
        return HEIGHTS[TYPE_OF[self.kind]]

    @property
    def is_finished(self) -> bool:
        return len(self.floors) == self.height


class Player(Struct):
    """What everyone can see of a player."""

    blocks: int
    ownership_tokens: int
    goods: Goods
    vp: int = 5
    trees: int = 2
    warehouses: int = 0
    """Small ones."""
    workers: int = 3
    sites: list[str] = []
    """Where workers stand."""
    abilities: dict[str, int] = {}
    """Each with the last value of `travelled` at which it is held."""
    travelled: int = 0
    road_steps: int = 0
    last_tile: str | None = None
    """What a Follower would copy."""
    status: Literal["playing", "finished", "resigned"] = "playing"

    @property
    def space(self) -> int:
        return self.travelled % LAP

    @property
    def free_workers(self) -> int:
        return self.workers - len(self.sites) - len(self.abilities)


class Valuation(Struct, frozen=True):
    """A bid made of a price for each kind in the lot."""

    prices: Goods
    most: int | None = None


class FinalSale(Struct, frozen=True):
    card: str
    site: str


class Secrets(Struct, omit_defaults=True):
    """What only its owner knows."""

    coins: int
    hand: list[str] = []
    bid: int | None = None
    """In the open auction or crowdfunding."""
    jumps: bool | None = None
    """The answer in the open sudden-death step."""
    auction: Valuation | None = None
    crowdfund: dict[str, int] | None = None
    """An offer by kind or type of building. For these two, None means "ask me"."""
    prefer: list[str] = []
    keep: tuple[int, ...] = (0, 1, 2)
    jump_from: int | None = 0
    """The first space from which to jump at sudden death, or None to be asked."""
    final: FinalSale | Literal["best", "none"] = "best"
    token: str | None = None
    """The answer in the open step on what the town begins."""


class Act(Struct, omit_defaults=True):
    """An action that has been performed, but whose income and shift are still to come."""

    income: list[str] = []
    time: int = 0
    is_red: bool = False
    hurry: int = 0
    bonus: Bonus | None = None
    """One that waits for a choice."""
    site: str | None = None
    """Where an associated action is still open."""
    drew: bool = False
    """The site's bonus showed something new."""
    rolled_for: Literal["import", "convert"] | None = None
    price: int = 0
    """The pink die, for Import."""
    finishes: bool = False


class Table(Struct, omit_defaults=True):
    """Everything that lies open."""

    players: list[Player]
    ring: list[str]
    bag: Goods
    market: Goods = NOTHING
    refill_from: Goods | None = None
    """The bag at a lap end whose refill is not drawn yet. It waits until it matters, so that the rest of the turn
    can still be previewed, and refused as a whole."""
    die: int = 0
    display: list[str] = []
    residents: list[str] = []
    land: dict[str, str] = {}
    owners: dict[str, int] = {}
    paved: list[str] = []
    buildings: dict[str, Building] = {}
    trees: dict[str, int] = {}
    occupied: dict[str, int] = {}

    round: int = 1
    last_built: int = 0
    """The last round in which a player placed a block."""
    sudden_death: Literal["blocks", "rounds", "standstill"] | None = None
    trigger: int = 0
    resigned: list[int] = []

    active: int = 0
    stage: Stage = "action"
    act: Act | None = None
    extra_actions: int = 0
    is_extra: bool = False
    is_resumed: bool = False
    """The turn goes on after a sealed step, for an extra action."""
    is_supposed: bool = False
    """Only in a copy, on which the form builds a turn ahead."""
    is_mimicking: bool = False
    has_moved: bool = False
    lot: Goods = NOTHING
    project: tuple[str, str] | None = None
    """The site and kind being crowdfunded."""
    town_sites: list[str] = []
    """Where the town begins a building once the turn is over and the parcel's owner has been asked which."""
    yet_to_jump: list[int] = []
    """Who has still to choose at sudden death, where they do so in turn."""

    def seats_from(self, first: int) -> list[int]:
        """The seats still playing, in turn order."""
        seats = [(first + step) % len(self.players) for step in range(len(self.players))]
        return [seat for seat in seats if self.players[seat].status == "playing"]

    @property
    def fewest_blocks(self) -> int:
        """Among those still playing."""
        return min(self.players[seat].blocks for seat in self.seats_from(0))

    def space_of(self, tile: str) -> int:
        return self.ring.index(tile) + 1


class State(Configured[GameConfig]):
    table: Table
    secrets: list[Secrets]
    deck: list[str]
    inner_stack: list[str]
    outer_stack: list[str]
    asked: list[int] = []
    """Who has no standing answer to the open sealed step."""
    serial: int = 0
    """Counts turns and sealed steps."""
