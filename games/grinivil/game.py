"""Welcome to Grinivil as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.grinivil.bot import hints, player, ready_moves
from games.grinivil.bot.planning.strategy import TownPlanner
from games.grinivil.display import advice, illustrations, order_words, picture
from games.grinivil.display.badges import badges_for
from games.grinivil.display.lessons import lessons_for
from games.grinivil.display.panels import panels_of
from games.grinivil.display.recap import recap
from games.grinivil.orders import commands
from games.grinivil.orders.vocabulary import ID_PATTERN
from games.grinivil.orders.words import PHRASEBOOK
from games.grinivil.rules import flow, hidden, scoring, setting_up
from games.grinivil.rules.actor import Actor
from games.grinivil.rules.components import ABILITIES, RING_TILES, Components
from games.grinivil.rules.config import GameConfig
from games.grinivil.rules.state import Secrets, State
from games.grinivil.rules.view import View, view_of
from pbem.engine import (
    Chance,
    Command,
    ComponentGroup,
    Entry,
    Lesson,
    Option,
    Panel,
    ReadyMove,
    Result,
    Rules,
    Step,
    Turn,
    Umpire,
)
from pbem.engine.drawing import Picture


class Grinivil(Rules[State, View, Components]):
    slug = "grinivil"
    title = "Welcome to Grinivil"
    blurb = "Build one round town together, sell its houses to choosy residents, and spend your time wisely."
    primer = (
        "You all build one town. The most victory points (VP) win.",
        "Each turn, take one action from the ring. Every lap costs tax.",
        "Buy resources, then build floors, pave roads and plant trees.",
        "Sell houses to your residents: each one left over costs 10 VP.",
        "When anyone is down to 2 blocks, all play a last lap.",
    )
    credit = (
        "Welcome to Grinivil is published by Rudy3. This is an unofficial implementation with its own tiles, cards, "
        "prices and art."
    )
    player_counts = range(2, 7)
    offered_options = (
        Option(
            "ring",
            "Action ring",
            {
                "random": "Shuffled, with 7 of the 14 pink tiles",
                "first": "A fixed layout for a first game",
                "second": "A fixed layout with the other 7 pink tiles",
            },
        ),
        Option("fee", "Land fee", {"unlimited": "It rises with every resident", "capped": "It stops at 20 coins"}),
        Option(
            "town-offer",
            "The town's crowdfunding offer",
            {"30": "30 coins plus both dice", "3": "3 coins plus both dice"},
        ),
        Option(
            "town-building",
            "What the town begins on your land",
            {
                "ahead": "It goes by your standing list",
                "ask": "You are asked once you see the land: 1 or 2 more mails in all",
            },
        ),
        Option(
            "sudden-death",
            "Jumping at sudden death",
            {
                "ahead": "It goes by your standing order",
                "ask": "All are asked in turn, and see the earlier choices: 1 more mail each",
            },
        ),
    )
    id_pattern = ID_PATTERN
    phrasebook = PHRASEBOOK
    job_titles = ABILITIES
    state_type = State
    components_type = Components
    config_type = GameConfig
    strategy_type = TownPlanner

    def declare_commands(self) -> Sequence[Command[State, View, Any]]:
        tiles = self.components.rings.get(self.options["ring"], RING_TILES)
        return commands.commands_for(tiles, asks_owners=self.config.asks_owners)

    def set_up(self, umpire: Umpire) -> State:
        return setting_up.set_up(self.config, umpire)

    def turns(self, state: State) -> Sequence[Turn]:
        return flow.turns(state)

    def end_turn(self, state: State, seats: Sequence[int], umpire: Umpire) -> None:
        flow.end_turn(Actor(state, umpire, state.table.active))

    def resign(self, state: State, seat: int, umpire: Umpire) -> None:
        flow.resign(Actor(state, umpire, seat))

    def result(self, state: State) -> Result | None:
        return scoring.result_of(state)

    def scores(self, state: State) -> Sequence[int]:
        return scoring.scores(state)

    def own_score(self, view: View) -> int:
        return scoring.own_score(view)

    def reshuffle(self, state: State, chance: Chance) -> None:
        hidden.reshuffle(state, chance)

    def clear_standing_orders(self, state: State, seat: int) -> None:
        old = state.secrets[seat]
        state.secrets[seat] = Secrets(old.coins, old.hand, old.bid, old.jumps, jump_from=self.config.first_jump_from)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def imagine(self, view: View, chance: Chance) -> State:
        return hidden.imagine(view, chance)

    def wanted(self, view: View) -> str:
        return advice.wanted(view)

    def is_complete(self, view: View) -> bool:
        return flow.is_complete(view)

    def default_order(self, view: View) -> str | None:
        return flow.default_order(view)

    def arrange(self, view: View, steps: Sequence[Step]) -> Sequence[Step]:
        return commands.arrange(self.commands, steps)

    def worth_recalling(self, view: View) -> Sequence[Command[State, View, Any]]:
        return [self.commands[verb] for verb in advice.worth_recalling(view)]

    def suppose_turn(self, state: State, seat: int, case: Any) -> bool:
        return flow.suppose_turn(Actor(state, Umpire(Chance("supposed")), seat))

    def suggest(self, view: View) -> str:
        return player.suggest(self.look_ahead(view))

    def why_suggested(self, view: View, orders: str) -> str:
        return hints.why_suggested(self.look_ahead(view), orders.splitlines())

    def ready_moves(self, view: View) -> Sequence[ReadyMove]:
        return ready_moves.ready_moves(self.look_ahead(view))

    def plain_moves(self, view: View) -> Sequence[ReadyMove]:
        return ready_moves.plain_moves(self.look_ahead(view))

    def spelled_out(self, view: View, order: str) -> str:
        return order_words.spelled_out(order)

    def reply_example(self, view: View) -> str | None:
        return ready_moves.reply_example(self.look_ahead(view))

    def picture(self, view: View, names: Sequence[str]) -> Picture:
        return picture.whole_table(view, badges_for(names))

    def turn_picture(self, view: View, names: Sequence[str], earlier: View | None) -> Picture:
        return picture.turn_picture(view, badges_for(names), earlier)

    def player_picture(self, view: View, names: Sequence[str], seat: int) -> Picture:
        return picture.player_picture(view, badges_for(names), seat)

    def recap(self, view: View, log: Sequence[Entry], earlier: View | None) -> Sequence[Entry]:
        return recap(log, view.seat)

    def lessons(self, view: View) -> Sequence[Lesson]:
        return lessons_for(view)

    def illustrations(self) -> Mapping[str, Picture]:
        return illustrations.illustrations(self.config)

    def component_list(self) -> Sequence[ComponentGroup]:
        return illustrations.component_list(self.config)

    def panels(self, view: View, names: Sequence[str]) -> Sequence[Panel]:
        return panels_of(view, badges_for(names))

    def pieces(self, state: State) -> Mapping[str, int]:
        return hidden.pieces(state)

    def redeal(self, state: State, seat: int, chance: Chance) -> None:
        hidden.redeal(state, seat, chance)
