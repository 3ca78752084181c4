"""What a game is. A rules app imports these names and `pbem.engine.drawing`; the other modules serve pbem itself."""

from pbem.engine.contract.chance import Chance
from pbem.engine.contract.config import Config, Configured, Fix
from pbem.engine.contract.copying import copied
from pbem.engine.contract.dialogue import Ask, Command, Skip
from pbem.engine.contract.display import ComponentGroup, Lesson
from pbem.engine.contract.panels import (
    Block,
    Chip,
    Grid,
    Item,
    Items,
    Note,
    Panel,
    Square,
    Stressed,
    Table,
    Words,
    plain_text,
    spaced,
)
from pbem.engine.contract.phrasebook import Phrase, Phrasebook, Phrasing, Thing, any_of
from pbem.engine.contract.registry import register
from pbem.engine.contract.results import Result, ScoreRow, Standing, TieBreak, deciding_tie_break, standings_by
from pbem.engine.contract.rules import Option, ReadyMove, Routine, Turn
from pbem.engine.contract.steps import Order, Step
from pbem.engine.contract.umpire import Entry, Umpire, who
from pbem.engine.contract.vocabulary import Names, Numbers, Vocabulary, seat_name
from pbem.engine.contract.wording import capitalised, counted, listed, ordinal, sentence, short_names, tallied
from pbem.engine.language.command_reader import Illegal
from pbem.engine.play.computer.strategy import Candidate, Effort, Strategy
from pbem.engine.play.look_ahead import LookAhead, Preview
from pbem.engine.rules import Rules

__all__ = [
    "Ask",
    "Block",
    "Candidate",
    "Chance",
    "Chip",
    "Command",
    "ComponentGroup",
    "Config",
    "Configured",
    "Effort",
    "Entry",
    "Fix",
    "Grid",
    "Illegal",
    "Item",
    "Items",
    "Lesson",
    "LookAhead",
    "Names",
    "Note",
    "Numbers",
    "Option",
    "Order",
    "Panel",
    "Phrase",
    "Phrasebook",
    "Phrasing",
    "Preview",
    "ReadyMove",
    "Result",
    "Routine",
    "Rules",
    "ScoreRow",
    "Skip",
    "Square",
    "Standing",
    "Step",
    "Strategy",
    "Stressed",
    "Table",
    "Thing",
    "TieBreak",
    "Turn",
    "Umpire",
    "Vocabulary",
    "Words",
    "any_of",
    "capitalised",
    "copied",
    "counted",
    "deciding_tie_break",
    "listed",
    "ordinal",
    "plain_text",
    "register",
    "seat_name",
    "sentence",
    "short_names",
    "spaced",
    "standings_by",
    "tallied",
    "who",
]
