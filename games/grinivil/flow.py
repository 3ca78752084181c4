"""The order of play, sudden death and the end (GRI-12, GRI-126 to GRI-136)."""

from games.grinivil import marker, ring, sealed
from games.grinivil.goods import NOTHING, listed
from games.grinivil.play import Play
from games.grinivil.state import SEALED_STAGES, State, Table
from pbem.engine import Turn, who

LOW_BLOCKS = 2
LAST_ROUND = 60
IDLE_ROUNDS = 12
SKIP_PAY = 5

_STEP_TITLES = {"auction": "auction", "crowdfund": "crowdfunding", "endgame": "sudden death"}


def turns(state: State) -> list[Turn]:
    table, key = state.table, str(state.serial)
    if table.stage in SEALED_STAGES:
        title = f"Round {table.round}, {_STEP_TITLES[table.stage]}"
        return [Turn(seat, key, title, sealed=True, takes_queue=False, anonymous=True) for seat in sorted(state.asked)]
    if table.stage == "over":
        return []
    title = f"Round {table.round}{', last lap' * bool(table.sudden_death)}"
    return [Turn(table.active, key, title, takes_queue=not table.is_resumed)]


def end_turn(play: Play) -> None:
    """For the active seat, also when it is a sealed step that ends."""
    table = play.table
    play.state.serial += 1
    if table.stage == "endgame":
        _jump_or_stay(play)
        return
    if table.stage in SEALED_STAGES:
        sealed.close_step(play)
        if table.extra_actions and play.me.status == "playing" and not marker.shift_ends_game(table, play.mine.coins):
            table.is_resumed = True
            return
    if play.me.status == "playing":
        marker.settle(play)
    play.refill_market()
    _clear_turn(table)
    if table.sudden_death or not _begin_sudden_death(play):
        _next_seat(play)


def _clear_turn(table: Table) -> None:
    table.stage, table.act, table.extra_actions = "action", None, 0
    table.is_extra = table.is_resumed = table.is_mimicking = table.has_moved = False


def _begin_sudden_death(play: Play) -> bool:
    table = play.table
    seats = table.seats_from(table.active)
    low = [seat for seat in seats if table.players[seat].blocks <= LOW_BLOCKS]
    ends_round = max(seats) <= table.active
    if low:
        table.sudden_death, cause = "blocks", f"{who(low[0])} is down to {LOW_BLOCKS} blocks or fewer"
    elif ends_round and table.round >= LAST_ROUND:
        table.sudden_death, cause = "rounds", f"Round {LAST_ROUND} is over"
    elif ends_round and table.round - table.last_built >= IDLE_ROUNDS:
        table.sudden_death, cause = "standstill", f"Nobody has built for {IDLE_ROUNDS} rounds"
    else:
        return False
    play.umpire.announce(f"Sudden death! {cause}. From now on, reaching Start ends a player's game.", headline=True)
    table.stage, table.trigger = "endgame", low[0] if low else table.active
    play.state.asked = [seat for seat in seats if play.state.secrets[seat].jump_from is None]
    if not play.state.asked:
        _jump_or_stay(play)
    return True


def _jump_or_stay(play: Play) -> None:
    """GRI-129 to GRI-131."""
    play.umpire.reveal()
    everyone = [play.of(seat) for seat in play.table.seats_from(play.table.trigger)]
    jumpers = [each for each in everyone if _jumps(each)]
    if jumpers:
        play.umpire.announce(f"{listed(who(each.seat) for each in jumpers)} jumped to Start for a whole last lap.")
    for each in everyone:
        me = each.me
        if _jumps(each):
            marker.advance(each, ring.steps_to_start(me) if me.space else 0)
            me.sites = ring.unfinished(play.table, me.sites)
        else:
            each.say(f"stayed on {f'space {me.space}' if me.space else 'Start'}")
        each.mine.jumps = None
    play.table.stage, play.state.asked = "action", []
    _next_seat(play)


def _jumps(play: Play) -> bool:
    mine = play.mine
    return play.me.space >= (mine.jump_from or 0) if mine.jumps is None else mine.jumps


def _next_seat(play: Play) -> None:
    table = play.table
    if not table.seats_from(0):
        table.stage = "over"
        return
    skipped = []
    while True:
        table.active = (table.active + 1) % len(table.players)
        table.round += table.active == 0
        up = play.of(table.active)
        _lift_token(up)
        if up.me.status == "playing":
            break
        if up.me.status == "finished":
            up.earn(SKIP_PAY)
            skipped.append(who(up.seat))
    if skipped:
        each = " each" * (len(skipped) > 1)
        play.umpire.announce(f"Having finished, {listed(skipped)} got {SKIP_PAY} coins{each} instead of a turn.")


def _lift_token(play: Play) -> None:
    play.table.occupied = {tile: seat for tile, seat in play.table.occupied.items() if seat != play.seat}


def resign(play: Play) -> None:
    """GRI-136."""
    table, state, me, mine = play.table, play.state, play.me, play.mine
    play.say("resigned", headline=True)
    state.deck = play.umpire.shuffled("deck", [*state.deck, *mine.hand])
    play.spend(me.goods)
    me.status, me.sites, me.abilities, mine.hand, mine.bid = "resigned", [], {}, [], None
    table.resigned.append(play.seat)
    _lift_token(play)
    state.asked = [seat for seat in state.asked if seat != play.seat]
    if len(table.resigned) == len(table.players) - 1:
        table.stage, state.asked = "over", []
    elif not state.asked and (table.stage in SEALED_STAGES or table.active == play.seat):
        end_turn(play.of(table.active))


def suppose_turn(play: Play) -> bool:
    """Open the seat's coming turn as things stand. What others do first, and any draw, is left out."""
    table = play.table
    table.refill_from = None
    if table.act and table.active == play.seat and play.me.status == "playing":
        table.act.income = [name for name in table.act.income if name != "merchant"]
        marker.settle(play)
    if table.stage == "over" or play.me.status != "playing":
        return False
    _clear_turn(table)
    _lift_token(play)
    table.active, table.lot, table.project, table.refill_from = play.seat, NOTHING, None, None
    play.state.asked, play.mine.bid, table.is_supposed = [], None, True
    return True
