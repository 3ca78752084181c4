"""Preferences for choices that would otherwise interrupt a round."""

from collections.abc import Callable, Iterable
from functools import partial

from games.gilded_realms.orders import war_orders
from games.gilded_realms.orders.command_parts import Check, Order, first_objection, in_script
from games.gilded_realms.orders.vocabulary import RESOURCE_ALIASES, lexicon, words
from games.gilded_realms.rules import milestones, stances, timing, wishes, year
from games.gilded_realms.rules.campaigns import pick
from games.gilded_realms.rules.caravans import NO_ROUTE
from games.gilded_realms.rules.config import ADVISORS
from games.gilded_realms.rules.invasions import WORTH
from games.gilded_realms.rules.log_words import abilities_text, amounts, card_name, for_faction, piece_name
from games.gilded_realms.rules.view import View
from pbem.engine import Ask, Command, Vocabulary

Wishes = Callable[[View, Ask], list[str]]
WhyNot = Callable[[str], str | None]

_BOONS = words(
    "a, b or what you want, such as “gem”",
    ("a", "b", "gold", "mat", "sup", "gem", "ready", "draw"),
    {**RESOURCE_ALIASES, "pop": "ready", "cards": "draw", "card": "draw"},
)
_BOON_LABELS = {"a": "Option A", "b": "Option B", "ready": "readied pop", "draw": "extra cards"}
_SHIELD_LABELS = {"units": "Any units", "forts": "Fortifications", "none": "Nothing"}
_REWARDS = words("gold, goods or pop", milestones.REWARDS)


def _ranking(
    ask: Ask,
    prompt: str,
    vocabulary: Vocabulary[str],
    candidates: Callable[[], Iterable[str]],
    label: Callable[[str], str],
    why_not: WhyNot = lambda _: None,
) -> list[str]:
    return ask.some(
        prompt,
        vocabulary,
        candidates=candidates,
        why_not=lambda wish, chosen: f"The line has {wish} twice." if wish in chosen else why_not(wish),
        label=label,
    )


def _ask_factions(view: View, ask: Ask) -> list[str]:
    def label(key: str) -> str:
        faction = view.config.factions[key]
        return f"{faction.name}: {for_faction(view.config, key, abilities_text(faction.core[0]))}"

    factions = lexicon(view.config).factions
    return _ranking(ask, "Which faction would you like most? Then next?", factions, factions.values, label)


def _ask_quest(view: View, ask: Ask) -> list[str]:
    def label(key: str) -> str:
        return f"{key}: {milestones.quest_text(view.config, key)}"

    quests = lexicon(view.config).quests
    return [ask.one("Keep which?", quests, why_not=partial(wishes.why_not_quest, view), label=label)]


def _rank_cards(view: View, ask: Ask, prompt: str, cards: Callable[[], list[str]], why_not: WhyNot) -> list[str]:
    return _ranking(ask, prompt, lexicon(view.config).cards, cards, partial(card_name, view.config), why_not)


def _ask_draft(view: View, ask: Ask) -> list[str]:
    prompt = "Which card do you want most? Then next?"
    return _rank_cards(view, ask, prompt, lambda: view.pool, partial(wishes.why_not_draft, view))


def _ask_held(prompt: str, other_verb: str, view: View, ask: Ask) -> list[str]:
    return _rank_cards(view, ask, prompt, lambda: view.me.held, partial(wishes.why_not_held, view, other_verb))


def _ask_routes(view: View, ask: Ask) -> list[str]:
    def label(key: str) -> str:
        return "No route" if key == NO_ROUTE else f"{key}: {abilities_text(view.config.routes[key].abilities)}"

    routes = lexicon(view.config).routes
    return _ranking(
        ask, "Which route, for preference?", routes, routes.values, label, partial(wishes.why_not_route, view)
    )


def _ask_boon(view: View, ask: Ask) -> list[str]:
    def label(wish: str) -> str:
        option = year.option_for(year.revealed_event(view), wish) if view.phase == "boon" else None
        return amounts(option) if option else _BOON_LABELS.get(wish, wish)

    def candidates() -> Iterable[str]:
        return ("a", "b") if view.phase == "boon" else _BOONS.values()

    prompt = "What would you like from a boon?"
    return _ranking(ask, prompt, _BOONS, candidates, label, partial(wishes.why_not_boon, view))


def _ask_shields(view: View, ask: Ask) -> list[str]:
    return _ranking(
        ask,
        "What may be used for shields, in order?",
        lexicon(view.config).shields,
        lambda: [*_SHIELD_LABELS, *(unit.card for unit in view.realm.army)],
        lambda wish: _SHIELD_LABELS.get(wish) or piece_name(view.config, *pick([wish], view.realm.army)),
    )


def _ask_payment(view: View, ask: Ask) -> list[str]:
    def label(wish: str) -> str:
        if wish in WORTH:
            return f"{wish} ({WORTH[wish]} damage each)"
        return piece_name(view.config, *pick([wish], view.realm.territory))

    def candidates() -> list[str]:
        return [*WORTH, *(piece.card for piece in view.realm.territory)]

    return _ranking(ask, "Pay for damage with what first?", lexicon(view.config).payments, candidates, label)


def _ask_advisors(view: View, ask: Ask) -> list[str]:
    def why_not(name: str) -> str | None:
        if name in appointees and appointees[name][0] != view.realm.faction:
            return f"The {name.title()} serves the {view.config.factions[appointees[name][0]].name} (GIL-74)."
        return None

    appointees = lexicon(view.config).appointees
    names = _ranking(
        ask,
        "Whom do you want?",
        lexicon(view.config).advisors,
        lambda: [advisor for advisor in ADVISORS if advisor not in view.realm.advisors],
        lambda advisor: milestones.advisor_text(view.config, view.realm.faction, advisor),
        why_not,
    )
    return [appointees[name][1] if name in appointees else name for name in names]


def _ask_reward(view: View, ask: Ask) -> list[str]:
    def label(reward: str) -> str:
        return amounts(milestones.reward_gains(view.config, view.realm, reward)) if view.realm.quest else reward

    return [ask.one("Which reward, if you fulfil your quest?", _REWARDS, label=label)]


def _ask_guard(view: View, ask: Ask) -> int:
    return war_orders.ask_det(ask, "How much determination against each raid, at most?", lambda: 3)


def _wish(label: str, usage: str, example: str, summary: str, dialogue: Wishes, *checks: Check) -> Order:
    """An order that only notes a list of preferences, for the rules to consult later."""
    verb = usage.split()[0]
    return Command(
        verb=verb,
        label=label,
        usage=usage,
        example=example,
        summary=summary,
        dialogue=dialogue,
        effect=in_script(lambda table, player, ranked: player.plan.note_wishes(verb, ranked)),
        why_not=first_objection(*checks, partial(timing.only_once, verb)),
    )


def declare_setup() -> list[Order]:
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
    return [_wish(*row, timing.in_setup) for row in rows]


def declare() -> list[Order]:
    step_4, later = (timing.in_action_phase, timing.after_progress), (timing.in_round, timing.after_progress)
    return [
        _wish(
            "Choose which cards to keep",
            "keep CARDS",
            "keep c27 c56",
            "The unbuilt cards to keep, best first, if they do not all fit in your hinterland.",
            partial(_ask_held, "Keep which first?", "discard"),
            *step_4,
        ),
        _wish(
            "Discard cards",
            "discard CARDS",
            "discard e41",
            "Throw unbuilt cards away, although there may be room for them.",
            partial(_ask_held, "Discard which?", "keep"),
            *step_4,
        ),
        _wish(
            "Choose an advisor",
            "advisor cmd|a1|a2",
            "advisor cmd",
            "Whom you appoint at the end of rounds 3 and 6. By default the commander comes first.",
            _ask_advisors,
            *later,
            timing.before_last_milestone,
        ),
        _wish(
            "Choose the quest's reward",
            "reward gold|goods|pop",
            "reward gold",
            "What you take for a fulfilled quest in round 6.",
            _ask_reward,
            *later,
            timing.before_last_milestone,
        ),
        _wish(
            "If the caravan returns: choose a route",
            "route ROUTES",
            "route gem gold",
            "The trade routes that your caravan should prefer when it comes home, or “none”.",
            _ask_routes,
            partial(timing.ahead_or_when_asked, "route"),
        ),
        _wish(
            "If a boon comes: choose an option",
            "boon a|b|WISHES",
            "boon gem mat gold",
            "Which option you take if the year brings a boon. The default is the first.",
            _ask_boon,
            partial(timing.ahead_or_when_asked, "boon"),
        ),
        _wish(
            "If invaded: choose shields",
            "shield units|forts|UNITS|none",
            "shield forts units",
            "What may be used for shields, in order. By default units go first, then fortifications.",
            _ask_shields,
            partial(timing.ahead_or_when_asked, "pause"),
        ),
        _wish(
            "If invaded: choose how to pay",
            "pay gold|mat|sup|pop|gem|card|CARDS",
            "pay gold pop card",
            "What pays for damage first. The default order is gold, mat, sup, pop, gem, card.",
            _ask_payment,
            partial(timing.ahead_or_when_asked, "pause"),
        ),
        Command(
            verb="guard",
            label="If raided: spend determination",
            usage="guard N",
            example="guard 1",
            summary="The most determination to spend against each raid. By default 1, if there is anything to steal.",
            dialogue=_ask_guard,
            effect=in_script(stances.guard),
            why_not=first_objection(*later, partial(timing.only_once, "guard")),
        ),
        Command(
            verb="pass",
            label="Do nothing this time",
            summary="Orders with nothing in them, so that every default applies.",
            effect=in_script(lambda table, player, _: player.plan.given.append("pass")),
            why_not=timing.alone,
        ),
    ]
