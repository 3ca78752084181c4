"""The pictures of the rules page and the component list, drawn with the board's own art."""

from collections.abc import Callable, Sequence

from games.grinivil.display import art, card_art, homes, ring_picture, site_art, step_pictures, town_picture
from games.grinivil.display.art import MARGIN, centred
from games.grinivil.display.badges import badges_for
from games.grinivil.display.holdings_picture import draw_holdings
from games.grinivil.display.resident_panels import card_item
from games.grinivil.display.town_panels import floor_costs
from games.grinivil.display.wording import road_track_words
from games.grinivil.rules import works
from games.grinivil.rules.components import HEIGHTS, HOUSE, TYPE_OF, LandTile, Site, building_name
from games.grinivil.rules.config import GameConfig
from games.grinivil.rules.goods import spelled
from games.grinivil.rules.setting_up import set_up
from games.grinivil.rules.state import Building
from games.grinivil.rules.view import View, view_of
from pbem.engine import Chance, ComponentGroup, Item, Items, Table, Umpire, capitalised, listed
from pbem.engine.drawing import Canvas, Picture, Rect

_BADGES = badges_for(["Ann", "Ben", "Cy", "Dee", "Eli", "Fay"])


def _example(config: GameConfig) -> View:
    """A young town, as Ann sees it."""
    state = set_up(config, Umpire(Chance("example")))
    table, components = state.table, config.components
    table.land = {f"I{k}": tile.id for k, tile in enumerate(components.inner_tiles[:3], 1)}
    table.ring, table.owners, table.trees = list(components.rings["first"]), {"I3": 1}, {"P1": 2}
    table.paved.append("A1")
    table.buildings = {"I1c": Building(HOUSE, [0, 0]), "I1d": Building("bus", [0, 1]), "I2b": Building(HOUSE, [1])}
    table.players[0].travelled = 12
    state.secrets[0].hand = list(config.residents)[0:4:3]
    return view_of(state, 0).with_config(config)


def _drawn(description: str, draw: Callable[[Canvas], None]) -> Picture:
    canvas = art.new_canvas()
    draw(canvas)
    return canvas.picture(description)


def illustrations(config: GameConfig) -> dict[str, Picture]:
    view, badges = _example(config), _BADGES[: config.players]
    return {
        "Setting up": _drawn("What a player starts with.", lambda it: draw_holdings(it, view, _BADGES[0])),
        "Your turn": _drawn(
            "The ring's tiles in order, with Start among them.",
            lambda it: ring_picture.draw_way_ahead(it, view, badges),
        ),
        "Auctions": _drawn("A lot of five resources, and 1 VP.", _draw_example_lot),
        "Land and roads": _drawn(
            "A town of three tiles, with the ids of its sites, roads and sectors.",
            lambda it: town_picture.draw_town(it, view, badges),
        ),
        "Building": _drawn(
            "A house from empty site to sale, and the cost of floors.", lambda it: _draw_stages(it, view)
        ),
        "Trees": _drawn("What each of nine trees in one planting earns.", _draw_planting),
        "Selling a house": _drawn(
            "Two residents, with what each needs and pays.",
            lambda it: card_art.draw_hand(it, homes.homes_for_hand(view)),
        ),
        "The end": _drawn(
            "Jumping gives a whole last lap, and staying the rest of this one.",
            lambda it: step_pictures.draw_sudden_death(it, view, badges),
        ),
    }


def _draw_example_lot(canvas: Canvas) -> None:
    canvas.y += MARGIN
    step_pictures.draw_lot(canvas, (2, 2, 1))


def _draw_grass(canvas: Canvas, height: int) -> None:
    canvas.y += MARGIN
    canvas.add(Rect(MARGIN, canvas.y, art.INNER, height, art.GRASS))


def _draw_stages(canvas: Canvas, view: View) -> None:
    ann, ben = _BADGES[:2]
    stages = {
        "a green site": site_art.empty_site("I1c", Site("green")),
        "Ann begins": site_art.building("I1c", HOUSE, [ann]),
        "Ben finishes": site_art.building("I1c", HOUSE, [ann, ben]),
        "either sells": site_art.sold_house("I1c"),
    }
    _draw_grass(canvas, 110)
    for index, (caption, shapes) in enumerate(stages.items()):
        canvas.add(art.at(99 + 174 * index, canvas.y + 42, shapes), centred(99 + 174 * index, canvas.y + 90, caption))
    canvas.y += 116
    ring_picture.draw_floor_costs(canvas, view)


def _draw_planting(canvas: Canvas) -> None:
    _draw_grass(canvas, 136)
    for count in range(1, works.MOST_PLANTED + 1):
        (coins, vp), (coins_before, vp_before) = works.planting_reward(count), works.planting_reward(count - 1)
        amount, unit = (vp - vp_before, "VP") if vp else (coins - coins_before, "coins")
        x = 76 * count - 20
        canvas.add(*art.tree(x, canvas.y + 42, 24), centred(x, canvas.y + 90, f"+{amount}", 26))
        canvas.add(centred(x, canvas.y + 116, unit, bold=False))
    canvas.y += 136


def component_list(config: GameConfig) -> list[ComponentGroup]:
    view, components = _example(config), config.components
    tiles = (*components.inner_tiles, *components.outer_tiles)

    def draw_cards(canvas: Canvas) -> None:
        canvas.y += MARGIN
        for card in components.residents:
            card_art.draw_whole_card(canvas, card)

    tokens = Table(
        ["Building", "2 or 3 players", "4 or more"],
        [
            [capitalised(building_name(kind)), it.always, it.count(with_four_dots=True)]
            for kind, it in components.tokens.items()
        ],
    )
    large_games = listed(card.id for card in components.residents if card.four_dots)
    supplies = [
        Item("The bag", spelled(components.bag)),
        Item("Buying prices", f"{listed(components.buy_prices)} coins, as the market fills"),
        Item("Selling prices", f"{listed(components.sell_prices)} coins, as the market fills"),
        Item("Conversion die", listed(components.conversion_die, "or")),
        Item("Pink die", listed(components.pink_die, "or")),
        Item("Road track", road_track_words(view)),
        *(Item(f"The {name} ring", ", ".join(ring)) for name, ring in components.rings.items()),
    ]
    return [
        ComponentGroup(
            "Residents",
            _drawn("The resident cards.", draw_cards),
            [Items([*map(card_item, components.residents), Item("Only with 4 or more players", large_games)])],
        ),
        ComponentGroup(
            "Land tiles",
            _drawn("The four sites of each land tile.", lambda it: _draw_land(it, tiles)),
            [Items([*map(_tile_item, tiles)])],
        ),
        ComponentGroup(
            "Buildings", _drawn("The shops and public buildings.", _draw_buildings), [tokens, Items(floor_costs(view))]
        ),
        ComponentGroup(
            "The ring and supplies",
            _drawn(
                "The ring for a first game.", lambda it: ring_picture.draw_ring(it, view, _BADGES[: config.players])
            ),
            [Items(supplies)],
        ),
    ]


def _tile_item(tile: LandTile) -> Item:
    def site_words(letter: str, site: Site) -> str:
        stripes, bonus = ", striped" if site.striped else "", f", gives {site.bonus}" if site.bonus else ""
        return f"{letter}: {site.colour}{stripes}{bonus}"

    kind = f"inner land, with spots for {tile.spots} trees" if tile.spots else "outer land"
    return Item(tile.id, kind, [*map(site_words, "abcd", tile.sites)])


def _draw_land(canvas: Canvas, tiles: Sequence[LandTile]) -> None:
    canvas.y += MARGIN
    for index, tile in enumerate(tiles):
        x, y = MARGIN + 351 * (index % 2), canvas.y + 72 * (index // 2)
        canvas.add(Rect(x, y, 345, 66, art.GRASS), centred(x + 24, y + 33, tile.id))
        for place, (letter, site) in enumerate(zip("abcd", tile.sites, strict=True)):
            canvas.add(art.at(x + 84 + 74 * place, y + 33, site_art.empty_site(letter, site)))
    canvas.y += 72 * len(tiles) // 2


def _draw_buildings(canvas: Canvas) -> None:
    for sort in list(HEIGHTS)[1:]:
        _draw_grass(canvas, 116)
        for index, kind in enumerate(kind for kind in TYPE_OF if TYPE_OF[kind] == sort):
            x = 70 + 116 * index
            canvas.add(art.at(x, canvas.y + 44, site_art.building("", kind, [])))
            canvas.add(centred(x, canvas.y + 96, building_name(kind)))
        canvas.y += 116
