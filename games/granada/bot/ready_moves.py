"""Turns for one-tap links: the best of each kind, or plain starts for a table without hints."""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.granada.bot import player
from games.granada.bot.judgement import Judge
from games.granada.bot.placements import order_for, tidiest_first, tidy_rebuilds
from games.granada.bot.turn_wording import effect_of, explanation_of
from games.granada.rules import saving
from games.granada.rules.building import Placement
from games.granada.rules.buying import affordable, can_pay_exactly, payment_for
from games.granada.rules.money import Card, Currency, flip_fee, small_change, ways_to_take, written
from games.granada.rules.rebuilding import reserve_sites
from games.granada.rules.scoring import own_total
from games.granada.rules.state import Saving
from games.granada.rules.view import View
from pbem.engine import LookAhead, ReadyMove

_MOST = 3
_WORTH_OFFERING = 0.5  # of the points of the best money on display


def ready_moves(position: LookAhead[View]) -> list[ReadyMove]:
    """The computer player finishes each turn that is begun here."""
    view = position.view
    starts = _good_actions(position) if view.has_action else _good_placements(position)
    moves: dict[object, ReadyMove] = {}
    for start in starts:
        begun = position.after(start)
        rest = player.suggest(begun).splitlines()
        orders = [start, *(order for order in rest if order != "done")]
        if view.has_action:
            orders = _without_idle_flips(position, orders)
        after = (begun if orders == [start] else position.after(*orders)).view
        # Buying the same tiles in another order is no different turn.
        gist = frozenset(after.bought) if after.bought != view.bought else frozenset(orders)
        moves.setdefault(gist, ReadyMove("; ".join(orders), explanation_of(view, after), effect_of(view, after)))
        if len(moves) == _MOST:
            break
    last = _saving_up(position)
    return [*list(moves.values())[: _MOST - len(last)], *last] or [_when_stuck(view)]


def _without_idle_flips(position: LookAhead[View], orders: list[str]) -> list[str]:
    """A button shows points alone, so a flip that costs money and adds none would look like a mistake."""

    def score(turn: list[str]) -> int:
        return own_total(position.after(*turn).view)

    for index, order in enumerate(orders):
        unflipped = [*orders[:index], order.partition(" flip with ")[0], *orders[index + 1 :]]
        if unflipped != orders and score(unflipped) >= score(orders):
            orders = unflipped
    return orders


def _saving_up(position: LookAhead[View]) -> list[ReadyMove]:
    """Offered where it could spare a mail: no tile can be paid exactly, even with the money on display."""
    view, goal = position.view, Saving(None, exactly=True, last_round=0)
    if view.round == 1 or view.action != "first" or not view.display or saving.why_not_save(view):
        return []
    take = f"take {written(saving.taking(view, goal))}"
    after = position.after(take).view
    if any(can_pay_exactly(after, offer) for offer in after.market):
        return []
    explanation = f"{explanation_of(view, after)}, and save up"
    effect = f"We take money for you until you can pay a tile exactly, for {saving.MOST_TURNS} turns at most."
    return [ReadyMove("save for any tile exactly", explanation, effect)]


def plain_moves(position: LookAhead[View]) -> list[ReadyMove]:
    """Single orders, picked with no regard to their worth. No score is shown for them."""
    view = position.view
    starts = _plain_actions(view) if view.has_action else _plain_placements(view)
    moves = [ReadyMove(start, explanation_of(view, position.after(start).view)) for start in starts]
    return moves or [_when_stuck(view)]


def _when_stuck(view: View) -> ReadyMove:
    return ReadyMove("done", "Pass" if view.has_action else "End your turn")


def _good_actions(position: LookAhead[View]) -> list[str]:
    """The best of each kind comes before a second of any."""
    view = position.view
    judge = Judge(view)
    takings = {cards: judge.taking(cards) for cards in _full_takings(view.display)}
    best_money = max(takings.values(), default=0)
    by_colours: dict[frozenset[Currency], tuple[Card, ...]] = {}  # a worse card of the same colour is seldom wanted
    for cards in sorted(takings, key=takings.__getitem__, reverse=True):
        if takings[cards] >= _WORTH_OFFERING * best_money:
            by_colours.setdefault(frozenset(card.currency for card in cards), cards)
    rebuilds = sorted(tidy_rebuilds(view), key=judge.building, reverse=True)
    purchases = player.worthwhile_purchases(position, judge, best_money)
    kinds = [
        purchases,
        [f"take {written(cards)}" for cards in by_colours.values()],
        [order_for(placement) for placement in rebuilds if judge.building(placement) > 0],
        [] if purchases else player.fair_purchases(view, judge)[:1],
    ]
    return [*(order for kind in kinds for order in kind[:1]), *(order for kind in kinds for order in kind[1:])]


def _full_takings(display: Sequence[Card]) -> list[tuple[Card, ...]]:
    """The ways to take money that leave no card which could be taken as well."""
    groups = small_change(display)
    return [cards for cards in ways_to_take(display) if not any(Counter(cards) < Counter(more) for more in groups)]


def _good_placements(position: LookAhead[View]) -> Iterator[str]:
    """Homes for the first tile. The reserve is offered only where it fits nowhere."""
    view = position.view
    if not view.me.unplaced:
        return
    tile = view.me.unplaced[0]
    cells = tidiest_first(view, tile, view.sites_for(tile))
    yield player.suggest(position.copy()).splitlines()[0]
    if not cells:
        yield f"reserve {tile.id} flip"
        return
    yield order_for(Placement(tile, cells[0]))
    judge, fee = Judge(view), flip_fee(view.hand)
    if fee and judge.building(Placement(tile, cells[0], fee)) > judge.building(Placement(tile, cells[0])):
        yield order_for(Placement(tile, cells[0], fee))
    yield from (order_for(Placement(tile, cell)) for cell in cells[1:])


def _plain_actions(view: View) -> Iterator[str]:
    """A way to take money and a way to get a building. Which ones, the round's number decides."""
    takings = [f"take {written(cards)}" for cards in _full_takings(view.display)]
    buildings = [f"buy {offer.tile.id} with {written(payment_for(view, offer) or ())}" for offer in affordable(view)]
    buildings += [
        order_for(Placement(tile, cell)) for tile in view.me.reserve for cell in reserve_sites(view, tile)[:1]
    ]
    for orders in (takings, buildings):
        if orders:
            yield orders[view.round % len(orders)]


def _plain_placements(view: View) -> Iterator[str]:
    for tile in view.me.unplaced[:1]:
        for cell in view.sites_for(tile)[:1]:
            yield order_for(Placement(tile, cell))
            if fee := flip_fee(view.hand):
                yield order_for(Placement(tile, cell, fee))
        yield order_for(Placement(tile))
