"""Changes to the town: land, roads, blocks, trees and sales, and the bonuses that they give."""

from collections.abc import Collection

from games.grinivil import housing
from games.grinivil.components import HOUSE, PUBLICS, Bonus, building_name
from games.grinivil.geography import PLOTS
from games.grinivil.goods import Goods, counted, listed, spelled
from games.grinivil.play import Play
from games.grinivil.state import Building
from pbem.engine import who

ROAD_COST: Goods = (2, 0, 0)
MOST_PLANTED = 9


def place_land(play: Play, slot: str, *, is_owned: bool, terms: str = "") -> None:
    """GRI-42, GRI-44 and GRI-45."""
    play.table.land[slot] = play.umpire.draw(play.state.inner_stack if slot[0] == "I" else play.state.outer_stack)
    if is_owned and play.me.ownership_tokens:
        play.me.ownership_tokens -= 1
        play.table.owners[slot] = play.seat
    play.say(f"explored {slot}{terms}, {'and owns it' if slot in play.table.owners else 'which the town owns'}")
    start_town_buildings(play)


def start_town_buildings(play: Play) -> None:
    """GRI-46 to GRI-50."""
    if not play.kit.has_municipality:
        return
    for site, printed in play.town.sites.items():
        if not printed.striped or site in play.table.buildings:
            continue
        town = play.town
        if town.has_road(site) and town.kinds_for(site):
            owner = town.owner(PLOTS[site].slot)
            kind = HOUSE if printed.colour == "green" else _token_for(play, owner)
            play.table.buildings[site] = Building(kind, [None])
            paid = "" if owner is None else f" and paid {who(owner)} {town.town_fee} coins"
            play.umpire.announce(f"The town began a {building_name(kind)} at {site}{paid}.")
            if owner is not None:
                play.of(owner).earn(town.town_fee)


def _token_for(play: Play, owner: int | None) -> str:
    tokens = play.town.tokens
    if owner is not None:
        return next(kind for kind in (*play.state.secrets[owner].prefer, *tokens) if kind in tokens)
    pile = [kind for kind, count in tokens.items() for _ in range(count)]
    return pile[play.umpire.roll("token", len(pile)) - 1]


def pave_and_advance(play: Play, road: str, terms: str = "") -> None:
    """GRI-51, GRI-54 and GRI-56."""
    play.spend(ROAD_COST)
    play.table.paved.append(road)
    play.say(f"paved {road}{terms}")
    track = play.kit.components.road_track
    if play.me.road_steps < len(track):
        play.me.road_steps += 1
        grant(play, track[play.me.road_steps - 1], "the road track")


def place_block(play: Play, site: str, kind: str) -> None:
    play.table.buildings.setdefault(site, Building(kind, [])).floors.append(play.seat)
    play.me.blocks -= 1
    play.table.last_built = play.table.round


def reward_public_builders(play: Play, site: str) -> None:
    """GRI-28."""
    building = play.table.buildings[site]
    if building.is_finished and building.kind in PUBLICS:
        for seat in play.town.builders(site):
            play.of(seat).gain_fourth_worker(f"helping to build the {building_name(building.kind)}")


def grant(play: Play, bonus: Bonus | None, source: str) -> None:
    """GRI-54, GRI-56 and GRI-66."""
    if bonus is None:
        return
    if bonus.needs_choice and not _can_use(play, bonus):
        play.say(f"could not use {source}'s bonus, {bonus}")
        return
    drawn = play.draw(bonus.amount) if bonus.kind == "resources" else None
    play.say(f"got {source}'s bonus: {spelled(drawn) if drawn else bonus}")
    match bonus.kind:
        case "vp":
            play.score(bonus.amount)
        case "coins":
            play.earn(bonus.amount)
        case "trees":
            play.me.trees += bonus.amount
        case "warehouse":
            play.me.warehouses += 1
        case "action":
            play.table.extra_actions += 1
        case "resources" if drawn:
            play.receive(drawn)
            play.act.drew = True
        case _:
            play.act.bonus = bonus


def _can_use(play: Play, bonus: Bonus) -> bool:
    if bonus.kind == "plant":
        return bool(play.me.trees and play.town.most_room)
    return bool(play.town.unpaved_roads if bonus.kind == "road" else play.town.open_slots)


def planting_reward(count: int) -> tuple[int, int]:
    """Coins and VP (GRI-73)."""
    return 5 * min(count, 3), 2 * min(max(count - 3, 0), 4) + 3 * max(count - 7, 0)


def planting_words(count: int) -> str:
    coins, vp = planting_reward(count)
    return f"{coins} coins" + (f" and {vp} VP" if vp else "")


def plant(play: Play, count: int, sector: str) -> None:
    coins, vp = planting_reward(count)
    play.me.trees -= count
    play.table.trees[sector] = play.town.trees(sector) + count
    play.say(f"planted {counted(count, 'tree')} in {sector}, earning {planting_words(count)}")
    play.earn(coins)
    play.score(vp)


def sell_house(play: Play, card: str, site: str, using: Collection[str] = ()) -> None:
    """GRI-80 to GRI-89."""
    town = play.town
    sale = housing.appraise(town, play.seat, play.kit.residents[card], site, using)
    partner = next((seat for seat in town.builders(site) if seat != play.seat), None)
    terms = f"for {sale.vp} VP and {sale.coins - sale.compensation} coins"
    if sale.compensation:
        other = "the town" if partner is None else who(partner)
        terms += f" (a price of {sale.coins}, less {sale.compensation} to its other builder, {other})"
    play.say(f"sold the house at {site} to {sale.card} {terms}", headline=True)
    play.pay(sale.compensation, partner)
    play.earn(sale.coins)
    play.score(sale.vp)
    for reward in sale.rewards:
        if reward.builders:
            shop = building_name(play.table.buildings[reward.shop].kind)
            amount = f"{reward.each} {'VP' if reward.unit == 'vp' else 'coins'}{' each' * (len(reward.builders) > 1)}"
            play.umpire.announce(f"The {shop} at {reward.shop} earned {listed(map(who, reward.builders))} {amount}.")
        for builder in map(play.of, reward.builders):
            (builder.score if reward.unit == "vp" else builder.earn)(reward.each)
    play.mine.hand.remove(card)
    play.table.residents.append(card)
    play.table.buildings[site].resident = card
