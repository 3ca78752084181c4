"""Step 5: raids on players and sieges of looming threats (GIL-47 to GIL-66, GIL-102)."""

from collections.abc import Iterable, Sequence

from games.gilded_realms.rules import cards, dice, powers, regent
from games.gilded_realms.rules.components import Die
from games.gilded_realms.rules.config import RealmsConfig, id_order
from games.gilded_realms.rules.dice import Roll
from games.gilded_realms.rules.log_words import amounts, card_name, money, party
from games.gilded_realms.rules.state import REGENT, Campaign, Caravan, Good, Piece, Player, Realm, Table, seat_of
from pbem.engine import listed, sentence, tallied, who

RAID_UNITS = 2
CAMPAIGN_SLOT = 3
CONSOLATION = {"gold": 1, "det": 1}
CARGO_TAKEN = 2


def pick(names: Iterable[str], pieces: Iterable[Piece]) -> list[Piece]:
    """The pieces that these ids or side names stand for, each taken once. A name with no match is left out."""
    left, picked = sorted(pieces, key=lambda piece: id_order(piece.card)), []
    for name in names:
        if piece := next((piece for piece in left if name in (piece.card, piece.side)), None):
            left.remove(piece)
            picked.append(piece)
    return picked


def units_needed(config: RealmsConfig, campaign: Campaign) -> int:
    siege = config.events[str(campaign.target)].siege if campaign.is_siege else None
    return siege.units if siege else RAID_UNITS


def muster(config: RealmsConfig, army: Sequence[Piece], campaign: Campaign) -> list[Piece]:
    """The units named, filled up with the best dice. Nobody goes if one is missing."""
    named = pick(campaign.units, army)
    units = [*named, *(unit for unit in dice.strongest(config, army) if unit not in named)]
    needed = units_needed(config, campaign)
    return units[:needed] if len(units) >= needed and len(named) == len(campaign.units) else []


def left_at_home(config: RealmsConfig, army: Sequence[Piece], planned: Iterable[Campaign]) -> list[Piece]:
    """If all of these are launched, and so none of their fallbacks."""
    home = list(army)
    for campaign in planned:
        if not campaign.is_fallback:
            for unit in muster(config, home, campaign):
                home.remove(unit)
    return home


def has_cargo(realm: Realm) -> bool:
    return realm.caravan is not None and any(realm.caravan.cargo.values())


def resolve_campaigns(table: Table) -> None:
    attackers = [player for player in table.ranked() if player.plan.stance == "attack"]
    for player in attackers:
        if not player.plan.defers:
            _take_turn(table, player)
    if table.config.is_solo and regent.stance(table.state.round) == "attack":
        _regent_raids(table, table.state.players[0])
    for player in reversed(attackers):
        if player.plan.defers:
            _take_turn(table, player)


def _take_turn(table: Table, player: Player) -> None:
    was_launched = False
    for campaign in player.plan.campaigns:
        if not (campaign.is_fallback and was_launched):
            was_launched = _launch(table, player, campaign)


def _launch(table: Table, player: Player, campaign: Campaign) -> bool:
    config, realm = table.config, player.realm
    units = muster(config, realm.army, campaign)
    target = None if campaign.is_siege else seat_of(campaign.target, table.state.realms)
    reason = _why_not_siege(table, campaign) if target is None else _why_not_raid(table, campaign, target)
    if not units:
        reason = reason or "its units were not in your army"
    if reason:
        what = f"siege of {campaign.target}" if target is None else f"raid on {party(target)}"
        table.umpire.tell(realm.seat, f"Your {what} was not launched: {reason}.")
        return False

    for unit in units:
        realm.army.remove(unit)
        powers.enqueue(config, realm, unit, CAMPAIGN_SLOT)
    realm.campaigns += 1
    player.plan.launched += 1
    bonuses = {"det": _spend_det(realm, campaign.det), "bonus": powers.stat(config, realm, "attack", units)}
    attack = _total(table, realm.seat, "attack", dice.dice_of(config, units), bonuses)
    force = tallied(config.sides[unit.side].name for unit in units)
    if target is None:
        has_won = _besiege(table, realm, str(campaign.target), attack, force)
    else:
        has_won = _fight(table, realm.seat, target, attack, force)
        if has_won:
            _plunder(table, player, target, campaign)
    if has_won and (spoils := powers.yields(config, realm, "win", "attack", units)):
        powers.gain(config, realm, spoils)
        table.umpire.announce(f"The victory also earned {who(realm.seat)} {amounts(spoils)}.")
    return True


def _why_not_siege(table: Table, campaign: Campaign) -> str | None:
    return None if any(one.event == campaign.target for one in table.state.looming) else "it had already fallen"


def _why_not_raid(table: Table, campaign: Campaign, target: int) -> str | None:
    if target != REGENT and table.state.players[target].realm.left_at is not None:
        return "they have left the game"
    stance = regent.stance(table.state.round) if target == REGENT else table.state.players[target].plan.stance
    return f"they were in {stance} stance" if stance == campaign.unless else None


def _spend_det(realm: Realm, most: int) -> int:
    spent = min(most, realm.treasury["det"])
    realm.treasury["det"] -= spent
    return spent


def _total(table: Table, seat: int, purpose: str, rolled: Sequence[Die], bonuses: dict[str, int]) -> Roll:
    roll = dice.roll(table, rolled, purpose, seat)
    marks = roll.marks + sum(bonuses.values())
    extras = "".join(f" + {name} {count}" for name, count in bonuses.items() if count)
    return Roll(marks, f"{roll.text}{extras} = {marks}")


def _defence(table: Table, seat: int) -> Roll:
    if seat == REGENT:
        is_defending = regent.stance(table.state.round) == "defend"
        return _total(table, seat, "defence", regent.dice(table.state.round), {"stance": 1 if is_defending else 0})
    realm, plan = table.state.players[seat].realm, table.state.players[seat].plan
    guard = plan.guard
    if guard is None:
        guard = 1 if realm.hinterland or has_cargo(realm) else 0
    bonuses = {
        "det": _spend_det(realm, guard),
        "bonus": powers.stat(table.config, realm, "defence"),
        "stance": 1 if plan.stance == "defend" else 0,
    }
    return _total(table, seat, "defence", dice.defence_dice(table.config, realm.army), bonuses)


def _fight(table: Table, attacker: int, defender: int, attack: Roll, force: str) -> bool:
    """GIL-58, GIL-59."""
    defence = _defence(table, defender)
    story = f"{party(attacker)} raided {party(defender)} with {force}: {attack.text}, against {defence.text}"
    table.umpire.announce(sentence(story), headline=True)
    if attack.marks > defence.marks:
        return True
    outcome = f"{party(defender)} held firm"
    if defender != REGENT:
        silver = dice.roll(table, ("grey", "grey"), "consolation", defender)
        table.state.players[defender].realm.treasury["silver"] += silver.marks
        outcome += f" and gained {money(silver.marks)} ({silver.text} = {silver.marks} silver)"
    if attacker != REGENT:
        powers.gain(table.config, table.state.players[attacker].realm, CONSOLATION)
        outcome += f". {who(attacker)} came home with {amounts(CONSOLATION)}"
    table.umpire.announce(sentence(outcome))
    return False


def _plunder(table: Table, player: Player, target: int, campaign: Campaign) -> None:
    """GIL-60 to GIL-62."""
    config, realm = table.config, player.realm
    victim = None if target == REGENT else table.state.players[target].realm
    hinterland = victim.hinterland if victim else table.state.regent
    wish, card = wished_loot(config, campaign, hinterland, can_rob=bool(victim and has_cargo(victim)))
    if card:
        hinterland.remove(card)
        if wish in campaign.take:  # a card that was asked for is not the first to go when room runs out
            player.plan.lists.setdefault("keep", []).append(card)
        loot = f"took {card_name(config, card)}{_stow(table, player, card, campaign.build)}"
    elif wish and victim and victim.caravan:
        goods = _rob(victim.caravan, "mat" if wish == "cargo mat" else "sup")
        powers.gain(config, realm, goods)
        loot = f"robbed the caravan of {amounts(goods)}, damaging it"
    else:
        powers.gain(config, realm, {"gold": 1})
        loot = "found nothing to take, so gained 1 gold"
    table.umpire.announce(f"{who(realm.seat)} won and {loot}.")


def wished_loot(
    config: RealmsConfig, campaign: Campaign, hinterland: Sequence[str], *, can_rob: bool
) -> tuple[str | None, str | None]:
    """The first wish that can be met, and the card that meets it. A wish with no card is for cargo."""
    for wish in (*campaign.take, "cargo", "capstone", None):
        if wish and wish.startswith("cargo") and can_rob:
            return wish, None
        if matching := [card for card in hinterland if wish is None or _is_wished(config, card, wish)]:
            return wish, min(matching, key=id_order)
    return None, None


def _is_wished(config: RealmsConfig, card: str, wish: str) -> bool:
    return wish == card or wish in config.faces(card) or any(side.icon == wish for side in config.sides_of(card))


def _rob(caravan: Caravan, first: Good) -> dict[Good, int]:
    caravan.is_damaged = True
    taken: dict[Good, int] = {}
    for good in sorted(caravan.cargo, key=lambda good: good != first):
        taken[good] = min(caravan.cargo[good], CARGO_TAKEN - sum(taken.values()))
        caravan.cargo[good] -= taken[good]
    return taken


def _stow(table: Table, player: Player, card: str, side: str | None) -> str:
    config, realm = table.config, player.realm
    if side and side in config.faces(card) and realm.ready:
        powers.pay(realm, {"pop": 1})
        powers.enqueue(config, realm, Piece(card, side))
        return f", building the {config.sides[side].name} at once for 1 population"
    realm.hinterland.append(card)
    lost = cards.trim_hinterland(table, player)
    return f", then discarded {listed(card_name(config, one) for one in lost)} for lack of room" if lost else ""


def _besiege(table: Table, realm: Realm, target: str, attack: Roll, force: str) -> bool:
    """GIL-64, GIL-66."""
    event = table.config.events[target]
    looming = next(one for one in table.state.looming if one.event == target)
    assert event.siege is not None
    has_fallen = attack.marks >= event.siege.top
    is_looted = attack.marks >= event.siege.middle and looming.has_rewards
    prizes: dict[str, int] = {str(kind): count for kind, count in event.siege.rewards.items() if is_looted}
    prizes = powers.added([prizes, {"gem": 1} if has_fallen else {}]) or CONSOLATION
    if is_looted:
        looming.has_rewards = False
    if has_fallen:
        table.state.looming.remove(looming)
    powers.gain(table.config, realm, prizes)
    fate = "It fell" if has_fallen else "It was looted" if is_looted else "It held"
    table.umpire.announce(
        f"{who(realm.seat)} besieged the {event.name} with {force}: {attack.text}. "
        f"{fate}, and they gained {amounts(prizes)}.",
        headline=True,
    )
    return has_fallen or is_looted


def _regent_raids(table: Table, player: Player) -> None:
    realm = player.realm
    attack = _total(table, REGENT, "attack", regent.dice(table.state.round), {})
    if not _fight(table, REGENT, realm.seat, attack, "its guard"):
        return
    if realm.caravan and has_cargo(realm):
        loot = f"robbed the caravan of {amounts(_rob(realm.caravan, 'sup'))}, damaging it"
    elif realm.hinterland:
        card = min(realm.hinterland, key=id_order)
        realm.hinterland.remove(card)
        cards.discard(table, [card])
        loot = f"burned {card_name(table.config, card)}"
    else:
        loot = "found nothing to take"
    table.umpire.announce(f"The Regent won and {loot}.")
