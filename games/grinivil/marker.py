"""A marker's way through one action: the move, then the income and the shift (GRI-22)."""

from msgspec import Struct

from games.grinivil import housing, ring, works
from games.grinivil.goods import NOTHING, counted, listed, spelled
from games.grinivil.play import Play
from games.grinivil.state import Act, FinalSale, Secrets, Table
from games.grinivil.town import Town


class Route(Struct, frozen=True):
    """The clauses that any action may carry."""

    at: str | int | None = None
    hurry: int = 0


def tile_named(table: Table, name: str | int) -> str:
    return name if isinstance(name, str) else table.ring[name - 1]


def trip_by(table: Table, coins: int, action: str, at: str | int | None) -> ring.Trip:
    return ring.trips_for(table, coins, action)[0] if at is None else ring.trip_to(table, coins, tile_named(table, at))


def begin(play: Play, action: str, route: Route, amount: int = 0) -> ring.Trip:
    """Move to the action's tile. `amount` is what its time depends on."""
    table = play.table
    trip = trip_by(table, play.mine.coins, action, route.at)
    travel(play, trip.steps)
    time, is_red = ring.shift_for(play.kit, table, trip.abilities, action, amount)
    income = [] if table.is_mimicking else list(trip.abilities)  # GRI-116
    close_choice(play, trip.tile, Act(income, time, is_red, route.hurry))
    if trip.tile in ring.RESTRICTED:
        table.occupied[trip.tile] = play.seat
    return trip


def close_choice(play: Play, tile: str | None, act: Act) -> None:
    table = play.table
    if not table.is_extra:
        play.me.last_tile = tile
    table.stage, table.act, table.is_mimicking, table.has_moved = "follow-up", act, False, False


def travel(play: Play, steps: int) -> None:
    """Move or shift, through any lap end and past any abilities."""
    me = play.me
    if play.table.sudden_death and steps >= ring.steps_to_start(me):
        _finish(play)
        return
    trip = ring.trip(play.table, me, play.mine.coins, steps)
    if trip.bill:
        play.refill_market()
        _pay_bill(play, trip, "passed Start")
        play.table.refill_from = play.table.bag
    advance(play, steps)
    me.sites = trip.sites


def advance(play: Play, steps: int) -> None:
    held = ring.held_after(play.me, steps)
    if lost := [f"the {name.title()}" for name in play.me.abilities if name not in held]:
        play.say(f"gave up {listed(lost)} after a lap")
    play.me.abilities = held
    play.me.travelled += steps


def _pay_bill(play: Play, trip: ring.Trip, deed: str) -> None:
    if lost := play.me.vp - trip.vp:
        play.say(f"{deed} and lost {lost} VP for unpaid tax and wages")
    else:
        play.say(f"{deed} and paid {trip.bill} coins in tax{' and wages' * (trip.bill > ring.TAX)}")
    play.mine.coins, play.me.vp = trip.coins, trip.vp


def _finish(play: Play) -> None:
    """GRI-132 and GRI-133."""
    me, steps = play.me, ring.steps_to_start(play.me)
    _make_final_sale(play)
    _pay_bill(play, ring.trip(play.table, me, play.mine.coins, steps), "finished the last lap")
    me.travelled += steps
    me.sites, me.abilities, me.status = [], {}, "finished"
    play.table.extra_actions = 0


def final_sale(town: Town, seat: int, secrets: Secrets) -> housing.Sale | None:
    """The one that the player named if it is possible, or else the best."""
    sales = [] if secrets.final == "none" else housing.possible_sales(town, seat, secrets.coins, secrets.hand)
    return max(sales, key=lambda sale: FinalSale(sale.card.id, sale.site) == secrets.final, default=None)


def _make_final_sale(play: Play) -> None:
    wish, sale = play.mine.final, final_sale(play.town, play.seat, play.mine)
    if isinstance(wish, FinalSale) and not (sale and FinalSale(sale.card.id, sale.site) == wish):
        instead = "the best other one is made" if sale else "there is no other"
        play.tell(f"Your final sale of {wish.site} to {wish.card} is not possible, and {instead}.")
    if sale:
        works.sell_house(play, sale.card.id, sale.site)


def affordable_hurry(act: Act, coins: int) -> int:
    """The Banker's income comes first, and may pay for it (GRI-21)."""
    return min(act.time, (coins + ring.BANKER_INCOME * ("banker" in act.income)) // ring.HURRY_PRICE)


def shift_ends_game(table: Table, coins: int) -> bool:
    if table.act is None or not table.sudden_death:
        return False
    shift = table.act.time - min(table.act.hurry, affordable_hurry(table.act, coins))
    return table.act.finishes or shift >= ring.steps_to_start(table.players[table.active])


def settle(play: Play) -> None:
    """Close the action. A bonus that was not used is lost (GRI-56)."""
    act, play.table.act = play.table.act, None
    if act is None:
        return
    hurry = min(act.hurry, affordable_hurry(act, play.mine.coins))
    if hurry < act.hurry:
        play.tell(f"You could pay to hurry by only {hurry} of {counted(act.hurry, 'space')}.")
    _pay_income(play, act)
    if hurry:
        play.pay(hurry * ring.HURRY_PRICE)
        play.say(f"paid {hurry * ring.HURRY_PRICE} coins to shift {counted(hurry, 'space')} less")
    travel(play, ring.steps_to_start(play.me) if act.finishes else act.time - hurry)


def _pay_income(play: Play, act: Act) -> None:
    """GRI-113 to GRI-116."""
    gains, drawn = [], play.draw(1) if "merchant" in act.income else NOTHING
    if "ecologist" in act.income:
        play.me.trees += 1
        gains.append("a tree as Ecologist")
    if "banker" in act.income:
        play.earn(ring.BANKER_INCOME)
        gains.append(f"{ring.BANKER_INCOME} coins as Banker")
    if any(drawn):
        gains.append(f"{spelled(drawn)} as Merchant")
    if gains:
        play.say(f"gained {listed(gains)}")
    if any(drawn):
        play.receive(drawn)
