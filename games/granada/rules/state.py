"""The whole position, secrets included. It is stored: add fields with defaults, and never change a meaning."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.granada.rules.city import Building, MoatRule
from games.granada.rules.components import Tile
from games.granada.rules.config import TableConfig
from games.granada.rules.money import Card, Currency
from pbem.engine import Configured

Phase = Literal["turns", "hand-out", "over"]
Action = Literal["first", "extra", "none"]
Parity = Literal["even", "odd"]
FinalSetting = Literal["auto", "ask"]
Ending = Literal["sold out", "stalled", "abandoned"]

DISPLAY_SIZE = 4
SCORING_CARDS = (1, 2)
FINAL_SCORING = 3


class Scoring(Struct, frozen=True):
    number: int
    buildings: tuple[tuple[int, ...], ...]
    """Points by building type, then by seat."""
    moats: tuple[int, ...]

    def building_points(self, seat: int) -> int:
        return sum(points[seat] for points in self.buildings)

    def points(self, seat: int) -> int:
        return self.building_points(seat) + self.moats[seat]


class Saving(Struct, frozen=True):
    """A standing order to take money in every turn."""

    tile_id: str | None
    """None for any tile."""
    exactly: bool
    last_round: int


class Player(Struct):
    hand: list[Card]
    city: list[Building] = []
    """In the order built, without the start tile."""
    reserve: list[Tile] = []
    unplaced: list[Tile] = []
    final: FinalSetting = "auto"
    saving: Saving | None = None

    def copy(self) -> "Player":
        return replace(self, hand=self.hand[:], city=self.city[:], reserve=self.reserve[:], unplaced=self.unplaced[:])


class State(Configured[TableConfig], kw_only=True):
    moat_rule: MoatRule
    open_hands: bool
    """These two are part of the stored format. Rules read them from `config`."""
    players: list[Player]
    deck: list[Card | int]
    """The top card is last. A number is a scoring card."""
    bag: list[Tile]
    first_seat: int
    current_seat: int
    display: list[Card] = []
    discards: list[Card] = []
    market: dict[Currency, Tile] = {}
    next_parity: Parity = "even"
    dirk: list[Tile] = []
    out_of_game: list[Tile] = []
    phase: Phase = "turns"
    round: int = 1
    action: Action = "first"
    """The action that the current seat has yet to use."""
    bought: list[str] = []
    """The ids of this turn's purchases, placed or not."""
    idle_turns: int = 0
    handed_out: list[str] = []
    """The ids of the last tiles, in currency order."""
    scorings: list[Scoring] = []
    resigned: list[int] = []
    """In the order that they left."""
    ending: Ending | None = None

    @property
    def remaining_seats(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if seat not in self.resigned]

    def copy(self) -> "State":
        """Cards and tiles are frozen. Sharing them is ten times as fast as copying them."""
        return replace(
            self,
            players=[player.copy() for player in self.players],
            deck=self.deck[:],
            bag=self.bag[:],
            display=self.display[:],
            discards=self.discards[:],
            market=self.market.copy(),
            dirk=self.dirk[:],
            out_of_game=self.out_of_game[:],
            bought=self.bought[:],
            handed_out=self.handed_out[:],
            scorings=self.scorings[:],
            resigned=self.resigned[:],
        )
