"""What the picture and the templates show, worked out once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.granada import advice
from games.granada.buying import payment_for, shortfall
from games.granada.city import Cell, Layout, cell_name
from games.granada.maps import CityMap, maps_of
from games.granada.money import CURRENCIES, Card, Currency, in_currency, worth
from games.granada.rebuilding import reserve_sites
from games.granada.scoring import rankings, score, type_value
from games.granada.state import FINAL_SCORING, Scoring
from games.granada.tiles import BUILDING_TYPES, TYPE_CODES, BuildingType, Tile
from games.granada.view import Offer, PlayerView, View

DIRK = "Dirk"


@dataclass(frozen=True)
class Purse:
    currency: Currency
    cards: Sequence[Card]
    total: int


@dataclass(frozen=True)
class LooseTile:
    """A tile that the reader could build, and where."""

    tile: Tile
    cells: Sequence[Cell]

    @property
    def cell_list(self) -> str:
        return " ".join(f"({cell_name(cell)})" for cell in self.cells)


@dataclass(frozen=True)
class Stall(LooseTile):
    currency: Currency
    payment: Sequence[Card] = ()
    shortfall: int = 0

    @property
    def is_exact(self) -> bool:
        return worth(self.payment) == self.tile.face.price


@dataclass(frozen=True)
class Seat:
    number: int
    name: str
    is_reader: bool
    is_current: bool
    owns: PlayerView
    score: int
    moats: int
    would_score: int
    maps: Sequence[CityMap]


@dataclass(frozen=True)
class Rank:
    seat: int | None
    name: str
    buildings: int
    dearest: int
    points: int
    """From the next scoring if it were held now, or from the last one of a finished game."""


@dataclass(frozen=True)
class Majority:
    type: BuildingType
    code: str
    value: int
    ranks: Sequence[Rank]


@dataclass(frozen=True)
class Facts:
    view: View
    title: str
    is_over: bool
    had_final_scoring: bool
    seats: Sequence[Seat]
    """In turn order."""
    purses: Sequence[Purse]
    """The reader's. Empty for one who is not playing."""
    unplaced: Sequence[LooseTile]
    reserve: Sequence[LooseTile]
    market: Sequence[Stall]
    majorities: Sequence[Majority]
    coming_scoring: str
    warning: str | None
    tips: Sequence[str]


def facts_of(view: View, names: Sequence[str]) -> Facts:
    had_final_scoring = any(scoring.number == FINAL_SCORING for scoring in view.scorings)
    forecast = score(view, view.next_scoring)
    purses, unplaced, reserve = [], [], []
    if view.is_playing:
        purses = [_purse(currency, view.hand) for currency in CURRENCIES]
        unplaced = [LooseTile(tile, Layout.of(view.me.city).sites(tile)) for tile in view.me.unplaced]
        reserve = [LooseTile(tile, reserve_sites(view, tile)) for tile in view.me.reserve]
    titles: Mapping[str, str] = {"turns": f"Round {view.round}", "hand-out": "Last tiles", "over": "Game over"}
    return Facts(
        view=view,
        title=titles[view.phase],
        is_over=view.phase == "over",
        had_final_scoring=had_final_scoring,
        seats=[_seat(view, seat, names[seat], forecast) for seat in view.turn_order],
        purses=purses,
        unplaced=unplaced,
        reserve=reserve,
        market=[_stall(view, offer) for offer in view.market] if view.phase == "turns" else [],
        majorities=_majorities(view, names, forecast),
        coming_scoring=advice.coming_scoring(view),
        warning=advice.stall_warning(view),
        tips=list(advice.tips(view)),
    )


def _purse(currency: Currency, hand: Sequence[Card]) -> Purse:
    cards = in_currency(currency, hand)
    return Purse(currency, cards, worth(cards))


def _stall(view: View, offer: Offer) -> Stall:
    if not view.is_playing:
        return Stall(offer.tile, (), offer.currency)
    cells = Layout.of(view.me.city).sites(offer.tile)
    return Stall(offer.tile, cells, offer.currency, payment_for(view, offer) or (), shortfall(view, offer))


def _seat(view: View, seat: int, name: str, forecast: Scoring) -> Seat:
    player = view.players[seat]
    return Seat(
        number=seat,
        name=name,
        is_reader=seat == view.seat,
        is_current=view.phase == "turns" and seat == view.current_seat,
        owns=player,
        score=view.score(seat),
        moats=forecast.moats[seat],
        would_score=forecast.points(seat),
        maps=maps_of(player.city),
    )


def _majorities(view: View, names: Sequence[str], forecast: Scoring) -> list[Majority]:
    majorities, ranked = [], rankings(view)
    for kind, points in zip(BUILDING_TYPES, forecast.buildings, strict=True):
        ranks = [
            Rank(seat, DIRK if seat is None else names[seat], buildings, dearest, 0 if seat is None else points[seat])
            for buildings, dearest, seat in ranked[kind]
        ]
        majorities.append(Majority(kind, TYPE_CODES[kind], type_value(ranked[kind]), ranks))
    return majorities
