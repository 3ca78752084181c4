"""Turning a sentence that could not be read into plainer ones: one order to a clause, each with its verb first.

Nothing that is ordered is lost here. Words are repeated or moved, and those that only join or count are replaced.
"""

from collections.abc import Sequence

from pbem.engine.reader import english, pairing, synonyms, talk_signs
from pbem.engine.reader.judging import starts_like_order
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.patterns import is_marker, longest_at, occurs
from pbem.engine.reader.words import Word, is_joint, words_of

_PLAINER = {
    "a/1 pair/brace of | a pair/brace": "2",
    "a trio of | a hat trick of": "3",
    "[,] in that/this order | [,] one after another | [,] one after the other | [,] in turn | [,] back to back": "",
    "last/remaining/only bit/piece/scrap/lump/stick/patch of": "last",
    "1/a lot/unit/batch/set/squad/company/band/regiment of": "1",
    "would choose/pick/take": "want",
    "out of": "from",
    "i/we have [got] to | i/we must | i/we am/are forced/obliged to": "i will",
    "will [have] [to] say no to": "no to",
    "real/really/nice [and] quick | at a pinch/push | if push comes to shove | for now at least": "",
    "carry/go on saving | continue saving | continue to save": "keep saving",
    "i have got": "i have",
    "[and] throw/chuck/toss in": "and",
    "leave <any> alone [,] and/but": "",
    "same [stance] as ever/always/usual ,/:": "",
    "[but] [is/has] in my back pocket": "as a backup",
    "as its/their neighbour/neighbor": "next to it",
    "follows/following it | comes after it": "after it",
    "the lot of them": "them",
    "everything i have on/for": "all my money on",
    "start/begin [off] with the/my/a": "the",
    "final/last/first/next/my purchase :": "buy",
    "[,] paying the usual | [,] at the usual price/cost": "",
    "will be wanting/needing/having": "want",
    f"my {'/'.join(sorted(english.ADJECTIVES - {'cheap', 'big', 'little', 'expensive', 'pricey', 'dear'}))}": "my",
}
_FRONTED = "at/on/in/into/onto/to/from/of/for/with/using/above/below/under/beside/north/south/east/west/left/right"
_INTO_MY_HAND = (
    "[can] go/goes/come/comes/move/moves [straight] into/to/in my hand/wallet/pocket/purse/collection | "
    "join/joins my hand | is/are coming [home] with me | come/comes [home] to/with me | belong/belongs to me | "
    "is/are [all] mine | will be mine"
)
_PAYS_FOR = "get/gets/buy/buys me/us | buy/buys | pay/pays for | go/goes towards"
_IS_WHAT = "is/are what i/we | is/are the one/ones [that] i/we"
_WANTING_DONE = "[i/we] want | i/we would like [to] [get/have] | i/we will have/get | [please] get | let us get/have"
_PARTICLES = ("up", "down", "out", "off", "away", "back", "over", "in")
_BEFORE_A_PLACE = english.word_set(
    "on onto in into at to after beside next left right above below under east west north south"
)
_BESIDE_IT = (
    "[just/right] after/before/beside/behind it/that | next to it/that | [just] [to] [the] left/right of it/that"
)
_MOST_ITEMS = 6


def reworded(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    """The same list if there is nothing to put more plainly."""
    plainer = _without_first(_in_plainer_words([lexicon.with_long_slip_mended(word) for word in words]))
    plainer = _said_of_each(lexicon, _said_for_each_of(_with_each_first(pairing.paired(lexicon, plainer))))
    plainer = _with_second_thing_apart(lexicon, _without_rejected_action(lexicon, plainer))
    clauses = [_with_verb_whole(lexicon, _with_verb_first(lexicon, clause)) for clause in _clauses(plainer)]
    clauses = [synonyms.with_plain_verb(lexicon, _without_aim(lexicon, clause)) for clause in clauses]
    plainer = _with_participles_active(lexicon, [word for clause in clauses for word in clause])
    return words if [word.text for word in plainer] == [word.text for word in words] else lexicon.marked_anew(plainer)


def _clauses(words: Sequence[Word]) -> list[list[Word]]:
    """Each joining word is a clause by itself."""
    clauses: list[list[Word]] = [[]]
    for at, word in enumerate(words):
        if is_joint(words, at):
            clauses += [[word], []]
        else:
            clauses[-1].append(word)
    return [clause for clause in clauses if clause]


def _end_of_clause(words: Sequence[Word], start: int) -> int:
    return next((at for at in range(start, len(words)) if is_joint(words, at)), len(words))


def _start_of_clause(words: Sequence[Word], end: int) -> int:
    return next((at for at in range(end, 0, -1) if is_joint(words, at - 1)), 0)


def _in_plainer_words(words: list[Word]) -> list[Word]:
    for source, plainer in _PLAINER.items():
        for at in reversed(range(len(words))):
            if end := longest_at(source, words, at):
                words = [*words[:at], *words_of(plainer), *words[end:]]
    return words


def _without_first(words: list[Word]) -> list[Word]:
    """“The quarry first, then the shrine” is in that order anyway."""
    end = _end_of_clause(words, 0)
    is_in_order = end > 1 and words[end - 1].text == "first" and not occurs("second/last/before/but", words)
    return [*words[: end - 1], *words[end:]] if is_in_order and occurs("then/afterwards/next", words[end:]) else words


def _without_rejected_action(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    """“Rather than defend I'll work” is “I'll work”."""
    for at in range(len(words) - 3):
        start = longest_at("rather than | instead of", words, at)
        if start and (at == 0 or words[at - 1].is_separator) and any(map(lexicon.is_verb, words[start : start + 1])):
            stop = min(len(words), _end_of_clause(words, start) + 2)
            end = next((one for one in range(start, stop) if longest_at("i/we will/am/are", words, one)), None)
            return words if end is None else [*words[:at], *words[end:]]
    return words


def _with_second_thing_apart(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    """“L22 on the right with T43 after it” is two orders."""
    for at in range(1, len(words) - 3):
        is_placed = longest_at(_BESIDE_IT, words, at + 2) == _end_of_clause(words, at)
        if words[at].text == "with" and lexicon.is_id(words[at + 1]) and is_placed:
            return [*words[:at], Word.of("and"), *words[at + 1 :]]
    return words


def _with_each_first(words: list[Word]) -> list[Word]:
    """“…, a level apiece” is “…, each a level”."""
    start = _start_of_clause(words, len(words))
    if (
        start
        and words[start - 1].text == ","
        and words[-1].text in ("each", "apiece")
        and not occurs("coin/coins", words)
    ):
        return [*words[:start], Word.of("each"), *words[start:-1]]
    return words


def _said_for_each_of(words: list[Word]) -> list[Word]:
    """“A field from each of c31 and c38” is “a field from c31, a field from c38”."""
    for at in range(1, len(words)):
        if start := longest_at("each of | both [of]", words, at):
            middle, lead = _end_of_clause(words, start), words[_start_of_clause(words, at) : at]
            if lead and start < middle and longest_at("and", words, middle):
                return [*words[:at], *words[start:middle], Word.of(","), *lead, *words[middle + 1 :]]
    return words


def _said_of_each(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    """“c35 and c15 both become archers” is “c35 become archers and c15 become archers”."""
    for at in range(3, len(words)):
        if start := longest_at("both/all/each [of] [them] | them", words, at):  # “both go” was made “them go”
            shared = words[start : _end_of_clause(words, start)]
            last = at - (words[at - 1].text == ",")
            ends = _ends_of_items(lexicon, words[:last])[: 2 if words[at].text in ("both", "them") else None]
            if 1 < len(ends) <= _MOST_ITEMS and _follows_list(lexicon, words, at):
                words = [*words[:last], *words[start:]]
                for end in ends[1:]:
                    words = [*words[:end], *shared, *words[end:]]
                return words
    return words


def _follows_list(lexicon: Lexicon, words: Sequence[Word], at: int) -> bool:
    """As “them” does not in “build the inn and rush them”."""
    return words[at - 1].text in (",", "one") or lexicon.is_name(words[at - 1]) or words[at - 1].number is not None


def _ends_of_items(lexicon: Lexicon, words: Sequence[Word]) -> list[int]:
    """Of the list that the words end with, from its last item back to the one that has the verb."""
    ends, end = [], len(words)
    while end > 0:
        start = _start_of_clause(words, end)
        item = words[start:end]
        if item and not any(map(lexicon.is_name, item)):
            break
        ends += [end] if item else []
        if any(lexicon.is_verb(word) and not lexicon.is_name(word) for word in item):
            break
        end = start - 1
    return ends


def _with_verb_first(lexicon: Lexicon, clause: list[Word]) -> list[Word]:
    for at in range(1, len(clause)):
        lead, word = clause[:at], clause[at]
        if longest_at(_WANTING_DONE, clause) >= at:
            continue
        if is_marker(lead[-1].text) or lead[-1].text in ("i", "we", *lexicon.other_names):
            break
        if longest_at(_INTO_MY_HAND, clause, at) == len(clause):  # “the green card goes into my hand”
            return [Word.of("take"), *lead]
        if (end := longest_at(_IS_WHAT, clause, at)) and _is_order(lexicon, clause[end:]):  # “T05 is what I buy”
            return [Word.of("i"), *clause[end:], *lead]
        if end := longest_at("is where", clause, at):  # “I5d is where my cafe goes”
            return [*clause[end:], Word.of("at"), *lead] if lexicon.is_id(lead[-1]) else clause
        if word.text in ("i", "we") and longest_at(_FRONTED, lead) and _is_order(lexicon, clause[at:]):
            return [*clause[at:], *lead]  # “of the two blues I want the higher”
        if at == 1 and lexicon.is_id(lead[0]) and longest_at("gets/receives", clause, at):  # “P3 gets my trees”
            return [Word.of("put"), *clause[2:], Word.of("in"), *lead]
        if (thing := _thing_wanted(lead)) and (present := lexicon.in_the_present(word)):  # “I want T43 moved”
            return [Word.of(present[0]), *thing, *clause[at + 1 :]]
        is_money = any(one.number is not None for one in lead) and not any(map(lexicon.is_verb, lead))
        end = longest_at(_PAYS_FOR, clause, at) if is_money else 0
        if end and not occurs("enough/to/for/closer/nearer", clause[end : end + 1]):  # “the 9 gets me the park”
            return [Word.of("buy"), *clause[end:], Word.of("with"), *lead]
    return clause


def _without_aim(lexicon: Lexicon, clause: list[Word]) -> list[Word]:
    """“Connect things up by paving L2” is “paving L2”."""
    for at in range(1, len(clause) - 1):
        if clause[at].text == "by" and clause[at + 1].text.endswith("ing") and lexicon.is_verb(clause[at + 1]):
            aim = clause[:at]
            says_more = any(lexicon.is_name(word) or word.number is not None or is_marker(word.text) for word in aim)
            is_an_order = any(lexicon.is_verb(word) or word.text in lexicon.other_names for word in aim)
            return clause if says_more or is_an_order else clause[at + 1 :]
    return clause


def _thing_wanted(lead: Sequence[Word]) -> Sequence[Word]:
    return lead[end:] if (end := longest_at(_WANTING_DONE, lead)) else []


def _with_verb_whole(lexicon: Lexicon, clause: list[Word]) -> list[Word]:
    """“Knock my park down” is “knock down my park”, if the game has that verb."""
    first = next((at for at, word in enumerate(clause) if word.has_meaning), len(clause))
    for at in range(first + 2, len(clause)):
        if clause[at].text in _PARTICLES and lexicon.opens_with_idiom([clause[first], clause[at]]):
            return [*clause[: first + 1], clause[at], *clause[first + 1 : at], *clause[at + 1 :]]
    return clause


def _with_participles_active(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    """“I'll have the pink one, tacked on after T99” goes on with the order that it began with."""
    if not starts_like_order(lexicon, words):
        return words
    active = list(words)
    for at in range(1, len(words) - 1):
        present = lexicon.in_the_present(words[at]) if words[at - 1].text == "," else []
        is_of_the_past = occurs(f"by/already/before | {talk_signs.OTHER_TIMES} | last turn/round/go", words[at:])
        if present and words[at + 1].text in _BEFORE_A_PLACE and not is_of_the_past:
            active[at] = Word.of(present[0])
    return active


def _is_order(lexicon: Lexicon, words: Sequence[Word]) -> bool:
    return any(lexicon.is_verb(word) or word.text == "want" for word in words[:4])
