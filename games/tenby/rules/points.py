"""What cards, residents and accolades are worth in a town (TEN-53 to TEN-65, TEN-72)."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from games.tenby.rules.components import COLOURS, Accolade, Card, Resident, number_of
from games.tenby.rules.streets import Street, Town, complete_streets, is_complete

LONGEST_RANGE = 2  # of any card but a landmark


def count(item: str, cards: Sequence[Card]) -> int:
    if item == "different colours":
        colours = [card.colour for card in cards]
        return min(len(COLOURS), len(set(COLOURS).intersection(colours)) + colours.count("white"))
    if item == "one colour":
        colours = [card.colour for card in cards]
        return max(map(colours.count, COLOURS)) + colours.count("white")
    total = 0
    for card in cards:  # the innermost loop of the computer player, and twice as fast as `sum`
        total += card.supplies.get(item, 0)
    return total


def in_range(street: Street, index: int) -> Street:
    """The cards that a card's condition counts, which never include itself (TEN-55, TEN-56)."""
    condition = street[index].condition
    if condition is None:
        return ()
    first = 0 if condition.left == "end" else max(0, index - condition.left)
    last = len(street) if condition.right == "end" else index + condition.right
    return street[first:index] + street[index + 1 : last + 1]


def card_points(street: Street, index: int) -> int:
    condition = street[index].condition
    if condition is None:
        return 0
    return condition.value * (count(condition.item, in_range(street, index)) if condition.item else 1)


def street_points(street: Street) -> int:
    return sum([card_points(street, index) for index in range(len(street))])


def town_points(town: Town) -> int:
    return sum(map(street_points, town))


def gain(street: Street, card: Card, *, at_left: bool) -> int:
    """What a card at one end adds to a street: its own points, and those of the cards that can see it."""
    if at_left:
        longer, place, shift = (card, *street), 0, 1
    else:
        longer, place, shift = (*street, card), len(street), 0
    total = card_points(longer, place)
    for index, other in enumerate(street):
        if abs(index + shift - place) <= LONGEST_RANGE or other.is_landmark:
            total += card_points(longer, index + shift) - card_points(street, index)
    return total


def street_pay(resident: Resident, street: Street) -> int:
    columns = bisect_right(resident.at_least, count(resident.item, street))
    if not columns:
        return 0
    return (resident.complete if is_complete(street) else resident.incomplete)[columns - 1]


def resident_points(resident: Resident, town: Town) -> int:
    pays = [street_pay(resident, street) for street in town]
    return max(pays, default=0) if resident.scope == "single street" else sum(pays)


def worth_more(offer: Iterable[Resident], town: Town) -> Resident:
    """The one kept by default (TEN-50)."""
    return max(offer, key=lambda resident: (resident_points(resident, town), -number_of(resident.id)))


def accolade_count(accolade: Accolade, town: Town, residents: int) -> int:
    match accolade.counts:
        case "longest street":
            return max(map(len, town))
        case "complete street":
            return complete_streets(town)
        case "resident":
            return residents
        case item:
            return count(item, [card for street in town for card in street])
