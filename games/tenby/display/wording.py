"""The position in words, for both the picture and the panels."""

from collections.abc import Sequence

from games.tenby.orders.labels import steps
from games.tenby.rules import points
from games.tenby.rules.components import FEATURES, Feature, Resident
from games.tenby.rules.log_words import plural
from games.tenby.rules.state import VISITOR
from games.tenby.rules.streets import Street, is_complete
from games.tenby.rules.view import Neighbour, View
from pbem.engine import counted, listed

PRICES = "Rings buy: a terrace or a move 2, a pier 3, a landmark or resident 4"


def name_of(holder: int, names: Sequence[str]) -> str:
    return "Visitor" if holder == VISITOR else names[holder]


def order_of_play(view: View, names: Sequence[str]) -> str:
    if view.phase == "day":
        verb, waiting = "play", [day.holder for day in view.days if day.holder is not None]
        if not waiting and view.to_play is not None:  # a turn planned before its day card is known
            waiting = [view.to_play]
    else:
        verb, waiting = "choose", list(view.night)
    return f"To {verb}: {', then '.join(name_of(holder, names) for holder in waiting)}"


def rings_and_residents(player: Neighbour) -> str:
    if player.has_resigned:
        return "resigned"
    return f"{counted(player.rings, 'ring')}, {counted(player.residents_with_choice, 'resident')}"


def street_ends(street: Street) -> str:
    return "complete" if is_complete(street) else f"left end {street[0].left}, right end {street[-1].right}"


def feature_totals(street: Street) -> dict[Feature, int]:
    return {feature: total for feature in FEATURES if (total := points.count(feature, street))}


def wanted_items(resident: Resident) -> str:
    return "in one colour" if resident.item == "one colour" else plural(resident.item)


def resident_wish(resident: Resident) -> str:
    street = "your best street" if resident.scope == "single street" else "a street; every such street pays"
    return f"Wants {listed(map(str, resident.at_least), 'or')} {wanted_items(resident)} in {street}"


def resident_pay(resident: Resident) -> str:
    return f"Pays {steps(resident.incomplete)}, or {steps(resident.complete)} if the street is complete"
