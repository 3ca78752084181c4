"""What the templates and the picture show, worked out once from a view."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from games.gilded_realms import actions, caravans, flow, milestones, powers, regent, scoring, trades, upgrades, year
from games.gilded_realms.components import ICON_OF, PROVINCES, WORKPLACES, Event, Province, Side
from games.gilded_realms.forecast import Forecast, forecast
from games.gilded_realms.kit import ADVISOR_ROUND, ADVISORS, QUEST_ROUND, Kit
from games.gilded_realms.state import LASTING_WISHES, Offer, Piece, Realm
from games.gilded_realms.view import View
from games.gilded_realms.wish_orders import quest_text
from games.gilded_realms.wording import (
    PROVINCE_NAMES,
    abilities_text,
    amounts,
    counted,
    event_text,
    listed,
    piece_name,
    side_text,
)
from pbem.engine import seat_name

Row = tuple[str, str]
"""A label and what stands beside it."""


@dataclass(frozen=True)
class Face:
    key: str
    side: Side
    text: str


@dataclass(frozen=True)
class Card:
    id: str
    faces: list[Face]
    note: str = ""


@dataclass(frozen=True)
class ProvinceFacts:
    key: Province
    name: str
    icon: str
    level: int
    gives: str
    cost: str
    """Of the next level; empty at the top."""
    order: str
    """What would raise it once the queue has moved."""
    lacking: str
    missing: dict[str, int]


@dataclass(frozen=True)
class Year:
    number: int
    event: Event | None
    is_foreseen: bool


class Kingdom:
    def __init__(self, kit: Kit, view: View, realm: Realm, name: str) -> None:
        self.kit, self.view, self.realm, self.name = kit, view, realm, name
        self.is_reader = view.reader is not None and view.realm.seat == realm.seat
        self.faction = kit.parts.factions[realm.faction].name
        self.rank = view.rank.index(realm.seat) + 1
        self.score = scoring.running_score(kit, realm, view.phase)

    def icons(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for side in (self.kit.sides[piece.side] for piece in self.realm.territory):
            totals[side.icon or ""] += side.icons
        return totals

    def _pieces(self, pieces: Sequence[Piece]) -> str:
        return ", ".join(piece_name(self.kit, piece) for piece in pieces)

    def treasury(self) -> str:
        return amounts(self.realm.treasury)

    def pop(self) -> str:
        return f"{self.realm.ready} ready, {self.realm.exhausted} exhausted"

    def queue(self) -> str:
        return ". ".join(f"Slot {n}: {self._pieces(slot)}" for n, slot in enumerate(self.realm.queue, 1) if slot)

    def territory(self) -> str:
        icons = upgrades.icons_text(dict(self.icons()))
        return f"{icons}: {self._pieces(self.realm.territory)}" if self.realm.territory else ""

    def army(self) -> str:
        kit = self.kit
        return ", ".join(f"{piece_name(kit, unit)} ({side_text(kit.sides[unit.side])})" for unit in self.realm.army)

    def quest(self) -> str:
        aims = milestones.aims(self.kit, self.realm, self.realm.quest) if self.realm.quest else []
        return ", ".join(f"{aim.text} ({aim.progress})" for aim in aims)

    def caravan(self) -> str:
        caravan = self.realm.caravan
        if caravan is None:
            return ""
        return f"{amounts(caravan.cargo)}, home in round {caravan.due}{', damaged' * caravan.is_damaged}"

    def powers(self) -> str:
        kit, realm = self.kit, self.realm
        keys = [(name, key) for name, key in powers.sources(kit, realm) if name not in realm.routes and name != "cmd"]
        texts = Counter(
            f"{'Core advisor' if name == powers.CORE else powers.source_name(kit, realm, name)}: {text}"
            for name, key in keys
            if (text := abilities_text(one for one in kit.powers[key] if one.on != "now"))
        )
        return ". ".join(text if count == 1 else f"{count} x {text}" for text, count in texts.items())

    def _actions(self) -> str:
        kit, realm = self.kit, self.realm
        orders = [f"“use {name}”" for name, _ in powers.abilities(kit, realm, "act")]
        sides = dict.fromkeys(kit.parts.factions[realm.faction].reserve[card] for card in realm.reserve)
        kinds = listed(f"{kit.sides[side].name} ({side_text(kit.sides[side])})" for side in sides)
        reserve = f". Faction buildings left: {len(realm.reserve)} of {kinds}" if sides else ""
        return f"Send {listed(orders, 'or')} after your builds{reserve}" if orders else ""

    def rows(self) -> list[Row]:
        """The reader's own hinterland and provinces are shown at greater length elsewhere."""
        kit, realm = self.kit, self.realm
        is_brief = self.is_reader and self.view.phase != "over"
        tiles = ", ".join(kit.parts.knowledge[tile].name for tile in realm.knowledge)
        advisors = ", ".join(powers.source_name(kit, realm, one) for one in realm.advisors if one != "cmd")
        hinterland = ", ".join(f"{card} {'/'.join(s.name for s in kit.sides_of(card))}" for card in realm.hinterland)
        rows = [
            ("Provinces", "" if is_brief else ", ".join(f"{key} {level}" for key, level in realm.levels.items())),
            ("Treasury", self.treasury()),
            ("Pop", self.pop()),
            ("Territory", self.territory()),
            ("Queue", self.queue()),
            ("Army", self.army()),
            ("Forts", f"{realm.forts} of {powers.fort_capacity(kit, realm)}" * (is_brief or bool(realm.forts))),
            ("Hinterland", "" if is_brief else hinterland),
            ("Caravan", self.caravan()),
            ("Routes", ", ".join(kit.route_of[token] for token in realm.routes)),
            ("Powers", self.powers() if is_brief else ", ".join(filter(None, (advisors, tiles)))),
            ("Actions", self._actions() if is_brief else ""),
            ("Quest", self.quest() and f"By round {QUEST_ROUND}: {self.quest()}"),
            ("Last stance", "" if is_brief else realm.stance or ""),
            ("Foreseen", counted(len(realm.foreseen), "event") if realm.foreseen and not is_brief else ""),
        ]
        return [row for row in rows if row[1]]

    def gems(self) -> str:
        sources = scoring.gem_sources(self.kit, self.realm)
        parts = ", ".join(f"{count} from {source}" for source, count in sources.items() if count)
        return counted(sum(sources.values()), "gem") + (f" ({parts})" if parts else "")


class Facts:
    def __init__(self, kit: Kit, view: View, names: Sequence[str]) -> None:
        self.kit, self.view, self.names = kit, view, names
        self.title = flow.title(kit.rounds, view.phase, view.round)
        self.is_setup = view.phase == "setup"
        self.is_playing = view.reader is not None and view.phase != "over" and not view.realm.is_resigning
        self.is_acting = self.is_playing and view.phase in ("round", "final")

    def card(self, card: str, note: str = "") -> Card:
        sides = self.kit.sides
        return Card(card, [Face(key, sides[key], side_text(sides[key])) for key in self.kit.faces(card)], note)

    # Setup

    @cached_property
    def pool(self) -> list[Card]:
        return [self.card(card) for card in self.view.pool]

    def quests(self) -> list[Row]:
        return [(key, quest_text(self.kit, key)) for key in self.view.me.quests]

    def factions(self) -> list[Row]:
        rows = []
        for key, faction in self.kit.parts.factions.items():
            start = amounts({str(kind): count for kind, count in faction.setup.items()} | {"pop": faction.pop})
            quest = f" {quest_text(self.kit, faction.quest)}" if self.kit.prescribes_quests else ""
            rows.append((key, f"{faction.name}: {abilities_text(faction.core[0])}. Starts with {start}.{quest}"))
        return rows

    # The reader's round

    @cached_property
    def cards(self) -> list[Card]:
        me = self.view.me
        hoped_for = [card for bundle in me.plan.hoped_for for card in bundle.cards]
        notes = dict.fromkeys(me.realm.hinterland, "hinterland") | dict.fromkeys(hoped_for, "if traded")
        return [self.card(card, notes.get(card, "")) for card in me.held]

    @cached_property
    def _after_progress(self) -> Realm:
        me = self.view.me.copy()
        if self.view.phase == "round" and not me.plan.has_progressed:
            actions.progress(self.kit, me)
        return me.realm

    def building_note(self) -> str:
        kit, view, realm = self.kit, self.view, self.view.realm
        room = f"Your hinterland keeps {powers.stat(kit, realm, 'hinterland')} unbuilt cards, face up."
        if view.phase != "round" or view.me.plan.has_progressed:
            return room
        arriving = listed(piece_name(kit, piece) for piece in realm.queue[0])
        coming = f" Arriving this round: {arriving}." if realm.queue[0] else ""
        extra = powers.stat(kit, realm, "extra")
        timing = "A side built in slot 1 is ready this round, and one in slot 2 the next."
        return f"{timing} Extra builds cost {extra} mat and 1 pop. {room}{coming}"

    @cached_property
    def provinces(self) -> list[ProvinceFacts]:
        return [self._province(province) for province in PROVINCES]

    def _province(self, province: Province) -> ProvinceFacts:
        kit, realm = self.kit, self._after_progress
        level = kit.parts.levels[realm.levels[province]]
        gives = "rank and core advisor" if province == "inf" else counted(level.shields, "shield")
        if province in WORKPLACES:
            gives = f"{amounts(level.income[province].base)} a round"
        cost, order, lacking = upgrades.next_cost(kit, realm, province), "", ""
        missing: dict[str, int] = {}
        if cost:
            paid = upgrades.payment(kit, realm, province)
            missing = paid.missing
            ways = upgrades.ways_to_pay(kit, realm, province, self.view.round)
            order = upgrades.order_for(province, ways[0]) if ways else ""
            lacking = upgrades.shortfall(paid, province) if paid.missing or paid.lacks_held else amounts(paid.price)
            coming = sum(
                kit.sides[p.side].icons for p in actions.queued(realm) if kit.sides[p.side].icon in paid.missing
            )
            lacking += f" ({coming} in the queue)" * bool(coming)
            if self.view.round < cost.from_round:
                lacking = f"round {cost.from_round}"
        name, price = PROVINCE_NAMES[province].title(), upgrades.cost_text(cost, province) if cost else ""
        return ProvinceFacts(
            province, name, ICON_OF[province], realm.levels[province], gives, price, order, lacking, missing
        )

    def points_by_level(self) -> str:
        return listed(str(level.points) for level in self.kit.parts.levels[1 : self.kit.top_level + 1])

    @cached_property
    def forecast(self) -> Forecast | None:
        is_due = self.is_playing and self.view.phase in ("round", "pause")
        return forecast(self.kit, self.view, self._after_progress) if is_due else None

    def work_bonuses(self) -> str:
        kit, realm = self.kit, self.view.realm
        return ". ".join(f"Working {one} adds {amounts(year.work_bonus(kit, realm, one))}" for one in WORKPLACES)

    def tiles(self) -> list[Row]:
        kit, realm = self.kit, self._after_progress
        prices = {key: actions.tile_price(kit, realm, key) for key in actions.tiles_in_reach(kit, realm)}
        tiles = {key: kit.parts.knowledge[key] for key, price in prices.items() if powers.can_pay(realm, price)}
        return [
            (key, f"{one.name}, {amounts(prices[key])}: {abilities_text(one.abilities)}") for key, one in tiles.items()
        ]

    def advisors(self) -> list[Row]:
        realm = self.view.realm
        if self.view.round not in (ADVISOR_ROUND, QUEST_ROUND) or self.view.phase != "round":
            return []
        return [
            (one, milestones.advisor_text(self.kit, realm.faction, one))
            for one in ADVISORS
            if one not in realm.advisors
        ]

    def notes(self) -> list[str]:
        """Offers, and choices made in advance."""
        me = self.view.me
        notes = [self._offer(offer) for offer in self.view.offers]
        if me.plan.hoped_for:
            notes.append("Your cards and treasury are shown as they will be if those trades settle.")
        if me.always:
            notes.append(
                "Standing orders: "
                + ", ".join(f"“{self._named(text)}”" for text in me.always.values())
                + ", each round."
            )
        if waiting := [f"“{verb} {' '.join(wishes)}”" for verb, wishes in self._waiting_wishes().items()]:
            notes.append(f"Still in force from your earlier orders: {listed(waiting)}.")
        if me.realm.caravan and me.realm.caravan.due == self.view.round and len(me.realm.routes) < caravans.ROUTE_SLOTS:
            notes.append("Your caravan comes home this round. A “route” line says which trade route it should open.")
        return notes

    def _waiting_wishes(self) -> dict[str, list[str]]:
        me, is_early = self.view.me, self.view.round <= QUEST_ROUND
        wishes = {verb: me.plan.lists.get(verb, []) for verb in LASTING_WISHES if is_early or verb == "route"}
        wishes["advisor"] = [one for one in wishes.get("advisor", ()) if one not in me.realm.advisors]
        replaced = (*me.always, *me.plan.given)
        return {
            verb: one for verb, one in wishes.items() if one and verb not in replaced and self.view.phase == "round"
        }

    def glossary(self) -> str:
        """For the first two mails only."""
        if self.view.round > 1:
            return ""
        return (
            "Mat is material, sup is supply and pop is population. Det is determination, which adds to your dice in "
            "a raid. Two silver make one gold. An Artisan counts as any one icon."
        )

    def _named(self, order: str) -> str:
        seat = next((seat for seat in range(len(self.names)) if seat_name(seat) in order), None)
        return order if seat is None else order.replace(seat_name(seat), self.names[seat])

    def _offer(self, offer: Offer) -> str:
        terms = trades.terms_text(self.kit, offer)
        status: str = "not answered" if offer.status in ("open", "passed") else offer.status
        if offer.partner == self.view.realm.seat:
            return f"Offer {trades.offer_id(offer)} from {self.names[offer.proposer]}, {terms}: {status}."
        status = "goes out next round" if offer.round > self.view.round and trades.is_live(offer) else status
        repeat = " New orders must repeat it." if offer.in_script and trades.is_live(offer) else ""
        return f"Your offer to {self.names[offer.partner]}, {terms}: {status}.{repeat}"

    # The table

    @cached_property
    def kingdoms(self) -> list[Kingdom]:
        """In rank order. The reader's is as the reader's own orders leave it."""
        view = self.view
        realms = [view.realm if view.reader and view.realm.seat == seat else view.realms[seat] for seat in view.rank]
        return [Kingdom(self.kit, view, realm, self.names[realm.seat]) for realm in realms if realm.faction]

    @cached_property
    def mine(self) -> Kingdom | None:
        return next((one for one in self.kingdoms if one.is_reader and self.is_playing), None)

    @cached_property
    def years(self) -> list[Year]:
        events, view = self.kit.parts.events, self.view
        return [
            Year(n, events[key] if key else None, bool(key) and n > view.revealed)
            for n, key in enumerate(view.events, 1)
        ]

    def looming(self) -> list[Row]:
        rows = []
        for one in self.view.looming:
            event = self.kit.parts.events[one.event]
            assert event.siege is not None
            siege = event.siege
            loot = f"{siege.middle} takes {amounts(siege.rewards)}, " if one.has_rewards else ""
            rows.append(
                (
                    f"{one.event} {event.name}",
                    f"threat +{event.threat}. Siege by {siege.units}: {loot}{siege.top} defeats it",
                )
            )
        return rows

    def market(self) -> Counter[str]:
        return Counter(self.kit.route_of[token] for token in self.view.market)

    def table_rows(self) -> list[Row]:
        kit, view = self.kit, self.view
        secret = "" if kit.foresees_publicly else " (only you know)"
        past = ", ".join(f"{one.number} {one.event.name}" for one in self.years if one.event and not one.is_foreseen)
        rows = [("Past years", past)]
        rows += [
            (f"Round {one.number}", f"{one.event.name}, {event_text(one.event)}{secret}")
            for one in self.years
            if one.event and one.is_foreseen
        ]
        rows += [("Looming", f"{name}: {text}") for name, text in self.looming()]
        routes = [
            f"{n} {kind} ({abilities_text(kit.parts.routes[kind].abilities)})" for kind, n in self.market().items()
        ]
        rows += [
            ("Routes left", ", ".join(routes)),
            ("Cards", f"{view.deck_size} in the deck, {len(view.discards)} discarded"),
        ]
        if kit.is_solo:
            cards = ", ".join(f"{card} {'/'.join(side.name for side in kit.sides_of(card))}" for card in view.regent)
            rows += [("The Regent", f"{self.regent_plan()}. Holds {cards or 'nothing'}")]
        return [row for row in rows if row[1]]

    def regent_plan(self) -> str:
        plans = {"attack": "Raids you", "defend": "Defends", "work": "Rests"}
        plan = f"{plans[regent.stance(self.view.round)]} this round, with {listed(regent.dice(self.view.round))} dice. "
        return f"{plan * (self.view.phase == 'round')}You need {self.kit.solo_target} points"
