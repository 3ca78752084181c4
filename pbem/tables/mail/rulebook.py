"""A game's rules and order reference, for pages and mails."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from pbem.engine.contract.dialogue import Command
from pbem.engine.contract.registry import configure
from pbem.engine.contract.rules import AnyRules
from pbem.engine.contract.wording import RULE_ID, listed
from pbem.engine.drawing import Picture
from pbem.engine.language.common_words import COMMON_WORDS
from pbem.engine.play.example_game import example_game
from pbem.tables.mail.rule_search import excerpt_on, headings_of
from pbem.tables.seats.board import Board

_VERSIONED_PASSAGE = re.compile(r"<!-- (from|before) version (\d+) -->(.*?)<!-- end -->", re.DOTALL)


@dataclass(frozen=True)
class Wording:
    text: str
    html: Markup


def _worded(markdown: str) -> Wording:
    text = re.sub(r"(?m)^#+ (.*)", lambda title: f"== {title[1]} ==", markdown.replace("**", ""))
    return Wording(text, Markup(MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown)))


class Rulebook:
    common_words = COMMON_WORDS

    def __init__(self, game: type[AnyRules], version: int) -> None:
        self.game, self.version = game, version
        self.later_fixes = [fix for fix in game.fixes if fix.version > version]
        at_each_size = (configure(game, count, version=version).commands for count in reversed(game.player_counts))
        self.commands = list({verb: it for commands in at_each_size for verb, it in commands.items()}.values())
        self._source = _as_of_version(game.read_file("rules.md"), version)
        self.whole = _worded(self._source)

    @property
    def options(self) -> list[tuple[str, str]]:
        """Each choice that a host can make, as it is written for `new`, and what it means."""
        return [
            (f"{option.key}={value}", f"{option.label}: {meaning[:1].lower()}{meaning[1:]}.")
            for option in self.game.offered_options
            for value, meaning in option.choices.items()
            if value != option.default
        ]

    def commands_led_by(self, first: Sequence[Command[Any, Any, Any]]) -> list[Command[Any, Any, Any]]:
        verbs = {command.verb for command in first}
        return [*first, *(command for command in self.commands if command.verb not in verbs)]

    def on_topic(self, topic: str) -> Wording:
        """The part of the rules that answers, with the order of that name if there is one."""
        parts = [excerpt_on(topic, self._source)]
        for command in self.commands:
            if command.verb == topic:
                parts.append(f"## The order\n\n{command.summary} For example “{command.example}”.")
        if not any(parts):
            subjects = listed(headings_of(self._source), "or")
            parts = [f"The rules do not use that word. Ask for one of their parts: {subjects}."]
        return _worded("\n\n".join(parts))

    @property
    def page(self) -> Markup:
        """With an anchor where each rule is first named, and tables that a keyboard can scroll."""
        seen: set[str] = set()

        def anchored(rule: re.Match[str]) -> str:
            is_first = rule[0] not in seen
            seen.add(rule[0])
            return f'<span id="{rule[0]}" class="rule-id">{rule[0]}</span>' if is_first else rule[0]

        return Markup(RULE_ID.sub(anchored, str(self.whole.html)).replace("<table>", '<table tabindex="0">'))

    @cached_property
    def illustrations(self) -> Mapping[str, Picture]:
        return configure(self.game, self.game.player_counts[-1], version=self.version).illustrations()

    @cached_property
    def example(self) -> Picture:
        return Board(*example_game(self.game, self.version)).picture


def _as_of_version(source: str, version: int) -> str:
    """Keep each marked passage of a rules.md only if it holds in this version."""

    def kept(passage: re.Match[str]) -> str:
        has_fix = version >= int(passage[2])
        applies = has_fix if passage[1] == "from" else not has_fix
        return passage[3] if applies else ""

    return _VERSIONED_PASSAGE.sub(kept, source)


@cache
def rulebook(game: type[AnyRules], version: int | None = None) -> Rulebook:
    """Left out, the version is the one that a new game gets."""
    return Rulebook(game, version or game.latest_version)
