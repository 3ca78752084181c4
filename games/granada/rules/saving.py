"""Saving up: taking money turn after turn without being asked, until a tile is within reach."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.granada.rules.money import (
    CURRENCIES,
    Card,
    default_payment,
    in_currency,
    ways_to_take,
    worth,
    written,
)
from games.granada.rules.state import Saving, State
from games.granada.rules.view import Offer, View, view_of
from pbem.engine import Routine, Umpire

MOST_TURNS = 5
_LAST_IDLE_ROUNDS = 2


@dataclass(frozen=True)
class Save:
    tile_id: str | None
    """None for any tile."""
    exactly: bool
    turns: int


def _wanted(view: View, tile_id: str | None) -> list[Offer]:
    return [offer for offer in view.market if tile_id in (None, offer.tile.id)]


def _within_reach(hand: Sequence[Card], offers: Sequence[Offer], *, exactly: bool) -> Offer | None:
    for offer in offers:
        payment = default_payment(in_currency(offer.currency, hand), offer.tile.face.price)
        if payment and (worth(payment) == offer.tile.face.price or not exactly):
            return offer
    return None


def why_not_save(view: View) -> str | None:
    """Near the end, any turn may be the last, and so none is played unseen."""
    if view.phase != "turns" or view.bag_size < len(CURRENCIES):
        return "The bag is nearly empty, so any turn may be your last."
    if view.idle_turns_left <= _LAST_IDLE_ROUNDS * len(view.players):
        return "The game ends soon unless somebody buys a tile (GRA-49)."
    return None


def why_not_save_for(view: View, tile_id: str | None, *, exactly: bool) -> str | None:
    if not (offers := _wanted(view, tile_id)):
        return f"{tile_id} is not in the market."
    if view.has_action and (offer := _within_reach(view.hand, offers, exactly=exactly)):
        return f"You can buy {offer.tile}{' exactly' if exactly else ''} now."
    return None


def _why_stop(view: View, saving: Saving) -> str | None:
    if reason := why_not_save_for(view, saving.tile_id, exactly=saving.exactly) or why_not_save(view):
        return reason
    if view.round > saving.last_round:
        return f"You still cannot buy {goal_text(saving)}."
    return None if view.display else "There is no money on display."


def taking(view: View, saving: Saving) -> tuple[Card, ...]:
    """Money that reaches the goal, or else the most in the tile's colour, or else the most of all."""
    offers = _wanted(view, saving.tile_id)

    def merit(cards: tuple[Card, ...]) -> tuple[bool, int, int, int]:
        reaches = _within_reach([*view.hand, *cards], offers, exactly=saving.exactly) is not None
        in_colour = sum(worth(in_currency(offer.currency, cards)) for offer in offers)
        return reaches, in_colour, worth(cards), len(cards)

    return max(ways_to_take(view.display), key=merit)


def routine(view: View) -> Routine | None:
    if view.saving is None:
        return None
    if not view.has_action or view.me.unplaced:
        return Routine()
    if reason := _why_stop(view, view.saving):
        return Routine(why_wake=f"You have stopped saving. {reason}")
    return Routine(f"take {written(taking(view, view.saving))}")


def goal_text(saving: Saving) -> str:
    return f"{saving.tile_id or 'any tile'}{' exactly' if saving.exactly else ''}"


def saving_text(saving: Saving) -> str:
    is_gone = ", or it is gone" if saving.tile_id else ""
    return (
        f"The money that helps most is taken for you until you can buy {goal_text(saving)}{is_gone}, up to round "
        f"{saving.last_round}. “save off” ends that."
    )


def save(state: State, seat: int, order: Save | None, umpire: Umpire) -> None:
    player, view = state.players[seat], view_of(state, seat)
    if order is None:
        player.saving = None
        umpire.tell(seat, "You have stopped saving, and are asked on every turn again.")
        return
    has_round_left = view.has_action or view.turn_order.index(seat) > view.turn_order.index(view.current_seat)
    first_round = view.round if has_round_left else view.round + 1
    player.saving = Saving(order.tile_id, order.exactly, first_round + order.turns - 1)
    umpire.tell(seat, saving_text(player.saving))
