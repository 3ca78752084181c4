"""The orders of step 3 (GIL-25 to GIL-34, GIL-67)."""

from collections.abc import Callable, Sequence

from games.gilded_realms import actions, powers
from games.gilded_realms.actions import FULL_LOAD, MOST_KNOWLEDGE
from games.gilded_realms.components import Ability
from games.gilded_realms.kit import Kit
from games.gilded_realms.state import GOODS, Lot, Piece, Player, Realm, Table
from games.gilded_realms.view import View
from games.gilded_realms.vocabulary import (
    LOTS,
    NUMBER,
    POP,
    STEPS,
    Order,
    after_progress,
    in_action_phase,
    in_round,
    lexicon,
    order,
)
from games.gilded_realms.wording import (
    PROVINCE_NAMES,
    abilities_text,
    amounts,
    counted,
    for_faction,
    listed,
    piece_name,
)
from pbem.engine import Ask, Numbers, Skip

Rush = list[tuple[str, int]]


def _steps(realm: Realm, rush: Rush) -> dict[Piece, int]:
    steps: dict[Piece, int] = {}
    for name, count in rush:
        steps[_queued_as(realm, name, list(steps))[0]] = count
    return steps


def _queued_as(realm: Realm, name: str, apart_from: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in actions.queued(realm) if name in (piece.card, piece.side) and piece not in apart_from]


def _ask_rush(kit: Kit, view: View, ask: Ask) -> Rush:
    rush: Rush = []

    def meant(name: str) -> list[Piece]:
        return _queued_as(view.realm, name, list(_steps(view.realm, rush)))

    def why_not(name: str, count: int = 1) -> str | None:
        realm, pieces = view.realm, meant(name)
        if not pieces:
            return f"There is no {name} left in your queue to rush by then (GIL-26)."
        slots = {actions.slot_of(realm, piece) for piece in pieces}
        if len(slots) > 1:
            return f"That could be {listed((piece.card for piece in pieces), 'or')}. Name it by its id."
        if not 1 <= count <= min(slots):
            return f"After the queue has moved, {name} is {counted(min(slots), 'step')} from finished (GIL-26)."
        price = actions.rush_price(kit, realm, _steps(realm, [*rush, (name, count)]))
        return powers.why_not_pay(realm, price, "That much rushing", "GIL-26")

    def label(name: str) -> str:
        return f"{piece_name(kit, meant(name)[0])}, in slot {actions.slot_of(view.realm, meant(name)[0])}"

    def cards() -> list[str]:
        return [piece.card for piece in actions.queued(view.realm)]

    def ask_steps(name: str) -> int:
        skip, why_not_steps = Skip("1"), lambda count: why_not(name, count)
        return (
            ask.optional("How many steps?", STEPS, skip=skip, candidates=lambda: (2, 3, 4), why_not=why_not_steps) or 1
        )

    pieces = lexicon(kit).pieces
    name: str | None = ask.one("Rush which card?", pieces, candidates=cards, why_not=why_not, label=label)
    while name:
        rush.append((name, ask_steps(name)))
        name = ask.optional("Another too?", pieces, skip=Skip("No"), candidates=cards, why_not=why_not, label=label)
    return rush


def _ask_learn(kit: Kit, view: View, ask: Ask) -> str:
    def why_not(key: str) -> str | None:
        realm, tile = view.realm, kit.parts.knowledge[key]
        if key in realm.knowledge:
            return f"You already know {tile.name} (GIL-28)."
        if len(realm.knowledge) >= MOST_KNOWLEDGE:
            return f"You have {MOST_KNOWLEDGE} tiles, and that is the most (GIL-28)."
        if realm.levels[tile.province] < tile.level:
            return f"{tile.name} needs {PROVINCE_NAMES[tile.province]} at level {tile.level} (GIL-28)."
        return powers.why_not_pay(realm, actions.tile_price(kit, realm, key), tile.name, "GIL-28")

    def label(key: str) -> str:
        tile = kit.parts.knowledge[key]
        return f"{tile.name}, {amounts(actions.tile_price(kit, view.realm, key))}: {abilities_text(tile.abilities)}"

    return ask.one("Learn what?", lexicon(kit).tiles, why_not=why_not, label=label)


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


def _ask_feed(kit: Kit, view: View, ask: Ask) -> int:
    def why_not(count: int) -> str | None:
        if count > view.realm.exhausted:
            return f"You have {view.realm.exhausted} exhausted pop to feed (GIL-30)."
        return powers.why_not_pay(view.realm, actions.feed_price(kit, view.realm, count), f"Feeding {count}", "GIL-30")

    return ask_count(ask, POP, why_not)


def _ask_fortify(kit: Kit, view: View, ask: Ask) -> int:
    def why_not(count: int) -> str | None:
        realm, capacity = view.realm, powers.fort_capacity(kit, view.realm)
        if realm.forts + count > capacity:
            return f"Your military holds {counted(capacity, 'fortification')}, and you have {realm.forts} (GIL-31)."
        return powers.why_not_pay(realm, {"mat": count}, "That much fortifying", "GIL-31")

    return ask_count(ask, NUMBER, why_not)


def _actions_called(kit: Kit, realm: Realm, name: str) -> list[tuple[str, Ability]]:
    sides = {piece.card: piece.side for piece in realm.territory + realm.army}
    return [(key, one) for key, one in powers.abilities(kit, realm, "act") if name in (key, sides.get(key))]


def _unused(kit: Kit, player: Player, name: str) -> tuple[str, Ability] | None:
    return next((pair for pair in _actions_called(kit, player.realm, name) if pair[0] not in player.plan.used), None)


def ask_source(kit: Kit, view: View, ask: Ask, why_not: Callable[[str], str | None] = lambda _: None) -> str:
    def label(name: str) -> str:
        [(key, ability), *_] = _actions_called(kit, view.realm, name)
        text = for_faction(kit, view.realm.faction, abilities_text([ability]))
        return f"{powers.source_name(kit, view.realm, key)}: {text}"

    return ask.one(
        "Use what?",
        lexicon(kit).sources,
        candidates=lambda: [key for key, _ in powers.abilities(kit, view.realm, "act")],
        why_not=why_not,
        label=label,
    )


def _ask_use(kit: Kit, view: View, ask: Ask) -> str:
    def why_not(name: str) -> str | None:
        found = _unused(kit, view.me, name)
        if not _actions_called(kit, view.realm, name):
            return f"You have no {name} with an action to use (GIL-33)."
        if found is None:
            return "That action works once in a round (GIL-33)."
        if set(found[1].do) == {"spawn"} and not view.realm.reserve:
            return "Your faction has no card left in reserve (GIL-34)."
        return powers.why_not_pay(view.realm, found[1].cost, "That action", "GIL-33")

    return ask_source(kit, view, ask, why_not)


def _use(table: Table, player: Player, name: str) -> None:
    found = _unused(table.kit, player, name)
    assert found is not None
    actions.use(table.kit, player, *found)


def _why_not_caravan(kit: Kit, view: View) -> str | None:
    if view.realm.caravan:
        return f"Your caravan is out, and comes home at the end of round {view.realm.caravan.due} (GIL-67)."
    return "No caravan may leave in the last round (GIL-71)." if view.round == kit.rounds else None


def _ask_cargo(kit: Kit, view: View, ask: Ask) -> list[Lot]:
    load = f"A caravan takes {'exactly' if kit.least_load == FULL_LOAD else 'up to'} {FULL_LOAD} goods"

    def why_not(lot: Lot, chosen: Sequence[Lot]) -> str | None:
        kind, count = lot
        if kind not in GOODS or kind in dict(chosen) or count < 0:
            return "A caravan carries mat and sup. Name each once, with its number (GIL-67)."
        if (total := count + sum(dict(chosen).values())) > FULL_LOAD:
            return f"{load}, and that makes {total} (GIL-67)."
        return powers.why_not_pay(view.realm, {kind: count}, "That load", "GIL-67")

    def why_not_stop(chosen: Sequence[Lot]) -> str | None:
        total = sum(dict(chosen).values())
        return f"{load}, and that is only {total} (GIL-67)." if total < kit.least_load else None

    return ask.some(
        "Load what? Each mat sells for a green die of silver, and each sup for a blue one.",
        LOTS,
        candidates=lambda: [(good, count) for good in GOODS for count in range(1, FULL_LOAD + 1)],
        why_not=why_not,
        why_not_stop=why_not_stop,
    )


def _send_caravan(table: Table, player: Player, lots: list[Lot]) -> None:
    actions.send_caravan(player, {good: dict(lots).get(good, 0) for good in GOODS}, table.state.round)


def declare(kit: Kit) -> list[Order]:
    step_3 = (in_action_phase, after_progress)
    return [
        order(
            kit,
            "Rush the queue",
            "rush CARD [STEPS] [CARD [STEPS]]",
            "rush c78 2",
            "Hurry queued cards 1 step, or as many as you say. 2 steps cost 1 mat for buildings, or 1 sup for units.",
            dialogue=_ask_rush,
            effect=lambda table, player, rush: actions.rush(table.kit, player, _steps(player.realm, rush)),
            checks=step_3,
        ),
        order(
            kit,
            "Learn knowledge",
            "learn TILE",
            "learn k6",
            "Buy a knowledge tile with gold. Its province must have reached the tile's level.",
            dialogue=_ask_learn,
            effect=lambda table, player, tile: actions.learn(table.kit, player, tile),
            checks=step_3,
        ),
        order(
            kit,
            "Feed exhausted pop",
            "feed N",
            "feed 1",
            "Ready exhausted pop, for 2 sup each. Unfed, each adds 2 to your threat and costs a point at the end.",
            dialogue=_ask_feed,
            effect=lambda table, player, count: actions.feed(table.kit, player, count),
            checks=step_3,
        ),
        order(
            kit,
            "Fortify",
            "fortify N",
            "fortify 2",
            "Turn mat into fortifications. Each can be spent for 2 shields in an invasion.",
            dialogue=_ask_fortify,
            effect=lambda table, player, count: actions.fortify(player, count),
            checks=step_3,
        ),
        order(
            kit,
            "Use an advisor's or tile's action",
            "use SOURCE",
            "use core",
            "Take the once-a-round action of an advisor or a tile.",
            dialogue=_ask_use,
            effect=_use,
            checks=step_3,
        ),
        order(
            kit,
            "Send the caravan",
            "caravan N mat N sup",
            "caravan 3 mat 1 sup",
            "Send out 4 goods. Next round they are sold, and you gain a trade route.",
            dialogue=_ask_cargo,
            effect=_send_caravan,
            checks=(in_round, after_progress, _why_not_caravan),
        ),
    ]
