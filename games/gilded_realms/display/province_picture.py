"""A province in the picture: a skyline that grows, and the cost of its next level against what its owner has."""

from games.gilded_realms.display import art
from games.gilded_realms.display.art import GOLD, GOOD, INK, MUTED, PAPER, SKY, SMALL, WHITE
from games.gilded_realms.display.provinces import level_gives, standing
from games.gilded_realms.rules import upgrades
from games.gilded_realms.rules.components import ICON_OF, NEXT_ICON, Province
from games.gilded_realms.rules.log_words import PROVINCE_NAMES
from games.gilded_realms.rules.view import View
from pbem.engine.drawing import Circle, Polygon, Rect, Shape, Text, fitted

WIDTH, HEIGHT = 130, 212
_GROUND = 70


def shapes(view: View, province: Province, x: float, top: float, *, has_risen: bool) -> list[Shape]:
    level, middle = view.realm.levels[province], x + WIDTH // 2
    ink, ground = art.TONES[ICON_OF[province]]
    gives = "rank" if province == "inf" else level_gives(view.config, province, level).removesuffix(" a round")
    drawn: list[Shape] = [
        Rect(x, top, WIDTH, _GROUND, SKY),
        *_skyline(ink, level, x, top + _GROUND),
        Rect(x, top + _GROUND, WIDTH, HEIGHT - _GROUND, ground),
        Circle(x + 19, top + 19, 15, ink),
        Text(x + 19, top + 26, str(level), SMALL, WHITE, True, "middle"),
        Text(middle, top + 93, PROVINCE_NAMES[province].title(), SMALL, ink, True, "middle"),
        Text(middle, top + 117, fitted(gives, WIDTH - 4, SMALL), SMALL, INK, align="middle"),
    ]
    if has_risen:
        drawn.append(art.arrow(x + 46, top + 18, is_up=True))
    if upgrades.next_cost(view.config, view.realm, province) is None:
        return [*drawn, art.star(middle, top + 164, 20, GOLD)]
    points = upgrades.points_gained(view.config, view.realm, province)
    is_ready, state, detail = standing(view, province)
    if is_ready:
        drawn.append(Rect(x + 4, top + 160, WIDTH - 8, 49, GOOD, radius=8))
    return [
        *drawn,
        *_cost(view, province, middle, top + 141),
        Text(x + WIDTH - 6, top + 23, f"+{points}", SMALL, ink, True, "end"),
        Text(middle, top + 180, state, SMALL, WHITE if is_ready else INK, is_ready, "middle"),
        Text(middle, top + 203, fitted(detail, WIDTH - 8, SMALL), SMALL, WHITE if is_ready else MUTED, align="middle"),
    ]


def _skyline(ink: str, level: int, x: float, ground: float) -> list[Shape]:
    """One building for each level."""
    hill = ((x, ground), (x, ground - 16), (x + 40, ground - 34), (x + 75, ground - 20), (x + 104, ground - 30))
    drawn: list[Shape] = [Polygon((*hill, (x + WIDTH, ground - 16), (x + WIDTH, ground)), art.HILL)]
    for offset, height in list(zip((0, 25, -25, 49, -49), (30, 22, 16, 15, 12), strict=True))[:level]:
        left, top = x + WIDTH // 2 + offset - 11, ground - height
        drawn.append(Rect(left, top, 22, height, PAPER, ink, 2))
        drawn.append(Polygon(((left - 3, top), (left + 11, top - 15), (left + 25, top)), ink))
        drawn.append(Rect(left + 8, top + 4, 6, 7, GOLD))
    return drawn


def _cost(view: View, province: Province, middle: float, y: float) -> list[Shape]:
    """A disc for each icon to spend and a square for one to hold, filled if it is there. A star is an Artisan."""
    cost, paid = (
        upgrades.cost_of(view.config, view.realm, province),
        upgrades.payment(view.config, view.realm, province),
    )
    slots: list[tuple[str, bool]] = []
    for icon, count in upgrades.icons_needed(cost, province).items():
        real = sum(side.icons for piece in paid.spent if (side := view.config.sides[piece.side]).icon == icon)
        owned = count - paid.missing.get(icon, 0)
        slots += [("wild" if real <= number < owned else icon, number < owned) for number in range(count)]
    if cost.hold_next:
        slots.append((NEXT_ICON[province], not paid.lacks_held))
    step = min(32, WIDTH // len(slots))
    radius, drawn = step // 2 - 1, list[Shape]()
    for index, (icon, is_owned) in enumerate(slots):
        at, ink = middle + (2 * index + 1 - len(slots)) * step // 2, art.TONES[icon][0]
        fill = ink if is_owned else PAPER
        if cost.hold_next and index == len(slots) - 1:
            drawn.append(Rect(at - radius, y - radius, 2 * radius, 2 * radius, fill, ink, 2))
        else:
            drawn.append(Circle(at, y, radius, fill, ink, 1.5))
        drawn += art.emblem(icon, at, y, radius * 0.62, WHITE if is_owned else ink)
    return drawn
