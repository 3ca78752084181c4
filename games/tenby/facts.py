"""What the templates and the picture show, worked out once from a view."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.tenby import advice, placing, points, scoring, wording
from games.tenby.cards import DECKS, FEATURES, Accolade, Card, Deck, Feature, Resident
from games.tenby.choosing import day_label
from games.tenby.state import ROUNDS, VISITOR
from games.tenby.streets import Street, Town, is_complete, landmark_in
from games.tenby.view import Day, Neighbour, View
from games.tenby.wording import counted

_MOST_FITS = 3


@dataclass(frozen=True)
class Shown:
    """A card in a street with its present points, or a loose one with the most that it would add."""

    card: Card
    points: int | None
    note: str = ""
    """Why it scores that, or where it would."""

    @property
    def kind(self) -> str:
        return wording.kind(self.card)

    @property
    def tint(self) -> str:
        return "landmark" if self.card.is_landmark else self.card.colour or "pier"

    @property
    def edges(self) -> str:
        return wording.edges(self.card)

    @property
    def features(self) -> str:
        return wording.features(self.card)

    @property
    def condition(self) -> str:
        return wording.condition(self.card.condition)


@dataclass(frozen=True)
class StreetFacts:
    name: str
    cards: Sequence[Shown]
    points: int
    is_complete: bool
    ends: str
    landmark: str
    totals: dict[Feature, int]

    @property
    def heading(self) -> str:
        return f"Street {self.name}: {counted(self.points, 'point')}"

    @property
    def features(self) -> str:
        return ", ".join(counted(number, feature) for feature, number in self.totals.items())


@dataclass(frozen=True)
class ResidentFacts:
    resident: Resident
    terms: str
    points: int
    progress: str


@dataclass(frozen=True)
class SeatFacts:
    number: int
    name: str
    is_reader: bool
    player: Neighbour
    score: scoring.Score
    streets: Sequence[StreetFacts]
    residents: Sequence[ResidentFacts]

    @property
    def card_points(self) -> str:
        return f"{counted(self.score.cards, 'point')} from cards"

    @property
    def summary(self) -> str:
        player = self.player
        residents = counted(player.resident_count + player.is_choosing_resident, "resident")
        return "resigned" if player.has_resigned else f"{counted(player.rings, 'ring')}, {residents}"


@dataclass(frozen=True)
class DayFacts:
    day: Day
    holder: str
    is_readers: bool

    @property
    def state(self) -> str:
        return self.holder or (f"free, with {counted(self.day.rings, 'ring')}" if self.day.rings else "free")


@dataclass(frozen=True)
class AccoladeFacts:
    accolade: Accolade
    terms: str
    standing: str


@dataclass(frozen=True)
class Facts:
    view: View
    title: str
    seats: Sequence[SeatFacts]
    me: SeatFacts | None
    days: Sequence[DayFacts]
    order: str
    market: dict[Deck, list[Shown]]
    drawn: Shown | None
    offer: Sequence[ResidentFacts]
    accolades: Sequence[AccoladeFacts]
    marks: str
    tips: Sequence[str]

    key = (
        "Streets run from left to right, and so do a card's two edges. Each < or > is one card of range on that side, "
        "and |< or >| reaches the end of the street. White counts as any colour. Prices in rings: reveal 1, terrace "
        "or move 2, pier 3, landmark or resident 4."
    )

    @property
    def is_over(self) -> bool:
        return self.view.phase == "over"

    @property
    def towns(self) -> list[SeatFacts]:
        """The reader's first."""
        return sorted(self.seats, key=lambda seat: not seat.is_reader)

    @property
    def holding(self) -> str:
        assert self.me is not None
        view, score = self.view, self.me.score
        day = f" Your day card is {day_label(view.my_day)}." if view.my_day else ""
        residents = f" and {score.residents} from residents" if self.me.residents else ""
        return f"{counted(view.me.rings, 'life ring')}, {self.me.card_points}{residents}.{day}"

    @property
    def offer_due(self) -> str:
        view = self.view
        has_drawn_today = view.is_my_day and view.has_acted
        is_last_day_begun = view.round == ROUNDS and view.phase == "day" and (has_drawn_today or not view.my_day)
        when = f"with the first action of your {'next ' if has_drawn_today else ''}day turn"
        return f"If you do not, the one worth more is kept {'at the final scoring' if is_last_day_begun else when}."

    @property
    def standing(self) -> str:
        ranking = [f"Your list for tonight: {' '.join(self.view.ranking)}."] if self.view.ranking else []
        preference = (
            [f"Your standing order: “prefer {' '.join(self.view.preference)}”."] if self.view.preference else []
        )
        return " ".join(ranking + preference)

    @property
    def stocks(self) -> str:
        view = self.view
        return (
            f"Plain ends left: {counted(view.plain['terrace'].size, 'terrace')} (white homes) and "
            f"{counted(view.plain['pier'].size, 'pier')}. Still in their decks: "
            f"{counted(view.resident_deck_size, 'resident')} and {counted(view.day_deck_size, 'day card')}."
        )


def facts_of(view: View, names: Sequence[str]) -> Facts:
    def name(holder: int) -> str:
        return "Visitor" if holder == VISITOR else names[holder]

    seats = [
        SeatFacts(
            seat,
            names[seat],
            seat == view.seat,
            player,
            score,
            [_street(player, street) for street in player.town],
            [_resident(resident, player) for resident in player.residents],
        )
        for seat, (player, score) in enumerate(zip(view.players, scoring.scores(view), strict=True))
    ]
    holders = [day.holder for day in view.days if day.holder is not None]
    if not holders and view.to_play is not None:  # a turn planned before its day card is known
        holders = [view.to_play]
    verb, waiting = ("play", holders) if view.phase == "day" else ("choose", list(view.night))
    phase = "Day" if view.phase == "day" else "Night"
    return Facts(
        view=view,
        title="Final scoring" if view.phase == "over" else f"{phase} {view.round} of {ROUNDS}",
        seats=seats,
        me=None if view.seat is None else seats[view.seat],
        days=[DayFacts(day, "" if day.holder is None else name(day.holder), day is view.my_day) for day in view.days],
        order=f"To {verb}: {', then '.join(map(name, waiting))}",
        market={deck: [_loose(view, card) for card in view.market[deck].row] for deck in DECKS},
        drawn=_loose(view, view.drawn) if view.drawn else None,
        offer=[_resident(resident, view.me) for resident in view.offer],
        accolades=[_accolade(view, accolade, names) for accolade in view.accolades],
        marks=", ".join(f"{mark} for {prize}" for prize, mark in scoring.marks(view).items()),
        tips=list(advice.tips(view)),
    )


def _street(owner: Neighbour, street: Street) -> StreetFacts:
    cards = [Shown(card, points.card_points(street, at), _why(street, at)) for at, card in enumerate(street)]
    landmark = landmark_in(street)
    return StreetFacts(
        name=owner.name_of(street),
        cards=cards,
        points=sum(shown.points or 0 for shown in cards),
        is_complete=is_complete(street),
        ends="complete" if is_complete(street) else f"left end {street[0].left}, right end {street[-1].right}",
        landmark=landmark.id if landmark else "",
        totals={feature: total for feature in FEATURES if (total := points.count(feature, street))},
    )


def _why(street: Street, index: int) -> str:
    condition = street[index].condition
    if condition is None or condition.item is None:
        return "flat" if condition else "no condition"
    return (
        f"{counted(points.count(condition.item, points.in_range(street, index)), condition.item)} × {condition.value}"
    )


def _loose(view: View, card: Card) -> Shown:
    if not view.is_playing:
        return Shown(card, None)
    town: Town = view.me.town
    fits = [(it.gain(town), placing.place_of(view.me, it)) for it in placing.placements(town, card)]
    fits.sort(key=lambda fit: -fit[0])
    return Shown(card, fits[0][0], ", ".join(f"{place} +{gain}" for gain, place in fits[:_MOST_FITS]))


def _resident(resident: Resident, owner: Neighbour) -> ResidentFacts:
    def merit(street: Street) -> tuple[int, int]:
        return points.street_pay(resident, street), points.count(resident.item, street)

    def described(street: Street) -> str:
        pay, count = merit(street)
        state = "complete" if is_complete(street) else "incomplete"
        return f"street {owner.name_of(street)} has {counted(count, resident.item)}" + (
            f" and is {state} ({pay})" if pay else ""
        )

    streets = sorted(owner.town, key=merit, reverse=True)
    more = [street for street in streets[1:] if resident.scope == "same street" and merit(street)[0]]
    progress = "; ".join(map(described, [streets[0], *more]))
    return ResidentFacts(
        resident, wording.resident_terms(resident), points.resident_points(resident, owner.town), progress
    )


def _accolade(view: View, accolade: Accolade, names: Sequence[str]) -> AccoladeFacts:
    counts, what = scoring.accolade_counts(view, accolade), wording.accolade_terms(accolade)
    return AccoladeFacts(
        accolade,
        f"{accolade.par} or more {what}" if view.solo_marks else f"most {what}",
        ", ".join(f"{name} {count}" for name, count in zip(names, counts, strict=True)),
    )
