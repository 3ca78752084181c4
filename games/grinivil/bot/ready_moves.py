"""Whole turns for one-tap links: the computer player's best few, or plain ones at a table without hints."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from games.grinivil.bot import plain_orders, player
from games.grinivil.bot.actions import Choice
from games.grinivil.bot.move_words import described
from games.grinivil.rules import bidding, flow, housing, marker, market, ring
from games.grinivil.rules.components import ABILITIES, building_name
from games.grinivil.rules.sealed_bids import AUCTION_VP, LEAST_BID, LEAST_OFFER, least_answer
from games.grinivil.rules.state import LAP, SEALED_STAGES
from games.grinivil.rules.view import View
from pbem.engine import LookAhead, ReadyMove, counted, listed

_MOST = 3
_PLAIN_OFFER = 10
_GAMBLES = ("auction", "crowdfund", "import", "explore")
"""They cost coins, and what comes of them is not known beforehand."""
_KINDS = {"swap": "take", **dict.fromkeys(ABILITIES, "ability")}


def ready_moves(position: LookAhead[View]) -> list[ReadyMove]:
    return _moves(position, is_judged=True)


def plain_moves(position: LookAhead[View]) -> list[ReadyMove]:
    return _moves(position, is_judged=False)


def reply_example(position: LookAhead[View]) -> str:
    """It is shown at tables without hints too, so it is a plain move, without the details of its label."""
    move = plain_moves(position)[0]
    words = re.split(r":|, who| \(| for 5 resources", move.explanation)[0]
    if move.orders.startswith("pass"):
        return move.orders
    if tile := re.search(r" at (build\+?)$", move.orders):
        words += "" if tile[1] == position.view.trips("build")[0].tile else f" at {tile[1]}"
    return words[0].lower() + words[1:]


def _moves(position: LookAhead[View], *, is_judged: bool) -> list[ReadyMove]:
    view = position.view
    if view.table.stage in SEALED_STAGES:
        return _answers(view, is_judged=is_judged)
    if view.table.stage == "action":
        turns = _best_turns(position) if is_judged else [[order] for order in plain_orders.actions(view)[:_MOST]]
        return [described(position, orders) for orders in _with_a_sale(view, turns)]
    choice = flow.open_choice(view)
    if choice == "again":
        uses = _extra_actions(position, is_judged=is_judged)
    else:
        orders = list(plain_orders.follow_ups_for(view, choice))
        if is_judged and (best := player.follow_up(view)):
            orders.sort(key=lambda order: order != best.order)
        uses = [described(position, [order]) for order in orders[: _MOST - 1]]
    return [*uses[: _MOST - 1], described(position, [f"{choice} none" if choice else "done"])]


def _best_turns(position: LookAhead[View]) -> list[list[str]]:
    """The best of each kind. After the first, only those that gain more than their way round the ring costs."""
    best, *others = _saving_first(position, player.ranked_actions(position.view))
    by_kind: dict[str, Choice] = {}
    for choice in (best, *(it for it in others if it.worth > 0)):
        verb = _verb(choice)
        by_kind.setdefault(_KINDS.get(verb, verb), choice)
    return [_whole_turn(position, choice) for choice in list(by_kind.values())[:_MOST]]


def _verb(choice: Choice) -> str:
    return choice.order.removeprefix("mimic ").split()[0]


def _saving_first(position: LookAhead[View], choices: list[Choice]) -> list[Choice]:
    """While a sale waits only for the other builder's coins: what raises them, and nothing that spends them."""
    view = position.view
    sales_with = partial(housing.possible_sales, view.town, view.own_seat, hand=view.mine.hand)
    if sales_with(view.mine.coins) or not sales_with(housing.COMPENSATION):
        return choices
    priced = [choice for choice in choices if _verb(choice) not in _GAMBLES]
    coins = {choice: _coins_after(position, choice.order) for choice in priced}
    thrifty = [choice for choice in priced if coins[choice] >= view.mine.coins]
    return sorted(thrifty, key=lambda choice: -min(coins[choice], housing.COMPENSATION)) or choices


def _coins_after(position: LookAhead[View], order: str) -> int:
    """“done”, which lets an extra action go, is no order of the game's, so it cannot be looked ahead."""
    return (position if order == "done" else position.after(order)).view.mine.coins


def _with_a_sale(view: View, turns: list[list[str]]) -> list[list[str]]:
    """A house that is ready always has a button, although the computer player would leave it for its final sale."""
    if any("sale" in order.split() for orders in turns for order in orders):
        return turns
    for trip in view.trips("sale"):
        for sale in housing.possible_sales(view.town, view.own_seat, trip.coins, view.mine.hand):
            return [*turns[: _MOST - 1], [f"sale {sale.card.id} {sale.site}"]]
    if view.table.sudden_death and ["finish"] not in turns and marker.final_sale(view.town, view.own_seat, view.mine):
        return [*turns[: _MOST - 1], ["finish"]]
    return turns


def _whole_turn(position: LookAhead[View], choice: Choice) -> list[str]:
    """An extra action, or anything after a draw, is left for the player to choose."""
    orders = [choice.order]
    while choice.may_go_on:
        position = position.after(choice.order)
        following = player.follow_up(position.view) if position.is_certain else None
        if following is None or following.order == "again":
            break
        choice = following
        orders.append(choice.order)
    return orders


def _extra_actions(position: LookAhead[View], *, is_judged: bool) -> list[ReadyMove]:
    shifted = position.after("again")
    if not shifted.is_certain:
        return [ReadyMove("again", "Begin the extra action", "You choose it after seeing what is drawn")]
    moves = _moves(shifted, is_judged=is_judged)
    return [replace(move, orders=f"again {move.orders}") for move in moves if move.orders != "done"]


def _answers(view: View, *, is_judged: bool) -> list[ReadyMove]:
    if view.table.stage == "town":
        kinds = player.tokens_by_use(view) if is_judged else list(view.town.tokens)
        return [_token_move(view, kind) for kind in kinds[:_MOST]]
    if view.table.stage == "endgame":
        left = counted(ring.steps_to_start(view.me) - 1, "tile")
        return [
            ReadyMove("jump", "Jump to Start for a whole last lap", f"Free, with {LAP - 1} tiles ahead"),
            ReadyMove("stay", "Stay, and play out this lap", f"{left} ahead"),
        ]
    least = least_answer(view.table, view.own_seat)
    if view.table.stage == "auction":
        usual = max(LEAST_BID, market.value_of(view.config, view.table.market, view.table.lot))
        if is_judged:
            usual = max(LEAST_BID, player.best_bid(view))
        return _bids(view, sorted({usual, LEAST_BID, least}, reverse=True))
    usual = max(LEAST_OFFER, player.best_offer(view)) if is_judged else _PLAIN_OFFER
    return _offers(view, sorted({usual, LEAST_OFFER, least}, reverse=True))


def _token_move(view: View, kind: str) -> ReadyMove:
    needing, wishes = player.residents_needing(view, kind), view.town.wishes.get(kind, 0)
    effect = f"Needed by your {listed(needing)}" if needing else f"Wished for: {wishes}" if wishes else ""
    return ReadyMove(f"choose {kind}", f"Choose the {building_name(kind)}", effect)


def _bids(view: View, sums: Iterable[int]) -> list[ReadyMove]:
    gain = counted(market.net_gain(view.config, view.me, view.table.lot), "resource")
    return [
        ReadyMove(f"bid {bid}", f"Bid {bid} coins", f"If you win: +{AUCTION_VP} VP, +{gain}, {_left(view, bid)}")
        if bid
        else ReadyMove("bid 0", "Pass")
        for bid in sums
        if bid <= view.mine.coins
    ]


def _offers(view: View, sums: Sequence[int]) -> list[ReadyMove]:
    assert view.table.project is not None
    site = view.table.project[0]
    fee = view.town.fee_due(view.own_seat, site)
    return [
        ReadyMove(f"offer {offer}", f"Offer {offer} coins", f"If you place a block: {_left(view, offer + fee)}")
        if offer
        else ReadyMove("offer 0", "Offer nothing")
        for offer in sums
        if bidding.why_not_offer(view, offer, view.mine.coins, site) is None
    ]


def _left(view: View, cost: int) -> str:
    return f"{counted(view.mine.coins - cost, 'coin')} left"
