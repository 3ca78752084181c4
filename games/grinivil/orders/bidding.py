"""Starting an auction or a crowdfunding, and answering one (GRI-38 to GRI-40, GRI-105 to GRI-110)."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.grinivil import sealed
from games.grinivil.components import building_name
from games.grinivil.goods import KIND_NAMES, spelled
from games.grinivil.marker import Route, begin
from games.grinivil.orders import building, common
from games.grinivil.orders.common import Verb, gate
from games.grinivil.orders.vocabulary import BID, MAX, OFFER, PRICES, SITE, SUM, TOKEN
from games.grinivil.play import Play
from games.grinivil.ring import Trip
from games.grinivil.sealed import LEAST_BID, LEAST_OFFER
from games.grinivil.state import Valuation
from games.grinivil.view import View
from pbem.engine import Ask, Skip

_EVERY_SUM_UP_TO = 45
_SENT = "One answer is enough. To change yours, send the new one in another mail."


def sums(low: int, high: int) -> Iterable[int]:
    """For the form's buttons. Any other sum can be typed."""
    return (amount for amount in range(low, high + 1) if amount <= _EVERY_SUM_UP_TO or amount % 5 == 0)


def ask_valuation(ask: Ask) -> Valuation:
    concrete, wood, iron = (
        ask.one(f"What is each {name} worth to you?", price, candidates=lambda: range(9), label=str)
        for name, price in zip(KIND_NAMES, PRICES, strict=True)
    )
    most = ask.optional(
        "Bid at most?", MAX, skip=Skip("No limit"), candidates=lambda: range(LEAST_BID, 36, 5), label=str
    )
    return Valuation((concrete, wood, iron), most)


def _why_not_bid(amount: int, coins: int, *, may_pass: bool) -> str | None:
    if amount == 0 and may_pass:
        return None
    if amount < LEAST_BID:
        instead = "Send “bid 0” to pass." if may_pass else "Whoever starts an auction has to bid."
        return f"The least bid is {LEAST_BID} coins (GRI-38). {instead}"
    return None if amount <= coins else f"You cannot bid more than your {coins} coins (GRI-40)."


def _why_no_auction(view: View, trip: Trip) -> str | None:
    if not any(view.table.bag):
        return "The bag is empty, so there is nothing to auction (GRI-40)."
    return common.why_not_afford(trip, LEAST_BID, "You must be able to bid", "GRI-40")


def _ask_auction(view: View, ask: Ask) -> tuple[int | Valuation | None, Route]:
    def coins() -> int:
        return view.trips("auction")[0].coins

    bid: int | Valuation | None = None
    if ask.maybe("How do you bid?", "value", label="By a price for each kind", skip=Skip("With one sum")):
        bid = ask_valuation(ask)
    else:
        bid = ask.optional(
            "What do you bid?",
            BID,
            skip=Skip("Let me see the lot first"),
            candidates=lambda: sums(LEAST_BID, coins()),
            why_not=lambda amount: _why_not_bid(amount, coins(), may_pass=False),
            label=str,
        )
    return bid, common.ask_route(view, ask, "auction", draws=True)


def _auction(play: Play, action: tuple[int | Valuation | None, Route]) -> None:
    bid, route = action
    begin(play, "auction", route)
    table = play.table
    table.lot, table.stage = play.draw(sealed.LOT_SIZE), "auction"
    play.mine.bid = sealed.valued(bid, table.lot) if isinstance(bid, Valuation) else bid
    play.say(f"opened an auction of {spelled(table.lot)}")
    sealed.open_step(play)


AUCTION = Verb(
    verb="auction",
    label="Start an auction",
    usage="auction [bid 14 | value c4 w3 i3 [max 20]]",
    summary="All bid in secret for 5 random resources and 1 VP. If another wins, you get half of the bid.",
    example="auction bid 14",
    dialogue=_ask_auction,
    effect=_auction,
    why_not=gate("auction", _why_no_auction),
)


def _why_no_answer(view: View, stage: str, closed: str) -> str | None:
    if view.table.stage != stage:
        return common.why_not_own_turn(view) or closed
    return None if view.mine.bid is None else _SENT


def _ask_bid(view: View, ask: Ask) -> int:
    return ask.one(
        "What do you bid?",
        SUM,
        candidates=lambda: (0, *sums(LEAST_BID, view.mine.coins)),
        why_not=lambda amount: _why_not_bid(amount, view.mine.coins, may_pass=view.seat != view.table.active),
        label=lambda amount: str(amount or "Pass"),
    )


def _answer(play: Play, amount: int) -> None:
    play.mine.bid = amount


BID_REPLY = Verb(
    verb="bid",
    label="Bid",
    usage="bid 17 | bid 0",
    summary=f"Answer an auction with {LEAST_BID} coins or more, or pass with 0. Only the winner pays.",
    example="bid 17",
    dialogue=_ask_bid,
    effect=_answer,
    why_not=lambda view: _why_no_answer(view, "auction", "No auction is open. Start one with “auction” (GRI-38)."),
)


def _why_not_offer(view: View, amount: int, coins: int, site: str) -> str | None:
    is_initiator, fee = view.seat == view.table.active, view.town.fee_due(view.own_seat, site)
    if amount < LEAST_OFFER * is_initiator:
        return f"Your offer must be at least {LEAST_OFFER * is_initiator} coins (GRI-105)."
    if amount and amount + fee > coins:
        return f"An offer of {amount}{f' and the fee of {fee}' * bool(fee)} would exceed your {coins} coins (GRI-109)."
    return None


@dataclass(frozen=True, slots=True)
class Crowdfund:
    site: str
    kind: str
    offer: int | None
    route: Route


def why_not_project(view: View, site: str, coins: int) -> str | None:
    if reason := view.town.why_not_work_on(site):
        return reason
    if site in view.table.buildings or view.town.sites[site].colour != "grey":
        return "Crowdfunding needs an empty grey site (GRI-105)."
    return _why_not_offer(view, LEAST_OFFER, coins, site)


def _ask_crowdfund(view: View, ask: Ask) -> Crowdfund:
    def coins() -> int:
        return view.trips("crowdfund")[0].coins

    site = ask.one(
        "On which site?",
        SITE,
        candidates=lambda: view.town.open_sites,
        why_not=lambda site: why_not_project(view, site, coins()),
        label=lambda site: building.site_label(view, site),
    )
    kind = ask.one(
        "Which building?",
        TOKEN,
        why_not=lambda kind: view.town.why_not_kind(site, kind),
        label=lambda kind: building_name(kind).capitalize(),
    )
    offer = ask.optional(
        "What do you offer?",
        OFFER,
        skip=Skip("Ask me with the others"),
        candidates=lambda: sums(LEAST_OFFER, coins()),
        why_not=lambda amount: _why_not_offer(view, amount, coins(), site),
        label=str,
    )
    return Crowdfund(site, kind, offer, common.ask_route(view, ask, "crowdfund", draws=True))


def _crowdfund(play: Play, action: Crowdfund) -> None:
    begin(play, "crowdfund", action.route)
    play.refill_market()
    play.table.project, play.table.stage, play.mine.bid = (action.site, action.kind), "crowdfund", action.offer
    play.say(f"called for offers to crowdfund a {building_name(action.kind)} at {action.site}")
    sealed.open_step(play)


CROWDFUND = Verb(
    verb="crowdfund",
    label="Start a crowdfunding",
    usage="crowdfund I3d school [offer 12]",
    summary="Raise a whole shop or public building. The highest secret offers each place a block, for coins alone.",
    example="crowdfund I3d school offer 12",
    dialogue=_ask_crowdfund,
    effect=_crowdfund,
    why_not=gate("crowdfund", lambda view, _: None if view.me.blocks else "You have no block left (GRI-109)."),
)


def _ask_offer(view: View, ask: Ask) -> int:
    def why_not(amount: int) -> str | None:
        assert view.table.project is not None
        return _why_not_offer(view, amount, view.mine.coins, view.table.project[0])

    return ask.one(
        "What do you offer?",
        SUM,
        candidates=lambda: sums(0, view.mine.coins),
        why_not=why_not,
        label=lambda amount: str(amount or "Nothing"),
    )


OFFER_REPLY = Verb(
    verb="offer",
    label="Make an offer",
    usage="offer 20 | offer 0",
    summary="Answer a crowdfunding. You pay, with any land fee, only if you place a block.",
    example="offer 20",
    dialogue=_ask_offer,
    effect=_answer,
    why_not=lambda view: _why_no_answer(view, "crowdfund", "No crowdfunding is open (GRI-105)."),
)
