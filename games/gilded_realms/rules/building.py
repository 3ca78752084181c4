"""Steps 1 and 2: building cards, buying goods, and the queue's progress (GIL-17 to GIL-24)."""

from collections.abc import Iterable
from string import ascii_lowercase

from games.gilded_realms.rules import powers
from games.gilded_realms.rules.components import Payable
from games.gilded_realms.rules.config import RealmsConfig, id_order, is_wild
from games.gilded_realms.rules.log_words import amounts, card_name
from games.gilded_realms.rules.state import Good, Offer, Piece, Player, Realm
from games.gilded_realms.rules.view import View
from pbem.engine import listed, tallied, who

WILD = "wild"


def cards_called(config: RealmsConfig, player: Player, name: str) -> list[str]:
    return [card for card in player.held if name in (card, *config.faces(card)) or (name == WILD and is_wild(card))]


def why_not_card(view: View, name: str) -> str | None:
    cards = cards_called(view.config, view.me, name)
    if not cards:
        if offer := _offer_that_gives(view, name):
            return (
                f"{name} is promised in your offer to {who(offer.partner)} (GIL-42). "
                f"To build it, put “withdraw {who(offer.partner)}” above that line."
            )
        tip = " “wild” above it buys one for 1 gem." if name == WILD else ""
        return f"You hold no {name} card by then, in hand or hinterland (GIL-17).{tip}"
    if len({view.config.faces(card) for card in cards}) > 1:
        return f"That could be {listed((card_name(view.config, card) for card in cards), 'or')}. Name it by its id."
    return None


def _offer_that_gives(view: View, card: str) -> Offer | None:
    """One of the reader's own, which the view counts on."""
    own = [offer for offer in view.offers if offer.proposer == view.realm.seat and offer.round == view.round]
    return next((offer for offer in own if card in offer.gives.cards and offer.gets in view.me.plan.hoped_for), None)


def build_price(config: RealmsConfig, player: Player) -> dict[Payable, int]:
    """GIL-17, GIL-18."""
    if player.plan.builds < powers.stat(config, player.realm, "builds"):
        return {}
    return {"mat": powers.stat(config, player.realm, "extra"), "pop": 1}


def why_not_build(view: View) -> str | None:
    price = build_price(view.config, view.me)
    return powers.why_not_pay(view.realm, price, "With your free builds used, one more", "GIL-18")


def why_not_wild(view: View) -> str | None:
    if WILD in view.me.plan.used:
        return "You may buy only one wild card in a round (GIL-19)."
    return powers.why_not_pay(view.realm, {"gem": 1}, "A wild card", "GIL-19")


def build(config: RealmsConfig, player: Player, name: str, face: str | None) -> None:
    """The card is named by its id or by a side. With no `face`, it has only one."""
    card = cards_called(config, player, name)[0]
    piece = Piece(card, face or config.faces(card)[0])
    price = build_price(config, player)
    powers.pay(player.realm, price)
    player.give_up(piece.card)
    powers.enqueue(config, player.realm, piece)
    player.plan.builds += 1
    side, cost = config.sides[piece.side], f", for {amounts(price)}" if price else ""
    player.did("built", side.name, f" in slot {side.slot}{cost}")


def new_wild(realm: Realm) -> str:
    laps, letter = divmod(realm.wilds_taken, len(ascii_lowercase))
    realm.wilds_taken += 1
    return f"w{realm.seat + 1}{'z' * laps}{ascii_lowercase[letter]}"


def take_wild(player: Player) -> None:
    powers.pay(player.realm, {"gem": 1})
    player.hand.append(new_wild(player.realm))
    player.plan.used.append(WILD)
    player.did("bought", "a wild card", f" ({player.hand[-1]}) for 1 gem")


def goods_price(config: RealmsConfig, realm: Realm, count: int) -> dict[Payable, int]:
    return {"silver": count * powers.stat(config, realm, "goods")}


def why_not_buy(view: View, count: int) -> str | None:
    if count < 1:
        return "Buy at least 1."
    return powers.why_not_pay(view.realm, goods_price(view.config, view.realm, count), f"Buying {count}", "GIL-20")


def buy(config: RealmsConfig, player: Player, good: Good, count: int) -> None:
    price = goods_price(config, player.realm, count)
    powers.pay(player.realm, price)
    player.realm.treasury[good] += count
    player.did("bought", amounts({good: count}), f" for {amounts(price)}", is_minor=True)


def arrive(config: RealmsConfig, realm: Realm, pieces: Iterable[Piece]) -> list[str]:
    """GIL-22 to GIL-24. Returns what came, in words."""
    arrivals = []
    for piece in sorted(pieces, key=lambda piece: id_order(piece.card)):
        (realm.army if config.sides[piece.side].die else realm.territory).append(piece)
        gains = {} if config.sides[piece.side].die else powers.welcome(config, realm, piece.side)
        arrivals.append(config.sides[piece.side].name + (f" ({amounts(gains)})" if gains else ""))
    return arrivals


def advance_queue(config: RealmsConfig, realm: Realm) -> list[str]:
    first, *rest = realm.queue
    realm.queue = [*rest, []]
    return arrive(config, realm, first)


def progress(config: RealmsConfig, player: Player) -> None:
    player.plan.has_progressed = True
    if arrivals := advance_queue(config, player.realm):
        player.did("finished", tallied(arrivals), is_minor=True)
