"""Putting into words why a mail was not played, with readings that can be sent back as they are."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from pbem.engine.contract.vocabulary import split_words
from pbem.engine.contract.wording import listed
from pbem.engine.language import unreadable_lines
from pbem.engine.language.choices import SKIP, next_question
from pbem.engine.language.command_reader import Illegal, Misread
from pbem.engine.language.message import Question, Reading, Refusal
from pbem.engine.language.order_reader import Language, read_orders
from pbem.engine.reader import talk_signs
from pbem.engine.reader.clauses import Sentence
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.patterns import occurs
from pbem.engine.reader.readings import Draft
from pbem.engine.reader.splitting import Piece
from pbem.engine.reader.trials import Trials
from pbem.engine.reader.words import Word

MOST_READINGS = 3
MOST_PROBLEMS = 8
_TEXTS_IN_A_LABEL = 3
_SHORT_ORDER = 3  # words; in a longer one, the first choice is seldom what went wrong
_LONGEST_TOPIC = 3  # words
_QUOTED = re.compile(r"“([^”]+)”")
_GENERAL_HELP = "“help” lists the orders, and “rules WORD” brings the rules about that word."


def readings_of(trials: Trials, drafts: Sequence[Draft]) -> list[Reading]:
    """Each is labelled with what it would do that the others would not, and with any clause that it does without."""
    shown = [draft for draft in drafts if not trials.message(draft.lines).is_empty][:MOST_READINGS]
    readings = []
    for draft, label in zip(shown, _telling_labels(trials, shown), strict=True):
        message = trials.message(draft.lines)
        steps = [*message.now.steps, *(message.queued.steps if message.queued else ())]
        label = label or listed(dict.fromkeys(step.first.command.label for step in steps))
        if draft.left_out:
            label = f"{label.rstrip('.')}. It leaves out {listed(f'“{words[:80]}”' for words in draft.left_out)}."
        readings.append(Reading(message.text, label))
    return readings


def _telling_labels(trials: Trials, drafts: Sequence[Draft]) -> list[str]:
    """From their logs. Sealed orders and those that begin with a draw log too little, so their choices tell instead."""
    by_log = [" ".join(own) for own in _not_shared([trials.of(draft.lines).log for draft in drafts])]
    if _all_differ(by_log):
        return by_log
    by_choice = ["; ".join(own) for own in _not_shared([trials.choices(draft.lines) for draft in drafts])]
    labels = [chosen or logged for chosen, logged in zip(by_choice, by_log, strict=True)]
    return labels if _all_differ(labels) else by_log


def _all_differ(labels: Sequence[str]) -> bool:
    return len(set(labels)) == len(labels)


def _not_shared(lists: Sequence[Sequence[str]]) -> list[list[str]]:
    """The first few of each list that are not in all of them."""
    shared = set(lists[0]).intersection(*lists) if len(lists) > 1 else set()
    return [[text for text in texts if text not in shared][:_TEXTS_IN_A_LABEL] for texts in lists]


def what_was_meant(sentences: Sequence[Sentence], drafts: Sequence[Draft]) -> Refusal:
    """About what was typed where the readings part, or where a guess was needed."""
    first, last = drafts[0], drafts[-1]
    pieces = [(piece, line) for piece, line in zip(first.pieces, first.lines, strict=True) if piece]
    unclear = [(piece, line) for piece, line in pieces if piece.is_guess or line not in last.lines]
    plain = [(piece, line) for piece, line in pieces if not (piece.is_exact and line == piece.typed)]
    typed = (unclear or plain or pieces)[0][0].typed
    if first.fault:
        return first.fault
    unknown = _unknown_words(sentences, typed)
    if len(drafts) > 1:
        more = f" Here are {MOST_READINGS} of them." if len(drafts) > MOST_READINGS else ""
        cause = f"I do not know {unknown} here. " if unknown else ""
        return Refusal(f"{cause}This can be read in more than one way.{more}", typed)
    reason = f"I do not know {unknown} here, so" if unknown else "I could only guess what this means, so"
    guessed = "; ".join(line for piece, line in pieces if piece.typed == typed)
    return Refusal(f"{reason} I would rather ask.", typed, guessed)


def first_causes(
    language: Language, sentences: Sequence[Sentence], draft: Draft, faults: dict[int, Refusal]
) -> Iterator[Refusal]:
    """Each in the player's words, without those that fail only because an earlier order about the same thing did."""
    failed_ids: set[str] = set()
    for index, fault in faults.items():
        piece = draft.pieces[index]
        ids = {word for word in split_words(draft.lines[index])[1:2] if not word.isalpha() and not word.isdigit()}
        if piece and piece.is_guess and (unknown := _unknown_words(sentences, piece.typed)):
            yield Refusal(_unreadable(f"I do not know {unknown} here."), piece.typed)
        elif piece and failed_ids.isdisjoint(ids) and _left_open(piece, draft.lines[: index + 1]):
            yield Refusal(_why_no_choice(language, draft.lines[index], fault, is_first=index == 0), piece.typed)
        elif failed_ids.isdisjoint(ids):
            yield structs.replace(fault, line=piece.typed) if piece else fault
        failed_ids |= ids


def _why_no_choice(language: Language, line: str, fault: Refusal, *, is_first: bool) -> str:
    verb = split_words(line)[0]
    if is_first and not _first_answers(language, verb):
        command = language.rules.commands[verb]
        return command.why_not(language.view) or f"You have nothing for “{verb}” now. {command.summary}"
    return f"You did not say which, and no choice would be legal now. To give one example: {fault.reason}"


def _left_open(piece: Piece, lines: Sequence[str]) -> bool:
    """Whether the order is one of several that were tried for words that do not say what they are about."""
    subjects = {one.subject for one in piece.candidates if one.subject}
    unnamed = subjects - set(" ".join(lines[:-1]).split())
    return len(subjects) > 1 and any(one.subject in unnamed and one.text == lines[-1] for one in piece.candidates)


def mended(trials: Trials, draft: Draft, faults: dict[int, Refusal]) -> list[str]:
    """With each faulty order as its refusal advises, or else left out. Empty if no move is left."""
    lines = list(draft.lines)
    for index, fault in faults.items():
        lines[index] = next(_advised(trials, lines[:index], lines[index], fault), "")
    lines = [line for line in lines if line]
    lines = lines[:-1] if lines[-1:] == ["next"] else lines  # alone, it would cancel the queue
    return lines if not trials.of(lines).refused and trials.message(lines).now else []


def left_out(unreadable: Sequence[Refusal], meant: Sequence[str] = (), kept: Sequence[str] = ()) -> list[str]:
    """The words that could not be read, and the orders that were meant but are neither kept nor put right."""
    found = []
    for problem in unreadable:
        parts = [quoted for quoted in _QUOTED.findall(problem.reason) if " " in quoted and quoted in problem.line]
        found.append(parts[0] if parts else problem.line)
    put_right = [split_words(line)[:2] for line in kept if line not in meant]
    unchanged = list(kept)
    for line in meant:
        if line in unchanged:
            unchanged.remove(line)
        elif split_words(line)[:2] not in put_right:
            found.append(line)
    return list(dict.fromkeys(found))


def _advised(trials: Trials, before: Sequence[str], line: str, fault: Refusal) -> Iterator[str]:
    for quoted in _QUOTED.findall(fault.reason):
        words = split_words(quoted)
        is_same_order = len(words) > 1 and words[:2] == split_words(line)[:2]
        if is_same_order and len(before) not in trials.faults([*before, quoted]):
            yield quoted


def why_unreadable(lexicon: Lexicon, language: Language, sentence: Sentence, part: str) -> Refusal:
    """`part` is what cannot be read, if the rest of the sentence can."""
    words = split_words(sentence.typed.rstrip(".!"))
    is_terse = not part and {"the", "my", "and", "then", "it", "a"}.isdisjoint(words)
    if is_terse and words and words[0] in language.rules.commands:
        try:
            read_orders(language, words)
        except Misread as misread:
            if misread.position > 1 or len(words) == 1:
                refusal = unreadable_lines.explain(language, sentence.typed, words, misread)
                return Refusal(refusal.reason, refusal.line, usage=refusal.usage)
    unknown = _unknown_words([sentence], sentence.typed)
    misfit = f"“{part[:80]}”" if part else "these words"
    reason = f"I do not know {unknown} here." if unknown else f"I cannot fit {misfit} to this position."
    is_short = len(sentence.words) <= _SHORT_ORDER
    names = [word for word in sentence.words if lexicon.is_id(word) or (is_short and word.text.isdigit())]
    absent = [word.text.upper() for word in names if not lexicon.has(word)]
    reason = f"I can find no {listed(absent[:3], 'or')} here." if absent else reason
    command = _nearest_command(lexicon, sentence)
    if command is None and words[:1] == ["next"]:
        return Refusal("“next” queues whole orders for your coming turn, and I can read none after it.", sentence.typed)
    if command is None:
        return Refusal(_unreadable(reason), sentence.typed)
    legal = _first_answers(language, command) if is_short else []
    return Refusal(_unreadable(reason), sentence.typed, legal=legal, usage=language.rules.commands[command].usage)


def _first_answers(language: Language, verb: str) -> list[str]:
    try:
        choices = next_question(language.rules.commands[verb], language.view, []).choices
    except Illegal:
        return []
    return [choice.answer for choice in choices if choice.answer != SKIP]


def _unreadable(reason: str) -> str:
    return f"This looks like an order, but {reason} If it is talk, begin it with “say”."


def _unknown_words(sentences: Sequence[Sentence], typed: str) -> str:
    words = [word for sentence in sentences if sentence.typed in typed for word in sentence.words]
    unknown = [word.text[:30] for word in words if not word.is_known and word.text.isalnum()]
    return listed([f"“{text}”" for text in unknown[:3]], "or") if unknown else ""


def answered(lexicon: Lexicon, view: object, question: Sentence) -> Question | None:
    """With the nearest help. None for a question that is not about the game, and so is talk."""
    asks_how = occurs(talk_signs.HOW_IT_WORKS, question.words) and question.words[0].text in ("how", "what")
    about = [word for word in question.words if lexicon.is_telling(word) or (asks_how and _is_a_subject(word))]
    topic = " ".join([word.text for word in about][:_LONGEST_TOPIC])
    verb = _nearest_command(lexicon, question)
    if verb and (command := lexicon.rules.commands[verb]).why_not(view) is None:
        return Question(question.typed, f"{command.summary} The order is “{command.usage}”.", topic or verb)
    if verb or topic:
        return Question(question.typed, "", topic or verb or "")
    return Question(question.typed, _GENERAL_HELP) if occurs(talk_signs.ABOUT_ANY_GAME, question.words) else None


def _is_a_subject(word: Word) -> bool:
    is_asking = word.text in talk_signs.QUESTION_WORDS | talk_signs.AUXILIARIES | talk_signs.OTHERS
    return word.text.isalpha() and not (word.is_known or is_asking or occurs(talk_signs.HOW_IT_WORKS, [word]))


def _nearest_command(lexicon: Lexicon, sentence: Sentence) -> str | None:
    commands = lexicon.rules.commands
    if not (sentence.is_needed or any(map(lexicon.is_telling, sentence.words))):
        return None
    for word in sentence.words:
        forms = [*word.forms, f"{word.text}s"]
        if word.has_meaning and (verb := next((form for form in forms if form in commands), None)):
            return verb
    verbs = [word for word in sentence.words if lexicon.is_verb(word) and lexicon.is_telling(word)]
    for phrasing in lexicon.book.phrasings:
        if phrasing.order.split()[0] in commands and occurs(phrasing.verbs, verbs):
            return phrasing.order.split()[0]
    return None
