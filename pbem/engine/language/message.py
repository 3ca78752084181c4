"""What a player's text says, once it has been read."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from pbem.engine.contract.steps import Condition, Step


@dataclass(slots=True)
class Script:
    """Orders for one turn."""

    steps: list[Step] = field(default_factory=list)
    done: bool = False
    hold: bool = False
    closings: list[tuple[Condition, str]] = field(default_factory=list)
    """Each `done` or `hold` that stands under an `if`."""

    def __bool__(self) -> bool:
        return bool(self.steps or self.closings) or self.done or self.hold

    def close(self, word: str, condition: Condition | None = None) -> None:
        if condition:
            self.closings.append((condition, word))
        else:
            self.done, self.hold = word == "done", word == "hold"

    @property
    def conditions(self) -> list[Condition]:
        under = [step.condition for step in self.steps if step.condition]
        return under + [condition for condition, _ in self.closings]

    @property
    def needs_turn(self) -> bool:
        return self.done or self.hold or bool(self.closings) or not all(step.is_standing for step in self.steps)

    @property
    def may_end_turn(self) -> bool:
        """Standing orders alone never end one."""
        return self.needs_turn and not self.hold

    @property
    def lines(self) -> list[str]:
        closings = [condition.over(word) for condition, word in self.closings]
        lines = [step.text for step in self.steps] + closings
        if self.done:
            lines.append("done")
        if self.hold:
            lines.append("hold")
        return lines


class ReadAs(Struct, frozen=True):
    typed: str
    orders: str
    """In the order language."""


class Question(Struct, frozen=True):
    """A player's question about the game."""

    typed: str
    help: str
    topic: str = ""
    """What to look up in the rules and in the position."""


class Reading(Struct, frozen=True):
    """What a mail that was not played may have meant."""

    orders: str
    """The whole mail on one line, in the order language. It is legal as things stand."""
    label: str


@dataclass(slots=True)
class Message:
    """A whole mail or form post."""

    now: Script = field(default_factory=Script)
    queued: Script | None = None
    """What follows `next`. An empty script cancels the queue."""
    open_block: Condition | None = None
    """The `if` that the text ends under."""
    undos: int = 0
    preview: bool = False
    resigns: bool = False
    requests: list[str] = field(default_factory=list)
    """Words that ask for something and change nothing, such as `help`."""
    table_orders: list[str] = field(default_factory=list)
    """Such as `pause` and `away until ...`, which the service obeys and the game never hears of."""
    chat: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    read_as: list[ReadAs] = field(default_factory=list)
    """Empty unless orders were given in plain words."""
    talk: list[str] = field(default_factory=list)
    """The sentences that look meant for the other players. Bare greetings and signatures do not."""
    questions: list[Question] = field(default_factory=list)

    @property
    def needs_turn(self) -> bool:
        return self.now.needs_turn or self.undos > 0

    @property
    def has_moves(self) -> bool:
        """For this turn or the coming one."""
        return bool(self.now) or self.queued is not None or self.undos > 0

    @property
    def lines(self) -> list[str]:
        """All of it in the order language."""
        lines = [*(["preview"] if self.preview else []), *["undo"] * self.undos, *self.now.lines]
        if self.queued is not None:
            lines += ["next", *self.queued.lines] if self.queued else ["next cancel"]
        lines += [*self.requests, *self.table_orders, *(["resign confirm"] if self.resigns else [])]
        return lines + [f"say {text}" for text in self.chat] + [f"note {text}" for text in self.notes]

    @property
    def text(self) -> str:
        """The same on one line. Only a second `say` or `note` needs another, as each takes the rest of its own."""
        lines = self.lines
        first_line = len(lines) - max(0, len(self.chat) + len(self.notes) - 1)
        return "\n".join(["; ".join(lines[:first_line]), *lines[first_line:]])

    @property
    def is_in_plain_words(self) -> bool:
        return bool(self.read_as)

    @property
    def is_empty(self) -> bool:
        asks = self.requests or self.table_orders or self.chat or self.notes or self.resigns or self.undos
        return not (self.now or self.queued is not None or asks or self.questions)


class Refusal(Struct, frozen=True, omit_defaults=True):
    reason: str
    line: str = ""
    suggestion: str = ""
    """The order that a near miss probably meant."""
    legal: Sequence[str] = ()
    """What could have stood where the order went wrong."""
    usage: str = ""
    others: Sequence["Refusal"] = ()
    """The mail's further problems."""
    readings: Sequence[Reading] = ()
    """At most three, where we ask what was meant."""
    mended: Reading | None = None
    """The mail with each faulty order put right as its refusal advises, or else left out."""
    left_out: Sequence[str] = ()
    """What the readings, or else the mended mail, do without."""
    talk: Sequence[str] = ()
    """As `Message.talk`."""
    is_in_plain_words: bool = False
    """Some order of the mail was not in the order language."""


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.reason)
        self.refusal = refusal
