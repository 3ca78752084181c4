"""Building, with its site bonuses and associated actions (GRI-57 to GRI-71, GRI-117 to GRI-119)."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from games.grinivil import housing, works
from games.grinivil.components import HOUSE, TYPE_OF, Bonus, building_name
from games.grinivil.geography import PLOTS
from games.grinivil.goods import Goods, covers, lacking, listed, minus, parts, short
from games.grinivil.marker import Route, begin, trip_by
from games.grinivil.orders import common, land, residents
from games.grinivil.orders.common import Verb, gate, on_some_trip
from games.grinivil.orders.vocabulary import ASSOCIATED, BUILDING_PLACE, KIND, words
from games.grinivil.play import Play
from games.grinivil.ring import Trip
from games.grinivil.town import Town
from games.grinivil.view import View
from pbem.engine import Ask, Skip, who

SURCHARGE = 3
FLOOR_PRICE = 25
ROAD_PRICE = 10

_NO_BLOCK = "You have no block left (GRI-63)."


def payments(stock: Goods, cost: Goods, abilities: Collection[str]) -> list[Goods]:
    """The ways to pay for a floor. First comes the one nearest to its cost that leaves the most even stock."""
    if "architect" not in abilities and "builder" not in abilities:
        return [cost] if covers(stock, cost) else []
    count = sum(cost) - ("builder" in abilities)
    ways = [way for way in parts(stock if "architect" in abilities else cost) if sum(way) == count]
    return sorted(
        (way for way in ways if covers(stock, way)),
        key=lambda way: (sum(lacking(cost, way)), sorted(minus(stock, way), reverse=True)),
    )


def next_cost(town: Town, site: str, kind: str) -> Goods:
    return town.kit.floor(kind, len(town.floors_at(site))).cost


def coins_due(town: Town, seat: int, site: str, tile: str) -> int:
    return town.fee_due(seat, site) + SURCHARGE * (tile == "build+")


def _why_not_pay(view: View, site: str, kind: str, abilities: Collection[str], paying: Goods | None) -> str | None:
    cost = next_cost(view.town, site, kind)
    ways = payments(view.me.goods, cost, abilities)
    if paying in ways or (ways and paying is None):
        return None
    if ways:
        return f"You can pay for that floor only with {listed(map(short, ways), 'or')} (GRI-119)."
    floor = f"Floor {len(view.town.floors_at(site)) + 1} of a {building_name(kind)}"
    return f"{floor} takes {short(cost)}, and you have {short(view.me.goods)} (GRI-57)."


def why_not_build(view: View, trip: Trip, site: str, kind: str, paying: Goods | None = None) -> str | None:
    if site not in trip.sites and not trip.free_workers:
        return "You have no free worker. Those on finished buildings come back when you pass Start (GRI-63)."
    due = coins_due(view.town, view.own_seat, site, trip.tile)
    return _why_not_pay(view, site, kind, trip.abilities, paying) or common.why_not_afford(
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
    reasons = [_why_not_kind(view, site, kind) for kind in kinds.values()]
    if not reasons:
        return "No shop or public token is left for a grey site (GRI-61)."
    return " ".join(dict.fromkeys(filter(None, reversed(reasons)))) if all(reasons) else None


def _why_not_kind(view: View, site: str, kind: str) -> str | None:
    reason = view.town.why_not_kind(site, kind)
    return reason or on_some_trip(view, "build", lambda trip: why_not_build(view, trip, site, kind))


def site_label(view: View, site: str) -> str:
    town, building = view.town, view.table.buildings.get(site)
    notes = [f"floor {len(building.floors) + 1} of the {building_name(building.kind)}"] if building else []
    notes = notes or ["a new house" if town.sites[site].colour == "green" else "a new shop or public building"]
    if fee := town.fee_due(view.own_seat, site):
        notes.append(f"fee {fee}")
    if bonus := open_bonus(town, site):
        notes.append(f"bonus: {bonus}")
    return f"{site}: {', '.join(notes)}"


def open_bonus(town: Town, site: str) -> Bonus | None:
    """It waits for the first block of a player, whatever the municipality has built there (GRI-66)."""
    return town.sites[site].bonus if all(seat is None for seat in town.floors_at(site)) else None


def _ask_payment(view: View, ask: Ask, ways: Callable[[], list[Goods]]) -> Goods | None:
    def why_not(goods: Goods, *, is_whole: bool) -> str | None:
        if any(way == goods if is_whole else covers(way, goods) for way in ways()):
            return None
        return f"You can pay for that floor only with {listed(map(short, ways()), 'or')} (GRI-119)."

    skip = Skip(lambda: f"With {short(ways()[0])}")
    if not common.ask_keyword(
        ask, "How do you pay?", "paying", label="Another way", skip=skip, offered=lambda: len(ways()) > 1
    ):
        return None
    return common.ask_goods(
        ask,
        "What do you pay with?",
        most=lambda: view.me.goods,
        why_not=lambda goods: why_not(goods, is_whole=False),
        why_not_stop=lambda goods: why_not(goods, is_whole=True),
    )


def _ask_build(view: View, ask: Ask) -> Build:
    def is_open_choice() -> bool:
        return site not in view.table.buildings and view.town.sites[site].colour == "grey"

    def kind() -> str:
        return named or view.town.kinds_for(site)[0]

    def ways_on(trip: Trip) -> list[Goods]:
        return payments(view.me.goods, next_cost(view.town, site, kind()), trip.abilities)

    def draws(_: Trip) -> bool:
        bonus = open_bonus(view.town, site)
        return bonus is not None and bonus.kind == "resources"

    def why_not_place(site: str, kind: str | None) -> str | None:
        return _why_not_site(view, site) or (_why_not_kind(view, site, kind) if kind else None)

    site, named = ask.one(
        "Where do you build?",
        BUILDING_PLACE,
        candidates=lambda: [(site, None) for site in view.town.open_sites],
        why_not=lambda place: why_not_place(*place),
        label=lambda place: site_label(view, place[0]),
    )
    unnamed = f"Name the building to begin on this grey site, as in “build {site} cafe” (GRI-60)."
    named = named or ask.optional(
        "What do you begin there?",
        KIND,
        skip=Skip("What belongs there", lambda: unnamed if is_open_choice() else None),
        candidates=lambda: view.town.tokens if is_open_choice() else (),
        why_not=lambda kind: _why_not_kind(view, site, kind),
        label=lambda kind: f"{building_name(kind).capitalize()} ({short(next_cost(view.town, site, kind))})",
    )
    paying = _ask_payment(
        view, ask, lambda: list(dict.fromkeys(way for trip in view.trips("build") for way in ways_on(trip)))
    )
    at = common.ask_tile(
        view,
        ask,
        "build",
        lambda trip: why_not_build(view, trip, site, kind(), paying),
        lambda trip: f": {SURCHARGE} coins extra" * (trip.tile == "build+"),
    )
    route = common.ask_hurry(view, ask, "build", at, lambda trip: sum(ways_on(trip)[0]), draws)
    return Build(site, named, paying, route)


def build(play: Play, order: Build) -> None:
    """GRI-71."""
    town, site = play.town, order.site
    kind = order.kind or town.kinds_for(site)[0]
    trip = trip_by(play.table, play.mine.coins, "build", order.route.at)
    paying = order.paying or payments(play.me.goods, next_cost(town, site, kind), trip.abilities)[0]
    begin(play, "build", order.route, sum(paying))
    owner, fee, bonus = town.owner(PLOTS[site].slot), town.fee_due(play.seat, site), open_bonus(town, site)
    surcharge = SURCHARGE * (trip.tile == "build+")
    play.pay(surcharge)
    play.pay(fee, owner)
    if site not in play.me.sites:
        play.me.sites = [*play.me.sites, site]
    extras = [f"{surcharge} coins for the build+ tile"] * bool(surcharge)
    extras += [f"a fee of {fee} to {who(owner)}"] if fee and owner is not None else []
    _add_floor(play, site, kind, paying, extras)
    play.act.site = site
    works.grant(play, bonus, "the site")


def _add_floor(play: Play, site: str, kind: str, paying: Goods, extras: Sequence[str]) -> None:
    vp = play.kit.floor(kind, len(play.town.floors_at(site))).vp
    play.spend(paying)
    works.place_block(play, site, kind)
    building = play.table.buildings[site]
    deed = "finished the" if building.is_finished else "added to the" if building.floors[1:] else "began a"
    play.say(f"{deed} {building_name(kind)} at {site} with {listed([short(paying), *extras])}, gaining {vp} VP")
    play.score(vp)
    works.reward_public_builders(play, site)


BUILD = Verb(
    verb="build",
    label="Build a floor",
    usage="build I2a [cafe] [paying 2w] [at build+]",
    summary=(
        "Add a floor with resources, a block and a worker. On an empty grey site, name the building. "
        f"The nearer Build tile is used unless you name one, and build+ costs {SURCHARGE} coins."
    ),
    example="build I1b cafe",
    dialogue=_ask_build,
    effect=build,
    why_not=gate("build", lambda view, _: None if view.me.blocks else _NO_BLOCK),
)


@dataclass(frozen=True, slots=True)
class Associated:
    what: str
    target: str = ""
    """The road, or the resident."""
    paying: Goods | None = None
    using: Sequence[str] = ()


def built_site(view: View) -> str:
    assert view.table.act is not None
    assert view.table.act.site is not None
    return view.table.act.site


def _further_payments(town: Town, seat: int, site: str) -> list[Goods]:
    """The Builder helps with the main floor only (GRI-119)."""
    me = town.table.players[seat]
    cost = next_cost(town, site, town.table.buildings[site].kind)
    return payments(me.goods, cost, me.abilities.keys() - {"builder"})


def _why_not_any_associated(view: View) -> str | None:
    act = view.table.act
    if reason := common.why_not_own_turn(view):
        return reason
    if act is None or act.site is None:
        return "“and” adds one associated action to a Build, so it must follow “build”, once (GRI-68)."
    if act.bonus:
        return f"The site's bonus, {act.bonus}, comes first (GRI-71). Use it with “bonus”, or send “bonus none”."
    return None


def _why_not_card(view: View, card: str) -> str | None:
    return housing.why_not_sell(view.town, view.own_seat, view.mine.coins, view.kit.residents[card], built_site(view))


def why_not_associated(view: View, what: str) -> str | None:
    site, coins = built_site(view), view.mine.coins
    building = view.table.buildings[site]
    price = {"floor": FLOOR_PRICE, "road": ROAD_PRICE}.get(what, 0)
    too_dear = f"“and {what}” costs {price} coins, and you have {coins} left (GRI-68)." if coins < price else None
    if what == "floor":
        return (
            view.town.why_not_work_on(site)
            or (None if view.me.blocks else _NO_BLOCK)
            or too_dear
            or _why_not_pay(view, site, building.kind, view.me.abilities.keys() - {"builder"}, None)
        )
    if what == "road":
        return too_dear or common.why_not_hold(view, works.ROAD_COST, "GRI-70")
    return "Only a house can be sold (GRI-70)." if what == "sale" and building.kind != HOUSE else None


def open_associated(view: View) -> list[Associated]:
    """All that could be added to the Build just made."""
    if _why_not_any_associated(view):
        return []
    found = [
        *(Associated("sale", card) for card in view.mine.hand if _why_not_card(view, card) is None),
        Associated("floor"),
        *(Associated("road", road) for road in PLOTS[built_site(view)].roads if road in view.town.unpaved_roads),
    ]
    return [order for order in found if why_not_associated(view, order.what) is None]


def _ask_associated(view: View, ask: Ask) -> Associated:
    def why_not_road(road: str) -> str | None:
        site = built_site(view)
        return None if road in PLOTS[site].roads else f"{road} does not touch {site} (GRI-68)."

    labels = {
        "floor": f"A further floor, for {FLOOR_PRICE} coins and its resources",
        "road": f"Pave a road at the site, for {ROAD_PRICE} coins and 2 concrete",
        "sale": "Sell the house at once",
        "none": "Nothing more",
    }
    what = ask.one(
        "What do you add to the Build?",
        ASSOCIATED,
        why_not=lambda what: why_not_associated(view, what),
        label=labels.__getitem__,
    )
    if what == "floor":
        paying = _ask_payment(view, ask, lambda: _further_payments(view.town, view.own_seat, built_site(view)))
        return Associated(what, paying=paying)
    if what == "road":
        return Associated(what, land.ask_road(view, ask, why_not_road))
    if what == "sale":
        card = residents.ask_from_hand(view, ask, "Who moves in?", "GRI-78", lambda card: _why_not_card(view, card))
        return Associated(what, card, using=residents.ask_shops(view, ask, card, lambda: built_site(view)))
    return Associated(what)


def add_associated(play: Play, order: Associated) -> None:
    site, play.act.site = play.act.site, None
    assert site is not None
    if order.what == "floor":
        play.pay(FLOOR_PRICE)
        paying = order.paying or _further_payments(play.town, play.seat, site)[0]
        _add_floor(play, site, play.table.buildings[site].kind, paying, [f"{FLOOR_PRICE} coins"])
    elif order.what == "road":
        play.pay(ROAD_PRICE)
        works.pave_and_advance(play, order.target, f" for {ROAD_PRICE} coins")
    elif order.what == "sale":
        works.sell_house(play, order.target, site, order.using)


AND = Verb(
    verb="and",
    label="Add a floor, road or sale",
    usage="and floor | and road A2 | and sale R03 [using I3a] | and none",
    summary=f"After “build”: a further floor ({FLOOR_PRICE} coins), a road at the site ({ROAD_PRICE}), or the sale.",
    example="and sale R03",
    dialogue=_ask_associated,
    effect=add_associated,
    why_not=_why_not_any_associated,
)


@dataclass(frozen=True, slots=True)
class BonusUse:
    what: str
    place: str = ""
    trees: int = 0


def _waiting_bonus(view: View) -> Bonus:
    assert view.table.act is not None
    assert view.table.act.bonus is not None
    return view.table.act.bonus


def bonus_word(bonus: Bonus) -> str:
    return "land" if bonus.kind == "parcel" else bonus.kind


def _ask_bonus(view: View, ask: Ask) -> BonusUse:
    def why_not(what: str) -> str | None:
        bonus = _waiting_bonus(view)
        return None if what in ("none", bonus_word(bonus)) else f"Your bonus is {bonus} (GRI-66)."

    labels = {"road": "Pave a road", "land": "Add a land tile", "plant": "Plant trees", "none": "Let it go"}
    what = ask.one("Do you use your bonus?", words(*labels), why_not=why_not, label=labels.__getitem__)
    if what == "plant":
        trees, sector = land.ask_planting(view, ask, lambda: _waiting_bonus(view).amount, "GRI-66")
        return BonusUse(what, sector, trees)
    if what == "none":
        return BonusUse(what)
    return BonusUse(what, land.ask_road(view, ask) if what == "road" else land.ask_slot(view, ask))


def use_bonus(play: Play, use: BonusUse) -> None:
    """GRI-55 and GRI-67."""
    bonus, play.act.bonus = play.act.bonus, None
    assert bonus is not None
    if use.what == "plant":
        works.plant(play, use.trees, use.place)
    elif use.what == "road":
        play.table.paved.append(use.place)
        play.say(f"paved {use.place} for free")
    elif use.what == "land":
        works.place_land(play, use.place, is_owned=bonus.kind == "parcel", terms=" for free")
        play.act.drew = True


def _why_no_bonus(view: View) -> str | None:
    is_waiting = view.table.act is not None and view.table.act.bonus is not None
    return common.why_not_own_turn(view) or (None if is_waiting else "No bonus is waiting for a choice (GRI-66).")


BONUS = Verb(
    verb="bonus",
    label="Use your bonus",
    usage="bonus road S2 | bonus land I4 | bonus plant 3 P2 | bonus none",
    summary="Use the bonus of a site or of the road track, where it needs a choice.",
    example="bonus road S2",
    dialogue=_ask_bonus,
    effect=use_bonus,
    why_not=_why_no_bonus,
)
