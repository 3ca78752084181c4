"""Ready-made turns, for one-tap links: judged ones, and plain ones for a table without hints."""

from collections.abc import Callable, Iterator, Sequence

from games.tenby.bot import player
from games.tenby.bot.judgement import best_resident
from games.tenby.bot.most_points import POINTS_A_RING, Search
from games.tenby.bot.turn_words import described, finished
from games.tenby.orders.commands import sure_ranking
from games.tenby.orders.labels import resident_terms
from games.tenby.rules import costs, offers, placing, points
from games.tenby.rules.components import DECKS
from games.tenby.rules.placing import Placement
from games.tenby.rules.state import ROUNDS
from games.tenby.rules.view import Day, View
from pbem.engine import LookAhead, ReadyMove, capitalised, counted, listed, ordinal, tallied

Foresight = Callable[[View], LookAhead[View]]

_MOST = 3
_LUCKY_DRAW = 6  # the points that an unseen card might bring


def ready_moves(view: View, look_ahead: Foresight) -> list[ReadyMove]:
    if view.must_keep:
        return _keeps(view)
    if view.has_day_to_choose:
        return _judged_days(view)
    if view.drawn:
        return _places(view, [placement for placement, _ in offers.best_places(view.me, view.drawn)])
    start = look_ahead(view)
    turns = [described(start, orders) for orders in dict.fromkeys(map(tuple, _judged_turns(start)))]
    if view.round == ROUNDS:  # only points count now, so a turn that is sure to bring fewer is no offer
        most = max(turn.points for turn in turns)
        turns = [turn for turn in turns if turn.points == most or turn.draws_unseen]
        turns.sort(key=lambda turn: -turn.points)
    elif turns[0].points < max(turn.points for turn in turns) and not turns[0].draws_unseen:
        plan, *others = (turn.move for turn in turns)
        return _unlike([ReadyMove(plan.orders, plan.explanation, f"{plan.effect}; builds for later"), *others])
    return _unlike([turn.move for turn in turns])


def plain_moves(view: View, look_ahead: Foresight) -> list[ReadyMove]:
    """Chosen by their place on the table alone."""
    if view.must_keep:
        return _keeps(view)
    if view.has_day_to_choose:
        free = view.free_days
        spread = [free[0], free[len(free) // 2], free[-1]]
        return _unlike([_day_move(day, sure_ranking(view, day).split(), []) for day in spread])
    if view.drawn:
        return _places(view, list(placing.placements(view.me.town, view.drawn)))
    start = look_ahead(view)
    turns = [_by_position(start.copy(), 0), _by_position(start.copy(), -1), _blind_draws(view)]
    turns = [finished(view, orders) for orders in turns if orders] or [finished(view, [])]
    if view.has_last_rings_to_spend:  # a plain start must not throw them away
        turns = [[order for order in orders if order != "done"] or _last_draws(view) or orders for orders in turns]
    return _unlike([described(start, orders).move for orders in turns])


def _unlike(moves: Sequence[ReadyMove]) -> list[ReadyMove]:
    first_of_each: dict[str, ReadyMove] = {}
    for move in moves:
        first_of_each.setdefault(move.explanation, move)
    return list(first_of_each.values())[:_MOST]


def _keeps(view: View) -> list[ReadyMove]:
    return [
        ReadyMove(
            f"keep {it.id}",
            f"Keep the {it.name}",
            f"{resident_terms(it)} Worth {points.resident_points(it, view.me.town)} now.",
        )
        for it in view.offer
    ]


def _places(view: View, placements: Sequence[Placement]) -> list[ReadyMove]:
    moves = []
    for placement in placements[:_MOST]:
        place, gain = placing.place_of(view.me, placement), offers.gain(view.me, placement)
        moves.append(ReadyMove(f"place {place}", f"Put it {placing.in_words(place)}", f"+{counted(gain, 'point')}"))
    return moves


# Night


def _judged_days(view: View) -> list[ReadyMove]:
    """The best card, the one that plays first, and then the next best."""
    ranked = player.ranked_days(view)
    by_id = {day.card.id: day for day in view.free_days}
    moves, search = [], Search(view)
    earliest = [view.free_days[0].card.id] if view.round < ROUNDS else []
    for first in list(dict.fromkeys([ranked[0], *earliest, *ranked]))[:_MOST]:
        ranking = list(dict.fromkeys([first, *ranked]))[: view.choosers_ahead + 1]
        day = by_id[first]
        gain = search.points_for(day)
        effects = [f"+{gain} from this market"] if gain else []
        moves.append(_day_move(day, ranking, [*effects, place_in_the_day(view, day)]))
    return moves


def place_in_the_day(view: View, day: Day) -> str:
    """Whoever holds a lower card has the pick of the market, and those who are yet to choose may take one."""
    lower = view.days[: view.days.index(day)]
    held = sum(other.holder is not None for other in lower)
    at_most = held + min(len(lower) - held, len(view.night) - 1)
    if not at_most:
        return "you play first"
    if held < at_most == len(view.players) - 1:
        return "you may play last"
    return f"you play {ordinal(at_most + 1)}" + ("" if at_most == held else " at the latest")


def _day_move(day: Day, ranking: Sequence[str], effects: Sequence[str]) -> ReadyMove:
    lying = [f"{counted(day.rings, 'ring')} on it"] if day.rings else []
    fallback = [f"if taken, {listed(ranking[1:], 'or')}"] if ranking[1:] else []
    return ReadyMove(
        f"days {' '.join(ranking)}",
        f"Choose {day.card.id}: {tallied(day.card.symbols)}",
        capitalised("; ".join([*effects, *lying, *fallback])),
    )


# Day


def _judged_turns(start: LookAhead[View]) -> Iterator[list[str]]:
    """The computer player's plan, the most points now, spending rings, saving them, and trusting to luck."""
    view, search = start.view, Search(start.view)
    keep = [f"keep {best_resident(view).id}"] if view.offer else []
    spending = search.best(view.symbols, view.me.rings)
    yield player.suggest(view, lambda _: start.copy()).splitlines()
    if view.round == ROUNDS:
        orders = keep + search.orders(spending)
        yield finished(view, orders + _last_draws(start.after(*orders).view))
        return
    saving = spending if spending.rings == view.me.rings else search.best(view.symbols)
    takes, most = search.orders(saving), saving.points
    if takes:
        yield finished(view, keep + takes)
    if spending is not saving:
        yield finished(view, keep + search.orders(spending))
    if len(takes) > 1 and most - described(start, keep + takes[:-1]).points <= POINTS_A_RING:
        yield finished(view, keep + takes[:-1])
    if (draws := _blind_draws(view)) and most <= _LUCKY_DRAW * len(draws):
        yield finished(view, keep + draws)
    elif not takes:
        yield finished(view, keep)


def _last_draws(view: View) -> list[str]:
    """Whatever is left of the last turn goes on unseen cards."""
    draws = _blind_draws(view)
    terraces_left = view.market["terrace"].unseen - draws.count("draw terrace auto")
    return draws + ["buy draw terrace auto"] * min(view.me.rings // costs.PRICES["terrace"], terraces_left)


def _by_position(position: LookAhead[View], index: int) -> list[str]:
    """Each symbol takes the card at this place of its own row."""
    orders: list[str] = []
    for deck in DECKS:
        while deck in position.view.symbols and (row := position.view.market[deck].row):
            orders.append(f"take {row[index].id} auto")
            position.play(orders[-1])
    return orders


def _blind_draws(view: View) -> list[str]:
    counts = {deck: min(view.symbols.count(deck), view.market[deck].unseen) for deck in DECKS}
    return [f"draw {deck} auto" for deck, count in counts.items() for _ in range(count)]
