"""The orders of step 3 (GIL-25 to GIL-34, GIL-67)."""

from collections.abc import Callable
from functools import partial

from games.gilded_realms.orders.command_parts import Order, first_objection, in_own_realm, in_script
from games.gilded_realms.orders.vocabulary import LOTS, NUMBER, POP, STEPS, lexicon
from games.gilded_realms.rules import actions, caravans, powers, timing
from games.gilded_realms.rules.actions import Rush
from games.gilded_realms.rules.caravans import FULL_LOAD
from games.gilded_realms.rules.log_words import abilities_text, for_faction, piece_name
from games.gilded_realms.rules.state import GOODS, Lot
from games.gilded_realms.rules.view import View
from pbem.engine import Ask, Command, Numbers, Skip


def _ask_rush(view: View, ask: Ask) -> Rush:
    rush: Rush = []
    why_not = partial(actions.why_not_rush, view, rush)

    def label(name: str) -> str:
        piece = actions.still_to_rush(view.realm, rush, name)[0]
        return f"{piece_name(view.config, piece)}, in slot {view.realm.slot_of(piece)}"

    def cards() -> list[str]:
        return [piece.card for piece in view.realm.queued]

    def ask_steps(name: str) -> int:
        steps = ask.optional(
            "How many steps?", STEPS, skip=Skip("1"), candidates=lambda: (2, 3, 4), why_not=partial(why_not, name)
        )
        return steps or 1

    pieces = lexicon(view.config).pieces
    name: str | None = ask.one("Rush which card?", pieces, candidates=cards, why_not=why_not, label=label)
    while name:
        rush.append((name, ask_steps(name)))
        name = ask.optional("Another too?", pieces, skip=Skip("No"), candidates=cards, why_not=why_not, label=label)
    return rush


def _ask_learn(view: View, ask: Ask) -> str:
    why_not, label = partial(actions.why_not_learn, view), partial(actions.tile_text, view)
    return ask.one("Learn what?", lexicon(view.config).tiles, why_not=why_not, label=label)


def ask_count(ask: Ask, number: Numbers, why_not: Callable[[int], str | None] = lambda _: None) -> int:
    """Left out, it is 1."""
    count = ask.optional(
        "How many?",
        number,
        skip=Skip("1", lambda: why_not(1)),
        candidates=lambda: range(2, 7),
        why_not=lambda count: "Give a number from 1 up." if count < 1 else why_not(count),
    )
    return count or 1


def _ask_feed(view: View, ask: Ask) -> int:
    return ask_count(ask, POP, partial(actions.why_not_feed, view))


def _ask_fortify(view: View, ask: Ask) -> int:
    return ask_count(ask, NUMBER, partial(actions.why_not_fortify, view))


def ask_source(view: View, ask: Ask, why_not: Callable[[str], str | None] = lambda _: None) -> str:
    def label(name: str) -> str:
        [(key, ability), *_] = actions.actions_called(view.config, view.realm, name)
        text = for_faction(view.config, view.realm.faction, abilities_text([ability]))
        return f"{powers.source_name(view.config, view.realm, key)}: {text}"

    return ask.one(
        "Use what?",
        lexicon(view.config).sources,
        candidates=lambda: [key for key, _ in powers.abilities(view.config, view.realm, "act")],
        why_not=why_not,
        label=label,
    )


def _ask_use(view: View, ask: Ask) -> str:
    return ask_source(view, ask, partial(actions.why_not_use, view))


def _ask_cargo(view: View, ask: Ask) -> list[Lot]:
    return ask.some(
        "Load what? Each material sells for a green die of silver, and each supply for a blue one.",
        LOTS,
        candidates=lambda: [(good, count) for good in GOODS for count in range(1, FULL_LOAD + 1)],
        why_not=partial(caravans.why_not_load, view),
        why_not_stop=partial(caravans.why_not_leave, view),
    )


def declare() -> list[Order]:
    in_step_3 = first_objection(timing.in_action_phase, timing.after_progress)
    return [
        Command(
            verb="rush",
            label="Rush the queue",
            usage="rush CARD [STEPS] [CARD [STEPS]]",
            example="rush c78 2",
            summary="Hurry queued cards 1 step, or as many as you say. "
            "2 steps cost 1 material for buildings, or 1 supply for units.",
            dialogue=_ask_rush,
            effect=in_own_realm(actions.rush),
            why_not=in_step_3,
        ),
        Command(
            verb="learn",
            label="Learn knowledge",
            usage="learn TILE",
            example="learn k6",
            summary="Buy a knowledge tile with gold. Its province must have reached the tile's level.",
            dialogue=_ask_learn,
            effect=in_own_realm(actions.learn),
            why_not=in_step_3,
        ),
        Command(
            verb="feed",
            label="Feed exhausted pop",
            usage="feed N",
            example="feed 1",
            summary="Ready exhausted population, for 2 supplies each. "
            "Unfed, each adds 2 to your threat and costs a point at the end.",
            dialogue=_ask_feed,
            effect=in_own_realm(actions.feed),
            why_not=in_step_3,
        ),
        Command(
            verb="fortify",
            label="Fortify",
            usage="fortify N",
            example="fortify 2",
            summary="Turn material into fortifications. Each can be spent for 2 shields in an invasion.",
            dialogue=_ask_fortify,
            effect=in_own_realm(actions.fortify),
            why_not=in_step_3,
        ),
        Command(
            verb="use",
            label="Use an advisor's or tile's action",
            usage="use SOURCE",
            example="use core",
            summary="Take the once-a-round action of an advisor or a tile.",
            dialogue=_ask_use,
            effect=in_own_realm(actions.use),
            why_not=in_step_3,
        ),
        Command(
            verb="caravan",
            label="Send the caravan",
            usage="caravan N mat N sup",
            example="caravan 3 mat 1 sup",
            summary="Send out 4 goods. Next round they are sold, and you gain a trade route.",
            dialogue=_ask_cargo,
            effect=in_script(lambda table, player, lots: caravans.send(player, lots, table.state.round)),
            why_not=first_objection(timing.in_round, timing.after_progress, caravans.why_not_send),
        ),
    ]
