"""A wish list: spending a day's symbols, and if asked its rings, on the most wanted cards that are still there."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal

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


@dataclass(frozen=True, slots=True)
class Wish:
    wanted: Wanted
    place: Place = AUTO


@dataclass(frozen=True, slots=True)
class WishList:
    wishes: Sequence[Wish]
    spends_rings: bool

    @property
    def ways_to_pay(self) -> Sequence[bool]:
        """Each as `is_bought`. A symbol comes first."""
        return (False, True) if self.spends_rings else (False,)


def why_not_wish(view: View) -> str | None:
    if reason := costs.why_not_act(view):
        return reason
    # Any card in reach will do, and finding the best of them is slow.
    has_card = any(view.market[deck].row for paid in (False, True) for deck in _decks_in_reach(view, is_bought=paid))
    can_gain = has_card or _action_for(view, Wish(ANYTHING), (False, True)) is not None
    return None if can_gain else "You have no symbol left, and too few rings to buy a card (TEN-13)."


def why_not_add(wanted: Wanted, wishes: Sequence[Wish]) -> str | None:
    """A card that is gone may stay in a list, since it was written before the turn."""
    if wishes and wishes[-1].wanted == ANYTHING:
        return "“anything” uses all your symbols, so nothing can follow it."
    is_one_card = isinstance(wanted, Pick) and wanted.how == "card"
    return f"{wanted} is in your list twice." if is_one_card and wanted in [wish.wanted for wish in wishes] else None


def why_not_grant(view: View, wish_list: WishList) -> str | None:
    if any(_action_for(view, wish, wish_list.ways_to_pay) for wish in wish_list.wishes):
        return None
    return "Nothing on your wish list is left that you can take. To be sure of a day, end the list with “anything”."


def _action_for(view: View, wish: Wish, ways_to_pay: Sequence[bool]) -> Take | Draw | Invite | None:
    """None if the wish cannot be granted now."""
    if costs.why_not_act(view):
        return None
    return next(filter(None, (_paid_one_way(view, wish, is_bought=is_bought) for is_bought in ways_to_pay)), None)


def _paid_one_way(view: View, wish: Wish, *, is_bought: bool) -> Take | Draw | Invite | None:
    if wish.wanted == ANYTHING:
        resident = None if is_bought else _paid_one_way(view, Wish(RESIDENT), is_bought=False)
        return _best_card(view, is_bought=is_bought) or resident
    if not isinstance(wish.wanted, Pick):
        return None if gaining.why_not_invite(view, is_bought=is_bought) else Invite(is_bought)
    if gaining.why_not_take(view, wish.wanted, is_bought=is_bought):
        return None
    if wish.place == AUTO:
        return _best_take(view, cards_of(view, wish.wanted), is_bought=is_bought)
    fits = placing.why_not_place_any(view.me.town, cards_of(view, wish.wanted), wish.place) is None
    return Take(wish.wanted, wish.place, is_bought) if fits else None


def _best_card(view: View, *, is_bought: bool) -> Take | Draw | None:
    """The face-up one that scores most. If there is none, an unseen one from the cheapest deck."""
    decks = _decks_in_reach(view, is_bought=is_bought)
    if cards := [card for deck in decks for card in view.market[deck].row]:
        return _best_take(view, cards, is_bought=is_bought)
    return next((Draw(deck, True, is_bought) for deck in decks if supply.why_not_draw(view, deck) is None), None)


def _decks_in_reach(view: View, *, is_bought: bool) -> list[Deck]:
    return [deck for deck in DECKS if costs.why_not_pay(view, deck, is_bought=is_bought) is None]


def _best_take(view: View, cards: Sequence[Card], *, is_bought: bool) -> Take:
    """By the +N that the player is shown. Unlike `auto`, that counts their residents."""
    best = offers.best_first(view.me, cards)[0]
    plain = (Pick("plain", kind) for kind in PLAIN_KINDS if (top := view.plain[kind].top) and top.id == best.card.id)
    return Take(next(plain, card_pick(best.card.id)), placing.place_of(view.me, best), is_bought)


def grant(state: State, seat: int, wish_list: WishList, umpire: Umpire) -> None:
    """Each wish uses the weakest symbol that allows it, so none costs a later one more than it must."""
    passed_over = []
    for wish in wish_list.wishes:
        view = view_of(state, seat)
        action = _action_for(view, wish, wish_list.ways_to_pay)
        if action is None and view.symbols and wish.wanted != ANYTHING:
            passed_over.append(f"{wish.wanted} ({_why_passed_over(view, wish)})")
        while action:
            gaining.gain(state, seat, action, umpire)
            action = _action_for(view_of(state, seat), wish, wish_list.ways_to_pay) if wish.wanted == ANYTHING else None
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
