"""Setup. One sealed step settles factions, quests and the first round's draft (GIL-01 to GIL-09, GIL-15)."""

from games.gilded_realms.rules import building, cards, powers, upgrades
from games.gilded_realms.rules.components import EPIC_TIER, QUESTS_OFFERED
from games.gilded_realms.rules.config import RealmsConfig, id_order
from games.gilded_realms.rules.log_words import PROVINCE_NAMES, card_name
from games.gilded_realms.rules.state import Piece, Player, Realm, State, Table
from pbem.engine import Umpire, listed, who

_ROUNDS_PER_TIER = 3
_ARTISAN_SLOT = 4


def event_pool(config: RealmsConfig, this_round: int) -> list[str]:
    """The events that may lie on a round."""
    tier = min((this_round - 1) // _ROUNDS_PER_TIER + 1, 3)
    tiers = (tier, EPIC_TIER) if config.is_epic and tier == 3 else (tier,)
    return sorted((key for key, event in config.events.items() if event.tier in tiers), key=id_order)


def set_up(config: RealmsConfig, umpire: Umpire) -> State:
    events: list[str] = []
    for first, count in ((1, 3), (4, 3), (7, config.rounds - 6)):
        events += umpire.shuffled(f"events from round {first}", event_pool(config, first))[:count]
    seats = list(range(config.players))
    state = State([Player(Realm(seat)) for seat in seats], events, [], sorted(config.route_of, key=id_order), seats)
    state.set_aside = [card for card in config.cards if card not in config.components.cards]
    table = Table(state.with_config(config), umpire)
    cards.shuffle(table, config.components.cards)
    if not config.is_solo:
        state.pool = cards.draw(table, cards.SHARE * config.players)
    if not config.prescribes_quests:
        quests = umpire.shuffled("quests", sorted(config.quests, key=id_order))
        for player in state.players:
            player.quests = sorted((quests.pop() for _ in range(QUESTS_OFFERED)), key=id_order)
    return state


def rerank(table: Table) -> None:
    """GIL-09."""

    def standing(seat: int) -> tuple[int, int]:
        realm = table.state.players[seat].realm
        return -realm.levels["inf"], -table.config.factions[realm.faction].rank if realm.faction else 0

    table.state.rank.sort(key=standing)


def found_realms(table: Table) -> None:
    config, players = table.config, table.ranked()
    free = table.umpire.shuffled("factions", sorted(config.factions))
    for player in table.umpire.shuffled("claims", players):
        player.realm.faction = next((key for key in player.plan.lists.get("faction", ()) if key in free), "")
        free = [key for key in free if key != player.realm.faction]
    for player in players:
        realm = player.realm
        realm.faction = realm.faction or free.pop()
        found(config, player)
        table.umpire.announce(
            f"{who(realm.seat)} rules the {config.factions[realm.faction].name}. Quest {realm.quest} starts it with "
            f"{PROVINCE_NAMES[config.quests[realm.quest].upgrade]} at level 1."
        )
    rerank(table)
    if not config.is_solo:
        _draft(table)


def found(config: RealmsConfig, player: Player) -> None:
    """Set up the realm of a player whose faction is settled."""
    realm = player.realm
    faction = config.factions[realm.faction]
    realm.quest = (player.plan.lists.get("quest") or player.quests or [faction.quest])[0]
    quest, player.quests = config.quests[realm.quest], []
    realm.ready, realm.reserve = faction.pop, sorted(faction.reserve, key=id_order)
    powers.enqueue(config, realm, Piece(building.new_wild(realm), config.components.wild[0]), _ARTISAN_SLOT)
    powers.gain(config, realm, powers.added([faction.setup, quest.treasury]))
    powers.welcome(config, realm, powers.core_key(realm))
    upgrades.raise_level(config, realm, quest.upgrade)


def _draft(table: Table) -> None:
    pool, ranked = table.state.pool, table.ranked()
    for player in (*ranked, *reversed(ranked), *ranked):
        card = next(card for card in (*player.plan.lists.get("draft", ()), *pool) if card in pool)
        pool.remove(card)
        player.hand.append(card)
    for player in ranked:
        picks = listed(card_name(table.config, card) for card in player.hand)
        table.umpire.announce(f"{who(player.realm.seat)} drafted {picks}.")
        player.hand.sort(key=id_order)
    cards.discard(table, pool)  # the share of anyone who has left
    pool.clear()
