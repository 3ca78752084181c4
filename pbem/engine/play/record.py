"""A game as a file: everything needed to play it again, and what it must come to."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from pbem.engine.contract.registry import SetupError, configure, find_game
from pbem.engine.contract.rules import AnyRules
from pbem.engine.language.command_reader import Illegal, Misread
from pbem.engine.language.message import Refused
from pbem.engine.play.events import Event, Rewound
from pbem.engine.play.match import Match

RECORD_FORMAT = 1


class RecordError(ValueError):
    """The record cannot be read, or does not replay to the position that it states."""


class Record(Struct, kw_only=True):
    format: int = RECORD_FORMAT
    rules: str
    rules_version: int
    players: list[str]
    """Names, in seat order."""
    options: dict[str, str]
    seed: str
    events: list[Event]
    components: Any
    snapshot: Any

    @property
    def seeds(self) -> list[str]:
        """The first, and that of each rewind."""
        return [self.seed, *(event.seed for event in self.events if isinstance(event, Rewound))]

    def encode(self) -> str:
        return msgspec.json.format(msgspec.json.encode(self), indent=1).decode()


class _Header(Struct):
    format: int


def decode_record(text: str | bytes) -> Record:
    try:
        found = msgspec.json.decode(text, type=_Header).format
        if found != RECORD_FORMAT:
            raise RecordError(f"The record has format {found}, and this pbem reads format {RECORD_FORMAT}.")
        return msgspec.json.decode(text, type=Record)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise RecordError(f"This is not a game record: {error}") from None
    except RecursionError:
        raise RecordError("This is not a game record: its JSON is nested too deeply.") from None


def replay(rules: AnyRules, seed: str, events: Sequence[Event]) -> Match:
    """Raises RecordError."""
    *_, match = replay_stepwise(rules, seed, events)
    return match


def replay_stepwise(rules: AnyRules, seed: str, events: Sequence[Event]) -> Iterator[Match]:
    """The game at its start and after each event. Each is changed by the next step, so copy what is to be kept."""
    match, _ = Match.start(rules, seed)
    yield match
    returned_to = {event.kept for event in events if isinstance(event, Rewound)}
    earlier: dict[int, Match] = {}
    for count, event in enumerate(events):
        if count in returned_to:
            earlier[count] = match.copy()
        try:
            if isinstance(event, Rewound):
                match = earlier[event.kept].copy()
            elif event.seat is not None and event.seat not in range(rules.players):
                raise Illegal("There is no such seat.")
            match.apply(event)
        except (Illegal, Refused, Misread, LookupError) as fault:
            reason = fault if isinstance(fault, Illegal | Refused) else "It cannot be read."
            raise RecordError(f"Event {count + 1}, {msgspec.json.encode(event).decode()}, fails. {reason}") from None
        yield match


def verify(record: Record) -> Match:
    """Replay the record and return the game, or raise RecordError."""
    try:
        rules = configure(
            find_game(record.rules),
            len(record.players),
            record.options,
            components=msgspec.json.encode(record.components).decode(),
            version=record.rules_version,
        )
        stated = Match.decode(rules, record.seed, msgspec.json.encode(record.snapshot))
    except (SetupError, msgspec.DecodeError) as error:
        raise RecordError(str(error)) from None
    match = replay(rules, record.seed, record.events)
    if match.snapshot != stated.snapshot:
        raise RecordError("The events replay to a different position from the one recorded.")
    return match
