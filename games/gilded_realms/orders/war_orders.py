"""Stances and campaigns, which are chosen in advance (GIL-46 to GIL-66)."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from games.gilded_realms.orders.command_parts import Order, first_objection, in_script
from games.gilded_realms.orders.vocabulary import NUMBER, PROVINCE, ask_rival, lexicon, words
from games.gilded_realms.rules import campaigns, invasions, stances, timing, year
from games.gilded_realms.rules.components import ICON_OF, STANCES, WORKPLACES, Province, Stance
from games.gilded_realms.rules.config import RealmsConfig
from games.gilded_realms.rules.log_words import PROVINCE_NAMES, amounts, card_name, piece_name
from games.gilded_realms.rules.state import REGENT, Campaign, seat_of
from games.gilded_realms.rules.view import View
from pbem.engine import Ask, Command, Names, Skip, counted

_STANCES = Names[Stance]("a stance", {stance: stance for stance in STANCES})
_CLAUSES = {
    "with": "Choose the units",
    "det": "Spend determination",
    "unless": "Call it off against a stance",
    "take": "Say what to steal",
    "build": "Build the stolen card at once, for 1 pop",
}
_RAID_CLAUSE = words("with, det, unless, take or build", _CLAUSES)
_SIEGE_CLAUSE = words("with or det", ("with", "det"))
_KINDS = words("raid or siege", ("raid", "siege"))


def _ask_workplace(view: View, ask: Ask) -> Province | None:
    return ask.optional(
        "Work which province?",
        PROVINCE,
        skip=Skip("The one with the highest level"),
        why_not=lambda one: None if one in WORKPLACES else "Only agr, twn and res can be worked (GIL-46).",
        label=lambda one: f"{PROVINCE_NAMES[one].title()}: {amounts(year.work_bonus(view.config, view.realm, one))}",
    )


def _ask_units(view: View, ask: Ask, campaign: Campaign, *, is_lasting: bool) -> tuple[str, ...]:
    def label(name: str) -> str:
        [unit] = campaigns.pick([name], view.realm.army)
        return f"{piece_name(view.config, unit)}, {view.config.sides[unit.side].die} die"

    def army() -> list[str]:
        return [unit.card for unit in view.realm.army]

    return tuple(
        ask.some(
            "Send whom?",
            lexicon(view.config).pieces,
            candidates=army,
            why_not=partial(stances.why_not_unit, view, campaign, is_lasting),
            label=label,
        )
    )


def ask_det(ask: Ask, prompt: str, offered: Callable[[], int]) -> int:
    return ask.one(
        prompt,
        NUMBER,
        candidates=lambda: range(offered() + 1),
        why_not=lambda count: "Give a number from 0 up." if count < 0 else None,
    )


def _ask_details(view: View, ask: Ask, campaign: Campaign, *, is_lasting: bool = False) -> Campaign:
    def stealable() -> list[str]:
        seat = seat_of(campaign.target, view.realms)
        return view.regent if seat is None or seat == REGENT else view.realms[seat].hinterland

    def why_not(clause: str) -> str | None:
        return f"The line has “{clause}” twice." if clause in given else None

    given: list[str] = []
    clauses, skip = _SIEGE_CLAUSE if campaign.is_siege else _RAID_CLAUSE, Skip("No, that is all")
    while clause := ask.optional("Any details?", clauses, skip=skip, why_not=why_not, label=_CLAUSES.__getitem__):
        given.append(clause)
        if clause == "with":
            campaign = replace(campaign, units=_ask_units(view, ask, campaign, is_lasting=is_lasting))
        elif clause == "det":
            campaign = replace(campaign, det=ask_det(ask, "How much?", lambda: view.realm.treasury["det"]))
        elif clause == "unless":
            campaign = replace(campaign, unless=ask.one("Stay at home if they take which stance?", _STANCES))
        elif clause == "take":
            wishes = ask.some(
                "Steal what, for preference?",
                lexicon(view.config).loot,
                candidates=lambda: [*stealable(), *ICON_OF.values(), "cargo", "cargo mat"],
                why_not=lambda wish, chosen: f"The line has {wish} twice." if wish in chosen else None,
                label=lambda wish: card_name(view.config, wish) if wish in stealable() else wish,
            )
            campaign = replace(campaign, take=tuple(wishes))
        else:
            side = ask.one(
                "Build it if it has which side?",
                lexicon(view.config).sides,
                candidates=lambda: [face for card in stealable() for face in view.config.faces(card)],
                label=lambda key: view.config.sides[key].name,
            )
            campaign = replace(campaign, build=side)
    return campaign


def ask_raid(view: View, ask: Ask, *, is_lasting: bool = False, is_fallback: bool = False) -> Campaign:
    """A standing order may name units that are away now."""
    campaign = Campaign(ask_rival(view, ask, "Raid whom?", lambda _: None), is_fallback=is_fallback)
    return _ask_details(view, ask, campaign, is_lasting=is_lasting)


def _ask_siege(view: View, ask: Ask, *, is_fallback: bool = False) -> Campaign:
    target = ask.one(
        "Besiege what?",
        lexicon(view.config).events,
        candidates=lambda: [one.event for one in view.looming],
        why_not=partial(stances.why_not_besiege, view, is_fallback),
        label=lambda key: view.config.events[key].name,
    )
    return _ask_details(view, ask, Campaign(target, is_siege=True, is_fallback=is_fallback))


def _ask_fallback(view: View, ask: Ask) -> Campaign:
    is_raid = ask.one("Which kind of campaign?", _KINDS) == "raid"
    return (ask_raid if is_raid else _ask_siege)(view, ask, is_fallback=True)


def declare(config: RealmsConfig) -> list[Order]:
    def shields(stance: Stance) -> str:
        return counted(invasions.STANCE_SHIELDS[stance], "shield")

    stance, campaign = (
        (timing.in_round, timing.after_progress, stances.has_no_stance),
        (timing.in_round, timing.after_progress, stances.may_attack),
    )
    return [
        Command(
            verb="defend",
            label=f"Stance: defend ({shields('defend')})",
            summary=f"The default stance: {shields('defend')} against an invasion, and +1 against raids.",
            effect=in_script(lambda table, player, _: stances.take_stance(player, "defend")),
            why_not=first_objection(*stance),
        ),
        Command(
            verb="work",
            label="Stance: work (a bigger harvest)",
            usage="work agr|twn|res",
            example="work twn",
            summary="A stance with no shields, which adds that province's work bonus to your harvest.",
            dialogue=_ask_workplace,
            effect=in_script(lambda table, player, province: stances.take_stance(player, "work", province)),
            why_not=first_objection(*stance),
        ),
        Command(
            verb="attack",
            label=f"Stance: attack ({shields('attack')})",
            summary=f"The stance for campaigns, with {shields('attack')}. "
            "To attack a rival, send “raid” and their name.",
            effect=in_script(lambda table, player, _: stances.take_stance(player, "attack")),
            why_not=first_objection(*stance),
        ),
        Command(
            verb="raid",
            label="Raid a rival",
            usage="raid PLAYER [with UNITS] [det N] [unless STANCE] [take WISHES] [build SIDE]",
            example=f"raid {'regent' if config.is_solo else 'seat 2'} unless defend take wheat",
            summary="Send 2 units to steal a hinterland card or caravan cargo. They go back to queue slot 3.",
            dialogue=ask_raid,
            effect=in_script(stances.plan_campaign),
            why_not=first_objection(*campaign, stances.has_army),
        ),
        Command(
            verb="siege",
            label="Besiege a looming threat",
            usage="siege THREAT [with UNITS] [det N]",
            example="siege y5 det 1",
            summary="Attack a looming threat for its rewards. It needs the Siege Weapons tile.",
            dialogue=_ask_siege,
            effect=in_script(stances.plan_campaign),
            why_not=first_objection(*campaign, stances.has_army),
        ),
        Command(
            verb="or",
            label="Add a fallback campaign",
            usage="or CAMPAIGN",
            example="or siege y5",
            summary="A raid or siege to try if the one on the line above is not launched.",
            dialogue=_ask_fallback,
            effect=in_script(stances.plan_campaign),
            why_not=first_objection(*campaign, stances.follows_campaign),
        ),
        Command(
            verb="defer",
            label="Campaign after the others",
            summary="Make your campaigns after those of the lower-ranked players.",
            effect=in_script(stances.defer),
            why_not=first_objection(*campaign, stances.why_not_defer),
        ),
    ]
