"""Standing orders, which answer for a player so that nobody need wait. All are private."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from games.grinivil import housing
from games.grinivil.components import building_name
from games.grinivil.goods import KIND_NAMES, KINDS, NOTHING, listed
from games.grinivil.orders import bidding, residents
from games.grinivil.orders.common import Verb
from games.grinivil.orders.vocabulary import CARD, FROM, HOUSE_SITE, NUMBER, RESOURCE, TOKEN, TOKEN_OR_TYPE, words
from games.grinivil.play import Play
from games.grinivil.state import LAP, FinalSale, Secrets, Valuation
from games.grinivil.view import View
from pbem.engine import Ask, Skip

Final = FinalSale | Literal["best", "none"]


def described(secrets: Secrets) -> dict[str, str]:
    """Each standing order in words, defaults included."""
    auction, offers, start, final = secrets.auction, secrets.crowdfund, secrets.jump_from, secrets.final
    bids = "you are asked" if auction is None else "you pass"
    if auction and any(auction.prices):
        bids = "you bid " + listed(f"{auction.prices[kind]} per {KIND_NAMES[kind]}" for kind in KINDS)
        bids += "" if auction.most is None else f", at most {auction.most}"
    offered = listed(f"{amount} for a {building_name(kind)}" for kind, amount in (offers or {}).items())
    jumps = {None: "you are asked", 0: "you jump to Start", LAP: "you stay"}
    if isinstance(final, FinalSale):
        last_sale = f"{final.card} moves into {final.site}"
    else:
        last_sale = "the best one is made" if final == "best" else "none"
    return {
        "Auctions": bids,
        "Crowdfunding": "you are asked" if offers is None else f"you offer {offered or 'nothing'}",
        "The town builds on your land": listed(map(building_name, secrets.prefer), "or else") or "the first token left",
        "Full warehouses": "you keep " + ", then ".join(KIND_NAMES[kind] for kind in secrets.keep),
        "Sudden death": jumps.get(start, f"you jump to Start from space {start} on"),
        "Final sale": last_sale,
    }


def _confirm(play: Play, subject: str) -> None:
    play.tell(f"Standing order noted. {subject}: {described(play.mine)[subject]}.")


def _why_not_twice(thing: object, chosen: Sequence[object]) -> str | None:
    return "Name each one once." if thing in chosen else None


@dataclass(frozen=True, slots=True)
class Auto:
    step: str
    valuation: Valuation | None = None
    offers: dict[str, int] | None = None


def _ask_offers(view: View, ask: Ask) -> dict[str, int]:
    offers: dict[str, int] = {}

    def kinds() -> list[str]:
        return ["shop", "public", *view.town.tokens]

    prompt = "For which building? All others get nothing"
    kind: str | None = ask.one(prompt, TOKEN_OR_TYPE, candidates=kinds)
    while kind:
        offers[kind] = ask.one(
            "What do you offer for it?",
            NUMBER,
            candidates=lambda: bidding.sums(0, 50),
            why_not=lambda amount: "An offer cannot be negative." if amount < 0 else None,
        )
        kind = ask.optional(
            prompt,
            TOKEN_OR_TYPE,
            skip=Skip("That is all"),
            candidates=kinds,
            why_not=lambda it: _why_not_twice(it, [*offers]),
        )
    return offers


def _ask_auto(view: View, ask: Ask) -> Auto:
    step = ask.one(
        "For what?",
        words("auction", "crowdfund"),
        candidates=lambda: [tile for tile in ("auction", "crowdfund") if tile in view.table.ring],
        label={"auction": "Auctions", "crowdfund": "Crowdfunding"}.__getitem__,
    )
    how = ask.optional(
        "How do you answer?",
        words("pass", "ask"),
        skip=Skip("With sums that I set now"),
        label={"pass": "Always pass", "ask": "Ask me each time"}.__getitem__,
    )
    if how:
        return Auto(step) if how == "ask" else Auto(step, Valuation(NOTHING), {})
    if step == "crowdfund":
        return Auto(step, offers=_ask_offers(view, ask))
    ask.word("value")
    return Auto(step, bidding.ask_valuation(ask))


def _auto(play: Play, order: Auto) -> None:
    if order.step == "auction":
        play.mine.auction = order.valuation
    else:
        play.mine.crowdfund = order.offers
    _confirm(play, "Auctions" if order.step == "auction" else "Crowdfunding")
    if play.table.stage == order.step and play.seat in play.state.asked:
        play.tell("You have been asked about the open one already. If you name no sum, “done” answers it in this way.")


AUTO = Verb(
    verb="auto",
    label="Set standing bids",
    usage="auto auction value c4 w3 i3 [max 20] | auto crowdfund hospital 20, shop 8 | auto auction pass | ... ask",
    summary="Answer others' auctions or crowdfundings at once, without a mail. Sums are cut to what you can pay.",
    example="auto auction value c4 w3 i3 max 20",
    dialogue=_ask_auto,
    effect=_auto,
    standing=True,
)


def _ask_prefer(view: View, ask: Ask) -> list[str]:
    return ask.some(
        "What should the town begin on your striped grey sites? Best first",
        TOKEN,
        candidates=lambda: view.town.tokens,
        why_not=_why_not_twice,
        label=lambda kind: building_name(kind).capitalize(),
    )


def _prefer(play: Play, kinds: list[str]) -> None:
    play.mine.prefer = list(kinds)
    _confirm(play, "The town builds on your land")


PREFER = Verb(
    verb="prefer",
    label="Choose what the town builds on your land",
    usage="prefer bus cafe hospital",
    summary="Say what the town begins on striped grey sites of your land: the first of these that is left.",
    example="prefer bus cafe hospital",
    dialogue=_ask_prefer,
    effect=_prefer,
    standing=True,
)


def _keep(play: Play, kinds: list[int]) -> None:
    play.mine.keep = tuple(dict.fromkeys([*kinds, *KINDS]))
    _confirm(play, "Full warehouses")


KEEP = Verb(
    verb="keep",
    label="Choose what to keep when full",
    usage="keep i w c",
    summary="When a gain does not fit, keep as many resources as possible, and the kinds named first.",
    example="keep i w c",
    dialogue=lambda view, ask: ask.some("Which kind matters most? Best first", RESOURCE, why_not=_why_not_twice),
    effect=_keep,
    standing=True,
)


def _ask_endgame(view: View, ask: Ask) -> int | None:
    labels = {"jump": "Jump to Start, for a whole last lap", "stay": "Stay where I am", "ask": "Ask me then"}
    choice = ask.one("What do you do when sudden death begins?", words(*labels), label=labels.__getitem__)
    if choice != "jump":
        return LAP if choice == "stay" else None
    start = ask.optional(
        "From anywhere?",
        FROM,
        skip=Skip("From anywhere"),
        candidates=lambda: range(2, LAP),
        why_not=lambda space: None if space < LAP else f"The spaces run up to {LAP - 1} (GRI-15).",
        label=lambda space: f"From {space} on",
    )
    return start or 0


def _endgame(play: Play, start: int | None) -> None:
    play.mine.jump_from = start
    _confirm(play, "Sudden death")
    if play.seat in play.state.asked and play.table.stage == "endgame":
        play.tell("You have been asked already. Send “done” to answer in this way.")


def _why_no_endgame(view: View) -> str | None:
    is_late = view.table.sudden_death and view.table.stage != "endgame"
    return "Sudden death has begun, and everyone has chosen (GRI-129)." if is_late else None


ENDGAME = Verb(
    verb="endgame",
    label="Plan for sudden death",
    usage="endgame jump [from 8] | endgame stay | endgame ask",
    summary="Say whether you jump to Start when sudden death begins. Unless you say otherwise, you do.",
    example="endgame jump from 8",
    dialogue=_ask_endgame,
    effect=_endgame,
    why_not=_why_no_endgame,
    standing=True,
)


def _ask_final(view: View, ask: Ask) -> Final:
    def why_not_card(card: str) -> str | None:
        is_known = card in view.mine.hand or card in view.table.display
        return None if is_known else f"{card} is neither in your hand nor on display (GRI-78)."

    def why_not_site(site: str) -> str | None:
        printed = view.town.sites.get(site)
        return None if printed and printed.colour == "green" else f"{site} is not a green site in town (GRI-58)."

    word = ask.optional(
        "Which sale do you make on finishing?",
        words("best", "none"),
        skip=Skip("One that I name"),
        label={"best": "The one with the most VP", "none": "None"}.__getitem__,
    )
    if word:
        return "best" if word == "best" else "none"
    card = ask.one(
        "Who moves in?",
        CARD,
        candidates=lambda: view.mine.hand,
        why_not=why_not_card,
        label=lambda card: residents.card_label(view, card),
    )
    site = ask.one(
        "Into which house?",
        HOUSE_SITE,
        candidates=lambda: housing.houses_of(view.town, view.own_seat),
        why_not=why_not_site,
    )
    return FinalSale(card, site)


def _final(play: Play, sale: Final) -> None:
    play.mine.final = sale
    _confirm(play, "Final sale")


FINAL = Verb(
    verb="final",
    label="Choose your final sale",
    usage="final R07 I4b | final none | final best",
    summary="Choose the sale that you make on finishing the last lap. Unless you say otherwise, it is the best one.",
    example="final R07 I4b",
    dialogue=_ask_final,
    effect=_final,
    why_not=lambda view: None if view.me.status == "playing" else "Your game is over (GRI-132).",
    standing=True,
)
