"""Granada as the engine sees it."""

from collections.abc import Mapping, Sequence

from games.granada.bot import player, ready_moves, turn_wording
from games.granada.bot.strategy import GranadaStrategy
from games.granada.display import advice, panels, picture, recap, rules_pictures
from games.granada.orders import commands
from games.granada.orders.vocabulary import ID_PATTERN, GranadaCommand
from games.granada.orders.words import PHRASEBOOK
from games.granada.rules import flow, hidden, saving, scoring, setting_up
from games.granada.rules.components import Components
from games.granada.rules.config import TableConfig
from games.granada.rules.state import State
from games.granada.rules.view import View, view_of
from pbem.engine import (
    Chance,
    ComponentGroup,
    Entry,
    Lesson,
    Option,
    Panel,
    ReadyMove,
    Result,
    Routine,
    Rules,
    Step,
    Turn,
    Umpire,
)
from pbem.engine.drawing import Picture


class Granada(Rules[State, View, Components]):
    slug = "granada"
    title = "Granada"
    blurb = "Collect four currencies, buy two-sided buildings and ring your city with moats."
    primer = advice.PRIMER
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
    phrasebook = PHRASEBOOK
    state_type = State
    components_type = Components
    strategy_type = GranadaStrategy
    config_type = TableConfig

    def declare_commands(self) -> Sequence[GranadaCommand]:
        return commands.commands_for(self.config)

    def set_up(self, umpire: Umpire) -> State:
        return setting_up.set_up(self.config, umpire)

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

    def copy_state(self, state: State) -> State:
        return state.copy()

    def imagine(self, view: View, chance: Chance) -> State:
        return hidden.imagine(view, chance)

    def scores(self, state: State) -> Sequence[int]:
        return scoring.totals_if_ended_now(view_of(state, None))

    def own_score(self, view: View) -> int:
        return scoring.own_total(view)

    def reshuffle(self, state: State, chance: Chance) -> None:
        hidden.reshuffle(state, chance)

    def clear_standing_orders(self, state: State, seat: int) -> None:
        if state.phase == "turns":  # in the hand-out, the setting is what keeps the seat's turn open
            state.players[seat].final = "auto"

    def routine(self, view: View) -> Routine | None:
        return saving.routine(view)

    def may_have_routine(self, state: State, seat: int) -> bool:
        return state.players[seat].saving is not None

    def end_routine(self, state: State, seat: int) -> None:
        state.players[seat].saving = None

    def wanted(self, view: View) -> str:
        return advice.wanted(view)

    def is_complete(self, view: View) -> bool:
        return not view.me.unplaced and not flow.can_act(view)

    def default_order(self, view: View) -> str | None:
        return commands.default_order(view)

    def arrange(self, view: View, steps: Sequence[Step]) -> Sequence[Step]:
        return commands.arrange(view, steps)

    def suppose_turn(self, state: State, seat: int, case: None) -> bool:
        state.current_seat, state.action, state.bought = seat, "first", []
        return state.phase == "turns"

    def suggest(self, view: View) -> str:
        return player.suggest(self.look_ahead(view))

    def why_suggested(self, view: View, orders: str) -> str:
        after = self.look_ahead(view).after_turn(orders).view
        return turn_wording.reason_for(view, after) or super().why_suggested(view, orders)

    def ready_moves(self, view: View) -> Sequence[ReadyMove]:
        return ready_moves.ready_moves(self.look_ahead(view))

    def plain_moves(self, view: View) -> Sequence[ReadyMove]:
        return ready_moves.plain_moves(self.look_ahead(view))

    def picture(self, view: View, names: Sequence[str]) -> Picture:
        return picture.whole_table(view, names)

    def turn_picture(self, view: View, names: Sequence[str], earlier: View | None) -> Picture:
        return picture.for_a_turn(view, names, earlier)

    def player_picture(self, view: View, names: Sequence[str], seat: int) -> Picture:
        return picture.of_a_player(view, names, seat)

    def panels(self, view: View, names: Sequence[str]) -> Sequence[Panel]:
        return panels.panels(view, names)

    def recap(self, view: View, log: Sequence[Entry], earlier: View | None) -> Sequence[Entry]:
        return recap.recap(log)

    def lessons(self, view: View) -> Sequence[Lesson]:
        return advice.lessons(view)

    def reply_example(self, view: View) -> str | None:
        return advice.reply_example(view)

    def illustrations(self) -> Mapping[str, Picture]:
        return rules_pictures.illustrations(self.config.tiles)

    def component_list(self) -> Sequence[ComponentGroup]:
        return rules_pictures.component_list(self.config)

    def pieces(self, state: State) -> Mapping[str, int]:
        return hidden.pieces(state)

    def redeal(self, state: State, seat: int, chance: Chance) -> None:
        hidden.redeal(state, seat, chance)
