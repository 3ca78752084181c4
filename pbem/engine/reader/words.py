"""Splitting text into sentences, and a sentence into words in one plain spelling."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pbem.engine.contract.vocabulary import plain
from pbem.engine.reader import english

_SENTENCE_END = re.compile(r"(?<=[.!?…])(?<!\b[A-Za-z]\.[A-Za-z]\.)(?<!\b[Nn]o\.)\s+")
_PAUSE_BEFORE_CORRECTION = re.compile(r"(?:\.\.\.?|…) ?(?=(?:no|wait|actually|sorry|oops|I mean|make that|scratch)\b)")
_BEFORE_HEADING = re.compile(r",? (?:and|then) (?=when my (?:turn|day|go) comes|if I get (?:D|day )?\d)", re.IGNORECASE)
_TOKEN = re.compile(
    r"""(?:[:;]-?[()dp]|<3)(?!\w)      # a smiley
    | [-=]> | w/
    | \d+(?:st|nd|rd|th)\b
    | (?<![^\W_])-\d+ | \d+(?:\.\d+|'s\b)?
    | [^\W\d_]{1,2}\d+[^\W_]*(?:'s\b)?   # an id
    | [^\W\d_]+(?:'[a-z]+|\+(?=\s|$|[,.]))?
    | [,:()?<>&+@=→×/] | (?<=\s)-+(?=\s) | (?<=\d)-(?=\d)
    """,
    re.VERBOSE,
)
_TIMES = re.compile(r"\bx(?=\d\b)")
_GAIN = re.compile(  # as our mails write it
    r"(?: for | \(|(?:(?<=gives)|(?<=gets)|(?<=scores)) )\+(\d+)(?: points?| pts| VP)?\)?"
)
_NUMBER_SIGN = re.compile(r"\b[Nn]o\. ?(?=\d)")
_ITEM_NUMBER = re.compile(r"(?<!\S)(\d)([.)]) ")
_SMILEY = re.compile(r"[:;]-?[()dp]|<3")
_PADDED_ID = re.compile(r"(?:(?<=[a-z])|^)0+(?=\d)")
_NUMBERS = {word: number for number, word in enumerate(english.UNITS)}
_NUMBERS |= {word: 20 + 10 * index for index, word in enumerate(english.TENS)}
_PLURAL_NUMBERS = {f"{word}es" if word == "six" else f"{word}s": word for word in english.UNITS[2:10]}
_LONGEST_NUMBER = 6  # digits


@dataclass(slots=True)
class Word:
    text: str
    forms: tuple[str, ...]
    """Each word that it can count as: “keeping” is also “keep”."""
    is_filler: bool = False
    is_known: bool = False
    is_slip: bool = False
    is_spent: bool = False
    """It belongs to a set phrase, as “right” does in “right now”, and so begins nothing else."""
    begins_verb: bool = False
    is_ornament: bool = False
    """It may be passed over where the order has no use for it."""

    @classmethod
    def of(cls, text: str) -> "Word":
        return cls(text, (text,), is_filler=text in english.FILLER)

    @property
    def number(self) -> int | None:
        digits = self.forms[0].removeprefix("-")
        return int(self.forms[0]) if digits.isdecimal() and len(digits) <= _LONGEST_NUMBER else None

    @property
    def is_separator(self) -> bool:
        return self.text in english.SEPARATORS

    @property
    def has_meaning(self) -> bool:
        return not (self.is_filler or self.is_separator)


def is_joint(words: Sequence[Word], at: int) -> bool:
    """Whether a clause ends here. The comma of “3,1” joins nothing."""
    numbers_around = [
        word for word in (*words[max(0, at - 1) : at], *words[at + 1 : at + 2]) if word.number is not None
    ]
    is_in_numbers = words[at].text == "," and len(numbers_around) == 2
    return (words[at].is_separator or words[at].text == ":") and not is_in_numbers


def with_items_apart(line: str) -> str:
    """“1) D29 2) D15” on a line each. In “1. Take the blue 2. Thanks”, the 2 may be no item's number."""
    numbers, marks = zip(*_ITEM_NUMBER.findall(line), strict=True) if _ITEM_NUMBER.match(line) else ((), ())
    is_a_list = "123456789".startswith("".join(numbers)) and (set(marks) == {")"} or len(numbers) > 2)
    return _ITEM_NUMBER.sub(r"\n\1\2 ", line) if is_a_list else line


def sentences_of(line: str) -> list[str]:
    text = _PAUSE_BEFORE_CORRECTION.sub(", ", line.strip())
    sentences = [part for sentence in _SENTENCE_END.split(text) for part in _BEFORE_HEADING.split(sentence)]
    return [sentence for sentence in sentences if sentence]


def words_of(text: str) -> list[Word]:
    """Marks that matter, such as commas, count as words. “Twenty-one” is the word “21”."""
    words: list[Word] = []
    for spelling in spellings(text):
        number = _NUMBERS.get(spelling)
        if number is None:
            words.append(Word.of(spelling))
        elif words and words[-1].text in english.TENS and 0 < number < 10:
            words[-1] = Word.of(str(_NUMBERS[words[-1].text] + number))
        else:
            words.append(Word(spelling, (str(number), spelling)))
    return words


def spellings(text: str) -> Iterator[str]:
    """In lower case and without accents, with “I'll” written out and “T08” as “t8”."""
    text = _NUMBER_SIGN.sub("number ", text)
    text = _GAIN.sub(r" for \1 points", _TIMES.sub("x ", text.replace(" / ", ", ")))
    text = plain(text.replace("—", " - ")).replace("’", "'").replace("`", "'")
    if not text.isascii():
        text = "".join(char for char in unicodedata.normalize("NFD", text) if not unicodedata.combining(char))
    for token in _TOKEN.findall(text):
        if token in _PLURAL_NUMBERS:
            yield from (_PLURAL_NUMBERS[token], "s")
        elif token in english.CONTRACTIONS:
            yield from english.CONTRACTIONS[token].split()
        elif "'" in token:
            yield from _written_out(token)
        elif not _SMILEY.fullmatch(token):
            yield "-" if token.startswith("--") else _PADDED_ID.sub("", token)


def _written_out(token: str) -> list[str]:
    for ending, word in english.ENDINGS.items():
        if token.endswith(ending):
            return [token.removesuffix(ending), word]
    stem, _, ending = token.partition("'")
    if ending != "s":
        return [stem + ending]
    stem = _PADDED_ID.sub("", stem)
    return [stem, "is" if stem in english.TAKES_IS else "'s"]


def stems(word: str) -> list[str]:
    """What the word may be an “-s” or “-ing” form of."""
    if word.endswith("ing") and len(word) > 4:
        stem = word.removesuffix("ing")
        return [stem, stem + "e", stem[:-1]] if stem[-1] == stem[-2] else [stem, stem + "e"]
    if word.endswith("s") and len(word) > 3 and not word.endswith("ings"):
        return [word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y"]
    return []
