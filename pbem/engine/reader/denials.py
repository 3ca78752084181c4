"""Talk that denies what the same mail orders, as in “take B2 and O3. Not the orange.”"""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from pbem.engine.contract.vocabulary import split_words
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.mentions import Mentions
from pbem.engine.reader.patterns import longest_at, occurs
from pbem.engine.reader.words import Word

_DENYING = (
    "not/no/without/except/minus/forget | never mind | leave out | "
    "not [really/actually] want/need/take/buy/build/get/keep/learn/upgrade/bother"
)
_NO_CHOICE = ("can", "could", "did", "is", "was", "are", "were", "have", "has", "why", "if")
"""After one of these, “not” tells how things stand."""
_CLOSING = ("though", "yet")
_ANY = "any/anything/anywhere/whatever/whichever"
_EXCEPT = "but/except/bar | other than | apart from"


def denied_words(words: Sequence[Word]) -> Iterator[list[Word]]:
    """What follows each denial, up to the end of its clause."""
    for at, word in enumerate(words):
        end = 0 if word.is_known else longest_at(_DENYING, words, at)
        if end and not (at and words[at - 1].text in _NO_CHOICE):
            denied = list(takewhile(lambda one: not (one.is_separator or one.text in _CLOSING), words[end:]))
            if denied and all(one.is_known for one in denied) and not occurs("other/another/side/face/as", denied):
                yield denied


def ruled_out(words: Sequence[Word]) -> list[list[Word]]:
    """Each thing that is named as in “anything but D20 or D21”."""
    for at in range(len(words)):
        if (end := longest_at(_EXCEPT, words, at)) and occurs(_ANY, words[:at][-2:]):
            listed = takewhile(lambda word: word.text == "and" or not word.is_separator, words[end:])
            parts = groupby(listed, key=lambda word: word.text in ("and", "or"))
            return [list(part) for is_joint, part in parts if not is_joint]
    return []


def is_ordered(lexicon: Lexicon, denied: Sequence[Word], lines: Sequence[str]) -> bool:
    """Whether the words, with none left over, can name a thing that the orders have."""
    said = [at for at, word in enumerate(denied) if word.has_meaning]
    if not said:
        return False
    ordered, mentions = set(split_words(" ".join(lines))), Mentions(lexicon, denied)
    named = [one for kind in lexicon.things for one in mentions.longest(kind, said[0]) if one.end > said[-1]]
    return any(ordered.issuperset(split_words(one.text)) for one in named)
