"""Night: who is asked for a day card, and which one each gets (TEN-10, TEN-11, TEN-69)."""

from collections.abc import Sequence

from games.tenby.rules import log_words
from games.tenby.rules.state import VISITOR, State, Taste
from games.tenby.rules.view import Day, days_of
from pbem.engine import Umpire, counted


def is_asked(state: State, seat: int) -> bool:
    """Everyone is asked at once, though the choices are made in night order."""
    if state.phase != "night" or seat == VISITOR or seat not in state.night:
        return False
    player = state.players[seat]
    if player.preference:
        return False
    return not player.ranking or not any(slot.holder is None and slot.id in player.ranking for slot in state.days)


def preferred(free: Sequence[Day], preference: Sequence[Taste]) -> Day:
    def amount(day: Day, taste: Taste) -> int:
        if taste in ("high", "low"):
            return day.card.number if taste == "high" else -day.card.number
        return day.all_rings if taste == "rings" else day.card.symbols.count(taste)

    return max(free, key=lambda day: [*(amount(day, taste) for taste in preference), day.card.number])


def choose_day(state: State, umpire: Umpire) -> None:
    """Give the next in night order their day card."""
    umpire.reveal()  # the choice is final, and may show another seat's list
    seat = state.night.pop(0)
    free = [day for day in days_of(state) if day.holder is None]
    chosen = _visitors_day(state, free) if seat == VISITOR else _wanted_day(state, seat, free, umpire)
    slot = next(slot for slot in state.days if slot.id == chosen)
    rings, slot.rings, slot.holder = slot.rings, 0, seat
    gift = ""
    if rings and seat != VISITOR:
        state.players[seat].rings += rings
        gift = f" and the {counted(rings, 'ring')} on it"
    symbols = log_words.symbols(state.config.components.day[chosen])
    umpire.announce(f"{log_words.holder_name(seat)} chose {chosen} ({symbols}){gift}.")
    _forget_spent_rankings(state, umpire)


def _visitors_day(state: State, free: Sequence[Day]) -> str:
    lowest, highest = free[0].card.id, free[-1].card.id
    return highest if state.round % 2 == 1 else lowest


def _wanted_day(state: State, seat: int, free: Sequence[Day], umpire: Umpire) -> str:
    player = state.players[seat]
    ranking, player.ranking = player.ranking, []
    for wanted in ranking:
        if any(day.card.id == wanted for day in free):
            return wanted
    chosen = preferred(free, player.preference).card.id
    umpire.tell(seat, f"Your standing order “prefer {' '.join(player.preference)}” picked {chosen}.")
    return chosen


def _forget_spent_rankings(state: State, umpire: Umpire) -> None:
    free = [slot.id for slot in state.days if slot.holder is None]
    for seat, player in enumerate(state.players):
        if player.ranking and not any(wanted in free for wanted in player.ranking):
            umpire.tell(seat, f"Every day card on your list ({' '.join(player.ranking)}) has been taken.")
            player.ranking = []
