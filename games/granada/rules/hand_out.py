"""The last tiles of the market: who gets them, and placing them for those who do not ask (GRA-45, GRA-46)."""

from games.granada.rules import building
from games.granada.rules.building import Placement
from games.granada.rules.city import Place
from games.granada.rules.components import Tile
from games.granada.rules.money import CURRENCIES, Currency, flip_fee, in_currency, worth
from games.granada.rules.scoring import totals_if_ended_now
from games.granada.rules.state import FinalSetting, State
from games.granada.rules.view import View, view_of
from pbem.engine import Umpire, who


def hand_out(state: State, umpire: Umpire) -> None:
    umpire.reveal()  # it shows who is richest
    for currency in CURRENCIES:
        if currency not in state.market:
            continue
        seat = _richest(state, currency)
        if seat is None:
            umpire.announce(f"Nobody gets {state.market[currency]}: no one player has the most {currency} money.")
        else:
            tile = state.market.pop(currency)
            state.players[seat].unplaced.append(tile)
            state.handed_out.append(tile.id)
            umpire.announce(f"{who(seat)} has the most {currency} money and gets {tile}.")


def _richest(state: State, currency: Currency) -> int | None:
    totals = [worth(in_currency(currency, player.hand)) for player in state.players]
    most = max(totals)
    return totals.index(most) if totals.count(most) == 1 else None


def seats_to_ask(state: State) -> list[int]:
    if state.phase != "hand-out":
        return []
    return [seat for seat, player in enumerate(state.players) if player.unplaced and player.final == "ask"]


def place_the_rest(state: State, umpire: Umpire) -> None:
    """In currency order, whoever the owner, once all answers are in. A missing answer counts as `final auto`."""
    waiting = {tile.id: (seat, tile) for seat, player in enumerate(state.players) for tile in player.unplaced}
    for seat, tile in (waiting[tile_id] for tile_id in state.handed_out if tile_id in waiting):
        choice = best_final_placement(view_of(state, seat), tile)
        if choice.cell is None:
            building.reserve(state, seat, building.Reserve(tile.id, flip=False), umpire)
        else:
            building.build(state, seat, building.Build(tile.id, Place(choice.cell), bool(choice.fee)), umpire)


def best_final_placement(view: View, tile: Tile) -> Placement:
    """The greatest lead after scoring 3. Ties prefer the city, then no flip, then the lowest y, then the lowest x."""
    cells = sorted(view.sites_for(tile), key=lambda cell: (cell[1], cell[0]))
    choices = [Placement(tile, cell) for cell in cells]
    if fee := flip_fee(view.hand):
        choices += [Placement(tile, cell, fee) for cell in cells]
    choices.append(Placement(tile))
    return max(choices, key=lambda choice: _final_lead(view, choice))  # `max` keeps the first of equals


def _final_lead(view: View, placement: Placement) -> int:
    """Over the best rival who has not resigned. Only cities score, so nothing else of the view has to change."""
    assert view.seat is not None
    totals = totals_if_ended_now(view if placement.cell is None else view.with_built(placement.placed, placement.cell))
    rivals = [seat for seat, player in enumerate(view.players) if seat != view.seat and not player.resigned]
    return totals[view.seat] - max(totals[seat] for seat in rivals)


def set_final(state: State, seat: int, setting: FinalSetting, umpire: Umpire) -> None:
    state.players[seat].final = setting
    outcome = "you will be asked where they go" if setting == "ask" else "they will be placed for you"
    umpire.tell(seat, f"If you are handed tiles at the end, {outcome}.")


def why_not_set_final(view: View) -> str | None:
    return None if view.phase == "turns" else "The last tiles have been handed out, so it is too late to change this."
