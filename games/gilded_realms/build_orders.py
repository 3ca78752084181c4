"""The orders of steps 1 and 2, and those that fit any step: buying goods and upgrading."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.gilded_realms import actions, powers, upgrades
from games.gilded_realms.actions import WILD
from games.gilded_realms.campaigns import pick
from games.gilded_realms.components import Cost, Province
from games.gilded_realms.kit import Kit, is_wild
from games.gilded_realms.state import GOODS, Good, Piece, Player, Realm, Table
from games.gilded_realms.upgrades import Converter, Payment
from games.gilded_realms.view import View
from games.gilded_realms.vocabulary import (
    NUMBER,
    PROVINCE,
    RESOURCE_ALIASES,
    Order,
    in_action_phase,
    in_round,
    lexicon,
    no_questions,
    order,
)
from games.gilded_realms.wording import (
    PROVINCE_NAMES,
    abilities_text,
    amounts,
    card_name,
    counted,
    listed,
    piece_name,
    side_text,
)
from pbem.engine import Ask, Names, Skip

_GOOD = Names[Good](
    "mat or sup",
    {good: good for good in GOODS},
    {alias: good for alias, kind in RESOURCE_ALIASES.items() for good in GOODS if good == kind},
)


def _before_progress(_: Kit, view: View) -> str | None:
    return (
        "The queue has already moved this round, which ends building (GIL-10)." if view.me.plan.has_progressed else None
    )


def _cards_called(kit: Kit, player: Player, name: str) -> list[str]:
    return [card for card in player.held if name in (card, *kit.faces(card)) or (name == WILD and is_wild(card))]


def _can_pay_for_build(kit: Kit, view: View) -> str | None:
    price = actions.build_price(kit, view.me)
    return powers.why_not_pay(view.realm, price, "With your free builds used, one more", "GIL-18")


def _ask_build(kit: Kit, view: View, ask: Ask) -> tuple[str, str | None]:
    def why_not_card(name: str) -> str | None:
        cards = _cards_called(kit, view.me, name)
        if not cards:
            tip = " “wild” above it buys one for 1 gem." if name == WILD else ""
            return f"You hold no {name} card by then, in hand or hinterland (GIL-17).{tip}"
        if len({kit.faces(card) for card in cards}) > 1:
            return f"That could be {listed((card_name(kit, card) for card in cards), 'or')}. Name it by its id."
        return None

    def faces() -> Sequence[str]:
        return kit.faces(_cards_called(kit, view.me, name)[0])

    def choose_one() -> str:
        return f"Say which side of {name} to build: {listed(faces(), 'or')} (GIL-17)."

    name = ask.one(
        "Which card?",
        lexicon(kit).buildable,
        candidates=lambda: view.me.held,
        why_not=why_not_card,
        label=lambda card: card_name(kit, card),
    )
    if name in kit.sides:
        return name, name
    return name, ask.optional(
        "Which side? It never changes.",
        lexicon(kit).sides,
        skip=Skip("Its only side", lambda: choose_one() if faces()[1:] else None),
        candidates=lambda: faces() if faces()[1:] else (),
        why_not=lambda side: None if side in faces() else choose_one(),
        label=lambda key: f"{kit.sides[key].name}: {side_text(kit.sides[key])} (queue slot {kit.sides[key].slot})",
    )


def _build(table: Table, player: Player, choice: tuple[str, str | None]) -> None:
    card = _cards_called(table.kit, player, choice[0])[0]
    actions.build(table.kit, player, Piece(card, choice[1] or table.kit.faces(card)[0]))


def _why_not_wild(_: Kit, view: View) -> str | None:
    if WILD in view.me.plan.used:
        return "You may buy only one wild card in a round (GIL-19)."
    return powers.why_not_pay(view.realm, {"gem": 1}, "A wild card", "GIL-19")


def _ask_buy(kit: Kit, view: View, ask: Ask) -> tuple[Good, int]:
    def why_not(count: int) -> str | None:
        if count < 1:
            return "Buy at least 1."
        return powers.why_not_pay(view.realm, actions.goods_price(kit, view.realm, count), f"Buying {count}", "GIL-20")

    count = ask.optional(
        "How many?",
        NUMBER,
        skip=Skip("One", lambda: why_not(1)),
        candidates=lambda: range(2, 7),
        why_not=why_not,
    )
    good = ask.one("Of which good?", _GOOD, label=lambda good: "Material" if good == "mat" else "Supply")
    return good, count or 1


@dataclass(frozen=True, slots=True)
class _Upgrade:
    province: Province
    cards: Sequence[str] | None
    converters: Sequence[str]


def _cost(kit: Kit, realm: Realm, province: Province) -> Cost:
    return kit.parts.levels[realm.levels[province] + 1].cost


def _converters_called(kit: Kit, realm: Realm, province: Province, names: Sequence[str]) -> list[Converter]:
    if not names:
        return []
    left, found = upgrades.converters_for(kit, realm, _cost(kit, realm, province), province), []
    sides = {piece.card: piece.side for piece in realm.territory}
    for name in names:
        if converter := next((one for one in left if name in (one[0], sides.get(one[0]))), None):
            left.remove(converter)
            found.append(converter)
    return found


def _payment(kit: Kit, realm: Realm, upgrade: _Upgrade) -> Payment:
    chosen = None if upgrade.cards is None else pick(upgrade.cards, realm.territory)
    converters = _converters_called(kit, realm, upgrade.province, upgrade.converters)
    return upgrades.payment(kit, realm, upgrade.province, chosen, converters)


def _why_not_paid(kit: Kit, realm: Realm, upgrade: _Upgrade) -> str | None:
    return _why_not_enough(kit, realm, upgrade.province, _payment(kit, realm, upgrade))


def _why_not_enough(kit: Kit, realm: Realm, province: Province, paid: Payment) -> str | None:
    if not (paid.missing or paid.lacks_held):
        return powers.why_not_pay(realm, paid.price, "Supplying those icons", "GIL-37")
    cost = upgrades.cost_text(_cost(kit, realm, province), province)
    return (
        f"Level {realm.levels[province] + 1} of {PROVINCE_NAMES[province]} takes {cost}, from cards that have reached "
        f"your territory. You are short of {upgrades.shortfall(paid, province)} (GIL-35)."
        f"{_still_queued(kit, realm, province, paid)}"
    )


def _still_queued(kit: Kit, realm: Realm, province: Province, paid: Payment) -> str:
    coming = [p for p in actions.queued(realm) if upgrades.icon_for(kit.sides[p.side], province) in paid.missing]
    if not coming:
        return ""
    cards = listed(
        f"{piece_name(kit, piece)} is {counted(actions.slot_of(realm, piece), 'step')} from finished"
        for piece in coming
    )
    return f" In your queue, {cards}. A “rush” line above the upgrade, with the card and its steps, hurries one along."


def _why_not_province(kit: Kit, view: View, province: Province) -> str | None:
    cost = upgrades.next_cost(kit, view.realm, province)
    if cost is None:
        return f"Level {kit.top_level} is the highest in this game ({'GIL-94' if kit.is_epic else 'GIL-01'})."
    if view.round < cost.from_round:
        return f"That level cannot be reached before round {cost.from_round} (GIL-96)."
    plain = upgrades.payment(kit, view.realm, province)
    if plain.is_enough(view.realm) or upgrades.ways_with_converters(kit, view.realm, province, plain):
        return None
    return _why_not_enough(kit, view.realm, province, plain)


def _ask_upgrade(kit: Kit, view: View, ask: Ask) -> _Upgrade:
    def why_not_spend(name: str, chosen: Sequence[str]) -> str | None:
        realm = view.realm
        pieces, cost = pick([*chosen, name], realm.territory), _cost(kit, realm, province)
        if len(pieces) <= len(chosen):
            return f"There is no {'other ' * (name in chosen)}{name} in your territory by then (GIL-35)."
        if upgrades.icon_for(kit.sides[pieces[-1].side], province) not in (
            *upgrades.icons_needed(cost, province),
            "wild",
        ):
            needed = upgrades.cost_text(cost, province)
            return f"{piece_name(kit, pieces[-1])} cannot be spent on this upgrade, which takes {needed} (GIL-35)."
        if cost.hold_next and not upgrades.can_hold(kit, realm, province, pieces):
            return f"{piece_name(kit, pieces[-1])} is needed as the held icon, so it cannot also be spent (GIL-38)."
        return None

    def why_not_convert(name: str, chosen: Sequence[str]) -> str | None:
        found = _converters_called(kit, view.realm, province, [*chosen, name])
        if len(found) <= len(chosen):
            return f"You have no {name} that can supply this icon, and each works once in an upgrade (GIL-38)."
        return powers.why_not_pay(view.realm, powers.added(one.cost for _, one in found), "Using that", "GIL-37")

    def converters() -> dict[str, str]:
        found = upgrades.converters_for(kit, view.realm, _cost(kit, view.realm, province), province)
        return {key: f"{powers.source_name(kit, view.realm, key)}: {abilities_text([one])}" for key, one in found}

    def why_not_stop(named: Sequence[str] = ()) -> str | None:
        reason = _why_not_paid(kit, view.realm, _Upgrade(province, cards, named))
        if reason and cards is None and not named:
            way = upgrades.ways_to_pay(kit, view.realm, province, view.round)[0]
            return f"{reason} For {amounts(way.price)}, “{upgrades.order_for(province, way)}” would do it."
        return reason

    province = ask.one(
        "Which province?",
        PROVINCE,
        why_not=lambda province: _why_not_province(kit, view, province),
        label=lambda province: f"{PROVINCE_NAMES[province].title()} to level {view.realm.levels[province] + 1}",
    )
    cards = None
    if ask.maybe("Which cards pay?", "with", label="Let me choose", skip=Skip("Those that waste least")):
        cards = ask.some(
            "Spend which card?",
            lexicon(kit).pieces,
            candidates=lambda: [piece.card for piece in view.realm.territory],
            why_not=why_not_spend,
            why_not_stop=lambda chosen: _why_not_with_all_converters(kit, view.realm, province, chosen),
            label=lambda card: piece_name(kit, pick([card], view.realm.territory)[0]),
        )
    if not ask.maybe(
        "Supply icons in another way too?",
        "using",
        label="Yes, with knowledge or a card's ability",
        skip=Skip("No", why_not_stop),
        why_not=lambda: None if converters() else "You have nothing that can supply this icon (GIL-37).",
    ):
        return _Upgrade(province, cards, ())
    named = ask.some(
        "Use what?",
        lexicon(kit).sources,
        candidates=converters,
        why_not=why_not_convert,
        why_not_stop=why_not_stop,
        label=lambda key: converters()[key],
    )
    return _Upgrade(province, cards, named)


def _why_not_with_all_converters(kit: Kit, realm: Realm, province: Province, cards: Sequence[str]) -> str | None:
    every = [name for name, _ in upgrades.converters_for(kit, realm, _cost(kit, realm, province), province)]
    if _payment(kit, realm, _Upgrade(province, cards, every)).missing:
        return _why_not_paid(kit, realm, _Upgrade(province, cards, ()))
    return None


def _upgrade(table: Table, player: Player, upgrade: _Upgrade) -> None:
    upgrades.upgrade(table.kit, player, upgrade.province, _payment(table.kit, player.realm, upgrade))


def declare(kit: Kit) -> list[Order]:
    return [
        order(
            kit,
            "Build a card",
            "build CARD SIDE",
            "build c22 inn",
            "Put one side of a card in your queue. Two builds are free. Each extra costs 2 mat and exhausts 1 pop, "
            "which adds 2 to your threat until it is fed.",
            dialogue=_ask_build,
            effect=_build,
            checks=(in_round, _before_progress, _can_pay_for_build),
        ),
        order(
            kit,
            "Buy a wild card for 1 gem",
            "wild",
            "wild",
            "Pay 1 gem for a wild card, once a round. Build it as an Artisan or as Cavalry.",
            dialogue=no_questions,
            effect=lambda table, player, _: actions.take_wild(player),
            checks=(in_round, _before_progress, _why_not_wild),
        ),
        order(
            kit,
            "Finish building: on to actions and stance",
            "progress",
            "progress",
            "Move your queue on now. If you leave this out, it happens after your last build.",
            dialogue=no_questions,
            effect=lambda table, player, _: actions.progress(table.kit, player),
            checks=(in_round, _before_progress),
        ),
        order(
            kit,
            "Upgrade a province",
            "upgrade PROVINCE [with CARDS] [using SOURCES]",
            "upgrade agr with c21 using peasantry mill",
            "Spend territory cards on a province's next level. The cards that waste least are picked for you.",
            dialogue=_ask_upgrade,
            effect=_upgrade,
            checks=(in_action_phase,),
        ),
        order(
            kit,
            "Buy goods",
            "buy N mat|sup",
            "buy 2 mat",
            "Buy material or supply at 2 gold each.",
            dialogue=_ask_buy,
            effect=lambda table, player, lot: actions.buy(table.kit, player, *lot),
            checks=(in_action_phase,),
        ),
    ]
