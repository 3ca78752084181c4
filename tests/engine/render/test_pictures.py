import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from math import dist
from xml.etree import ElementTree

from PIL import Image, ImageChops

from pbem.engine.bounded_cache import BoundedCache
from pbem.engine.drawing import Anchor, Circle, Figure, Line, Picture, Placed, Polygon, Rect, Text, fitted, text_width
from pbem.engine.render.png import bands, encoding, stamps, to_png
from pbem.engine.render.svg import Link, to_svg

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


def opened(picture):
    return Image.open(BytesIO(to_png(picture))).convert("RGB")


def section(y, label):
    return (
        Rect(10, y, 280, 150, "#fffdf6", "#17456b", 2, radius=12),
        Text(20, y + 30, label, 22, "#22303c"),
        Circle(250.5, y + 95.5, 30, "#d6402f", "#22303c", 3),
        Polygon(((20, y + 50), (200, y + 60), (90, y + 140)), "#1d7545"),
    )


def board(*sections):
    return Picture(300, 420, "#f6ecd4", "A board", tuple(shape for shapes in sections for shape in shapes))


def test_flat_colours_are_exact_and_edges_are_smoothed():
    image = opened(board(section(10, "Ann")))

    found = [image.getpixel(at) for at in [(2, 2), (11, 11), (150, 30), (9, 80), (290, 80), (150, 160), (250, 105)]]

    sand, paper, navy = (0xF6, 0xEC, 0xD4), (0xFF, 0xFD, 0xF6), (0x17, 0x45, 0x6B)
    assert found == [sand, sand, paper, navy, navy, navy, (0xD6, 0x40, 0x2F)]
    assert image.getpixel((100, 90)) == (0x1D, 0x75, 0x45)
    assert len(image.crop((215, 70, 285, 140)).getcolors()) > 6


def test_a_section_looks_the_same_at_any_height_and_a_change_in_it_shows():
    high, low = opened(board(section(10, "Ann"))), opened(board(section(10, "Ben"), section(237, "Ann")))

    assert high.crop((0, 5, 300, 170)).tobytes() == low.crop((0, 232, 300, 397)).tobytes()
    assert ImageChops.difference(high, low).crop((0, 0, 300, 170)).getbbox()[3] <= 41


def test_a_placed_figure_looks_as_its_shapes_would_there():
    inner = Figure(section(0, "Ann"))
    placed = board([Placed(0, 10, inner), Placed(0.3, 200, Figure((Placed(0, 36.8, inner),)))])

    assert opened(placed).tobytes() == opened(board(section(10, "Ann"), section(237, "Ann"))).tobytes()
    groups = ElementTree.fromstring(to_svg(placed)).findall(".//g[@transform]")
    assert [group.get("transform") for group in groups] == ["translate(0 10)", "translate(0 200)", "translate(0 37)"]
    assert groups[2].find("text").text == "Ann"


def test_a_shape_that_moves_by_a_pixel_is_not_taken_from_memory():
    places = [(40, 40), (41, 40), (40, 41)]

    images = [opened(Picture(80, 80, "#ffffff", "", (Rect(x, y, 9, 9, "#000000"),))) for x, y in places]

    assert [ImageChops.invert(image).getbbox() for image in images] == [(x, y, x + 9, y + 9) for x, y in places]


def test_the_bytes_do_not_depend_on_what_was_drawn_before_or_meanwhile(monkeypatch):
    pictures = [board(section(10 + n, f"Seat {n % 3}"), section(200, "Cy")) for n in range(12)]
    alone = [to_png(picture) for picture in pictures]
    monkeypatch.setattr(stamps, "known_stamps", BoundedCache(40_000, lambda stamp: stamp.weight))
    monkeypatch.setattr(bands, "known_strips", BoundedCache(4_000, lambda strip: len(strip.blocks)))

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(to_png, reversed(pictures))) == alone[::-1]


def test_pictures_with_the_same_stated_colours_share_rows_whichever_they_use(monkeypatch):
    colours = frozenset({"#fffdf6", "#17456b", "#22303c", "#d6402f", "#1d7545", "#ff00ff", "#00ffff"})
    first, second = (
        replace(board(section(10, "Ann"), [Rect(10, 380, 20, 20, colour)]), colours=colours)
        for colour in ("#ff00ff", "#00ffff")
    )
    to_png(first)
    painted = []
    monkeypatch.setattr(bands, "compress", lambda band: painted.append(band.height) or encoding.compress(band))

    assert opened(second).getpixel((20, 390)) == (0, 255, 255)
    assert painted == [40]


def test_a_colour_that_was_not_stated_is_still_exact():
    picture = replace(board(section(10, "Ann")), colours=frozenset({"#ff00ff"}))

    assert opened(picture).getpixel((100, 90)) == (0x1D, 0x75, 0x45)


def test_a_heavy_picture_is_made_lighter_with_the_same_pixels(monkeypatch):
    picture = board([Text(4, 20 * row, f"Row {row**5} of a heavy board", 22, "#22303c") for row in range(1, 21)])
    weight, pixels = len(to_png(picture)), opened(picture).tobytes()
    monkeypatch.setattr(encoding, "_HEAVY", 100)

    assert len(to_png(picture)) < weight
    assert opened(picture).tobytes() == pixels


def test_the_file_has_the_checksums_that_a_strict_reader_wants():
    png = to_png(board(section(10, "Ann"), section(200, "Ben")))

    Image.open(BytesIO(png)).verify()
    assert len(zlib.decompress(png[png.index(b"IDAT") + 4 : -16])) == 301 * 420


def test_shapes_may_be_empty_translucent_or_over_the_edge():
    shapes = (
        Rect(-50, -50, 60, 60, "#00000080"),
        Rect(30, 30, 500, 500, "#0000ff", radius=4),
        Rect(20, 900, 0, 0, "#ff0000"),
        Rect(15, 15, 5, 5),
        Text(5, 20, "", 20, "#000000"),
        Text(5, 20, " ", 20, "#000000"),
    )
    image = opened(Picture(40, 40, "#ffffff", "", shapes))

    assert [image.getpixel((at, at)) for at in (0, 17, 39)] == [(127, 127, 127), (255, 255, 255), (0, 0, 255)]


def test_more_paints_than_a_palette_holds_come_out_near():
    colours = [(n % 20 * 12, n // 20 * 12, 90) for n in range(400)]
    shapes = tuple(Rect(n, 0, 1, 4, "#{:02x}{:02x}{:02x}".format(*colour)) for n, colour in enumerate(colours))

    image = opened(Picture(400, 4, "#ffffff", "", shapes))

    assert max(dist(image.getpixel((n, 1)), colour) for n, colour in enumerate(colours)) < 30


def test_the_memory_keeps_within_its_bytes_and_keeps_what_is_used():
    memory = BoundedCache(100, len)
    memory.keep("used", "u" * 10)
    memory.keep("huge", "h" * 101)

    for key in range(50):
        memory.keep(key, "x" * 10)
        assert memory.get("used")

    assert memory.get("huge") is None
    assert [key for key in range(50) if memory.get(key)] == list(range(41, 50))

    memory.halve()
    memory.keep("last", "x" * 10)

    assert sum(bool(memory.get(key)) for key in range(50)) == 4
