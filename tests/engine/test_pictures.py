from io import BytesIO
from xml.etree import ElementTree

from PIL import Image

from pbem.engine.drawing import Anchor, Circle, Line, Picture, Polygon, Rect, Text, fitted, text_width
from pbem.engine.png import to_png
from pbem.engine.svg import Link, to_svg

PICTURE = Picture(
    100,
    60,
    "#ffffff",
    'A "board"',
    (
        Rect(0, 0, 20, 20, "#ff0000"),
        Circle(40, 10, 9, "#00ff00"),
        Polygon(((60, 0), (80, 0), (70, 20)), "#0000ff"),
        Line(((0, 30), (100, 30)), "#000000", 4),
        Text(0, 55, "<b>\n&", 20, "#000000"),
    ),
    (Anchor("P1", 0, 0, 20, 20), Anchor("P2", 30, 0, 20, 20)),
)


def test_the_png_has_each_shape_where_it_was_put():
    image = Image.open(BytesIO(to_png(PICTURE))).convert("RGB")

    colours = [
        tuple(part > 127 for part in image.getpixel(at)) for at in [(10, 10), (40, 10), (70, 5), (50, 30), (90, 10)]
    ]

    assert image.size == (100, 60)
    assert colours == [(1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 0, 0), (1, 1, 1)]


def test_the_svg_keeps_text_as_text_and_links_only_what_is_offered():
    svg = ElementTree.fromstring(to_svg(PICTURE, {PICTURE.anchors[0]: Link("?a=P1&b=<", "Pebble <1>")}))

    assert svg.find(".//text").text == "<b>\n&"
    assert [(link.get("href"), link.find("rect").get("x")) for link in svg.iter("a")] == [("?a=P1&b=<", "0")]


def test_long_text_is_cut_to_fit():
    assert fitted("Ann", 100, 20) == "Ann"
    assert fitted("W" * 40, 100, 20).endswith("W…")
    assert 80 < text_width(fitted("W" * 40, 100, 20), 20) <= 100
