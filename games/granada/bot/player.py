"""The computer player. It takes every exact purchase that is worth having, and then the move with the most points."""

from typing import NamedTuple

from games.granada.bot.judgement import Judge
from games.granada.bot.placements import order_for, tidy_placement, tidy_rebuilds
from games.granada.orders.buying import BUY
from games.granada.rules.buying import Buy, affordable, payment_for
from games.granada.rules.hand_out import best_final_placement
from games.granada.rules.money import ways_to_take, worth, written
from games.granada.rules.view import Offer, View
from pbem.engine import LookAhead

_GROSS_OVERPAYMENT = 4


class _Move(NamedTuple):
    points: float
    order: str
    after: LookAhead[View] | None = None
    """After a purchase, with its tile not yet placed."""

    @property
    def earns_action(self) -> bool:
        return self.after is not None and self.after.view.has_action


def suggest(position: LookAhead[View]) -> str:
    """Orders are played on `position` as they are chosen, so it cannot be used afterwards."""
    placements = _place_all(position)
    actions = []
    while position.view.has_action:
        move = _choose_action(position)
        actions.append(move.order)
        if move.after is None:
            break
        position = move.after
        placements += _place_all(position)
    return "\n".join([*actions, *placements]) or "done"


def worthwhile_purchases(position: LookAhead[View], judge: Judge, best_money: float) -> list[str]:
    """Exact ones come first. The more one overpays, the nearer it must come to the points of the best money."""
    view, purchases = position.view, []
    for offer in affordable(view):
        overpaid = worth(payment_for(view, offer) or ()) - offer.tile.face.price
        move = _purchase(position, judge, offer)
        if move.points > best_money * min(1, overpaid / _GROSS_OVERPAYMENT):
            purchases.append(move)
    purchases.sort(key=lambda move: (move.earns_action, move.points), reverse=True)
    return [move.order for move in purchases]


def fair_purchases(view: View, judge: Judge) -> list[str]:
    """Tiles that fit and are not grossly overpaid, the best first, though the computer player might rather save."""
    purchases = []
    for offer in affordable(view):
        cards, placement = payment_for(view, offer) or (), tidy_placement(view, offer.tile)
        if placement.cell is not None and worth(cards) - offer.tile.face.price < _GROSS_OVERPAYMENT:
            purchases.append((judge.building(placement), f"buy {offer.tile.id} with {written(cards)}"))
    return [order for _, order in sorted(purchases, reverse=True)]


def _place_all(position: LookAhead[View]) -> list[str]:
    """Play an order for each unplaced tile, and return those orders."""
    orders = []
    for tile in position.view.me.unplaced:
        view = position.view
        if view.phase == "hand-out":
            placement = best_final_placement(view, tile)
        else:
            _, placement = Judge(view).best_placement(view, tile)
        orders.append(order_for(placement))
        position.play(orders[-1])
    return orders


def _choose_action(position: LookAhead[View]) -> _Move:
    view = position.view
    judge = Judge(view)
    purchases = [_purchase(position, judge, offer) for offer in affordable(view)]
    exact_and_worthwhile = [move for move in purchases if move.earns_action and move.points > 0]
    moves = exact_and_worthwhile or [*purchases, *_other_actions(view, judge)]
    if not view.display:
        moves.append(_Move(0, "pass"))
    return max(moves, key=lambda move: move.points)


def _purchase(position: LookAhead[View], judge: Judge, offer: Offer) -> _Move:
    cards = payment_for(position.view, offer) or ()
    after = position.after_action(BUY, Buy(offer.tile.id, cards))
    points, _ = judge.best_placement(after.view, offer.tile)
    return _Move(points - judge.paying(cards), f"buy {offer.tile.id} with {written(cards)}", after)


def _other_actions(view: View, judge: Judge) -> list[_Move]:
    takings = ways_to_take(view.display)
    return [
        *(_Move(judge.taking(cards), f"take {written(cards)}") for cards in takings),
        *(_Move(judge.building(placement), order_for(placement)) for placement in tidy_rebuilds(view)),
    ]
