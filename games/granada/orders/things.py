"""What a player may call the cards, tiles and buildings that they can see."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from games.granada.rules.city import Building, Cell, Layout, cell_name
from games.granada.rules.components import START, TYPE_CODES, Face, Tile
from games.granada.rules.money import CARDS, CURRENCIES, Card, default_payment, in_currency, worth, written
from games.granada.rules.view import Offer, View
from pbem.engine import Thing

_ORDINALS = ("first/leftmost", "second", "third", "fourth")
_SYNONYMS = {"bath": "baths/bathhouse | bath house", "residence": "house", "park": "garden", "hostel": "inn"}
SIDES = {
    "north": "north/above/atop/over/up | on top | top",
    "east": "east/right",
    "south": "south/below/under/beneath/underneath/down/bottom",
    "west": "west/left",
}
_SIDE_WORDS = {
    "north": "north/above/top",
    "east": "east/right",
    "south": "south/below/under/underneath/bottom",
    "west": "west/left",
}
_OUTERMOST = {
    "north": "topmost/northernmost/uppermost",
    "east": "rightmost/easternmost",
    "south": "bottommost/southernmost",
    "west": "leftmost/westernmost",
}
_START = "start/starting/centre/fountain/origin/starter"
_CHEAP = "cheap/cheaper/cheapest/little/small/smaller"
_DEAR = "dear/dearer/dearest/expensive/pricier/big/bigger/large"
_FURTHEST = {
    "north/northern/northernmost/top/upper": (0, 1),
    "south/southern/southernmost/bottom/lower": (0, -1),
    "east/eastern/easternmost/rightmost": (1, 0),
    "west/western/westernmost/leftmost": (-1, 0),
}


def things(view: View) -> Iterator[Thing]:
    yield from _money("shown", view.display)
    yield from _money("held", (*view.hand, *view.display))
    yield from _money("valued", (*view.hand, *view.display))
    yield from _several("valued", view.hand)
    yield from _several("shown", view.display)
    yield from _several("held", view.hand)
    yield Thing("shown", "best", "best", "card/one/money/value/available | whatever/whichever is")
    for card in view.display:
        if card.value == min(one.value for one in view.display):
            yield Thing("shown", str(card), "lowest/smallest", "card/one/money/value")
        if card.value == max(one.value for one in view.display):
            highest = "highest/biggest/largest/top | most valuable | worth most"
            yield Thing(
                "shown", str(card), highest, "card/one/money/value/available | whatever/whichever [card/one] is"
            )
        yield Thing("any_shown", str(card), "money/cash/card")
    everything = f"all [{len(view.display)}] [money] [cards] | the lot | everything | whole display/row"
    yield Thing("shown", written(view.display), everything)
    for card in view.display:
        all_but = "everything/all [cards] [display/table] except"
        names = f"{all_but} [{card.currency}] {card.value} | {all_but} {card.currency} | {all_but} {card}"
        if others := [one for one in view.display if one != card]:
            yield Thing("shown", written(others), names)
    for colour in CURRENCIES:
        if len(others := [card for card in view.display if card.currency != colour]) == 1:
            names = f"non {colour} | with not {colour} | odd one out"
            yield Thing("shown", str(others[0]), names, "only/card/one")
    yield from _lowest_pair(view.display, "[money] [ones/cards]")
    for colour in CURRENCIES:
        yield from _lowest_pair(in_currency(colour, view.display), f"{colour}/{colour}s [ones/cards]")
    yield from _market(view)
    for tile in view.me.unplaced:
        yield from _tile(tile, ("loose", "neighbour", "turned"), "new/bought/handed/free | i [have] [just] bought/got")
    for tile in view.me.reserve:
        names = "reserve/reserved tile/one/building | from/in/of reserve | out of reserve | i [have] reserved"
        names += " | i have been holding/saving/keeping | i saved/kept/stored"
        yield from _tile(tile, ("loose", "reserved", "neighbour"), names, "reserve/reserved")
    yield from _city(view)


def _market(view: View) -> Iterator[Thing]:
    for place, offer in enumerate(view.market):
        tile, currency, price = offer.tile, offer.currency, offer.tile.face.price
        names = f"{currency} slot/stall/space/market/tile/building | {_ORDINALS[place]} tile/building/slot"
        names += f" | for {currency} tile/building"  # where “for the yellow” could be a payment
        traits = f"new/bought | i [have] [just] bought | {currency} | in {currency} [money]"
        if (total := _usual_payment(view, offer)) == price:
            names += " | one/tile i can pay/buy/afford exactly"
            traits += " | exactly/exact"
        if total >= price:
            names += " | one/tile i can pay/buy/afford [for]"
            traits += f" | {total} {currency} | for/pay {total} | {total} on | affordable | i can afford/buy"
        for peers in (view.market, [one for one in view.market if one.tile.face.type == tile.face.type]):
            prices = [one.tile.face.price for one in peers]
            if min(prices) < max(prices) and price in (min(prices), max(prices)):
                words = _CHEAP if price == min(prices) else _DEAR
                traits += f" | [most/more] {words} [of] [2]"
                names += f" | {words} of [2/3] {_plural(tile.face.type)}" if peers is not view.market else ""
        yield from _tile(tile, ("offer", "neighbour"), names, traits)
        yield from _tile(tile, ("loose", "turned"), f"{names} | {currency} one", traits)
        if any(own.face.type == tile.face.type for own in _own_tiles(view)):  # “put the park there” may mean that one
            yield Thing("newcomer", tile.id, f"{tile.id} | {names}", f"{traits} | {_face(tile.face)}")
        else:
            yield from _tile(tile, ("newcomer",), names, traits)
        if all(own.face.type != tile.face.type for own in (*view.me.unplaced, *view.me.reserve)):
            yield from _tile(tile, ("unheld",), names, traits)
        yield Thing("priced", tile.id, f"the/a/an {price} | 1/either of [2/3] {price} s", "one")
        yield Thing("slot", tile.id, f"{currency} | {_ORDINALS[place]}", f"one | {price}")
    exact_first = sorted(view.market, key=lambda offer: _usual_payment(view, offer) != offer.tile.face.price)
    for first, second in combinations((offer.tile for offer in exact_first), 2):
        if first.face.type == second.face.type:
            yield Thing("two_offers", f"{first.id}; buy {second.id}", f"both/2 {_plural(first.face.type)}")


def _own_tiles(view: View) -> list[Tile]:
    return [*view.me.unplaced, *view.me.reserve, *(building.tile for building in view.me.city)]


def _usual_payment(view: View, offer: Offer) -> int:
    return worth(default_payment(in_currency(offer.currency, view.hand), offer.tile.face.price) or ())


def _plural(building: str) -> str:
    return f"{building[:-1]}ies" if building.endswith("y") else f"{building}s"


def _city(view: View) -> Iterator[Thing]:
    names_at = {(0, 0): _START}
    for building in view.me.city:
        tile = building.tile
        names_at[building.cell] = f"{tile.id.lower().replace('t0', 't')}/{tile.face.type} [{tile.face.price}]"
    for building in view.me.city:
        cell = cell_name(building.cell).replace(",", " , ")
        traits = " | ".join([*_told_apart(building, view), *_whereabouts(building.cell, names_at)])
        yield from _tile(building.tile, ("built", "neighbour"), f"at {cell}", traits)
    yield Thing("neighbour", START, f"{_START} | 0 , 0", "tile/square/piece")
    for x, y in Layout.of(view.me.city).surroundings():
        beside = [names_at[cell] for cell in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if cell in names_at]
        between = " | ".join(f"between {one} and {other}" for one, other in permutations(beside, 2))
        yield Thing(
            "place", f"at {cell_name((x, y))}", between, " | ".join(["gap/tile", *_whereabouts((x, y), names_at)])
        )
    if not view.me.city:  # there is only the start tile to go by
        for side, words in SIDES.items():
            yield Thing("place", f"{side} of {START}", f"to/on {words.split('|')[0]} | {side}", "side")


def _whereabouts(cell: Cell, names_at: dict[Cell, str]) -> Iterator[str]:
    """“South of start”, “at the top”. They tell two tiles apart, or bear out a cell that is named by its numbers."""
    x, y = cell
    for side, (east, north) in zip(SIDES, ((0, 1), (1, 0), (0, -1), (-1, 0)), strict=True):
        if neighbour := names_at.get((x - east, y - north)):
            yield f"{_SIDE_WORDS[side]}/next/beside {neighbour}"
        if all(east * (x - other[0]) + north * (y - other[1]) >= 0 for other in names_at):
            yield f"[far] {_SIDE_WORDS[side]} [end/edge/side/row/corner] | {_OUTERMOST[side]}"


def _told_apart(building: Building, view: View) -> Iterator[str]:
    """“My other school”, “the northern market”."""
    yield "other/old/existing"
    peers = [one for one in view.me.city if one.tile.face.type == building.tile.face.type and one is not building]
    prices = [one.tile.face.price for one in peers]
    if peers and not min(prices) <= building.tile.face.price <= max(prices):
        yield _CHEAP if building.tile.face.price < min(prices) else _DEAR
    x, y = building.cell
    for words, (east, north) in _FURTHEST.items():
        if peers and all(east * (x - one.cell[0]) + north * (y - one.cell[1]) > 0 for one in peers):
            yield words


def _money(kind: str, at_hand: Sequence[Card]) -> Iterator[Thing]:
    """Any card can be named in full, and one that is at hand by its colour, value or place alone."""
    for card in CARDS:
        colour, letter, value = card.currency, card.currency[0], card.value
        names = (
            f"{card} | {colour}/{letter} [card/one] [worth/value/valued/number] {value} | {value} {colour}/{colour}s"
        )
        names += f" | 1 {colour} {value}" if value > 1 else f" | {colour} ace/single | ace of {colour}"
        names += f" | {value} s in {colour} | {colour} {value} s" if at_hand.count(card) == 1 else ""
        if card in at_hand:
            names += f" | {value} | " if kind == "valued" else f" | {colour} | {value} | "  # “the orange hospital”
            names += f"1/either of [2/3] {colour} {value} s | 1/either of [2/3] {colour}s | "
            names += " | ".join(
                f"{rank} of [2/3] {colour}s | {rank} of [2/3] {colour} cards/ones" for rank in _ranks(card, at_hand)
            )
        if card in at_hand and kind == "shown":
            places = [place for place, other in enumerate(at_hand) if other == card]
            names += "".join(f" | {_ORDINALS[place]} [money] card/one" for place in places if place < len(_ORDINALS))
            names += " | last/rightmost [money] card/one" if card == at_hand[-1] else ""
        yield Thing(
            kind,
            str(card),
            names,
            " | ".join(["card/one/note/money/coin/spare/remaining/other/value/worth/either", *_ranks(card, at_hand)]),
        )


def _ranks(card: Card, at_hand: Sequence[Card]) -> Iterator[str]:
    """“The higher green”."""
    values = [one.value for one in in_currency(card.currency, at_hand)]
    if len(values) == 1:
        yield "only"
    if card.value == max(values, default=0):
        yield "better/high/higher/highest/big/bigger/biggest/large/larger/largest"
    if card.value == min(values, default=0):
        yield "low/lower/lowest/little/small/smaller/smallest"


def _lowest_pair(cards: Sequence[Card], noun: str) -> Iterator[Thing]:
    low = sorted(cards, key=lambda card: card.value)
    if len(low) > 2 and low[1].value < low[2].value:
        yield Thing("shown", written(low[:2]), f"2/both small/smallest/little/low/lowest {noun}")


def _several(kind: str, cards: Sequence[Card]) -> Iterator[Thing]:
    """“Both blue cards”, “the two 2s”."""
    for colour in CURRENCIES:
        if len(same := in_currency(colour, cards)) > 1:
            count = f"{len(same)}/all" + ("/both/pair" if len(same) == 2 else "")
            names = f"[all] [{count}] {colour} cards | [all] [{count}] {colour}s | all {colour} [money]"
            yield Thing(
                kind, written(same), f"{names} | {count} [little/small] {colour} ones | {count} little/small {colour}s"
            )
        for pair in permutations(same if kind == "shown" else (), 2):
            values = f"{pair[0].value} and {pair[1].value}".replace("1", "1/one")
            yield Thing(kind, written(pair), f"{values} [,] both {colour} | {colour}/{colour}s [,] {values}")
        for card in same if kind == "shown" else ():
            yield Thing(kind, str(card), f"{colour} [one] , {card.value} | {card.value} , {colour} one")
    for value in {card.value for card in cards}:
        if len(same := [card for card in cards if card.value == value]) > 1:
            yield Thing(kind, written(same), f"[all] [{len(same)}/both/pair] {value} s")
            yield Thing(kind, written(same), f"[all] {len(same)}/all/both ones" if value == 1 else "")
    for card in {card for card in cards if cards.count(card) > 1}:
        names = f"[2/both/pair] {card.currency} {card.value} s | 2/both/pair [x] {card}/{card}s | {card}s"
        twice = f"{card} twice | {card} x 2 | {card.currency} {card.value} twice | 2 x {card.currency} {card.value}"
        ones = f"2/both {card.currency} ones" if card.value == 1 else ""
        yield Thing(kind, written([card, card]), f"{names} | {twice} | {ones}")


def _tile(tile: Tile, kinds: Sequence[str], names: str, traits: str = "") -> Iterator[Thing]:
    """As the kind “turned”, it is named by the face that a flip would show."""
    names = f"{tile.id} | tile/t/number {int(tile.id[1:])} | tile/building | {_face(tile.face)} | {names}"
    price = f"[cost/costing/costs/price/priced/worth/for] {tile.face.price} | {tile.face.price} cost"
    traits = f"one | whatever/whichever is | {price} | {tile.face.type} side/face [up] | {traits}"
    for kind in kinds:
        if kind == "turned":
            back = f"{tile.back.type} [{tile.back.price}]"
            turned = f"as/to/into/become/becomes {back} [side/face] [up] | {back} side/face [up] | make it {back}"
            turned += f" | [so] it is {back} | {back} showing | showing {back}"
            yield Thing(kind, tile.id, turned, f"{names} | {traits}")
        else:
            yield Thing(kind, tile.id, names, traits)


def _face(face: Face) -> str:
    return f"{face.type}/{TYPE_CODES[face.type]} | {_SYNONYMS.get(face.type, '')}"
