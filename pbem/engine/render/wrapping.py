"""Lines for the text part of a mail."""

import textwrap

WIDTH = 72


def wrapped_lines(text: str, first: str, later: str) -> list[str]:
    """`first` begins the first line, and `later` each of the others. Addresses and orders stay whole."""
    return textwrap.wrap(
        text, WIDTH, initial_indent=first, subsequent_indent=later, break_long_words=False, break_on_hyphens=False
    )
