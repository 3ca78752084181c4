"""The order `wish`, a ranked list that plays a day whatever is left in the market."""

from collections.abc import Sequence

from games.tenby.orders import labels
from games.tenby.orders.vocabulary import TenbyCommand, vocabularies
from games.tenby.rules import wish_lists
from games.tenby.rules.components import PLAIN_KINDS
from games.tenby.rules.gaining import Pick, card_pick
from games.tenby.rules.placing import AUTO
from games.tenby.rules.view import View
from games.tenby.rules.wish_lists import ANYTHING, RESIDENT, Wanted, Wish, WishList
from pbem.engine import Ask, Skip

_PROMPT = "Pick what you want, the most wanted first. Each goes where it scores most."
_LABELS = {RESIDENT: "A resident", ANYTHING: "For all symbols left, whatever scores most"}


def _offered(view: View, wishes: Sequence[Wish]) -> list[Wanted]:
    """What could be named twice is offered once, or a list would have no end."""
    face_up = [card_pick(card.id) for card in view.face_up]
    plain = [Pick("plain", kind) for kind in PLAIN_KINDS if view.plain[kind].top]
    offered: list[Wanted] = [*face_up, *plain, RESIDENT, ANYTHING]
    named = {wish.wanted for wish in wishes}
    return [wanted for wanted in offered if wanted not in named]


def _ask_wishes(view: View, ask: Ask) -> WishList:
    words = vocabularies(view.config)
    wishes: list[Wish] = []

    def candidates() -> list[Wanted]:
        return _offered(view, wishes)

    def why_not(wanted: Wanted) -> str | None:
        return wish_lists.why_not_add(wanted, wishes)

    def label(wanted: Wanted) -> str:
        return labels.pick_label(view, wanted) if isinstance(wanted, Pick) else _LABELS[wanted]

    stop = Skip("That is all", lambda: wish_lists.why_not_grant(view, WishList(wishes, spends_rings=True)))
    wanted: Wanted | None = ask.one(_PROMPT, words.wishes, candidates=candidates, why_not=why_not, label=label)
    while wanted:
        # A place can be typed. The form offers none, as the town changes with every card that is granted.
        place = None
        if isinstance(wanted, Pick):
            place = ask.optional("Where?", words.ends, skip=Skip("Anywhere"), candidates=tuple)
        wishes.append(Wish(wanted, place or AUTO))
        wanted = ask.optional(_PROMPT, words.wishes, skip=stop, candidates=candidates, why_not=why_not, label=label)
    spends_rings = ask.maybe(
        "May rings pay where no symbol can?",
        "with rings",
        label="Yes, spend my rings",
        skip=Skip("No, keep my rings", lambda: wish_lists.why_not_grant(view, WishList(wishes, spends_rings=False))),
    )
    return WishList(tuple(wishes), spends_rings)


WISH = TenbyCommand(
    verb="wish",
    label="Take cards by a wish list",
    usage="wish CARD [PLACE] [CARD [PLACE] …] [anything] [with rings]",
    summary=(
        "Rank what you want, and your symbols take the first that are still there. “resident” can stand in the list, "
        "and “anything” spends the symbols that are left. “with rings” lets rings pay too. Sent before your day, it "
        "waits for it."
    ),
    example="wish T05 P01 T09 anything with rings",
    dialogue=_ask_wishes,
    effect=wish_lists.grant,
    why_not=wish_lists.why_not_wish,
    queues_itself=True,
)
