"""What a turn mail asks for, which orders it recalls, and its one-tap moves."""

from games.gilded_realms import actions, campaigns, powers, scoring, trade_orders, trades, upgrades, year
from games.gilded_realms.components import ICON_OF, PROVINCES
from games.gilded_realms.kit import ADVISOR_ROUND, QUEST_ROUND, Kit
from games.gilded_realms.state import Offer, Piece, Player
from games.gilded_realms.view import View
from games.gilded_realms.wording import PROVINCE_NAMES, amounts, counted, listed, tallied
from pbem.engine import ReadyMove, who


def wanted(kit: Kit, view: View) -> str:
    plan = view.me.plan
    if view.phase == "setup":
        choices = [
            "a faction",
            *["a quest"] * bool(view.me.quests),
            *["the cards you would like first"] * bool(view.pool),
        ]
        return f"Found your realm: choose {listed(choices)}, all in one reply."
    if view.phase == "pause":
        return f"The Sarakar are here with threat {view.common_threat}. Choose your shields, and how to pay for damage."
    offers = "".join(
        f"{who(one.proposer)} offers you {trades.terms_text(kit, one)}: accept or decline {trades.offer_id(one)}. "
        for one in _worth_answering(view)
    )
    if offers and plan.has_written:
        return f"{offers}Your orders stand, unless you send new ones with your answer."
    if not view.rivals and not kit.is_solo:
        return "Everyone else has resigned. Send any orders, and the game is yours."
    if view.phase == "final":
        return f"{offers}Take your last actions: upgrade what you can, and feed exhausted pop, which cost a point each."
    if plan.has_progressed:
        return "Your queue has moved. Take any actions, and pick a stance."
    extras = {ADVISOR_ROUND: " Name an advisor too.", QUEST_ROUND: " Name an advisor and your quest's reward too."}
    free = max(0, powers.stat(kit, view.realm, "builds") - plan.builds)
    return (
        f"{offers}Send your orders for the whole round: build ({free} free), then upgrade and act, "
        f"then pick a stance.{extras.get(view.round, '')}"
    )


def _worth_answering(view: View) -> list[Offer]:
    """One that cannot settle needs an answer only where it holds the round open."""
    offers = trades.unanswered(view.offers, view.realm.seat, view.round)
    return [one for one in offers if view.me.plan.has_written or not view.card_gone(one)]


def verbs_worth_recalling(kit: Kit, view: View) -> list[str]:
    if view.phase == "setup":
        return ["faction", *["quest"] * bool(view.me.quests), *["draft"] * bool(view.pool)]
    if view.phase not in ("round", "final"):
        return ["shield", "pay"]
    realm, is_round = view.realm, view.phase == "round"
    verbs = {
        "build": is_round,
        "upgrade": True,
        "rush": is_round,
        "learn": True,
        "buy": not is_round,
        "feed": realm.exhausted or not is_round,
        "fortify": is_round,
        "use": powers.abilities(kit, realm, "act"),
        "caravan": not realm.caravan and view.round < kit.rounds and realm.treasury["mat"] + realm.treasury["sup"] > 3,
        "work": is_round,
        "defend": is_round,
        "raid": is_round and len(realm.army) >= campaigns.RAID_UNITS,
        "siege": is_round and view.looming and powers.stat(kit, realm, "siege"),
        "advisor": view.round in (ADVISOR_ROUND, QUEST_ROUND),
        "reward": view.round == QUEST_ROUND,
        "route": realm.caravan and realm.caravan.due == view.round,
        "keep": is_round
        and len(view.me.held) > powers.stat(kit, realm, "builds") + powers.stat(kit, realm, "hinterland"),
        "swap" if kit.is_solo else "offer": True,
    }
    return [verb for verb, matters in verbs.items() if matters]


def ready_moves(kit: Kit, view: View) -> list[ReadyMove]:
    if view.phase == "setup":
        return _foundings(kit, view)
    if view.phase == "pause":
        return [
            ReadyMove("shield units forts", "Use units first, then fortifications"),
            ReadyMove("shield forts", "Use only fortifications, and keep the army at home"),
            ReadyMove("shield none", "Spare both, and pay for all the damage"),
        ]
    answers = []
    for offer in _worth_answering(view)[:2]:
        name, terms = trades.offer_id(offer), trades.terms_text(kit, offer)
        if not trade_orders.why_not_accept(view, offer.number):
            answers.append(ReadyMove(f"accept {name}", f"Accept {name}: {who(offer.proposer)} gives {terms}"))
        answers.append(ReadyMove(f"decline {name}", f"Decline {name}"))
    if answers and view.me.plan.has_written:
        return answers
    if view.phase == "final":
        return [*answers, *_with_paid_upgrades(kit, view), _whole_round(kit, view, "", None)]
    workplace = year.default_workplace(view.realm)
    rounds = [_whole_round(kit, view, "most", None), _whole_round(kit, view, "quickest", workplace)]
    return answers + list({move.orders: move for move in [*rounds, _whole_round(kit, view, "army", None)]}.values())


def _foundings(kit: Kit, view: View) -> list[ReadyMove]:
    moves = []
    for key in view.me.quests:
        province = kit.parts.quests[key].upgrade
        icon = ICON_OF[province]
        ranked = sorted(view.pool, key=lambda card: -max(s.icons * (1 + (s.icon == icon)) for s in kit.sides_of(card)))
        draft = f"; draft {' '.join(ranked)}" if ranked else ""
        drafting = f", drafting {icon} and double icons first" if ranked else ""
        moves.append(
            ReadyMove(f"quest {key}{draft}", f"Any faction, with quest {key} ({PROVINCE_NAMES[province]}){drafting}")
        )
    return moves or [ReadyMove(f"faction {key}", f"Rule the {one.name}") for key, one in kit.parts.factions.items()]


def _next_build(kit: Kit, player: Player, taste: str) -> Piece:
    owned = [kit.sides[piece.side].icon for piece in (*player.realm.territory, *actions.queued(player.realm))]

    def liking(piece: Piece) -> tuple[int, ...]:
        side = kit.sides[piece.side]
        matches = bool(side.icon) and side.icon in owned
        if taste == "army" and side.die:
            return 9, side.shields
        return (bool(side.icon), -side.slot, matches) if taste == "quickest" else (side.icons, matches, -side.slot)

    return max((Piece(card, side) for card in player.held for side in kit.faces(card)), key=liking)


def _with_paid_upgrades(kit: Kit, view: View) -> list[ReadyMove]:
    """Last actions with the upgrades that cost more than cards, where they gain points once the pop is fed."""
    me, has_paid = view.me.copy(), False
    steps = _feed_all(kit, me)
    for province in sorted(PROVINCES, key=lambda one: -view.realm.levels[one]):
        while ways := upgrades.ways_to_pay(kit, me.realm, province, view.round):
            trial, way = me.copy(), ways[0]
            upgrades.upgrade(kit, trial, province, way)
            price = f" for {amounts(way.price)}" if way.price else ""
            phrase = f"upgrade {PROVINCE_NAMES[province]} to {trial.realm.levels[province]}{price}"
            more = [(upgrades.order_for(province, way), phrase), *_feed_all(kit, trial)]
            if scoring.running_score(kit, trial.realm, "final") <= scoring.running_score(kit, me.realm, "final"):
                break
            me, steps, has_paid = trial, steps + more, has_paid or bool(way.price)
    if not has_paid:
        return []
    points = counted(scoring.running_score(kit, me.realm, "final"), "point")
    text = f"{', '.join(phrase for _, phrase in steps)}, and end with {points}"
    return [ReadyMove("; ".join(line for line, _ in steps), text[0].upper() + text[1:])]


def _feed_all(kit: Kit, me: Player) -> list[tuple[str, str]]:
    """Feed as many as can be afforded. Returns the order and its phrase, if there is one."""
    count = min(me.realm.exhausted, me.realm.treasury["sup"] // actions.feed_price(kit, me.realm, 1)["sup"])
    if not count:
        return []
    actions.feed(kit, me, count)
    return [(f"feed {count}", f"feed {count} pop")]


def _whole_round(kit: Kit, view: View, taste: str, workplace: str | None) -> ReadyMove:
    """The free builds to one taste, every upgrade that cards alone pay for, and what feeding can be afforded."""
    me = view.me.copy()
    in_doubt = [
        card
        for one in view.offers
        if one.status != "accepted"
        for card in one.gets.cards
        if one.proposer == me.realm.seat
    ]
    me.hand = [card for card in me.hand if card not in in_doubt]
    realm, lines, built, phrases = me.realm, [], [], []
    while view.phase == "round" and me.held and not actions.build_price(kit, me):
        piece = _next_build(kit, me, taste)
        actions.build(kit, me, piece)
        lines.append(f"build {piece.card} {piece.side}")
        built.append(kit.sides[piece.side].name)
    if view.phase == "round":
        actions.progress(kit, me)
        phrases += [f"build {tallied(built)}"] * bool(built)
    for province in sorted(PROVINCES, key=lambda one: -realm.levels[one]):
        while (ways := upgrades.ways_to_pay(kit, realm, province, view.round)) and not ways[0].price:
            if view.phase == "round" and any(kit.sides[piece.side].icon == "wild" for piece in ways[0].spent):
                break
            upgrades.upgrade(kit, me, province, ways[0])
            lines.append(f"upgrade {province}")
            phrases.append(f"upgrade {PROVINCE_NAMES[province]} to {realm.levels[province]}")
    for line, phrase in _feed_all(kit, me):
        lines.append(line)
        phrases.append(phrase)
    if view.phase == "round":
        place = year.default_workplace(realm)
        lines.append(f"work {place}" if workplace else "defend")
        phrases.append(f"work for {amounts(year.work_bonus(kit, realm, place))}" if workplace else "take defend stance")
    text = ", ".join(phrases) or "end the game as you stand"
    return ReadyMove("; ".join(lines) or "pass", text[0].upper() + text[1:])
