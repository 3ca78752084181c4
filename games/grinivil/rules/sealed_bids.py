"""Auctions and crowdfunding, from the sealed answers to their outcome."""

from games.grinivil.rules import works
from games.grinivil.rules.actor import Actor
from games.grinivil.rules.components import HEIGHTS, TYPE_OF, building_name
from games.grinivil.rules.goods import KINDS, NOTHING, Goods, plus, short
from games.grinivil.rules.state import Secrets, Table, Valuation
from pbem.engine import listed, who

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


def least_answer(table: Table, seat: int) -> int:
    """Whoever started the open auction or crowdfunding has to name a sum. The others may name none."""
    if seat != table.active:
        return 0
    return LEAST_BID if table.stage == "auction" else LEAST_OFFER


def standing_answer(table: Table, secrets: Secrets) -> int | None:
    if table.project is None:
        return None if secrets.auction is None else valued(secrets.auction, table.lot)
    kind, offers = table.project[1], secrets.crowdfund
    return None if offers is None else offers.get(kind, offers.get(TYPE_OF[kind], 0))


def open_step(actor: Actor) -> None:
    """Ask all who have not answered in advance. An initiator who named no sum has chosen to be asked."""
    actor.umpire.reveal()  # who has a standing order is a secret too
    table, state = actor.table, actor.state
    for seat in entrants(table):
        if seat != actor.seat:
            state.secrets[seat].bid = standing_answer(table, state.secrets[seat])
    state.asked = [seat for seat in entrants(table) if state.secrets[seat].bid is None]
    for seat in entrants(table):
        if seat != actor.seat and seat not in state.asked:
            actor.of(seat).tell("Your standing order answered for you.")
    if state.asked:
        state.serial += 1
    else:
        close_step(actor)


def close_step(actor: Actor) -> None:
    """For the initiator, whose action is then complete."""
    actor.umpire.reveal()
    table = actor.table
    sums = {seat: _effective(actor.of(seat)) for seat in entrants(table)}
    none = "passed" if table.project is None else "nothing"
    shown = ", ".join(f"{who(seat)} {amount or none}" for seat, amount in sums.items())
    actor.umpire.announce(f"{'Bids' if table.project is None else 'Offers'}: {shown or 'none'}.")
    ranked = sorted(((seat, amount) for seat, amount in sums.items() if amount), key=lambda entry: -entry[1])
    if table.project is None:
        _award_lot(actor, ranked)
    elif ranked:
        _raise_building(actor, *table.project, ranked)
    for secrets in actor.state.secrets:
        secrets.bid = None
    table.stage, table.lot, table.project, actor.state.asked = "follow-up", NOTHING, None, []


def _effective(actor: Actor) -> int:
    """The answer, cut to the coins held and raised to what an initiator owes."""
    table, mine = actor.table, actor.mine
    amount = (standing_answer(table, mine) or 0) if mine.bid is None else mine.bid
    least = least_answer(table, actor.seat)
    if table.project is None:
        amount = min(amount, mine.coins)
        return amount if amount >= LEAST_BID else least
    return max(min(amount, mine.coins - actor.town.fee_due(actor.seat, table.project[0])), least)


def _award_lot(actor: Actor, ranked: list[tuple[int, int]]) -> None:
    """GRI-38 to GRI-40."""
    lot = actor.table.lot
    if not ranked:
        actor.table.bag = plus(actor.table.bag, lot)
        return
    winner, bid = actor.of(ranked[0][0]), ranked[0][1]
    share = bid // 2 if winner.seat != actor.seat and actor.me.status == "playing" else 0
    to_initiator = f", of which {who(actor.seat)} got {share}" if share else ""
    winner.say(f"won the lot ({short(lot)}) and {AUCTION_VP} VP for {bid} coins{to_initiator}")
    winner.pay(bid)
    actor.earn(share)
    winner.score(AUCTION_VP)
    winner.receive(lot)


def _raise_building(actor: Actor, site: str, kind: str, ranked: list[tuple[int, int]]) -> None:
    """GRI-106 to GRI-110."""
    town, height = actor.town, HEIGHTS[TYPE_OF[kind]]
    owner, town_offer = town.owner_of_site(site), 0
    if actor.config.has_municipality:
        town_offer = (
            actor.config.town_offer + actor.table.die + actor.roll("crowdfund", actor.config.components.pink_die)
        )
        actor.umpire.announce(f"The town offered {town_offer}.")
    suppliers = [ranked[0], *(entry for entry in ranked[1:height] if entry[1] >= town_offer)]
    for seat, offer in suppliers:
        supplier, fee = actor.of(seat), town.fee_due(seat, site)
        supplier.pay(offer)
        supplier.pay(fee, owner)
        works.place_block(supplier, site, kind)
        if fee and owner is not None:
            supplier.say(f"paid {who(owner)} a fee of {fee}")
    building = actor.table.buildings[site]
    if actor.config.has_municipality and not building.is_finished:
        building.floors += [None] * (height - len(suppliers))
        if owner is not None:
            actor.of(owner).earn(town.town_fee)
            actor.umpire.announce(f"The town paid {who(owner)} a fee of {town.town_fee}.")
    names = listed(dict.fromkeys("the town" if seat is None else who(seat) for seat in building.floors))
    state = "built" if building.is_finished else "begun"
    actor.umpire.announce(f"The {building_name(kind)} at {site} was {state} by {names}.", headline=True)
    works.reward_public_builders(actor, site)
    works.grant(actor.of(ranked[0][0]), town.sites[site].bonus, "the site")
