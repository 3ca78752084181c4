"""Orders about the marker itself: abilities, passing, hurrying, extra actions and the last lap."""

from collections.abc import Collection, Sequence
from typing import Any

from games.grinivil.orders import questions
from games.grinivil.orders.questions import GameCommand
from games.grinivil.orders.vocabulary import NUMBER, SPACE, words
from games.grinivil.rules import marker, moving, ring
from games.grinivil.rules.action_checks import Check, allowed, gate, why_no_action
from games.grinivil.rules.actor import Actor, by_actor
from games.grinivil.rules.components import ABILITIES, RING_TILES
from games.grinivil.rules.log_words import POWERS
from games.grinivil.rules.state import State
from games.grinivil.rules.view import View
from pbem.engine import Ask, Command, Skip, Umpire


def _ability(name: str) -> GameCommand:
    return Command(
        verb=name,
        label=f"{name.title()}: {POWERS[name]}",
        summary=f"Put a worker on this tile. For one lap, {POWERS[name]}.",
        dialogue=lambda view, ask: questions.ask_route(view, ask, name),
        effect=by_actor(lambda actor, route: moving.take_ability(actor, name, route)),
        why_not=gate(name, moving.why_no_worker),
    )


ABILITY_COMMANDS = tuple(map(_ability, ABILITIES))


def _ask_space(view: View, ask: Ask, offered: Collection[str] = RING_TILES, check: Check = allowed) -> str | int:
    def trip(name: str | int) -> ring.Trip:
        return ring.trip_to(view.table, view.mine.coins, marker.tile_named(view.table, name))

    # Optional only in reading, so that a bare “pass”, as sent to an auction, is told what is wanted.
    space = ask.optional(
        "To which tile?",
        SPACE,
        skip=Skip("", lambda: "Name the tile to go to, by its name or its number (GRI-13)."),
        candidates=lambda: ring.tiles_ahead(view.table, offered),
        why_not=lambda name: ring.why_not_go(view.table, marker.tile_named(view.table, name)) or check(trip(name)),
        label=lambda name: f"{str(name).title()} ({questions.way_words(view, trip(name))})",
    )
    return space or ""


PASS: GameCommand = Command(
    verb="pass",
    label=f"Pass, losing {ring.PASS_PENALTY} VP",
    usage="pass 12",
    summary=f"Go to a tile without acting, and lose {ring.PASS_PENALTY} VP.",
    example="pass 12",
    dialogue=_ask_space,
    effect=by_actor(moving.pass_on),
    why_not=why_no_action,
)


MOVE: GameCommand = Command(
    verb="move",
    label="Pass Start, and see the market first",
    usage="move market",
    summary="Go past Start to a Buy or Sell tile, and see the refilled market before you choose.",
    example="move market",
    dialogue=lambda view, ask: _ask_space(view, ask, moving.MARKET_TILES, moving.why_not_move_first),
    effect=by_actor(moving.move_first),
    why_not=why_no_action,
)


FINISH: GameCommand = Command(
    verb="finish",
    label="Go to Start and finish",
    summary="In the last lap, go to Start: make a final sale if you can, pay tax and wages, and end your game.",
    effect=by_actor(moving.go_to_finish),
    why_not=moving.why_no_finish,
)


def _ask_hurry(view: View, ask: Ask) -> int:
    return ask.one(
        "How much do you hurry?",
        NUMBER,
        candidates=lambda: range(1, view.act.time + 1),
        why_not=lambda spaces: moving.why_not_hurry_now(view, spaces),
        label=questions.hurry_label,
    )


HURRY: GameCommand = Command(
    verb="hurry",
    label="Hurry: pay to shift less",
    usage="hurry 2",
    summary=f"After an action with a grey time, pay {ring.HURRY_PRICE} coins for each space less that you shift.",
    example="hurry 2",
    dialogue=_ask_hurry,
    effect=by_actor(moving.set_hurry),
    why_not=moving.why_no_hurry,
)


def again(actions: Sequence[GameCommand]) -> GameCommand:
    by_verb = {action.verb: action for action in actions}

    def dialogue(view: View, ask: Ask) -> bool:
        if ask.maybe("Do you take the extra action?", "none", label="No, let it go", skip=Skip("Yes")):
            return False
        # An order on the same line is only read here: `arrange` makes it a step of its own.
        verb = ask.optional(
            "Which action?",
            words(*by_verb),
            skip=Skip("Choose it next"),
            candidates=tuple,
            why_not=lambda _: "“again” must begin its line.",
        )
        if verb:
            by_verb[verb].dialogue(view, ask)
        return True

    return Command(
        verb="again",
        label="Take your extra action",
        usage="again ORDER | again none",
        summary="Take an extra action that you have earned. It begins where the shift ends.",
        example="again plant 3 Q1",
        dialogue=dialogue,
        effect=by_actor(moving.begin_extra),
        why_not=moving.why_no_extra,
    )


def mimic(actions: Sequence[GameCommand]) -> GameCommand:
    by_verb = {action.verb: action for action in actions}

    def dialogue(view: View, ask: Ask) -> tuple[str, Any]:
        following = moving.as_follower(view)
        verb = ask.one(
            "What do you do with that tile?",
            words(*by_verb),
            why_not=lambda verb: by_verb[verb].why_not(following),
            label=lambda verb: by_verb[verb].label,
        )
        return verb, by_verb[verb].dialogue(following, ask)

    def effect(state: State, seat: int, action: tuple[str, Any], umpire: Umpire) -> None:
        verb, copied_action = action
        moving.begin_mimic(Actor(state, umpire, seat))
        by_verb[verb].effect(state, seat, copied_action, umpire)

    return Command(
        verb="mimic",
        label="Mimic the player before you",
        usage="mimic ORDER",
        summary="As the Follower, use the tile that the player before you used, without moving. Then shift 2.",
        example="mimic buy 2c",
        dialogue=dialogue,
        effect=effect,
        why_not=moving.why_no_mimic,
    )


def _endgame_answer(verb: str, label: str, summary: str) -> GameCommand:
    return Command(
        verb=verb,
        label=label,
        summary=summary,
        effect=by_actor(lambda actor, _: moving.answer_sudden_death(actor, jumps=verb == "jump")),
        why_not=lambda view: moving.why_no_sudden_death_answer(view, verb),
    )


JUMP = _endgame_answer(
    "jump", "Jump to Start", "When asked at sudden death: go to Start for free, for a whole last lap."
)
STAY = _endgame_answer("stay", "Stay where you are", "When asked at sudden death: play only the rest of this lap.")
