"""The three levels of computer player. Each sees only a view, and gives the same orders for the same view."""

from random import Random
from typing import Any, Literal, get_args

from pbem.engine.contract.rules import AnyRules
from pbem.engine.play.computer.search import Search, seed_of
from pbem.engine.play.computer.strategy import Strategy, Weights, stored_weights

Level = Literal["easy", "bot", "strong"]
LEVELS: tuple[Level, ...] = get_args(Level)


def computer_orders(rules: AnyRules, view: object, level: Level, weights: Weights | None = None) -> str:
    """They may leave the turn open after a draw: then ask again. `weights` replace the stored ones, for tuning."""
    if level == "bot":
        return rules.suggest(view)
    strategy = strategy_for(rules, view, level, weights)
    if strategy is None:
        return rules.suggest(view) if level == "strong" else _any_ready_move(rules, view)
    return Search(strategy, strategy.easy_effort if level == "easy" else strategy.strong_effort).best_turn()


def strategy_for(
    rules: AnyRules, view: object, level: Level, weights: Weights | None = None
) -> Strategy[Any, Any] | None:
    if rules.strategy_type is None:
        return None
    chosen = stored_weights(type(rules))[level] if weights is None else weights
    strategy: Strategy[Any, Any] = rules.strategy_type(rules, view, chosen, is_easy=level == "easy")
    return strategy


def _any_ready_move(rules: AnyRules, view: object) -> str:
    random = Random(seed_of(view))
    return random.choice([rules.suggest(view), *(move.orders for move in rules.ready_moves(view))])
