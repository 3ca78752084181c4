"""The plain words for the sites, residents and holdings of a position."""

from collections.abc import Iterator
from itertools import permutations

from games.grinivil.rules.components import ABILITIES, HOUSE, TOKEN_KINDS, TYPE_OF, building_name
from games.grinivil.rules.geography import CENTRE, INNER_SLOTS, PLOTS, ROADS, SECTORS, SLOTS
from games.grinivil.rules.goods import KIND_NAMES, LETTERS
from games.grinivil.rules.view import View
from pbem.engine import Thing, any_of

COINS = "coin/coins/money/cash"
_MOST_CONVERTED = 5  # VP
_MOST_TREES = 6  # bought at once
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_SYNONYMS = {
    "cafe": "coffee shop",
    "grocer": "grocery/grocers/greengrocer [store/shop]",
    "theatre": "theater",
    "pharmacy": "chemist/drugstore",
    "house": "home/cottage",
    "bakery": "baker/bakers/bakeries",
    "executive": "exec/businessman",
    "pensioner": "retiree/oap/granny/grandma/grandad | old lady/man",
}


def kind_names(kind: str) -> str:
    return f"{kind} | {building_name(kind)} | {_SYNONYMS.get(kind, '')}"


def things(view: View) -> Iterator[Thing]:
    for place, card in enumerate(view.table.display):
        yield Thing(
            "shown_resident",
            card,
            f"{_resident(view, card)} | {_ORDINALS[place]} resident/card/one",
            _tastes(view, card),
        )
    for card in view.mine.hand:
        yield Thing("own_resident", card, _resident(view, card), f"last/only/remaining | {_tastes(view, card)}")
    most = max((view.config.residents[card].vp for card in view.mine.hand), default=0)
    for card in (card for card in view.mine.hand if view.config.residents[card].vp == most):
        yield Thing("own_resident", card, "[whichever] [resident/one] pays/scores/worth more/most vp/points")
    for card in view.config.residents:  # so that the rules can say why not
        yield Thing("any_resident", card, card)
    yield from _sites(view)
    for slot in SLOTS:
        ring = "inner" if slot in INNER_SLOTS else "outer"
        yield Thing("slot", slot, f"{slot} | {ring} [ring] [tile/slot/land/plot] [{slot[1]}]", "last/only/free")
    for road in ROADS:
        yield Thing("road", road, " | ".join([road, *_course(road)]))
    for sector in SECTORS:
        names = [f"[sector] {sector}", "centre/central/middle [town]" if sector == "P0" else ""]
        sites = [site for site, plot in PLOTS.items() if plot.sector == sector and site in view.town.sites]
        names += [f"sector {site} | sector where {site} is/stands | next/beside {site}" for site in sites]
        yield Thing("sector", sector, " | ".join(names))
    for kind in TOKEN_KINDS:
        yield Thing("kind", kind)
    for kind, tiles in (("build_tile", ("build", "build+")), ("shop_tile", ("market", "discount"))):
        yield from (Thing(kind, f"at {tile}", _space(view, tile)) for tile in tiles)
    yield from (Thing(f"{ability}_tile", "", _space(view, ability)) for ability in ABILITIES)
    yield from _holdings(view)
    yield from _conversions(view)


def _space(view: View, tile: str) -> str:
    """“Go to space 15”."""
    spaces = [at for at, one in enumerate(view.table.ring, start=1) if one == tile]
    return " | ".join(f"go/move/head/off to [space/tile] {at} | space/tile {at}" for at in spaces)


def _course(road: str) -> Iterator[str]:
    """“Between the centre and I2”, “in front of I2d”."""
    ends = ["centre/middle/c" if tile == CENTRE else tile for tile in ROADS[road].printed_on]
    for first, second in permutations(ends, 2):
        yield f"between {first} and {second} | from {first} to {second}"
    for site, plot in PLOTS.items():
        if road in plot.roads and site != CENTRE:
            yield f"outside/beside/past/serving {site} | front/next {site}"


def _resident(view: View, card: str) -> str:
    name = view.config.residents[card].name
    return f"{any_of(card, name)} | resident {int(card[1:])} | {_SYNONYMS.get(name.lower(), '')}"


def _tastes(view: View, card: str) -> str:
    """“Who needs a cafe”, “that wants 2 trees”."""
    resident = view.config.residents[card]
    traits = ["one", f"[pays/worth] {resident.vp} vp/point/points"]
    traits += [f"[needs/needing/requires/wants] [{resident.trees}] trees"] if resident.trees else []
    for verbs, kinds in (
        ("[needs/needing/requires/wants/wanting]", [one.shop for one in resident.needs]),
        ("likes/liking", [one.shop for one in resident.likes]),
        ("wishes/wishing/wants/wanting", list(resident.wishes)),
    ):
        traits += [f"{verbs} {name}" for kind in kinds for name in kind_names(kind).split("|") if name.strip()]
    return " | ".join(traits)


def _sites(view: View) -> Iterator[Thing]:
    for site in view.town.sites:
        names = "centre/middle/central | c" if site == CENTRE else site
        building = view.table.buildings.get(site)
        if building is None:
            printed = view.town.sites[site]
            if printed.bonus:
                gain = str(printed.bonus).removeprefix("a ").removeprefix("an ")
                names += " | " + any_of(f"{gain} bonus", f"{gain.removesuffix('s')} bonus", f"bonus of {gain}")
                names += " | " + any_of(f"gives {gain}", f"giving {gain}", f"site with {gain}")
            if site != CENTRE:
                names += (
                    f" | [{printed.colour}] site/plot/spot {PLOTS[site].slot} | {printed.colour} one {PLOTS[site].slot}"
                )
                names += "".join(f" | site/plot/spot by/on/beside {road}" for road in PLOTS[site].roads)
            yield Thing("site", site, names, f"{printed.colour} | empty/site/plot/free | {_land(view, site)}")
            continue
        names += f" | {kind_names(building.kind)}"
        state = "finished/completed/complete" if building.is_finished else "unfinished | half built/finished"
        traits = f"{TYPE_OF[building.kind]} | building | {state} | {_land(view, site)}"
        if view.seat in building.floors:
            traits += " | my | i [have] [just] started/began/built/finished"
        traits += " | started/begun" + (" | town 's" if None in building.floors else "")
        for builder in {None, *building.floors} - {view.seat}:
            # “A house” is a new one, unless the words say whose, or that it is to go on.
            is_named = building.kind != HOUSE or builder is not None
            yield Thing("site", site, names if is_named and builder is None else site, f"{traits} | {names}", builder)
            if not building.is_finished:
                yield Thing("begun", site, names, traits, builder)
            if len(building.floors) == building.height - 1:
                yield Thing("last_floor", site, names, traits, builder)
        if building.kind == HOUSE:
            is_for_sale = building.resident is None and view.seat in building.floors
            yield Thing("house", site, names if is_for_sale else site, f"{traits} | {names} | new")
    houses = {site for site, building in view.table.buildings.items() if building.kind == HOUSE}
    for site in PLOTS:  # so that the rules can say why not
        if site not in view.town.sites:
            yield Thing("site", site, site)
        if site not in houses and site != CENTRE:
            yield Thing("no_house", site, site)


def _land(view: View, site: str) -> str:
    """Words for where it lies."""
    owner = view.town.owner(PLOTS[site].slot)
    roads = " | ".join(f"next/beside [road] {road}" for road in PLOTS[site].roads)
    whose = "my land/plot/tile | of mine" if owner == view.seat else "town ['s] land" if owner is None else ""
    return f"{roads} | {PLOTS[site].slot} [land/plot/tile] | {whose}"


def _holdings(view: View) -> Iterator[Thing]:
    lots = []
    for letter, count, name in zip(LETTERS, view.me.goods, KIND_NAMES, strict=True):
        if count:
            lots.append(f"{count}{letter}")
            names = f"all [{count}] {name} | my/the [last/remaining/leftover] {name}"
            for part in range(1, count):
                yield Thing("own_lot", f"{part}{letter}", f"{part} of {count} {name}")
            yield Thing("own_lot", lots[-1], names + (f" | both {name}" if count == 2 else ""))
    if lots:
        yield Thing(
            "own_lot", " ".join(lots), "everything [i] [have] | all [remaining/leftover] resources/goods | the lot"
        )
    trees = view.me.trees
    names = "all [trees] | every tree | everything | my [remaining] trees" + {
        1: " | last/only/my tree",
        2: " | both [trees]",
    }.get(trees, "")
    yield Thing("trees", str(trees), names, f"{trees} | trees | last/remaining | i have")
    yield Thing(
        "own_trees",
        str(trees),
        "all trees | my [remaining] trees" + (" | both trees" if trees == 2 else ""),
        f"{trees} | trees",
    )
    for sector in view.town.spots:
        if count := min(trees, view.town.room(sector)):
            names = f"fill [up] {sector} [with] [trees] | as many [trees] as fit/possible {sector}"
            yield Thing("planted", f"{count} {sector}", names)
    yield Thing("bought_trees", str(_MOST_TREES), "max/maximum [number] trees | as many trees [as] [possible]", "all 6")
    for kind in ("bid", "sum"):
        everything = f"everything [i] [have] [got] | all in | all my {COINS} | all i have [got] | all {view.mine.coins}"
        yield Thing(kind, str(view.mine.coins), everything, f"{view.mine.coins} [{COINS}]")


def _conversions(view: View) -> Iterator[Thing]:
    die, points = view.table.die, "vp/vps/point/points"
    yield Thing("die", str(die), f"at/of/for {die} | {die} each/apiece")
    for count in range(1, _MOST_CONVERTED + 1):
        yield Thing("conversion", f"to {count}", f"{count * die} {COINS} to/into/for/on [victory] {points}")
    if die and (most := min(_MOST_CONVERTED, view.mine.coins // die)):
        verb = "buy/purchase/get"
        names = f"{verb} as many [victory] {points} [as] [possible]"
        yield Thing("conversion", f"to {most}", f"{names} | {verb} max/maximum [victory] {points}")
