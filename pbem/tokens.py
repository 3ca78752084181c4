"""Unguessable values for reply addresses and links. They are in mails already sent, so their form is fixed."""

import base64
import re
import secrets
from enum import StrEnum

TOKEN_LENGTH = 27
TOKEN_PATTERN = "[a-z][a-z2-7]{26}"


class Purpose(StrEnum):
    """A token's first letter."""

    TURN = "t"
    SEAT = "s"
    LINK = "l"
    PLAYER = "m"
    CONFIRMATION = "c"
    INVITATION = "i"
    MEMBERSHIP = "j"
    ENTRY = "e"
    DIGEST = "d"
    CALENDAR = "k"
    PICTURE = "p"
    UNSUBSCRIBE = "u"
    PROBE = "r"


def new_token(purpose: Purpose) -> str:
    """128 random bits in lower case, because mail software may change an address's case."""
    return purpose + base64.b32encode(secrets.token_bytes(16)).decode().rstrip("=").lower()


def masked(text: str) -> str:
    """Also after an escape such as %2B or \\n."""
    text = re.sub(r"(/password/[\w-]+/)[0-9a-z]+-[0-9a-f]+", r"\1[token]", text)  # Django makes these
    return re.sub(rf"(?i)(?:\b|(?<=%[0-9a-f]{{2}})|(?<=\\[nrt])){TOKEN_PATTERN}\b", "[token]", text)
