"""Copying a state, a view or a part of one."""

from functools import cache
from typing import Any, TypeVar

import msgspec

T = TypeVar("T", bound=msgspec.Struct)


def copied(value: T) -> T:
    """A copy that shares nothing with the original. That of a `Configured` has no config yet."""
    kind: Any = type(value)
    twin: T = _decoder(kind).decode(msgspec.msgpack.encode(value))
    return twin


@cache
def _decoder(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind)
