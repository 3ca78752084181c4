"""What may be offered, asked for and accepted, judged only by what the player can see (GIL-41, GIL-42)."""

from collections.abc import Sequence

from games.gilded_realms.rules import card_kinds, powers, trades
from games.gilded_realms.rules.card_kinds import is_kind
from games.gilded_realms.rules.components import Payable
from games.gilded_realms.rules.state import Bundle, Lot, Offer
from games.gilded_realms.rules.view import View
from pbem.engine import counted, listed, who

Ware = str | Lot
TRADABLE: tuple[Payable, ...] = ("gold", "silver", "mat", "sup", "det")
_MOST_OFFERS = 6
MOST_KINDS = 3
NOTHING = "nothing"


def bundle_of(wares: Sequence[Ware]) -> Bundle:
    names = sorted(ware for ware in wares if isinstance(ware, str) and ware != NOTHING)
    lots = sorted(ware for ware in wares if not isinstance(ware, str))
    return Bundle(tuple(name for name in names if not is_kind(name)), tuple(lots), tuple(filter(is_kind, names)))


def why_not_deliver(view: View, bundle: Bundle) -> str | None:
    """All trades are struck at the same moment, so what one would bring cannot be promised in another."""
    hoped_for = view.me.plan.hoped_for
    for card in bundle.cards:
        if card not in view.me.held or any(card in one.cards for one in hoped_for):
            return f"{card} is not yours to trade: it must be in your hand or hinterland, and not promised (GIL-41)."
    if not bundle.lots:
        return None
    lots = [*bundle.lots, *(lot for one in hoped_for for lot in one.lots)]
    if powers.can_pay(view.realm, powers.added({kind: count} for kind, count in lots)):
        return None
    return "Your treasury cannot cover your side of that trade (GIL-42)."


def _why_not_ware(ware: Ware, chosen: Sequence[Ware]) -> str | None:
    if chosen and NOTHING in (ware, *chosen):
        return "“nothing” goes alone."
    if is_kind(ware):
        is_full = len(bundle_of(chosen).kinds) == MOST_KINDS
        return f"An offer can ask for {MOST_KINDS} cards by kind at most." if is_full else None
    if isinstance(ware, str):
        return f"The line has {ware} twice." if ware in chosen else None
    if ware[0] not in TRADABLE:
        return "Gems and pop cannot be traded (GIL-41)."
    is_repeated = ware[0] in dict(bundle_of(chosen).lots)
    return "Name each resource once, with a number from 1 up." if is_repeated or ware[1] < 1 else None


def _could_hold(view: View, partner: int, card: str) -> bool:
    """By what lies face up alone."""
    seen = [*view.me.held, *trades.seen_elsewhere(partner, view.realms, view.discards)]
    return card in view.realms[partner].hinterland or (card in view.config.cards and card not in seen)


def _is_restated(view: View, partner: int | str, bundle: Bundle) -> bool:
    """The view already counts on a standing offer, so its goods are gone from there."""
    return any(
        (one.proposer, one.partner) == (view.realm.seat, trades.seat_named(partner, view.realms))
        and trades.is_live(one)
        and set(bundle.cards) <= set(one.gives.cards)
        and set(bundle.lots) <= set(one.gives.lots)
        for one in view.offers
    )


def offer_numbered(view: View, number: int) -> Offer:
    return trades.received(view.offers, view.realm.seat)[number]


def ways_to_accept(view: View, offer: Offer) -> list[tuple[str, ...]]:
    """The cards that could be given for the kinds that it asks for. With no kinds, the one way is to give none."""
    free = [
        card for card in view.me.held if card not in offer.gets.cards and not why_not_deliver(view, Bundle((card,)))
    ]
    return card_kinds.ways_to_give(view.config, free, offer.gets.kinds)


def why_not_accept(view: View, number: int) -> str | None:
    if reason := why_not_decline(view, number):
        return reason
    offer = offer_numbered(view, number)
    if offer.status == "withdrawn":
        return f"{who(offer.proposer)} has withdrawn o{number}. Any new terms come with a new id."
    if offer.status == "accepted":
        return None
    if not ways_to_accept(view, offer):
        return f"o{number} asks for {_kinds_text(view, offer)}, and you do not hold that (GIL-42)."
    return why_not_deliver(view, offer.gets)


def _kinds_text(view: View, offer: Offer) -> str:
    return listed(card_kinds.kind_text(view.config, kind) for kind in offer.gets.kinds)


def why_no_choice(view: View, number: int) -> str | None:
    has_choice = bool(offer_numbered(view, number).gets.kinds)
    return None if has_choice else f"o{number} leaves you no card to choose, so “accept o{number}” is enough."


def why_not_pick(view: View, number: int, cards: Sequence[str], *, is_all: bool) -> str | None:
    """Whether these cards are, or with `is_all` false could become, those that are given for the offer's kinds."""
    offer = offer_numbered(view, number)
    ways = [offer.picked] if offer.picked else ways_to_accept(view, offer)
    fitting = [way for way in ways if set(cards) <= set(way) and len(set(cards)) == len(cards)]
    if fitting and (not is_all or len(cards) == len(offer.gets.kinds) or (not cards and len(ways) == 1)):
        return None
    if offer.picked:
        return f"You have promised {listed(offer.picked)} already. To change that, decline o{number} first."
    orders = listed((f"“accept o{number} with {' '.join(way)}”" for way in ways[:4]), "or")
    return f"o{number} asks for {_kinds_text(view, offer)}. Say which you give, as in {orders} (GIL-42)."


def why_not_counter(view: View, number: int) -> str | None:
    if reason := why_not_decline(view, number):
        return reason
    offer = offer_numbered(view, number)
    if offer.was_accepted:
        return f"You have accepted o{number}. To ask for other terms, decline it first."
    if view.realms[offer.proposer].is_resigning:
        return "They have left the game (GIL-93)."
    return why_not_partner(view, offer.proposer)


def why_not_partner(view: View, seat: int) -> str | None:
    made = len([one for one in view.offers if one.proposer == view.realm.seat and one.partner == seat])
    return f"You can make one player {_MOST_OFFERS} offers in a round." if made >= _MOST_OFFERS else None


def why_not_give(
    view: View, partner: int | str, is_for_next_round: bool, ware: Ware, chosen: Sequence[Ware]
) -> str | None:
    bundle = bundle_of([*chosen, ware])
    if reason := _why_not_ware(ware, chosen):
        return reason
    if is_for_next_round:  # the harvest comes first
        return why_not_deliver(view, Bundle(bundle.cards))
    return None if _is_restated(view, partner, bundle) else why_not_deliver(view, bundle)


def _one_for_one(gives: Bundle, got: int) -> str:
    return f"Cards change hands one for one, and that is {counted(len(gives.cards), 'card')} for {got} (GIL-41)."


def why_not_get(view: View, partner: int | str, gives: Bundle, ware: Ware, chosen: Sequence[Ware]) -> str | None:
    got = bundle_of([*chosen, ware]).card_count
    if ware == NOTHING and gives == Bundle():
        return "One side of a trade must give something."
    if got > len(gives.cards) or (ware == NOTHING and gives.cards):
        return _one_for_one(gives, got)
    is_hoped_for = any(ware in one.cards for one in view.me.plan.hoped_for)
    if isinstance(ware, str) and ware != NOTHING and not (is_kind(ware) or is_hoped_for):
        seat = trades.seat_named(partner, view.realms)
        if not _could_hold(view, seat, ware):
            return f"{who(seat)} cannot be holding {ware}: it lies elsewhere, or is not in the game (GIL-41)."
    return _why_not_ware(ware, chosen)


def why_not_stop(gives: Bundle, chosen: Sequence[Ware]) -> str | None:
    got = bundle_of(chosen).card_count
    return _one_for_one(gives, got) if got != len(gives.cards) else None


def why_not_decline(view: View, number: int) -> str | None:
    is_received = number in trades.received(view.offers, view.realm.seat)
    return None if is_received else f"You have no offer o{number} this round."


def why_not_decline_all(view: View, proposer: int) -> str | None:
    offers = trades.received(view.offers, view.realm.seat).values()
    return None if any(one.proposer == proposer for one in offers) else f"{who(proposer)} offers you nothing."


def why_not_withdraw(view: View, seat: int) -> str | None:
    return None if trades.made_to(view.offers, view.realm.seat, seat) else f"You have no offer out to {who(seat)}."
