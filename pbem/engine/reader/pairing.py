"""Lists whose items are spoken of one by one: “A and B, at X and Y respectively”, “the former at X”."""

from collections.abc import Sequence
from itertools import takewhile

from pbem.engine.reader import english
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.mentions import Mentions
from pbem.engine.reader.patterns import longest_at, occurs
from pbem.engine.reader.words import Word, is_joint

_OF_TWO = ("former | first one", "latter | second one")


def paired(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    """With each item named beside what is said of it."""
    is_one_by_one = all(occurs(source, words) for source in _OF_TWO)
    if not (is_one_by_one or occurs("respectively", words)) or not (items := _first_list(lexicon, words)):
        return words
    if is_one_by_one:
        return _with_items_named(words, items) if len(items) == len(_OF_TWO) else words
    return _respectively(words, items)


def _with_items_named(words: list[Word], items: Sequence[slice]) -> list[Word]:
    rest = words[items[-1].stop :]
    for source, item in zip(_OF_TWO, items, strict=True):
        for at in reversed(range(len(rest))):
            if end := longest_at(source, rest, at):
                rest = [*rest[:at], *words[item], *rest[end:]]
    return [*words[: items[-1].stop], *rest]


def _respectively(words: list[Word], items: Sequence[slice]) -> list[Word]:
    start, end = items[-1].stop, [word.text for word in words].index("respectively")
    them = next((at for at in range(start, end) if words[at].text == "them"), None)
    details = _clauses(words[start if them is None else them + 1 : end])
    if len(details) != len(items):
        return words
    # In “buy A and B and build them at …”, the list stays and the second verb is said for each.
    verb = [] if them is None else list(takewhile(lambda word: not word.is_separator, words[them - 1 :: -1]))[::-1]
    lead = words[: items[0].start if them is None else them - len(verb)]
    orders = [[Word.of(","), *verb, *words[item], *detail] for item, detail in zip(items, details, strict=True)]
    return [*lead, *[word for order in orders for word in order][1:], *words[end + 1 :]]


def _clauses(words: Sequence[Word]) -> list[list[Word]]:
    clauses: list[list[Word]] = [[]]
    for at, word in enumerate(words):
        if is_joint(words, at):
            clauses.append([])
        else:
            clauses[-1].append(word)
    return [clause for clause in clauses if clause]


def _first_list(lexicon: Lexicon, words: Sequence[Word]) -> list[slice]:
    """Where each item stands. The last is the one after “and” or “then”."""
    mentions = Mentions(lexicon, words)

    def item_at(start: int) -> slice | None:
        start += start < len(words) and words[start].text in english.DETERMINERS
        limit = next(
            (at for at in range(start, len(words)) if is_joint(words, at) or words[at].text == "as"), len(words)
        )
        found = [one for kind in lexicon.things if start < limit for one in mentions.of_kind(kind, start)]
        ends = [one.end for one in found if one.is_named and one.end <= limit]
        return slice(start, max(ends)) if ends else None

    for start in range(len(words)):
        items, item = [], item_at(start)
        while item and (joint := longest_at(", | [,] and/then", words, item.stop)):
            items.append(item)
            item = item_at(joint)
            if item and words[joint - 1].text != ",":
                return [*items, item]
    return []
