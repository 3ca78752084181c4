"""The orders of steps 1 and 2, and those that fit any step: buying goods and upgrading."""

from collections.abc import Sequence
from functools import partial

from games.gilded_realms.orders.command_parts import Order, first_objection, in_script
from games.gilded_realms.orders.vocabulary import NUMBER, PROVINCE, RESOURCE_ALIASES, lexicon
from games.gilded_realms.rules import building, powers, timing, upgrade_checks, upgrades
from games.gilded_realms.rules.campaigns import pick
from games.gilded_realms.rules.log_words import PROVINCE_NAMES, abilities_text, card_name, piece_name, side_text
from games.gilded_realms.rules.state import GOODS, Good
from games.gilded_realms.rules.upgrade_checks import Upgrade
from games.gilded_realms.rules.view import View
from pbem.engine import Ask, Command, Names, Skip, listed

_GOOD = Names[Good](
    "mat or sup",
    {good: good for good in GOODS},
    {alias: good for alias, kind in RESOURCE_ALIASES.items() for good in GOODS if good == kind},
)


def _ask_build(view: View, ask: Ask) -> tuple[str, str | None]:
    def faces() -> Sequence[str]:
        return view.config.faces(building.cards_called(view.config, view.me, name)[0])

    def side_label(key: str) -> str:
        side = view.config.sides[key]
        return f"{side.name}: {side_text(side)} (queue slot {side.slot})"

    def choose_one() -> str:
        return f"Say which side of {name} to build: {listed(faces(), 'or')} (GIL-17)."

    name = ask.one(
        "Which card?",
        lexicon(view.config).buildable,
        candidates=lambda: view.me.held,
        why_not=partial(building.why_not_card, view),
        label=lambda card: card_name(view.config, card),
    )
    if name in view.config.sides:
        return name, name
    return name, ask.optional(
        "Which side? It never changes.",
        lexicon(view.config).sides,
        skip=Skip("Its only side", lambda: choose_one() if len(faces()) > 1 else None),
        candidates=lambda: faces() if len(faces()) > 1 else (),
        why_not=lambda side: None if side in faces() else choose_one(),
        label=side_label,
    )


def _ask_buy(view: View, ask: Ask) -> tuple[Good, int]:
    count = ask.optional(
        "How many?",
        NUMBER,
        skip=Skip("One", lambda: building.why_not_buy(view, 1)),
        candidates=lambda: range(2, 7),
        why_not=partial(building.why_not_buy, view),
    )
    good = ask.one("Of which good?", _GOOD, label=lambda good: "Material" if good == "mat" else "Supply")
    return good, count or 1


def _ask_upgrade(view: View, ask: Ask) -> Upgrade:
    def converters() -> dict[str, str]:
        found = upgrades.converters_for(view.config, view.realm, province)
        return {
            key: f"{powers.source_name(view.config, view.realm, key)}: {abilities_text([one])}" for key, one in found
        }

    province = ask.one(
        "Which province?",
        PROVINCE,
        why_not=lambda province: upgrade_checks.why_not_province(view, province),
        label=lambda province: f"{PROVINCE_NAMES[province].title()} to level {view.realm.levels[province] + 1}",
    )
    cards = None
    if ask.maybe("Which cards pay?", "with", label="Let me choose", skip=Skip("Those that waste least")):
        cards = ask.some(
            "Spend which card?",
            lexicon(view.config).pieces,
            candidates=lambda: [piece.card for piece in view.realm.territory],
            why_not=partial(upgrade_checks.why_not_spend, view, province),
            why_not_stop=partial(upgrade_checks.why_not_stop_spending, view, province),
            label=lambda card: piece_name(view.config, pick([card], view.realm.territory)[0]),
        )
    if not ask.maybe(
        "Supply icons in another way too?",
        "using",
        label="Yes, with knowledge or a card's ability",
        skip=Skip("No", partial(upgrade_checks.why_not_finish, view, province, cards)),
        why_not=lambda: None if converters() else "You have nothing that can supply this icon (GIL-37).",
    ):
        return Upgrade(province, cards, ())
    named = ask.some(
        "Use what?",
        lexicon(view.config).sources,
        candidates=converters,
        why_not=partial(upgrade_checks.why_not_convert, view, province),
        why_not_stop=partial(upgrade_checks.why_not_finish, view, province, cards),
        label=lambda key: converters()[key],
    )
    return Upgrade(province, cards, named)


def declare() -> list[Order]:
    return [
        Command(
            verb="build",
            label="Build a card",
            usage="build CARD SIDE",
            example="build c22 inn",
            summary="Put one side of a card in your queue. Two builds are free. "
            "Each extra costs 2 material and exhausts 1 population, which adds 2 to your threat until it is fed.",
            dialogue=_ask_build,
            effect=in_script(lambda table, player, choice: building.build(table.config, player, *choice)),
            why_not=first_objection(timing.in_round, timing.before_progress, building.why_not_build),
        ),
        Command(
            verb="wild",
            label="Buy a wild card for 1 gem",
            summary="Pay 1 gem for a wild card, once a round. "
            "Then build it with “build wild artisan” or “build wild cavalry”.",
            effect=in_script(lambda table, player, _: building.take_wild(player)),
            why_not=first_objection(timing.in_round, timing.before_progress, building.why_not_wild),
        ),
        Command(
            verb="progress",
            label="Finish building: on to actions and stance",
            summary="Move your queue on now. If you leave this out, it happens after your last build.",
            effect=in_script(lambda table, player, _: building.progress(table.config, player)),
            why_not=first_objection(timing.in_round, timing.before_progress),
        ),
        Command(
            verb="upgrade",
            label="Upgrade a province",
            usage="upgrade PROVINCE [with CARDS] [using SOURCES]",
            example="upgrade agr with c21 using peasantry mill",
            summary="Spend territory cards on a province's next level. The cards that waste least are picked for you.",
            dialogue=_ask_upgrade,
            effect=in_script(upgrade_checks.carry_out),
            why_not=timing.in_action_phase,
        ),
        Command(
            verb="buy",
            label="Buy goods",
            usage="buy N mat|sup",
            example="buy 2 mat",
            summary="Buy material or supply at 2 gold each.",
            dialogue=_ask_buy,
            effect=in_script(lambda table, player, lot: building.buy(table.config, player, *lot)),
            why_not=timing.in_action_phase,
        ),
    ]
