"""Building a floor (GRI-57 to GRI-66, GRI-117 to GRI-119)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from games.grinivil.rules import works
from games.grinivil.rules.action_checks import on_some_trip, why_not_afford
from games.grinivil.rules.actor import Actor
from games.grinivil.rules.components import TYPE_OF, Bonus, building_name
from games.grinivil.rules.goods import Goods, covers, lacking, minus, parts, short, spelled
from games.grinivil.rules.marker import Route, begin, trip_by
from games.grinivil.rules.ring import Trip
from games.grinivil.rules.town import Town
from games.grinivil.rules.view import View
from pbem.engine import listed, who

SURCHARGE = 3


def payments(stock: Goods, cost: Goods, abilities: Collection[str]) -> list[Goods]:
    """The ways to pay for a floor. First comes the one nearest to its cost that leaves the most even stock."""
    if "architect" not in abilities and "builder" not in abilities:
        return [cost] if covers(stock, cost) else []
    count = sum(cost) - 1 if "builder" in abilities else sum(cost)
    ways = [way for way in parts(stock if "architect" in abilities else cost) if sum(way) == count]
    return sorted(
        (way for way in ways if covers(stock, way)),
        key=lambda way: (sum(lacking(cost, way)), sorted(minus(stock, way), reverse=True)),
    )


def next_cost(town: Town, site: str, kind: str) -> Goods:
    return town.config.floor(kind, len(town.floors_at(site))).cost


def surcharge_on(tile: str) -> int:
    return SURCHARGE if tile == "build+" else 0


def coins_due(town: Town, seat: int, site: str, tile: str) -> int:
    return town.fee_due(seat, site) + surcharge_on(tile)


def why_no_block(view: View, _: Trip | None = None) -> str | None:
    return None if view.me.blocks else "You have no block left (GRI-63)."


def _only_with(ways: Sequence[Goods]) -> str:
    return f"You can pay for that floor only with {listed(map(spelled, ways), 'or')} (GRI-119)."


def why_not_payment(ways: Sequence[Goods], goods: Goods, *, is_whole: bool) -> str | None:
    """A payment that is not yet whole need only be part of one of the ways."""
    is_allowed = goods in ways if is_whole else any(covers(way, goods) for way in ways)
    return None if is_allowed else _only_with(ways)


def why_not_pay(view: View, site: str, kind: str, abilities: Collection[str], paying: Goods | None) -> str | None:
    cost = next_cost(view.town, site, kind)
    ways = payments(view.me.goods, cost, abilities)
    if paying in ways or (ways and paying is None):
        return None
    if ways:
        return _only_with(ways)
    floor = f"Floor {len(view.town.floors_at(site)) + 1} of a {building_name(kind)}"
    return f"{floor} takes {spelled(cost)}, and you have {spelled(view.me.goods)} (GRI-57)."


def why_not_build(view: View, trip: Trip, site: str, kind: str, paying: Goods | None = None) -> str | None:
    if site not in trip.sites and not trip.free_workers:
        return "You have no free worker. Those on finished buildings come back when you pass Start (GRI-63)."
    due = coins_due(view.town, view.own_seat, site, trip.tile)
    return why_not_pay(view, site, kind, trip.abilities, paying) or why_not_afford(
        trip, due, f"Building at {site} from the {trip.tile} tile costs", "GRI-64"
    )


@dataclass(frozen=True, slots=True)
class Build:
    site: str
    kind: str | None
    paying: Goods | None
    route: Route


def _why_not_site(view: View, site: str) -> str | None:
    if reason := view.town.why_not_work_on(site):
        return reason
    kinds = {TYPE_OF[kind]: kind for kind in reversed(view.town.kinds_for(site))}
    reasons = [why_not_kind(view, site, kind) for kind in kinds.values()]
    if not reasons:
        return "No shop or public token is left for a grey site (GRI-61)."
    return " ".join(dict.fromkeys(filter(None, reversed(reasons)))) if all(reasons) else None


def why_not_kind(view: View, site: str, kind: str) -> str | None:
    reason = view.town.why_not_kind(site, kind)
    return reason or on_some_trip(view, "build", lambda trip: why_not_build(view, trip, site, kind))


def why_not_place(view: View, site: str, kind: str | None) -> str | None:
    return _why_not_site(view, site) or (why_not_kind(view, site, kind) if kind else None)


def open_bonus(town: Town, site: str) -> Bonus | None:
    """It waits for the first block of a player, whatever the municipality has built there (GRI-66)."""
    return town.sites[site].bonus if all(seat is None for seat in town.floors_at(site)) else None


def build_floor(actor: Actor, order: Build) -> None:
    """GRI-71."""
    town, site = actor.town, order.site
    kind = order.kind or town.kinds_for(site)[0]
    trip = trip_by(actor.table, actor.mine.coins, "build", order.route.at)
    paying = order.paying or payments(actor.me.goods, next_cost(town, site, kind), trip.abilities)[0]
    begin(actor, "build", order.route, sum(paying))
    owner, fee, bonus = town.owner_of_site(site), town.fee_due(actor.seat, site), open_bonus(town, site)
    surcharge = surcharge_on(trip.tile)
    actor.pay(surcharge)
    actor.pay(fee, owner)
    if site not in actor.me.sites:
        actor.me.sites = [*actor.me.sites, site]
    extras = [f"{surcharge} coins for the build+ tile"] if surcharge else []
    extras += [f"a fee of {fee} to {who(owner)}"] if fee and owner is not None else []
    add_floor(actor, site, kind, paying, extras)
    actor.act.site = site
    works.grant(actor, bonus, "the site")


def add_floor(actor: Actor, site: str, kind: str, paying: Goods, extras: Sequence[str]) -> None:
    vp = actor.config.floor(kind, len(actor.town.floors_at(site))).vp
    actor.spend(paying)
    works.place_block(actor, site, kind)
    building = actor.table.buildings[site]
    deed = "began a" if len(building.floors) == 1 else "added to the"
    if building.is_finished:
        deed = "finished the"
    actor.say(f"{deed} {building_name(kind)} at {site} with {listed([short(paying), *extras])}, gaining {vp} VP")
    actor.score(vp)
    works.reward_public_builders(actor, site)
