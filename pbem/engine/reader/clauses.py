"""Cutting a sentence into clauses, and gathering those that give orders."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Flag, auto
from itertools import pairwise, takewhile

from pbem.engine.language.common_words import LONE_WORDS
from pbem.engine.reader import chat, doubts, english, indirect, ornaments, remarks, talk_signs, topics
from pbem.engine.reader.judging import (
    Verdict,
    goes_on_to_order,
    is_about_another,
    judge,
    speaks_of_game,
    starts_like_order,
)
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.patterns import is_marker, longest_at, occurs, opens_with
from pbem.engine.reader.words import Word

_JOINTS = frozenset([",", ":", "-", "(", ")", "?", "but"]) | talk_signs.REASON_OPENERS
_GIVING_REASON = ("since", "as", "because", "seeing", "given")
_ADDRESSED = [[word] for word in talk_signs.EVERYONE] + [["them"]]
_IMPERSONAL = ("it", "there", "that")
_COPULAS = ("is", "are")
_LONG_WORD = 5  # letters; two slips in shorter words leave too little to go by
_QUOTATION = re.compile(r"\w[:,]? [“\"](\w+)")

Clause = list[Word]


class Leeway(Flag):
    """What may be done to a sentence that could not be read as it stands."""

    NONE = 0
    DROP_REMARKS = auto()
    REWORD = auto()
    DROP_CHAT = auto()


@dataclass
class Sentence:
    typed: str
    words: list[Word]
    order_words: list[Word] = field(default_factory=list)
    """The known words of the clauses that give orders."""
    asides: list[list[Word]] = field(default_factory=list)
    """The known words of each remark that may hide an order."""
    reasons: list[list[Word]] = field(default_factory=list)
    """The same, for remarks that tell why an order is given."""
    passed_over: list[str] = field(default_factory=list)
    """Its clauses that were taken for talk."""
    talk_before: list[Word] = field(default_factory=list)
    """What was said just before its orders, and so what a pronoun in them may stand for."""
    is_doubtful: bool = False
    """It may hold an order that cannot be read without a guess."""
    is_needed: bool = False
    """False for words such as “on we go”, which are only talk if they turn out to be no order."""
    may_skip: bool = False
    """A stray word may be passed over, for readings that are only offered."""
    may_lack_verb: bool = False
    """Its verb may be a word that we do not know, so its things alone can make an order."""
    is_loose: bool = False
    """It could not be read, so any clause may be left out, for readings that are only offered."""
    is_trimmed: bool = False
    """Something was cut from an order, which may have been the choice that it now leaves open."""
    is_question: bool = False
    has_talk: bool = False
    is_banter: bool = False
    """It is so plainly talk that only an order in just its words is asked about."""

    @property
    def has_order(self) -> bool:
        return any(word.has_meaning for word in self.order_words)


def read_sentence(lexicon: Lexicon, typed: str, words: list[Word], leeway: Leeway = Leeway.NONE) -> Sentence:
    sentence = Sentence(typed, words)
    bodies = [_body(one) for one in _clauses(words)] if Leeway.DROP_CHAT in leeway else []
    if bodies and chat.is_banter(lexicon, bodies):
        gists = [_gist(body) for body in bodies if not chat.is_a_saying(body)]
        return Sentence(typed, words, asides=gists, has_talk=True, is_banter=True)
    if bodies and chat.is_chat(lexicon, bodies):
        gists = [_gist(indirect.reworded(lexicon, body)) for body in bodies]
        return Sentence(typed, words, asides=[*gists, *([_gist(words)] if gists[1:] else [])], has_talk=True)
    clauses = [part for clause in _clauses(words) for part in _with_reason_apart(lexicon, clause)]
    clauses = [remarks.as_choice(lexicon, clause) for clause in clauses]
    if Leeway.DROP_REMARKS in leeway:
        if (named := _with_things_named(lexicon, clauses)) is not clauses:
            clauses, words = named, [word for clause in named for word in clause]
        clauses = [part for clause in clauses for part in _without_purpose(lexicon, sentence, clause)]
        clauses = [ornaments.with_ornaments_marked(lexicon, clause) for clause in clauses]
    asked_from = _start_of_question(lexicon, clauses)
    talk = _gather(lexicon, sentence, clauses[:asked_from], leeway)
    is_hedged = any(occurs(talk_signs.HEDGES, clause) for clause in talk)
    is_quotation = _is_quotation(lexicon, typed, has_talk=bool(talk))
    sentence.is_question = asked_from is not None
    if asked_from is not None and (end := longest_at(talk_signs.UNSURE_REQUESTS, _body(clauses[asked_from]))):
        sentence.asides.append(_gist(_body(clauses[asked_from])[end:]))
    if asked_from is not None and not any(word.text == "?" for word in words):  # it may be no question after all
        sentence.is_needed |= any(_is_command(lexicon, clause) for clause in clauses[asked_from + 1 :])
    is_questioned = asked_from is not None and _is_questioned(lexicon, sentence.order_words, clauses[asked_from])
    if (
        not sentence.is_needed
        and (talk or sentence.is_question)
        and not any(map(lexicon.is_verb, sentence.order_words))
    ):
        sentence.asides.append(_gist(sentence.order_words))
        sentence.order_words = []
    if sentence.has_order:
        sentence.is_doubtful |= doubts.leaves_something_open(lexicon, words, sentence.order_words)
        sentence.is_doubtful |= doubts.is_wished_in_vain(lexicon, words, sentence.order_words)
        sentence.is_doubtful |= doubts.only_mentions(lexicon, words, sentence.order_words)
    sentence.is_doubtful = sentence.has_order and (sentence.is_doubtful or is_hedged or is_quotation or is_questioned)
    sentence.is_needed |= is_quotation and sentence.has_order
    return sentence


def _is_command(lexicon: Lexicon, clause: Clause) -> bool:
    body = _body(clause)
    has_verb_first = body[0].text in lexicon.verbs and any(map(lexicon.is_telling, body))
    return (has_verb_first or starts_like_order(lexicon, body)) and not occurs("or", clause)


def _is_quotation(lexicon: Lexicon, typed: str, *, has_talk: bool) -> bool:
    """Our own mails echo orders so: a few words, and then the order in quotation marks."""
    found = _QUOTATION.search(typed)
    if found is None or has_talk:
        return found is not None
    lead_in = lexicon.recognised(typed[: found.start() + 1])
    return found[1].lower() in (*lexicon.rules.commands, *LONE_WORDS, *lexicon.verbs) and any(
        word.has_meaning for word in lead_in
    )


def _gather(lexicon: Lexicon, sentence: Sentence, clauses: Sequence[Clause], leeway: Leeway) -> list[Clause]:
    """Fill in the sentence, and return the talk that may bear on its orders."""
    for clause in clauses:
        lexicon.forgive_slips(_body(clause))
    verdicts, without_remarks = _verdicts(lexicon, clauses), Leeway.DROP_REMARKS in leeway
    verdicts = _with_remarks_found(lexicon, clauses, verdicts) if without_remarks else verdicts
    verdicts = _with_chat_found(lexicon, sentence, clauses, verdicts) if Leeway.DROP_CHAT in leeway else verdicts
    talk: list[Clause] = []
    is_explaining = is_hesitating = False
    for clause, verdict in zip(clauses, verdicts, strict=True):
        body, has_order = _body(clause), sentence.has_order
        is_hesitating |= has_order and occurs(talk_signs.HESITATIONS, body) and not occurs("instead of", body)
        is_reason = _is_reason(clause, verdict) or (without_remarks and _is_comment(lexicon, clause))
        is_explaining = has_order and (is_reason or (is_explaining and not _is_fresh(lexicon, body)))
        if is_explaining and not goes_on_to_order(lexicon, body):
            sentence.has_talk = True
            sentence.passed_over.append(_as_text(body))
            sentence.is_doubtful |= _is_reservation(lexicon, clause) or _turns_down(lexicon, body, sentence.order_words)
            if doubts.may_hide_order(lexicon, body) and not longest_at(talk_signs.CONTRASTS, body):
                sentence.reasons.append(_gist(body))
            sentence.reasons.append(_gist(indirect.as_order(lexicon, body)))
        elif verdict == Verdict.ORDER or (has_order and verdict == Verdict.COURTESY and body[0].text == "right"):
            if not has_order and _stands_alone(clause):
                talk = [one for one in talk if _body(one)[0].text in talk_signs.CONDITIONS and clause[0].text != "so"]
            sentence.order_words += clause if has_order else body
            sentence.is_doubtful |= not has_order and _continues_lost_order(lexicon, talk, body)
            if has_order and longest_at(talk_signs.CLOSINGS, body) == len(body):
                sentence.asides.append(_gist(body))
            if any(word.has_meaning for word in body):
                sentence.is_needed |= _is_surely_order(lexicon, body)
                if not sentence.is_needed and (len(clauses) > 1 or any(word.text in _COPULAS for word in body)):
                    sentence.asides.append(_gist(body))
                sentence.is_doubtful |= (
                    is_hesitating or sum(word.is_slip and len(word.text) < _LONG_WORD for word in body) > 1
                )
                sentence.is_doubtful |= not has_order and any(_governs(lexicon, one, clause) for one in talk)
        elif verdict == Verdict.LIKELY or (sentence.is_needed and _may_qualify_order(verdict, body)):
            sentence.order_words += [word for word in clause if word.is_known]
            sentence.is_doubtful = sentence.is_needed = True
        elif verdict != Verdict.COURTESY:
            talk.append(clause)
            sentence.talk_before += [] if has_order else body
            sentence.passed_over.append(_as_text(body))
            sentence.has_talk = True
            sentence.is_doubtful |= sentence.is_needed and doubts.may_go_on_ordering(lexicon, body)
            sentence.is_doubtful |= _turns_down(lexicon, body, sentence.order_words)
            if verdict in (Verdict.POSSIBLE, Verdict.REMARK) or doubts.may_hide_order(lexicon, body):
                (sentence.reasons if remarks.is_comment(body) else sentence.asides).append(_gist(body))
            sentence.asides += [_gist(indirect.as_order(lexicon, body)), lexicon.as_if_mistyped(body)]
    return talk


def _continues_lost_order(lexicon: Lexicon, talk: Sequence[Clause], order: Clause) -> bool:
    """In “the mill is my top card, then the quarry”, what was taken for talk is the order's first half."""
    goes_on = order[0].text in ("and", "then")
    return goes_on and any(doubts.may_begin_an_order(lexicon, _body(clause)) for clause in talk)


def _is_reservation(lexicon: Lexicon, reason: Clause) -> bool:
    """“Though I would rather have D14”, but not “though it is dear”."""
    is_concession = not _joints(reason).isdisjoint(["though", "although"])
    has_other_wish = is_concession and occurs("rather/prefer/want/better/ideally/as", reason)
    is_closing = longest_at(talk_signs.CLOSINGS, _body(reason)) > 0
    if is_closing or (is_concession and doubts.may_go_on_ordering(lexicon, _body(reason))):
        return True
    return occurs("only if | unless", reason) or (has_other_wish and any(map(lexicon.is_telling, reason)))


def _turns_down(lexicon: Lexicon, remark: Clause, order: Clause) -> bool:
    """“The mill, don't need it” names a thing only to refuse it."""
    is_only_named = bool(order) and not any(map(lexicon.is_verb, order))
    return is_only_named and indirect.denies_a_wish(remark) and not any(map(lexicon.is_name, remark))


def _as_text(clause: Clause) -> str:
    return " ".join(word.text for word in clause).replace(" 's", "'s")


def _gist(remark: Clause) -> list[Word]:
    """The words that would be left if the remark were an order."""
    if longest_at(talk_signs.CLOSINGS, remark, skips_filler=True):
        return [Word.of("done")]
    known = [word for word in remark if word.is_known and word.text not in (*_COPULAS, "be")]
    return [] if all(word.text == "one" for word in known if word.has_meaning) else known


def _verdicts(lexicon: Lexicon, clauses: Sequence[Clause]) -> list[Verdict]:
    """“At the market” belongs to an order beside it, and so may any words about the game that show no sign of talk."""
    verdicts = [judge(lexicon, _body(clause)) for clause in clauses]
    if verdicts[-2:-1] == [Verdict.COURTESY] and [word.text for word in _body(clauses[-1])] in _ADDRESSED:
        verdicts[-1] = Verdict.COURTESY  # “good game, all”
    orders = {
        index
        for index, clause in enumerate(clauses)
        if verdicts[index] == Verdict.ORDER and any(word.has_meaning for word in _body(clause))
    }
    for index, clause in enumerate(clauses):
        is_beside_order = not orders.isdisjoint([index - 1, index + 1])
        if verdicts[index] == Verdict.SCENE and is_beside_order and all(word.is_known for word in _body(clause)):
            verdicts[index] = Verdict.ORDER
        elif verdicts[index] in (Verdict.POSSIBLE, Verdict.TALK) and is_beside_order:
            verdicts[index] = Verdict.LIKELY if _is_unmarked(lexicon, _body(clause)) else verdicts[index]
    return verdicts


def _with_remarks_found(lexicon: Lexicon, clauses: Sequence[Clause], verdicts: Sequence[Verdict]) -> list[Verdict]:
    found = list(verdicts)
    for index, clause in enumerate(clauses):
        others = [_body(one) for at, one in enumerate(clauses) if at != index and verdicts[at] == Verdict.ORDER]
        leads_to_order = any(
            not _joints(one).isdisjoint(["so", "but"]) and not _is_comment(lexicon, one)
            for one in clauses[index + 1 :][:1]
        )
        is_beside_order = any(_is_surely_order(lexicon, other) for other in others)
        is_heading = index == 0 and is_beside_order and ":" in _joints(clauses[1]) and _is_heading(lexicon, clause)
        is_remark = verdicts[index] != Verdict.COURTESY and remarks.is_remark(
            lexicon, _body(clause), leads_to_order=leads_to_order and is_beside_order, is_beside_order=is_beside_order
        )
        says_nothing = is_beside_order and remarks.says_nothing(lexicon, _body(clause))
        is_exclaimed = index > 0 and remarks.is_exclaimed(lexicon, _body(clauses[index - 1]), _body(clause))
        if is_heading or is_remark or (verdicts[index] != Verdict.COURTESY and (says_nothing or is_exclaimed)):
            found[index] = Verdict.REMARK
    return found


def _with_chat_found(
    lexicon: Lexicon, sentence: Sentence, clauses: Sequence[Clause], verdicts: Sequence[Verdict]
) -> list[Verdict]:
    found = list(verdicts)
    for index, (first, second) in enumerate(pairwise(clauses)):
        leads_in = ":" in _joints(second) and chat.is_a_label(lexicon, _body(first), _body(second))
        if leads_in or ("so" in _joints(second) and chat.only_explains(lexicon, _body(first))):
            found[index] = Verdict.REMARK
        elif Verdict.ORDER in found[: index + 1] and chat.only_describes(lexicon, _body(first), _body(second)):
            found[index + 1], sentence.is_trimmed = Verdict.REMARK, True
    return found


def _is_comment(lexicon: Lexicon, clause: Clause) -> bool:
    is_outcome = "so" in _joints(clause) and any(word.text in talk_signs.STATEMENTS for word in clause)
    return remarks.is_comment(_body(clause)) or (is_outcome and not starts_like_order(lexicon, _body(clause)))


def _is_heading(lexicon: Lexicon, clause: Clause) -> bool:
    """“Both actions on terraces:”. A short one, such as “discard:”, is the verb of what follows."""
    return sum(word.has_meaning for word in clause) > 2 and not any(map(lexicon.is_id, clause))


def _with_things_named(lexicon: Lexicon, clauses: list[Clause]) -> list[Clause]:
    for index, (remark, order) in enumerate(pairwise(clauses)):
        if named := topics.with_thing_named(lexicon, _body(remark), _body(order)):
            return [*clauses[:index], named, *clauses[index + 2 :]]
    return clauses


def _without_purpose(lexicon: Lexicon, sentence: Sentence, clause: Clause) -> list[Clause]:
    at = remarks.start_of_purpose(lexicon, clause)
    if (
        at is None
        or not _body(clause[:at])
        or remarks.is_comment(_body(clause))
        or not talk_signs.REASON_OPENERS.isdisjoint(_joints(clause) - {"so"})
    ):
        return [clause]
    sentence.is_trimmed = True
    if not longest_at(talk_signs.CONTRASTS, clause, at):
        sentence.reasons.append(_gist(clause[at:]))
    return [clause[:at], [Word.of("because"), *clause[at:]]]


def _is_unmarked(lexicon: Lexicon, body: Clause) -> bool:
    has_sign = any(is_marker(word.text) for word in body) or opens_with(talk_signs.REMARK_OPENERS, body) > 0
    return any(map(lexicon.is_telling, body)) and not (has_sign or is_about_another(lexicon, body))


def _clauses(words: Sequence[Word]) -> Iterator[Clause]:
    """Each begins with the word that joins it to the one before."""
    clause: Clause = []
    for at, word in enumerate(words):
        following = words[at + 1] if at + 1 < len(words) else word
        is_in_numbers = word.text == "," and following.number is not None and words[at - 1].number is not None
        has_new_subject = word.text in ("and", "as") and following.text in talk_signs.SUBJECTS
        has_new_subject &= not longest_at("as i can | as i/you stand", words, at) and (
            bool(words[at + 3 :]) or not longest_at("as it is", words, at)
        )
        has_new_subject |= longest_at("and then i can/have", words, at) > 0
        has_new_subject |= bool(clause) and clause[0].text in _GIVING_REASON and longest_at("i will", words, at) > 0
        is_joint = (word.text in _JOINTS and word.text != "?" and not is_in_numbers) or has_new_subject
        if is_joint and _body(clause):
            yield clause
            clause = []
        clause.append(word)
    if _body(clause):
        yield clause


def _body(clause: Clause) -> Clause:
    start = next((at for at, word in enumerate(clause) if word.text not in _JOINTS), len(clause))
    return [word for word in clause[start:] if word.text != "?"]


def _joints(clause: Clause) -> set[str]:
    return {word.text for word in takewhile(lambda word: word.text in _JOINTS, clause)}


def _with_reason_apart(lexicon: Lexicon, clause: Clause) -> list[Clause]:
    """“Take the blue 9 to save up” is an order and its reason."""
    unknown = next((at for at, word in enumerate(clause) if not word.is_known), None)
    for at in range(1, len(clause) if unknown is None else unknown + 1):
        is_sure = longest_at(talk_signs.SURE_REASONS, clause, at) > 0
        if is_sure or (unknown is not None and longest_at(talk_signs.REASONS, clause, at, skips_filler=True)):
            order, reason = _body(clause[:at]), clause[at:]
            is_contrast = remarks.begins_contrast(clause, at)
            if reason[0].text == "not" and not is_contrast:
                continue
            rest = next((end for end in range(at + 1, len(clause)) if _begins_anew(lexicon, clause, end)), len(clause))
            is_harmless = is_sure or is_contrast or not any(map(lexicon.is_id, clause[at:rest]))
            is_order = starts_like_order(lexicon, order) or (is_contrast and order and order[-1].has_meaning)
            is_spelled_out = sum(map(lexicon.is_id, order)) > 1 and all(word.is_known for word in order)
            is_order = is_order or (is_spelled_out and not occurs("would/could/is/was/seems/looks", reason))
            if is_harmless and is_order and speaks_of_game(lexicon, order) and not (is_contrast and reason[0].is_known):
                later = _with_reason_apart(lexicon, clause[rest:]) if clause[rest:] else []
                return [clause[:at], [Word.of("because"), *clause[at:rest]], *later]
    return [clause]


def _begins_anew(lexicon: Lexicon, clause: Clause, at: int) -> bool:
    return clause[at].text in ("and", "then") and _is_fresh(lexicon, clause[at:])


def _start_of_question(lexicon: Lexicon, clauses: Sequence[Clause]) -> int | None:
    is_marked = any(word.text == "?" for clause in clauses for word in clause)
    for index, clause in enumerate(clauses):
        first, second, *_ = [*(word.text for word in _body(clause) if word.text not in ("and", "or", "also")), "", ""]
        has_subject = second in ("i", "we", "you") or (second in _IMPERSONAL and first not in ("do", "have"))
        is_inverted = first in talk_signs.AUXILIARIES and (has_subject or is_marked)
        is_wh = first in talk_signs.QUESTION_WORDS and (is_marked or second in talk_signs.AFTER_QUESTION_WORD)
        if is_inverted or is_wh:
            return index
    if not is_marked:
        return None
    # “Take B4, ok?” and “take B4?” are doubtful orders, and anything else with a question mark is a question.
    return len(clauses) - 1 if starts_like_order(lexicon, _body(clauses[0])) else 0


def _is_questioned(lexicon: Lexicon, order: Clause, question: Clause) -> bool:
    """Only a clear order stands beside a question, and only if that is about something else."""
    is_unmarked = not any(word.text == "?" for word in question)  # “should we be invaded” is no question
    is_about_it = is_unmarked or len(question) < 5 or occurs("it/that/this/or/but/then/you/instead/better", question)
    return is_about_it or not starts_like_order(lexicon, order) or occurs("or", order)


def _is_reason(clause: Clause, verdict: Verdict) -> bool:
    """“So” may as well lead to the next order: “that is exact, so I take the blue 4”."""
    body, joints = _body(clause), _joints(clause)
    if "so" in joints:
        return longest_at("that | i/we can", body) > 0 or verdict not in (Verdict.ORDER, Verdict.LIKELY)
    if longest_at("as it/there", body):
        return verdict != Verdict.ORDER
    return not talk_signs.REASON_OPENERS.isdisjoint(joints) or longest_at("as i/we/you/he/she/they", body) > 0


def _is_fresh(lexicon: Lexicon, body: Clause) -> bool:
    """After a reason, the sentence may go back to orders: “take B4, as I need it, and build the park”."""
    verdict = judge(lexicon, body)
    return verdict == Verdict.LIKELY or (verdict == Verdict.ORDER and speaks_of_game(lexicon, body))


def _is_surely_order(lexicon: Lexicon, body: Clause) -> bool:
    is_statement = any(word.has_meaning and word.text in _COPULAS for word in body)
    if is_statement and not any(map(lexicon.is_particular, body)) and not starts_like_order(lexicon, body):
        return False
    has_number = any(word.number is not None and word.text != "one" for word in body)
    ends_turn = (end := opens_with(english.DONE, body)) > 0 and not any(word.has_meaning for word in body[end:])
    return has_number or ends_turn or lexicon.is_whole_verb(body) or speaks_of_game(lexicon, body)


def _may_qualify_order(verdict: Verdict, body: Clause) -> bool:
    """A word or two after an order, as in “build it at 1,1, inverted”."""
    is_remark = any(word.text in talk_signs.MARKERS | talk_signs.GREETINGS | {"am", "i", "me", "my"} for word in body)
    return verdict in (Verdict.POSSIBLE, Verdict.TALK) and len(body) < 4 and not is_remark


def _stands_alone(clause: Clause) -> bool:
    """Whatever was said before it, as in “I could buy, but I'll take the blue 4”."""
    texts = [word.text for word in clause[:4]]
    return "so" in texts[:2] or "just" in texts[:2] or ("but" in texts[:2] and "i" in texts)


def _governs(lexicon: Lexicon, talk: Clause, clause: Clause) -> bool:
    """Whether the talk may run on into the clause, as in “Ben will take B4, then buy the park”."""
    body = _body(clause)
    if longest_at(talk_signs.INTENTIONS, body) or body[0].text in ("i", "just"):
        return False
    is_command = starts_like_order(lexicon, body)
    if is_about_another(lexicon, _body(talk)) or (clause[0].text == "but" and not is_command):
        return True
    if longest_at(talk_signs.REMARK_OPENERS, _body(talk)) or (
        occurs("do not | can not | nothing", talk) and is_command
    ):
        return False
    if is_command and longest_at("my", talk) and occurs("is/are", talk[:-1]):  # “my bays are full”
        return False
    return speaks_of_game(lexicon, talk) and any(map(lexicon.is_verb, talk)) and clause[0].text == ","
