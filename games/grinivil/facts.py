"""What the templates and the picture show, worked out once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

from games.grinivil import housing, market, ring, scoring
from games.grinivil.components import (
    ABILITIES,
    HOUSE,
    PINK_TILES,
    PUBLICS,
    TYPE_OF,
    Requirement,
    Resident,
    building_name,
)
from games.grinivil.geography import PLOTS
from games.grinivil.goods import KIND_NAMES, KINDS, counted, listed, short
from games.grinivil.orders import building, standing
from games.grinivil.orders.moving import POWERS
from games.grinivil.state import Player
from games.grinivil.view import View

WARN_AT_BLOCKS = 4
TOWN = "Town"
_TIE = "\N{NO-BREAK SPACE}"

_ON_TILE = {
    "market": "buy resources",
    "discount": "buy resources, 3 coins off",
    "build": "build a floor",
    "build+": "build a floor, 3 coins extra",
    "works": "explore land, or pave a road",
    "sale": "sell a house to a resident",
    "auction": "auction 5 resources",
    "warehouse": "one more bay for 10 coins",
    "sell": "sell resources",
    "trees": "buy 1 to 6 trees",
    "plant": "plant your trees",
    "resident": "take or swap a resident",
    "convert": "exchange VP and coins",
    "optimize": "a resource per warehouse",
    "subsidy": "3 coins, and 3 per free worker",
    "import": "3 items at a rolled price",
    "trade": "force up to 3 exchanges",
    "replant": "move up to 3 trees, gain 1 VP",
    "crowdfund": "a whole building by offers",
    **POWERS,
}


@dataclass(frozen=True)
class PlayerFacts:
    seat: int
    name: str
    mark: str
    """One character that stands for the player."""
    public: Player
    goods: str
    bays: int
    cards: int
    is_you: bool

    @property
    def place(self) -> str:
        if self.public.status != "playing":
            return self.public.status
        return f"on space{_TIE}{self.public.space}" if self.public.space else "on Start"

    @property
    def blocks(self) -> str:
        return counted(self.public.blocks, "block")


@dataclass(frozen=True)
class SpaceFacts:
    number: int
    tile: str
    does: str
    time: str
    is_red: bool
    is_pink: bool
    markers: list[PlayerFacts]
    holder: PlayerFacts | None
    """Whose worker or occupied token bars it."""


@dataclass(frozen=True)
class SiteFacts:
    id: str
    type: str
    """house, shop, public, sold, or for an empty site its colour."""
    what: str
    detail: str


@dataclass(frozen=True)
class ParcelFacts:
    slot: str
    owner: str
    sites: list[SiteFacts]


@dataclass(frozen=True)
class CardFacts:
    card: Resident
    pays: str
    needs: str
    likes: str
    wishes: str
    houses: list[tuple[str, str]]
    """The reader's houses, each with what it lacks, or with nothing if it could be sold."""


def marks_for(names: Sequence[str]) -> list[str]:
    """A letter for each player: the initial, or if that is taken another letter of the name."""
    marks: list[str] = []
    for name in names:
        letters = (letter for letter in name.upper() + ascii_uppercase if letter in ascii_uppercase)
        marks.append(next(letter for letter in letters if letter not in marks))
    return marks


def _with_reward(asked: Requirement) -> str:
    return f"{asked} ({asked.reward} {'VP' if asked.unit == 'vp' else 'coins'} {'split' if asked.split else 'each'})"


class Facts:
    def __init__(self, view: View, names: Sequence[str]) -> None:
        self.view, self.table, self.town, self.kit = view, view.table, view.town, view.kit
        self.players = [
            PlayerFacts(
                seat,
                names[seat],
                mark,
                player,
                short(player.goods) if any(player.goods) else "no resources",
                market.bays(view.kit, player),
                view.hand_sizes[seat],
                seat == view.seat,
            )
            for seat, (player, mark) in enumerate(zip(view.table.players, marks_for(names), strict=True))
        ]
        is_seated = view.seat is not None and view.table.stage != "over" and view.me.status != "resigned"
        self.you = self.players[view.own_seat] if is_seated else None

    def player(self, seat: int | None) -> PlayerFacts | None:
        """None for the municipality, which takes over from a player who resigns."""
        return None if seat is None or seat in self.table.resigned else self.players[seat]

    # The reader's own

    @property
    def warning(self) -> str:
        fewest = min((self.table.players[seat].blocks for seat in self.table.seats_from(0)), default=0)
        if not self.you or self.you.public.status != "playing" or self.table.stage == "endgame":
            return ""
        if self.table.sudden_death:
            return "Last lap: reaching Start ends your game, with one final house sale if you can make one."
        if fewest > WARN_AT_BLOCKS:
            return ""
        return (
            f"Someone is down to {fewest} blocks, and at 2 sudden death begins. Then "
            f"{self.standing['Sudden death']}. "
            "Change that with “endgame jump”, “endgame stay” or “endgame ask” in any mail."
        )

    @property
    def next_lap(self) -> str:
        me = self.view.me
        bill = ring.lap_bill(me)
        returning = len(me.sites) - len(ring.unfinished(self.table, me.sites))
        wages = f" ({ring.TAX} tax, {bill - ring.TAX} wages)" if bill > ring.TAX else " in tax"
        back = f", and you get {counted(returning, 'worker')} back" if returning else ""
        short_by = me.vp - ring.trip(self.table, me, self.view.mine.coins, ring.steps_to_start(me)).vp
        penalty = f" You cannot pay it all, which would cost {short_by} VP." if short_by else ""
        return f"Start is {ring.steps_to_start(me)} ahead. Reaching it costs {bill} coins{wages}{back}.{penalty}"

    @property
    def workers(self) -> str:
        me = self.view.me
        places = [*me.sites, *(name.title() for name in me.abilities)]
        return f"{me.free_workers} of {me.workers} free" + (f" (at {listed(places)})" if places else "")

    @property
    def standing(self) -> dict[str, str]:
        orders = standing.described(self.view.mine)
        if "crowdfund" not in self.table.ring:
            del orders["Crowdfunding"]
        if not self.kit.has_municipality:
            del orders["The town builds on your land"]
        return orders

    @property
    def hand(self) -> list[CardFacts]:
        houses = housing.houses_of(self.town, self.view.own_seat)
        return [self._card(card, houses) for card in self.view.mine.hand]

    def where_shops_are(self, card: Resident) -> str:
        notes = []
        for asked in card.needs:
            shops = [
                site + " (unfinished)" * (not shop.is_finished)
                for site, shop in self.table.buildings.items()
                if shop.kind == asked.shop
            ]
            name = building_name(asked.shop)
            notes.append(f"{name.capitalize()} at {listed(shops)}." if shops else f"No {name} is begun yet.")
        return " ".join(notes)

    @property
    def openings(self) -> list[tuple[str, str]]:
        town = self.town
        room = [f"{town.room(sector)}{_TIE}in{_TIE}{sector}" for sector in town.spots if town.room(sector)]
        sites = self._buildable()
        with_fee = [site for site in sites if town.fee_due(self.view.own_seat, site)]
        groups = [", ".join(site for site in sites if site not in with_fee)]
        groups += [f"for a land fee of {town.fee}: {', '.join(with_fee)}"] * bool(with_fee)
        return [
            ("Sites you have the resources for", "; ".join(filter(None, groups)) or "no site"),
            ("Roads to pave", ", ".join(town.unpaved_roads) or "none"),
            ("Land to explore", ", ".join(town.open_slots) or "none"),
            ("Room for trees", ", ".join(room) or "none"),
        ]

    def _buildable(self) -> list[str]:
        me, town = self.view.me, self.town
        return [
            site
            for site in (town.open_sites if me.blocks else ())
            if any(
                building.payments(me.goods, building.next_cost(town, site, it), me.abilities)
                for it in town.kinds_for(site)
            )
        ]

    # What everyone sees

    def _card(self, card_id: str, houses: Sequence[str] = ()) -> CardFacts:
        card = self.kit.residents[card_id]
        vp = f"{card.vp} VP" + (f" + {card.vp_per_tree} per tree" if card.vp_per_tree else "")
        coins = f"{card.coins} coins" + (f" + {card.coins_per_tree} per tree" if card.coins_per_tree else "")
        return CardFacts(
            card,
            f"{vp}, {coins}",
            ", ".join([f"{card.trees} trees"] * bool(card.trees) + [*map(_with_reward, card.needs)]),
            ", ".join(map(_with_reward, card.likes)),
            ", ".join(f"{building_name(kind)} {points}" for kind, points in card.wishes.items()),
            [(site, listed(what for what, _ in housing.lacks(self.town, card, site))) for site in houses],
        )

    @property
    def display(self) -> list[CardFacts]:
        return [self._card(card) for card in self.table.display]

    @cached_property
    def spaces(self) -> list[SpaceFacts]:
        return [self._space(number, tile) for number, tile in enumerate(self.table.ring, 1)]

    def markers_on(self, space: int) -> list[PlayerFacts]:
        return [it for it in self.players if it.public.space == space and it.public.status != "resigned"]

    def _space(self, number: int, tile: str) -> SpaceFacts:
        times = [ring.time_of(self.kit, action) for action in ring.actions_on(tile)]
        words = " or ".join({0: str(time.spaces), 1: "n"}.get(time.per, f"n/{time.per}") for time in times)
        worker = next((it for it in self.players if tile in ABILITIES and tile in it.public.abilities), None)
        holder = worker or self.player(self.table.occupied.get(tile))
        is_red = any(time.red for time in times)
        return SpaceFacts(
            number, tile, _ON_TILE[tile], words, is_red, tile in PINK_TILES, self.markers_on(number), holder
        )

    @property
    def prices(self) -> list[tuple[str, int, str, str]]:
        """For each kind: the stock, the prices of the next three, and what selling one pays."""
        stock, kit = self.table.market, self.kit
        return [
            (
                KIND_NAMES[kind],
                stock[kind],
                ", ".join(str(price) for price in kit.buy_ladder[: stock[kind]][::-1][:3]) or "-",
                "".join(str(price) for price in kit.sell_ladder[stock[kind] :][:1]) or "-",
            )
            for kind in KINDS
        ]

    @property
    def floor_costs(self) -> list[tuple[str, list[tuple[str, int]]]]:
        floors = self.kit.components.floors
        return [(name, [(short(floor.cost), floor.vp) for floor in floors[name]]) for name in floors]

    @property
    def road_track(self) -> list[str]:
        return [str(bonus or "nothing") for bonus in self.kit.components.road_track]

    @property
    def tokens(self) -> str:
        return ", ".join(f"{count} {kind}" for kind, count in self.town.tokens.items()) or "none"

    @property
    def wishes(self) -> str:
        return ", ".join(f"{building_name(kind)} {points}" for kind, points in self.town.wishes.items() if points)

    @property
    def sectors(self) -> str:
        return ", ".join(f"{sector} {self.town.trees(sector)}/{spots}" for sector, spots in self.town.spots.items())

    @property
    def town_notes(self) -> list[tuple[str, str]]:
        town, table = self.town, self.table
        floors = [
            (
                f"Floors of a {name}{' building' * (name == 'public')}",
                ", then ".join(f"{cost} ({vp} VP)" for cost, vp in costs),
            )
            for name, costs in self.floor_costs
        ]
        return [
            ("Finished roads", ", ".join(town.finished_roads)),
            ("Roads to pave", ", ".join(town.unpaved_roads) or "none"),
            ("Planted", self.sectors),
            ("Moved in", ", ".join(table.residents) or "nobody yet"),
            ("Wished for", self.wishes or "nothing yet"),
            ("Land fee", f"{town.fee} coins"),
            *floors,
            ("Tokens left", self.tokens),
            ("Steps of the road track", "; ".join(self.road_track)),
            ("Conversion die", f"{table.die} coins for a VP"),
            ("In the bag", short(table.bag)),
            ("In the deck", counted(self.view.deck_size, "resident")),
        ]

    def stock_of(self, player: PlayerFacts) -> str:
        public = player.public
        return ", ".join(
            [
                player.goods,
                f"{player.bays} bays",
                counted(public.trees, "tree"),
                counted(player.cards, "card"),
                f"{public.free_workers} of {public.workers} workers free",
                counted(public.ownership_tokens, "ownership token"),
                f"road track{_TIE}{public.road_steps}",
                *(name.title() for name in public.abilities),
            ]
        )

    def workers_at(self, site: str) -> list[PlayerFacts]:
        return [it for it in self.players if site in it.public.sites]

    @property
    def parcels(self) -> list[ParcelFacts]:
        parcels: dict[str, ParcelFacts] = {}
        for site in self.town.sites:
            slot = PLOTS[site].slot
            owner = self.player(self.town.owner(slot))
            parcels.setdefault(slot, ParcelFacts(slot, owner.name if owner else TOWN, [])).sites.append(
                self._site(site)
            )
        return list(parcels.values())

    def _site(self, site: str) -> SiteFacts:
        printed, plot, built = self.town.sites[site], PLOTS[site], self.table.buildings.get(site)
        roads = [road for road in plot.roads if road in self.town.full_roads]
        notes = [f"on {listed(roads)}" if roads else "no full road yet"]
        notes += [f"sector {plot.sector}"] * (printed.colour == "green")
        notes += [f"bonus: {bonus}"] if (bonus := building.open_bonus(self.town, site)) else []
        if built is None:
            is_striped = printed.striped and self.kit.has_municipality
            return SiteFacts(site, printed.colour, f"{printed.colour}{', striped' * is_striped}", ", ".join(notes))
        builders = "+".join(owner.mark if (owner := self.player(seat)) else "town" for seat in built.floors)
        notes += [f"worker {' '.join(it.mark for it in workers)}"] if (workers := self.workers_at(site)) else []
        what = f"{building_name(built.kind)} {len(built.floors)}/{built.height}"
        if built.kind == HOUSE and built.resident:
            return SiteFacts(site, "sold", f"sold to {built.resident}", ", ".join([f"by {builders}", *notes]))
        return SiteFacts(site, TYPE_OF[built.kind], what, ", ".join([f"by {builders}", *notes]))

    @property
    def public_scores(self) -> list[tuple[str, int, int, str]]:
        """Each finished public building: its name, its wishes, what a block earns, and its builders."""
        return [
            (
                building_name(it.kind),
                self.town.wishes[it.kind],
                scoring.per_block(self.town, it.kind),
                ", ".join(owner.name if (owner := self.player(seat)) else TOWN for seat in it.floors),
            )
            for it in self.table.buildings.values()
            if it.kind in PUBLICS and it.is_finished
        ]


def facts_of(view: View, names: Sequence[str]) -> Facts:
    return Facts(view, names)
