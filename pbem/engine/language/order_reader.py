"""Reading one order, with the fallbacks that follow it after `else`."""

from collections.abc import Sequence

from msgspec import Struct

from pbem.engine.contract.rules import AnyRules
from pbem.engine.contract.steps import Order
from pbem.engine.contract.vocabulary import split_words
from pbem.engine.language.command_reader import Misread, read_command


class Language(Struct, frozen=True):
    """What words can mean at one table."""

    rules: AnyRules
    view: object
    """Any view will do: dialogues take one, and reading never looks at it."""
    names: Sequence[str] = ()


def read_orders(language: Language, words: Sequence[str], previous: Order | None = None) -> list[Order]:
    """`A else B else C`. With `previous`, the words continue the fallbacks of an earlier line."""
    orders: list[Order] = []
    start = 0
    for end in [*(index for index, word in enumerate(words) if word == "else"), len(words)]:
        try:
            previous = _read_order(language, words[start:end], previous)
        except Misread as misread:
            misread.position += start
            raise
        orders.append(previous)
        start = end + 1
    return orders


def _read_order(language: Language, words: Sequence[str], previous: Order | None) -> Order:
    if previous and (whole := previous.command.fallbacks.get(" ".join(words))):
        words = split_words(whole(previous.action))
    command = language.rules.commands.get(words[0]) if words else None
    if command is None:
        raise Misread(0, (), could_end=False)
    return Order(command, *read_command(command, language.view, words, language.names))
