"""The Gilded Realms as the engine sees it."""

from collections.abc import Callable, Mapping, Sequence

from games.gilded_realms.bot import reasons
from games.gilded_realms.bot.player import suggest
from games.gilded_realms.bot.ready_moves import plain_moves, ready_moves
from games.gilded_realms.bot.strong.strategy import RealmsStrategy
from games.gilded_realms.display import advice, illustrations, lessons, order_words, picture, recap
from games.gilded_realms.display.panels import describe
from games.gilded_realms.orders import commands
from games.gilded_realms.orders.command_parts import Order
from games.gilded_realms.orders.vocabulary import ID_PATTERN, words
from games.gilded_realms.orders.words import PHRASEBOOK
from games.gilded_realms.rules import flow, hidden, scoring, script_end, setting_up, trades
from games.gilded_realms.rules.components import Components
from games.gilded_realms.rules.config import OPTIONS, RealmsConfig
from games.gilded_realms.rules.state import State, Table
from games.gilded_realms.rules.view import View, view_of
from pbem.engine import Chance, ComponentGroup, Entry, Lesson, Panel, ReadyMove, Result, Rules, Step, Turn, Umpire
from pbem.engine import Order as ReadOrder
from pbem.engine.drawing import Picture


class GildedRealms(Rules[State, View, Components]):
    slug = "gilded-realms"
    title = "The Gilded Realms"
    blurb = "Raise five provinces from a queue of buildings, trade, raid and hold off invaders, all playing at once."
    primer = lessons.PRIMER
    credit = (
        "An unofficial implementation of the board game The Gilded Realms, with its own cards, factions, solo "
        "opponent and art."
    )
    player_counts = range(1, 5)
    offered_options = OPTIONS
    misses_to_resign = 3
    id_pattern = ID_PATTERN
    phrasebook = PHRASEBOOK
    state_type = State
    components_type = Components
    config_type = RealmsConfig
    strategy_type = RealmsStrategy
    conditions = words("“traded”", ["traded"])

    def declare_commands(self) -> Sequence[Order]:
        return commands.all_commands(self.config)

    def set_up(self, umpire: Umpire) -> State:
        return setting_up.set_up(self.config, umpire)

    def turns(self, state: State) -> Sequence[Turn]:
        return flow.turns(state)

    def script_stored(self, state: State, seat: int, standing: Sequence[ReadOrder] | None, umpire: Umpire) -> None:
        offered = None
        if standing is not None:
            offered = [order.action for order in standing if isinstance(order.action, trades.Terms)]
        trades.note_script(Table(state, umpire), seat, offered)

    def asks_again(self, state: State, seat: int) -> bool:
        return bool(trades.unanswered(state.offers, seat, state.round))

    def before_scripts(self, state: State, umpire: Umpire) -> None:
        flow.begin_close(Table(state, umpire))

    def before_draft(self, state: State, seat: int, *, hopeful: bool) -> None:
        if hopeful:
            trades.count_on(self.config, state.players[seat], trades.own_trades(state.offers, seat, state.round))
        state.trades_are_open = False

    def after_script(self, state: State, seat: int, play: Callable[[str], None], umpire: Umpire) -> None:
        script_end.finish_script(Table(state, umpire), state.players[seat], play)

    def end_turn(self, state: State, seats: Sequence[int], umpire: Umpire) -> None:
        flow.finish_close(Table(state, umpire))

    def resign(self, state: State, seat: int, umpire: Umpire) -> None:
        flow.resign(Table(state, umpire), seat)

    def result(self, state: State) -> Result | None:
        return scoring.result_of(state)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def seat_of(self, view: View) -> int:
        return view.realm.seat

    def imagine(self, view: View, chance: Chance) -> State:
        return hidden.imagine(view, chance)

    def scores(self, state: State) -> Sequence[int]:
        return [scoring.running_score(self.config, player.realm, state.phase) for player in state.players]

    def own_score(self, view: View) -> int:
        return scoring.own_score(view)

    def reshuffle(self, state: State, chance: Chance) -> None:
        hidden.reshuffle(state, chance)

    def clear_standing_orders(self, state: State, seat: int) -> None:
        player = state.players[seat]
        player.always, player.plan.lists, player.plan.has_written = {}, {}, False
        trades.release(state, seat)

    def wanted(self, view: View) -> str:
        return advice.wanted(view)

    def left_out(self, view: View) -> Sequence[str]:
        return advice.left_out(view)

    def is_complete(self, view: View) -> bool:
        return False

    def default_order(self, view: View) -> str | None:
        return None  # the defaults are part of the rules: see `script_end.finish_script`

    def arrange(self, view: View, steps: Sequence[Step]) -> Sequence[Step]:
        return commands.arrange(self.commands, view, steps)

    def worth_recalling(self, view: View) -> Sequence[Order]:
        return [self.commands[verb] for verb in advice.verbs_worth_recalling(view)]

    def holds(self, view: View, condition: str) -> bool:
        return view.me.plan.traded

    def suggest(self, view: View) -> str:
        return suggest(view, self.look_ahead)

    def why_suggested(self, view: View, orders: str) -> str:
        return reasons.why(view, self.look_ahead(view).after_turn(orders).view)

    def ready_moves(self, view: View) -> Sequence[ReadyMove]:
        return ready_moves(view, self.look_ahead)

    def plain_moves(self, view: View) -> Sequence[ReadyMove]:
        return plain_moves(view, self.look_ahead)

    def reply_example(self, view: View) -> str:
        return advice.reply_example(view)

    def spelled_out(self, view: View, order: str) -> str:
        return order_words.spelled_out(view, order)

    def lessons(self, view: View) -> Sequence[Lesson]:
        return lessons.lessons(self._after_progress(view))

    def recap(self, view: View, log: Sequence[Entry], earlier: View | None) -> Sequence[Entry]:
        return log if view.reader is None else recap.recap(log, view.realm.seat)

    def picture(self, view: View, names: Sequence[str]) -> Picture:
        return picture.whole_table(view, self._after_progress(view), names)

    def turn_picture(self, view: View, names: Sequence[str], earlier: View | None) -> Picture:
        return picture.decision(view, self._after_progress(view), names, earlier)

    def player_picture(self, view: View, names: Sequence[str], seat: int) -> Picture:
        return picture.one_realm(view, self._after_progress(view), names, seat)

    def illustrations(self) -> Mapping[str, Picture]:
        return illustrations.illustrations(self.config)

    def component_list(self) -> Sequence[ComponentGroup]:
        return illustrations.component_list(self.config)

    def panels(self, view: View, names: Sequence[str]) -> Sequence[Panel]:
        return describe(view, self._after_progress(view), names)

    def _after_progress(self, view: View) -> View:
        """The reader's provinces, threat and knowledge are shown as they will stand once the queue has moved."""
        if view.is_playing and view.phase == "round" and not view.me.plan.has_progressed:
            return self.look_ahead(view).after("progress").view
        return view

    def pieces(self, state: State) -> Mapping[str, int]:
        return hidden.pieces(state)

    def redeal(self, state: State, seat: int, chance: Chance) -> None:
        hidden.redeal(state, seat, chance)
