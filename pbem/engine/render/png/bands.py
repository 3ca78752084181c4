"""Cutting a picture into bands at its own seams, so that a section gives the same bands wherever it stands."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import blake2b

from PIL import Image

from pbem.engine.bounded_cache import BoundedCache
from pbem.engine.render.png.encoding import Strip, compress
from pbem.engine.render.png.palette import Palette
from pbem.engine.render.png.stamps import Mark

_LOWEST, _HIGHEST = 12, 96  # rows in a band
_BACKDROP = 200  # a taller shape hides no seam

known_strips: BoundedCache[Strip] = BoundedCache(10_000_000, lambda strip: len(strip.blocks) + 300)


@dataclass(slots=True)
class Band:
    top: int
    width: int
    height: int
    marks: list[Mark] = field(default_factory=list)

    def compressed(self, palette: Palette) -> Strip:
        key = self._digest(palette)
        return known_strips.get(key) or known_strips.keep(key, compress(palette.indexed(self._painted(palette))))

    def _digest(self, palette: Palette) -> bytes:
        top, numbers = self.top, [self.width, self.height]
        for stamp, x, y in self.marks:
            numbers += stamp.serial, x, y - top
        return blake2b(palette.digest + array("q", numbers).tobytes(), digest_size=16).digest()

    def _painted(self, palette: Palette) -> Image.Image:
        image = Image.new("RGB", (self.width, self.height), palette.background)
        for stamp, x, y in self.marks:
            stamp.press(image, x, y - self.top)
        return image


def bands_of(marks: Sequence[Mark], width: int, height: int) -> list[Band]:
    bands: list[Band] = []
    band_at_row: list[int] = []
    top = 0
    for seam in [*_seams(marks, height), height]:
        while seam - top >= (_LOWEST if seam < height else 1):
            rows = min(seam - top, _HIGHEST)
            band_at_row += [len(bands)] * rows
            bands.append(Band(top, width, rows))
            top += rows
    for mark in marks:
        stamp, _, y = mark
        top, bottom = y + stamp.top, y + stamp.bottom
        if top < height and bottom > 0:
            first, last = band_at_row[top if top > 0 else 0], band_at_row[bottom - 1 if bottom < height else -1]
            for band in bands[first : last + 1]:
                band.marks.append(mark)
    return bands


def _seams(marks: Sequence[Mark], height: int) -> list[int]:
    """The rows where something begins below everything that is above it."""
    seams, reached = [], 0
    for top, bottom in sorted({(y + stamp.top, y + stamp.bottom) for stamp, _, y in marks}):
        if reached <= top < height:
            seams.append(top)
        if bottom > reached and bottom - top < _BACKDROP:
            reached = bottom
    return seams
