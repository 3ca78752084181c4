"""The buildings that the town begins on striped sites, and who chooses them (GRI-46 to GRI-50)."""

from games.grinivil.rules.actor import Actor
from games.grinivil.rules.components import HOUSE, building_name
from games.grinivil.rules.state import Building
from games.grinivil.rules.view import View
from pbem.engine import who


def start_buildings(actor: Actor) -> None:
    if not actor.config.has_municipality:
        return
    for site, printed in actor.town.sites.items():
        if not printed.striped or site in actor.table.buildings or site in actor.table.town_sites:
            continue
        town = actor.town
        if town.has_road(site) and town.kinds_for(site):
            owner = town.owner_of_site(site)
            paid = "" if owner is None else f" and paid {who(owner)} {town.town_fee} coins"
            if _needs_asking(actor, site):
                actor.table.town_sites.append(site)
                actor.umpire.announce(f"The town claimed {site}{paid}.")
            else:
                _begin(actor, site, paid)
            if owner is not None:
                actor.of(owner).earn(town.town_fee)


def _needs_asking(actor: Actor, site: str) -> bool:
    """An owner whose standing list names a token that is left has chosen already."""
    owner, kinds = actor.town.owner_of_site(site), actor.town.kinds_for(site)
    if not actor.config.asks_owners or owner is None or len(kinds) < 2:
        return False
    return set(actor.state.secrets[owner].prefer).isdisjoint(kinds)


def _begin(actor: Actor, site: str, paid: str = "") -> None:
    kind = HOUSE if actor.town.sites[site].colour == "green" else _token_for(actor, actor.town.owner_of_site(site))
    actor.table.buildings[site] = Building(kind, [None])
    actor.umpire.announce(f"The town began a {building_name(kind)} at {site}{paid}.")


def _token_for(actor: Actor, owner: int | None) -> str:
    tokens = actor.town.tokens
    if owner is not None:
        secrets = actor.state.secrets[owner]
        answer, secrets.token = secrets.token or "", None
        return next(kind for kind in (answer, *secrets.prefer, *tokens) if kind in tokens)
    pile = [kind for kind, count in tokens.items() for _ in range(count)]
    return pile[actor.umpire.roll("token", len(pile)) - 1]


def ask_next_owner(actor: Actor) -> bool:
    """Once a turn is over. Returns whether anyone is asked."""
    table = actor.table
    while table.town_sites:
        owner = actor.town.owner_of_site(table.town_sites[0])
        if owner is not None and _needs_asking(actor, table.town_sites[0]) and table.seats_from(0):
            table.stage, actor.state.asked = "town", [owner]
            return True
        begin_claimed(actor)
    return False


def begin_claimed(actor: Actor) -> None:
    """The first of the claimed sites. If the last token has gone meanwhile, it is an ordinary site (GRI-50)."""
    site = actor.table.town_sites.pop(0)
    actor.table.stage, actor.state.asked = "action", []
    if actor.town.tokens:
        _begin(actor, site)


def why_no_choice(view: View) -> str | None:
    if view.table.stage != "town" or view.town.owner_of_site(view.table.town_sites[0]) != view.seat:
        return "The town is not asking you what to build. To say so in advance, use “prefer” (GRI-47)."
    return None if view.mine.token is None else "Name one building (GRI-47)."


def choose(actor: Actor, kind: str) -> None:
    actor.mine.token = kind
