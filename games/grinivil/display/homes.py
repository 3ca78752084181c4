"""Where each resident could live: the house that is the fewest works away, and what those works are."""

from collections import Counter
from dataclasses import dataclass

from games.grinivil.display.wording import TIE
from games.grinivil.rules import housing
from games.grinivil.rules.components import HOUSE, Resident, building_name
from games.grinivil.rules.geography import PLOTS
from games.grinivil.rules.projects import Planner, Project
from games.grinivil.rules.residents import SWAP_PRICE
from games.grinivil.rules.view import View
from pbem.engine import counted, listed


@dataclass(frozen=True)
class Home:
    card: Resident
    site: str | None
    words: str
    is_ready: bool = False


def homes_for_hand(view: View) -> list[Home]:
    """Each has a house of their own, where there are enough."""
    planner = Planner(view)
    apart = planner.for_hand(view.mine.hand)
    return [_home(view, card, apart.get(card) or planner.best(card)) for card in view.mine.hand]


def ready_house(view: View, card: Resident) -> str | None:
    """One of the reader's that lacks nothing for this resident."""
    houses = housing.houses_of(view.town, view.own_seat)
    return next((site for site in houses if not any(housing.lacks(view.town, card, site))), None)


def _home(view: View, card_id: str, project: Project | None) -> Home:
    card = view.config.residents[card_id]
    if site := project.house if project and not project.turns else ready_house(view, card):
        sale = housing.appraise(view.town, view.own_seat, card, site)
        if view.mine.coins < sale.compensation:
            return Home(card, site, f"To sell {site}, first hold {sale.compensation} coins for its other builder")
        trips = view.trips("sale") if view.seat == view.table.active else []
        if trips and trips[0].coins < sale.compensation:
            needed = sale.compensation + trips[0].bill
            return Home(
                card, site, f"To sell {site}, first hold {needed} coins for its other builder and for passing Start"
            )
        vp, coins = sale.gain(view.own_seat)
        return Home(card, site, f"Ready: sell {site} for {vp} VP and {coins} coins", is_ready=True)
    if project is None:
        return Home(card, None, f"No site suits yet: explore, or swap the card for {SWAP_PRICE} coins")
    return Home(card, project.house, f"Could live at {project.house}: {', '.join(_works(view, project))}")


def _works(view: View, project: Project) -> list[str]:
    works = []
    for site, kind in Counter(project.floors):
        deed = "finish" if site in view.table.buildings else "build"
        works.append(f"{deed} it" if kind == HOUSE else f"{deed} {building_name(kind)}{TIE}{site}")
    if project.roads:
        works.append(f"pave {listed(sorted(project.roads))}")
    if project.trees:
        works.append(f"plant {counted(project.trees, 'tree')} in{TIE}{PLOTS[project.house].sector}")
    return works
