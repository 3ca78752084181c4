"""Judging by its words and its shape whether a clause is an order, talk, or something between."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from pbem.engine.reader import english, talk_signs
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.patterns import is_marker, longest_at, occurs, opens_with
from pbem.engine.reader.words import Word

_MOST_UNKNOWN = 3  # words; with more, what is left of a remark says nothing


class Verdict(Enum):
    ORDER = auto()
    """Every word is known."""
    LIKELY = auto()
    """Too like an order to be passed over, though it cannot be played."""
    POSSIBLE = auto()
    """Talk, unless its known words make an order that would be legal beside the others."""
    REMARK = auto()
    """The same, for words that have failed as an order and have the shape of a remark."""
    SCENE = auto()
    """“At the market” is where the writer is, unless an order follows."""
    TALK = auto()
    COURTESY = auto()


def judge(lexicon: Lexicon, clause: Sequence[Word]) -> Verdict:
    is_closing = longest_at(talk_signs.CLOSINGS, clause, skips_filler=True) > 0
    is_closing &= longest_at(english.DONE, clause) < len(clause)
    if is_closing and not (lexicon.is_whole_verb(clause) or any(map(lexicon.is_telling, clause))):
        return Verdict.POSSIBLE
    if _is_courtesy(lexicon, clause):
        return Verdict.COURTESY
    if is_about_another(lexicon, clause) or _is_a_dare(lexicon, clause) or _is_address(clause):
        return Verdict.TALK
    if opens_with(talk_signs.REMARK_OPENERS, clause):
        return Verdict.LIKELY if goes_on_to_order(lexicon, clause) else Verdict.TALK
    if opens_with(talk_signs.NEEDS, clause) and any(map(lexicon.is_telling, clause)):
        return Verdict.POSSIBLE
    if _sets_scene(lexicon, clause):
        return Verdict.SCENE
    if all(word.is_known for word in clause):
        return Verdict.ORDER
    if starts_like_order(lexicon, clause) or goes_on_to_order(lexicon, clause):
        return Verdict.LIKELY
    return _judge_remark(lexicon, clause)


def _judge_remark(lexicon: Lexicon, clause: Sequence[Word]) -> Verdict:
    """For a clause with unknown words that does not begin with one of the game's verbs."""
    unknown = [word.text for word in clause if not word.is_known or (word.has_meaning and is_marker(word.text))]
    first_telling = next((at for at, word in enumerate(clause) if lexicon.is_telling(word)), len(clause))
    is_telling, is_particular = first_telling < len(clause), any(map(lexicon.is_particular, clause))
    leading = {word.text for word in clause[:first_telling] if not word.is_known}

    if len(clause) == 2 and lexicon.is_name(clause[0]) and lexicon.in_the_present(clause[1]):  # “Maps learned”
        return Verdict.LIKELY
    if occurs(talk_signs.OTHER_TIMES, clause) and clause[0].text not in talk_signs.CONDITIONS:
        return Verdict.TALK
    if is_telling and clause[0].text in talk_signs.CONDITIONS:
        is_own_plan = (talk_signs.OTHERS | talk_signs.PAST | {"only"}).isdisjoint(unknown)
        return Verdict.LIKELY if is_own_plan and any(map(lexicon.is_verb, clause)) else Verdict.TALK
    if not leading.isdisjoint(talk_signs.SURE_MARKERS) or occurs(talk_signs.DENIALS, clause):
        is_afterthought = is_telling and leading.isdisjoint(talk_signs.LASTING_MARKERS)
        return Verdict.LIKELY if is_afterthought and occurs("i also want/need", clause) else Verdict.TALK
    if is_telling and (longest_at(talk_signs.INTENTIONS, clause) or occurs(talk_signs.INSISTENCE, clause)):
        return Verdict.LIKELY if is_particular or len(unknown) <= _MOST_UNKNOWN else Verdict.TALK
    if is_telling and not any(map(is_marker, unknown)):
        about_game = sum(lexicon.is_telling(word) or word.number is not None for word in clause)
        is_mostly_game = about_game > 1 and sum(word.has_meaning for word in clause) >= 3 * len(unknown)
        has_id = any(_is_like_id(word) for word in clause)
        if looks_like_command(clause) or has_id or is_mostly_game or is_particular:
            return Verdict.LIKELY
    says_much = is_particular or sum(word.is_known and word.has_meaning for word in clause) > 1
    return Verdict.POSSIBLE if len(unknown) <= (_MOST_UNKNOWN if says_much else 1) else Verdict.TALK


def is_about_another(lexicon: Lexicon, clause: Sequence[Word]) -> bool:
    """“Ben takes the blue 4.”"""
    rest = [word for word in clause if word.text not in ("and", "then", "also", "now")]
    if len(rest) < 2 or rest[0].text not in lexicon.other_names:
        return False
    if rest[1].text == "'s":
        return len(rest) > 2 and rest[2].text.endswith("ing")
    is_given_something = longest_at("[can/may/will] have/has/gets/get my | can/may have <number>", rest, 1) > 0
    return rest[1].text not in ("please", "i") and rest[1].number is None and not is_given_something


def _is_a_dare(lexicon: Lexicon, clause: Sequence[Word]) -> bool:
    """“Raid me again” is said to another player, though “buy me the park” and “top me up” are not."""
    if occurs("me/us up/off/out/in/down", clause):
        return False
    for verb, following in pairwise(clause):
        if verb.has_meaning:
            is_done_to_me = following.text in ("me", "us") and verb.text not in talk_signs.DONE_FOR_ME
            return is_done_to_me and lexicon.is_verb(verb)
    return False


def _is_address(clause: Sequence[Word]) -> bool:
    """“Flat B5”."""
    is_place = clause[0].text in talk_signs.ADDRESS_WORDS and not clause[0].is_known
    return is_place and len(clause) == 2 and _opens_object(clause[1])


def speaks_of_game(lexicon: Lexicon, words: Sequence[Word]) -> bool:
    return any(map(lexicon.is_telling, words)) or starts_like_order(lexicon, words)


def starts_like_order(lexicon: Lexicon, clause: Sequence[Word]) -> bool:
    """With one of the game's verbs. An everyday verb counts only before a thing: “take the”, but not “take care”."""
    for at, word in enumerate(clause):
        if longest_at("will have the/my/that/those/both/all", clause, at):
            return True
        if lexicon.is_verb(word):
            rest = clause[at + 1 :]
            is_noun = at > 0 and clause[at - 1].text in english.DETERMINERS
            is_subject = any(one.text in talk_signs.STATEMENTS and one.has_meaning for one in rest[:1])
            if is_subject or (is_noun and any(is_marker(one.text) and not one.is_known for one in rest)):
                return False
            if word.text.endswith("ing"):
                has_marker = any(is_marker(one.text) and not one.is_known for one in rest[:5])
                is_plain = all(one.is_known for one in rest)
                return not has_marker and (is_plain or any(map(lexicon.is_particular, clause)))
            names_a_thing = any(lexicon.is_telling(one) or one.number is not None for one in rest)
            return lexicon.is_particular(word) or names_a_thing or any(_opens_object(one) for one in rest[:1])
        if word.has_meaning or word.text in talk_signs.GREETINGS - {"hi", "hello"}:
            return False
    return False


def looks_like_command(clause: Sequence[Word]) -> bool:
    """With a verb that we do not know, as in “mothball the park”."""
    return not clause[0].is_known and len(clause) > 1 and _opens_object(clause[1])


def _opens_object(word: Word) -> bool:
    return word.text in english.DETERMINERS | {"it", "them"} or word.number is not None or _is_like_id(word)


def _is_like_id(word: Word) -> bool:
    """It need not be one of this game's, as it may be mistyped."""
    return word.text[0].isalpha() and not word.text.isalpha() and word.text.isalnum()


def goes_on_to_order(lexicon: Lexicon, clause: Sequence[Word]) -> bool:
    """As “I was going to defend and will work the township” does."""
    for at, word in enumerate(clause):
        if not word.is_known and word.text in talk_signs.LASTING_MARKERS:
            return False
        begins_anew = word.text in ("and", "then", "i", "please") and at > 0
        if begins_anew and starts_like_order(lexicon, clause[at:]) and any(map(lexicon.is_telling, clause[at:])):
            return not occurs(talk_signs.OTHER_TIMES, clause[at:])
    return False


def _is_courtesy(lexicon: Lexicon, clause: Sequence[Word]) -> bool:
    rest = [word for word in clause if word.text not in lexicon.other_names | lexicon.own_names]
    if rest[1:] and rest[-1].text == "and":  # “hello Ada and Cy”
        rest.pop()
    if rest[1:] and rest[-1].text in talk_signs.EVERYONE:
        rest.pop()
    return any(longest_at(source, rest) == len(rest) > 0 for source in (talk_signs.PLEASANTRIES, talk_signs.SIGN_OFFS))


def _sets_scene(lexicon: Lexicon, clause: Sequence[Word]) -> bool:
    if any(lexicon.is_particular(word) or word.number is not None for word in clause):
        return False
    end = opens_with(talk_signs.SCENE_OPENERS, clause)
    return end > 0 and any(word.text in talk_signs.PLACES for word in clause[end : end + 1])
