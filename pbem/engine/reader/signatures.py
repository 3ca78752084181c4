"""Knowing a signature by its place and its shape, so that a postcode or a room in it is not taken for a card."""

import re
from collections.abc import Sequence

from pbem.engine.reader import talk_signs
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.patterns import longest_at
from pbem.engine.reader.words import Word

_LONGEST_ORDER = 200  # characters
_CONTACT = re.compile(r"\||\w@\w|www\.|https?:|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\d{3}[ -]\d{3}|^Sent (from|with)")
_WORKPLACE = re.compile(
    r" (team|department|dept|office|division|group|unit|branch|services|desk|manager|officer|lead|staff|club|society)$"
)
_LEGAL_HEADING = re.compile(r"\W*(disclaimer|(legal|confidentiality) notice)\b", re.IGNORECASE)
_LEGAL_TERM = re.compile(
    r"\b(confidential|privileged|recipients?|addressees?|sender|liability|prohibited|in error|intended (?:solely|"
    r"only))\b",
    re.IGNORECASE,
)
_ABOUT_THE_MAIL = re.compile(
    r"\b(e-?mail|message|communication|information|transmission|attachments?|intended)\b", re.IGNORECASE
)


def opens_signature(lexicon: Lexicon, line: str, words: Sequence[Word]) -> bool:
    """A rule, a sign-off, the sender's name, a line of contact details, or an employer's legal notice."""
    if re.fullmatch(r"[-_=~* ]{2,}", line) or _is_legal_notice(line):
        return True
    rest = [word for word in words if word.text not in lexicon.own_names and word.text not in (",", "-")]
    if words and longest_at(talk_signs.SIGN_OFFS, rest) == len(rest):
        return True
    if len(rest) == 1 and not rest[0].is_known and any(name[0] == rest[0].text for name in lexicon.own_names):
        return True  # an initial
    if not words or any(word.text in ("i", "please") or word.text in lexicon.other_names for word in words):
        return False
    if lexicon.is_verb(words[0]) and not words[0].is_filler and any(word.is_known for word in words[1:2]):
        return False
    unknown = [word for word in words if not word.is_known]
    is_address = words[0].text in talk_signs.ADDRESS_WORDS and not words[0].is_known
    is_name = bool(unknown) and not any(map(lexicon.is_telling, words)) and 1 < len(words) < 5 and _is_title(line)
    is_signed = words[0].text in lexicon.own_names and (
        _is_title(line) or _has_only_an_aside(line) or _ends_in_an_address(rest)
    )
    return bool(unknown and _CONTACT.search(line)) or is_address or is_name or is_signed


def is_afterthought(lexicon: Lexicon, line: str, words: Sequence[Word]) -> bool:
    """Whether a line below the start of a signature is more of the letter, as a postscript is."""
    if not words or _CONTACT.search(line) or _is_legal_notice(line):
        return False
    if line[0].isupper() and _ends_in_an_address(words):
        return False
    if words[0].text in talk_signs.AFTERTHOUGHT_OPENERS:
        return True
    is_known = all(word.is_known for word in words)
    if lexicon.is_verb(words[0]):
        return line[0].islower() or not _is_title(line) or (is_known and len(words) > 1)
    return is_known and not _is_title(line) and any(map(lexicon.is_telling, words))


def may_hide_order(line: str) -> bool:
    is_address = line.split()[0].lower() in talk_signs.ADDRESS_WORDS
    return not (is_address or _CONTACT.search(line) or _is_title(_WORKPLACE.sub("", line)))


def is_order(lexicon: Lexicon, line: str) -> bool:
    """Whether a line that a mail program set apart as a signature has the shape of an order all the same."""
    words = lexicon.recognised(line[:_LONGEST_ORDER])
    return any(map(lexicon.is_verb, words)) and is_afterthought(lexicon, line, words)


def _is_legal_notice(line: str) -> bool:
    """It has a lawyer's word and speaks of the mail itself. One of the two may as well stand in an order."""
    return bool(_LEGAL_HEADING.match(line) or (_LEGAL_TERM.search(line) and _ABOUT_THE_MAIL.search(line)))


def _ends_in_an_address(words: Sequence[Word]) -> bool:
    """“Seat C34”, “parking level P5”, with no other word but the one that says what kind."""
    is_shaped_so = len(words) in (2, 3) and words[-2].text in talk_signs.ADDRESS_WORDS
    return is_shaped_so and not words[-1].text.isalpha() and all(word.text.endswith("ing") for word in words[:-2])


def _has_only_an_aside(line: str) -> bool:
    """“Cy (on the B7 bus)”."""
    return re.fullmatch(r"\w+( \w+)? \([^)]*\)", line) is not None


def _is_title(line: str) -> bool:
    """Nearly every word has a capital."""
    return not re.search(r"(?<![\w'’])[a-z]{4}|\b(the|my|to|at)\b", line)
