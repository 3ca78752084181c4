"""Tenby as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.tenby.bot import hints, player
from games.tenby.bot.ready_moves import plain_moves, ready_moves
from games.tenby.bot.strategy import TenbyStrategy
from games.tenby.display import advice, guide, panels, picture, recap
from games.tenby.orders import commands
from games.tenby.orders.vocabulary import ID_PATTERN, TenbyCommand, vocabularies
from games.tenby.orders.words import PHRASEBOOK
from games.tenby.rules import flow, hidden, scoring, setting_up
from games.tenby.rules.components import Components
from games.tenby.rules.config import OPTIONS, TenbyConfig
from games.tenby.rules.state import State
from games.tenby.rules.view import View, view_of
from pbem.engine import Chance, ComponentGroup, Entry, Lesson, Panel, ReadyMove, Result, Rules, Step, Turn, Umpire
from pbem.engine.drawing import Picture


class Tenby(Rules[State, View, Components]):
    slug = "tenby"
    title = "Tenby"
    blurb = "Line the seafront with painted terraces and piers, each scoring for its neighbours."
    primer = (
        "Build a seaside town in rows of cards, called streets. After ten rounds the most points win.",
        "Each night, choose a day card. By day, its actions take cards, and rings buy more.",
        "A card goes at a street's end where the edges match, or starts a new street.",
        "Cards score for what stands near them. The green +N is what one would add now.",
        "Your secret residents score for whole streets.",
    )
    credit = (
        "Tenby is by Benjie Talbott, published by Mighty Boards. This is an unofficial implementation with its own "
        "cards, art, solo game and accolades."
    )
    player_counts = range(1, 6)
    offered_options = OPTIONS
    id_pattern = ID_PATTERN
    phrasebook = PHRASEBOOK
    state_type = State
    components_type = Components
    strategy_type = TenbyStrategy
    config_type = TenbyConfig

    def __init__(self, *, players: int, options: Mapping[str, str], components: Components, version: int) -> None:
        super().__init__(players=players, options=options, components=components, version=version)
        self.conditions = vocabularies(self.config).cases

    def declare_commands(self) -> Sequence[TenbyCommand]:
        return commands.all_commands(self.config)

    def set_up(self, umpire: Umpire) -> State:
        return setting_up.set_up(self.config, umpire)

    def turns(self, state: State) -> Sequence[Turn]:
        return flow.turns(state)

    def end_turn(self, state: State, seats: Sequence[int], umpire: Umpire) -> None:
        flow.end_turn(state, umpire)

    def resign(self, state: State, seat: int, umpire: Umpire) -> None:
        flow.resign(state, seat, umpire)

    def result(self, state: State) -> Result | None:
        return scoring.result_of(self.view(state, None)) if state.phase == "over" else None

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def imagine(self, view: View, chance: Chance) -> State:
        return hidden.imagine(view, chance)

    def scores(self, state: State) -> Sequence[int]:
        return scoring.totals_if_ended_now(state)

    def own_score(self, view: View) -> int:
        return scoring.own_total(view)

    def reshuffle(self, state: State, chance: Chance) -> None:
        hidden.reshuffle(state, chance)

    def clear_standing_orders(self, state: State, seat: int) -> None:
        state.players[seat].ranking, state.players[seat].preference = [], []

    def wanted(self, view: View) -> str:
        return advice.wanted(view)

    def is_complete(self, view: View) -> bool:
        if not view.is_my_day or view.has_last_rings_to_spend:
            return False
        return not (view.symbols or view.drawn or view.just_revealed or view.must_keep)

    def forgone(self, view: View) -> str | None:
        return advice.forgone(view)

    def default_order(self, view: View) -> str | None:
        return commands.default_order(view)

    def arrange(self, view: View, steps: Sequence[Step]) -> Sequence[Step]:
        return commands.arrange(view, steps)

    def worth_recalling(self, view: View) -> Sequence[TenbyCommand]:
        return [self.commands[verb] for verb in commands.verbs_worth_recalling(view)]

    def holds(self, view: View, condition: tuple[str, ...]) -> bool:
        return view.my_day is not None and view.my_day.card.id in condition

    def coming_cases(self, view: View) -> Mapping[Any, str]:
        return commands.coming_cases(view)

    def suppose_turn(self, state: State, seat: int, case: tuple[str, ...] | None) -> bool:
        return flow.suppose_turn(state, seat, case[0] if case else None)

    def suggest(self, view: View) -> str:
        return player.suggest(view, self.look_ahead)

    def why_suggested(self, view: View, orders: str) -> str:
        return hints.why_suggested(self.look_ahead(view), orders.splitlines())

    def ready_moves(self, view: View) -> Sequence[ReadyMove]:
        return ready_moves(view, self.look_ahead)

    def plain_moves(self, view: View) -> Sequence[ReadyMove]:
        return plain_moves(view, self.look_ahead)

    def picture(self, view: View, names: Sequence[str]) -> Picture:
        return picture.whole_table(view, names)

    def turn_picture(self, view: View, names: Sequence[str], earlier: View | None) -> Picture:
        return picture.for_turn(view, names, earlier)

    def player_picture(self, view: View, names: Sequence[str], seat: int) -> Picture:
        return picture.of_player(view, names, seat)

    def recap(self, view: View, log: Sequence[Entry], earlier: View | None) -> Sequence[Entry]:
        return recap.recap(log, view.seat)

    def lessons(self, view: View) -> Sequence[Lesson]:
        return advice.lessons(view)

    def reply_example(self, view: View) -> str:
        return advice.reply_example(view)

    def illustrations(self) -> Mapping[str, Picture]:
        return guide.illustrations(self.config.components)

    def component_list(self) -> Sequence[ComponentGroup]:
        return guide.component_list(self.config.components)

    def panels(self, view: View, names: Sequence[str]) -> Sequence[Panel]:
        return panels.panels_of(view, names)

    def pieces(self, state: State) -> Mapping[str, int]:
        return hidden.pieces(state)

    def redeal(self, state: State, seat: int, chance: Chance) -> None:
        hidden.redeal(state, seat, chance)
