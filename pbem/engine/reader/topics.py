"""A remark that names a thing, and then an order about it: “The bakery needs one more floor, so finish it”."""

from collections.abc import Sequence
from itertools import dropwhile, groupby, pairwise, takewhile

from pbem.engine.reader import english, talk_signs
from pbem.engine.reader.judging import speaks_of_game, starts_like_order
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.patterns import is_marker, longest_at, occurs
from pbem.engine.reader.words import Word

_PREDICATES = (
    "is/are/has/have/looks/look/seems/sounds/needs/need/wants/would/could/will/can/should/only/still/really/just/"
    "does/fits/suits/scores/gives/costs/deserves/comes"
)
_NEEDING = "need/needs | could use | could do with | no use/need for"
_PRONOUN = "it/him/her/them | that/this one"
_LAST_PRONOUN = "that/this/one/those [please/then/now]"
_DOING_THAT = "[i/we] [will] [please] do that/it/so/this [please/then/now] | let us do that/it"
_BEFORE_A_PLACE = ("on", "at", "in", "left", "right", "after", "next", "beside", "above", "below", "east", "west")


def with_thing_named(lexicon: Lexicon, remark: Sequence[Word], order: Sequence[Word]) -> list[Word] | None:
    """The order with the remark's thing in the place of its pronoun, if only one thing can be meant."""
    if not (remark and order) or (starts_like_order(lexicon, remark) and not _subject(lexicon, remark)):
        return None
    if longest_at(_DOING_THAT, order) == len(order):
        return _what_can_be_done(lexicon, remark)
    if order[-1].text == "there" and starts_like_order(lexicon, order):
        return _with_place_named(lexicon, remark, order[:-1])
    return _with_pronoun_replaced(lexicon, _topic(lexicon, remark), order) or _with_only_thing(lexicon, remark, order)


def _what_can_be_done(lexicon: Lexicon, remark: Sequence[Word]) -> list[Word] | None:
    """“I can buy the park”, “S6 needs paving”."""
    subject = _subject(lexicon, remark)
    rest = remark[len(subject) :]
    if subject and len(rest) == 2 and rest[0].text in ("needs", "wants") and lexicon.is_verb(rest[1]):
        return [rest[1], *subject]
    end = longest_at("i/we can/could [just/finally/now]", remark)
    is_plain = end and all(word.is_known for word in remark[end:]) and starts_like_order(lexicon, remark[end:])
    return list(remark[end:]) if is_plain else None


def _with_place_named(lexicon: Lexicon, remark: Sequence[Word], order: Sequence[Word]) -> list[Word] | None:
    """“T33 would look nice left of S1, so put it there”."""
    if len(ids := list(filter(lexicon.is_id, remark))) == 1:
        return [*order, *ids]
    subject = _subject(lexicon, remark)
    place = list(dropwhile(lambda word: word.text not in _BEFORE_A_PLACE, remark[len(subject) :]))
    if not place or not all(word.is_known for word in place) or occurs("than/not", remark):
        return None
    named = _with_pronoun_replaced(lexicon, subject, order)
    return named and [*named, *place]


def _with_only_thing(lexicon: Lexicon, remark: Sequence[Word], order: Sequence[Word]) -> list[Word] | None:
    """For an order that is just a verb and a pronoun."""
    ending = next((at for at in range(len(order)) if longest_at(english.THAT_ONE, order, at) == len(order)), None)
    if not (ending and lexicon.is_whole_verb(order[:ending])) or occurs("not", remark):
        return None
    aim = next((at for at in range(len(remark)) if longest_at(talk_signs.GAINS, remark, at)), len(remark))
    runs = groupby(remark[:aim], key=lambda word: word.is_known and not is_marker(word.text) and word.text != "need")
    things = [words for is_known, run in runs if is_known and _names_something(lexicon, words := list(run))]
    return [*order[:ending], *dropwhile(lambda word: not word.has_meaning, things[0])] if len(things) == 1 else None


def _topic(lexicon: Lexicon, remark: Sequence[Word]) -> Sequence[Word]:
    """What is needed, or else its subject, unless it goes on to name another thing."""
    for at in range(len(remark)):
        if (end := longest_at(_NEEDING, remark, at)) and not any(map(lexicon.is_name, remark[:at])):
            thing = remark[end:]
            return thing if all(word.is_known for word in thing) and _names_something(lexicon, thing) else []
    subject = _subject(lexicon, remark)
    rest = remark[len(subject) :]
    names_another = any(word.text in ("the", "that") and lexicon.is_name(name) for word, name in pairwise(rest))
    return [] if names_another or any(map(lexicon.is_id, rest)) or occurs("than | the <number>", rest) else subject


def _subject(lexicon: Lexicon, remark: Sequence[Word]) -> list[Word]:
    subject = list(takewhile(lambda word: not longest_at(_PREDICATES, [word]), remark))
    is_a_thing = any(
        lexicon.is_name(word) or lexicon.is_particular(word) or word.number is not None for word in subject
    )
    is_a_thing &= bool(subject) and (lexicon.is_name(subject[0]) or not lexicon.is_verb(subject[0]))
    is_plain = all(word.is_known and word.text not in ("i", "we", *lexicon.other_names) for word in subject)
    return subject if is_a_thing and is_plain and len(subject) < len(remark) else []


def _with_pronoun_replaced(lexicon: Lexicon, thing: Sequence[Word], order: Sequence[Word]) -> list[Word] | None:
    for at in range(1, len(order) if thing else 0):
        is_last = longest_at(_LAST_PRONOUN, order, at) == len(order)
        if end := len(order) if is_last else longest_at(_PRONOUN, order, at):
            has_verb = any(map(lexicon.is_verb, order[:at])) or lexicon.is_whole_verb(order[:at])
            names_its_own = any(map(lexicon.is_name, order[:at]))
            return [*order[:at], *thing, *order[end:]] if has_verb and not names_its_own else None
    return None


def _names_something(lexicon: Lexicon, words: Sequence[Word]) -> bool:
    return speaks_of_game(lexicon, words) or any(word.number is not None for word in words)
