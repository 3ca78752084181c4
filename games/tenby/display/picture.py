"""The three pictures: what a turn needs, one player's town, and the whole table."""

from collections.abc import Sequence
from dataclasses import replace

from games.tenby.display import offer_picture, town_picture, wording
from games.tenby.display.art import INK, MARGIN, PALE_GOLD, SMALL, WIDTH, blank_canvas
from games.tenby.display.icon_art import icon
from games.tenby.display.town_picture import cards_in_play, every_card
from games.tenby.rules import costs, scoring
from games.tenby.rules.components import DECKS, FEATURES, Deck
from games.tenby.rules.state import ROUNDS
from games.tenby.rules.view import View
from pbem.engine import counted, short_names
from pbem.engine.drawing import Canvas, Picture, Text, text_width

_KEY = (*FEATURES, "home", "business", "pier", "landmark", "different colours")
_ROUNDS_WITH_A_KEY = 3


def for_turn(view: View, names: Sequence[str], earlier: View | None) -> Picture:
    if not view.is_playing:
        return whole_table(view, names)
    canvas, me = blank_canvas(), view.me
    if view.must_keep:
        _resident_offer(canvas, view)
    elif view.is_my_day and view.drawn:
        _drawn(canvas, view)
    else:
        _choices(canvas, view, names, earlier)
    new = set(me.gained) - set(earlier.me.gained) if earlier else set()
    town_picture.nameplate(canvas, "Your town", "new since your last turn" if new else "", has_new=bool(new))
    town_picture.streets(canvas, me, cards_in_play(me.town), new)
    if me.residents:
        canvas.heading("Your residents", "pay: open or complete street")
        for resident in me.residents:
            town_picture.resident_row(canvas, resident, me.town)
    if not view.must_keep:
        _resident_offer(canvas, view)
    if view.round <= _ROUNDS_WITH_A_KEY:
        key(canvas)
    return canvas.picture()


def _choices(canvas: Canvas, view: View, names: Sequence[str], earlier: View | None) -> None:
    if view.is_my_day:
        offer_picture.actions_left(canvas, view)
    else:
        _days(canvas, view, names)
    market = [card for deck in DECKS if _is_within_reach(view, deck) for card in view.market[deck].row]
    if not market:
        return
    revealed: set[str] = set()
    if earlier and earlier.round == view.round:
        revealed = {card.id for card in set(market) - set(earlier.face_up)}
    note = "star: just revealed" if revealed else "+N: the most it adds, and where"
    canvas.heading("Market" if view.is_my_day else "New market", note)
    offer_picture.cards(canvas, view, market, revealed)
    if view.is_my_day:
        offer_picture.plain_ends(canvas, view)


def _is_within_reach(view: View, deck: Deck) -> bool:
    if not view.is_my_day or costs.symbol_for(deck, view.symbols):
        return True
    return view.me.rings + len(view.symbols) >= costs.PRICES[deck]


def of_player(view: View, names: Sequence[str], seat: int) -> Picture:
    canvas = blank_canvas()
    _town(canvas, view, names, seat, every_card(view.players[seat].town))
    key(canvas)
    return replace(canvas.picture(), anchors=())


def whole_table(view: View, names: Sequence[str]) -> Picture:
    canvas, is_over = blank_canvas(), view.phase == "over"
    if not is_over:
        _days(canvas, view, names)
        if view.is_my_day:
            offer_picture.actions_left(canvas, view)
            _drawn(canvas, view)
        canvas.heading("Market", "+N: the most it adds, and where" if view.is_playing else "")
        offer_picture.cards(canvas, view, view.face_up)
        offer_picture.plain_ends(canvas, view)
        offer_picture.decks(canvas, view)
    if view.seat is not None:
        _town(canvas, view, names, view.seat, every_card(view.me.town))
        _resident_offer(canvas, view)
    if not is_over:
        key(canvas)
    anchors = canvas.picture().anchors  # the other towns cannot be played in
    for seat, player in enumerate(view.players):
        if seat != view.seat:
            _town(canvas, view, names, seat, set() if is_over else cards_in_play(player.town))
    return replace(canvas.picture(), anchors=anchors)


def _days(canvas: Canvas, view: View, names: Sequence[str]) -> None:
    canvas.heading("Day cards", f"round {view.round} of {ROUNDS}  ·  the lowest plays first")
    offer_picture.days(canvas, view.days, short_names(names), view.seat)


def _drawn(canvas: Canvas, view: View) -> None:
    if view.drawn:
        canvas.heading("You drew", "+N: the most it adds, and where")
        offer_picture.cards(canvas, view, [view.drawn])


def _town(canvas: Canvas, view: View, names: Sequence[str], seat: int, whole: set[str]) -> None:
    player, is_own = view.players[seat], seat == view.seat
    note = f"{wording.rings_and_residents(player)}, {counted(scoring.scores(view)[seat].total, 'point')}"
    town_picture.nameplate(canvas, "Your town" if is_own else short_names(names, longest=18)[seat], note)
    town_picture.streets(canvas, player, whole)
    if is_own and view.is_playing:
        town_picture.new_street(canvas)
    canvas.y += 8
    draw_resident = town_picture.resident_card if is_own else town_picture.resident_row
    for resident in player.residents:
        draw_resident(canvas, resident, player.town)


def _resident_offer(canvas: Canvas, view: View) -> None:
    if view.offer:
        canvas.heading("Keep one resident", f"reply “keep {view.offer[0].id}” or “keep {view.offer[-1].id}”")
    for resident in view.offer:
        town_picture.resident_card(canvas, resident, view.me.town, PALE_GOLD)


def key(canvas: Canvas) -> None:
    canvas.heading("Key", "each arrow is one card of range")
    x = MARGIN
    for name in _KEY:
        label = f"{name}, but not grey" if name == "different colours" else name
        width = round(text_width(label, SMALL)) + 42
        if x + width - 14 > WIDTH - MARGIN:
            x, canvas.y = MARGIN, canvas.y + 30
        canvas.add(*icon(name, x + 11, canvas.y + 10, 22), Text(x + 27, canvas.y + 17, label, SMALL, INK))
        x += width
    canvas.y += 24
