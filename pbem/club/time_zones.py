"""Time zones, as people type them."""

from functools import cache
from zoneinfo import available_timezones

from pbem.engine.language.near_misses import close_words


@cache
def _zones() -> dict[str, str]:
    """By full name and by city, in lower case."""
    names = sorted(name for name in available_timezones() if name == "UTC" or ("/" in name and "Etc/" not in name))
    return {key.lower(): name for name in names for key in (name.rpartition("/")[2], name)}


def zone_names() -> list[str]:
    return sorted(set(_zones().values()))


def read_zone(text: str) -> str:
    """The full name of a zone or of a city's zone. Raises ValueError."""
    key = "_".join(text.lower().split())
    if key not in _zones():
        near = "".join(f" Did you mean {_zones()[name]}?" for name in close_words(key, _zones())[:1])
        raise ValueError(f"“{text[:60]}” is not a time zone. Name one such as Europe/Berlin or New York.{near}")
    return _zones()[key]
