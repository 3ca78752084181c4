"""The Gilded Realms as the engine sees it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from games.gilded_realms import (
    action_orders,
    advice,
    arranging,
    audit,
    bot,
    build_orders,
    flow,
    scoring,
    script_end,
    setting_up,
    trade_orders,
    trades,
    war_orders,
    wish_orders,
)
from games.gilded_realms.components import Components
from games.gilded_realms.facts import Facts
from games.gilded_realms.kit import OPTIONS, Kit
from games.gilded_realms.picture import draw
from games.gilded_realms.state import State, Table
from games.gilded_realms.view import View, view_of
from games.gilded_realms.vocabulary import ID_PATTERN, Order, words
from pbem.engine import Chance, ReadyMove, Result, Rules, Step, Turn, Umpire
from pbem.engine import Order as ReadOrder
from pbem.engine.drawing import Picture


class GildedRealms(Rules[State, View, Components]):
    slug = "gilded-realms"
    title = "The Gilded Realms"
    blurb = "Raise five provinces from a queue of buildings, trade, raid and hold off invaders, all playing at once."
    primer = (
        "You rule a realm of five provinces. Each round you build two cards, which wait in a queue and then bring "
        "icons: crown, wheat, town, ore or tower. Spending icons upgrades the matching province, and that is where "
        "most points and all income come from.",
        "Everyone plays at once. You send one mail of secret orders for the whole round: builds first, then upgrades "
        "and other actions, then a stance. You get a preview straight back, and can replace your orders until the "
        "last player has written. Whatever you leave out has a safe default.",
        "Two years in three end with an invasion, whose threat you meet with shields or pay for. The defend stance "
        "gives 5 shields, the work stance a bigger harvest, and the attack stance lets your army raid.",
    )
    credit = (
        "An unofficial implementation of the board game The Gilded Realms, with its own cards, factions, solo "
        "opponent and art."
    )
    player_counts = range(1, 5)
    offered_options = OPTIONS
    misses_to_resign = 3
    id_pattern = ID_PATTERN
    state_type = State
    components_type = Components
    conditions = words("“traded”", ["traded"])

    @cached_property
    def kit(self) -> Kit:
        return Kit(self.components, self.players, self.options)

    def declare_commands(self) -> Sequence[Order]:
        kit = self.kit
        orders = [*wish_orders.declare_setup(kit), *build_orders.declare(kit), *action_orders.declare(kit)]
        orders += [*war_orders.declare(kit), *trade_orders.declare(kit), *wish_orders.declare(kit)]
        return [*orders, wish_orders.declare_always(kit, orders)]

    def set_up(self, umpire: Umpire) -> State:
        return setting_up.set_up(self.kit, umpire)

    def turns(self, state: State) -> Sequence[Turn]:
        return flow.turns(self.kit, state)

    def script_stored(self, state: State, seat: int, standing: Sequence[ReadOrder] | None, umpire: Umpire) -> None:
        state.players[seat].plan.has_written = True
        for offer in trades.unanswered(state.offers, seat, state.round):
            offer.status = "passed"
        if standing is not None:
            realms = [player.realm for player in state.players]
            offered = [order.action for order in standing if isinstance(order.action, trades.Terms)]
            restated = [(trade_orders.seat_named(terms.partner, realms), terms) for terms in offered]
            trades.bind_to_script(Table(self.kit, state, umpire), seat, restated)

    def asks_again(self, state: State, seat: int) -> bool:
        return bool(trades.unanswered(state.offers, seat, state.round))

    def before_scripts(self, state: State, umpire: Umpire) -> None:
        flow.begin_close(Table(self.kit, state, umpire))

    def before_draft(self, state: State, seat: int, *, hopeful: bool) -> None:
        if hopeful:
            trades.count_on(self.kit, state.players[seat], trades.own_trades(state.offers, seat, state.round))
        state.trades_are_open = False

    def after_script(self, state: State, seat: int, play: Callable[[str], None], umpire: Umpire) -> None:
        script_end.finish_script(Table(self.kit, state, umpire), state.players[seat], play)

    def end_turn(self, state: State, seats: Sequence[int], umpire: Umpire) -> None:
        flow.finish_close(Table(self.kit, state, umpire))

    def resign(self, state: State, seat: int, umpire: Umpire) -> None:
        flow.resign(Table(self.kit, state, umpire), seat)

    def result(self, state: State) -> Result | None:
        return scoring.result_of(self.kit, state)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(self.kit, state, seat)

    def scores(self, state: State) -> Sequence[int]:
        return [scoring.running_score(self.kit, player.realm, state.phase) for player in state.players]

    def own_score(self, view: View) -> int:
        return scoring.running_score(self.kit, view.realm, view.phase)

    def reshuffle(self, state: State, chance: Chance) -> None:
        audit.reshuffle(self.kit, state, chance)

    def clear_standing_orders(self, state: State, seat: int) -> None:
        player = state.players[seat]
        player.always, player.plan.lists, player.plan.has_written = {}, {}, False
        trades.release(state, seat)

    def wanted(self, view: View) -> str:
        return advice.wanted(self.kit, view)

    def is_complete(self, view: View) -> bool:
        return False

    def default_order(self, view: View) -> str | None:
        return None  # the defaults are part of the rules: see `script_end.finish_script`

    def arrange(self, view: View, steps: Sequence[Step]) -> Sequence[Step]:
        return arranging.arrange(self.commands, view, steps)

    def worth_recalling(self, view: View) -> Sequence[Order]:
        return [self.commands[verb] for verb in advice.verbs_worth_recalling(self.kit, view)]

    def holds(self, view: View, condition: str) -> bool:
        return view.me.plan.traded

    def suggest(self, view: View) -> str:
        return bot.suggest(self.kit, view)

    def ready_moves(self, view: View) -> Sequence[ReadyMove]:
        return advice.ready_moves(self.kit, view)

    def picture(self, view: View, names: Sequence[str]) -> Picture:
        return draw(Facts(self.kit, view, names))

    def facts(self, view: View, names: Sequence[str]) -> Facts:
        return Facts(self.kit, view, names)

    def pieces(self, state: State) -> Mapping[str, int]:
        return audit.pieces(self.kit, state)

    def redeal(self, state: State, seat: int, chance: Chance) -> None:
        audit.redeal(self.kit, state, seat, chance)
