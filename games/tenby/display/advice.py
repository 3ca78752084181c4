"""What a seat is asked for, and each rule when it first matters."""

from collections.abc import Iterator

from games.tenby.display.town_picture import cards_in_play
from games.tenby.orders.commands import sure_ranking
from games.tenby.rules import costs, placing
from games.tenby.rules.components import DECKS, Card
from games.tenby.rules.state import ROUNDS
from games.tenby.rules.view import View
from pbem.engine import Lesson, counted, listed

_NUMBERS = ("none", "one", "two", "three", "four", "five")


def wanted(view: View) -> str:
    if view.must_keep:
        return f"Keep one resident: {listed((f'{it.id} {it.name}' for it in view.offer), 'or')}."
    if view.has_day_to_choose:
        if ahead := view.choosers_ahead:
            return f"Rank {_NUMBERS[ahead + 1]} day cards, as {_NUMBERS[ahead]} may go before your pick."
        pick = "You have first pick" if len(view.free_days) == len(view.days) else "Yours is the next pick"
        return f"Choose a day card. {pick}."
    if view.drawn:
        return f"Place {view.drawn.id}, the card that you drew."
    rings = counted(view.me.rings, "ring")
    day = "last day" if view.round == ROUNDS else "day"
    if view.symbols:
        return f"Play your {day}: {counted(len(view.symbols), 'action')}" + (f" and {rings}." if view.me.rings else ".")
    if view.has_last_rings_to_spend:
        return f"Spend your last {rings}, which score nothing, or send “done”."
    return f"Your actions are used up, and you have {rings}. Send “done” when you have finished."


def reply_example(view: View) -> str:
    if view.must_keep:
        return f"keep the {view.offer[0].name}"
    if view.has_day_to_choose:
        return "I'd like " + ", or else ".join(sure_ranking(view, view.free_days[-1]).split())
    if view.drawn:
        return f"put it {_first_place(view, view.drawn)}"
    for deck in DECKS:
        is_free = costs.symbol_for(deck, view.symbols) is not None
        if (row := view.market[deck].row) and (is_free or view.me.rings >= costs.PRICES[deck]):
            return f"{'take' if is_free else 'buy'} {row[0].id} and put it {_first_place(view, row[0])}"
    return "I'm done"


def _first_place(view: View, card: Card) -> str:
    place = placing.place_of(view.me, next(placing.placements(view.me.town, card)))
    return f"to the {place}" if place.card_id else "in a new street"


def forgone(view: View) -> str | None:
    if not view.is_my_day or view.me.rings < costs.PRICES["terrace"]:  # one ring buys no card
        return None
    fate = "Rings score nothing" if view.round == ROUNDS else "Rings are kept for later turns"
    return f"You still had {counted(view.me.rings, 'ring')} to spend. {fate}."


def lessons(view: View) -> list[Lesson]:
    if not view.is_playing:
        return []
    found = _day_lessons(view) if view.is_my_day else _night_lessons(view)
    return [Lesson(key, text) for key, text in found]


def _night_lessons(view: View) -> Iterator[tuple[str, str]]:
    if not view.has_day_to_choose:
        return
    yield "day-cards", "A low day card plays first and picks first next night, and a high one gives more actions."
    if view.offer and not view.is_strict:
        yield "keep", "Add your choice of resident to any reply, or the one worth more is kept as your next day begins."
    if any(day.rings for day in view.free_days):
        yield "lying-rings", "A day card that nobody chose gains a ring, which goes to whoever takes it."
    if view.round > 1:
        yield "new-market", "The market is dealt afresh each round, so what you leave today is gone tomorrow."
    if view.round > 2:
        yield "wish", f"To save a mail, add the cards you want, best first: “{_day_sent_ahead(view)}”."


def _day_lessons(view: View) -> Iterator[tuple[str, str]]:
    town = view.me.town
    if view.round == ROUNDS:
        yield "last-turn", "Rings score nothing at the end, so your last turn stays open while you can spend them."
    elif view.round >= ROUNDS - 2 and view.me.rings:
        yield "spend-rings", f"Rings score nothing at the end, so spend them by day {ROUNDS}."
    yield "edges", "Edges must match: a house goes against a +T end, a boardwalk against +P, and waves close a street."
    yield "range", "A card's band pays for each such thing on other cards, and each arrow reaches one card further."
    yield "complete", "Waves at both ends complete a street: it takes no new card, but residents pay more for it."
    if view.me.rings >= costs.PRICES["terrace"]:
        yield "buy", "Rings buy extra cards, as in “buy draw terrace auto”: send that with your last action, or before."
    if "landmark" in view.symbols:
        yield "landmarks", "A street holds one landmark, whose barred arrows reach all the way to the street's end."
    if "landmark" in view.symbols or "pier" in view.symbols:
        yield "weaker", "A landmark action can take a pier or a terrace instead, and a pier action a terrace."
    if "resident" in view.symbols:
        yield "residents", "A resident action draws two secret goals, and you keep one."
    yield (
        "unused",
        "An action can also draw the top card of its deck unseen, and becomes a ring if left unused.",
    )
    yield "plain", "A plain terrace or pier is on offer every day, to close an end. The terrace is every colour."
    if any(card.colour == "white" for street in town for card in street):
        yield "white", "A white home counts as every colour."
    if any(card.condition and card.condition.item == "different colours" for card in _in_sight(view)):
        yield "grey", "The striped square pays once for each different colour in range, and grey is no colour."
    if len(cards_in_play(town)) < len(view.me.gained):
        yield "narrow", "Cards far from an open end are drawn narrow, with their points; “board” shows them whole."
    if view.me.rings >= costs.PRICES["move"] and len(view.me.gained) > 3:
        yield "move", "For 2 rings you can move a card to any gap in your town where the edges match."


def _in_sight(view: View) -> list[Card]:
    return [card for cards in (*view.me.town, view.face_up) for card in cards]


def _day_sent_ahead(view: View) -> str:
    """Players copy this as it stands, so it answers the night and wastes no symbol."""
    wishes = [view.market[deck].row[0].id for deck in DECKS if view.market[deck].row]
    return f"days {sure_ranking(view, view.free_days[-1])}; wish {' '.join([*wishes, 'anything with rings'])}"


def when_offer_falls_due(view: View) -> str:
    has_drawn_today = view.is_my_day and view.has_acted
    if view.round == ROUNDS and view.phase == "day" and (has_drawn_today or not view.my_day):
        return "at the final scoring"
    return f"with the first action of your {'next day' if has_drawn_today else 'day'} turn"
