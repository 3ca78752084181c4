"""The colours for a picture, chosen from its paints and not its pixels, so that many pictures share them."""

from functools import lru_cache
from hashlib import blake2b
from itertools import combinations, repeat
from math import dist

from PIL import Image, ImageColor

Rgb = tuple[int, ...]

_MOST_COLOURS = 256
_MOST_EXACT = 192
_MOST_BLENDS = 32  # more would weigh more, and look no smoother
_MOST_MIXED = 64
_EDGE_WEIGHT = 4
_NEAR = 11  # Pillow looks colours up by six bits a channel, so a nearer blend could stand in for a paint


class Palette:
    def __init__(self, background: Rgb, table: bytes) -> None:
        self.background, self.table = background, table
        self.digest = blake2b(bytes(background) + table, digest_size=16).digest()
        self._image = Image.new("P", (1, 1))  # Pillow keeps its half megabyte of nearest colours here
        self._image.putpalette(table)
        self._image.load()

    def indexed(self, image: Image.Image) -> Image.Image:
        return image.quantize(palette=self._image, dither=Image.Dither.NONE)


@lru_cache(maxsize=1024)
def rgba(colour: str) -> tuple[Rgb, int]:
    red, green, blue, *alpha = ImageColor.getrgb(colour)
    return (red, green, blue), alpha[0] if alpha else 255


@lru_cache(maxsize=8)
def palette_for(background: str, paints: frozenset[str]) -> Palette:
    """Every paint as it is, and the blends that smoothed edges are likely to need."""
    ground, _ = rgba(background)
    flat = sorted({ground, *(_blend(ground, colour, alpha / 255) for colour, alpha in map(rgba, paints))})
    exact = flat if len(flat) <= _MOST_EXACT else [ground, *_typical(_packed(flat), _MOST_EXACT)]
    mixed = flat[:: 1 + len(flat) // _MOST_MIXED]
    between = b"".join([_shades(one, other, 4) for one, other in combinations(mixed, 2)])
    on_ground = b"".join([_shades(ground, colour, 8) for colour in flat])
    wanted = _packed(flat) + between + on_ground * _EDGE_WEIGHT
    letter_edges = [_blend(ground, colour, 0.5) for colour in exact]  # or thin letters take on another hue
    blends = _typical(wanted, _MOST_BLENDS) + letter_edges
    distinct = [blend for blend in blends if min(map(dist, repeat(blend), exact)) > _NEAR]
    return Palette(ground, _packed((exact + distinct)[:_MOST_COLOURS]))


def _shades(one: Rgb, other: Rgb, steps: int) -> bytes:
    return _packed([_blend(one, other, step / steps) for step in range(1, steps)])


def _blend(under: Rgb, over: Rgb, share: float) -> Rgb:
    return tuple([round(low + (high - low) * share) for low, high in zip(under, over, strict=True)])


def _packed(colours: list[Rgb]) -> bytes:
    return b"".join(map(bytes, colours))


def _typical(packed: bytes, count: int) -> list[Rgb]:
    sample = Image.frombytes("RGB", (len(packed) // 3, 1), packed)
    table = sample.quantize(count, Image.Quantize.MEDIANCUT).getpalette() or []
    return [tuple(table[at : at + 3]) for at in range(0, len(table), 3)][:count]
