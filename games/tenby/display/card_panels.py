"""Cards, streets and residents as items of a panel."""

from collections.abc import Mapping

from games.tenby.display import wording
from games.tenby.orders.labels import kind, resident_terms
from games.tenby.rules import placing, points
from games.tenby.rules.components import COLOURS, Card, Condition, Feature, Reach, Resident
from games.tenby.rules.log_words import counted_items, singular
from games.tenby.rules.offers import best_places
from games.tenby.rules.streets import Street, is_complete
from games.tenby.rules.view import Neighbour, View
from pbem.engine import Block, Chip, Item, Items, Note, Stressed, Words, counted

_MOST_FITS = 3
_LEFT_ARROWS: dict[Reach, str] = {0: "", 1: "<", 2: "<<", "end": "|<"}
_RIGHT_ARROWS: dict[Reach, str] = {0: "", 1: ">", 2: ">>", "end": ">|"}


def printed_card(card: Card) -> Item:
    return Item(_chip(card), _summary(card), [_features(card.features)])


def loose_card(view: View, card: Card) -> Item:
    """A card of the market, or one just drawn, with the reader's best places for it."""
    if not view.is_playing:
        return printed_card(card)
    best = best_places(view.me, card)[:_MOST_FITS]
    fits = [f"{placing.place_of(view.me, placement)} +{gain}" for placement, gain in best]
    return Item(_chip(card), _summary(card), [_features(card.features), f"Fits {', '.join(fits)}"])


def own_street(owner: Neighbour, street: Street) -> list[Block]:
    cards = [
        Item(_chip(card), _in_place(street, index), [_features(card.features)]) for index, card in enumerate(street)
    ]
    heading = f"Street {owner.name_of(street)}: {_points(street)}, {wording.street_ends(street)}"
    if len(street) == 1:
        return [Items(cards, heading)]
    return [Items(cards, heading), Note(_totals(street), "aside")]


def rival_street(owner: Neighbour, street: Street) -> Item:
    """Its cards are plain lines. With a row and a chip for each, a late mail for five would be too long to show."""
    details: list[Words] = [
        [Stressed(card.id), " ", _in_place(street, index), "; ", _features(card.features)]
        for index, card in enumerate(street)
    ]
    if len(street) > 1:
        details.append(_totals(street))
    return Item(owner.name_of(street), f"{_points(street)}, {wording.street_ends(street)}", details)


def scored_street(owner: Neighbour, street: Street) -> Item:
    details: list[Words] = [
        [_chip(card), f" {kind(card)}: {_reckoning(street, index)} = ", _strong(points.card_points(street, index))]
        for index, card in enumerate(street)
    ]
    summary = f"{_points(street)}, complete" if is_complete(street) else _points(street)
    return Item(owner.name_of(street), summary, details)


def resident_item(resident: Resident, owner: Neighbour) -> Item:
    worth: Words = ["Worth ", _strong(points.resident_points(resident, owner.town)), f": {_progress(resident, owner)}."]
    return Item(Chip(resident.id, "resident"), [Stressed(f"{resident.name}."), " ", resident_terms(resident)], [worth])


def _strong(number: int) -> Stressed:
    return Stressed(str(number))


def _chip(card: Card) -> Chip:
    return Chip(card.id, "landmark" if card.is_landmark else card.colour or "pier")


def _summary(card: Card) -> Words:
    outside = f"{kind(card)}, {card.left}|{card.right}"
    return [outside, "; ", Stressed(_condition(card.condition))] if card.condition else outside


def _features(numbers: Mapping[Feature, int]) -> str:
    return ", ".join(counted_items(number, feature) for feature, number in numbers.items())


def _condition(condition: Condition) -> str:
    """With its arrows: “<<3 per blue>>”."""
    if condition.item is None:
        return f"flat {condition.value}"
    item = condition.item if condition.item in COLOURS else singular(condition.item)
    return f"{_LEFT_ARROWS[condition.left]}{condition.value} per {item}{_RIGHT_ARROWS[condition.right]}"


def _in_place(street: Street, index: int) -> Words:
    card = street[index]
    return [_summary(card), f" = {points.card_points(street, index)}"] if card.condition else _summary(card)


def _points(street: Street) -> str:
    return counted(points.street_points(street), "point")


def _totals(street: Street) -> str:
    return f"In all: {_features(wording.feature_totals(street))}."


def _reckoning(street: Street, index: int) -> str:
    """Why a card scores what it does: the items in its range, times its value."""
    condition = street[index].condition
    if condition is None:
        return "no condition"
    if condition.item is None:
        return "flat"
    found = points.count(condition.item, points.in_range(street, index))
    return f"{counted_items(found, condition.item)} × {condition.value}"


def _progress(resident: Resident, owner: Neighbour) -> str:
    """The street that suits the resident best, and any other that it pays for."""

    def pay(street: Street) -> int:
        return points.street_pay(resident, street)

    def count(street: Street) -> int:
        return points.count(resident.item, street)

    def described(street: Street) -> str:
        has = f"street {owner.name_of(street)} has {counted_items(count(street), resident.item)}"
        state = "complete" if is_complete(street) else "incomplete"
        return f"{has} and is {state} ({pay(street)})" if pay(street) else has

    best, *others = sorted(owner.town, key=lambda street: (pay(street), count(street)), reverse=True)
    also_paid = [street for street in others if resident.scope == "same street" and pay(street)]
    return "; ".join(map(described, [best, *also_paid]))
