"""Offering, answering and withdrawing trades. These orders act at once, and leave a stored script alone."""

from collections.abc import Iterable, Sequence

from games.gilded_realms import actions, campaigns, powers, regent, trades
from games.gilded_realms.components import Payable
from games.gilded_realms.kit import Kit
from games.gilded_realms.state import Bundle, Lot, Offer, Player, Realm, Table
from games.gilded_realms.trades import Terms
from games.gilded_realms.view import View
from games.gilded_realms.vocabulary import NOTHING, OFFER_IDS, Order, ask_rival, in_action_phase, lexicon, order
from games.gilded_realms.wording import card_name, counted
from pbem.engine import Ask, Skip, who

Ware = str | Lot

_TRADABLE: tuple[Payable, ...] = ("gold", "silver", "mat", "sup", "det")
_SOME_LOTS: list[Ware] = [(kind, count) for kind in _TRADABLE for count in (1, 2, 3) if kind != "silver" or count == 1]
_MOST_OFFERS = 6
_SWAP = "swap"


def _before_other_orders(_: Kit, view: View) -> str | None:
    return "Trades settle first, so they come before your other orders (GIL-42)." if view.me.plan.has_begun else None


def seat_named(target: int | str, realms: Iterable[Realm]) -> int:
    seat = campaigns.seat_of(target, realms)
    assert seat is not None
    return seat


def _bundle(wares: Sequence[Ware]) -> Bundle:
    cards = sorted(ware for ware in wares if isinstance(ware, str) and ware != NOTHING)
    return Bundle(tuple(cards), tuple(sorted(ware for ware in wares if not isinstance(ware, str))))


def _why_not_deliver(view: View, bundle: Bundle) -> str | None:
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
    if isinstance(ware, str):
        return f"The line has {ware} twice." if ware in chosen else None
    if ware[0] not in _TRADABLE:
        return "Gems and pop cannot be traded (GIL-41)."
    is_repeated = ware[0] in dict(_bundle(chosen).lots)
    return "Name each resource once, with a number from 1 up." if is_repeated or ware[1] < 1 else None


def _could_hold(kit: Kit, view: View, partner: int, card: str) -> bool:
    """By what lies face up alone."""
    seen = [*view.me.held, *view.discards]
    for realm in view.realms:
        seen += [piece.card for piece in (*realm.territory, *realm.army, *actions.queued(realm))]
        seen += realm.hinterland if realm.seat != partner else []
    return card in view.realms[partner].hinterland or (card in kit.cards and card not in seen)


def _ask_offer(kit: Kit, view: View, ask: Ask) -> Terms:
    def why_not_partner(seat: int) -> str | None:
        made = sum(one.proposer == view.realm.seat and one.partner == seat for one in view.offers)
        return f"You can make one player {_MOST_OFFERS} offers in a round." if made >= _MOST_OFFERS else None

    def theirs() -> list[str]:
        return [card for card in view.realms[seat_named(partner, view.realms)].hinterland if card not in view.me.held]

    def label(ware: Ware) -> str:
        return card_name(kit, ware) if isinstance(ware, str) and ware != NOTHING else wares.write(ware)

    def why_not_give(ware: Ware, chosen: Sequence[Ware]) -> str | None:
        bundle = _bundle([*chosen, ware])
        if reason := _why_not_ware(ware, chosen):
            return reason
        if is_for_next_round:  # the harvest comes first
            return _why_not_deliver(view, Bundle(bundle.cards))
        return None if _is_restated(view, partner, bundle) else _why_not_deliver(view, bundle)

    def one_for_one(got: int) -> str:
        return f"Cards change hands one for one, and that is {counted(len(gives.cards), 'card')} for {got} (GIL-41)."

    def why_not_get(ware: Ware, chosen: Sequence[Ware]) -> str | None:
        got = len(_bundle([*chosen, ware]).cards)
        if ware == NOTHING and gives == Bundle():
            return "One side of a trade must give something."
        if got > len(gives.cards) or (ware == NOTHING and gives.cards):
            return one_for_one(got)
        is_hoped_for = any(ware in one.cards for one in view.me.plan.hoped_for)
        if isinstance(ware, str) and ware != NOTHING and not is_hoped_for:
            seat = seat_named(partner, view.realms)
            if not _could_hold(kit, view, seat, ware):
                return f"{who(seat)} cannot be holding {ware}: it lies elsewhere, or is not in the game (GIL-41)."
        return _why_not_ware(ware, chosen)

    def why_not_stop(chosen: Sequence[Ware]) -> str | None:
        got = len(_bundle(chosen).cards)
        return one_for_one(got) if got != len(gives.cards) else None

    wares = lexicon(kit).wares
    is_for_next_round = ask.maybe(
        "When should the trade happen?",
        "next",
        label="Next round, which saves them a mail",
        skip=Skip("This round"),
        why_not=lambda: "There is no next round." if view.phase == "final" else None,
    )
    partner = ask_rival(kit, view, ask, "Trade with whom?", why_not_partner)
    given: list[Ware] = []

    def givable() -> list[Ware]:
        """The form can ask only for face-up cards, so it offers no more of one's own than there are of those."""
        return [*(view.me.held if len(_bundle(given).cards) < len(theirs()) else ()), *_SOME_LOTS, NOTHING]

    def why_not(ware: Ware) -> str | None:
        return why_not_give(ware, given)

    ware: Ware | None = ask.one("What do you give?", wares, candidates=givable, why_not=why_not, label=label)
    while ware:
        given.append(ware)
        ware = ask.optional("Anything more?", wares, skip=Skip("No"), candidates=givable, why_not=why_not, label=label)
    gives = _bundle(given)
    ask.word("for")
    got = ask.some(
        "What do you want for it?",
        wares,
        candidates=lambda: [*theirs(), *_SOME_LOTS, NOTHING],
        why_not=why_not_get,
        why_not_stop=why_not_stop,
        label=label,
    )
    return Terms(partner, gives, _bundle(got), is_for_next_round)


def _is_restated(view: View, partner: int | str, bundle: Bundle) -> bool:
    """The view already counts on a standing offer, so its goods are gone from there."""
    return any(
        (one.proposer, one.partner) == (view.realm.seat, seat_named(partner, view.realms))
        and trades.is_live(one)
        and set(bundle.cards) <= set(one.gives.cards)
        and set(bundle.lots) <= set(one.gives.lots)
        for one in view.offers
    )


def _offer(table: Table, player: Player, terms: Terms) -> None:
    partner = seat_named(terms.partner, (one.realm for one in table.state.players))
    trades.post(table, player.realm.seat, partner, terms)


def _received(offers: Iterable[Offer], seat: int) -> dict[int, Offer]:
    return {offer.number: offer for offer in offers if offer.partner == seat}


def why_not_accept(view: View, number: int) -> str | None:
    offer = _received(view.offers, view.realm.seat).get(number)
    if offer is None:
        return f"You have no offer o{number} this round."
    if offer.status == "withdrawn":
        return f"{who(offer.proposer)} has withdrawn o{number}. Any new terms come with a new id."
    return None if offer.status == "accepted" else _why_not_deliver(view, offer.gets)


def _offer_label(kit: Kit, view: View, number: int) -> str:
    offer = _received(view.offers, view.realm.seat)[number]
    return f"{who(offer.proposer)} gives {trades.terms_text(kit, offer)}"


def _ask_accept(kit: Kit, view: View, ask: Ask) -> int:
    return ask.one(
        "Accept which offer?",
        OFFER_IDS,
        candidates=lambda: [
            n for n, one in _received(view.offers, view.realm.seat).items() if one.status != "accepted"
        ],
        why_not=lambda number: why_not_accept(view, number),
        label=lambda number: _offer_label(kit, view, number),
    )


def _accept(table: Table, player: Player, number: int) -> None:
    seat = player.realm.seat
    trades.answer(table, _received(trades.known_to(table.state, seat), seat)[number], accepts=True)


def _ask_decline(kit: Kit, view: View, ask: Ask) -> tuple[int | None, int | str | None]:
    def received() -> dict[int, Offer]:
        return _received(view.offers, view.realm.seat)

    def why_not_proposer(seat: int) -> str | None:
        return None if any(one.proposer == seat for one in received().values()) else f"{who(seat)} offers you nothing."

    number = ask.optional(
        "Decline which offer?",
        OFFER_IDS,
        skip=Skip("All from one player"),
        candidates=lambda: [number for number, one in received().items() if trades.is_live(one)],
        why_not=lambda number: None if number in received() else f"You have no offer o{number} this round.",
        label=lambda number: _offer_label(kit, view, number),
    )
    return number, ask_rival(kit, view, ask, "Whose?", why_not_proposer) if number is None else None


def _decline(table: Table, player: Player, which: tuple[int | None, int | str | None]) -> None:
    number, target = which
    seat, realms = player.realm.seat, [one.realm for one in table.state.players]
    proposer = None if target is None else seat_named(target, realms)
    for offer in _received(trades.known_to(table.state, seat), seat).values():
        if (offer.number == number or offer.proposer == proposer) and offer.status != "withdrawn":
            trades.answer(table, offer, accepts=False)


def _made_to(offers: Iterable[Offer], seat: int, partner: int) -> list[Offer]:
    return [one for one in offers if (one.proposer, one.partner) == (seat, partner) and one.status != "withdrawn"]


def _ask_withdraw(kit: Kit, view: View, ask: Ask) -> int | str:
    def why_not(seat: int) -> str | None:
        return None if _made_to(view.offers, view.realm.seat, seat) else f"You have no offer out to {who(seat)}."

    return ask_rival(kit, view, ask, "Withdraw your offers to whom?", why_not)


def _withdraw(table: Table, player: Player, target: int | str) -> None:
    partner = seat_named(target, (one.realm for one in table.state.players))
    for offer in _made_to(table.state.offers, player.realm.seat, partner):
        trades.withdraw(table, offer)


def _why_not_swap(_: Kit, view: View) -> str | None:
    if _SWAP in view.me.plan.used:
        return "You can swap with the Regent once in a round (GIL-101)."
    return powers.why_not_pay(view.realm, regent.SWAP_PRICE, "A swap", "GIL-101")


def _ask_swap(kit: Kit, view: View, ask: Ask) -> tuple[str, str]:
    mine = ask.one(
        "Give which card?",
        lexicon(kit).cards,
        candidates=lambda: view.me.held,
        why_not=lambda card: _why_not_deliver(view, Bundle((card,))),
        label=lambda card: card_name(kit, card),
    )
    ask.word("for")
    return mine, ask.one(
        "For which of the Regent's?",
        lexicon(kit).cards,
        candidates=lambda: view.regent,
        why_not=lambda card: None if card in view.regent else f"The Regent does not have {card} (GIL-101).",
        label=lambda card: card_name(kit, card),
    )


def _swap(table: Table, player: Player, cards: tuple[str, str]) -> None:
    mine, theirs = cards
    powers.pay(player.realm, regent.SWAP_PRICE)
    trades.exchange(table.kit, player, Bundle((mine,)), Bundle((theirs,)))
    table.state.regent[table.state.regent.index(theirs)] = mine
    player.plan.used.append(_SWAP)
    player.did("swapped", f"{mine} for the Regent's {theirs}", ", paying 1 gold")


def declare(kit: Kit) -> list[Order]:
    checks = (in_action_phase, _before_other_orders)
    if kit.is_solo:
        summary = "Solo: once a round, pay 1 gold to swap one of your cards for one of the Regent's."
        label, usage, example = "Swap a card with the Regent", "swap CARD for CARD", "swap c27 for c43"
        solo_checks = (in_action_phase, _why_not_swap, _before_other_orders)
        return [order(kit, label, usage, example, summary, dialogue=_ask_swap, effect=_swap, checks=solo_checks)]
    return [
        order(
            kit,
            "Accept an offer",
            "accept OFFER",
            "accept o3",
            "Agree to a trade. It settles at the close, and any orders that you have sent still stand.",
            dialogue=_ask_accept,
            effect=_accept,
            checks=checks,
            standing=True,
            answers_turn=True,
        ),
        order(
            kit,
            "Decline an offer",
            "decline OFFER|PLAYER",
            "decline o3",
            "Turn a trade down. Any orders that you have sent still stand.",
            dialogue=_ask_decline,
            effect=_decline,
            checks=checks,
            standing=True,
            answers_turn=True,
        ),
        order(
            kit,
            "Offer a trade",
            "offer [next] PLAYER THINGS for THINGS",
            "offer seat 2 c27 1 gold for c43",
            "Offer cards, one for one, and any resources but gems. Lines that rely on it can begin “if traded:”.",
            dialogue=_ask_offer,
            effect=_offer,
            checks=checks,
            standing=True,
        ),
        order(
            kit,
            "Withdraw your offers",
            "withdraw PLAYER",
            "withdraw seat 2",
            "Take back your offers to that player.",
            dialogue=_ask_withdraw,
            effect=_withdraw,
            checks=checks,
            standing=True,
        ),
    ]
