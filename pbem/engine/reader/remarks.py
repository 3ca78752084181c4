"""The remarks that people weave into their orders, and make out of the game's own words.

A sentence is first read whole. Only if that fails is it read again without these, and then each of them must still
turn out to be no order (see `Aside`).
"""

from collections.abc import Sequence
from itertools import takewhile

from pbem.engine.reader import english, talk_signs
from pbem.engine.reader.judging import goes_on_to_order, looks_like_command, speaks_of_game, starts_like_order
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.ornaments import is_essential
from pbem.engine.reader.patterns import is_marker, longest_at, occurs, opens_with
from pbem.engine.reader.words import Word

_SHORTEST_CHAT = 3  # words; fewer may be an afterthought to the order above


def as_choice(lexicon: Lexicon, clause: Sequence[Word]) -> list[Word]:
    """“The Iron March sounds good to me” chooses it, though “school is fine” and “work is fine” choose nothing."""
    if not occurs(english.APPROVALS, clause):
        return list(clause)
    at = next((at for at in range(1, len(clause)) if longest_at(english.APPROVALS, clause, at) == len(clause)), 0)
    thing = clause[:at]
    is_named = any(lexicon.is_particular(word) or word.number is not None for word in thing)
    is_choice = is_named and all(word.is_known and not lexicon.is_verb(word) for word in thing)
    return list(thing if is_choice else clause)


def start_of_purpose(lexicon: Lexicon, clause: Sequence[Word]) -> int | None:
    """Of the closing words in “explore I4 for the 3 points” or “sell 2 wood to raise some cash”."""
    for at in range(len(clause) - 2, 0, -1):
        head, tail = clause[:at], clause[at:]
        if any(word.text == "then" for word in tail) or goes_on_to_order(lexicon, tail):
            return None
        is_gain = (end := longest_at(talk_signs.GAINS, tail)) > 0 and not any(map(lexicon.is_id, tail[: end + 1]))
        is_aim = longest_at(talk_signs.AIMS, tail) > 0 and not occurs(talk_signs.MEANS, head)
        is_contrast = begins_contrast(clause, at)
        if (
            (is_gain or is_aim or is_contrast)
            and all(word.is_known for word in head)
            and _says_something(lexicon, head)
        ):
            return at
    return None


def begins_contrast(clause: Sequence[Word], at: int) -> bool:
    """As “not” does in “the blue, not the green”, but not in “do not ask me”."""
    return longest_at(talk_signs.CONTRASTS, clause, at) > 0 and clause[at - 1].text not in talk_signs.AUXILIARIES


def is_comment(clause: Sequence[Word]) -> bool:
    """After an order, as in “orange 5, that gets me to 14” or “D20, I need those piers”."""
    end = opens_with(talk_signs.COMMENTS, clause)
    return end > 0 and not occurs(talk_signs.ADDITIONS, clause[end:])


def is_remark(lexicon: Lexicon, clause: Sequence[Word], *, leads_to_order: bool, is_beside_order: bool) -> bool:
    """`leads_to_order` is for a clause before “so”, and `is_beside_order` for any in the sentence of an order."""
    if leads_to_order and occurs("it/that is | i know", clause):  # “it is too dear, so”
        return True
    if (occurs(talk_signs.ADDITIONS, clause) and not is_comment(clause)) or goes_on_to_order(lexicon, clause):
        return False
    if lexicon.is_whole_verb(clause):
        return False
    if is_beside_order and _leaves_to_another(lexicon, clause):
        return True
    if is_comment(clause) or (is_beside_order and _is_a_plan(clause)) or _waits_for_means(clause):
        return True
    if is_beside_order and longest_at("my", clause) and occurs("is/are", clause):  # “my bays are full”
        return True
    if starts_like_order(lexicon, clause) or looks_like_command(clause) or lexicon.opens_with_idiom(clause):
        return False
    is_statement = any(word.text in talk_signs.STATEMENTS and (word.has_meaning or is_beside_order) for word in clause)
    is_purpose = any(longest_at(source, clause) for source in (talk_signs.GAINS, talk_signs.AIMS))
    if leads_to_order or is_statement or (is_purpose and is_beside_order) or longest_at(talk_signs.STATES, clause):
        return True
    if _tells_whereabouts(clause) or (is_beside_order and _names_nothing(lexicon, clause)):
        return True
    if any(map(lexicon.is_verb, clause[1:])) and not any(is_marker(word.text) for word in clause):
        return False
    unknown = sum(not word.is_known or (word.is_ornament and word.text in english.ADJECTIVES) for word in clause)
    is_mostly_chat = 3 * unknown >= sum(word.has_meaning for word in clause) and len(clause) >= _SHORTEST_CHAT
    return unknown > 0 and is_mostly_chat and not (is_beside_order or longest_at(talk_signs.INTENTIONS, clause))


def is_chat(lexicon: Lexicon, words: Sequence[Word], *, is_exclaimed: bool) -> bool:
    """A whole sentence such as “Rings burning a hole in my pocket!”, which asks for nothing and names no piece."""
    is_asking = opens_with(talk_signs.INTENTIONS, words) > 0 or occurs(talk_signs.ADDITIONS, words)
    is_commanding = starts_like_order(lexicon, words) and not opens_with("some/no/more/so", words)
    if is_asking or is_commanding or looks_like_command(words) or goes_on_to_order(lexicon, words):
        return False
    if is_exclaimed and not any(map(lexicon.is_telling, words)):  # “So close, 103 to 108!”
        return True
    if words[0].is_separator or occurs("if/unless/when/so/i/we", words):
        return False
    is_past = any(word.text.endswith("ed") and not word.is_known for word in words[1:]) and words[0].text == "that"
    is_strange = any(not word.is_known for word in words) or occurs("nothing/nowhere to", words)
    sounds_like_chat = is_strange or is_exclaimed or _is_addressed(lexicon, words)
    return sounds_like_chat and (is_past or not lexicon.has_id_among(words))


def _is_addressed(lexicon: Lexicon, words: Sequence[Word]) -> bool:
    """To another player, as “Tied on 18, Cy” is."""
    ends = [words[:2], words[:-3:-1]] if len(words) > _SHORTEST_CHAT else []
    return any(name.text in lexicon.other_names and comma.text == "," for name, comma in ends)


def says_nothing(lexicon: Lexicon, clause: Sequence[Word]) -> bool:
    """“I know it is dear”. A word or two that we do not know may still qualify an order, as “inverted” does."""
    if clause[0].is_separator or any(is_essential(lexicon, word) for word in clause):
        return False
    return all(word.is_known for word in clause) or any(word.text in ("i", "me", "my", "you") for word in clause)


def is_exclaimed(lexicon: Lexicon, before: Sequence[Word], clause: Sequence[Word]) -> bool:
    """“Ouch, up to 18 threat”."""
    is_exclamation = len(before) == 1 and before[0].text in talk_signs.FEELINGS
    is_about_a_move = any(
        lexicon.is_name(word) or (lexicon.is_verb(word) and lexicon.is_telling(word)) for word in clause
    )
    return is_exclamation and not (is_about_a_move or occurs(talk_signs.ADDITIONS, clause))


def _leaves_to_another(lexicon: Lexicon, clause: Sequence[Word]) -> bool:
    """“Leave the yellow 9 for Ada”, “I'll spare Ada”."""
    names_a_player = any(word.text in lexicon.other_names for word in clause)
    return names_a_player and opens_with("leave/leaving/spare/sparing", clause) > 0


def _is_a_plan(clause: Sequence[Word]) -> bool:
    """“I'll buy next turn”."""
    is_later = len(clause) > 2 and longest_at(english.NEXT_TURN, clause, len(clause) - 2) > 0
    return is_later and opens_with("i will/can", clause) > 0


def _waits_for_means(clause: Sequence[Word]) -> bool:
    """“I'll build it once I have concrete”."""
    return opens_with("i will/can", clause) > 0 and occurs("once/when i have/get | as soon as i have/get", clause)


def _tells_whereabouts(clause: Sequence[Word]) -> bool:
    """“Just back from the garden centre”."""
    end = opens_with(talk_signs.SCENE_OPENERS, clause)
    return end > 0 and sum(not word.is_known for word in clause[end:]) > 0 and clause[end].text in talk_signs.PLACES


def _names_nothing(lexicon: Lexicon, clause: Sequence[Word]) -> bool:
    """“Cheap resources for a lap”, “exact change for the park”. It adds no thing or amount to the order beside it."""
    before_aim = list(takewhile(lambda word: word.text != "for", clause))
    has_thing = any(lexicon.is_name(word) or word.number is not None or lexicon.is_verb(word) for word in before_aim)
    return len(before_aim) < len(clause) and any(word.has_meaning for word in before_aim) and not has_thing


def _says_something(lexicon: Lexicon, words: Sequence[Word]) -> bool:
    return speaks_of_game(lexicon, words) or any(word.number is not None for word in words)
