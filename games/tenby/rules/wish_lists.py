"""A wish list: spending a day's symbols, and if asked its rings, on the most wanted cards that are still there."""

from collections.abc import Sequence
from typing import Final, Literal

from msgspec import Struct

from games.tenby.rules import costs, gaining, offers, placing, supply
from games.tenby.rules.components import DECKS, PLAIN_KINDS, Card, Deck
from games.tenby.rules.gaining import Draw, Invite, Pick, Take, card_pick, cards_of
from games.tenby.rules.placing import AUTO, Place
from games.tenby.rules.state import State
from games.tenby.rules.view import View, view_of
from pbem.engine import Umpire, listed

RESIDENT: Final = "resident"
ANYTHING: Final = "anything"
Wanted = Pick | Literal["resident", "anything"]


class Wish(Struct, frozen=True):
    wanted: Wanted
    place: Place = AUTO


class WishList(Struct, frozen=True):
    wishes: Sequence[Wish]
    spends_rings: bool

    @property
    def ways_to_pay(self) -> Sequence[bool]:
        """Each as `is_bought`. A symbol comes first."""
        return (False, True) if self.spends_rings else (False,)


def why_not_wish(view: View) -> str | None:
    if reason := costs.why_not_act(view):
        return reason
    can_gain = _can_grant(view, Wish(ANYTHING), is_bought=False) or _can_grant(view, Wish(ANYTHING), is_bought=True)
    return None if can_gain else "You have no symbol left, and too few rings to buy a card (TEN-13)."


def why_not_add(wanted: Wanted, wishes: Sequence[Wish]) -> str | None:
    """A card that is gone may stay in a list, since it was written before the turn."""
    if wishes and wishes[-1].wanted == ANYTHING:
        return "“anything” uses all your symbols, so nothing can follow it."
    is_one_card = isinstance(wanted, Pick) and wanted.how == "card"
    return f"{wanted} is in your list twice." if is_one_card and wanted in [wish.wanted for wish in wishes] else None


def why_not_grant(view: View, wish_list: WishList) -> str | None:
    if any(_can_grant(view, wish, is_bought=way) for wish in wish_list.wishes for way in wish_list.ways_to_pay):
        return None
    return "Nothing on your wish list is left that you can take. To be sure of a day, end the list with “anything”."


def _can_grant(view: View, wish: Wish, *, is_bought: bool) -> bool:
    if costs.why_not_act(view):
        return False
    if isinstance(wish.wanted, Pick):
        if gaining.why_not_take(view, wish.wanted, is_bought=is_bought):
            return False
        return placing.why_not_place_any(view.me.town, cards_of(view, wish.wanted), wish.place) is None
    if wish.wanted == RESIDENT:
        return gaining.why_not_invite(view, is_bought=is_bought) is None
    decks = _decks_in_reach(view, is_bought=is_bought)
    has_card = any(view.market[deck].row or supply.why_not_draw(view, deck) is None for deck in decks)
    return has_card or (not is_bought and _can_grant(view, Wish(RESIDENT), is_bought=False))


def _action_for(view: View, wish: Wish, ways_to_pay: Sequence[bool]) -> Take | Draw | Invite | None:
    """None if the wish cannot be granted now."""
    is_bought = next((way for way in ways_to_pay if _can_grant(view, wish, is_bought=way)), None)
    if is_bought is None:
        return None
    if not isinstance(wish.wanted, Pick):
        card = _best_card(view, is_bought=is_bought) if wish.wanted == ANYTHING else None
        return card or Invite(is_bought)
    if wish.place == AUTO:
        return _best_take(view, cards_of(view, wish.wanted), is_bought=is_bought)
    return Take(wish.wanted, wish.place, is_bought)


def _best_card(view: View, *, is_bought: bool) -> Take | Draw | None:
    """The face-up one that scores most. If there is none, an unseen one from the cheapest deck."""
    decks = _decks_in_reach(view, is_bought=is_bought)
    if cards := [card for deck in decks for card in view.market[deck].row]:
        return _best_take(view, cards, is_bought=is_bought)
    return next((Draw(deck, True, is_bought) for deck in decks if supply.why_not_draw(view, deck) is None), None)


def _decks_in_reach(view: View, *, is_bought: bool) -> list[Deck]:
    return [deck for deck in DECKS if costs.can_pay(view, deck, is_bought=is_bought)]


def _best_take(view: View, cards: Sequence[Card], *, is_bought: bool) -> Take:
    """By the +N that the player is shown. Unlike `auto`, that counts their residents."""
    best, _ = offers.best_of(view.me, cards)
    plain = (Pick("plain", kind) for kind in PLAIN_KINDS if (top := view.plain[kind].top) and top.id == best.card.id)
    return Take(next(plain, card_pick(best.card.id)), placing.place_of(view.me, best), is_bought)


def grant(state: State, seat: int, wish_list: WishList, umpire: Umpire) -> None:
    """Each wish uses the weakest symbol that allows it, so none costs a later one more than it must."""
    passed_over, view = [], view_of(state, seat)
    for wish in wish_list.wishes:
        action = _action_for(view, wish, wish_list.ways_to_pay)
        if action is None and view.symbols and wish.wanted != ANYTHING:
            passed_over.append(f"{wish.wanted} ({_why_passed_over(view, wish)})")
        while action:
            gaining.gain(state, seat, action, umpire)
            view = view_of(state, seat)
            action = _action_for(view, wish, wish_list.ways_to_pay) if wish.wanted == ANYTHING else None
    if passed_over:
        umpire.tell(seat, f"Your wish list passed over {listed(passed_over)}.")


def _why_passed_over(view: View, wish: Wish) -> str:
    if view.must_keep:
        return "a resident must be kept first"
    if not isinstance(wish.wanted, Pick):
        return "none left" if RESIDENT in view.symbols else "no symbol for it"
    if not (cards := cards_of(view, wish.wanted)):
        return "not in the market"
    return "it did not fit there" if placing.why_not_place_any(view.me.town, cards, wish.place) else "no symbol for it"
