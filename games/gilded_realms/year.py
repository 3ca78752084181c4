"""Steps 6 and 7: the year's event and the harvest (GIL-78 to GIL-81, GIL-85, GIL-86)."""

from games.gilded_realms import dice, invasions, powers
from games.gilded_realms.components import WORKPLACES, Event, Gain, Gains, Province, Stance
from games.gilded_realms.kit import Kit
from games.gilded_realms.state import Looming, Realm, Table
from games.gilded_realms.wording import amounts
from pbem.engine import who


def default_workplace(realm: Realm) -> Province:
    return max(WORKPLACES, key=lambda province: realm.levels[province])


def work_bonus(kit: Kit, realm: Realm, province: Province) -> Gains:
    return kit.parts.levels[realm.levels[province]].income[province].work


def income(kit: Kit, realm: Realm, stance: Stance | None = None, workplace: Province | None = None) -> dict[Gain, int]:
    parts = [kit.parts.levels[realm.levels[province]].income[province].base for province in WORKPLACES]
    if workplace:
        parts.append(work_bonus(kit, realm, workplace))
    return powers.added([*parts, powers.yields(kit, realm, "harvest", stance)])


def harvest(table: Table) -> None:
    reaped = []
    for player in table.ranked():
        realm, plan = player.realm, player.plan
        pay: dict[Gain, int] = {"gold": plan.launched}
        gains = powers.added([income(table.kit, realm, plan.stance, plan.workplace), pay])
        powers.gain(table.kit, realm, gains)
        if table.state.round == table.kit.rounds:  # no deal and no event is left
            gains = {kind: count for kind, count in gains.items() if kind not in ("draw", "foresee")}
        reaped.append(f"{who(realm.seat)}: {amounts(gains)}.")
    table.umpire.announce(f"Harvest. {' '.join(reaped)}")


def reveal_event(table: Table) -> Event:
    """A boon is resolved here. For an invasion, the common threat is fixed."""
    table.umpire.reveal()
    state = table.state
    state.revealed = state.round
    event = table.kit.parts.events[state.events[state.round - 1]]
    if event.options:
        _grant_boon(table, event)
    else:
        _muster(table, event)
    return event


def _chosen(event: Event, wishes: list[str]) -> Gains:
    for wish in wishes:
        for letter, option in zip("ab", event.options, strict=True):
            if wish == letter or wish in option:
                return option
    return event.options[0]


def _grant_boon(table: Table, event: Event) -> None:
    taken = []
    for player in table.ranked():
        bonus = event.bonus.get(player.plan.stance, {}) if player.plan.stance else {}
        gains = powers.added([_chosen(event, player.plan.lists.get("boon", [])), bonus])
        powers.gain(table.kit, player.realm, gains)
        taken.append(f"{who(player.realm.seat)} took {amounts(gains)}.")
    table.umpire.announce(f"The year brought a boon: {event.name}.", headline=True)
    table.umpire.announce(" ".join(taken))


def _muster(table: Table, event: Event) -> None:
    state = table.state
    own, looming = invasions.event_threat(event, state.round), invasions.looming_threat(table.kit, state.looming)
    roll = dice.roll(table, ["red"] * event.red_dice, "invasion", 0)
    state.common_threat = own + looming + roll.marks
    parts = [str(own), *[roll.text] * bool(event.red_dice), *[f"{looming} looming"] * bool(looming)]
    working = f" ({' + '.join(parts)})" if parts[1:] else ""
    story = f"The Sarakar invaded: {event.name}, threat {state.common_threat}{working}."
    if event.siege:
        state.looming.append(Looming(state.events[state.round - 1]))
        story += f" It stays, adding {event.threat} to every later invasion until a siege defeats it."
    table.umpire.announce(story, headline=True)
