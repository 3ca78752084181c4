"""How the things that a player chooses between are worded: on the form, in ready moves and in the panels."""

from collections.abc import Iterable

from games.tenby.rules import log_words, offers, placing
from games.tenby.rules.components import Card, Resident
from games.tenby.rules.gaining import Pick, cards_of
from games.tenby.rules.placing import AUTO, Place
from games.tenby.rules.view import Day, Neighbour, View
from pbem.engine import capitalised, counted


def kind(card: Card) -> str:
    """“pink home”, “pier” or a landmark's name."""
    if card.is_landmark:
        return f"landmark {card.name}".strip()
    return " ".join(word for word in (card.colour, card.shield) if word)


def day_label(day: Day) -> str:
    lying = f", with {counted(day.rings, 'ring')} on it" if day.rings else ""
    return f"{day.card.id} ({log_words.symbols(day.card)}{lying})"


def pick_label(view: View, pick: Pick) -> str:
    cards = cards_of(view, pick)
    if pick.how == "card":
        what = f"{pick} {kind(cards[0])}"
    else:
        what = f"A plain end {pick.deck}" if pick.how == "plain" else f"Whichever {pick.deck} scores most"
    _, gain = offers.best_of(view.me, cards)
    return f"{what}: up to +{gain}"


def place_label(owner: Neighbour, cards: Iterable[Card], place: Place) -> str:
    where = "wherever it scores most" if place == AUTO else placing.in_words(place)
    gain = offers.gain(owner, placing.best_placement(owner.town, cards, place))
    return f"{capitalised(where)}: +{counted(gain, 'point')}"


def steps(numbers: Iterable[int]) -> str:
    """A row of a resident's table: “2/4/6”."""
    return "/".join(map(str, numbers))


def resident_terms(resident: Resident) -> str:
    street = "Best street" if resident.scope == "single street" else "Every street"
    return (
        f"{street} with {steps(resident.at_least)}+ {log_words.plural(resident.item)}: "
        f"{steps(resident.incomplete)} points, or {steps(resident.complete)} if complete."
    )
