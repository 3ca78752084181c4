"""A game's rules and order reference, for pages and mails."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markupsafe import Markup

from pbem.engine.common_words import COMMON_WORDS
from pbem.engine.registry import configure
from pbem.engine.rules import AnyRules


class Rulebook:
    common_words = COMMON_WORDS

    def __init__(self, game: type[AnyRules]) -> None:
        self.game = game
        self.commands = list(configure(game, game.player_counts[0]).commands.values())
        source = game.read_file("rules.md")
        self.text = re.sub(r"(?m)^#+ (.*)", lambda title: f"== {title[1].upper()} ==", source.replace("**", ""))
        self.html = Markup(MarkdownIt("commonmark", {"html": False}).enable("table").render(source))


@cache
def rulebook(game: type[AnyRules]) -> Rulebook:
    return Rulebook(game)
