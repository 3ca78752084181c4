"""A second choice in other words than “otherwise”: “15 if 29 has gone”, “29, but 15 will do”."""

from collections.abc import Sequence

from pbem.engine.reader.patterns import longest_at, occurs
from pbem.engine.reader.words import Word, words_of

_WILL_DO = "will/would do [me] [nicely/fine/too] | would be fine/ok/alright [too]"
_UNLESS_I_GET = "[but] [only] if i can/do not get/have"
_IS_GONE = "is/has/'s [already] [been] gone/taken"
_LONGEST_CHOICE = 3  # words


def with_otherwise(words: Sequence[Word]) -> Sequence[Word]:
    """The first choice, then “otherwise”, then the second."""
    if choices := _second_named_last(words) or _second_named_first(words):
        return [*choices[0], *words_of(", otherwise"), *choices[1]]
    return words


def _second_named_last(words: Sequence[Word]) -> tuple[Sequence[Word], Sequence[Word]] | None:
    but = next((at for at, word in enumerate(words) if word.text == "but"), 0)
    end = _start_of_ending(_WILL_DO, words)
    is_a_wish = but > 0 and not occurs("not/no/would/rather/hoping/hoped/wanted", words[:but])
    return (words[:but], words[but + 1 : end]) if is_a_wish and _is_a_choice(words[but + 1 : end]) else None


def _second_named_first(words: Sequence[Word]) -> tuple[Sequence[Word], Sequence[Word]] | None:
    for at in range(1, min(len(words), _LONGEST_CHOICE + 1)):
        first: Sequence[Word] = []
        if start := longest_at(_UNLESS_I_GET, words, at):
            first = words[start:]
        elif start := longest_at("[only] if", words, at):
            first = words[start : _start_of_ending(_IS_GONE, words)]
        if _is_a_choice(first) and _is_a_choice(words[:at]):
            return first, words[:at]
    return None


def _start_of_ending(source: str, words: Sequence[Word]) -> int:
    """Or 0 if the words end otherwise."""
    return next((at for at in range(len(words)) if longest_at(source, words, at) == len(words)), 0)


def _is_a_choice(words: Sequence[Word]) -> bool:
    has_number = any(character.isdigit() for word in words for character in word.forms[0])
    return has_number and len(words) <= _LONGEST_CHOICE and not occurs("or/and/,", words)
