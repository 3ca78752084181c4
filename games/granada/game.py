"""Granada as the engine sees it."""

from collections.abc import Mapping, Sequence

from games.granada import advice, audit, bot, building, buying, flow, handout, ready, rebuilding, scoring, supply
from games.granada.facts import Facts, facts_of
from games.granada.picture import draw
from games.granada.state import FINAL_SCORING, State
from games.granada.tiles import Components
from games.granada.view import View, view_of
from games.granada.vocabulary import ID_PATTERN, GranadaCommand
from pbem.engine import Chance, Option, ReadyMove, Result, Rules, Step, Turn, Umpire
from pbem.engine.drawing import Picture


class Granada(Rules[State, View, Components]):
    slug = "granada"
    title = "Granada"
    blurb = "Collect four currencies, buy two-sided buildings and ring your city with moats."
    primer = (
        "You are building a city. Three times in the game, those with the most buildings of each type score, and so "
        "do the moats around your city. The highest total wins.",
        "On your turn, do one thing: take money, buy a tile or rebuild. Each market tile is sold in one currency, and "
        "there is no change. Pay the exact price and you act again.",
        "Build a bought tile next to your city, or keep it in reserve. Moat must meet moat and open edge must meet "
        "open edge. Every mail lists the cells where each tile fits.",
    )
    credit = (
        "Granada is by Dirk Henn, published by Queen Games. This is an unofficial implementation with its own tile "
        "set and art."
    )
    player_counts = range(2, 7)
    offered_options = (
        Option(
            "moats",
            "Moats",
            {"perimeter": "Every moat on a city's outline scores", "longest": "Only the longest unbroken run scores"},
        ),
        Option("hands", "Hands", {"closed": "You see only your own money", "open": "Everyone's money is shown"}),
    )
    id_pattern = ID_PATTERN
    state_type = State
    components_type = Components

    def declare_commands(self) -> Sequence[GranadaCommand]:
        return [
            buying.TAKE,
            buying.BUY,
            building.BUILD,
            building.RESERVE,
            *([building.GIVE] if self.players == 2 else []),
            rebuilding.REMOVE,
            rebuilding.SWAP,
            buying.PASS,
            handout.FINAL,
        ]

    def set_up(self, umpire: Umpire) -> State:
        return supply.set_up(
            self.players,
            self.components,
            umpire,
            moat_rule="longest" if self.options["moats"] == "longest" else "perimeter",
            open_hands=self.options["hands"] == "open",
        )

    def turns(self, state: State) -> Sequence[Turn]:
        return flow.turns(state)

    def end_turn(self, state: State, seats: Sequence[int], umpire: Umpire) -> None:
        flow.end_turn(state, umpire)

    def resign(self, state: State, seat: int, umpire: Umpire) -> None:
        flow.resign(state, seat, umpire)

    def result(self, state: State) -> Result | None:
        return scoring.result_of(state)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def scores(self, state: State) -> Sequence[int]:
        return [self.own_score(view_of(state, seat)) for seat in range(self.players)]

    def own_score(self, view: View) -> int:
        assert view.seat is not None
        last_scoring = 0 if view.phase == "over" else scoring.score(view, FINAL_SCORING).points(view.seat)
        return view.score(view.seat) + last_scoring

    def reshuffle(self, state: State, chance: Chance) -> None:
        audit.reshuffle(state, chance)

    def clear_standing_orders(self, state: State, seat: int) -> None:
        if state.phase == "turns":  # in the hand-out, the setting is what keeps the seat's turn open
            state.players[seat].final = "auto"

    def wanted(self, view: View) -> str:
        return advice.wanted(view)

    def is_complete(self, view: View) -> bool:
        return not view.me.unplaced and not flow.can_act(view)

    def default_order(self, view: View) -> str | None:
        if view.phase != "turns":
            return None  # what is left of the hand-out is placed in `end_turn`, in currency order across all seats
        if view.has_action:
            return "take best" if view.display else "pass"
        return f"reserve {view.me.unplaced[0].id}" if view.me.unplaced else None

    def arrange(self, view: View, steps: Sequence[Step]) -> Sequence[Step]:
        """Actions in the order written, then placements in the order written (GRA-19)."""
        return sorted(steps, key=lambda step: building.is_placement(view, step))

    def suppose_turn(self, state: State, seat: int, case: None) -> bool:
        state.current_seat, state.action, state.bought = seat, "first", []
        return state.phase == "turns"

    def suggest(self, view: View) -> str:
        return bot.suggest(view)

    def ready_moves(self, view: View) -> Sequence[ReadyMove]:
        return ready.ready_moves(view)

    def picture(self, view: View, names: Sequence[str]) -> Picture:
        return draw(facts_of(view, names))

    def facts(self, view: View, names: Sequence[str]) -> Facts:
        return facts_of(view, names)

    def pieces(self, state: State) -> Mapping[str, int]:
        return audit.pieces(state)

    def redeal(self, state: State, seat: int, chance: Chance) -> None:
        audit.redeal(state, seat, chance)
