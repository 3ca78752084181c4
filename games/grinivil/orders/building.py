"""The order `build`."""

from collections.abc import Callable

from games.grinivil.orders import questions
from games.grinivil.orders.questions import GameCommand
from games.grinivil.orders.vocabulary import BUILDING_PLACE, KIND
from games.grinivil.rules import building
from games.grinivil.rules.action_checks import gate
from games.grinivil.rules.actor import by_actor
from games.grinivil.rules.components import building_name
from games.grinivil.rules.goods import Goods, short
from games.grinivil.rules.ring import Trip
from games.grinivil.rules.view import View
from pbem.engine import Ask, Command, Skip


def site_label(view: View, site: str) -> str:
    town = view.town
    if built := view.table.buildings.get(site):
        notes = [f"floor {len(built.floors) + 1} of the {building_name(built.kind)}"]
    else:
        notes = ["a new house" if town.sites[site].colour == "green" else "a new shop or public building"]
    if fee := town.fee_due(view.own_seat, site):
        notes.append(f"fee {fee}")
    if bonus := building.open_bonus(town, site):
        notes.append(f"bonus: {bonus}")
    return f"{site}: {', '.join(notes)}"


def ask_payment(view: View, ask: Ask, ways: Callable[[], list[Goods]]) -> Goods | None:
    skip = Skip(lambda: f"With {short(ways()[0])}")
    if not ask.maybe("How do you pay?", "paying", label="Another way", skip=skip, offered=lambda: len(ways()) > 1):
        return None
    return questions.ask_goods(
        ask,
        "What do you pay with?",
        most=lambda: view.me.goods,
        why_not=lambda goods: building.why_not_payment(ways(), goods, is_whole=False),
        why_not_stop=lambda goods: building.why_not_payment(ways(), goods, is_whole=True),
    )


def _ask_build(view: View, ask: Ask) -> building.Build:
    def is_open_choice() -> bool:
        return site not in view.table.buildings and view.town.sites[site].colour == "grey"

    def kind() -> str:
        return named or view.town.kinds_for(site)[0]

    def ways_on(trip: Trip) -> list[Goods]:
        return building.payments(view.me.goods, building.next_cost(view.town, site, kind()), trip.abilities)

    def draws(_: Trip) -> bool:
        bonus = building.open_bonus(view.town, site)
        return bonus is not None and bonus.kind == "resources"

    site, named = ask.one(
        "Where do you build?",
        BUILDING_PLACE,
        candidates=lambda: [(site, None) for site in view.town.open_sites],
        why_not=lambda place: building.why_not_place(view, *place),
        label=lambda place: site_label(view, place[0]),
    )
    unnamed = f"Name the building to begin on this grey site, as in “build {site} cafe” (GRI-60)."
    named = named or ask.optional(
        "What do you begin there?",
        KIND,
        skip=Skip("What belongs there", lambda: unnamed if is_open_choice() else None),
        candidates=lambda: view.town.tokens if is_open_choice() else (),
        why_not=lambda kind: building.why_not_kind(view, site, kind),
        label=lambda kind: f"{building_name(kind).capitalize()} ({short(building.next_cost(view.town, site, kind))})",
    )
    paying = ask_payment(
        view, ask, lambda: list(dict.fromkeys(way for trip in view.trips("build") for way in ways_on(trip)))
    )
    at = questions.ask_tile(
        view,
        ask,
        "build",
        lambda trip: building.why_not_build(view, trip, site, kind(), paying),
        lambda trip: f": {building.SURCHARGE} coins extra" if building.surcharge_on(trip.tile) else "",
    )
    route = questions.ask_hurry(view, ask, "build", at, lambda trip: sum(ways_on(trip)[0]), draws)
    return building.Build(site, named, paying, route)


BUILD: GameCommand = Command(
    verb="build",
    label="Build a floor",
    usage="build I2a [cafe] [paying 2w] [at build+]",
    summary=(
        "Add a floor with resources, a block and a worker. On an empty grey site, name the building. "
        f"The nearer Build tile is used unless you name one, and build+ costs {building.SURCHARGE} coins."
    ),
    example="build I1b cafe",
    dialogue=_ask_build,
    effect=by_actor(building.build_floor),
    why_not=gate("build", building.why_no_block),
)
