"""What a seat is asked for, tips when they first matter, and ready-made turns."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.tenby import costs, gaining, placing, wording
from games.tenby.cards import DECKS
from games.tenby.choosing import day_label
from games.tenby.state import ROUNDS
from games.tenby.streets import with_card
from games.tenby.view import Day, View
from games.tenby.vocabulary import AUTO
from games.tenby.wording import counted, listed
from pbem.engine import ReadyMove

_MOST_PLACES = 4
_NUMBERS = ("none", "one", "two", "three", "four", "five")


def must_keep(view: View) -> bool:
    return view.is_strict and bool(view.offer)


def choosers_ahead(view: View) -> int:
    assert view.seat is not None
    return view.night.index(view.seat)


def wanted(view: View) -> str:
    if must_keep(view):
        return f"Keep one resident: {listed((f'{it.id} {it.name}' for it in view.offer), 'or')}."
    if view.has_day_to_choose:
        if ahead := choosers_ahead(view):
            others = f"{_NUMBERS[ahead].title()} {'other chooses' if ahead == 1 else 'others choose'} before you"
            return f"Rank the day cards for round {view.round}. {others}, so name {_NUMBERS[ahead + 1]} to be sure."
        pick = "You have first pick" if len(view.free_days) == len(view.days) else "Yours is the next pick"
        return f"Choose a day card for round {view.round}. {pick}."
    if view.drawn:
        return f"Place {view.drawn.id}, the card that you drew."
    rings = counted(view.me.rings, "ring")
    if view.symbols:
        return f"Play your day. Actions left: {listed(view.symbols)}. You have {rings}."
    return f"Your actions are used up, and you have {rings}. Send “done” when you have finished."


def forgone(view: View) -> str | None:
    if not (view.is_my_day and view.me.rings):
        return None
    fate = "Rings score nothing" if view.round == ROUNDS else "Rings are kept for later turns"
    return f"You still had {counted(view.me.rings, 'ring')} to spend. {fate}."


def tips(view: View) -> Iterator[str]:
    if not view.is_playing:
        return
    if view.has_day_to_choose and view.round == 1:
        yield "Low day cards play first and choose first next night. High ones give more."
    if view.round in (2, 3) and (view.has_day_to_choose or (view.my_day and not view.is_my_day)):
        yield (
            f"Save a mail by sending your day ahead, such as “{_day_sent_ahead(view)}”. "
            "Give an order a fallback with “else”."
        )
    if view.is_my_day and view.round == 1:
        yield "A landmark action can take a pier or a terrace instead, and a pier action a terrace."
    if view.is_my_day and view.round == ROUNDS:
        yield "This is your last turn, and rings left over score nothing."
    elif view.is_my_day and view.round <= 2:
        yield "Your turn ends when your last action is used. Add “hold” to look again before you spend rings."
    if view.is_my_day and view.me.rings >= costs.PRICES["terrace" if view.round == ROUNDS else "landmark"]:
        yield "Rings buy more cards: “buy draw terrace auto” costs 2, a pier 3 and a landmark 4."


def _day_sent_ahead(view: View) -> str:
    """Players copy this as it stands, so it answers the night and wastes no symbol."""
    day = view.my_day or view.free_days[-1]
    orders = [
        "resident" if symbol == "resident" else f"take best {symbol} auto"
        for symbol in day.card.symbols
        if symbol != "ring"
    ]
    block = f"if {day.card.id}: {'; '.join(orders) or 'done'}; end"
    return block if view.my_day else f"days {_ranking(view, day)}; {block}"


def ready_moves(view: View) -> list[ReadyMove]:
    if must_keep(view):
        return [ReadyMove(f"keep {it.id}", f"Keep {it.name}. {wording.resident_terms(it)}") for it in view.offer]
    if view.has_day_to_choose:
        return list(_rankings(view))
    if view.drawn:
        return list(_placements(view))
    moves = [move for move in (_face_up_turn(view), _blind_turn(view)) if move]
    unused = len(view.symbols) if view.round < ROUNDS else 0
    return [*moves, ReadyMove("done", f"Take {counted(unused, 'ring')} instead" if unused else "End the turn")]


def _ranking(view: View, first: Day) -> str:
    """Long enough to be sure of a card."""
    nearest = sorted(view.free_days, key=lambda day: abs(day.card.number - first.card.number))
    return " ".join(day.card.id for day in nearest[: choosers_ahead(view) + 1])


def _rankings(view: View) -> Iterator[ReadyMove]:
    for day in view.free_days:
        otherwise = ", or else the nearest number" if choosers_ahead(view) else ""
        yield ReadyMove(f"days {_ranking(view, day)}", f"Choose {day_label(day)}{otherwise}")


def _placements(view: View) -> Iterator[ReadyMove]:
    assert view.drawn is not None
    town = view.me.town
    for placement in sorted(placing.placements(town, view.drawn), key=lambda it: -it.gain(town))[:_MOST_PLACES]:
        place = placing.place_of(view.me, placement)
        yield ReadyMove(f"place {place}", placing.label(town, [view.drawn], place))


def _invites(view: View) -> list[str]:
    return ["resident"] if "resident" in view.symbols and not gaining.why_not_invite(view, is_bought=False) else []


def _face_up_turn(view: View) -> ReadyMove | None:
    """Each symbol takes from its own row if it can, by the same count that `auto` uses."""
    me, orders, total = view.me, [], 0
    for symbol in sorted((symbol for symbol in view.symbols if symbol in DECKS), key=DECKS.index):
        allowed = [deck for deck in reversed(DECKS) if symbol in costs.symbols_allowing(deck)]
        rows = ([card for card in view.market[deck].row if card.id not in me.gained] for deck in allowed)
        if row := next(filter(None, rows), None):
            placement = placing.best_placement(me.town, row, AUTO)
            orders.append(f"take {placement.card.id} {placing.place_of(me, placement)}")
            total += placement.gain(me.town)
            town = with_card(me.town, placement.card, placement.spot)
            me = replace(me, town=town, gained=(*me.gained, placement.card.id))
    if not orders:
        return None
    resident = ", and draw residents" if _invites(view) else ""
    return ReadyMove(_finished(view, orders), f"Take a face-up card with each action (+{total}){resident}")


def _blind_turn(view: View) -> ReadyMove | None:
    decks = [deck for deck in DECKS for _ in range(min(view.symbols.count(deck), view.market[deck].unseen))]
    if not decks:
        return ReadyMove("resident", "Draw two residents") if _invites(view) else None
    resident = ", and residents" if _invites(view) else ""
    return ReadyMove(_finished(view, [f"draw {deck} auto" for deck in decks]), f"Draw unseen cards{resident}")


def _finished(view: View, orders: list[str]) -> str:
    """At a strict table the turn stays open for the choice of resident."""
    return "; ".join([*orders, *_invites(view), *([] if view.is_strict and _invites(view) else ["done"])])
