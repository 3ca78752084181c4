"""Lines for the text part of a mail."""

import textwrap

WIDTH = 72


def wrapped_lines(text: str, first: str, later: str) -> list[str]:
    """`first` begins the first line, and `later` each of the others. Addresses and orders stay whole."""
    if 0 < len(text) <= WIDTH - len(first) and text.isprintable() and text == text.strip():
        return [first + text]  # as most are, and textwrap takes long to find that out
    return textwrap.wrap(
        text, WIDTH, initial_indent=first, subsequent_indent=later, break_long_words=False, break_on_hyphens=False
    )
