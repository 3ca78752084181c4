"""Answering a player's question with what the position says about its topic. The rules on it come as an extra."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from pbem.engine.language.message import Question
from pbem.tables.seats.position import Position

_MOST_FACTS = 3
_LONGEST_FACT = 300  # characters
_MOST_RULE_TOPICS = 2
_START_OF_ITEM = re.compile(r"\n(?![ |]{3})")  # an item's later lines are indented further


def with_facts(questions: Sequence[Question], position: Position) -> list[Question]:
    return [structs.replace(one, help=" ".join(_help(one, position))) for one in questions]


def rule_requests(questions: Sequence[Question]) -> list[str]:
    return [f"rules {one.topic}" for one in questions if one.topic][:_MOST_RULE_TOPICS]


def _help(question: Question, position: Position) -> Iterator[str]:
    if facts := _facts(question.topic, position):
        yield f"On the table: {' · '.join(facts)}."
    if question.help:
        yield question.help
    if question.topic:
        yield f"The rules on that are those of “rules {question.topic}”."


def _facts(topic: str, position: Position) -> list[str]:
    """The items of the turn mail's panels that have most of the topic's words."""
    words = [re.sub(r"(?<=[a-z])(?=\d)", "0?", word.removesuffix("s")) for word in topic.split() if word.isalnum()]
    text = position.board.text_for_turn() if words else ""
    items = [" ".join(item.replace("| ", " ").split()) for item in _START_OF_ITEM.split(text) if "==" not in item]
    hits = {item: sum(bool(re.search(rf"\b{word}s?\b", item, re.IGNORECASE)) for word in words) for item in items}
    best = sorted((item for item in hits if hits[item] and len(item) < _LONGEST_FACT), key=lambda item: -hits[item])
    return [item.rstrip(".") for item in best[:_MOST_FACTS]]
