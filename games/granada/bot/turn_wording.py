"""A turn in plain words and in numbers, read from the views before and after it."""

from collections import Counter
from collections.abc import Iterator

from games.granada.rules.buying import affordable, can_pay_exactly
from games.granada.rules.city import cell_name
from games.granada.rules.components import Tile, find
from games.granada.rules.money import CURRENCIES, FLIP_FEE, Card, in_currency, worth
from games.granada.rules.scoring import own_total
from games.granada.rules.view import View
from pbem.engine import capitalised, counted, listed, sentence


def explanation_of(before: View, after: View) -> str:
    deeds = [deed for tile in before.me.unplaced for deed in _placing(tile, after, f"the {tile.face}")]
    for tile in _bought(before, after):
        deeds += [f"buy the {tile.face}", *_placing(tile, after, "it")]
    for tile in before.me.reserve:
        if tile not in after.me.reserve:
            deeds += _placing(tile, after, f"the {tile.face} from your reserve")
    if taken := _taken(before, after):
        deeds.append("take " + listed(f"the {card.currency} {card.value}" for card in taken))
    return capitalised(", ".join(deeds))


def effect_of(before: View, after: View) -> str:
    return " ".join(map(sentence, _effects(before, after)))


def reason_for(before: View, after: View) -> str:
    """For a hint. It is empty for a turn that neither scores, pays nor takes."""
    effects = _effects(before, after)
    return sentence(f"{explanation_of(before, after)}: {'; '.join(effects)}") if effects else ""


def _effects(before: View, after: View) -> list[str]:
    effects = []
    if after.me.city != before.me.city:
        gain = own_total(after) - own_total(before)
        effects.append(f"{'+' if gain >= 0 else '-'}{counted(abs(gain), 'point')} if the game ended now")
    bought, taken = _bought(before, after), _taken(before, after)
    if paid := worth(before.hand) + worth(taken) - worth(after.hand):
        effects.append(f"you pay {paid}{_remark_on_paying(paid, bought, after)}")
    if taken and not bought:
        effects.append(_purse(before, after, taken))
    return effects


def _remark_on_paying(paid: int, bought: list[Tile], after: View) -> str:
    built = [building.tile for building in after.me.city]
    if flips := sum(tile.flipped() in built for tile in bought):
        return f", with {FLIP_FEE} or more for {'the' if flips == 1 else 'each'} flip"
    return ", exactly, which earns the extra action" if paid == sum(tile.face.price for tile in bought) else ""


def _bought(before: View, after: View) -> list[Tile]:
    offers = (before.offer_of(tile_id) for tile_id in after.bought)
    return [offer.tile for offer in offers if offer]


def _taken(before: View, after: View) -> list[Card]:
    return list((Counter(before.display) - Counter(after.display)).elements())


def _placing(tile: Tile, after: View, name: str) -> Iterator[str]:
    """Nothing, if the tile is still to be placed."""
    for building in after.me.city:
        if building.tile.id == tile.id:
            flip = "" if building.tile == tile else f" flipped to the {building.tile.face}"
            yield f"build {name}{flip} at {cell_name(building.cell)}"
    if kept := find(tile.id, after.me.reserve):
        yield f"reserve {name}" if kept == tile else f"reserve {name} flipped"


def _purse(before: View, after: View, taken: list[Card]) -> str:
    """The new totals, and the best that they bring within reach."""
    colours = [currency for currency in CURRENCIES if in_currency(currency, taken)]
    totals = "you then hold " + listed(f"{worth(in_currency(colour, after.hand))} {colour}" for colour in colours)
    for offer in after.market:
        if can_pay_exactly(after, offer) and not can_pay_exactly(before, offer):
            return f"{totals}, and can pay exactly for the {offer.tile.face}"
    for offer in affordable(after):
        if offer not in affordable(before):
            return f"{totals}, enough for the {offer.tile.face}"
    return totals
