"""A count of the pieces, and fresh deals of what one seat, or anyone, has not seen."""

from collections import Counter

from games.gilded_realms import actions, setting_up
from games.gilded_realms.kit import Kit
from games.gilded_realms.state import State
from pbem.engine import Chance


def pieces(kit: Kit, state: State) -> Counter[str]:
    """Endeavour cards and routes. Wild cards never run out, and a faction's own cards can leave the game."""
    found = [*state.deck, *state.discards, *state.pool, *state.set_aside, *state.regent, *state.market]
    for player in state.players:
        realm = player.realm
        found += [*player.held, *player.plan.spent, *realm.routes]
        found += [piece.card for piece in (*realm.territory, *realm.army, *actions.queued(realm))]
    return Counter(name for name in found if name in kit.cards or name in kit.route_of)


def redeal(kit: Kit, state: State, seat: int, chance: Chance) -> None:
    me = state.players[seat]
    others = [player for player in state.players if player is not me]
    hidden = chance.shuffled("cards", state.deck + [card for player in others for card in player.hand])
    quests = chance.shuffled("quests", [quest for quest in kit.parts.quests if quest not in me.quests])
    for player in others:
        player.hand = [hidden.pop() for _ in player.hand]
        player.quests = [quests.pop() for _ in player.quests]
        player.always = {"stance": "attack"} if chance.below("always", 2) else {}
        player.plan.lists = {"boon": ["ab"[chance.below("boon", 2)]]}
    state.deck = hidden
    _redeal_events(kit, state, me.realm.foreseen, chance)


def reshuffle(kit: Kit, state: State, chance: Chance) -> None:
    state.deck = chance.shuffled("cards", state.deck)
    _redeal_events(kit, state, [later for player in state.players for later in player.realm.foreseen], chance)


def _redeal_events(kit: Kit, state: State, foreseen: list[int], chance: Chance) -> None:
    unseen = [later for later in range(state.revealed + 1, kit.rounds + 1) if later not in foreseen]
    taken = [event for number, event in enumerate(state.events, 1) if number not in unseen]
    for later in unseen:
        taken.append(
            chance.shuffled("events", [key for key in setting_up.event_pool(kit, later) if key not in taken])[0]
        )
        state.events[later - 1] = taken[-1]
