"""Counts, lists and places in words, so that every game says them in the same way."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

RULE_ID = re.compile(r"\b[A-Z]{3}-\d+\b")
"""How a refusal cites a rule, and how rules.md numbers it."""

_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """“1 coin”, “2 coins”. Give the `plural` where it is not the noun with an s."""
    if number == 1:
        return f"1 {noun}"
    return f"{number} {plural or noun + 's'}"


def listed(items: Iterable[object], joiner: str = "and", *, empty: str = "nothing") -> str:
    """“wood, iron and concrete”."""
    *most, last = [str(item) for item in items] or [empty]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def tallied(items: Iterable[str]) -> str:
    """As `listed`, with a count before each thing that is repeated."""
    return listed(item if count == 1 else f"{count} × {item}" for item, count in Counter(items).items())


def ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return f"{number}{_ORDINAL_ENDINGS.get(number % 10, 'th')}"


def short_names(names: Sequence[str], longest: int = 7) -> list[str]:
    """For a column or a label: the first word of each name, or its initials, and never a name cut off in the middle."""

    def shortened(name: str) -> str:
        words = re.findall(r"[^\W_]+", name) or ["?"]
        if len(name) <= longest:
            return name
        has_namesake = sum(other.startswith(f"{words[0]} ") for other in names) > 1
        if (
            has_namesake
            and words[-1].istitle()
            and words[1:]
            and len(with_initial := f"{words[0]} {words[-1][0]}") <= longest
        ):
            return with_initial
        return words[0] if len(words[0]) <= longest else "".join(word[0].upper() + "." for word in words[:2])

    shorts = [shortened(name) for name in names]
    return [short if shorts.count(short) == 1 else f"{short}{seat + 1}" for seat, short in enumerate(shorts)]


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves ids and names in the rest of the text as they are."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return f"{capitalised(text)}."
