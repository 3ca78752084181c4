"""Caravans coming home, trade routes, and looks at future events (GIL-67 to GIL-73)."""

from games.gilded_realms import dice, powers, regent
from games.gilded_realms.components import Die
from games.gilded_realms.kit import Kit, id_order
from games.gilded_realms.state import Caravan, Player, Realm, Table
from games.gilded_realms.wording import amounts, event_text, money
from pbem.engine import who

ROUTE_SLOTS = 4
NO_ROUTE = "none"


def resolve_caravans(table: Table) -> None:
    state = table.state
    for player in table.ranked():
        if (caravan := player.realm.caravan) and caravan.due == state.round:
            _come_home(table, player, caravan)
    if table.kit.is_solo and state.round in regent.ROUTE_ROUNDS and state.market:
        token = min(state.market, key=id_order)
        state.market.remove(token)
        state.set_aside.append(token)
        table.umpire.announce(f"The Regent closed a {table.kit.route_of[token]} route.")


def _come_home(table: Table, player: Player, caravan: Caravan) -> None:
    kit, realm = table.kit, player.realm
    counts: dict[Die, int] = {"green": caravan.cargo["mat"], "blue": caravan.cargo["sup"]}
    counts["grey"] = 2 * (caravan.is_damaged == kit.grey_for_damaged)
    sale = dice.roll(table, (die for die, count in counts.items() for _ in range(count)), "caravan", realm.seat)
    bonus = powers.stat(kit, realm, "sale")
    silver = max(0, sale.marks + bonus)
    realm.treasury["silver"] += silver
    working = f"{sale.text}{f' + bonus {bonus}' * bool(bonus)} = {silver} silver"
    story = f"The caravan of {who(realm.seat)} came home with {money(silver)} ({working})"
    if token := _choose_route(kit, realm, table.state.market, player.plan.lists.pop("route", [])):
        table.state.market.remove(token)
        realm.routes.append(token)
        powers.welcome(kit, realm, token)
        story += f" and opened a {kit.route_of[token]} route"
    if gains := powers.yields(kit, realm, "caravan", player.plan.stance):
        powers.gain(kit, realm, gains)
        story += f". Its routes brought {amounts(gains)}"
    realm.caravan = None
    table.umpire.announce(f"{story}.")


def _choose_route(kit: Kit, realm: Realm, market: list[str], wishes: list[str]) -> str | None:
    owned = [kit.route_of[token] for token in realm.routes]
    for kind in (*wishes, *kit.parts.routes):
        if kind == NO_ROUTE or len(owned) >= ROUTE_SLOTS:
            break
        tokens = [token for token in market if kit.route_of[token] == kind]
        if tokens and not (kit.parts.routes[kind].unique and kind in owned):
            return min(tokens, key=id_order)
    return None


def resolve_foresight(table: Table) -> None:
    kit, state = table.kit, table.state
    for player in table.ranked():
        realm = player.realm
        unseen = [later for later in range(state.round + 1, kit.rounds + 1) if later not in realm.foreseen]
        for later in unseen[: realm.foresees_owed]:
            table.umpire.reveal()
            event = kit.parts.events[state.events[later - 1]]
            sight = f"foresaw round {later}: {event.name}, {event_text(event)}."
            for seer in state.players if kit.foresees_publicly else [player]:
                seer.realm.foreseen.append(later)
            if kit.foresees_publicly:
                table.umpire.announce(f"{who(realm.seat)} {sight}")
            else:
                table.umpire.tell(realm.seat, f"You alone {sight}")
        realm.foresees_owed = 0
