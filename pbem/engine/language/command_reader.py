"""Answering a dialogue from typed words."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeVar

from pbem.engine.contract.dialogue import Ask, Command, Question
from pbem.engine.contract.vocabulary import Vocabulary

T = TypeVar("T")

_LIST_JOINERS = ("and", "+", "plus")
_LONGEST_ANSWER = 8  # words; keeps reading a long list linear


class Misread(Exception):
    """The words stop making sense at `position`, where one of `expected` could have stood."""

    def __init__(self, position: int, expected: Sequence[Vocabulary[Any]], *, could_end: bool) -> None:
        self.position = position
        self.expected = expected
        self.could_end = could_end


class Illegal(Exception):
    """A readable order that the rules do not allow now."""

    def __init__(self, reason: str, legal: Sequence[str] = ()) -> None:
        super().__init__(reason)
        self.reason = reason
        self.legal = legal


class _Typed(Ask):
    def __init__(self, words: Sequence[str], names: Sequence[str] = (), *, checking: bool) -> None:
        super().__init__(names)
        self._words = words
        self._checking = checking
        self.position = 1
        self.left_out: list[Vocabulary[Any]] = []

    def _answer(self, question: Question[T]) -> T | None:
        start = self.position
        if question.continues_list and start < len(self._words) and self._words[start] in _LIST_JOINERS:
            start += 1
        found = question.vocabulary.read(self._words[start : start + _LONGEST_ANSWER])
        if found is None:
            self.left_out.append(question.vocabulary)
            if question.skip is None:
                raise Misread(self.position, self.left_out, could_end=False)
            if self._checking and (reason := question.skip.why_not()) is not None:
                raise _illegal(reason, question)
            return None
        value, length = found
        if self._checking and (reason := question.why_not(value)) is not None:
            raise _illegal(reason, question)
        self.position, self.left_out = start + length, []
        return value


class _Labelled(_Typed):
    def __init__(self, words: Sequence[str]) -> None:
        super().__init__(words, checking=True)
        self.labels: list[str] = []

    def _answer(self, question: Question[T]) -> T | None:
        value = super()._answer(question)
        if value is not None and value not in question.offered():
            raise Illegal("The form does not offer this, so the game may have no label for it or for what follows.")
        if value is not None and question.label:
            self.labels.append(question.label(value))
        return value


def _illegal(reason: str, question: Question[Any]) -> Illegal:
    return Illegal(reason, [question.vocabulary.write(value) for value in question.legal()])


def read_command(
    command: Command[Any, Any, T], view: object, words: Sequence[str], names: Sequence[str] = ()
) -> tuple[T, str]:
    """The action and its canonical text, by vocabulary alone. `words` begins with the verb."""
    ask = _Typed(words, names, checking=False)
    action = command.dialogue(view, ask)
    if ask.position < len(words):
        raise Misread(ask.position, ask.left_out, could_end=True)
    return action, ask.text(command.verb)


def check_command(command: Command[Any, Any, T], view: object, words: Sequence[str]) -> T:
    """The action, if these readable words are legal in the view."""
    if reason := command.why_not(view):
        raise Illegal(reason)
    return command.dialogue(view, _Typed(words, checking=True))


def labels_of_answers(command: Command[Any, Any, Any], view: object, words: Sequence[str]) -> list[str]:
    """What the move form calls each choice that these readable words make, as far as it would offer them."""
    ask = _Labelled(words)
    if command.why_not(view) is None:
        with suppress(Illegal):
            command.dialogue(view, ask)
    return ask.labels
