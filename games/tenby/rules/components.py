"""The cards, and the component set that lists them."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Annotated, Final, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

Edge = Literal["terrace", "pier", "sea"]
Deck = Literal["terrace", "pier", "landmark"]
PlainKind = Literal["terrace", "pier"]
Symbol = Literal["terrace", "pier", "landmark", "resident", "ring"]
Colour = Literal["blue", "green", "purple", "pink", "yellow"]
Shield = Literal["home", "business", "pier"]
Feature = Literal[
    "seagull", "cloud", "chimney", "shutter", "flower box", "porch", "bench", "bin", "lobster box", "binoculars"
]
Item = Feature | Shield | Colour | Literal["different colours", "one colour", "card", "landmark"]
Reach = Literal[0, 1, 2, "end"]
Faces = tuple[tuple[str, ...], ...]
"""A town as it is stored: the faces of each street's cards."""

DECKS: tuple[Deck, ...] = get_args(Deck)
PLAIN_KINDS: tuple[PlainKind, ...] = get_args(PlainKind)
COLOURS: tuple[Colour, ...] = get_args(Colour)
FEATURES: tuple[Feature, ...] = get_args(Feature)

MOST_PLAYERS: Final = 5
ACCOLADES_IN_PLAY: Final = 3
MOST_KINDS_OF_FEATURE: Final = 6  # what a card has room to show

_Id = Annotated[str, Meta(pattern=r"^[A-Z]{1,2}[0-9]{1,3}$")]
_Name = Annotated[str, Meta(max_length=30)]
_Points = Annotated[int, Meta(ge=0, le=99)]
_Count = Annotated[int, Meta(ge=1, le=99)]


class _Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Condition(_Record, frozen=True):
    """Pays its value for each item in range. One without an item simply pays its value (TEN-54)."""

    value: _Points
    item: Item | None = None
    left: Reach = 0
    right: Reach = 0


class Card(_Record, frozen=True, dict=True):
    """Any card that can stand in a street."""

    id: _Id
    left: Edge
    right: Edge
    colour: Colour | Literal["grey", "white"] | None = None
    shield: Shield | None = None
    features: dict[Feature, Annotated[int, Meta(ge=1, le=9)]] = {}
    condition: Condition | None = None
    name: _Name = ""

    def __hash__(self) -> int:
        return hash((self.id, self.left))

    @cached_property
    def is_landmark(self) -> bool:
        return self.id.startswith("L")

    @cached_property
    def is_plain(self) -> bool:
        return self.id.startswith("E")

    @cached_property
    def face(self) -> str:
        """How a street stores the card: its id, with “turned” for a plain end that has the sea on its right."""
        return f"{self.id} turned" if self.is_plain and self.right == "sea" else self.id

    @cached_property
    def supplies(self) -> dict[str, int]:
        """How many of each item it counts as. White is every colour at once (TEN-57 to TEN-60)."""
        colours = COLOURS if self.colour == "white" else ()
        badges = ("card", self.shield, self.colour, "landmark" if self.is_landmark else None, *colours)
        return dict([*((badge, 1) for badge in badges if badge), *self.features.items()])

    def turned(self) -> "Card":
        return self._other_face

    @cached_property
    def _other_face(self) -> "Card":
        """Kept, so that its own properties are worked out only once."""
        return replace(self, left=self.right, right=self.left)


class DayCard(_Record, frozen=True):
    id: _Id
    symbols: Annotated[tuple[Symbol, ...], Meta(min_length=1, max_length=4)]

    @property
    def number(self) -> int:
        return number_of(self.id)


class Resident(_Record, frozen=True):
    """A table: a column for each count that a street must reach, and a row each for incomplete and complete."""

    id: _Id
    name: _Name
    scope: Literal["single street", "same street"]
    item: Item
    at_least: Annotated[tuple[_Count, ...], Meta(min_length=1, max_length=4)]
    incomplete: tuple[_Points, ...]
    complete: tuple[_Points, ...]

    def __post_init__(self) -> None:
        if not len(self.at_least) == len(self.incomplete) == len(self.complete):
            raise ValueError(f"{self.id} needs an incomplete and a complete value for each count in at_least")
        if list(self.at_least) != sorted(set(self.at_least)):
            raise ValueError(f"the counts of {self.id} must rise")


class Accolade(_Record, frozen=True):
    id: _Id
    name: _Name
    counts: Item | Literal["longest street", "complete street", "resident"]
    par: _Count


class SoloMarks(_Record, frozen=True):
    win: int
    silver: int
    gold: int
    with_accolades: int
    """What each mark rises by."""

    def __post_init__(self) -> None:
        if not self.win <= self.silver <= self.gold:
            raise ValueError("the solo marks must rise from win to silver to gold")


class Components(_Record, frozen=True, dict=True):
    terraces: tuple[Card, ...]
    piers: tuple[Card, ...]
    landmarks: tuple[Card, ...]
    plain_terraces: tuple[Card, ...]
    """Each with its sea edge on the left, as are the plain piers."""
    plain_piers: tuple[Card, ...]
    starts: tuple[Card, ...]
    days: tuple[DayCard, ...]
    residents: tuple[Resident, ...]
    accolades: tuple[Accolade, ...]
    solo_marks: SoloMarks

    def __post_init__(self) -> None:
        for group, prefix, least in _GROUPS:
            _check_ids(group, [record.id for record in getattr(self, group)], prefix, least)
        for card in self.faces.values():
            if fault := _fault_of(card):
                raise ValueError(f"{card.id} {fault}")
        for card in self.plain_terraces + self.plain_piers:
            landward = "terrace" if card in self.plain_terraces else "pier"
            if (card.left, card.right) != ("sea", landward):
                raise ValueError(f"{card.id} must have a sea edge on the left and a {landward} edge on the right")

    def deck(self, deck: Deck) -> tuple[Card, ...]:
        return {"terrace": self.terraces, "pier": self.piers, "landmark": self.landmarks}[deck]

    def stack(self, kind: PlainKind) -> tuple[Card, ...]:
        return self.plain_terraces if kind == "terrace" else self.plain_piers

    @cached_property
    def faces(self) -> dict[str, Card]:
        plain = self.plain_terraces + self.plain_piers
        cards = (*self.terraces, *self.piers, *self.landmarks, *self.starts, *(card.turned() for card in plain), *plain)
        return {card.face: card for card in cards}

    @cached_property
    def town(self) -> Callable[[Faces], tuple[tuple[Card, ...], ...]]:
        """Turns a stored town into cards. It is cached, since every view holds all the towns and few change."""
        faces = self.faces
        return lru_cache(64)(lambda streets: tuple(tuple(faces[face] for face in street) for street in streets))

    @cached_property
    def day(self) -> dict[str, DayCard]:
        return {card.id: card for card in self.days}

    @cached_property
    def resident(self) -> dict[str, Resident]:
        return {resident.id: resident for resident in self.residents}

    @cached_property
    def accolade(self) -> dict[str, Accolade]:
        return {accolade.id: accolade for accolade in self.accolades}


_GROUPS = (
    ("terraces", "T", 1),
    ("piers", "P", 1),
    ("landmarks", "L", 1),
    ("plain_terraces", "ET", 0),
    ("plain_piers", "EP", 0),
    ("starts", "S", MOST_PLAYERS),
    ("days", "D", MOST_PLAYERS + 1),
    ("residents", "R", 2 * MOST_PLAYERS),
    ("accolades", "A", ACCOLADES_IN_PLAY),
)
_DECK_OF: dict[str, Deck] = {"T": "terrace", "P": "pier", "L": "landmark"}


def number_of(card_id: str) -> int:
    return int(card_id.lstrip("ADELPRST"))


def deck_of(card_id: str) -> Deck | None:
    return _DECK_OF.get(card_id[0])


def _check_ids(group: str, ids: list[str], prefix: str, least: int) -> None:
    if len(ids) < least:
        raise ValueError(f"there must be at least {least} {group}, not {len(ids)}")
    for card_id in ids:
        if card_id.rstrip("0123456789") != prefix:
            raise ValueError(f"{card_id} is among the {group}, whose ids begin with {prefix}")
    uses = Counter(map(number_of, ids))
    if repeated := [card_id for card_id in ids if uses[number_of(card_id)] > 1]:
        raise ValueError(f"the number of {repeated[0]} is used twice among the {group}")


def _fault_of(card: Card) -> str | None:
    condition = card.condition
    if deck_of(card.id) == "pier" and "terrace" in (card.left, card.right):
        return "is a pier, and can have only pier and sea edges (TEN-26)"
    if len(card.features) > MOST_KINDS_OF_FEATURE:
        return f"has more than {MOST_KINDS_OF_FEATURE} kinds of feature"
    if condition and "end" in (condition.left, condition.right) and not card.is_landmark:
        return "is no landmark, so its range cannot reach the end of the street (TEN-55)"
    if condition and bool(condition.item) != bool(condition.left or condition.right):
        return "needs both an item and a range in its condition, or neither (TEN-54)"
    return None
