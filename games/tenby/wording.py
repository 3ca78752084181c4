"""Cards, conditions and residents in words."""

from collections.abc import Iterable

from games.tenby.cards import COLOURS, Accolade, Card, Condition, DayCard, Reach, Resident
from games.tenby.state import VISITOR
from pbem.engine import who

_PLURALS = {
    "binoculars": "binoculars",
    "different colours": "different colours",
    "one colour": "buildings of one colour",
}
_SINGULARS = {"different colours": "different colour", "one colour": "building of one colour"}
_ARROWS: dict[Reach, tuple[str, str]] = {0: ("", ""), 1: ("<", ">"), 2: ("<<", ">>"), "end": ("|<", ">|")}


def singular(item: str) -> str:
    return f"{item} building" if item in COLOURS else _SINGULARS.get(item, item)


def plural(item: str) -> str:
    return _PLURALS.get(item) or singular(item) + ("es" if item.endswith(("ch", "x", "ss")) else "s")


def counted(number: int, item: str) -> str:
    return f"{number} {singular(item) if number == 1 else plural(item)}"


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(words) or ["nothing"]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def symbols(card: DayCard) -> str:
    """The last is tied to the one before: “resident” alone on a line of a quoted mail would be an order."""
    return ",\N{NO-BREAK SPACE}".join(", ".join(card.symbols).rsplit(", ", 1))


def piece(holder: int) -> str:
    return "The Visitor" if holder == VISITOR else who(holder)


def titled(card: Card) -> str:
    if card.is_plain:
        return f"the plain end {card.id}"
    return f"{card.id} {card.name}".strip()


def kind(card: Card) -> str:
    """“pink home”, “pier” or a landmark's name."""
    if card.is_landmark:
        return f"landmark {card.name}".strip()
    return " ".join(word for word in (card.colour, card.shield) if word)


def edges(card: Card) -> str:
    return f"{card.left}|{card.right}"


def features(card: Card) -> str:
    return ", ".join(counted(number, name) for name, number in card.features.items())


def condition(scored: Condition | None) -> str:
    """With its arrows: “<<3 per blue>>”."""
    if scored is None:
        return ""
    if scored.item is None:
        return f"flat {scored.value}"
    item = _SINGULARS.get(scored.item, scored.item)
    return f"{_ARROWS[scored.left][0]}{scored.value} per {item}{_ARROWS[scored.right][1]}"


def resident_terms(resident: Resident) -> str:
    def row(numbers: Iterable[int]) -> str:
        return "/".join(map(str, numbers))

    street = "Best street" if resident.scope == "single street" else "Every street"
    return (
        f"{street} with {row(resident.at_least)}+ {plural(resident.item)}: "
        f"{row(resident.incomplete)} points, or {row(resident.complete)} if complete."
    )


def accolade_terms(accolade: Accolade) -> str:
    return "cards in one street" if accolade.counts == "longest street" else plural(accolade.counts)
