"""Orders in the passive: “my trees get planted in P5”, “T13 bought, to be built at 3,1”."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pbem.engine.reader import english
from pbem.engine.reader.patterns import is_marker, longest_at
from pbem.engine.reader.words import Word

if TYPE_CHECKING:
    from pbem.engine.reader.lexicon import Lexicon

_BEFORE_PARTICIPLE = "get/gets | [is/are] to be | shall/must be"
_NOT_AN_ORDER = ("by", "?", "before", "after", "but", "though", "if")
_NO_SUBJECT = ("i", "we", "like", "love", "want", "need", "needs", "prefer", "going", "have")


def in_the_active(lexicon: "Lexicon", words: list[Word]) -> list[Word]:
    """With the verb of the first such order in front of its subject."""
    for at in range(1, len(words) - 1):
        end, verb = _passive_at(lexicon, words, at)
        if not verb:
            continue
        start = _start_of_subject(lexicon, words, at)
        clause = next((one for one in range(at, 0, -1) if words[one - 1].is_separator), 0)
        is_plain = not any(is_marker(word.text) or word.text in _NO_SUBJECT for word in words[min(start, clause) : at])
        if is_plain and not any(word.text in (*lexicon.other_names, *_NOT_AN_ORDER) for word in words):
            active = [*words[:start], Word.of(verb), *words[start:at], *words[end:]]
            return _with_first_step_active(lexicon, active)
    return words


def _passive_at(lexicon: "Lexicon", words: Sequence[Word], at: int) -> tuple[int, str]:
    """Where it ends and its verb in the present, or no verb."""
    end = longest_at(_BEFORE_PARTICIPLE, words, at)
    if not 0 < end < len(words):
        return 0, ""
    text = words[end].text
    is_present = words[end - 1].text == "be" and text in english.PARTICIPLES.values()  # as `rephrasing` left it
    verb = text if is_present else next(iter(lexicon.in_the_present(words[end])), "")
    may_be_by_anyone = text in english.GONE or (verb == "buy" and end == at + 1)  # “the park gets bought”
    return end + 1, "" if may_be_by_anyone else verb


def _start_of_subject(lexicon: "Lexicon", words: Sequence[Word], end: int) -> int:
    """It may be a list, as in “the inn and the mine are to be built”."""
    start = end
    for at in range(end - 1, -1, -1):
        if words[at].text in lexicon.verbs and not lexicon.is_name(words[at]):
            return start if start < end else at
        if at == 0 or words[at - 1].is_separator:
            start = at
            if at == 0 or words[at - 1].text != "and":
                break
    return start


def _with_first_step_active(lexicon: "Lexicon", words: list[Word]) -> list[Word]:
    present = lexicon.in_the_present(words[1]) if lexicon.is_id(words[0]) else []
    return [Word.of(present[0]), words[0], *words[2:]] if present else words
