"""What a resident asks of a house, and what the sale pays (GRI-78 to GRI-88)."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from games.grinivil.rules.components import HOUSE, Requirement, Resident
from games.grinivil.rules.geography import PLOTS, distances
from games.grinivil.rules.town import Town
from pbem.engine import counted, listed

COMPENSATION = 15
MOST_COINS = 50
MOST_VP = 10


@dataclass(frozen=True, slots=True)
class Reward:
    shop: str
    builders: list[int]
    each: int
    unit: str


@dataclass(frozen=True, slots=True)
class Sale:
    card: Resident
    site: str
    vp: int
    coins: int
    compensation: int
    rewards: list[Reward]

    def gain(self, seat: int) -> tuple[int, int]:
        """The seller's VP and net coins, with rewards as a shop's builder."""
        own = [reward for reward in self.rewards if seat in reward.builders]
        vp, coins = (sum(reward.each for reward in own if reward.unit == unit) for unit in ("vp", "coins"))
        return self.vp + vp, self.coins + coins - self.compensation

    def terms(self, seat: int) -> str:
        vp, coins = self.gain(seat)
        fee = f" ({coins + self.compensation}, less {self.compensation} to the other builder)"
        return f"{vp} VP and {coins} coins{fee if self.compensation else ''}"


def shops_for(town: Town, house: str, asked: Requirement) -> dict[str, int]:
    """The shops that meet a requirement, with their distances."""
    shops = [site for site, shop in town.table.buildings.items() if shop.kind == asked.shop and shop.is_finished]
    reach = distances(PLOTS[house].roads, town.finished_roads) if shops else {}
    linked = {shop: [reach[road] for road in PLOTS[shop].roads if road in reach] for shop in shops}
    found = {shop: min(ways) for shop, ways in linked.items() if ways}
    return {shop: distance for shop, distance in found.items() if asked.within is None or distance <= asked.within}


def lacks(town: Town, card: Resident, site: str) -> Iterator[tuple[str, str]]:
    """What stands between the resident and a house, each with its rule."""
    plot = PLOTS[site]
    if not town.table.buildings[site].is_finished:
        yield "its top floor", "GRI-78"
    if not any(road in town.finished_roads for road in plot.roads):
        yield f"paving on {listed((road for road in plot.roads if road in town.full_roads), 'or')}", "GRI-78"
    if (missing := card.trees - town.trees(plot.sector)) > 0:
        no_room = ", which has no room for them" if missing > town.room(plot.sector) else ""
        yield f"{counted(missing, 'more tree')} in {plot.sector}{no_room}", "GRI-83"
    for asked in card.needs:
        if not shops_for(town, site, asked):
            roads = "paved road" if asked.within == 1 else "paved roads"
            link = "linked by paved roads" if asked.within is None else roads
            yield f"a finished {asked} {link}", "GRI-84"


def houses_of(town: Town, seat: int) -> list[str]:
    """The unsold houses with a block of the seat's, finished or not."""
    buildings = town.table.buildings.items()
    return sorted(site for site, it in buildings if it.kind == HOUSE and seat in it.floors and not it.resident)


def compensation(town: Town, seat: int, site: str) -> int:
    floors = town.floors_at(site)
    return COMPENSATION if floors.count(seat) < len(floors) else 0


def why_not_sell(town: Town, seat: int, coins: int, card: Resident, site: str) -> str | None:
    house = town.table.buildings.get(site)
    if house is None or house.kind != HOUSE:
        return f"There is no house at {site} (GRI-78)."
    if house.resident:
        return f"The house at {site} is sold already (GRI-79)."
    if seat not in house.floors:
        return f"You have no block in the house at {site} (GRI-78)."
    if missing := [f"{what} ({rule})" for what, rule in lacks(town, card, site)]:
        return f"For {card}, the house at {site} lacks {listed(missing)}."
    if coins < compensation(town, seat, site):
        return f"You must pay the other builder {COMPENSATION} coins first, and would have {coins} (GRI-80)."
    return None


def price(card: Resident, trees: int) -> tuple[int, int]:
    """The seller's VP and coins (GRI-81, GRI-82)."""
    vp = min(MOST_VP, card.vp + card.vp_per_tree * trees) if card.vp_per_tree else card.vp
    return vp, min(MOST_COINS, card.coins + card.coins_per_tree * trees)


def appraise(town: Town, seat: int, card: Resident, site: str, using: Collection[str] = ()) -> Sale:
    """Of several shops, the one named counts, or else the best for the seller, the nearest, the lowest id."""
    rewards = []
    for asked in (*card.needs, *card.likes):
        ranked = []
        for shop, distance in shops_for(town, site, asked).items():
            builders = town.builders(shop)
            each = asked.reward // len(builders) if asked.split and builders else asked.reward
            own_reward = each if seat in builders else 0
            rank = (shop not in using, -own_reward, distance, shop)
            ranked.append((rank, Reward(shop, builders, each, asked.unit)))
        if ranked:
            rewards.append(min(ranked, key=lambda entry: entry[0])[1])
    vp, coins = price(card, town.trees(PLOTS[site].sector))
    return Sale(card, site, vp, coins, compensation(town, seat, site), rewards)


def possible_sales(town: Town, seat: int, coins: int, hand: Collection[str]) -> list[Sale]:
    """Most VP first, then most net coins, then the lowest ids."""
    sales = [
        appraise(town, seat, town.config.residents[card], site)
        for site in houses_of(town, seat)
        if town.table.buildings[site].is_finished
        for card in hand
        if why_not_sell(town, seat, coins, town.config.residents[card], site) is None
    ]
    return sorted(sales, key=lambda sale: ([-gain for gain in sale.gain(seat)], sale.card.id, sale.site))
