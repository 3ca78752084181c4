"""Auctions and crowdfunding: what rivals are likely to name, and where winning or losing would lead."""

from math import exp, prod

from games.grinivil.bot.planning.position import Position
from games.grinivil.rules import market, sealed_bids
from games.grinivil.rules.actor import Actor
from games.grinivil.rules.components import PUBLICS
from games.grinivil.rules.sealed_bids import LEAST_BID, LEAST_OFFER, least_answer
from games.grinivil.rules.view import View

_CAN_PAY = 0.75  # the chance that a rival has the coins that it would like to name
_SPREAD = 1.5  # coins
_MOST_ABOVE_RIVALS = 4
_FAIR_CHANCE = 0.2


def is_open(view: View) -> bool:
    return view.table.stage in ("auction", "crowdfund")


def least_to_win(view: View) -> int:
    return LEAST_BID if view.table.stage == "auction" else LEAST_OFFER


def likely_sums(view: View) -> dict[int, int]:
    """By rival, from what lies open."""
    table = view.table
    sums = {}
    for seat in sealed_bids.entrants(table):
        player = table.players[seat]
        if seat == view.seat:
            continue
        if table.project is None:
            each = 3 if player.blocks and not table.sudden_death else 1
            amount = 6 + each * market.net_gain(view.config, player, table.lot) - sum(player.goods)
            amount = amount if amount >= LEAST_BID else 0
        else:
            site, kind = table.project
            amount = (6 + 2 * view.town.wishes[kind] if kind in PUBLICS else 9) - view.town.fee_due(seat, site)
        if seat == table.active:
            amount = max(amount, least_answer(table, seat), 16 if table.project is None else 6)
        sums[seat] = max(0, amount)
    return sums


def chance_to_win(view: View, rivals: dict[int, int], amount: int) -> float:
    def beats(seat: int, likely: int) -> float:
        if_able = 1 / (1 + exp(min(50, (likely + 0.5 - amount) / _SPREAD)))
        return if_able if seat == view.table.active else 1 - _CAN_PAY * (1 - if_able)

    return prod(beats(seat, likely) for seat, likely in rivals.items() if likely) if amount else 0


def most_to_name(view: View) -> int:
    project = view.table.project
    return view.mine.coins - (view.town.fee_due(view.own_seat, project[0]) if project else 0)


def sums_to_try(view: View) -> list[int]:
    """The least that the seat may name, and those with a fair chance."""
    rivals = likely_sums(view)
    highest = min(max([least_to_win(view), *rivals.values()]) + _MOST_ABOVE_RIVALS, most_to_name(view))
    fair = [it for it in range(least_to_win(view), highest + 1) if chance_to_win(view, rivals, it) > _FAIR_CHANCE]
    return list(dict.fromkeys([least_answer(view.table, view.own_seat), *fair]))


def decided(position: Position, rivals: dict[int, int], amount: int) -> Position:
    """After the step has closed on these sums."""
    following = position.copy()
    following.play(_close, {**rivals, position.seat: amount})
    return following


def as_likely(position: Position) -> Position:
    """For the seat that began the step. Unless it has named a sum, it just outbids its rivals."""
    view = position.view
    rivals, amount = likely_sums(view), view.mine.bid
    if amount is None:
        amount = min(max([least_to_win(view), *rivals.values()]) + 1, most_to_name(view))
    return decided(position, rivals, amount)


def _close(actor: Actor, sums: dict[int, int]) -> None:
    for seat, secrets in enumerate(actor.state.secrets):
        secrets.bid = sums.get(seat, 0)
    sealed_bids.close_step(actor.of(actor.table.active))
