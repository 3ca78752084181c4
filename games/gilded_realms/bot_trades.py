"""The computer player's trading. What it agrees to is applied to its copy of the view."""

from games.gilded_realms import actions, powers, regent, trade_orders, trades
from games.gilded_realms.appraisal import Appraiser, worth
from games.gilded_realms.kit import Kit
from games.gilded_realms.state import Bundle
from games.gilded_realms.view import View
from pbem.engine import seat_name

_LEAST_GAIN = 0.15


def trade(kit: Kit, view: View, rounds_left: int) -> list[str]:
    if kit.is_solo:
        return _swap(kit, view, rounds_left)
    lines = []
    for offer in view.offers:
        is_counted_on = offer.proposer == view.realm.seat and offer.gets in view.me.plan.hoped_for
        is_counted_on &= trades.is_live(offer) and trades.can_deliver(view.me, offer.gets)
        if not is_counted_on or offer.status == "accepted" or offer.round != view.round:
            continue
        is_only_one = sum(one.partner == offer.partner for one in view.offers) == 1
        if is_only_one and not set(offer.gets.cards) <= set(view.realms[offer.partner].hinterland):
            trades.exchange(kit, view.me, offer.gets, offer.gives)  # the card that it wanted is gone
            lines.append(f"withdraw {seat_name(offer.partner)}")
            continue
        for card in offer.gets.cards:
            actions.give_up(view.me, card)  # it may never come, so nothing is planned with it
    return lines + _answer(kit, view, rounds_left)


def _answer(kit: Kit, view: View, rounds_left: int) -> list[str]:
    def value(bundle: Bundle) -> float:
        cards = sum(map(appraiser.card, bundle.cards)) * (view.phase != "final")
        return cards + worth(dict(bundle.lots)) + 0.5 * sum(card in kit.capstones for card in bundle.cards)

    lines = []
    for offer in trades.unanswered(view.offers, view.realm.seat, view.round):
        appraiser = Appraiser(kit, view.realm, rounds_left)
        is_good = value(offer.gives) >= value(offer.gets) + _LEAST_GAIN
        is_possible = not view.me.plan.hoped_for and not trade_orders.why_not_accept(view, offer.number)
        if is_good and is_possible and not set(offer.gives.cards) & set(view.me.held):
            trades.count_on(kit, view.me, [offer])
            lines.append(f"accept {trades.offer_id(offer)}")
        else:
            lines.append(f"decline {trades.offer_id(offer)}")
    return lines


def offer_ahead(kit: Kit, view: View, rounds_left: int) -> list[str]:
    """A swap that both sides should like, for the next round, so that nobody needs an extra mail for it."""
    if rounds_left < 1 or len(view.me.held) > powers.stat(kit, view.realm, "hinterland"):
        return []
    mine, swaps = Appraiser(kit, view.realm, rounds_left - 1), []
    for rival in view.rivals:
        theirs = Appraiser(kit, rival, rounds_left - 1)
        for wanted in rival.hinterland:
            for spare in view.me.held:
                gains = mine.card(wanted) - mine.card(spare), theirs.card(spare) - theirs.card(wanted)
                swaps.append((min(gains), f"offer next {seat_name(rival.seat)} {spare} for {wanted}"))
    gain, line = max(swaps, default=(0.0, ""))
    return [line] if gain >= _LEAST_GAIN and len(view.offers) < 3 else []


def _swap(kit: Kit, view: View, rounds_left: int) -> list[str]:
    me, appraiser = view.me, Appraiser(kit, view.realm, rounds_left)
    if view.phase == "final" or not (me.held and view.regent and powers.can_pay(me.realm, regent.SWAP_PRICE)):
        return []
    ranked, wanted = sorted(me.held, key=appraiser.card), max(view.regent, key=appraiser.card)
    if appraiser.card(wanted) < appraiser.card(ranked[-2:][0]) + 2 * _LEAST_GAIN:
        return []
    powers.pay(me.realm, regent.SWAP_PRICE)
    trades.exchange(kit, me, Bundle((ranked[0],)), Bundle((wanted,)))
    view.regent.remove(wanted)
    return [f"swap {ranked[0]} for {wanted}"]
