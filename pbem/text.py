"""Small conversions of what people type."""

import re
import unicodedata
from datetime import timedelta

MARKER = "Type your orders above this line."
"""The first line of our mails, by which a quote of one is known."""

_UNITS = {"d": ("day", 86400), "h": ("hour", 3600), "m": ("minute", 60), "s": ("second", 1)}
_LONGEST_DURATION = timedelta(days=365)


def storable(text: str) -> str:
    """Without NUL and lone surrogates, which no database takes."""
    return text.replace("\x00", "").encode(errors="replace").decode()


def one_line(text: str, longest: int) -> str:
    """Safe for a header or a label: no line breaks, control characters or changes of writing direction."""
    joiner = "\u200d"  # holds an emoji together
    kept = (char for char in " ".join(text.split()) if char == joiner or unicodedata.category(char)[0] != "C")
    return "".join(kept)[:longest].strip()


def read_duration(text: str) -> timedelta:
    found = re.fullmatch(r"([0-9]{1,8}) ?([a-z]+)", text.strip().lower())
    for letter, (name, seconds) in _UNITS.items():
        if found and found[2] in (letter, name, f"{name}s"):
            duration = timedelta(seconds=int(found[1]) * seconds)
            if timedelta(0) < duration <= _LONGEST_DURATION:
                return duration
    raise ValueError(f"“{text.strip()}” is not a time from 1s to 365d. Write a number and s, m, h or d, such as 72h.")


def write_duration(duration: timedelta) -> str:
    count, name = _in_largest_unit(duration)
    return f"{count} {name}{'s' * (count != 1)}"


def short_duration(duration: timedelta) -> str:
    count, name = _in_largest_unit(duration)
    return f"{count}{name[0]}"


def _in_largest_unit(duration: timedelta) -> tuple[int, str]:
    total = round(duration.total_seconds())
    return next((total // seconds, name) for name, seconds in _UNITS.values() if total % seconds == 0)
