"""Orders that put a tile somewhere: in the city, in the reserve or with Dirk (GRA-19 to GRA-22, GRA-54)."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.granada.buying import card_label, spend, why_no_action, why_not_spend
from games.granada.city import Building, Layout, cell_name
from games.granada.money import FLIP_FEE, Card, default_payment, worth, written
from games.granada.rebuilding import why_not_add, why_not_move
from games.granada.state import State
from games.granada.tiles import Tile, find
from games.granada.view import View
from games.granada.vocabulary import MONEY, PLACES, TILES, GranadaCommand, Place
from pbem.engine import Ask, Skip, Step, Umpire, who


@dataclass(frozen=True)
class Build:
    tile_id: str
    place: Place
    flip: bool = False
    fee: tuple[Card, ...] = ()
    """Empty for the default payment."""


@dataclass(frozen=True)
class Reserve:
    tile_id: str
    flip: bool


def is_placement(view: View, step: Step) -> bool:
    """`build` is an action for a tile in the reserve, and a placement for any other."""
    if step.first.command is BUILD:
        return find(step.first.action.tile_id, view.me.reserve) is None
    return step.first.command in (RESERVE, GIVE)


def _loose_tile(view: View, tile_id: str) -> Tile:
    tile = find(tile_id, (*view.me.unplaced, *view.me.reserve))
    assert tile is not None
    return tile


def _why_not_unplaced(view: View, tile_id: str) -> str | None:
    if find(tile_id, view.me.unplaced):
        return None
    if view.offer_of(tile_id) and view.phase == "turns":
        return f"{tile_id} is still in the market. Add “buy {tile_id}” to your orders (GRA-15)."
    if find(tile_id, view.me.reserve):
        return f"{tile_id} is already in your reserve, and keeps the face that it has (GRA-22)."
    if any(building.tile.id == tile_id for building in view.me.city):
        return f"{tile_id} is already in your city. Only “remove” or “swap” can move it (GRA-17)."
    return f"{tile_id} is not a tile that you have to place (GRA-20)."


def _ask_unplaced(view: View, ask: Ask, prompt: str) -> str:
    return ask.one(
        prompt,
        TILES,
        candidates=lambda: [tile.id for tile in view.me.unplaced],
        why_not=lambda tile_id: _why_not_unplaced(view, tile_id),
        label=lambda tile_id: str(_loose_tile(view, tile_id)),
    )


def _pick_up(tile_id: str, tiles: list[Tile]) -> Tile:
    return tiles.pop([tile.id for tile in tiles].index(tile_id))


# Build


def _why_not_build(view: View, tile_id: str) -> str | None:
    if find(tile_id, view.me.reserve):
        return why_not_move(view, tile_id) or why_no_action(view)
    return _why_not_unplaced(view, tile_id)


def _why_not_there(view: View, tile: Tile, place: Place) -> str | None:
    cell = place.cell_in(view.me.city)
    if cell is None:
        return f"“{place}” names a tile that is not in your city."
    if tile in view.me.reserve:
        return why_not_add(view, tile, cell)
    return Layout.of(view.me.city).why_not_build(tile, cell)


def _why_not_flip(view: View, tile_id: str) -> str | None:
    if find(tile_id, view.me.reserve):
        return f"{tile_id} is in your reserve, so its face can no longer change (GRA-22). Leave out “flip”."
    if worth(view.hand) < FLIP_FEE:
        return (
            f"Flipping a tile into your city costs {FLIP_FEE}, and you have {worth(view.hand)} left (GRA-20). "
            f"Flipping it into your reserve is free: “reserve {tile_id} flip”."
        )
    return None


def _why_not_fee(cards: Sequence[Card]) -> str | None:
    if worth(cards) >= FLIP_FEE:
        return None
    return f"{written(cards)} is worth {worth(cards)}, and a flip costs {FLIP_FEE} in any currencies (GRA-20)."


def _build_label(view: View, tile_id: str) -> str:
    tile = _loose_tile(view, tile_id)
    return f"{tile} from your reserve, as your action" if tile in view.me.reserve else str(tile)


def _ask_build(view: View, ask: Ask) -> Build:
    tile_id = ask.one(
        "Which tile do you build?",
        TILES,
        candidates=lambda: [tile.id for tile in (*view.me.unplaced, *view.me.reserve)],
        why_not=lambda tile_id: _why_not_build(view, tile_id),
        label=lambda tile_id: _build_label(view, tile_id),
    )
    place = ask.one(
        "Where in your city?",
        PLACES,
        candidates=lambda: map(Place, Layout.of(view.me.city).surroundings()),
        why_not=lambda place: _why_not_there(view, _loose_tile(view, tile_id), place),
    )
    flip = ask.maybe(
        "Which face goes up?",
        "flip",
        label=lambda: f"Flip it to {_loose_tile(view, tile_id).back}, for a fee of {FLIP_FEE}",
        skip=Skip(lambda: f"Keep it as {_loose_tile(view, tile_id).face}"),
        why_not=lambda: _why_not_flip(view, tile_id),
    )
    default = Skip(lambda: f"Pay {written(default_payment(view.hand, FLIP_FEE) or ())}")
    if not (flip and ask.maybe("How do you pay the fee?", "with", label="Choose the cards myself", skip=default)):
        return Build(tile_id, place, flip)
    fee = ask.some(
        f"Pick cards worth {FLIP_FEE} or more, in any currencies",
        MONEY,
        candidates=lambda: view.hand,
        why_not=lambda card, chosen: why_not_spend(view, card, chosen),
        why_not_stop=_why_not_fee,
        label=card_label,
    )
    return Build(tile_id, place, flip, tuple(fee))


def build(state: State, seat: int, order: Build, umpire: Umpire) -> None:
    player = state.players[seat]
    cell = order.place.cell_in(player.city)
    assert cell is not None
    if find(order.tile_id, player.reserve):
        tile, how = _pick_up(order.tile_id, player.reserve), ", from the reserve"
        state.action = "none"
    elif order.flip:
        fee = order.fee or default_payment(player.hand, FLIP_FEE)
        assert fee is not None
        spend(state, seat, fee)
        tile, how = _pick_up(order.tile_id, player.unplaced).flipped(), f", paying {written(fee)} to flip it"
    else:
        tile, how = _pick_up(order.tile_id, player.unplaced), ""
    player.city.append(Building(cell, tile))
    umpire.announce(f"{who(seat)} built {tile} at {cell_name(cell)}{how}.")


BUILD = GranadaCommand(
    verb="build",
    label="Build a tile in my city",
    usage="build TILE at X,Y [flip [with CARD...]] [else reserve]",
    summary=f"Build a tile that you bought this turn; “flip” turns it over for a fee of {FLIP_FEE}. Building a reserve "
    "tile takes your action. A place can also be “north of T19” or “west of start”.",
    example="build T21 at 1,1",
    dialogue=_ask_build,
    effect=build,
    fallbacks={"reserve": lambda order: f"reserve {order.tile_id}{' flip' * order.flip}"},
)


# Reserve


def _ask_reserve(view: View, ask: Ask) -> Reserve:
    tile_id = _ask_unplaced(view, ask, "Which tile goes to your reserve?")
    flip = ask.maybe(
        "Which face goes up? It cannot change later",
        "flip",
        label=lambda: f"Flip it to {_loose_tile(view, tile_id).back}, free of charge",
        skip=Skip(lambda: f"Keep it as {_loose_tile(view, tile_id).face}"),
    )
    return Reserve(tile_id, flip)


def reserve(state: State, seat: int, order: Reserve, umpire: Umpire) -> None:
    player = state.players[seat]
    tile = _pick_up(order.tile_id, player.unplaced)
    player.reserve.append(tile.flipped() if order.flip else tile)
    umpire.announce(f"{who(seat)} put {player.reserve[-1]} in reserve{', flipped' * order.flip}.")


RESERVE = GranadaCommand(
    verb="reserve",
    label="Put a new tile in my reserve",
    usage="reserve TILE [flip]",
    summary="Keep a tile that you bought this turn for later. Flipping it now is free.",
    example="reserve T21 flip",
    dialogue=_ask_reserve,
    effect=reserve,
)


# Give


def _why_not_give(view: View) -> str | None:
    return None if view.phase == "turns" else "A tile handed out at the end cannot be given to Dirk (GRA-55)."


def _give(state: State, seat: int, tile_id: str, umpire: Umpire) -> None:
    state.dirk.append(_pick_up(tile_id, state.players[seat].unplaced))
    umpire.announce(f"{who(seat)} gave {state.dirk[-1]} to Dirk.")


GIVE = GranadaCommand(
    verb="give",
    label="Give a new tile to Dirk",
    usage="give TILE",
    summary="With two players, give a tile that you bought this turn to Dirk, the neutral collector.",
    example="give T21",
    dialogue=lambda view, ask: _ask_unplaced(view, ask, "Which tile does Dirk get?"),
    effect=_give,
    why_not=_why_not_give,
)
