"""What the templates and the picture show, worked out once from a view."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from games.gilded_realms import (
    actions,
    caravans,
    dice,
    flow,
    milestones,
    powers,
    regent,
    scoring,
    trades,
    upgrades,
    year,
)
from games.gilded_realms.components import DICE, ICON_OF, PROVINCES, WORKPLACES, Ability, Event, Province, Side
from games.gilded_realms.forecast import Forecast, forecast
from games.gilded_realms.invasions import POP_THREAT
from games.gilded_realms.kit import ADVISOR_ROUND, ADVISORS, COMMANDER, QUEST_ROUND, Kit
from games.gilded_realms.state import LASTING_WISHES, Offer, Piece, Player, Realm
from games.gilded_realms.view import View
from games.gilded_realms.wish_orders import quest_text
from games.gilded_realms.wording import (
    PROVINCE_NAMES,
    abilities_text,
    amounts,
    counted,
    event_text,
    for_faction,
    listed,
    piece_name,
    side_text,
)
from pbem.engine import seat_name

Row = tuple[str, str]
"""A label and what stands beside it."""

_RAIDS = "The higher roll wins. A raider who wins takes 2 goods from a caravan, or 1 hinterland card, and nothing built"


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
    brings: str
    order: str
    """What would raise it once the queue has moved."""
    lacking: str
    missing: dict[str, int]


@dataclass(frozen=True)
class Year:
    number: int
    event: Event | None
    is_foreseen: bool


def _works_at_the_end(ability: Ability) -> bool:
    return ability.on in ("convert", "act", "upgrade") or not ability.mod.keys().isdisjoint(("gems", "feed", "goods"))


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

    def powers(self) -> list[Row]:
        kit, realm = self.kit, self.realm
        rows: Counter[Row] = Counter()
        for name, key in powers.sources(kit, realm):
            lasting = [one for one in kit.powers[key] if one.on != "now"]
            if lasting and name not in (*realm.routes, COMMANDER):
                label = "Core advisor" if name == powers.CORE else powers.source_name(kit, realm, name)
                how = f". Send “use {name}”" * any(one.on == "act" for one in lasting)
                rows[label, for_faction(kit, realm.faction, abilities_text(lasting)) + how] += 1
        return [(label if count == 1 else f"{count} × {label}", text) for (label, text), count in rows.items()]

    def _reserve(self) -> str:
        sides = Counter(self.kit.parts.factions[self.realm.faction].reserve[card] for card in self.realm.reserve)
        return ", ".join(
            f"{count} × {side.name} (slot {side.slot}: {side_text(side)})"
            for side, count in ((self.kit.sides[key], count) for key, count in sides.items())
        )

    def _idle_caravan(self) -> str:
        kit, treasury = self.kit, self.realm.treasury
        can_leave = self.view.round < kit.rounds and treasury["mat"] + treasury["sup"] >= kit.least_load
        return f"at home. Sent with {actions.FULL_LOAD} goods, it brings back gold and a trade route" * can_leave

    def rows(self) -> list[Row]:
        """The reader's own hinterland, provinces and powers are shown at greater length elsewhere."""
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
            ("Caravan", self.caravan() or (self._idle_caravan() if is_brief else "")),
            ("Routes", ", ".join(kit.route_of[token] for token in realm.routes)),
            ("Powers", "" if is_brief else ", ".join(filter(None, (advisors, tiles)))),
            ("In reserve", self._reserve() if is_brief else ""),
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
    rank_note = "Rank is the order of play, set by influence. Points decide who wins, and rank only breaks a tie."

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
            power = for_faction(self.kit, key, abilities_text(faction.core[0]))
            rows.append((key, f"{faction.name}: {power}. Starts with {start}.{quest}"))
        return rows

    # The reader's round

    @cached_property
    def cards(self) -> list[Card]:
        me = self.view.me
        hoped_for = [card for bundle in me.plan.hoped_for for card in bundle.cards]
        notes = dict.fromkeys(me.realm.hinterland, "hinterland") | dict.fromkeys(hoped_for, "if traded")
        can_matter = self.view.phase != "final" or self.kit.is_epic  # a capstone scores unbuilt
        return [self.card(card, notes.get(card, "")) for card in me.held if can_matter]

    @cached_property
    def _after_progress(self) -> Player:
        me = self.view.me.copy()
        if self.view.phase == "round" and not me.plan.has_progressed:
            actions.progress(self.kit, me)
        return me

    def building_note(self) -> str:
        kit, view, realm = self.kit, self.view, self.view.realm
        room = f"Your hinterland keeps {powers.stat(kit, realm, 'hinterland')} unbuilt cards, face up."
        if view.phase != "round" or view.me.plan.has_progressed:
            return room
        arriving = listed(piece_name(kit, piece) for piece in realm.queue[0])
        coming = f" Arriving this round: {arriving}." if realm.queue[0] else ""
        extra = powers.stat(kit, realm, "extra")
        timing = "A side built in slot 1 is ready this round, and one in slot 2 the next."
        price = (
            f"An extra build costs {extra} mat and exhausts 1 pop, which adds {POP_THREAT} to your threat until fed."
        )
        return f"{timing} {price} {room}{coming}"

    @cached_property
    def provinces(self) -> list[ProvinceFacts]:
        return [self._province(province) for province in PROVINCES]

    def _province(self, province: Province) -> ProvinceFacts:
        kit, realm = self.kit, self._after_progress.realm
        level = realm.levels[province]
        cost, order, lacking, brings = upgrades.next_cost(kit, realm, province), "", "", ""
        missing: dict[str, int] = {}
        if cost:
            paid = upgrades.payment(kit, realm, province)
            missing, brings = paid.missing, self._brings(province, level + 1)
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
        gives = self._gives(province, level)
        return ProvinceFacts(province, name, ICON_OF[province], level, gives, price, brings, order, lacking, missing)

    def _gives(self, province: Province, level: int) -> str:
        figures = self.kit.parts.levels[level]
        if province in WORKPLACES:
            return f"{amounts(figures.income[province].base)} a round"
        return "rank and core advisor" if province == "inf" else counted(figures.shields, "shield")

    def _brings(self, province: Province, level: int) -> str:
        levels = self.kit.parts.levels
        points = counted(levels[level].points - levels[level - 1].points, "point")
        if self.view.phase == "final":
            return points
        if province != "inf":
            return f"{points} and {self._gives(province, level)}"
        is_core_raised = level < len(self.kit.parts.factions[self.view.realm.faction].core)
        return listed([points, "rank", *["a better core advisor"] * is_core_raised])

    @cached_property
    def forecast(self) -> Forecast | None:
        is_due = self.is_playing and self.view.phase in ("round", "pause")
        return forecast(self.kit, self.view, self._after_progress) if is_due else None

    def work_bonuses(self) -> str:
        kit, realm = self.kit, self.view.realm
        bonuses = (f"“work {one}” adds {amounts(year.work_bonus(kit, realm, one))}" for one in WORKPLACES)
        return f"At harvest, {'; '.join(bonuses)}"

    def tiles(self) -> list[Row]:
        kit, realm = self.kit, self._after_progress.realm
        prices = {key: actions.tile_price(kit, realm, key) for key in actions.tiles_in_reach(kit, realm)}
        tiles = {key: kit.parts.knowledge[key] for key, price in prices.items() if powers.can_pay(realm, price)}
        return [
            (key, f"{one.name}, {amounts(prices[key])}: {abilities_text(one.abilities)}")
            for key, one in tiles.items()
            if self.view.phase != "final" or any(map(_works_at_the_end, one.abilities))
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

    def rewards(self) -> str:
        kit, realm = self.kit, self.view.realm
        if self.view.round != QUEST_ROUND or self.view.phase != "round":
            return ""
        choices = (
            f"“reward {one}” ({amounts(milestones.reward_gains(kit, realm, one))})" for one in milestones.REWARDS
        )
        return f"If your quest's goal is met after this round's campaigns, you take {listed(choices, 'or')}."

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
        if trades.is_live(offer) and (card := self.view.card_gone(offer)):
            status = f"it cannot settle, as {card} is gone"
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
            loot = f"{siege.middle} to take its {amounts(siege.rewards)}, and " if one.has_rewards else ""
            siege_text = f"A siege by {siege.units} units must roll {loot}{siege.top} to defeat it for a gem"
            rows.append((f"{one.event} {event.name}", f"adds {event.threat} to every invasion. {siege_text}"))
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
            f"{n} × {kind} ({abilities_text(kit.parts.routes[kind].abilities)})" for kind, n in self.market().items()
        ]
        rows += [
            ("Routes left", ", ".join(routes)),
            ("Cards", f"{view.deck_size} in the deck, {len(view.discards)} discarded"),
        ]
        if view.phase == "round":
            averages = ", ".join(f"{die} {dice.mean(kit, die):.1f}" for die in DICE)
            rows += [("Dice", f"The colour is a die's strength. On average they roll {averages}"), ("Raids", _RAIDS)]
        if kit.is_solo:
            cards = ", ".join(f"{card} {'/'.join(side.name for side in kit.sides_of(card))}" for card in view.regent)
            rows += [("The Regent", f"{self.regent_plan()}. Holds {cards or 'nothing'}")]
        return [row for row in rows if row[1]]

    def regent_plan(self) -> str:
        plans = {"attack": "Raids you", "defend": "Defends", "work": "Rests"}
        plan = f"{plans[regent.stance(self.view.round)]} this round, with {listed(regent.dice(self.view.round))} dice. "
        return f"{plan * (self.view.phase == 'round')}You need {self.kit.solo_target} points"
