"""Stances and campaigns, which are chosen in advance (GIL-46 to GIL-66)."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from games.gilded_realms import campaigns, dice, invasions, powers, regent, year
from games.gilded_realms.components import ICON_OF, STANCES, WORKPLACES, Province, Stance
from games.gilded_realms.kit import Kit
from games.gilded_realms.state import REGENT, Campaign, Piece, Player, Table
from games.gilded_realms.view import View
from games.gilded_realms.vocabulary import (
    NUMBER,
    PROVINCE,
    Order,
    after_progress,
    ask_rival,
    in_round,
    lexicon,
    no_questions,
    order,
    words,
)
from games.gilded_realms.wording import PROVINCE_NAMES, amounts, card_name, counted, listed, party, piece_name, tallied
from pbem.engine import Ask, Names, Skip

STANCE = "stance"
"""The kind of order that attack, defend and work all are."""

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


def _has_no_stance(_: Kit, view: View) -> str | None:
    stance = view.me.plan.stance
    return f"Your orders already take {stance} stance, and you have one in a round (GIL-46)." if stance else None


def _may_attack(_: Kit, view: View) -> str | None:
    stance = view.me.plan.stance
    return None if stance in (None, "attack") else f"Campaigns need attack stance, and yours is {stance} (GIL-47)."


def _take_stance(player: Player, stance: Stance, workplace: Province | None = None) -> None:
    player.plan.stance, player.plan.workplace = stance, workplace
    player.plan.given.append(STANCE)


def _ask_workplace(kit: Kit, view: View, ask: Ask) -> Province | None:
    return ask.optional(
        "Work which province?",
        PROVINCE,
        skip=Skip("The one with the highest level"),
        why_not=lambda one: None if one in WORKPLACES else "Only agr, twn and res can be worked (GIL-46).",
        label=lambda one: f"{PROVINCE_NAMES[one].title()}: {amounts(year.work_bonus(kit, view.realm, one))}",
    )


def _free_units(kit: Kit, view: View, *, is_fallback: bool) -> list[Piece]:
    """A raid that may be called off, or that has a fallback, does not tie its units down."""
    planned = view.me.plan.campaigns[: -1 if is_fallback else None]
    certain = [one for one in planned if not (one.unless or one.is_fallback or one.is_siege)]
    return campaigns.left_at_home(kit, view.realm.army, certain)


def _why_not_march(kit: Kit, view: View, needed: int, *, is_fallback: bool = False) -> str | None:
    if (free := len(_free_units(kit, view, is_fallback=is_fallback))) < needed:
        rule = "GIL-49" if needed == campaigns.RAID_UNITS else "GIL-65"
        return f"That campaign takes {needed} units from your army, and by then it has {free} to send ({rule})."
    return None


def _has_army(kit: Kit, view: View) -> str | None:
    return _why_not_march(kit, view, campaigns.RAID_UNITS)


def _follows_campaign(kit: Kit, view: View) -> str | None:
    if not view.me.plan.campaigns:
        return "“or” gives a campaign to try if the one on the line above is not launched, and there is none."
    return _why_not_march(kit, view, campaigns.RAID_UNITS, is_fallback=True)


def _ask_units(kit: Kit, view: View, ask: Ask, campaign: Campaign, *, is_lasting: bool) -> tuple[str, ...]:
    def why_not(name: str, chosen: Sequence[str]) -> str | None:
        if len(chosen) >= (needed := campaigns.units_needed(kit, campaign)):
            return f"That campaign takes {needed} units (GIL-49)."
        if is_lasting or is_among(_free_units(kit, view, is_fallback=campaign.is_fallback), [*chosen, name]):
            return None
        if is_among(view.realm.army, [*chosen, name]):
            return f"An earlier campaign sends {name}. Without “with”, a campaign takes your best dice (GIL-49)."
        return f"There is no {'other ' * (name in chosen)}{name} in your army by then (GIL-49)."

    def is_among(units: Sequence[Piece], names: Sequence[str]) -> bool:
        return len(campaigns.pick(names, units)) == len(names)

    def label(name: str) -> str:
        [unit] = campaigns.pick([name], view.realm.army)
        return f"{piece_name(kit, unit)}, {kit.sides[unit.side].die} die"

    def army() -> list[str]:
        return [unit.card for unit in view.realm.army]

    return tuple(ask.some("Send whom?", lexicon(kit).pieces, candidates=army, why_not=why_not, label=label))


def ask_det(ask: Ask, prompt: str, offered: Callable[[], int]) -> int:
    return ask.one(
        prompt,
        NUMBER,
        candidates=lambda: range(offered() + 1),
        why_not=lambda count: "Give a number from 0 up." if count < 0 else None,
    )


def _ask_details(kit: Kit, view: View, ask: Ask, campaign: Campaign, *, is_lasting: bool = False) -> Campaign:
    def stealable() -> list[str]:
        seat = campaigns.seat_of(campaign.target, view.realms)
        return view.regent if seat is None or seat == REGENT else view.realms[seat].hinterland

    def why_not(clause: str) -> str | None:
        return f"The line has “{clause}” twice." if clause in given else None

    given: list[str] = []
    clauses, skip = _SIEGE_CLAUSE if campaign.is_siege else _RAID_CLAUSE, Skip("No, that is all")
    while clause := ask.optional("Any details?", clauses, skip=skip, why_not=why_not, label=_CLAUSES.__getitem__):
        given.append(clause)
        if clause == "with":
            campaign = replace(campaign, units=_ask_units(kit, view, ask, campaign, is_lasting=is_lasting))
        elif clause == "det":
            campaign = replace(campaign, det=ask_det(ask, "How much?", lambda: view.realm.treasury["det"]))
        elif clause == "unless":
            campaign = replace(campaign, unless=ask.one("Stay at home if they take which stance?", _STANCES))
        elif clause == "take":
            wishes = ask.some(
                "Steal what, for preference?",
                lexicon(kit).loot,
                candidates=lambda: [*stealable(), *ICON_OF.values(), "cargo", "cargo mat"],
                why_not=lambda wish, chosen: f"The line has {wish} twice." if wish in chosen else None,
                label=lambda wish: card_name(kit, wish) if wish in stealable() else wish,
            )
            campaign = replace(campaign, take=tuple(wishes))
        else:
            side = ask.one(
                "Build it if it has which side?",
                lexicon(kit).sides,
                candidates=lambda: [face for card in stealable() for face in kit.faces(card)],
                label=lambda key: kit.sides[key].name,
            )
            campaign = replace(campaign, build=side)
    return campaign


def ask_raid(kit: Kit, view: View, ask: Ask, *, is_lasting: bool = False, is_fallback: bool = False) -> Campaign:
    """A standing order may name units that are away now."""
    campaign = Campaign(ask_rival(kit, view, ask, "Raid whom?", lambda _: None), is_fallback=is_fallback)
    return _ask_details(kit, view, ask, campaign, is_lasting=is_lasting)


def _ask_siege(kit: Kit, view: View, ask: Ask, *, is_fallback: bool = False) -> Campaign:
    def why_not(key: str) -> str | None:
        if powers.stat(kit, view.realm, "siege") < 1:
            return "Only those who have learned Siege Weapons can attack a looming threat (GIL-50)."
        if all(one.event != key for one in view.looming):
            return f"{kit.parts.events[key].name} is not a face-up looming threat (GIL-50)."
        needed = campaigns.units_needed(kit, Campaign(key, is_siege=True))
        return _why_not_march(kit, view, needed, is_fallback=is_fallback)

    target = ask.one(
        "Besiege what?",
        lexicon(kit).events,
        candidates=lambda: [one.event for one in view.looming],
        why_not=why_not,
        label=lambda key: kit.parts.events[key].name,
    )
    return _ask_details(kit, view, ask, Campaign(target, is_siege=True, is_fallback=is_fallback))


def _ask_fallback(kit: Kit, view: View, ask: Ask) -> Campaign:
    is_raid = ask.one("Which kind of campaign?", _KINDS) == "raid"
    return (ask_raid if is_raid else _ask_siege)(kit, view, ask, is_fallback=True)


def _plan_campaign(table: Table, player: Player, campaign: Campaign) -> None:
    _take_stance(player, "attack")
    player.plan.given.append("raid")
    if table.umpire.is_drafting:
        table.umpire.tell(player.realm.seat, _campaign_text(table, player, campaign))
    player.plan.campaigns.append(campaign)


def _campaign_text(table: Table, player: Player, campaign: Campaign) -> str:
    kit, realms = table.kit, [player.realm for player in table.state.players]
    lead = "Failing that, you" if campaign.is_fallback else "You"
    earlier = player.plan.campaigns[: -1 if campaign.is_fallback else None]
    units = campaigns.muster(kit, campaigns.left_at_home(kit, player.realm.army, earlier), campaign)
    force = f" with {tallied(kit.sides[unit.side].name for unit in units)} ({listed(dice.dice_of(kit, units))} dice)"
    force = force if units else " only if an earlier campaign leaves its units at home"
    seat = None if campaign.is_siege else campaigns.seat_of(campaign.target, realms)
    if seat is None:
        return f"{lead} besiege the {kit.parts.events[str(campaign.target)].name}{force}."
    guard = regent.dice(table.state.round) if seat == REGENT else dice.defence_dice(kit, realms[seat].army)
    unless = f", unless they take {campaign.unless} stance" if campaign.unless else ""
    return f"{lead} raid {party(seat)}{force}{unless}. Their dice stand at {listed(guard)}."


def _defer(table: Table, player: Player, _: None) -> None:
    player.plan.defers = True
    player.plan.given.append("defer")


def _why_not_defer(_: Kit, view: View) -> str | None:
    return "You can defer only once (GIL-48)." if view.me.plan.defers else None


def declare(kit: Kit) -> list[Order]:
    def shields(stance: Stance) -> str:
        return counted(invasions.STANCE_SHIELDS[stance], "shield")

    stance, campaign = (in_round, after_progress, _has_no_stance), (in_round, after_progress, _may_attack)
    return [
        order(
            kit,
            f"Stance: defend ({shields('defend')})",
            "defend",
            "defend",
            f"The default stance: {shields('defend')} against an invasion, and +1 against raids.",
            dialogue=no_questions,
            effect=lambda table, player, _: _take_stance(player, "defend"),
            checks=stance,
        ),
        order(
            kit,
            "Stance: work (a bigger harvest)",
            "work agr|twn|res",
            "work twn",
            "A stance with no shields, which adds that province's work bonus to your harvest.",
            dialogue=_ask_workplace,
            effect=lambda table, player, province: _take_stance(player, "work", province),
            checks=stance,
        ),
        order(
            kit,
            f"Stance: attack ({shields('attack')})",
            "attack",
            "attack",
            f"The stance for campaigns, with {shields('attack')}. To attack a rival, send “raid” and their name.",
            dialogue=no_questions,
            effect=lambda table, player, _: _take_stance(player, "attack"),
            checks=stance,
        ),
        order(
            kit,
            "Raid a rival",
            "raid PLAYER [with UNITS] [det N] [unless STANCE] [take WISHES] [build SIDE]",
            f"raid {'regent' if kit.is_solo else 'seat 2'} unless defend take wheat",
            "Send 2 units to steal a hinterland card or caravan cargo. They go back to queue slot 3.",
            dialogue=ask_raid,
            effect=_plan_campaign,
            checks=(*campaign, _has_army),
        ),
        order(
            kit,
            "Besiege a looming threat",
            "siege THREAT [with UNITS] [det N]",
            "siege y5 det 1",
            "Attack a looming threat for its rewards. It needs the Siege Weapons tile.",
            dialogue=_ask_siege,
            effect=_plan_campaign,
            checks=(*campaign, _has_army),
        ),
        order(
            kit,
            "Add a fallback campaign",
            "or CAMPAIGN",
            "or siege y5",
            "A raid or siege to try if the one on the line above is not launched.",
            dialogue=_ask_fallback,
            effect=_plan_campaign,
            checks=(*campaign, _follows_campaign),
        ),
        order(
            kit,
            "Campaign after the others",
            "defer",
            "defer",
            "Make your campaigns after those of the lower-ranked players.",
            dialogue=no_questions,
            effect=_defer,
            checks=(*campaign, _why_not_defer),
        ),
    ]
