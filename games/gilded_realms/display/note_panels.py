"""Reminders at the head of a turn: offers, and choices made in advance."""

from collections.abc import Sequence

from games.gilded_realms.rules import trades
from games.gilded_realms.rules.config import QUEST_ROUND
from games.gilded_realms.rules.state import LASTING_WISHES, Offer
from games.gilded_realms.rules.view import View
from pbem.engine import Note, Panel, listed, seat_name


def notes(view: View, names: Sequence[str]) -> Panel:
    me = view.me
    lines = [_offer(view, offer, names) for offer in view.offers]
    if me.plan.hoped_for:
        lines.append("Your cards and treasury are shown as they will be if those trades settle.")
    if me.always:
        orders = ", ".join(f"“{_with_name(order, names)}”" for order in me.always.values())
        lines.append(f"Standing orders: {orders}, each round.")
    if waiting := _waiting_wishes(view):
        lines.append(f"Still in force from your earlier orders: {listed(waiting)}.")
    return Panel("To bear in mind", [Note(line) for line in lines], "holdings", describes_picture=True)


def _waiting_wishes(view: View) -> list[str]:
    if view.phase != "round":
        return []
    me, waiting = view.me, []
    for verb in LASTING_WISHES if view.round <= QUEST_ROUND else ["route"]:
        wishes = [wish for wish in me.plan.lists.get(verb, []) if wish not in me.realm.advisors]
        if wishes and verb not in me.always and verb not in me.plan.given:
            waiting.append(f"“{verb} {' '.join(wishes)}”")
    return waiting


def _with_name(order: str, names: Sequence[str]) -> str:
    """A standing order names one seat at most."""
    for seat, name in enumerate(names):
        if seat_name(seat) in order:
            return order.replace(seat_name(seat), name)
    return order


def _offer(view: View, offer: Offer, names: Sequence[str]) -> str:
    terms = trades.terms_text(view.config, offer)
    status: str = "not answered" if offer.status in ("open", "passed") else offer.status
    if trades.is_live(offer) and (card := view.card_gone(offer)):
        status = f"it cannot settle, as {card} is gone"
    if offer.partner == view.realm.seat:
        return f"Offer {trades.offer_id(offer)} from {names[offer.proposer]}, {terms}: {status}."
    if trades.is_live(offer) and offer.round > view.round:
        status = "goes out next round"
    partner, advice = names[offer.partner], ""
    if trades.is_live(offer) and offer.in_script:
        advice = " New orders must repeat it."
    elif view.card_gone(offer) and offer.gets in view.me.plan.hoped_for:
        advice = f" To play with what you offered, begin your reply with “withdraw {partner}”."
    return f"Your offer to {partner}, {terms}: {status}.{advice}"
