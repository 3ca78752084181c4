def number_in(text: str | None) -> int | None:
    """A number from an address or a form, if it is one that a database can look up."""
    return int(text) if text and text.isascii() and text.isdecimal() and len(text) < 19 else None
