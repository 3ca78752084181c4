"""A game's rules and order reference, for pages and mails."""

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
        self.text = game.read_file("rules.md")
        self.html = Markup(MarkdownIt("commonmark", {"html": False}).enable("table").render(self.text))


@cache
def rulebook(game: type[AnyRules]) -> Rulebook:
    return Rulebook(game)
