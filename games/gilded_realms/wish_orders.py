"""Preferences for choices that would otherwise interrupt a round, and `always`, which makes an order last."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from games.gilded_realms import action_orders, milestones, war_orders
from games.gilded_realms.campaigns import pick
from games.gilded_realms.components import STANCES
from games.gilded_realms.invasions import WORTH
from games.gilded_realms.kit import ADVISORS, QUEST_ROUND, Kit
from games.gilded_realms.state import LASTING_WISHES, Player, Table
from games.gilded_realms.view import View
from games.gilded_realms.vocabulary import (
    NUMBER,
    POP,
    RESOURCE_ALIASES,
    Check,
    Order,
    after_progress,
    in_action_phase,
    in_round,
    lexicon,
    no_questions,
    order,
    words,
)
from games.gilded_realms.wording import (
    PROVINCE_NAMES,
    abilities_text,
    amounts,
    card_name,
    for_faction,
    listed,
    piece_name,
)
from pbem.engine import Ask, Skip, Vocabulary

Wishes = Callable[[Kit, View, Ask], list[str]]

_BOONS = words(
    "a, b or what you want, such as “gem”",
    ("a", "b", "gold", "mat", "sup", "gem", "ready", "draw"),
    {**RESOURCE_ALIASES, "pop": "ready", "cards": "draw", "card": "draw"},
)
_BOON_LABELS = {"a": "Option A", "b": "Option B", "ready": "readied pop", "draw": "extra cards"}
_SHIELD_LABELS = {"units": "Any units", "forts": "Fortifications", "none": "Nothing"}
_REWARDS = words("gold, goods or pop", milestones.REWARDS)
_OFF = "off"
_LASTING = (*STANCES, "raid", "defer", "guard", "shield", "pay", "boon", "route", "advisor", "reward")
_LASTING += ("feed", "fortify", "use")
_LASTING_VERBS = words("an order that can last", _LASTING)
_LASTING_OR_OFF = words(f"an order that can last ({', '.join(_LASTING)}) or “off”", (*_LASTING, _OFF))


def _ranking(
    ask: Ask,
    prompt: str,
    vocabulary: Vocabulary[str],
    candidates: Callable[[], Iterable[str]],
    label: Callable[[str], str],
    why_not: Callable[[str], str | None] = lambda _: None,
) -> list[str]:
    return ask.some(
        prompt,
        vocabulary,
        candidates=candidates,
        why_not=lambda wish, chosen: f"The line has {wish} twice." if wish in chosen else why_not(wish),
        label=label,
    )


def _ask_factions(kit: Kit, view: View, ask: Ask) -> list[str]:
    def label(key: str) -> str:
        faction = kit.parts.factions[key]
        return f"{faction.name}: {for_faction(kit, key, abilities_text(faction.core[0]))}"

    factions = lexicon(kit).factions
    return _ranking(ask, "Which faction would you like most? Then next?", factions, factions.values, label)


def quest_text(kit: Kit, key: str) -> str:
    quest = kit.parts.quests[key]
    goal = listed(milestones.goal_text(goal, need) for goal, need in quest.goal.items())
    return f"Start with {PROVINCE_NAMES[quest.upgrade]} at level 1, {amounts(quest.treasury)}. Goal: {goal}."


def _ask_quest(kit: Kit, view: View, ask: Ask) -> list[str]:
    def why_not(key: str) -> str | None:
        if kit.prescribes_quests:
            return "At this table each faction has a prescribed quest (GIL-07)."
        return None if key in view.me.quests else f"{key} is not one of the three quests that you drew (GIL-07)."

    return [ask.one("Keep which?", lexicon(kit).quests, why_not=why_not, label=lambda k: f"{k}: {quest_text(kit, k)}")]


def _ask_draft(kit: Kit, view: View, ask: Ask) -> list[str]:
    return _ranking(
        ask,
        "Which card do you want most? Then next?",
        lexicon(kit).cards,
        lambda: view.pool,
        partial(card_name, kit),
        lambda card: None if card in view.pool else f"{card} is not among the cards to draft (GIL-15).",
    )


def _ask_held(prompt: str, other_verb: str, kit: Kit, view: View, ask: Ask) -> list[str]:
    def why_not(card: str) -> str | None:
        if card in view.me.plan.lists.get(other_verb, ()):
            return f"Your “{other_verb}” line has {card} too."
        return None if card in view.me.held else f"{card} is not left in your hand or hinterland by then (GIL-43)."

    return _ranking(ask, prompt, lexicon(kit).cards, lambda: view.me.held, partial(card_name, kit), why_not)


def _ask_routes(kit: Kit, view: View, ask: Ask) -> list[str]:
    def label(key: str) -> str:
        return f"{key}: {abilities_text(kit.parts.routes[key].abilities)}" if key in kit.parts.routes else "No route"

    routes = lexicon(kit).routes
    return _ranking(ask, "Which route, for preference?", routes, routes.values, label)


def _ask_boon(kit: Kit, view: View, ask: Ask) -> list[str]:
    return _ranking(ask, "What would you like from a boon?", _BOONS, _BOONS.values, lambda w: _BOON_LABELS.get(w, w))


def _ask_shields(kit: Kit, view: View, ask: Ask) -> list[str]:
    return _ranking(
        ask,
        "What may be used for shields, in order?",
        lexicon(kit).shields,
        lambda: [*_SHIELD_LABELS, *(unit.card for unit in view.realm.army)],
        lambda wish: _SHIELD_LABELS.get(wish) or piece_name(kit, *pick([wish], view.realm.army)),
    )


def _ask_payment(kit: Kit, view: View, ask: Ask) -> list[str]:
    def label(wish: str) -> str:
        if wish in WORTH:
            return f"{wish} ({WORTH[wish]} damage each)"
        return piece_name(kit, *pick([wish], view.realm.territory))

    def candidates() -> list[str]:
        return [*WORTH, *(piece.card for piece in view.realm.territory)]

    return _ranking(ask, "Pay for damage with what first?", lexicon(kit).payments, candidates, label)


def _ask_advisors(kit: Kit, view: View, ask: Ask) -> list[str]:
    def why_not(name: str) -> str | None:
        if name in appointees and appointees[name][0] != view.realm.faction:
            return f"The {name.title()} serves the {kit.parts.factions[appointees[name][0]].name} (GIL-74)."
        return None

    appointees = lexicon(kit).appointees
    names = _ranking(
        ask,
        "Whom do you want?",
        lexicon(kit).advisors,
        lambda: [advisor for advisor in ADVISORS if advisor not in view.realm.advisors],
        lambda advisor: milestones.advisor_text(kit, view.realm.faction, advisor),
        why_not,
    )
    return [appointees[name][1] if name in appointees else name for name in names]


def _ask_reward(kit: Kit, view: View, ask: Ask) -> list[str]:
    def label(reward: str) -> str:
        return amounts(milestones.reward_gains(kit, view.realm, reward)) if view.realm.quest else reward

    return [ask.one("Which reward, if you fulfil your quest?", _REWARDS, label=label)]


def _ask_guard(kit: Kit, view: View, ask: Ask) -> int:
    return war_orders.ask_det(ask, "How much determination against each raid, at most?", lambda: 3)


def _guard(table: Table, player: Player, count: int) -> None:
    player.plan.guard = count
    player.plan.given.append("guard")


def _in_setup(_: Kit, view: View) -> str | None:
    return None if view.phase == "setup" else "That was settled at setup."


def _before_invasion(kit: Kit, view: View) -> str | None:
    return None if view.phase == "pause" else in_round(kit, view) or after_progress(kit, view)


def _before_last_milestone(_: Kit, view: View) -> str | None:
    return "Advisors and quests were settled in rounds 3 and 6 (GIL-75)." if view.round > QUEST_ROUND else None


def _once(verb: str, _: Kit, view: View) -> str | None:
    return f"Your orders already have a “{verb}” line. Put it all on one." if verb in view.me.plan.given else None


def _wish(kit: Kit, label: str, usage: str, example: str, summary: str, dialogue: Wishes, *checks: Check) -> Order:
    verb = usage.split()[0]

    def note(table: Table, player: Player, wishes: list[str]) -> None:
        player.plan.lists[verb] = wishes
        player.plan.given.append(verb)

    checks += (partial(_once, verb),)
    return order(kit, label, usage, example, summary, dialogue=dialogue, effect=note, checks=checks)


def declare_setup(kit: Kit) -> list[Order]:
    rows: list[tuple[str, str, str, str, Wishes]] = [
        (
            "Choose a faction",
            "faction FACTIONS",
            "faction ky iron",
            "Your favourite factions, best first.",
            _ask_factions,
        ),
        ("Choose your quest", "quest QUEST", "quest q5", "Keep one of your three quests.", _ask_quest),
        (
            "Rank the cards to draft",
            "draft CARDS",
            "draft c22 c7 c41",
            "Rank the face-up cards, best first. You get your best one left, three times.",
            _ask_draft,
        ),
    ]
    return [_wish(kit, *row, _in_setup) for row in rows]


def declare(kit: Kit) -> list[Order]:
    step_4, later = (in_action_phase, after_progress), (in_round, after_progress)
    return [
        _wish(
            kit,
            "Choose which cards to keep",
            "keep CARDS",
            "keep c27 c56",
            "The unbuilt cards to keep, best first, if they do not all fit in your hinterland.",
            partial(_ask_held, "Keep which first?", "discard"),
            *step_4,
        ),
        _wish(
            kit,
            "Discard cards",
            "discard CARDS",
            "discard e41",
            "Throw unbuilt cards away, although there may be room for them.",
            partial(_ask_held, "Discard which?", "keep"),
            *step_4,
        ),
        _wish(
            kit,
            "Choose an advisor",
            "advisor cmd|a1|a2",
            "advisor cmd",
            "Whom you appoint at the end of rounds 3 and 6. By default the commander comes first.",
            _ask_advisors,
            *later,
            _before_last_milestone,
        ),
        _wish(
            kit,
            "Choose the quest's reward",
            "reward gold|goods|pop",
            "reward gold",
            "What you take for a fulfilled quest in round 6.",
            _ask_reward,
            *later,
            _before_last_milestone,
        ),
        _wish(
            kit,
            "If the caravan returns: choose a route",
            "route ROUTES",
            "route gem gold",
            "The trade routes that your caravan should prefer when it comes home, or “none”.",
            _ask_routes,
            *later,
        ),
        _wish(
            kit,
            "If a boon comes: choose an option",
            "boon a|b|WISHES",
            "boon gem mat gold",
            "Which option you take if the year brings a boon. The default is the first.",
            _ask_boon,
            *later,
        ),
        _wish(
            kit,
            "If invaded: choose shields",
            "shield units|forts|UNITS|none",
            "shield forts units",
            "What may be used for shields, in order. By default units go first, then fortifications.",
            _ask_shields,
            _before_invasion,
        ),
        _wish(
            kit,
            "If invaded: choose how to pay",
            "pay gold|mat|sup|pop|gem|card|CARDS",
            "pay gold pop card",
            "What pays for damage first. The default order is gold, mat, sup, pop, gem, card.",
            _ask_payment,
            _before_invasion,
        ),
        order(
            kit,
            "If raided: spend determination",
            "guard N",
            "guard 1",
            "The most determination to spend against each raid. By default 1, if there is anything to steal.",
            dialogue=_ask_guard,
            effect=_guard,
            checks=(*later, partial(_once, "guard")),
        ),
        order(
            kit,
            "Do nothing this time",
            "pass",
            "pass",
            "Orders with nothing in them, so that every default applies.",
            dialogue=no_questions,
            effect=lambda table, player, _: player.plan.given.append("pass"),
            checks=(
                lambda kit, view: "“pass” goes alone, in place of other orders." if view.me.plan.has_begun else None,
            ),
        ),
    ]


def kind_of(order_text: str) -> str:
    """A standing order replaces the one of its kind, and gives way to a script's."""
    verb = order_text.split()[0]
    return war_orders.STANCE if verb in STANCES else order_text if verb == "use" else verb


def declare_always(kit: Kit, others: Sequence[Order]) -> Order:
    commands = {command.verb: command for command in others}

    def in_force(view: View, verb: str) -> list[str]:
        return [kind for kind in view.me.always if kind.split()[0] == kind_of(verb)]

    def dialogue(kit: Kit, view: View, ask: Ask) -> tuple[str, str]:
        verb = ask.one(
            "Which order should hold in every round?",
            _LASTING_OR_OFF,
            label=lambda verb: commands[verb].label if verb != _OFF else "Cancel standing orders",
        )
        if verb == _OFF:
            return _OFF, ask.optional(
                "Which?",
                _LASTING_VERBS,
                skip=Skip("All of them"),
                candidates=lambda: [text.split()[0] for text in view.me.always.values()],
                why_not=lambda verb: None if in_force(view, verb) else f"You have no standing “{verb}” order.",
            ) or ""
        if verb in ("feed", "fortify"):  # what can be afforded is judged anew each round
            action_orders.ask_count(ask, POP if verb == "feed" else NUMBER)
        elif verb == "raid":
            war_orders.ask_raid(kit, view, ask, is_lasting=True)
        elif verb == "use":
            action_orders.ask_source(kit, view, ask)
        else:
            commands[verb].dialogue(view, ask)
        return verb, ask.text("").strip()

    def effect(table: Table, player: Player, action: tuple[str, str]) -> None:
        verb, text = action
        if verb == _OFF:
            kept = [kind for kind in player.always if text and kind.split()[0] != kind_of(text)]
            for kind in LASTING_WISHES:
                if kind in player.always and kind not in kept:  # or its last use would still be waiting
                    player.plan.lists.pop(kind, None)
            player.always = {kind: player.always[kind] for kind in kept}
        else:
            player.always[kind_of(text)] = text
        orders = listed(f"“{text}”" for text in player.always.values()) if player.always else "none"
        table.umpire.tell(player.realm.seat, f"Your standing orders are now: {orders}.")

    return order(
        kit,
        "Give a standing order",
        "always ORDER|off",
        "always shield forts units",
        "Keep a stance, preference, raid, “feed”, “fortify” or “use” in force for every round, even a missed one.",
        dialogue=dialogue,
        effect=effect,
        checks=(lambda kit, view: None if view.realm.faction else "Standing orders can be given from round 1 on.",),
        standing=True,
    )
