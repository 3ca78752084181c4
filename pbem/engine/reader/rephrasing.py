"""Putting roundabout English more simply, before any of it is matched."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import groupby

from pbem.engine.reader import english, fallbacks, talk_signs
from pbem.engine.reader.patterns import is_marker, longest_at, occurs, pattern
from pbem.engine.reader.words import Word, words_of


@lru_cache(maxsize=4096)
def _rephrasings_from(forms: tuple[str, ...]) -> list[tuple[str, str]]:
    """Those that can begin with a word of these forms."""
    return [one for one in english.REPHRASINGS.items() if not pattern(one[0]).first_words.isdisjoint(forms)]


def rephrased(words: Sequence[Word], names: Collection[str]) -> list[Word]:
    words = _with_number_joined(_without_shrug(_without_polite_question(_without_tag(words), names)))
    words = _with_should_as_if(_in_order_of_rank(fallbacks.with_otherwise(words)), names)
    if any(word.text == "if" for word in words):
        words = _with_condition_first(_with_plain_conditions(words, names))
    simpler: list[Word] = []
    at = 0
    while at < len(words):
        at, replacement = _rephrasing_at(words, at)
        simpler += replacement
    return simpler


def _rephrasing_at(words: Sequence[Word], at: int) -> tuple[int, list[Word]]:
    """Where the next words end, and what they are read as."""
    word = words[at]
    if word.text in ("minus", "negative") and at + 1 < len(words) and words[at + 1].number:
        return at + 2, [Word.of(f"-{words[at + 1].number}")]
    if word.text == "one" and _is_a_pronoun(words, at):
        return at + 1, [Word.of("one")]  # and so no number
    if word.text == "both" and (at + 1 == len(words) or words[at + 1].text in english.AFTER_PRONOUN_BOTH):
        return at + 1, [Word.of("them")]
    if word.text == "chose" and at == 0 and words[-1].text == "please":
        return 1, [Word.of("choose")]
    if word.text in english.PARTICIPLES and _is_passive(words, at):
        return at + 1, [Word.of(english.PARTICIPLES[word.text])]
    for source, simpler in _rephrasings_from(word.forms):
        if end := longest_at(source, words, at):
            return end, words_of(simpler)
    return at + 1, [word]


def _is_a_pronoun(words: Sequence[Word], at: int) -> bool:
    """As “one” is in “the big one”, but not in “the three and the one”."""
    if at > 1 and longest_at("just/only the one", words, at - 2) and any(map(_is_a_noun, words[at + 1 : at + 2])):
        return False
    ends_a_list = at > 1 and longest_at("and the one", words, at - 2) > 0
    is_a_value = ends_a_list and all(word.is_separator for word in words[at + 1 : at + 2])
    return at > 0 and words[at - 1].text in english.BEFORE_PRONOUN_ONE and not is_a_value


def _is_a_noun(word: Word) -> bool:
    is_describing = word.text.endswith("ing") or word.text in (*talk_signs.EVERYDAY, *talk_signs.QUESTION_WORDS)
    return word.has_meaning and word.number is None and not (is_describing or is_marker(word.text))


def _is_passive(words: Sequence[Word], at: int) -> bool:
    """“The park, paid with G5” gives an order, and “I took it, paid with G5” tells of the past."""
    is_of_the_past = any(
        is_marker(word.text) and word.text not in (*english.PARTICIPLES, "would") for word in words[:at]
    )
    begins_in_the_past = any(word.text in english.PARTICIPLES for word in words[:2])
    follows_the_thing = at > 0 and words[at - 1].text in (",", "and", "but", "it", "be", "(")
    return follows_the_thing and not (is_of_the_past or begins_in_the_past)


def _without_polite_question(words: Sequence[Word], names: Collection[str]) -> Sequence[Word]:
    """“Could you give me the blue 4, please?” is an order, and “could I build there?” is not."""
    texts = {word.text for word in words}
    is_polite = not texts.isdisjoint(["please", "kindly"]) or occurs(english.PLAIN_REQUESTS, words)
    is_polite |= (
        occurs(english.ASKING_A_FAVOUR, words) and not texts.isdisjoint(["me", "my", "it"]) and texts.isdisjoint(names)
    )
    if not is_polite or not texts.isdisjoint(talk_signs.QUESTION_WORDS):
        return words
    for at in range(len(words)):
        if end := longest_at(english.REQUESTS, words, at):
            return [*words[:at], *words_of("i will"), *(word for word in words[end:] if word.text != "?")]
    return words


def _without_shrug(words: Sequence[Word]) -> Sequence[Word]:
    """“The blue 3, I guess”, and “I think the blue 3 is my best bet”."""
    if longest_at(english.SHRUGS, words) and occurs(english.APPROVALS, words):
        return words[2:]
    has_shrug = len(words) > 2 and longest_at(english.SHRUGS, words, len(words) - 2)
    return words[:-2] if has_shrug else words


def _without_tag(words: Sequence[Word]) -> Sequence[Word]:
    """“Get me four trees, would you”."""
    for at in range(max(2, len(words) - 3), len(words)):
        if longest_at(english.TAGS, words, at) == len(words):
            return words[:at]
    return words


def _with_number_joined(words: Sequence[Word]) -> Sequence[Word]:
    """“The blue one, the 2” is “the blue 2”."""
    for at in range(1, len(words) - 3):
        if longest_at(english.WHICH_ONE, words, at) == len(words):
            return [*words[:at], words[-1]]
    return words


def _in_order_of_rank(words: Sequence[Word]) -> Sequence[Word]:
    """“D13 second, D16 first” is “D16 first, D13 second”."""
    clauses = [list(run) for is_pause, run in groupby(words, key=lambda word: word.is_separator) if not is_pause]
    ranks = [_rank_at_end(clause) for clause in clauses]
    if ranks == sorted(ranks) or sorted(ranks) != list(range(len(clauses))):
        return words
    return [word for rank in sorted(ranks) for word in (Word.of(","), *clauses[ranks.index(rank)])][1:]


def _rank_at_end(clause: Sequence[Word]) -> int:
    """From 0 for “first” or “first choice”, and -1 if there is none."""
    last = next((word.text for word in reversed(clause) if word.text not in english.DECISIONS), "")
    return english.ORDINALS.index(last) if last in english.ORDINALS and len(clause) > 1 else -1


def _with_should_as_if(words: Sequence[Word], names: Collection[str]) -> Sequence[Word]:
    """“Should anyone raid me, spend nothing” is no question."""
    texts = [word.text for word in words]
    for at in range(len(words) - 3):
        if texts[at] == "should" and (at == 0 or words[at - 1].is_separator) and "?" not in texts:
            is_about_us = texts[at + 1] in ("i", "we") and texts[at + 2] not in ("be", "lose", "suffer")
            if not is_about_us and ("," in texts[at:] or at > 0):
                is_singular = texts[at + 1] in (*names, "anyone", "anybody", "someone", "somebody")
                verb = f"{texts[at + 2]}s" if is_singular else texts[at + 2]
                verb = {"be": "am" if texts[at + 1] == "i" else "is", "bes": "is", "haves": "has"}.get(verb, verb)
                return [*words[:at], Word.of("if"), words[at + 1], *words_of(verb), *words[at + 3 :]]
    return words


def _with_plain_conditions(words: Sequence[Word], names: Collection[str]) -> Sequence[Word]:
    """“If Ben has pinched it” is “if it is gone”, and “if nobody takes it” is “if it is free”."""
    for at in reversed([at for at, word in enumerate(words) if word.text == "if"]):
        said_before = {word.text for word in words[:at] if word.has_meaning}
        end = next(
            (end for end in range(at + 1, len(words)) if not _is_about_being_gone(words[end].text, names, said_before)),
            len(words),
        )
        end -= words[end - 1].text in ("then", "i", "the")
        texts = {word.text for word in words[at + 1 : end]}
        is_whole = end == len(words) or words[end].is_separator or words[end - 1].text in english.ENDS_OF_BEING_GONE
        is_denied, is_gone = not texts.isdisjoint(["not", "no", "nobody"]), not english.GONE.isdisjoint(texts)
        is_about_getting = "i" in texts and not (is_denied or is_gone)  # “if I get it” leads to orders for that case
        if is_whole and not is_about_getting and (is_gone or not english.STILL_THERE.isdisjoint(texts)):
            is_gone = is_gone or not (texts.isdisjoint(names) or texts.isdisjoint(["get", "there"]))
            words = [*words[:at], *words_of("if it is gone" if is_gone != is_denied else "if it is free"), *words[end:]]
    return words


def _is_about_being_gone(text: str, names: Collection[str], said_before: Collection[str]) -> bool:
    kinds = (english.GONE, english.STILL_THERE, english.ABOUT_BEING_GONE, names, said_before, ["nobody"])
    return any(text in kind for kind in kinds)


def _with_condition_first(words: Sequence[Word]) -> Sequence[Word]:
    """“A, or B if that does not fit” is “A, otherwise B”."""
    ifs = [at for at, word in enumerate(words) if word.text == "if"]
    if not ifs or longest_at(english.IF_NOT, words, ifs[-1]) != len(words):
        return words
    ors = [at for at, word in enumerate(words[: ifs[-1] - 1]) if word.text == "or"]
    return [*words[: ors[-1]], Word.of("otherwise"), *words[ors[-1] + 1 : ifs[-1]]] if ors else words
