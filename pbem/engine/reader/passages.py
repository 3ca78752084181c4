"""Going through a mail line by line, to find what is exact, what is plain words, and what is neither."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from pbem.engine.contract.vocabulary import split_words
from pbem.engine.language.command_reader import Misread
from pbem.engine.language.message import Refusal, Refused
from pbem.engine.language.message_reader import MessageReader, phrases_of
from pbem.engine.language.near_misses import likely_meaning
from pbem.engine.language.order_reader import Language
from pbem.engine.language.unreadable_lines import mistyped_word
from pbem.engine.reader import denials, doubts, english, outcomes, remarks, rewording, signatures, talk_signs, topics
from pbem.engine.reader.clauses import Leeway, Sentence, read_sentence
from pbem.engine.reader.corrections import corrected
from pbem.engine.reader.effort import TOO_HARD, WORD
from pbem.engine.reader.judging import starts_like_order
from pbem.engine.reader.lexicon import LONGEST_SENTENCE, Lexicon
from pbem.engine.reader.mentions import Mentions
from pbem.engine.reader.patterns import longest_at, occurs, opens_with
from pbem.engine.reader.words import Word, sentences_of, with_items_apart

MOST_WORDS = 6_000
_LONGEST_NEAR_MISS = 5  # words
_MOST_NEAR_MISSES = 30  # looked for
_QUOTE_BARS = ("|", ">")
_NUMBER_AND_SENTENCE = re.compile(r"^(\d\d?)\. +(?=[A-Z][a-z ])", re.MULTILINE)
_FROM_A_PANEL = re.compile(r"\w+  +\w.*(,| – |worth)|[A-Z][a-z]+ (to|for) [a-z]+: [A-Z\d]")
"""The shape of a line that was pasted from one of our mails: “D05  terrace, pier”, “Roads to pave: A1”."""
_FIRST_OF_A_LIST = re.compile(r"^\s*1[.)]", re.MULTILINE)
_UNCLEAR = "This looks like an order, but I cannot read it. If it is talk, begin it with “say”."
_SECOND_THOUGHTS = "This sounds as if your orders are not final, so I would rather ask."
_CHANGE_OF_MIND = "This seems to change or take back an order. Send just the orders that you mean."


@dataclass
class ExactOrder(Sentence):
    """A line that is one order in the order language."""


Parts = list[list[Sentence] | str]


@dataclass(frozen=True)
class Aside:
    """A remark that may hide an order, or the rest of one."""

    sentence: Sentence
    """With the remark's known words as its order."""
    parts_before: int
    follows: Sentence | None
    """The order just above it."""
    is_reason: bool
    """It says what an order is for, as in “take the 9 to save up for the school”, and so sets no standing order."""

    def put_into(self, parts: Parts) -> Parts:
        at = self.parts_before
        if self.follows is None:
            return [*parts[:at], [self.sentence], *parts[at:]]
        run = [one for sentence in parts[at - 1] if isinstance(sentence, Sentence) for one in self._with(sentence)]
        return [*parts[: at - 1], run, *parts[at:]]

    def _with(self, sentence: Sentence) -> list[Sentence]:
        return [sentence, self.sentence] if sentence is self.follows else [sentence]


@dataclass
class Passages:
    parts: Parts = field(default_factory=list)
    """In order: runs of sentences that give orders, and lines such as `next` or `say ...` that stand as they are."""
    passed_over: list[str] = field(default_factory=list)
    talk: list[str] = field(default_factory=list)
    questions: list[Sentence] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    problems: list[Refusal] = field(default_factory=list)
    denied: list[tuple[str, list[Word]]] = field(default_factory=list)
    """Each sentence with a denial in its talk, and the words that it denies."""
    has_plain_heading: bool = False

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for part in self.parts if not isinstance(part, str) for sentence in part]


@dataclass(frozen=True)
class Retry:
    """The sentences in `failed` could not be read as they stand, and are now read with `leeway`."""

    failed: str = ""
    leeway: Leeway = Leeway.NONE
    outcome: Counter[str] = field(default_factory=Counter)
    """The words of the likeliest reading's log."""


def passages_of(lexicon: Lexicon, language: Language, text: str, retry: Retry, *, has_turn: bool) -> Passages:
    sorter = _Sorter(lexicon, language, retry, has_turn=has_turn)
    if not _FIRST_OF_A_LIST.search(text):  # “20. Good luck all” is a bid or a day, and no item of a list
        text = _NUMBER_AND_SENTENCE.sub(r"\1\n", text)
    for phrase in phrases_of("\n".join(map(with_items_apart, text.split("\n"))), language.rules):
        if phrase.strip():
            sorter.read(phrase.strip())
    if sorter.bare_heading and sorter.passages.parts[-1:] == ["next"]:  # “Next round!” must not cancel a queue
        sorter.passages.parts.pop()
        sorter.passages.passed_over.append(sorter.bare_heading)
    return sorter.passages


class _Sorter:
    def __init__(self, lexicon: Lexicon, language: Language, retry: Retry, *, has_turn: bool) -> None:
        self._lexicon, self._exact, self._has_turn = lexicon, MessageReader(language, ""), has_turn
        self.passages = Passages()
        self._failed, self._leeway, self._outcome, self.bare_heading = retry.failed, retry.leeway, retry.outcome, ""
        self._last_talk: list[Word] = []
        self._has_orders = self._is_in_signature = self._is_below_talk = self._is_supposing = False
        self._words_read = 0

    def read(self, line: str) -> None:
        words = self._lexicon.recognised(line) if self._words_read <= MOST_WORDS else []
        is_in_signature = self._is_in_signature and not _is_remark(line)
        if is_in_signature and not signatures.is_afterthought(self._lexicon, line, words):
            self.passages.passed_over.append(line)
            if signatures.may_hide_order(line) and sum(not word.is_known for word in words) < 3:
                self._note_aside(line, words, [word for word in words if word.is_known])
        elif line.startswith(_QUOTE_BARS) or self._is_our_prompt(line):
            self.passages.passed_over.append(line)
        elif not self._read_exactly(line, words):
            self._words_read += len(words) + 1
            if self._words_read > MOST_WORDS:
                raise Refused(Refusal(f"I read at most {MOST_WORDS:,} words that are not exact orders."))
            has_begun = self.passages.parts or self.passages.questions or (self.passages.asides and line == "--")
            if has_begun and signatures.opens_signature(self._lexicon, line, words):
                self._is_in_signature = self._exact.is_in_prose = True
                self.passages.passed_over.append(line)
                return
            sentences = sentences_of(line)
            for typed in sentences:
                self._read_sentence(typed, words if len(sentences) == 1 else self._lexicon.recognised(typed))

    def _is_our_prompt(self, line: str) -> bool:
        language = self._exact.language
        return self._has_turn and line.endswith(".") and " " in line and line in language.rules.wanted(language.view)

    def _read_exactly(self, line: str, words: list[Word]) -> bool:
        reader = self._exact
        steps, ignored = len(reader.script.steps), len(reader.message.ignored)
        script, reader.is_in_footer = reader.script, self._has_orders and self._is_below_talk
        try:
            reader.read_exactly(line)
        except Misread:
            return False
        except Refused as refused:
            self.passages.problems.append(refused.refusal)
            return True
        if len(reader.message.ignored) > ignored:
            self.passages.passed_over.append(line)
        elif reader.script is script and len(script.steps) > steps and words and words[0].text not in ("if", "else"):
            if words[0].text == "preview":
                self.passages.parts.append(line)
            else:
                self._add(ExactOrder(line, words, order_words=words, is_needed=True))
        else:
            self.passages.parts.append(line)
        self._has_orders |= bool(reader.script)
        return True

    def _read_sentence(self, typed: str, words: list[Word]) -> None:
        if len(words) > LONGEST_SENTENCE:
            if any(map(self._lexicon.is_telling, words)):
                raise Refused(Refusal(TOO_HARD, typed))
            self.passages.passed_over.append(typed)  # none of it is about the game
            return
        self._lexicon.effort.spend(WORD * len(words))
        meant = corrected(self._lexicon, words, follows_orders=self._has_orders)
        if meant is None or self._takes_back(meant):
            self.passages.problems.append(Refusal(_CHANGE_OF_MIND, typed))
            return
        heading, rest = self._heading(meant)
        sentence = read_sentence(self._lexicon, typed, rest)
        has_failed = sentence.is_needed and typed in self._failed
        if has_failed or (self._leeway == Leeway.REWORD and typed in self._failed):
            sentence = self._read_again(typed, rest, has_heading=bool(heading)) or sentence
        sentence.talk_before = sentence.talk_before or self._last_talk
        self._last_talk = [] if sentence.is_needed else words
        if not sentence.is_question:
            self.passages.denied += [(typed, denied) for denied in denials.denied_words(rest)]
        if heading and (sentence.is_needed or not any(word.has_meaning for word in rest)):
            # “Next turn I'll buy the park” may be an order to queue, or only a plan.
            is_plan = (
                heading == "next"
                and self._has_turn
                and meant[0].text != "when"
                and any(word.text in ("i", "we") for word in rest[:2])
            )
            sentence.is_doubtful |= is_plan
            self.passages.parts.append(heading)
            self.passages.has_plain_heading = True
            if not sentence.is_needed:
                self.bare_heading = typed
                return
        sentence.is_doubtful |= self._is_supposing or _FROM_A_PANEL.match(typed) is not None
        is_hedged = not sentence.order_words and (sentence.is_question or occurs(talk_signs.HEDGES, words))
        self._is_supposing = is_hedged and typed.endswith(":")
        if self._has_orders and not sentence.is_needed and doubts.qualifies_what_went_before(self._lexicon, words):
            self.passages.problems.append(Refusal(_SECOND_THOUGHTS, typed))
        elif sentence.has_order:
            self._add(sentence)
            self.passages.passed_over += sentence.passed_over if sentence.is_needed else []
        elif sentence.is_needed or (self._has_orders and doubts.asks_for_more(words)):
            self.passages.problems.append(Refusal(_UNCLEAR, typed))
        elif slip := mistyped_word(self._exact.language, typed, " ".join(self._lexicon.own_names)):
            self.passages.problems.append(slip)
        elif not sentence.is_question:
            self.passages.passed_over.append(typed)
            self._note_near_miss(typed, words)
            self._is_below_talk = True
            self._exact.is_in_prose = not longest_at(talk_signs.SALUTATIONS, words)
        is_suspect, may_ask_for_more = has_failed and not sentence.has_order, occurs(talk_signs.LASTING, words)
        for aside in sentence.asides:
            self._note_aside(typed, words, aside, is_suspect=is_suspect, is_banter=sentence.is_banter)
        for reason in sentence.reasons:
            self._note_aside(typed, words, reason, is_suspect=is_suspect, is_reason=not may_ask_for_more)
        if sentence.is_question:
            self.passages.questions.append(sentence)
        elif sentence.has_talk:
            self.passages.talk.append(typed)

    def _read_again(self, typed: str, words: list[Word], *, has_heading: bool) -> Sentence | None:
        lexicon, leeway = self._lexicon, self._leeway
        plainer = rewording.reworded(lexicon, words) if Leeway.REWORD in leeway else words
        if Leeway.REWORD in leeway and not self._has_orders:
            plainer = topics.with_thing_named(lexicon, self._last_talk, plainer) or plainer
        if leeway == Leeway.REWORD and plainer is words:
            return None
        plainer = outcomes.with_outcome_marked(lexicon, plainer, self._outcome)
        may_be_chat = plainer is words and not has_heading
        if may_be_chat and remarks.is_chat(lexicon, words, is_exclaimed=typed.endswith("!")):
            return Sentence(typed, words, asides=[[word for word in words if word.is_known]], has_talk=True)
        sentence = read_sentence(lexicon, typed, plainer, leeway & ~Leeway.DROP_CHAT if has_heading else leeway)
        sentence.is_needed |= sentence.has_order or occurs(talk_signs.ADDITIONS, words)
        return sentence

    def _note_aside(
        self,
        typed: str,
        words: list[Word],
        known: list[Word],
        *,
        is_suspect: bool = False,
        is_reason: bool = False,
        is_banter: bool = False,
    ) -> None:
        if any(word.has_meaning for word in known):
            parts = self.passages.parts
            run = parts[-1] if parts and not isinstance(parts[-1], str) else []
            follows = next((sentence for sentence in reversed(run) if sentence.is_needed), None)
            sentence = Sentence(typed, words, known, is_needed=True, may_lack_verb=is_suspect)
            sentence.may_skip = not self._is_in_signature and doubts.may_hide_order(self._lexicon, known)
            names_a_thing = any(self._lexicon.is_name(word) or word.number is not None for word in known)
            sentence.may_skip &= names_a_thing or known[0].text == "it"  # “it costs less at the discount”
            if Leeway.DROP_CHAT in self._leeway and typed in self._failed:
                sentence.may_skip |= any(map(self._lexicon.is_telling, known))
            sentence.may_skip &= not is_banter
            self.passages.asides.append(Aside(sentence, len(parts), follows, is_reason))

    def _note_near_miss(self, typed: str, words: list[Word]) -> None:
        """Such as “takeb4”, which is a slip or two from an exact order."""
        is_short = len(words) <= _LONGEST_NEAR_MISS and len(self.passages.passed_over) <= _MOST_NEAR_MISSES
        if is_short and (meant := likely_meaning(self._exact.language, split_words(typed.rstrip(".!")) or [""])):
            self._note_aside(typed, words, self._lexicon.recognised(meant))

    def _takes_back(self, words: Sequence[Word]) -> bool:
        if all(word.is_known for word in words) and not occurs("actually | instead", words):
            return False
        if occurs(talk_signs.RETRACTIONS, words):
            return True
        is_about_orders = len(words) < 4 or any(map(self._lexicon.is_telling, words))
        is_about_orders |= occurs("i mean/meant", words) and words[-1].is_known and words[-1].has_meaning
        is_correction = occurs(talk_signs.CORRECTIONS, words) or opens_with(talk_signs.CORRECTION_OPENERS, words) > 0
        return self._has_orders and is_correction and is_about_orders and not occurs("instead of", words)

    def _heading(self, words: list[Word]) -> tuple[str, list[Word]]:
        """“Next turn:” or “If I get D24:” in the order language, and the rest of the sentence."""
        end = longest_at("next :" if self._has_orders else "next [:]", words)
        if end and not longest_at(english.NEXT_TURN, words) and starts_like_order(self._lexicon, words[end:]):
            return "next", words[end:]
        mentions = Mentions(self._lexicon, words)
        for at, word in enumerate(words):
            if end := longest_at(english.NEXT_TURN, words, at):
                return "next", words[end:]
            cases = mentions.of_pattern(english.IF_I_GET, at, "{case}") if self._lexicon.rules.conditions else []
            end = max((case.end for case in cases), default=0)
            is_ranking = bool(end) and longest_at(english.AFTER_IF, words, end)
            if len({case.text for case in cases if case.end == end}) == 1 and not is_ranking:
                return f"if {next(case.text for case in cases if case.end == end)}:", words[end:]
            if word.has_meaning:
                break
        if not self._has_turn and longest_at(english.NEXT_TURN, words, max(0, len(words) - 2)):
            return "next", words[:-2]
        return "", words

    def _add(self, sentence: Sentence) -> None:
        parts: list[Any] = self.passages.parts
        if not parts or isinstance(parts[-1], str):
            parts.append([])
        parts[-1].append(sentence)
        self._has_orders |= sentence.is_needed


def _is_remark(line: str) -> bool:
    return line.lower().startswith(("say ", "say:", "note ")) or line in ("done", "hold", "preview")
