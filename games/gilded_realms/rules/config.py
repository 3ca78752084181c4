"""What is fixed for one table: its components, indexed for play, and its options."""

from collections.abc import Iterable, Mapping
from functools import cache

from games.gilded_realms.rules.components import Ability, Components, Faces, Side, Stat
from pbem.engine import Config, Option

ADVISOR_ROUND = 3
QUEST_ROUND = 6
COMMANDER = "cmd"
ADVISORS = (COMMANDER, "a1", "a2")

_SOLO_TARGETS = {"easy": (17, 28), "normal": (21, 34), "hard": (25, 40)}

OPTIONS = (
    Option("mode", "Length", {"standard": "Nine rounds", "epic": "Twelve rounds, with provinces up to level 5"}),
    Option("quests", "Quests", {"chosen": "Keep one of three", "prescribed": "Each faction's first-game quest"}),
    Option(
        "pause",
        "Invasions",
        {
            "off": "Shields and payment are chosen in advance",
            "on": "Those facing damage are asked: about 4 more mails each",
        },
    ),
    Option(
        "boons",
        "Boons",
        {"ahead": "Your option is chosen in advance", "ask": "You are asked once you see it: about 3 more mails each"},
    ),
    Option(
        "routes",
        "Trade routes",
        {
            "ahead": "Your route is chosen in advance",
            "ask": "You are asked once your caravan is home: about 3 more mails each",
        },
    ),
    Option(
        "difficulty",
        "Solo target",
        {
            level: f"{_SOLO_TARGETS[level][0]} points, or {_SOLO_TARGETS[level][1]} in an epic game"
            for level in ("normal", "easy", "hard")
        },
    ),
    Option("load", "A caravan's load", {"four": "Exactly four goods", "any": "One to four goods"}),
    Option("rest", "The quest's pop reward", {"two": "Readies two pop", "all": "Readies all pop"}),
    Option("grey", "Two grey dice go to", {"damaged": "A damaged caravan", "undamaged": "An undamaged caravan"}),
    Option("foresee", "A foreseen event", {"private": "Is seen by one player", "public": "Is shown to all"}),
    Option("harvest", "The last round", {"every": "Has a harvest", "not-last": "Has no harvest"}),
)


@cache
def id_order(card: str) -> tuple[str, int, str]:
    """By letter, then number."""
    return (card[0], int(card[1:]), "") if card[1:].isdigit() else (card[0], 1000 + len(card), card)


def is_wild(card: str) -> bool:
    return card[0] == "w"


class RealmsConfig(Config[Components]):
    def __init__(self, *, players: int, options: Mapping[str, str], components: Components, version: int) -> None:
        super().__init__(players=players, options=options, components=components, version=version)
        self.is_solo = players == 1
        self.is_epic = options["mode"] == "epic"
        self.rounds, self.top_level = (12, 5) if self.is_epic else (9, 3)
        standard_target, epic_target = _SOLO_TARGETS[options["difficulty"]]
        self.solo_target = epic_target if self.is_epic else standard_target
        self.prescribes_quests = options["quests"] == "prescribed"
        self.pauses = options["pause"] == "on"
        self.asks_for_boons, self.asks_for_routes = options["boons"] == "ask", options["routes"] == "ask"
        self.least_load = 4 if options["load"] == "four" else 1
        self.quest_readies_all = options["rest"] == "all"
        self.grey_for_damaged = options["grey"] == "damaged"
        self.foresees_publicly = options["foresee"] == "public"
        self.harvests_last_round = options["harvest"] == "every"

        self.sides, self.levels, self.knowledge = components.sides, components.levels, components.knowledge
        self.factions, self.quests = components.factions, components.quests
        self.events, self.routes = components.events, components.routes
        self.cards = {**components.cards, **(components.epic_cards if self.is_epic else {})}
        self.capstones = {card for card, faces in self.cards.items() if self.sides[faces[0]].icon == "capstone"}
        self.route_of = {token: kind for kind, route in components.routes.items() for token in route.tokens}
        self.powers = self._powers()
        self.lasting_sides = {key for key, side in self.sides.items() if any(one.on != "now" for one in side.abilities)}
        self.mods = {key: _mods_of(abilities) for key, abilities in self.powers.items()}

    def faces(self, card: str) -> Faces:
        return self.components.wild if is_wild(card) else self.cards[card]

    def count_capstones(self, cards: Iterable[str]) -> int:
        return len([card for card in cards if card in self.capstones])

    def sides_of(self, card: str) -> list[Side]:
        return [self.sides[face] for face in self.faces(card)]

    def _powers(self) -> dict[str, tuple[Ability, ...]]:
        """The abilities of all that has any, by side, tile, route token, or faction and advisor."""
        powers = {key: side.abilities for key, side in self.sides.items() if side.abilities}
        powers |= {key: tile.abilities for key, tile in self.knowledge.items()}
        powers |= {token: self.routes[kind].abilities for token, kind in self.route_of.items()}
        for key, faction in self.factions.items():
            powers |= {f"{key} core {level}": abilities for level, abilities in enumerate(faction.core)}
            powers |= {f"{key} a1": faction.a1.abilities, f"{key} a2": faction.a2.abilities}
        return powers


def _mods_of(abilities: tuple[Ability, ...]) -> dict[Stat, int]:
    mods: dict[Stat, int] = {}
    for ability in abilities:
        for stat, amount in ability.mod.items():
            mods[stat] = mods.get(stat, 0) + amount
    return mods
