"""The last tiles of the market: who gets them, and placing them for those who do not ask (GRA-45, GRA-46)."""

from games.granada import building
from games.granada.foresight import Placement, after_placing, city_placements
from games.granada.money import CURRENCIES, Currency, in_currency, worth
from games.granada.scoring import score
from games.granada.state import FINAL_SCORING, FinalSetting, State
from games.granada.tiles import Tile
from games.granada.view import View, view_of
from games.granada.vocabulary import GranadaCommand, Place
from pbem.engine import Ask, Names, Umpire, who

_SETTINGS: Names[FinalSetting] = Names("“auto” or “ask”", {"auto": "auto", "ask": "ask"})
_MEANINGS = {"auto": "Place them for me, for the best result", "ask": "Ask me where they go"}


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

    def merit(placement: Placement) -> tuple[int, bool, bool, int, int]:
        x, y = placement.cell or (0, 0)
        return _final_lead(after_placing(view, placement)), placement.cell is not None, not placement.fee, -y, -x

    return max([*city_placements(view, tile), Placement(tile)], key=merit)


def _final_lead(view: View) -> int:
    assert view.seat is not None
    scoring = score(view, FINAL_SCORING)
    totals = {seat: view.score(seat) + scoring.points(seat) for seat, it in enumerate(view.players) if not it.resigned}
    return totals.pop(view.seat) - max(totals.values())


def _ask_final(_: View, ask: Ask) -> FinalSetting:
    return ask.one("If you are handed tiles at the end of the game", _SETTINGS, label=_MEANINGS.__getitem__)


def _set_final(state: State, seat: int, setting: FinalSetting, umpire: Umpire) -> None:
    state.players[seat].final = setting
    outcome = "you will be asked where they go" if setting == "ask" else "they will be placed for you"
    umpire.tell(seat, f"If you are handed tiles at the end, {outcome}.")


def _why_not_final(view: View) -> str | None:
    return None if view.phase == "turns" else "The last tiles have been handed out, so it is too late to change this."


FINAL = GranadaCommand(
    verb="final",
    label="Choose who places my last tiles",
    usage="final auto|ask",
    summary="Have any tiles that you are handed at the end placed for you (the default), or be asked.",
    example="final ask",
    dialogue=_ask_final,
    effect=_set_final,
    why_not=_why_not_final,
    standing=True,
)
