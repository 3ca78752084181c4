"""One-tap moves: a few unlike ways to play the whole turn, each worked out in look-ahead."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from games.gilded_realms.bot import event_choices, last_round, trading
from games.gilded_realms.bot.judgement import Appraiser, tile_merit
from games.gilded_realms.bot.script import Liking, Script
from games.gilded_realms.rules import (
    actions,
    caravans,
    invasions,
    milestones,
    powers,
    trade_checks,
    trades,
    upgrades,
    year,
)
from games.gilded_realms.rules.components import ICON_OF, PROVINCES, WORKPLACES, Stance
from games.gilded_realms.rules.config import RealmsConfig
from games.gilded_realms.rules.forecast import damage_range, harvest
from games.gilded_realms.rules.log_words import PROVINCE_NAMES, abilities_text, amounts
from games.gilded_realms.rules.state import Piece, Player
from games.gilded_realms.rules.view import View
from pbem.engine import LookAhead, ReadyMove, capitalised, counted, who

Foresight = Callable[[View], LookAhead[View]]

_MOST = 3


def ready_moves(view: View, look_ahead: Foresight) -> list[ReadyMove]:
    return _moves(view, look_ahead, _judged_rounds, _judged_endings)


def plain_moves(view: View, look_ahead: Foresight) -> list[ReadyMove]:
    return _moves(view, look_ahead, _plain_rounds, _plain_endings)


def _moves(
    view: View,
    look_ahead: Foresight,
    rounds: Callable[[Script], list[ReadyMove]],
    endings: Callable[[Script], list[ReadyMove]],
) -> list[ReadyMove]:
    if view.phase == "setup":
        return _foundings(view)
    if view.phase == "pause":
        return _stands(view)
    if view.phase == "boon":
        return _boons(view)
    if view.phase == "route":
        return _routes(view)
    answers = _answers(view)
    if answers and view.me.plan.has_written:
        return answers
    start = Script(look_ahead(view.with_trading_over(_without_cards_in_doubt(view))))
    return [*answers, *_unlike(endings(start) if view.phase == "final" else rounds(start))][:_MOST]


def _unlike(moves: Iterable[ReadyMove]) -> list[ReadyMove]:
    return list({tuple(sorted(move.orders.split("; "))): move for move in moves}.values())


def _answers(view: View) -> list[ReadyMove]:
    """To the first offer. The next mail puts the next one."""
    answers = []
    for offer in view.offers_worth_answering()[:1]:
        name = trades.offer_id(offer)
        ways = [] if trade_checks.why_not_accept(view, offer.number) else trade_checks.ways_to_accept(view, offer)
        for agreed in (replace(offer, picked=cards) for cards in ways[: _MOST - 1 if view.me.plan.has_written else 1]):
            order, terms = trading.acceptance(agreed), trades.terms_text(view.config, agreed)
            answers.append(ReadyMove(order, capitalised(order), f"{who(offer.proposer)} gives {terms}"))
        answers.append(ReadyMove(f"decline {name}", f"Decline {name}"))
    return answers


def _without_cards_in_doubt(view: View) -> Player:
    """The reader, less any card that has been asked for and not yet agreed."""
    me = view.me.copy()
    unsettled = [one for one in view.offers if one.proposer == me.realm.seat and one.status != "accepted"]
    me.hand = [card for card in me.hand if not any(card in one.gets.cards for one in unsettled)]
    return me


def _foundings(view: View) -> list[ReadyMove]:
    moves = []
    for key in view.me.quests:
        quest = view.config.quests[key]
        icon = ICON_OF[quest.upgrade]
        ranked = sorted(view.pool, key=partial(_draft_value, view.config, icon), reverse=True)
        orders, explanation = f"quest {key}", f"Quest {key}, any faction"
        if ranked:
            orders, explanation = f"{orders}; draft {' '.join(ranked)}", f"{explanation}, {icon} cards first"
        start = f"{PROVINCE_NAMES[quest.upgrade].title()} 1, with {amounts(quest.treasury)}"
        moves.append(ReadyMove(orders, explanation, start))
    factions = list(view.config.factions.items())[:_MOST]
    return moves or [ReadyMove(f"faction {key}", f"Rule the {one.name}") for key, one in factions]


def _draft_value(config: RealmsConfig, icon: str, card: str) -> int:
    return max(2 * side.icons if side.icon == icon else side.icons for side in config.sides_of(card))


def _stands(view: View) -> list[ReadyMove]:
    ways = {
        "none": "Keep army and fortifications",
        "forts": "Use fortifications only",
        "units forts": "Shield with all you need",
    }
    moves: dict[str, ReadyMove] = {}
    for wishes, explanation in ways.items():
        me = view.me.copy()
        me.plan.lists["shield"] = wishes.split()
        effect = f"{invasions.stand_against(view.config, me, view.common_threat).damage} damage"
        moves.setdefault(effect, ReadyMove(f"shield {wishes}", explanation, effect))
    return list(reversed(moves.values()))


def _boons(view: View) -> list[ReadyMove]:
    gains = {letter: year.boon_gains(year.revealed_event(view), [letter], view.me.plan.stance) for letter in "ab"}
    return [ReadyMove(f"boon {letter}", f"Take {amounts(gained)}") for letter, gained in gains.items()]


def _routes(view: View) -> list[ReadyMove]:
    """In the order of the default choice, which involves no judging."""
    kinds = caravans.routes_open_to(view.config, view.realm, view.market)[:_MOST]
    effects = [capitalised(abilities_text(view.config.routes[kind].abilities)) for kind in kinds]
    return [ReadyMove(f"route {kind}", f"Open a {kind} route", text) for kind, text in zip(kinds, effects, strict=True)]


def _quickest(view: View, appraiser: Appraiser, piece: Piece) -> tuple[float, ...]:
    side = view.config.sides[piece.side]
    return bool(side.icon), -side.slot


def _most_icons(view: View, appraiser: Appraiser, piece: Piece) -> tuple[float, ...]:
    return (view.config.sides[piece.side].icons,)


def _soldiers(view: View, appraiser: Appraiser, piece: Piece) -> tuple[float, ...]:
    side = view.config.sides[piece.side]
    return bool(side.die), side.shields, side.icons


def _most_useful(view: View, appraiser: Appraiser, piece: Piece) -> tuple[float, ...]:
    return (appraiser.side(piece.side),)


def _useful_soonest(view: View, appraiser: Appraiser, piece: Piece) -> tuple[float, ...]:
    side = view.config.sides[piece.side]
    return bool(side.icon) and side.slot == 1 and _is_wanted(view, piece), appraiser.side(piece.side)


def _useful_soldiers(view: View, appraiser: Appraiser, piece: Piece) -> tuple[float, ...]:
    return bool(view.config.sides[piece.side].die), appraiser.side(piece.side)


def _is_among(builds: Sequence[Piece], view: View, appraiser: Appraiser, piece: Piece) -> tuple[float, ...]:
    return (piece in builds,)


def _is_wanted(view: View, piece: Piece) -> bool:
    icon = view.config.sides[piece.side].icon
    return any(ICON_OF[one] == icon and upgrades.next_cost(view.config, view.realm, one) for one in PROVINCES)


def _opening(start: Script, liking: Liking, *, spends_artisans: bool = False) -> Script:
    script = start.copy()
    script.build_for_free(liking)
    script.upgrade_with_cards_alone(spends_artisans=spends_artisans)
    script.feed_all()
    return script


def _plain_rounds(start: Script) -> list[ReadyMove]:
    work = f"work {year.default_workplace(start.view.realm)}"
    kinds = ((_most_icons, "defend"), (_quickest, work), (_soldiers, "defend"))
    return [_with_stance(start, _opening(start, liking), stance) for liking, stance in kinds]


def _judged_rounds(start: Script) -> list[ReadyMove]:
    """Points now with no risk taken, investment, and arms."""
    if start.view.rounds_left:
        quick = _opening(start, _useful_soonest, spends_artisans=True)
    else:
        quick = _opening(start, partial(_is_among, last_round.best_builds(start.view)))
    patient = _opening(start, _most_useful)
    _learn(patient)
    patient.send_caravan()
    armed = _opening(start, _useful_soldiers)
    _fortify(armed)
    return [
        _with_stance(start, quick, _safe_stance(quick.view)),
        _with_stance(start, patient, event_choices.best_stance(patient.view, may_campaign=False)),
        _with_stance(start, armed, event_choices.best_stance(armed.view)),
    ]


def _safe_stance(view: View) -> str:
    return "defend" if damage_range(view, "work")[1] else event_choices.best_stance(view, may_campaign=False)


def _learn(script: Script) -> None:
    view = script.view
    tiles = [tile for tile in actions.tiles_in_reach(view.config, view.realm) if not actions.why_not_learn(view, tile)]
    best = max(tiles, key=partial(tile_merit, view), default=None)
    if best and tile_merit(view, best) > 0:
        script.play(f"learn {best}", f"learn {view.config.knowledge[best].name}")


def _fortify(script: Script) -> None:
    if damage_range(script.view, "defend")[1] and not actions.why_not_fortify(script.view, 1):
        script.play("fortify 1", "fortify")


def _with_stance(start: Script, script: Script, order: str) -> ReadyMove:
    verb, *words = order.split()
    view, config = script.view, script.view.config
    workplace = next((one for one in WORKPLACES if order == f"work {one}"), None)
    stance: Stance = "work" if workplace else "defend" if verb == "defend" else "attack"
    if workplace:
        phrase = f"work {PROVINCE_NAMES[workplace]}"
    elif verb == "siege":
        phrase = f"besiege the {config.events[words[0]].name}"
    elif verb == "raid":
        phrase = f"raid {'the Regent' if config.is_solo else who(int(words[1]) - 1)}"
    else:
        phrase = "defend"
    script.play(order, phrase)
    if view.appoints_advisor:
        advisor = milestones.advisor_name(config, view.realm.faction, milestones.next_advisor(view.me))
        script.phrases.append(f"appoint the {advisor}")
    effects = [f"+{counted(script.score - start.score, 'point')}"] if script.score > start.score else []
    if not view.rounds_left and (to_come := last_round.points_in_prospect(view) - script.score) > 0:
        effects.append(f"+{counted(to_come, 'point')} from the finished queue")
    elif script.icons_built:
        effects.append(f"builds give {upgrades.icons_text(script.icons_built)}")
    if view.rounds_left or config.harvests_last_round:
        effects.append(f"harvest {amounts(harvest(script.view)).replace(' and', ',')}")
    most = damage_range(script.view, stance)[1]
    effects.append(f"up to {most} damage" if most else "no damage")
    return script.as_move(capitalised(" · ".join(effects)))


def _ending(script: Script) -> ReadyMove:
    return script.as_move(f"You end with {counted(script.score, 'point')}")


def _plain_endings(start: Script) -> list[ReadyMove]:
    return [_ending(_opening(start, _quickest, spends_artisans=True))]


def _judged_endings(start: Script) -> list[ReadyMove]:
    """With the paid upgrades and actions that gain points once the population is fed."""
    plain, script = _opening(start, _quickest, spends_artisans=True), start.copy()
    script.feed_all()
    for province in script.realm.highest_first:
        while way := script.way_to_upgrade(province):
            trial = script.copy()
            trial.upgrade(province, way)
            trial.feed_all()
            if trial.score <= script.score:
                break
            script = trial
    best = max(plain, script, key=lambda one: one.score)
    for name, ability in powers.abilities(best.view.config, best.view.realm, "act"):
        if not actions.why_not_use(best.view, name):
            trial = best.copy()
            trial.play(f"use {name}", f"pay {amounts(ability.cost)} for {amounts(ability.do)}")
            best = max(best, trial, key=lambda one: one.score)
    return [_ending(best)]
