"""What a check of the installation can find."""

from pbem.text import one_line
from pbem.tokens import masked


class Trouble(Exception):
    def __init__(self, what: str, remedy: str) -> None:
        super().__init__(masked(one_line(what, 400)))
        self.remedy = remedy


class Skipped(Exception):
    """There is nothing to check, for this reason."""
