"""Night, day and cleanup (TEN-09 to TEN-19), resigning (TEN-52) and the Visitor (TEN-69, TEN-70)."""

from collections.abc import Sequence

from games.tenby import residents, supply, wording
from games.tenby.cards import DECKS, Components, Symbol, deck_of
from games.tenby.state import ROUNDS, VISITOR, DaySlot, DayTurn, State, Taste
from games.tenby.view import Day, days_of
from games.tenby.wording import counted, listed, piece
from pbem.engine import Turn, Umpire, who


def turns(state: State) -> list[Turn]:
    if state.turn:
        return [Turn(state.turn.seat, f"day-{state.round}", f"Day {state.round}")]
    if state.phase == "setup":
        choosing = [seat for seat in state.remaining_seats if state.players[seat].offer]
        return [Turn(seat, "setup", "First resident", takes_queue=False) for seat in choosing]
    title = f"Night {state.round}"
    return [
        Turn(seat, f"night-{state.round}-{state.players[seat].nights_answered}", title, takes_queue=False)
        for seat in state.night
        if is_asked(state, seat)
    ]


def is_asked(state: State, seat: int) -> bool:
    """Everyone is asked at once, though the choices are made in night order."""
    if state.phase != "night" or seat == VISITOR or seat not in state.night:
        return False
    player = state.players[seat]
    return not player.preference and not any(slot.holder is None and slot.id in player.ranking for slot in state.days)


def advance(box: Components, state: State, umpire: Umpire) -> None:
    """Play on until someone must be asked."""
    while state.phase != "over" and state.turn is None:
        if state.phase == "setup":
            if state.is_strict and turns(state):
                return
            state.phase = "night"
        elif state.phase == "day":
            _next_day_turn(box, state, umpire)
        elif not state.night:
            state.phase = "day"
        elif is_asked(state, state.night[0]):
            return
        else:
            _choose_day(box, state, umpire)


def preferred(free: Sequence[Day], preference: Sequence[Taste]) -> Day:
    def amount(day: Day, taste: Taste) -> int:
        if taste in ("high", "low"):
            return day.card.number if taste == "high" else -day.card.number
        return day.rings + day.card.symbols.count("ring") if taste == "rings" else day.card.symbols.count(taste)

    return max(free, key=lambda day: [*(amount(day, taste) for taste in preference), day.card.number])


def _choose_day(box: Components, state: State, umpire: Umpire) -> None:
    umpire.reveal()  # the choice is final, and may show another seat's list
    seat = state.night.pop(0)
    free = [day for day in days_of(box, state) if day.holder is None]
    chosen = _visitors_day(state, free) if seat == VISITOR else _wanted_day(state, seat, free, umpire)
    slot = next(slot for slot in state.days if slot.id == chosen)
    rings, slot.rings, slot.holder = slot.rings, 0, seat
    gift = ""
    if rings and seat != VISITOR:
        state.players[seat].rings += rings
        gift = f" and the {counted(rings, 'ring')} on it"
    umpire.announce(f"{piece(seat)} chose {chosen} ({wording.symbols(box.day[chosen])}){gift}.")
    _forget_spent_rankings(state, umpire)


def _visitors_day(state: State, free: Sequence[Day]) -> str:
    return free[-1 if state.round % 2 else 0].card.id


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


def _next_day_turn(box: Components, state: State, umpire: Umpire) -> None:
    slot = next((slot for slot in state.days if slot.holder is not None), None)
    if slot is None:
        _clean_up(box, state, umpire)
    elif slot.holder == VISITOR:
        _visit(box, state, slot, umpire)
    else:
        assert slot.holder is not None
        if rings := open_turn(state, slot.holder, box.day[slot.id].symbols):
            umpire.announce(f"The turn passed to {who(slot.holder)}, with {counted(rings, 'ring')} from {slot.id}.")


def open_turn(state: State, seat: int, symbols: Sequence[Symbol]) -> int:
    """Ring symbols pay out at once (TEN-37). Returns how many."""
    state.turn = DayTurn(seat, [symbol for symbol in symbols if symbol != "ring"])
    state.players[seat].rings += symbols.count("ring")
    return symbols.count("ring")


def suppose_turn(box: Components, state: State, seat: int, day_id: str | None) -> bool:
    """Open the seat's next day turn at once. With no card to go by, it has one action of each kind."""
    is_playing = state.turn is not None and state.turn.seat == seat
    held = None if is_playing else next((slot.id for slot in state.days if slot.holder == seat), None)
    if state.round == ROUNDS and state.phase == "day" and not held:
        return False
    day_id = day_id or held
    for slot in state.days:
        if slot.id == day_id:
            state.players[seat].rings += slot.rings
            slot.rings, slot.holder = 0, seat
    if state.is_strict:
        state.players[seat].offer = []
    state.phase = "day"
    open_turn(state, seat, box.day[day_id].symbols if day_id else (*DECKS, "resident"))
    return True


def _visit(box: Components, state: State, slot: DaySlot, umpire: Umpire) -> None:
    gone = []
    for symbol in box.day[slot.id].symbols:
        if symbol in DECKS and state.market[symbol]:
            gone.append(state.market[symbol].pop(0))
            state.piles[symbol].discards.append(gone[-1])
    umpire.announce(f"The Visitor took {listed(gone)} from the market.")
    _discard_day(state, VISITOR)
    state.night.append(VISITOR)


def end_turn(box: Components, state: State, umpire: Umpire) -> None:
    turn = state.turn
    assert turn is not None  # a default order answers every other kind of turn
    if not turn.has_acted:
        residents.settle(box, state, turn.seat, umpire)
    if unused := len(turn.symbols):
        state.players[turn.seat].rings += unused
        umpire.announce(f"{who(turn.seat)} gave up {counted(unused, 'action')} for {counted(unused, 'ring')}.")
    _discard_day(state, turn.seat)
    state.night.append(turn.seat)
    state.turn = None
    advance(box, state, umpire)


def _discard_day(state: State, holder: int) -> None:
    state.day_pile.discards += [slot.id for slot in state.days if slot.holder == holder]
    state.days = [slot for slot in state.days if slot.holder != holder]


def _clean_up(box: Components, state: State, umpire: Umpire) -> None:
    if state.round == ROUNDS:
        _finish(box, state, umpire)
        return
    state.round, state.phase = state.round + 1, "night"
    supply.deal_market(state, umpire)
    supply.deal_days(state, umpire)
    last = ", the last," if state.round == ROUNDS else ""
    umpire.announce(f"Round {state.round}{last} begins with a new market.", headline=True)


def _finish(box: Components, state: State, umpire: Umpire) -> None:
    umpire.reveal()
    for seat in state.remaining_seats:
        residents.settle(box, state, seat, umpire)
    _stop_turn(state)
    state.phase = "over"
    umpire.announce("The game is over, and the residents are shown.", headline=True)


def _stop_turn(state: State) -> None:
    if state.turn and state.turn.drawn:
        deck = deck_of(state.turn.drawn)
        assert deck is not None
        state.piles[deck].discards.append(state.turn.drawn)
    state.turn = None


def resign(box: Components, state: State, seat: int, umpire: Umpire) -> None:
    state.resigned.append(seat)
    state.players[seat].ranking = []
    state.night = [other for other in state.night if other != seat]
    _discard_day(state, seat)
    umpire.announce(f"{who(seat)} resigned. Their town is out of play.", headline=True)
    if len(state.remaining_seats) <= 1:
        _finish(box, state, umpire)
    elif state.turn and state.turn.seat == seat:
        _stop_turn(state)
    advance(box, state, umpire)
