"""Telling when two names would be taken for one another."""

import re
import unicodedata
from functools import lru_cache

FORMER_PLAYER = "Former player"
COMPUTER_NAMES = ("Ada", "Bit", "Cog", "Dot", "Elm", "Fox")
STAND_IN = "Stand-in"

# Cyrillic and Greek letters that are drawn like Latin ones
_AS_LATIN = str.maketrans("аԁвсеһніјкморѕтхуαβεζηικμνορτυχ", "adbcehhijkmopstxyabezhikmnoptyx")
_ACCENTS_AND_FILLERS = re.compile("[\u0300-\u036f\ufe00-\ufe0f\u115f\u1160\u2800]")
_COMPUTERS = "|".join(re.sub(r"\W", "", name.lower()) for name in (*COMPUTER_NAMES, STAND_IN))
_OURS = re.compile(rf"((({_COMPUTERS})(easy|strong)?)?bot|formerplayer)\d*|open|easy|strong|player\d+")


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing, punctuation, accents or look-alike letters."""
    letters = _ACCENTS_AND_FILLERS.sub("", unicodedata.normalize("NFKD", name).casefold()).translate(_AS_LATIN)
    return "".join(char for char in letters if unicodedata.category(char)[0] not in "CPZ")


def is_reserved(name: str) -> bool:
    """Whether it passes for a computer player or a deleted account, or means something else in a request."""
    has_label = "bot" in map(name_key, re.split(r"[\s(\[]+", name))
    return has_label or bool(_OURS.fullmatch(name_key(name)))
