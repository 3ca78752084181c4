"""Drawing two residents and keeping one (TEN-07, TEN-33, TEN-34, TEN-48, TEN-50)."""

from games.tenby import points
from games.tenby.cards import Components
from games.tenby.state import State
from pbem.engine import Umpire, who


def draw_two(box: Components, state: State, seat: int, umpire: Umpire) -> None:
    umpire.reveal()
    settle(box, state, seat, umpire)
    offer = [umpire.draw(state.resident_deck) for _ in state.resident_deck[:2]]
    state.players[seat].offer = offer
    if len(offer) == 1:
        keep(box, state, seat, offer[0], umpire, why=", the last in the deck")
    else:
        first, second = (f"{drawn} {box.resident[drawn].name}" for drawn in offer)
        umpire.tell(seat, f"You drew the residents {first} and {second}, and keep one of them.")


def keep(box: Components, state: State, seat: int, kept: str, umpire: Umpire, *, why: str = "") -> None:
    player, title = state.players[seat], f"{kept} {box.resident[kept].name}"
    state.resident_deck[:0] = [other for other in player.offer if other != kept]
    player.residents.append(kept)
    player.offer = []
    umpire.tell(seat, f"You keep {title}{why}.")
    if state.open_residents:
        umpire.announce(f"{title} moved into the town of {who(seat)}.")


def default_choice(box: Components, state: State, seat: int) -> str:
    player = state.players[seat]
    return points.worth_more((box.resident[drawn] for drawn in player.offer), box.town(player.streets)).id


def settle(box: Components, state: State, seat: int, umpire: Umpire) -> None:
    """Make a choice that has fallen due."""
    if state.players[seat].offer:
        why = ": the choice fell due, and the other was worth no more"
        keep(box, state, seat, default_choice(box, state, seat), umpire, why=why)
