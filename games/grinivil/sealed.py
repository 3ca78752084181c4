"""Auctions and crowdfunding, from the sealed answers to their outcome."""

from games.grinivil import works
from games.grinivil.components import HEIGHTS, TYPE_OF, building_name
from games.grinivil.geography import PLOTS
from games.grinivil.goods import KINDS, NOTHING, Goods, listed, plus, short
from games.grinivil.play import Play
from games.grinivil.state import Secrets, Table, Valuation
from pbem.engine import who

LOT_SIZE = 5
LEAST_BID = 10
LEAST_OFFER = 3
AUCTION_VP = 1


def valued(valuation: Valuation, lot: Goods) -> int:
    worth = sum(valuation.prices[kind] * lot[kind] for kind in KINDS)
    return worth if valuation.most is None else min(worth, valuation.most)


def entrants(table: Table) -> list[int]:
    """In the order that breaks ties (GRI-40). Only open facts decide who takes part, never coins."""
    return [seat for seat in table.seats_from(table.active) if table.stage == "auction" or table.players[seat].blocks]


def standing_answer(table: Table, secrets: Secrets) -> int | None:
    if table.project is None:
        return None if secrets.auction is None else valued(secrets.auction, table.lot)
    kind, offers = table.project[1], secrets.crowdfund
    return None if offers is None else offers.get(kind, offers.get(TYPE_OF[kind], 0))


def open_step(play: Play) -> None:
    """Ask all who have not answered in advance. An initiator who named no sum has chosen to be asked."""
    play.umpire.reveal()  # who has a standing order is a secret too
    table, state = play.table, play.state
    for seat in entrants(table):
        if seat != play.seat:
            state.secrets[seat].bid = standing_answer(table, state.secrets[seat])
    state.asked = [seat for seat in entrants(table) if state.secrets[seat].bid is None]
    for seat in entrants(table):
        if seat != play.seat and seat not in state.asked:
            play.of(seat).tell("Your standing order answered for you.")
    if state.asked:
        state.serial += 1
    else:
        close_step(play)


def close_step(play: Play) -> None:
    """For the initiator, whose action is then complete."""
    play.umpire.reveal()
    table = play.table
    sums = {seat: _effective(play.of(seat)) for seat in entrants(table)}
    none = "passed" if table.project is None else "nothing"
    shown = ", ".join(f"{who(seat)} {amount or none}" for seat, amount in sums.items())
    play.umpire.announce(f"{'Bids' if table.project is None else 'Offers'}: {shown or 'none'}.")
    ranked = sorted(((seat, amount) for seat, amount in sums.items() if amount), key=lambda entry: -entry[1])
    if table.project is None:
        _award_lot(play, ranked)
    elif ranked:
        _raise_building(play, *table.project, ranked)
    for secrets in play.state.secrets:
        secrets.bid = None
    table.stage, table.lot, table.project, play.state.asked = "follow-up", NOTHING, None, []


def _effective(play: Play) -> int:
    """The answer, cut to the coins held and raised to what an initiator owes."""
    table, mine = play.table, play.mine
    amount = (standing_answer(table, mine) or 0) if mine.bid is None else mine.bid
    is_initiator = play.seat == table.active
    if table.project is None:
        amount = min(amount, mine.coins)
        return amount if amount >= LEAST_BID else LEAST_BID * is_initiator
    return max(min(amount, mine.coins - play.town.fee_due(play.seat, table.project[0])), LEAST_OFFER * is_initiator)


def _award_lot(play: Play, ranked: list[tuple[int, int]]) -> None:
    """GRI-38 to GRI-40."""
    lot = play.table.lot
    if not ranked:
        play.table.bag = plus(play.table.bag, lot)
        return
    winner, bid = play.of(ranked[0][0]), ranked[0][1]
    share = bid // 2 if winner.seat != play.seat and play.me.status == "playing" else 0
    to_initiator = f", of which {who(play.seat)} got {share}" if share else ""
    winner.say(f"won the lot ({short(lot)}) and {AUCTION_VP} VP for {bid} coins{to_initiator}")
    winner.pay(bid)
    play.earn(share)
    winner.score(AUCTION_VP)
    winner.receive(lot)


def _raise_building(play: Play, site: str, kind: str, ranked: list[tuple[int, int]]) -> None:
    """GRI-106 to GRI-110."""
    town, height = play.town, HEIGHTS[TYPE_OF[kind]]
    owner, town_offer = town.owner(PLOTS[site].slot), 0
    if play.kit.has_municipality:
        town_offer = play.kit.town_offer + play.table.die + play.roll("crowdfund", play.kit.components.pink_die)
        play.umpire.announce(f"The town offered {town_offer}.")
    suppliers = [ranked[0], *(entry for entry in ranked[1:height] if entry[1] >= town_offer)]
    for seat, offer in suppliers:
        supplier, fee = play.of(seat), town.fee_due(seat, site)
        supplier.pay(offer)
        supplier.pay(fee, owner)
        works.place_block(supplier, site, kind)
        if fee and owner is not None:
            supplier.say(f"paid {who(owner)} a fee of {fee}")
    building = play.table.buildings[site]
    if play.kit.has_municipality and not building.is_finished:
        building.floors += [None] * (height - len(suppliers))
        if owner is not None:
            play.of(owner).earn(town.town_fee)
            play.umpire.announce(f"The town paid {who(owner)} a fee of {town.town_fee}.")
    names = listed(dict.fromkeys("the town" if seat is None else who(seat) for seat in building.floors))
    state = "built" if building.is_finished else "begun"
    play.umpire.announce(f"The {building_name(kind)} at {site} was {state} by {names}.", headline=True)
    works.reward_public_builders(play, site)
    works.grant(play.of(ranked[0][0]), town.sites[site].bonus, "the site")
