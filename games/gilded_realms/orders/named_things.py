"""The plain words for the cards, provinces, advisors and offers of a position."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from games.gilded_realms.rules import actions, powers, trades, upgrades, year
from games.gilded_realms.rules.components import ICON_OF, Ability
from games.gilded_realms.rules.log_words import PROVINCE_NAMES
from games.gilded_realms.rules.view import View
from pbem.engine import Thing, any_of, seat_name

_ORDINALS = ("first", "second", "third/last")
_PROVINCES = {
    "agr": "farming/farms/farm/farmland/agri/agricultural",
    "twn": "town/towns",
    "res": "resource",
    "mil": "army",
    "inf": "influence",
}
_WORKPLACES = {"agr": "fields/land", "res": "mines/quarries"}
_GAINS = {
    "mat": "mat/material",
    "sup": "sup/supply/supplies",
    "ready": "pop/population [readied] | ready",
    "draw": "[extra] card/cards | draw",
}
_GOALS = {
    "routes": "[trade] route/routes",
    "knowledge": "knowledge",
    "army": "army/units [units]",
    "gem": "gem/gems [token]",
    "campaigns": "campaign/campaigns",
    "every": "[every/all] province/provinces",
    "forts": "fort/forts/fortification/fortifications",
}
_QUEST = "quest/mission/goal/one"
_HAS = "[what/where] [with/about/for/need/needs/wants/requires/gives/gets/getting/starts/upgrades]"
_TALENTS = {
    "study": "knowledge/learning/scholar/scholars/study/research",
    "attack": "raid/raiding/raider/raiders/military/war/warlike/fighting",
    "sup": "farming/farmer/farmers/supply/peaceful",
    "spawn": "market/trading/trader/traders/merchant/merchants",
}
_CARAVAN_LOAD = 4


def things(view: View) -> Iterator[Thing]:
    config = view.config
    if view.phase == "setup":
        yield from _founding(view)
        return
    yield from _cards(view)
    for province, name in PROVINCE_NAMES.items():
        names = f"{province}/{name}/{_PROVINCES[province]}"
        level = view.realm.levels[province] + 1
        yield Thing(
            "province", province, names, f"[level/lvl/lv/tier] {level} | from [level] {level - 1} to [level] {level}"
        )
        is_only_order = view.phase == "final"
        yield Thing(
            "raised",
            province,
            names if is_only_order else f"{province}/{name}/{_PROVINCES[province]} to/level {level}",
            f"[level] {level}",
        )
        yield Thing("workplace", province, f"{names} | {_WORKPLACES.get(province, '')}")
    for key, tile in config.knowledge.items():
        price = actions.tile_price(config, view.realm, key).get("gold")
        yield Thing("tile", key, f"{any_of(key, tile.name)} | the {price} gold")
        if key in view.realm.knowledge or _products(tile.abilities):  # it may be learned and used in one mail
            yield Thing("source", key, any_of(key, tile.name), "tile/knowledge")
            yield Thing("product", key, _products(tile.abilities), f"{any_of(key, tile.name)} | 1/last/more/extra")
    for looming in view.looming:
        name = config.events[looming.event].name
        yield Thing("threat", looming.event, any_of(looming.event, name, name.split()[-1], "looming"))
    for route in config.routes:
        yield Thing("route", route, any_of(route))
    for material in range(_CARAVAN_LOAD + 1):
        lots = [f"{count} {good}" for count, good in ((material, "mat"), (_CARAVAN_LOAD - material, "sup")) if count]
        yield Thing("whole_load", " ".join(lots))
    in_store = " ".join(f"{view.realm.treasury[good]} {good}" for good in ("mat", "sup") if view.realm.treasury[good])
    yield Thing("whole_load", in_store, "all material/materials and supplies | all goods | everything [i] [have]")
    yield from (Thing("reward", reward) for reward in ("gold", "goods", "pop"))
    yield from _as_much_as_possible(view)
    yield Thing("hungry", str(view.realm.exhausted), "all/everyone/everybody")
    yield from _people(view)
    yield from _asked_about(view)


def _as_much_as_possible(view: View) -> Iterator[Thing]:
    config, realm = view.config, view.realm
    if room := min(powers.fort_capacity(config, realm) - realm.forts, realm.treasury["mat"]):
        yield Thing("forts", str(room), "max/maximum [out] | fully | as many/much [as] [possible] | to full")
    if determination := realm.treasury["det"]:
        yield Thing(
            "det",
            f"det {determination}",
            "[spend/use/add/throw] all/my [point/points] det/determination [point/points]",
        )
    if view.phase == "final":  # at any other time, this round's builds would change what is ready
        ready = [one for one in PROVINCE_NAMES if upgrades.ways_to_pay(config, realm, one, view.round)]
        names = f"them | both | everything/all/whatever [i] [can] | {len(ready)} [upgrades] | everything possible"
        if ready:
            yield Thing("all_ready", "; upgrade ".join(ready), names, "[is/are] ready/available | upgrades | both")


def _asked_about(view: View) -> Iterator[Thing]:
    """Only in answer to the question can a boon's option or a route be named with no more said."""
    if view.phase == "route":
        yield from (Thing("opened", route, any_of(route)) for route in view.config.routes)
    elif view.phase == "boon":
        for letter, place, option in zip("ab", _ORDINALS, year.revealed_event(view).options, strict=False):
            gains = " | ".join(f"[{count}] {_GAINS.get(kind, kind)}" for kind, count in option.items())
            yield Thing("granted", letter, f"option/boon {letter} | {place} [one] | {gains}")
        yield Thing("granted", "b", "b")  # a bare “a” is only an article


def _founding(view: View) -> Iterator[Thing]:
    config = view.config
    for key, faction in config.factions.items():
        talents = [_TALENTS[one] for power in faction.core[0] for one in (*power.do, *power.mod) if one in _TALENTS]
        called = [
            any_of(key, faction.name, *faction.name.split()),
            *(f"{one} faction/lot/people | faction/one {_HAS} [cheap/cheaper] {one}" for one in talents),
        ]
        called += [f"the {one}" for one in talents]
        if [one.pop for one in config.factions.values()].count(faction.pop) == 1:
            called.append(f"faction/one {_HAS} {faction.pop} pop/population/people")
        yield Thing("faction", key, " | ".join(called))
    for key, quest in config.quests.items():
        names, traits = [key, f"quest [number] {key[1:]}"], ["of the 3 | listed/shown/offered"]
        if key in view.me.quests:
            province = f"[free] {PROVINCE_NAMES[quest.upgrade]}/{_PROVINCES[quest.upgrade]}"
            about = [province, *(f"[{count}] {_GOALS[goal]}" for goal, count in quest.goal.items() if goal in _GOALS)]
            names += [f"{words} {_QUEST}" for words in (_ORDINALS[view.me.quests.index(key)], *about)]
            names += ["quest/mission/goal", *(f"one {_HAS} {words}" for words in about)]
            traits += [*about, _HAS, "upgrade | [must] [be] level 1 | has/have to be/reach level 1"]
        yield Thing("quest", key, " | ".join(names), " | ".join(traits))
    for card in view.pool:
        yield Thing("drafted", card, f"{_card_names(view, card)} | {card[1:]}")
    for key, side in config.sides.items():
        if len(pair := [card for card in view.pool if key in config.faces(card)]) == 2:
            yield Thing("drafted", " ".join(pair), f"2/both {any_of(side.name)}")
    for icon in ICON_OF.values():
        if cards := [card for card in view.pool if any(side.icon == icon for side in config.sides_of(card))]:
            yield Thing("drafted", " ".join(cards), f"{icon} cards [first] | as many {icon} cards [as] [possible]")


def _cards(view: View) -> Iterator[Thing]:
    config, realm, held = view.config, view.realm, view.me.held
    theirs = [card for rival in view.rivals for card in rival.hinterland]
    offered = [card for offer in view.offers for card in offer.gives.cards if card not in held]
    for card in held:
        number = card[1:] if card[2:] else ""  # a single digit is more likely a count
        yield Thing("card", card, f"{_card_names(view, card)} | {number}")
        yield Thing("card_id", card, f"{card} | {number}")
        yield Thing("own_ware", card, _card_names(view, card))
    for card in dict.fromkeys([*theirs, *offered]):
        yield Thing("their_ware", card, _card_names(view, card))
    for card in [*theirs, *view.regent]:
        yield Thing("plunder", card, _card_names(view, card))
    for card in view.regent:
        yield Thing("regents", card, _card_names(view, card))

    buildable = list(dict.fromkeys([*held, *offered, *theirs]))
    for key, side in config.sides.items():
        name = any_of(key, side.name)
        cards = [card for card in buildable if key in config.faces(card)]
        # The side's name is enough for the order language, unless it is on cards that differ.
        is_enough = len({config.faces(card) for card in cards if card in held}) < 2
        for card in cards:
            by_number = f"{card} | {any_of(side.name)} on/from {card[1:]}"
            yield Thing(
                "card_and_side",
                f"{card} {key}",
                by_number if is_enough or card not in held else f"{card} | {name}",
                f"{name} | {side.icon or 'unit'} side | {_whereabouts(view, [card])} | "
                f"on/from/card/number {card[1:]} | "
                f"[in] slot {side.slot}",
            )
        if is_enough:
            yield Thing("card_and_side", key, name, f"{_whereabouts(view, cards)} | [in] slot {side.slot}")
        plural = any_of(_plural(side.name))
        yield Thing("sides", key, f"{name} | {plural}")
        for first, second in combinations([card for card in cards if card in held], 2):
            yield Thing("card", f"{first} {second}", f"2/both {plural}")
            yield Thing(
                "card_and_side",
                f"{first} {key}; build {second} {key}",
                f"2/both/couple [x/lots/units/new] {plural} | 2/both [x/new] {side.name} | {side.name} x 2 | "
                f"{side.name} twice | {plural} on/from both/2 cards | both/2 [hinterland] cards as/into {plural}",
                f"{first} and {second} | {second} and {first} | {first[1:]} and {second[1:]} | from both cards | "
                "with them",
            )
    for key in config.components.wild:
        yield Thing("card_and_side", f"wild {key}", "wild [card]", any_of(key, config.sides[key].name))
        yield Thing("wild_side", key, any_of(key, config.sides[key].name))

    built = [*realm.territory, *realm.army, *(piece for slot in realm.queue for piece in slot)]
    sides = {piece.side for piece in built} | {side for card in buildable for side in config.faces(card)}
    for key in sorted(sides | set(config.components.wild)):
        for kind in ("piece", "source", "shield"):
            yield Thing(kind, key, any_of(key, config.sides[key].name))
        yield Thing("piece", f"{key} {key}", f"2/both {config.sides[key].name}")
    slots = {side: config.sides[side].slot for card in held for side in config.faces(card)}
    slots |= {piece.side: realm.slot_of(piece) for piece in realm.queued}
    for key, slot in slots.items():  # the queue moves on by one step before anything is rushed
        yield Thing("unfinished", f"{key} {max(1, slot - 1)}", any_of(key, config.sides[key].name))
    for card, faces in [
        *((piece.card, [piece.side]) for piece in built),
        *((card, config.faces(card)) for card in held),
    ]:
        yield Thing("unit", card, any_of(card, *faces, *(config.sides[face].name for face in faces)))
        for kind in ("piece", "source", "shield"):
            yield Thing(kind, card, card, any_of(*(config.sides[face].name for face in faces)))


def _people(view: View) -> Iterator[Thing]:
    config = view.config
    if faction := config.factions.get(view.realm.faction):
        yield Thing("advisor", "cmd", any_of("cmd", "commander", config.sides[faction.commander].name))
        for key, advisor in (("a1", faction.a1), ("a2", faction.a2)):
            yield Thing("advisor", key, any_of(key, advisor.name))
            yield Thing("source", key, any_of(key, advisor.name), "advisor/adviser")
            yield Thing(
                "product", key, _products(advisor.abilities), f"{any_of(key, advisor.name)} | 1/last/more/extra"
            )
        core_actions = [ability for level in faction.core for ability in level]
        yield Thing("product", "core", _products(core_actions), "core [advisor/adviser] | 1/more/extra/new")
    yield Thing("source", "core", "core | faction/main/guild advisor/ability/power", "advisor/adviser")
    if config.is_solo:
        yield Thing("rival", "regent", "regent")
    for rival in view.rivals:
        name = config.factions[rival.faction].name
        yield Thing("rival", seat_name(rival.seat), any_of(rival.faction, name, *name.split()), seat=rival.seat)
    for offer in view.offers:
        if offer.partner == view.realm.seat and trades.is_live(offer):
            yield Thing(
                "offer",
                trades.offer_id(offer),
                f"{trades.offer_id(offer)} | offer/trade/deal/proposal/swap [{offer.number}]",
                seat=offer.proposer,
            )


def _plural(name: str) -> str:
    if name.endswith(("s", "men")):
        return name
    return f"{name[:-1]}ies" if name.endswith("y") else f"{name}s"


def _whereabouts(view: View, cards: Sequence[str]) -> str:
    return " | ".join("hinterland" if card in view.realm.hinterland else "hand/new" for card in cards)


def _card_names(view: View, card: str) -> str:
    return any_of(card, *view.config.faces(card), *(side.name for side in view.config.sides_of(card)))


def _products(abilities: Sequence[Ability]) -> str:
    """What the actions among these abilities make, as in “buy a gem”."""
    made = {gain for ability in abilities if ability.on == "act" for gain in ability.do}
    return " | ".join(words for gain, words in (("gem", "gem"), ("spawn", "market")) if gain in made)
