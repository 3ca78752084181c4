"""A picture as a small PNG for mail.

Boards are large and change little from move to move, so nothing is done twice. Each kind of shape is smoothed once, as
a stamp. The picture is cut into bands, and a band seen before, at any height of any picture, is not painted or
compressed again. The bytes depend on the picture alone, never on what was drawn before it.
"""

from pbem.engine.drawing import Picture
from pbem.engine.render.png.bands import bands_of, known_strips
from pbem.engine.render.png.encoding import png_file
from pbem.engine.render.png.palette import palette_for
from pbem.engine.render.png.stamps import known_stamps, marks_of

__all__ = ["remember_less", "to_png"]


def to_png(picture: Picture) -> bytes:
    marks = marks_of(picture.shapes)
    paints = {stamp.colours for stamp, _, _ in marks}
    palette = palette_for(picture.background, picture.colours.union(*paints))
    strips = [band.compressed(palette) for band in bands_of(marks, picture.width, picture.height)]
    return png_file(picture.width, picture.height, palette.table, strips)


def remember_less() -> None:
    """For a process that must stay small, and draws few games at a time."""
    known_strips.halve()
    known_stamps.halve()
