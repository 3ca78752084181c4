"""Orders that take a resident or sell a house to one."""

from collections.abc import Callable, Sequence

from games.grinivil.orders import questions
from games.grinivil.orders.questions import GameCommand
from games.grinivil.orders.vocabulary import CARD, HOUSE_SITE, SITE
from games.grinivil.rules import housing, residents
from games.grinivil.rules.action_checks import allowed, gate
from games.grinivil.rules.actor import by_actor
from games.grinivil.rules.components import building_name
from games.grinivil.rules.log_words import needs_words
from games.grinivil.rules.marker import Route
from games.grinivil.rules.view import View
from pbem.engine import Ask, Command, Skip, listed, who


def card_label(view: View, card: str) -> str:
    resident = view.config.residents[card]
    return f"{resident}, needs {needs_words(resident)}"


def _ask_from_display(view: View, ask: Ask) -> str:
    return ask.one(
        "Which resident do you take?",
        CARD,
        candidates=lambda: view.table.display,
        why_not=lambda card: residents.why_not_on_display(view, card),
        label=lambda card: card_label(view, card),
    )


def ask_from_hand(view: View, ask: Ask, prompt: str, rule: str, why_not: Callable[[str], str | None] = allowed) -> str:
    return ask.one(
        prompt,
        CARD,
        candidates=lambda: view.mine.hand,
        why_not=lambda card: residents.why_not_in_hand(view, card, rule) or why_not(card),
        label=lambda card: card_label(view, card),
    )


TAKE: GameCommand = Command(
    verb="take",
    label="Take a resident",
    usage="take R14",
    summary="Take a resident from the display. Each one left in your hand costs 10 VP at the end.",
    example="take R14",
    dialogue=lambda view, ask: (_ask_from_display(view, ask), questions.ask_route(view, ask, "resident", draws=True)),
    effect=by_actor(residents.take_resident),
    why_not=gate("resident"),
)


def _ask_swap(view: View, ask: Ask) -> tuple[str, str, Route]:
    old = ask_from_hand(view, ask, "Which resident do you give up?", "GRI-76")
    ask.word("for")
    return old, _ask_from_display(view, ask), questions.ask_route(view, ask, "resident")


SWAP: GameCommand = Command(
    verb="swap",
    label="Swap a resident",
    usage="swap R02 for R14",
    summary=f"Pay {residents.SWAP_PRICE} coins to exchange a resident in your hand for one on display.",
    example="swap R02 for R14",
    dialogue=_ask_swap,
    effect=by_actor(residents.swap_resident),
    why_not=gate("resident", residents.why_no_swap),
)


def ask_shops(view: View, ask: Ask, card: str, house: Callable[[], str]) -> Sequence[str]:
    """Which shops earn the rewards. The form asks only if there is a choice."""

    def label(shop: str) -> str:
        builders = listed(map(who, view.town.builders(shop)), empty="the town")
        return f"The {building_name(view.table.buildings[shop].kind)} at {shop}, built by {builders}"

    def choices() -> list[str]:
        return [shop for shops in residents.qualifying_shops(view, card, house()) if len(shops) > 1 for shop in shops]

    prompt, skip = "Several shops qualify. Which earns the reward?", Skip("The one that pays me most")
    if not ask.maybe(prompt, "using", label="Let me choose", skip=skip, offered=lambda: bool(choices())):
        return ()
    return ask.some(
        prompt,
        SITE,
        candidates=choices,
        why_not=lambda shop, chosen: residents.why_not_shop(view, card, house(), shop, chosen),
        label=label,
    )


def _ask_sale(view: View, ask: Ask) -> residents.HouseSale:
    def why_not(site: str) -> str | None:
        coins = view.trips("sale")[0].coins
        return housing.why_not_sell(view.town, view.own_seat, coins, view.config.residents[card], site)

    def label(site: str) -> str:
        sale = housing.appraise(view.town, view.own_seat, view.config.residents[card], site)
        return f"{site}, for {sale.terms(view.own_seat)}"

    card = ask_from_hand(view, ask, "Who moves in?", "GRI-78")
    site = ask.one(
        "Into which house?",
        HOUSE_SITE,
        candidates=lambda: housing.houses_of(view.town, view.own_seat),
        why_not=why_not,
        label=label,
    )
    return residents.HouseSale(
        card, site, ask_shops(view, ask, card, lambda: site), questions.ask_route(view, ask, "sale")
    )


SALE: GameCommand = Command(
    verb="sale",
    label="Sell a house",
    usage="sale R03 I2a [using I3a]",
    summary="Move a resident from your hand into a finished house that has a block of yours.",
    example="sale R03 I2a",
    dialogue=_ask_sale,
    effect=by_actor(residents.make_sale),
    why_not=gate("sale"),
)
