"""Orders that are worded as a denial or in the past tense. They are never played as they stand, only asked about."""

from collections.abc import Sequence
from itertools import takewhile

from pbem.engine.reader import talk_signs
from pbem.engine.reader.english import word_set
from pbem.engine.reader.judging import is_about_another
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.patterns import longest_at, occurs
from pbem.engine.reader.words import Word

_WANTING = (
    "need/needing/needed/want/wanting/wanted/require/required/keep/keeping/use/using/take/taking/accept/accepting/"
    "bother/bothering/bothered/interested/fancy/like/keen/good/worth/having/bid/bidding"
)
_DENIED_WISH = (
    f"not/never/no [longer/more/really] [be] {_WANTING} | not/never going to {_WANTING} | can not accept/use | "
    "can/will do/live without | useless/unwanted/surplus | no more/thanks | not for me"
)
_GIVING_UP = ("discard", "decline", "skip", "pass", "stop")
"""A denied wish may stand for any of these that the game has."""
_DENIED_LOSS = "not [want/going] [to] lose/losing/discard/bin/dump/ditch/drop | not [want/going] [to] throw [away/out]"
_AFFIRMED = (
    "not/never [let] [me] forget/forgetting/leave/leaving/resist/miss/mind/hurt/hurts | not say no | why not | "
    "no reason not | no harm | not be bad/terrible/awful | not go amiss | "
    " [nearly/almost] forgot | not go/pay/bid over/above/beyond/past"
)
"""They are worded as denials, and ask for what follows."""
_NOT_MEANT = (
    f"{talk_signs.OTHER_TIMES} | last/previous/next turn/round/go/move/lap | was/were/had not | if | "
    "did not take/keep/use/accept/bid | should/could/would have | wish | nearly/almost | maybe/might/perhaps | yet"
)
_ON_TOP = "too | as well | also | from now on"
_OTHER_SUBJECTS = talk_signs.OTHERS - {"your", "yours"} | word_set("nobody who")


def as_order(lexicon: Lexicon, remark: Sequence[Word]) -> list[Word]:
    """“Take the blue 6” for “took the blue 6”. Empty unless the writer may be speaking of this turn of their own."""
    words = reworded(lexicon, remark)
    if words == list(remark) and not occurs(_ON_TOP, remark):
        return []
    subject = takewhile(lambda word: not (lexicon.is_verb(word) or lexicon.is_telling(word)), words)
    is_of_another = is_about_another(lexicon, remark) or any(word.text in _OTHER_SUBJECTS for word in subject)
    is_denied = any(word.text in talk_signs.NEGATIONS and not word.is_known for word in words)
    is_of_nothing = denies_a_wish(remark) and sum(word.is_known and word.has_meaning for word in words) < 2
    is_not_meant = occurs(_NOT_MEANT, remark) and not occurs(_AFFIRMED, remark)
    return [] if is_of_another or is_denied or is_of_nothing or is_not_meant else words


def denies_a_wish(clause: Sequence[Word]) -> bool:
    return occurs(_DENIED_WISH, clause)


def reworded(lexicon: Lexicon, words: Sequence[Word]) -> list[Word]:
    """With past verbs in the present, “discard” for “won't need”, and nothing for “mustn't forget”."""
    found: list[Word] = []
    at = 0
    while at < len(words):
        if end := longest_at(_AFFIRMED, words, at):
            pass
        elif end := longest_at(_DENIED_LOSS, words, at):
            found.append(_verb(["keep"]))
        elif end := longest_at(_DENIED_WISH, words, at):
            found.append(_verb(_GIVING_UP))
        else:
            present = lexicon.in_the_present(words[at])
            if present and found and found[-1].text in ("have", "has", "get", "gets", "getting"):
                found.pop()
            found.append(_verb(present) if present else words[at])
        at = end or at + 1
    return found


def _verb(forms: Sequence[str]) -> Word:
    return Word(forms[0], tuple(forms), is_known=True, begins_verb=True)
