"""The plain words for the cards, streets and places of a position."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations

from games.tenby.rules.components import DECKS, PLAIN_KINDS, Card, Condition, DayCard, number_of
from games.tenby.rules.view import View
from pbem.engine import Thing, any_of

SIDES = {"left": "left/leftmost/west", "right": "right/rightmost/east"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_SHIELDS = {"home": "home/house/cottage", "business": "business/shop/store", "pier": "pier"}


def things(view: View) -> Iterator[Thing]:
    yield from _days(view)
    yield from _residents(view)
    yield from _market(view)
    newcomers = [card for deck in DECKS for card in view.market[deck].row]
    if view.drawn:
        drawn = "drawn/new card | drawn | i [have] [just] drawn/drew/got"
        yield Thing("drawn", "", f"{_names(view.drawn)} | card | {drawn}", _traits(view.drawn))
        newcomers.append(view.drawn)
    yield from _newcomers(newcomers)
    yield from _town(view)
    for symbol in view.symbols:
        yield Thing("symbol", symbol, "action/symbol")


def _days(view: View) -> Iterator[Thing]:
    tonight = {day.card.id: day for day in view.days}
    free = [day.card.number for day in view.free_days]
    for card in view.config.components.days:
        names, traits = [card.id, f"[d/number] {card.number}"], ["day/card/one/free/available"]
        if day := tonight.get(card.id):
            described = _symbols(card)
            names += [f"with {words} | {words} card/day/one" for words in described]
            names += described if len(card.symbols) > 1 else []
            traits += described
            if [len(one.card.symbols) for one in view.days].count(len(card.symbols)) == 1:
                names.append(
                    f"with {len(card.symbols)} actions/symbols | {len(card.symbols)} action/symbol day/card/one"
                )
            others = {symbol for one in view.free_days if one.card is not card for symbol in one.card.symbols}
            names += [f"whichever [day] [card/one] has {symbol}" for symbol in set(card.symbols) - others]
            alone = [_spoken(symbol) for symbol in set(card.symbols) - others]
            names += [f"with {words} | {words} card/day/one | the {words}" for words in alone]
            lacking = [_spoken(symbol) for symbol in others - set(card.symbols)]
            names += [f"without/no [any] {words.split()[-1]} [symbol/action]" for words in lacking]
            for words in _groups(card):  # “the two piers day” is the one that has nothing else
                is_anothers = any(_groups(one.card) == [words] for one in view.days)
                names.append(
                    f"1/a/any [day/card] with {words}" if is_anothers else f"with {words} | {words} card/day/one"
                )
            repeated = [words for words in _groups(card) if words[0].isdigit()]
            names += [words for words in repeated if not any(_groups(one.card) == [words] for one in view.days)]
            if day.rings:
                names.append(f"with [{day.rings}] [free/extra/bonus/life] ring/rings [lying/sitting/sat] on it")
                names.append("with free/extra/bonus/spare [life] ring/rings")
            if all(len(one.card.symbols) < len(card.symbols) for one in view.free_days if one is not day):
                names.append("with most actions/symbols")
                traits.append("big")
        if free and card.number == min(free):
            names.append("lowest/smallest/earliest [number]")
        if free and card.number == max(free):
            names.append("highest/biggest/largest [number]")
        for words, in_order in (("lowest/smallest/earliest", sorted(free)), ("highest/biggest", sorted(free)[::-1])):
            names += [f"next/second {words} [number]"] if in_order[1:2] == [card.number] else []
        yield Thing("day", card.id, " | ".join(names), " | ".join(traits))
        yield Thing("case", card.id, f"[day] [card] {card.id} | [day] [card] {card.number}")
    ids = [day.card.id for day in sorted(view.days, key=lambda day: day.card.number)]
    yield Thing(
        "day",
        " ".join(ids),
        "lowest/low to highest/high | ascending [order] | lowest [first] [,] [and] going/working up/upwards",
    )
    yield Thing(
        "day",
        " ".join(reversed(ids)),
        "highest/high to lowest/low | descending [order] | highest [first] [,] [and] going/working down/downwards",
    )


def _groups(card: DayCard) -> list[str]:
    """“Pier”, “two terraces”."""
    return [
        _spoken(symbol) if count == 1 else f"{count}/{'double' if count == 2 else 'triple'} [x] {_spoken(symbol)}"
        for symbol, count in Counter(card.symbols).items()
    ]


def _spoken(symbol: str) -> str:
    return "[life] ring/rings" if symbol == "ring" else f"{symbol}/{symbol}s"


def _symbols(card: DayCard) -> list[str]:
    groups = _groups(card)
    in_any_order = permutations(groups) if len(groups) < 4 else [groups]
    return [joint.join(order) for order in [*in_any_order, card.symbols] for joint in (" [,] [and/plus] ", " / ")]


def _residents(view: View) -> Iterator[Thing]:
    for place, resident in enumerate(view.offer):
        item = any_of(resident.item)
        called = any_of(resident.id, resident.name, *resident.name.split())
        names = (
            f"{called} | {item} {any_of(resident.name)} | {_ORDINALS[place]} one/resident | "
            f"{item} one/guy/resident/person/lady | {item.split()[0]} one/guy/resident/person/lady"
        )
        names += f" | likes/wants/needs/scores/for/with/counts {item}"
        yield Thing("resident", resident.id, names, "one/card/man/woman/person")
        yield Thing("nth_resident", resident.id, _ORDINALS[place])
        for other in view.offer:
            if other is not resident and len(view.offer) == 2:
                yield Thing("spurned", other.id, names, "one/card")
    better = "whichever [resident/one] [is] [worth/scores/gives] more/most/best/better [points]"
    yield Thing("resident", "best", f"best/better | {better} | one [that] [is] worth/scores more/most", "one")


def _market(view: View) -> Iterator[Thing]:
    for deck in DECKS:
        row = view.market[deck].row
        for place, card in enumerate(row):
            places = [*_ORDINALS[place : place + 1], *(["last"] if card is row[-1] else [])]
            places += ["middle"] if 0 < place == len(row) - 1 - place else []
            yield Thing(
                "pick", card.id, " | ".join([_names(card), *(f"{one} {deck}" for one in places)]), _traits(card)
            )
            if not view.is_my_day:  # with no place, a card can only be wished for
                yield Thing("wanted", card.id, card.id)
        best = f"best/highest [scoring] {deck} | whichever {deck} scores/is most/best | {deck} that scores most/best"
        yield Thing("pick", f"best {deck}", best, "card/available")
    for kind in PLAIN_KINDS:
        names = "white [home/house] | " if kind == "terrace" else ""
        names += f"plain/blank | end {kind} | {kind} end | " + " | ".join(
            f"e{kind[0]}{number}" for number in range(1, 21)
        )
        yield Thing("pick", f"plain {kind}", names, f"{kind} | end/card/piece/one")
    for side in SIDES:  # a plain end cannot start a street without one of these
        yield Thing("end", f"new sea {side}", "[start] new street")


def _newcomers(cards: Sequence[Card]) -> Iterator[Thing]:
    """These may stand in the town after an earlier order of the mail."""
    for card in cards:
        for kind in ("street", "mine", "first_card", "last_card"):
            yield Thing(kind, card.id, any_of(card.id, card.name))
        for side, relation in (("left", "before"), ("right", "after")):
            beside = f"next to it/that [,] [{side}] | beside it/that [,] [{side}]"
            names = f"{side} of it/that | its {side} | {relation} it/that | {beside}"
            names += " | finish/close/complete/cap [off] that street"
            yield Thing("end", f"{side} of {card.id}", names, "end")


def _town(view: View) -> Iterator[Thing]:
    longest = max(map(len, view.me.town), default=0)
    longest_open = max((len(one) for one in view.me.town if _is_open(one)), default=0)
    for number, street in enumerate(view.me.town):
        name = view.me.name_of(street)
        names = ["street/row", f"street {number + 1}", *(f"{one} street/row" for one in _ORDINALS[number : number + 1])]
        names += ["start/starting/starter/original street/row"] if name.startswith("S") else []
        names += ["main/long/longest/big street/row"] if len(street) == longest else []
        names += ["main/long/longest/big open/unfinished street/row"] if len(street) == longest_open else []
        traits = "only/existing/same" + ("/open/unfinished/incomplete" if _is_open(street) else "")
        traits += " | pier" if all(card.id.startswith("P") for card in street) else ""
        if _piers(street) and all(_piers(one) < _piers(street) for one in view.me.town if one is not street):
            names += ["street/row with all/most piers", "my piers"]
        traits += " | short/shortest/little/small" if len(street) == min(map(len, view.me.town)) else ""
        yield Thing("street", name, " | ".join(names), traits)
        yield Thing("named_street", name, " | ".join(names), traits)
        yield Thing("own_street", name, name)
        for card in street:
            yield Thing("street", card.id, _names(card), f"{_traits(card)} | street")
            called = any_of(card.id, card.name, *card.name.split()[-1:]).split("|")
            yield Thing("named_street", name, " | ".join(f"{words} ['s] street" for words in called))
            yield Thing("mine", card.id, _names(card), _traits(card))
        if street[0].left != street[-1].right:
            for side, edge in (("left", street[0].left), ("right", street[-1].right)):
                yield Thing("side", f"{side} of {name}", f"{edge} end/side/edge of [street] {name}")
        for first, second in pairwise(street):
            between = f"between {first.id} and {second.id} | between {second.id} and {first.id}"
            yield Thing("gap", f"after {first.id}", between)
        for side, kind, last in (("left", "first_card", street[0]), ("right", "last_card", street[-1])):
            yield Thing(kind, last.id, _names(last), f"{_traits(last)} | other/existing")
            alone = f"{SIDES[side]} | {side} of it/that | its {side}"
            yield Thing("side", f"{side} of {name}", alone, f"end/side/hand/far | next/beside {last.id}")
            relation = "before" if side == "left" else "after"
            yield Thing("gap", f"{relation} {last.id}", f"{side} end | far {side}", f"street | hand | of {name}")
            yield Thing("end", f"{side} of {name}")
            for anchor in dict.fromkeys([name, street[0].id, street[-1].id]):
                yield Thing(
                    "side",
                    f"{side} of {anchor}",
                    "other/opposite/same end/side | beyond/past it/that",
                    "street/row | same",
                )
    for place in ("new", "auto"):
        yield Thing("end", place)


def _piers(street: Sequence[Card]) -> int:
    return sum(card.id.startswith("P") for card in street)


def _is_open(street: Sequence[Card]) -> bool:
    return not street[0].left == street[-1].right == "sea"


def _names(card: Card) -> str:
    deck = {"T": "terrace", "P": "pier", "L": "landmark"}.get(card.id[0], "")
    names = [
        card.id,
        any_of(card.name, *card.name.split()[-1:], *card.name.split()[:1]),
        card.colour or "",
        _SHIELDS.get(card.shield or "", ""),
    ]
    if deck:
        names += [f"{deck} [{number_of(card.id)}]"]
    if card.id.startswith("S"):
        names += ["start/starting/starter card/house/home/terrace/tile | of start/starter"]
    if card.is_plain:
        names += ["plain [end]"]
    if card.condition:
        names += [_scoring(card.condition)]
    return " | ".join(names)


def _scoring(condition: Condition) -> str:
    """As the mail shows it: “flat 4”, “3 per blue”."""
    value = condition.value
    if condition.item is None:
        return f"flat {value} [points] | scores/worth [flat] {value} [points] | {value} point"
    item = any_of(condition.item.removesuffix("s") if condition.item == "different colours" else condition.item)
    return f"[scores/gives/pays] [{value}] [point/points] per {item} | scores/counts {item} | {item} scoring/scorer"


def _traits(card: Card) -> str:
    features = [f"[{count}] {any_of(name)}" for name, count in card.features.items()]
    features += ["sea [edge/end]"] if "sea" in (card.left, card.right) else []
    return " | ".join(["card/one/building/only", any_of(*card.name.split()), *features])
