"""A tiny game with a blind draw, a sealed bid and a standing order, for tests of the engine."""

import re

from msgspec import Struct

from pbem.engine import Command, Names, Result, Rules, Standing, Turn, who

PEBBLES = Names("a pebble such as P3", {f"P{number}": number for number in range(1, 10)})
MOODS = Names("a mood", {"calm": "calm", "bold": "bold"})


class Components(Struct):
    pass


class State(Struct):
    pile: list[int]
    row: list[int]
    hands: list[list[int]]
    moods: list[str]
    bids: dict[int, int] = {}
    turn: int = 0
    actions: int = 0


class View(Struct, frozen=True):
    seat: int | None
    row: tuple[int, ...]
    hand: tuple[int, ...]
    actions: int
    is_bidding: bool


def no_action(view):
    return "Only bids now." if view.is_bidding else "You have no action left." if view.actions == 3 else None


def ask_grab(view, ask):
    def why_not(pebble, chosen):
        return None if pebble in view.row and pebble not in chosen else f"P{pebble} is not in the row."

    return ask.some("Which?", PEBBLES, why_not=why_not)


def grab(state, seat, pebbles, umpire):
    state.actions += 1
    state.row = [pebble for pebble in state.row if pebble not in pebbles]
    state.hands[seat] += pebbles
    umpire.announce(f"{who(seat)} grabbed {pebbles}.")


def draw(state, seat, _, umpire):
    state.actions += 1
    state.hands[seat].append(umpire.draw(state.pile))
    umpire.tell(seat, f"You drew P{state.hands[seat][-1]}.")


def ask_give(view, ask):
    pebble = ask.one("Which?", PEBBLES, why_not=lambda pebble: None if pebble in view.hand else "You lack it.")
    ask.word("to")
    refuses = lambda seat: "Not to yourself." if seat == view.seat else "P1 stays." if pebble == 1 else None  # noqa: E731
    return pebble, ask.player("To whom?", seats=2, why_not=refuses)


def give(state, seat, action, umpire):
    state.actions += 1
    state.hands[seat].remove(action[0])
    state.hands[action[1]].append(action[0])


def ask_bid(view, ask):
    return ask.number("How much?", bounds=lambda: (0, 5), why=lambda number: f"{number} is more than 5.")


def bid(state, seat, amount, umpire):
    state.bids[seat] = amount
    umpire.announce(f"{who(seat)} bid {amount}.")


def mood(state, seat, chosen, umpire):
    state.moods[seat] = chosen


def command(verb, dialogue, effect, **more):
    return Command(
        verb=verb, label=verb, usage=verb, summary="", example=verb, dialogue=dialogue, effect=effect, **more
    )


class Pebbles(Rules):
    """Four turns of up to three actions, then one sealed bid."""

    slug = title = "pebbles"
    player_counts = range(2, 3)
    id_pattern = re.compile(r"\bp\d\b")
    state_type = State
    components_type = Components
    conditions = PEBBLES

    @classmethod
    def read_file(cls, name):
        return "{}"

    def declare_commands(self):
        return [
            command("grab", ask_grab, grab, why_not=no_action),
            command("draw", lambda view, ask: None, draw, why_not=no_action),
            command("give", ask_give, give, why_not=no_action),
            command("bid", ask_bid, bid, why_not=lambda view: None if view.is_bidding else "No bids yet."),
            command("mood", lambda view, ask: ask.one("Which?", MOODS), mood, standing=True),
        ]

    def set_up(self, umpire):
        return State(umpire.shuffled("pile", range(5, 10)), [1, 2, 3, 4], [[], []], ["calm", "calm"])

    def turns(self, state):
        if state.turn < 4:
            return [Turn(state.turn % 2, str(state.turn), "Turn")]
        return [Turn(seat, "bid", "Bid", sealed=True) for seat in (0, 1) if state.turn == 4]

    def end_turn(self, state, seats, umpire):
        state.turn, state.actions = state.turn + 1, 0

    def resign(self, state, seat, umpire):
        state.turn = 5

    def result(self, state):
        return Result([Standing(0, 1, 0), Standing(1, 1, 0)], [], "") if state.turn == 5 else None

    def view(self, state, seat):
        hand = () if seat is None else tuple(state.hands[seat])
        return View(seat, tuple(state.row), hand, state.actions, state.turn == 4)

    def is_complete(self, view):
        return view.actions == 3

    def default_order(self, view):
        return f"grab P{view.row[0]}" if view.row and not view.actions and not view.is_bidding else None

    def holds(self, view, condition):
        return condition in view.row

    wanted = suggest = ready_moves = picture = facts = pieces = redeal = scores = reshuffle = None
