"""Taking residents, and selling houses to them (GRI-76 to GRI-89)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from games.grinivil import housing, works
from games.grinivil.components import building_name
from games.grinivil.goods import listed
from games.grinivil.marker import Route, begin
from games.grinivil.orders import common
from games.grinivil.orders.common import Verb, gate
from games.grinivil.orders.vocabulary import CARD, HOUSE_SITE, SITE
from games.grinivil.play import Play
from games.grinivil.view import View
from pbem.engine import Ask, Skip, who

SWAP_PRICE = 10


def card_label(view: View, card: str) -> str:
    resident = view.kit.residents[card]
    needs = [f"{resident.trees} trees"] * bool(resident.trees) + [str(asked) for asked in resident.needs]
    return f"{resident}, needs {listed(needs) or 'nothing'}"


def _ask_from_display(view: View, ask: Ask) -> str:
    return ask.one(
        "Which resident do you take?",
        CARD,
        candidates=lambda: view.table.display,
        why_not=lambda card: None if card in view.table.display else f"{card} is not on display (GRI-76).",
        label=lambda card: card_label(view, card),
    )


def ask_from_hand(
    view: View, ask: Ask, prompt: str, rule: str, why_not: Callable[[str], str | None] = common.allowed
) -> str:
    return ask.one(
        prompt,
        CARD,
        candidates=lambda: view.mine.hand,
        why_not=lambda card: why_not(card) if card in view.mine.hand else f"{card} is not in your hand ({rule}).",
        label=lambda card: card_label(view, card),
    )


def _take(play: Play, action: tuple[str, Route]) -> None:
    card, route = action
    begin(play, "resident", route)
    display = play.table.display
    drawn = [play.umpire.draw(play.state.deck)] if play.state.deck else []
    display[display.index(card) : display.index(card) + 1] = drawn
    play.mine.hand.append(card)
    refill = "".join(f", and {play.kit.residents[new]} joined the display" for new in drawn)
    play.say(f"took {play.kit.residents[card]}{refill}")


TAKE = Verb(
    verb="take",
    label="Take a resident",
    usage="take R14",
    summary="Take a resident from the display. Each one left in your hand costs 10 VP at the end.",
    example="take R14",
    dialogue=lambda view, ask: (_ask_from_display(view, ask), common.ask_route(view, ask, "resident", draws=True)),
    effect=_take,
    why_not=gate("resident"),
)


def _ask_swap(view: View, ask: Ask) -> tuple[str, str, Route]:
    old = ask_from_hand(view, ask, "Which resident do you give up?", "GRI-76")
    ask.word("for")
    return old, _ask_from_display(view, ask), common.ask_route(view, ask, "resident")


def _swap(play: Play, action: tuple[str, str, Route]) -> None:
    old, new, route = action
    begin(play, "resident", route)
    play.pay(SWAP_PRICE)
    play.table.display[play.table.display.index(new)] = old
    play.mine.hand[play.mine.hand.index(old)] = new
    play.say(f"paid {SWAP_PRICE} coins to swap {play.kit.residents[old]} for {play.kit.residents[new]}")


SWAP = Verb(
    verb="swap",
    label="Swap a resident",
    usage="swap R02 for R14",
    summary=f"Pay {SWAP_PRICE} coins to exchange a resident in your hand for one on display.",
    example="swap R02 for R14",
    dialogue=_ask_swap,
    effect=_swap,
    why_not=gate("resident", lambda _, trip: common.why_not_afford(trip, SWAP_PRICE, "A swap costs", "GRI-76")),
)


def ask_shops(view: View, ask: Ask, card: str, house: Callable[[], str]) -> Sequence[str]:
    """Which shops earn the rewards. The form asks only if there is a choice."""

    def qualifying() -> list[dict[str, int]]:
        resident = view.kit.residents[card]
        return [housing.shops_for(view.town, house(), asked) for asked in (*resident.needs, *resident.likes)]

    def why_not(shop: str, chosen: Sequence[str]) -> str | None:
        rivals = next((shops for shops in qualifying() if shop in shops), None)
        if rivals is None:
            return f"{shop} is not a finished shop that meets a requirement of {card} (GRI-84)."
        return "Only one shop counts for each requirement (GRI-88)." if rivals.keys() & set(chosen) else None

    def label(shop: str) -> str:
        builders = listed(map(who, view.town.builders(shop))) or "the town"
        return f"The {building_name(view.table.buildings[shop].kind)} at {shop}, built by {builders}"

    def choices() -> list[str]:
        return [shop for shops in qualifying() if len(shops) > 1 for shop in shops]

    prompt, skip = "Several shops qualify. Which earns the reward?", Skip("The one that pays me most")
    if not common.ask_keyword(ask, prompt, "using", label="Let me choose", skip=skip, offered=lambda: bool(choices())):
        return ()
    return ask.some(prompt, SITE, candidates=choices, why_not=why_not, label=label)


@dataclass(frozen=True, slots=True)
class HouseSale:
    card: str
    site: str
    using: Sequence[str]
    route: Route


def _ask_sale(view: View, ask: Ask) -> HouseSale:
    def why_not(site: str) -> str | None:
        coins = view.trips("sale")[0].coins
        return housing.why_not_sell(view.town, view.own_seat, coins, view.kit.residents[card], site)

    def label(site: str) -> str:
        sale = housing.appraise(view.town, view.own_seat, view.kit.residents[card], site)
        return f"{site}, for {sale.terms(view.own_seat)}"

    card = ask_from_hand(view, ask, "Who moves in?", "GRI-78")
    site = ask.one(
        "Into which house?",
        HOUSE_SITE,
        candidates=lambda: housing.houses_of(view.town, view.own_seat),
        why_not=why_not,
        label=label,
    )
    return HouseSale(card, site, ask_shops(view, ask, card, lambda: site), common.ask_route(view, ask, "sale"))


def _sale(play: Play, sale: HouseSale) -> None:
    begin(play, "sale", sale.route)
    works.sell_house(play, sale.card, sale.site, sale.using)


SALE = Verb(
    verb="sale",
    label="Sell a house",
    usage="sale R03 I2a [using I3a]",
    summary="Move a resident from your hand into a finished house that has a block of yours.",
    example="sale R03 I2a",
    dialogue=_ask_sale,
    effect=_sale,
    why_not=gate("sale"),
)
