"""The strong player's trading. It judges a trade by what each side's realm would gain."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.gilded_realms.bot.strong.draft import Draft
from games.gilded_realms.bot.strong.judge import Judge
from games.gilded_realms.bot.trading import acceptance
from games.gilded_realms.rules import powers, regent, trade_checks, trades
from games.gilded_realms.rules.card_kinds import ANY
from games.gilded_realms.rules.components import ICON_OF
from games.gilded_realms.rules.config import RealmsConfig
from games.gilded_realms.rules.state import Bundle, Offer, Player, Realm
from pbem.engine import seat_name

_LEAST_GAIN = 0.1
_SHARE_OF_THEIR_GAIN = 0.3
"""That it wants for itself, on top of the least."""
_CARDS_BUILT = 0.8
"""The share of a card's gain that holding it is worth."""
_MOST_OFFERS_TO_ONE_PLAYER = 2
"""In a whole game."""
_GOOD_SWAP = 0.25


def answers(judge: Judge, draft: Draft) -> Iterator[Draft]:
    """It accepts the best offer if that is good enough, and declines the rest."""
    view, step = judge.view, draft.copy()
    seat = view.realm.seat
    offers = trades.unanswered(view.offers, seat, view.round)
    agreeable = [way for offer in offers for way in _ways_to_accept(judge, offer)]
    merit, best = max(((_merit(judge, way), way) for way in agreeable), key=lambda one: one[0], default=(0.0, None))
    for offer in offers:
        if best and merit > 0 and offer.number == best.number:
            trades.count_on(judge.config, step.me, [best])
            step.orders.append(acceptance(best))
        elif view.me.plan.has_written or not view.card_gone(offer):
            step.orders.append(f"decline {trades.offer_id(offer)}")
    deals = [trades.sides_for(seat, offer) for offer in (*view.offers, *agreeable) if offer.round == view.round]
    step.traded_for = {
        got: given
        for gives, gets in deals
        if gets in step.me.plan.hoped_for
        for got, given in zip(gets.cards, gives.cards, strict=False)
    }
    yield step


def _ways_to_accept(judge: Judge, offer: Offer) -> list[Offer]:
    view = judge.view
    is_hollow = view.card_gone(offer) or set(offer.gives.cards) & set(view.me.held)
    if is_hollow or trade_checks.why_not_accept(view, offer.number):
        return []
    return [replace(offer, picked=cards) for cards in trade_checks.ways_to_accept(view, offer)]


def _merit(judge: Judge, offer: Offer) -> float:
    """Above 0 if it is worth accepting."""
    mine = _gain(judge, judge.view.me, offer.brings, offer.gives)
    proposer = Player(judge.view.realms[offer.proposer], judge.view.me.plan)
    return mine - _LEAST_GAIN - _SHARE_OF_THEIR_GAIN * max(0, _gain(judge, proposer, offer.gives, offer.brings))


def _gain(judge: Judge, player: Player, gives: Bundle, gets: Bundle) -> float:
    lots = powers.added([dict(gets.lots), {kind: -count for kind, count in gives.lots}])
    cards = _cards_worth(judge, player.realm, gets) - _cards_worth(judge, player.realm, gives)
    return cards + (judge.points_with(player, lots) - judge.points(player) if lots else 0)


def _cards_worth(judge: Judge, realm: Realm, bundle: Bundle) -> float:
    if judge.view.phase == "final":
        return judge.config.count_capstones(bundle.cards)
    return _CARDS_BUILT * sum(judge.card_gain(realm, card) for card in bundle.cards)


def offers(judge: Judge, draft: Draft) -> Iterator[Draft]:
    """One swap that both sides should like. It is for the next round, so it travels in the usual round mail.

    It asks for a kind, since a card that lies face up now may well be built by then.
    """
    view, me = judge.view, draft.me
    if not judge.rounds_left or me.plan.hoped_for or me.plan.has_written:
        return
    spares = {card: judge.card_gain(me.realm, card) for card in me.plan.lists.get("keep", me.held)}
    swaps = [
        (gain, spare, icon, side)
        for icon, side in _plain_sides(judge.config).items()
        for spare, missed in spares.items()
        if (gain := judge.side_gain(me.realm, side) - missed) >= _GOOD_SWAP
    ]
    for _, spare, icon, side in sorted(swaps, reverse=True):
        for rival in view.rivals:
            may_be_asked = me.offers_made.count(rival.seat) < _MOST_OFFERS_TO_ONE_PLAYER
            if may_be_asked and judge.card_gain(rival, spare) >= judge.side_gain(rival, side) + _GOOD_SWAP:
                step = draft.unchanged()
                step.orders.append(f"offer next {seat_name(rival.seat)} {spare} for {ANY}{icon}")
                yield step
                return


def _plain_sides(config: RealmsConfig) -> dict[str, str]:
    """For each province's icon, a side that gives fewest of it."""
    sides = sorted(config.sides.items(), key=lambda pair: -pair[1].icons)
    return {side.icon: key for key, side in sides if side.icon and side.icon in ICON_OF.values()}


def swaps_with_regent(judge: Judge, draft: Draft) -> Iterator[Draft]:
    """Its worst card for the Regent's best."""
    view, realm = judge.view, draft.realm
    if not (view.regent and draft.me.held) or draft.me.plan.has_begun or regent.why_not_swap(view):
        return
    spare = min(draft.me.held, key=lambda card: judge.card_gain(realm, card))
    wanted = max(view.regent, key=lambda card: judge.card_gain(realm, card))
    if judge.card_gain(realm, wanted) >= judge.card_gain(realm, spare) + _GOOD_SWAP:
        step = draft.copy()
        powers.pay(step.realm, regent.SWAP_PRICE)
        trades.exchange(judge.config, step.me, Bundle((spare,)), Bundle((wanted,)))
        step.orders.append(f"swap {spare} for {wanted}")
        yield step
