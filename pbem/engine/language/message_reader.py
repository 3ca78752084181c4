"""Reading a whole mail. Only vocabularies are used, so orders for a future position can be read too."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from pbem.engine.bounded_cache import BoundedCache
from pbem.engine.contract.rules import AnyRules
from pbem.engine.contract.steps import Condition, Step
from pbem.engine.contract.vocabulary import plain, seat_called, split_words
from pbem.engine.language import unreadable_lines
from pbem.engine.language.command_reader import Misread
from pbem.engine.language.common_words import (
    ALLOW_TAKE_BACK,
    DETAIL_REQUESTS,
    LONE_WORDS,
    NUDGE,
    REQUESTS,
    TABLE_ORDER,
    TAKE_BACK,
)
from pbem.engine.language.message import Message, Refusal, Refused, Script
from pbem.engine.language.order_reader import Language, read_orders

MOST_ORDERS = 200
LONGEST_TEXT = 50_000
LONGEST_REMARK = 2_000
_LONGEST_RULES_TOPIC = 3  # words

_BULLET = re.compile(r"(?:[-*+•·◦▪‣–—]|\d{1,2}[.)])\s+|[•·◦▪‣]|-(?=[^\W\d])")
_REMARK = re.compile(r"(say|note)(?::\s*|\s+:\s+|\s+)(?=\S)", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)#(?:\s|$)")
_BARE = re.compile(r"[a-z][^;；#]*")
_CLOSING = ".!。…\"'`*_”’“» \t"

_known_steps: BoundedCache[Step] = BoundedCache(1_000_000, lambda step: 1_000 + 20 * len(step.typed))


def read_message(rules: AnyRules, view: object, text: str, *, names: Sequence[str] = (), sender: str = "") -> Message:
    """Raises Refused if any order is unreadable. `sender` is the name that may stand in a signature."""
    reader = MessageReader(Language(rules, view, names), sender)
    for phrase in phrases_of(text, rules):
        reader.read(phrase)
    reader.message.open_block = reader.block
    return reader.message


def read_if_exact(rules: AnyRules, view: object, text: str, *, names: Sequence[str] = ()) -> Message | None:
    """None if any line is not in the order language."""
    reader = MessageReader(Language(rules, view, names), "")
    try:
        for phrase in phrases_of(text, rules):
            reader.read_exactly(phrase)
    except Misread:
        return None
    reader.message.open_block = reader.block
    return reader.message


def read_what_can_be(rules: AnyRules, view: object, text: str, *, names: Sequence[str] = ()) -> Message:
    """Pass over every line that is unreadable."""
    reader = MessageReader(Language(rules, view, names), "")
    for phrase in phrases_of(text[:LONGEST_TEXT], rules):
        with suppress(Refused):
            reader.read(phrase)
    del reader.message.now.steps[MOST_ORDERS:]
    return reader.message


def read_script(rules: AnyRules, view: object, lines: Sequence[str]) -> Script:
    """From canonical lines. A sealed script is read again and again, so lines that are one step are remembered."""
    known = [step for line in lines if (step := _known_steps.get((rules, line)))]
    if len(known) == len(lines) <= MOST_ORDERS:
        return Script(known)
    script = read_message(rules, view, "\n".join(lines)).now
    for step in script.steps:
        if step.typed == step.text:
            _known_steps.keep((rules, step.typed), step)
    return script


def phrases_of(text: str, rules: AnyRules) -> Sequence[str]:
    """The lines of a text and the parts between its semicolons, without bullets."""
    if len(text) > LONGEST_TEXT:
        raise Refused(Refusal(f"Your text has {len(text):,} characters, and I read at most {LONGEST_TEXT:,}."))
    return _with_blocks_opened(list(_phrases(text)), rules)


def _phrases(text: str) -> Iterator[str]:
    for line in text.splitlines():
        if _BARE.fullmatch(line):
            yield line.strip()
            continue
        pieces = line.replace("；", ";").split(";")
        for index, piece in enumerate(pieces):
            phrase = piece.strip()
            if bullet := _BULLET.match(phrase):
                phrase = phrase[bullet.end() :]
            if _REMARK.match(phrase):
                yield ";".join([phrase, *pieces[index + 1 :]]).strip()
                break
            phrase, *comment = _COMMENT.split(phrase, maxsplit=1)
            yield phrase
            if comment:
                yield "# " + ";".join([*comment, *pieces[index + 1 :]]).strip()
                break


def _with_blocks_opened(phrases: Sequence[str], rules: AnyRules) -> Sequence[str]:
    """`if A: one; two; end` is a block, though without its `end` the `if` would govern only the first order."""
    if not rules.conditions or not any(":" in phrase for phrase in phrases):
        return phrases
    backwards: list[str] = []
    is_ended = False
    for phrase in reversed(phrases):
        words = split_words(phrase.rstrip(_CLOSING))
        head, colon, rest = phrase.partition(":")
        is_if = words[:1] == ["if"]
        backwards += [rest.strip(), head] if is_if and is_ended and colon else [phrase]
        is_ended = words == ["end"] or (is_ended and not is_if)
    return backwards[::-1]


class MessageReader:
    def __init__(self, language: Language, sender: str) -> None:
        self.language, self.rules, self.sender = language, language.rules, sender
        self.message = Message()
        self.script = self.message.now
        self.block: Condition | None = None
        self.orders_read = 0
        self.is_in_prose = self.is_in_footer = False
        self.prose_after_orders: Refusal | None = None

    def read(self, phrase: str) -> None:
        try:
            self.read_exactly(phrase)
        except Misread as misread:
            self._unreadable(phrase, split_words(phrase.rstrip(_CLOSING)), misread)

    def read_exactly(self, phrase: str) -> None:
        """Raises Misread if the phrase is not in the order language."""
        if remark := _REMARK.match(phrase):
            self._remark(remark[1].lower(), phrase[remark.end() :])
            return
        if phrase.startswith("# "):
            self.message.ignored.append(phrase)
            return
        bare = unreadable_lines.without_courtesy(phrase.rstrip(_CLOSING)).rstrip(_CLOSING)
        words = split_words(bare)
        if not words:
            return
        request = " ".join(words).rstrip("? ")
        was_prose, self.is_in_prose = self.is_in_prose, False
        is_in_footer = self.is_in_footer and request in ("stop", "unsubscribe")
        if is_in_footer or (was_prose and request in self.rules.job_titles):
            self.message.ignored.append(phrase)
            self.is_in_prose = True
            return
        if request in REQUESTS or self._is_request_for_detail(words):
            self.message.requests.append(request)
            return
        if request in (TAKE_BACK, ALLOW_TAKE_BACK):
            if "?" in phrase:  # against computer players, it would be done at once
                raise Refused(Refusal("If you mean this, send it without the question mark.", phrase, request))
            self.message.table_orders.append(request)
            return
        is_games_own = request == NUDGE and NUDGE in self.rules.commands
        if TABLE_ORDER.fullmatch(request) and not is_games_own and not unreadable_lines.is_remark_on_absence(words):
            self.message.table_orders.append(" ".join(plain(bare).replace(",", " ").strip(_CLOSING + "?").split()))
            return
        self._order(phrase, words)
        if self.prose_after_orders:
            raise Refused(self.prose_after_orders)
        self.orders_read += 1
        if self.orders_read > MOST_ORDERS:
            raise Refused(Refusal(f"One mail can hold at most {MOST_ORDERS} orders.", phrase))

    def _is_request_for_detail(self, words: Sequence[str]) -> bool:
        """Such as `log`, `board Ben` or `rules moats`. A game that has such a verb keeps it."""
        first, rest = words[0].rstrip("?"), [word.rstrip("?") for word in words[1:]]
        if first in self.rules.commands:
            return False
        if first == "board" and rest:
            return seat_called(rest, self.language.names) is not None
        if first == "rules":
            return len(rest) <= _LONGEST_RULES_TOPIC
        return first in DETAIL_REQUESTS and not rest

    def _remark(self, word: str, text: str) -> None:
        if len(text) > LONGEST_REMARK:
            raise Refused(Refusal(f"“{word}” takes at most {LONGEST_REMARK:,} characters.", f"{word} {text[:60]}…"))
        if len(self.message.chat) + len(self.message.notes) == MOST_ORDERS:
            raise Refused(Refusal(f"One mail can hold at most {MOST_ORDERS} lines of “say” and “note”.", word))
        (self.message.chat if word == "say" else self.message.notes).append(text)

    def _unreadable(self, phrase: str, words: list[str], misread: Misread) -> None:
        if not unreadable_lines.is_prose(self.language, phrase, words, misread, self.sender):
            raise Refused(unreadable_lines.explain(self.language, phrase, words, misread))
        if self.script.steps and (
            refusal := unreadable_lines.afterthought(self.language, self.script.steps[-1], phrase, words)
        ):
            raise Refused(refusal)
        self.message.ignored.append(phrase)
        self.is_in_prose = True
        if self.orders_read and not self.prose_after_orders:
            self.is_in_footer = True
            fault = unreadable_lines.explain(self.language, phrase, words, misread)
            reason = f"{fault.reason} It stands between your orders, so I did not dare to pass over it."
            self.prose_after_orders = Refusal(reason, phrase, fault.suggestion)

    def _order(self, phrase: str, words: list[str]) -> None:
        """Raises Misread with nothing changed."""
        first, *rest = words
        if " ".join(words) in LONE_WORDS:
            self._lone_word(" ".join(words), phrase)
        elif first == "end" and not rest and self.block:
            self.block = None
        elif first == "else" and not rest and self.block:
            self.block = replace(self.block, wanted=not self.block.wanted)
        elif first == "else" and self.script.steps:
            self._continue_last(phrase, words)
        elif first == "if" and self.rules.conditions:
            self._conditional(phrase, words)
        elif first in ("next", "preview") and rest[0] in self.rules.commands:
            step = self._step(phrase, words, 1, None)
            self._lone_word(first, phrase)
            self.script.steps.append(step)
        else:
            self.script.steps.append(self._step(phrase, words, 0, self.block))

    def _step(
        self, phrase: str, words: list[str], start: int, condition: Condition | None, after: Step | None = None
    ) -> Step:
        try:
            orders = read_orders(self.language, words[start:], after.orders[-1] if after else None)
        except Misread as misread:
            misread.position += start
            raise
        return Step((*(after.orders if after else ()), *orders), phrase, condition)

    def _continue_last(self, phrase: str, words: list[str]) -> None:
        last = self.script.steps[-1]
        if self.block and last.condition != self.block:  # the order above belongs to another block
            raise Misread(0, (), could_end=False)
        if last.condition and not self.block and re.match(r"\w+\s*:", phrase):
            opposite = replace(last.condition, wanted=not last.condition.wanted)
            self.script.steps.append(self._step(phrase, words, 1, opposite))
        else:
            self.script.steps[-1] = self._step(f"{last.typed} {phrase}", words, 1, last.condition, after=last)

    def _conditional(self, phrase: str, words: list[str]) -> None:
        conditions = self.rules.conditions
        assert conditions is not None
        start = 2 if words[1:2] == ["not"] else 1
        found = conditions.read(words[start:])
        if found is None:
            raise Misread(start, [conditions], could_end=False)
        value, length = found
        condition = Condition(value, conditions.write(value), wanted=start == 1)
        if words[start + length :] in (["done"], ["hold"]):
            self.script.close(words[-1], condition)
        elif words[start + length :]:
            self.script.steps.append(self._step(phrase, words, start + length, condition))
        else:
            self.block = condition

    def _lone_word(self, word: str, phrase: str) -> None:
        message = self.message
        match word:
            case "done" | "hold":
                self.script.close(word, self.block)
            case "preview":
                message.preview = True
            case "resign confirm":
                message.resigns = True
            case "undo" if self.script or message.queued is not None:
                raise Refused(
                    Refusal("“undo” takes back an order from an earlier mail, so it must come first.", phrase)
                )
            case "undo":
                message.undos += 1
            case "next" | "next cancel" if message.queued:
                raise Refused(Refusal("Only one turn can be queued at a time.", phrase))
            case "next":
                self.script = message.queued = Script()
                self.block = None
            case "next cancel":
                message.queued = Script()
