"""A palette PNG from strips that were compressed apart, which no image library can write."""

import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image
from zlib_ng import zlib_ng as zlib  # twice as fast as Python's own, for the same size

_LEVEL = 6
_HEAVY = 54_000  # bytes; this near a mail's 100 kB, it is worth compressing strips again, harder
_ZLIB_HEADER = b"\x78\x9c"
_LAST_BLOCK = b"\x03\x00"
_ADLER_BASE = 65521


class Strip(NamedTuple):
    """Some rows as deflate blocks that end on a whole byte and refer to nothing before them."""

    blocks: bytes
    raw_length: int
    adler: int


def compress(indexed: Image.Image) -> Strip:
    rows = indexed.crop((-1, 0, *indexed.size)).tobytes()  # each begins with a 0, for "no filter"
    return _strip_of(rows, _LEVEL)


def _strip_of(rows: bytes, level: int) -> Strip:
    deflate = zlib.compressobj(level, wbits=-zlib.MAX_WBITS)
    return Strip(deflate.compress(rows) + deflate.flush(zlib.Z_SYNC_FLUSH), len(rows), zlib.adler32(rows))


def png_file(width: int, height: int, palette: bytes, strips: Sequence[Strip]) -> bytes:
    header = struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)  # 8 bits a pixel, from a palette
    strips = _lightened(strips)
    pixels = b"".join([_ZLIB_HEADER, *(strip.blocks for strip in strips), _LAST_BLOCK, _joint_adler(strips)])
    chunks = [_chunk(b"IHDR", header), _chunk(b"PLTE", palette), _chunk(b"IDAT", pixels), _chunk(b"IEND", b"")]
    return b"".join([b"\x89PNG\r\n\x1a\n", *chunks])


def _lightened(strips: Sequence[Strip]) -> list[Strip]:
    """The hardest compression saves a twentieth and takes four times as long, so no more strips get it than need it."""
    lightened, excess = list(strips), sum(len(strip.blocks) for strip in strips) - _HEAVY
    for index in reversed(range(len(strips))):
        if excess <= 0:
            break
        lightened[index] = _compressed_harder(strips[index])
        excess -= len(strips[index].blocks) - len(lightened[index].blocks)
    return lightened


@lru_cache(maxsize=128)
def _compressed_harder(strip: Strip) -> Strip:
    rows = zlib.decompress(strip.blocks + _LAST_BLOCK, -zlib.MAX_WBITS)
    return _strip_of(rows, zlib.Z_BEST_COMPRESSION)


def _joint_adler(strips: Sequence[Strip]) -> bytes:
    """The checksum of all the rows (RFC 1950), from those of the strips."""
    total, total_of_totals = 1, 0
    for strip in strips:
        total_of_totals += (strip.adler >> 16) + strip.raw_length * (total - 1)
        total += (strip.adler & 0xFFFF) - 1
    return struct.pack(">HH", total_of_totals % _ADLER_BASE, total % _ADLER_BASE)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(data, zlib.crc32(kind)))
