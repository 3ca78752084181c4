"""Caravans leaving and coming home, trade routes, and looks at future events (GIL-67 to GIL-73)."""

from collections.abc import Sequence

from games.gilded_realms.rules import dice, powers, regent
from games.gilded_realms.rules.components import Die
from games.gilded_realms.rules.config import RealmsConfig, id_order
from games.gilded_realms.rules.log_words import amounts, event_text, money
from games.gilded_realms.rules.state import GOODS, Caravan, Lot, Player, Realm, Table
from games.gilded_realms.rules.view import View
from pbem.engine import who

ROUTE_SLOTS = 4
NO_ROUTE = "none"
FULL_LOAD = 4


def why_not_send(view: View) -> str | None:
    if view.realm.caravan:
        return f"Your caravan is out, and comes home at the end of round {view.realm.caravan.due} (GIL-67)."
    return "No caravan may leave in the last round (GIL-71)." if view.round == view.config.rounds else None


def _load_rule(config: RealmsConfig) -> str:
    return f"A caravan takes {'exactly' if config.least_load == FULL_LOAD else 'up to'} {FULL_LOAD} goods"


def why_not_load(view: View, lot: Lot, chosen: Sequence[Lot]) -> str | None:
    kind, count = lot
    if kind not in GOODS or kind in dict(chosen) or count < 0:
        return "A caravan carries mat and sup. Name each once, with its number (GIL-67)."
    if (total := count + sum(dict(chosen).values())) > FULL_LOAD:
        return f"{_load_rule(view.config)}, and that makes {total} (GIL-67)."
    return powers.why_not_pay(view.realm, {kind: count}, "That load", "GIL-67")


def why_not_leave(view: View, chosen: Sequence[Lot]) -> str | None:
    total = sum(dict(chosen).values())
    return f"{_load_rule(view.config)}, and that is only {total} (GIL-67)." if total < view.config.least_load else None


def order_for(lots: Sequence[Lot]) -> str:
    return f"caravan {' '.join(f'{count} {good}' for good, count in lots if count)}"


def send(player: Player, lots: Sequence[Lot], this_round: int) -> None:
    cargo = {good: dict(lots).get(good, 0) for good in GOODS}
    powers.pay(player.realm, cargo)
    player.realm.caravan = Caravan(cargo, due=this_round + 1)
    player.did("sent out", "the caravan", f" with {amounts(cargo)}")


def _coming_home(table: Table) -> list[Player]:
    return [one for one in table.ranked() if one.realm.is_caravan_due(table.state.round)]


def routes_open_to(config: RealmsConfig, realm: Realm, market: Sequence[str]) -> list[str]:
    """The kinds that it could take, in the order of the default choice."""
    owned, left = ([config.route_of[token] for token in tokens] for tokens in (realm.routes, market))
    if len(owned) >= ROUTE_SLOTS:
        return []
    return [kind for kind, route in config.routes.items() if kind in left and not (route.unique and kind in owned)]


def route_choosers(table: Table) -> list[Player]:
    """At a table that asks: those who could open a route now, and have given no wish for it."""
    if not table.config.asks_for_routes:
        return []
    undecided = [player for player in _coming_home(table) if "route" not in player.plan.lists]
    return [player for player in undecided if routes_open_to(table.config, player.realm, table.state.market)]


def resolve_caravans(table: Table) -> None:
    for player in _coming_home(table):
        sale = _sell_cargo(table, player)
        opened, yields = _open_route(table, player)
        table.umpire.announce(f"{sale}{f' and {opened}' if opened else ''}{yields}.")
    _let_regent_close_a_route(table)


def sell_cargoes(table: Table) -> None:
    """With `open_routes`, this is `resolve_caravans` in two halves, so that players can be asked between them."""
    for player in _coming_home(table):
        table.umpire.announce(f"{_sell_cargo(table, player)}.")


def open_routes(table: Table) -> None:
    for player in _coming_home(table):
        opened, yields = _open_route(table, player)
        table.umpire.announce(f"{who(player.realm.seat)} {opened or 'opened no route'}{yields}.")
    _let_regent_close_a_route(table)


def _let_regent_close_a_route(table: Table) -> None:
    state = table.state
    if table.config.is_solo and state.round in regent.ROUTE_ROUNDS and state.market:
        token = min(state.market, key=id_order)
        state.market.remove(token)
        state.set_aside.append(token)
        table.umpire.announce(f"The Regent closed a {table.config.route_of[token]} route.")


def sale_dice(config: RealmsConfig, caravan: Caravan) -> list[Die]:
    counts: dict[Die, int] = {"green": caravan.cargo["mat"], "blue": caravan.cargo["sup"]}
    if caravan.is_damaged == config.grey_for_damaged:
        counts["grey"] = 2
    return [die for die, count in counts.items() for _ in range(count)]


def _sell_cargo(table: Table, player: Player) -> str:
    """Returns words for the log."""
    config, realm, caravan = table.config, player.realm, player.realm.caravan
    assert caravan is not None
    sale = dice.roll(table, sale_dice(config, caravan), "caravan", realm.seat)
    bonus = powers.stat(config, realm, "sale")
    silver = max(0, sale.marks + bonus)
    realm.treasury["silver"] += silver
    caravan.cargo = dict.fromkeys(GOODS, 0)
    working = f"{sale.text} + bonus {bonus}" if bonus else sale.text
    return f"{who(realm.seat)} brought the caravan home with {money(silver)} ({working} = {silver} silver)"


def _open_route(table: Table, player: Player) -> tuple[str, str]:
    """Then all its routes pay. Returns words for the log on each of the two, which are empty if it did not happen."""
    config, realm, market = table.config, player.realm, table.state.market
    if kind := chosen_route(config, realm, market, player.plan.lists.pop("route", [])):
        token = min((token for token in market if config.route_of[token] == kind), key=id_order)
        market.remove(token)
        realm.routes.append(token)
        powers.welcome(config, realm, token)
    gains = powers.yields(config, realm, "caravan", player.plan.stance)
    powers.gain(config, realm, gains)
    realm.caravan = None
    return f"opened a {kind} route" if kind else "", f". Its routes brought {amounts(gains)}" if gains else ""


def chosen_route(config: RealmsConfig, realm: Realm, market: Sequence[str], wishes: Sequence[str]) -> str | None:
    kinds = routes_open_to(config, realm, market)
    kind = next(kind for kind in (*wishes, *kinds, NO_ROUTE) if kind in (*kinds, NO_ROUTE))
    return None if kind == NO_ROUTE else kind


def resolve_foresight(table: Table) -> None:
    config, state = table.config, table.state
    for player in table.ranked():
        realm = player.realm
        unseen = [later for later in range(state.round + 1, config.rounds + 1) if later not in realm.foreseen]
        for later in unseen[: realm.foresees_owed]:
            table.umpire.reveal()
            event = config.events[state.events[later - 1]]
            sight = f"foresaw round {later}: {event.name}, {event_text(event)}."
            for seer in state.players if config.foresees_publicly else [player]:
                seer.realm.foreseen.append(later)
            if config.foresees_publicly:
                table.umpire.announce(f"{who(realm.seat)} {sight}")
            else:
                table.umpire.tell(realm.seat, f"You alone {sight}")
        realm.foresees_owed = 0
