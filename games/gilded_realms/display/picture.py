"""The pictures of a game in play: the reader's decision, one realm, and the whole table."""

from collections.abc import Sequence

from games.gilded_realms.display import (
    art,
    card_picture,
    note_panels,
    option_panels,
    realm_picture,
    threat,
    turn_panels,
)
from games.gilded_realms.display.art import (
    BAD,
    GOLD,
    GOOD,
    INK,
    INNER,
    MARGIN,
    MUTED,
    NIGHT,
    PALE_GOLD,
    PAPER,
    SMALL,
    WHITE,
    WIDTH,
)
from games.gilded_realms.display.wording import cards_to_play, is_reader, realms_by_score, routes_left
from games.gilded_realms.rules import flow
from games.gilded_realms.rules.view import View
from pbem.engine import Item, Items, Note, Panel, listed, plain_text
from pbem.engine.drawing import Canvas, Circle, Picture, Polygon, Rect, Text

_GAP = 8
_TILES_IN_FULL = 3
_LONG_PICTURE = 1500


def decision(view: View, after_progress: View, names: Sequence[str], earlier: View | None) -> Picture:
    """`after_progress` is the view once the reader's queue has moved."""
    if not view.is_playing:
        return whole_table(view, after_progress, names)
    canvas = art.new_canvas()
    _own_part(canvas, view, after_progress, names, earlier, in_full=False)
    for panel in option_panels.options(after_progress, names):
        _panel(canvas, panel)
    return canvas.picture()


def one_realm(view: View, after_progress: View, names: Sequence[str], seat: int) -> Picture:
    canvas = art.new_canvas()
    if view.is_playing and is_reader(view, seat) and view.realm.faction:
        realm_picture.draw_own(canvas, view, after_progress, names[seat])
    elif view.realms[seat].faction:
        realm_picture.draw_rival(canvas, view, view.realms[seat], names[seat])
    else:
        return whole_table(view, after_progress, names)
    return canvas.picture()


def whole_table(view: View, after_progress: View, names: Sequence[str]) -> Picture:
    canvas = art.new_canvas()
    _banner(canvas, flow.title(view.config.rounds, view.phase, view.round))
    if view.is_playing:
        _own_part(canvas, view, after_progress, names, None, in_full=True)
    else:
        _draft(canvas, view)
        years(canvas, view)
        _regent(canvas, view)
    for realm in realms_by_score(view):
        if not (view.is_playing and is_reader(view, realm.seat)):
            realm_picture.draw_rival(canvas, view, realm, names[realm.seat])
    if view.phase != "over":
        _sieges(canvas, view)
        _routes(canvas, view)
    return canvas.picture()


def _own_part(
    canvas: Canvas, view: View, after_progress: View, names: Sequence[str], earlier: View | None, *, in_full: bool
) -> None:
    if view.phase == "setup":
        for panel in turn_panels.founding(view):
            _panel(canvas, panel, is_touched=in_full)
        _draft(canvas, view)
        return
    _panel(canvas, note_panels.notes(view, names))
    if cards := cards_to_play(view):
        canvas.heading("Your cards", turn_panels.build_prices(view))
        new = [card for card, note in cards.items() if not note and earlier and card not in earlier.me.held]
        card_picture.cards(canvas, view.config, cards, new)
    _regent(canvas, view)
    realm_picture.draw_own(canvas, view, after_progress, names[view.realm.seat], earlier, in_full=in_full)
    if threat.is_ahead(view):
        canvas.heading("The threat")
        if in_full or any(view.events[view.round :]):
            years(canvas, view)
        stances(canvas, after_progress)


def _panel(canvas: Canvas, panel: Panel, *, is_touched: bool = False) -> None:
    if panel.blocks:
        canvas.heading(panel.title)
    for block in panel.blocks:
        if isinstance(block, Note):
            card_picture.paragraph(canvas, plain_text(block.words))
        elif isinstance(block, Items) and panel.title == option_panels.KNOWLEDGE:
            _knowledge(canvas, block.items)
        elif isinstance(block, Items) and is_touched:
            card_picture.choice_rows(canvas, block.items)
        elif isinstance(block, Items):
            card_picture.rows(canvas, block.items)


def _knowledge(canvas: Canvas, tiles: Sequence[Item]) -> None:
    """A picture that is already long only names them, or the mail would be too heavy."""
    explained = tiles[:_TILES_IN_FULL] if canvas.y < _LONG_PICTURE else []
    if explained:
        card_picture.rows(canvas, explained)
    if names := [plain_text(tile.label) for tile in tiles[len(explained) :]]:
        card_picture.paragraph(canvas, f"Also {listed(names)}" if explained else listed(names), MUTED)


def _draft(canvas: Canvas, view: View) -> None:
    if view.pool:
        canvas.heading("To draft", "“now”, “in 1”: rounds until it is ready")
        card_picture.cards(canvas, view.config, dict.fromkeys(view.pool, ""))


def _regent(canvas: Canvas, view: View) -> None:
    if view.regent:
        canvas.heading("The Regent", f"you need {view.config.solo_target} points")
        card_picture.cards(canvas, view.config, dict.fromkeys(view.regent, ""))


def _banner(canvas: Canvas, title: str) -> None:
    height = 84
    canvas.add(Rect(0, 0, WIDTH, height, NIGHT))
    for x, peak in ((330, 34), (420, 58), (500, 40), (590, 64), (690, 44)):
        canvas.add(Polygon(((x - 90, height), (x, height - peak), (x + 90, height)), art.NIGHT_HILL))
    canvas.add(Rect(0, height - 4, WIDTH, 4, GOLD), *art.emblem("crown", 40, 40, 20, GOLD))
    canvas.add(Text(74, 53, "THE GILDED REALMS", 34, PALE_GOLD, bold=True))
    canvas.add(Text(WIDTH - MARGIN, 51, title, 26, WHITE, bold=True, align="end"))
    canvas.y = height + 12


def years(canvas: Canvas, view: View) -> None:
    """A flame for each invasion, a sun for each boon, and the number of a year that is still unknown."""
    step, top = (INNER + 4) // len(view.events), canvas.y + 2
    for number, key in enumerate(view.events, 1):
        x, event = MARGIN + (number - 1) * step, view.config.events[key] if key else None
        middle = x + (step - 4) // 2
        ground = NIGHT if event is None else art.PALE_BAD if event.threat else art.PALE_GOOD
        canvas.add(Rect(x, top, step - 4, 50, ground, GOLD if number == view.round else None, 5, radius=8))
        if event is None:
            canvas.add(Text(middle, top + 33, str(number), SMALL, PALE_GOLD, True, "middle"))
        elif event.threat:
            strength = f"{event.threat}+" if event.red_dice else str(event.threat)
            canvas.add(*art.emblem("flame", middle, top + 26, 23, BAD))
            canvas.add(Text(middle, top + 42, strength, SMALL, WHITE, True, "middle"))
        else:
            canvas.add(art.star(middle, top + 25, 18, GOLD, rays=10), Circle(middle, top + 25, 9, PALE_GOLD))
    canvas.y += 58


def stances(canvas: Canvas, view: View) -> None:
    card_picture.paragraph(canvas, threat.summary(view, with_sources=False))
    width, top = (INNER + _GAP) // 3 - _GAP, canvas.y + 6
    for index, outlook in enumerate(threat.outlooks(view)):
        x, ink = MARGIN + index * (width + _GAP), GOOD if outlook.is_safe else BAD
        canvas.add(Rect(x, top, width, 64, PAPER, radius=8), *art.emblem("shield", x + 32, top + 32, 24))
        canvas.add(Text(x + 32, top + 38, str(outlook.shields), 24, WHITE, True, "middle"))
        canvas.add(Text(x + 62, top + 27, outlook.stance.title(), 24, INK, bold=True))
        canvas.add(Text(x + 62, top + 53, outlook.damage, SMALL, ink))
    canvas.y = top + 68
    if view.is_acting:
        card_picture.paragraph(canvas, turn_panels.work_note(view), MUTED)


def _sieges(canvas: Canvas, view: View) -> None:
    if view.looming:
        canvas.heading("Looming threats")
    for one in view.looming:
        top = canvas.y
        card_picture.paragraph(canvas, f"{one.event} {option_panels.siege_text(view.config, one)}")
        canvas.anchor(one.event, MARGIN, top, INNER, canvas.y - top)


def _routes(canvas: Canvas, view: View) -> None:
    canvas.heading("Trade routes")
    for item, (kind, count) in zip(option_panels.route_items(view), routes_left(view).items(), strict=True):
        top = canvas.y
        card_picture.paragraph(canvas, f"{count} × {kind}: {plain_text(item.words)}")
        canvas.anchor(kind, MARGIN, top, INNER, canvas.y - top, "route")
