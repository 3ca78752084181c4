"""The contract between a game and the service. Seats are numbered from 0."""

import re
import sys
from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from pbem.engine.contract.chance import Chance
from pbem.engine.contract.config import Config, Configured, Fix
from pbem.engine.contract.copying import copied
from pbem.engine.contract.dialogue import Command
from pbem.engine.contract.display import Display
from pbem.engine.contract.phrasebook import Phrasebook
from pbem.engine.contract.results import Result
from pbem.engine.contract.steps import Order, Step
from pbem.engine.contract.umpire import Umpire
from pbem.engine.contract.vocabulary import Vocabulary

S = TypeVar("S", bound=Struct)
V = TypeVar("V", bound=Struct)
C = TypeVar("C", bound=Struct)
T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    choices: Mapping[str, str]
    """Each value with what it means. The first is the default."""

    @property
    def default(self) -> str:
        return next(iter(self.choices))


class Turn(Struct, frozen=True):
    """A seat that must act. `key` stays the same until the turn ends, and never comes back for that seat."""

    seat: int
    key: str
    title: str
    """For subjects and headings: "Round 3"."""
    sealed: bool = False
    """The orders are kept secret and run together once every sealed turn has them."""
    takes_queue: bool = True
    """False for a short turn. Of the orders sent ahead it plays only those that answer it, and the rest wait."""
    anonymous: bool = False
    """Nobody is told who has yet to answer, where that would give something away."""
    is_minor: bool = False
    """A small question. Leaving it unanswered does not count towards `misses_to_resign`."""


@dataclass(frozen=True)
class ReadyMove:
    """A complete legal turn on one line, for a one-tap link."""

    orders: str
    explanation: str
    effect: str = ""
    """What it would bring, in numbers: “+7 points, and 3 blue left”."""


@dataclass(frozen=True)
class Routine:
    """A standing order that plays a seat's turns, one after another, until something wakes its player."""

    orders: str = ""
    """Legal orders that finish the open turn. Empty where there is no turn, or the player has begun one by hand."""
    why_wake: str | None = None
    """A sentence on why the player is needed now. The routine then ends, and plays nothing."""


class Contract(Display[V], Generic[S, V, C]):
    """One game, set up for one table. S is its state, V what a seat may know, and C its component set.

    The package of the subclass holds `components.json`, the house set, and `rules.md`, the page for players.
    """

    slug: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    """One sentence on what the game is about."""
    primer: ClassVar[Sequence[str]]
    """Five short lines on how to win, for a game's first mail."""
    credit: ClassVar[str]
    player_counts: ClassVar[range]
    offered_options: ClassVar[Sequence[Option]] = ()
    fixes: ClassVar[Sequence[Fix]] = ()
    """Each change to the rules since they were first released. A rule asks `config.has(fix)`."""
    latest_version: ClassVar[int] = 1
    """That of the newest fix. New games are played by it."""
    view_version: ClassVar[int] = 1
    misses_to_resign: ClassVar[int | None] = None
    """Missing this many deadlines of sealed steps in a row is resigning."""
    id_pattern: ClassVar[re.Pattern[str]]
    """Finds the id of a card, tile or place in lower-case text. A line with one is never taken for prose."""

    job_titles: ClassVar[Collection[str]] = ()
    """One-word orders that could also end a signature. Alone on the line below prose, they are prose."""

    state_type: type[S]
    components_type: type[C]
    """Decoding validates a component set: check the rest in `__post_init__`, raising ValueError."""
    config_type: type[Config[C]] = Config

    phrasebook: Phrasebook[V] | None = None
    """The plain words for this game's orders. Without one, only the order language is read."""

    strategy_type: ClassVar[type[Any] | None] = None
    """A subclass of `Strategy`, for the `easy` and `strong` players and the coach."""

    conditions: Vocabulary[Any] | None = None
    """What can follow `if`; see `holds`."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        cls.latest_version = max([cls.latest_version, *(fix.version for fix in cls.fixes)])

    def __init__(self, *, players: int, options: Mapping[str, str], components: C, version: int) -> None:
        self.players = players
        self.options = options
        self.components = components
        self.version = version

    @classmethod
    def read_file(cls, name: str) -> str:
        return (
            files(sys.modules[cls.__module__].__package__ or cls.__module__).joinpath(name).read_text(encoding="utf-8")
        )

    @cached_property
    def config(self) -> Any:
        """An instance of `config_type`."""
        return self.config_type(
            players=self.players, options=self.options, components=self.components, version=self.version
        )

    @cached_property
    def commands(self) -> Mapping[str, Command[S, V, Any]]:
        return {command.verb: command for command in self.declare_commands()}

    # The course of the game, on the whole state

    @abstractmethod
    def declare_commands(self) -> Sequence[Command[S, V, Any]]: ...

    @abstractmethod
    def set_up(self, umpire: Umpire) -> S: ...

    @abstractmethod
    def turns(self, state: S) -> Sequence[Turn]:
        """Who must act. Empty only when the game is over."""

    @abstractmethod
    def end_turn(self, state: S, seats: Sequence[int], umpire: Umpire) -> None:
        """Move on after one seat's turn, or after all the scripts of a sealed step have run."""

    @abstractmethod
    def resign(self, state: S, seat: int, umpire: Umpire) -> None: ...

    @abstractmethod
    def result(self, state: S) -> Result | None: ...

    @abstractmethod
    def view(self, state: S, seat: int | None) -> V:
        """What the seat may know, or a spectator for None. It must share nothing mutable with the state.

        One view is handed to several methods and dialogues, so none may change it.
        """

    def copy_state(self, state: S) -> S:
        """It must share nothing mutable with the state. Write this if sharing the frozen pieces is much quicker."""
        return copied(state)

    def imagine(self, view: V, chance: Chance) -> S:
        """A whole state that gives the seat this view, with all that it cannot see dealt at random. For look-ahead.

        The state will be changed, so it must share nothing mutable with the view.
        """
        raise NotImplementedError(f"{self.title} needs `imagine` in order to look ahead.")

    def seat_of(self, view: V) -> int:
        """Whose view it is, for look-ahead. Write this if the view has no field called `seat`."""
        seat: int = view.seat  # type: ignore[attr-defined]
        return seat

    # Repairs to a game under way

    @abstractmethod
    def scores(self, state: S) -> Sequence[int]:
        """By seat, as if the final scoring were held now. They decide a game that is ended early."""

    @abstractmethod
    def reshuffle(self, state: S, chance: Chance) -> None:
        """Shuffle all that nobody has seen, after a rewind. No seat's view may change."""

    def clear_standing_orders(self, state: S, seat: int) -> None:
        """Someone else holds the seat now. Needed by any game with standing commands."""

    # Standing orders that play whole turns

    def routine(self, view: V) -> Routine | None:
        """The seat's routine, if it has one. Each must wake its player after a few turns at the latest."""
        return None

    def may_have_routine(self, state: S, seat: int) -> bool:
        """False spares building a view for `routine` after each move."""
        return type(self).routine is not Contract.routine

    def end_routine(self, state: S, seat: int) -> None:
        """Forget the seat's routine. Needed by any game that has `routine`."""

    # A sealed step, for games whose scripts deal with each other

    def script_stored(self, state: S, seat: int, standing: Sequence[Order] | None, umpire: Umpire) -> None:
        """The seat has answered: with a new script and these standing orders, or with None by leaving it as it was."""

    def asks_again(self, state: S, seat: int) -> bool:
        """Whether a seat with a script holds the step open, as for an offer. `script_stored` must end that."""
        return False

    def before_scripts(self, state: S, umpire: Umpire) -> None:
        """Settle what comes first at the close. The scripts' conditions are judged afterwards."""

    def before_draft(self, state: S, seat: int, *, hopeful: bool) -> None:
        """Stands for `before_scripts` when a script is checked: suppose that others agree, or not, without looking."""

    def after_script(self, state: S, seat: int, play: Callable[[str], None], umpire: Umpire) -> None:
        """Finish a seat's part. `play` tries a standing order, and tells the seat whether it fired or lapsed."""

    # A seat's turn, on its view alone

    @abstractmethod
    def wanted(self, view: V) -> str:
        """What the seat is asked for now, in a sentence or two."""

    @abstractmethod
    def is_complete(self, view: V) -> bool:
        """Whether the open turn leaves no real choice, and so ends by itself."""

    @abstractmethod
    def default_order(self, view: V) -> str | None:
        """The next order that `done` or a deadline plays, or None when the turn can end."""

    def arrange(self, view: V, steps: Sequence[Step]) -> Sequence[Step]:
        """The steps of one mail in the order that they run."""
        return steps

    def worth_recalling(self, view: V) -> Sequence[Command[S, V, Any]]:
        """The commands that matter most now, which `help` lists first."""
        return [command for command in self.commands.values() if not command.standing]

    def holds(self, view: V, condition: Any) -> bool:
        """Judge a value of `conditions`, as a script starts to run."""
        raise NotImplementedError

    def coming_cases(self, view: V) -> Mapping[Any, str]:
        """The values of `conditions` that the seat's coming turn may bring, each with words for a button.

        While there are any, `if` blocks are queued for that turn without `next`.
        """
        return {}

    def suppose_turn(self, state: S, seat: int, case: Any) -> bool:
        """Open the seat's coming turn in a copy of the state, as things stand, for the form to build orders ahead on.

        `case` is a value of `conditions` that is to hold, or None. Use nothing hidden. False if it cannot be done.
        """
        return False

    def forgone(self, view: V) -> str | None:
        """A sentence on what the seat could still have done in a turn that ends by itself."""
        return None

    def left_out(self, view: V) -> Sequence[str]:
        """What a sealed script that ends here leaves unused, such as “a stance”. The form asks before it sends that."""
        return ()

    def own_score(self, view: V) -> int | None:
        """What the seat would score if the game ended now, for the form's preview. None if its view cannot tell."""
        return None

    @abstractmethod
    def suggest(self, view: V) -> str:
        """The computer player's orders for the rest of the turn. The same view gives the same orders."""

    @abstractmethod
    def why_suggested(self, view: V, orders: str) -> str:
        """For a hint: a sentence, with numbers, on what is good about these orders of `suggest`. It may be empty."""

    @abstractmethod
    def ready_moves(self, view: V) -> Sequence[ReadyMove]:
        """Whole turns for one-tap links, each unlike the others and none plainly wasteful. Mails show three."""

    @abstractmethod
    def plain_moves(self, view: V) -> Sequence[ReadyMove]:
        """In place of `ready_moves` at a table without hints: simple legal moves, chosen with no judging."""

    # For the suite that every game passes

    def pieces(self, state: S) -> Mapping[str, int]:
        """How many of each piece there are, wherever they lie. No move may change it."""
        return {}

    @abstractmethod
    def redeal(self, state: S, seat: int, chance: Chance) -> None:
        """Deal afresh everything that the seat cannot see."""


AnyRules = Contract[Any, Any, Any]


def configured(rules: AnyRules, state_or_view: T) -> T:
    if isinstance(state_or_view, Configured):
        state_or_view.with_config(rules.config)
    return state_or_view


def can_imagine(rules: AnyRules) -> bool:
    return type(rules).imagine is not Contract.imagine
