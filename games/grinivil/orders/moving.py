"""Orders about the marker itself: abilities, passing, hurrying, extra actions and the last lap."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from games.grinivil import marker, ring
from games.grinivil.components import ABILITIES, RING_TILES
from games.grinivil.marker import Route
from games.grinivil.orders import common
from games.grinivil.orders.common import Verb, gate
from games.grinivil.orders.vocabulary import NUMBER, SPACE, words
from games.grinivil.play import Play
from games.grinivil.state import LAP, Act
from games.grinivil.view import View
from pbem.engine import Ask, Skip, who

POWERS = {
    "ecologist": "gain a tree with each action",
    "banker": "gain 3 coins with each action",
    "merchant": "gain a random resource with each action",
    "architect": "build with any kinds of resource",
    "builder": "build with one resource less",
    "engineer": "pay 3 less for each resource",
    "manager": "your actions take no time",
    "follower": "you may mimic the player before you",
}
_MARKET_TILES = (*ring.tiles_for("buy"), "sell")


def _ability(name: str) -> Verb[Route]:
    def effect(play: Play, route: Route) -> None:
        marker.begin(play, name, route)
        play.me.abilities[name] = play.me.travelled + LAP
        play.say(f"became the {name.title()}")

    no_worker = "An ability needs a free worker, and you have none (GRI-112)."
    return Verb(
        verb=name,
        label=f"{name.title()}: {POWERS[name]}",
        usage=name,
        summary=f"Put a worker on this tile. For one lap, {POWERS[name]}.",
        example=name,
        dialogue=lambda view, ask: common.ask_route(view, ask, name),
        effect=effect,
        why_not=gate(name, lambda _, trip: None if trip.free_workers else no_worker),
    )


ABILITY_VERBS = tuple(map(_ability, ABILITIES))


def _ask_space(
    view: View, ask: Ask, offered: Collection[str] = RING_TILES, check: common.Check = common.allowed
) -> str | int:
    def trip(name: str | int) -> ring.Trip:
        return ring.trip_to(view.table, view.mine.coins, marker.tile_named(view.table, name))

    # Optional only in reading, so that a bare “pass”, as sent to an auction, is told what is wanted.
    space = ask.optional(
        "To which tile?",
        SPACE,
        skip=Skip("", lambda: "Name the tile to go to, by its name or its number (GRI-13)."),
        candidates=lambda: ring.tiles_ahead(view.table, offered),
        why_not=lambda name: ring.why_not_go(view.table, marker.tile_named(view.table, name)) or check(trip(name)),
        label=lambda name: f"{str(name).title()} ({common.way_words(view, trip(name))})",
    )
    return space or ""


def _go(play: Play, name: str | int) -> str:
    tile = marker.tile_named(play.table, name)
    marker.travel(play, ring.trip_to(play.table, play.mine.coins, tile).steps)
    return f"space {play.table.space_of(tile)}"


def _pass(play: Play, name: str | int) -> None:
    """GRI-17 and GRI-18."""
    play.say(f"passed on {_go(play, name)} and lost {ring.PASS_PENALTY} VP")
    play.score(-ring.PASS_PENALTY)
    marker.close_choice(play, None, Act())


PASS = Verb(
    verb="pass",
    label=f"Pass, losing {ring.PASS_PENALTY} VP",
    usage="pass 12",
    summary=f"Go to a tile without acting, and lose {ring.PASS_PENALTY} VP.",
    example="pass 12",
    dialogue=_ask_space,
    effect=_pass,
    why_not=common.why_no_action,
)


def _move(play: Play, name: str | int) -> None:
    play.say(f"moved to {_go(play, name)}")
    play.table.has_moved = True
    play.refill_market()


def _why_not_move_first(trip: ring.Trip) -> str | None:
    if trip.bill and trip.tile in _MARKET_TILES:
        return None
    return "“move” is for seeing a lap end's refill before you buy or sell. Any action moves your marker by itself."


MOVE = Verb(
    verb="move",
    label="Pass Start, and see the market first",
    usage="move market",
    summary="Go past Start to a Buy or Sell tile, and see the refilled market before you choose.",
    example="move market",
    dialogue=lambda view, ask: _ask_space(view, ask, _MARKET_TILES, _why_not_move_first),
    effect=_move,
    why_not=common.why_no_action,
)

FINISH = Verb(
    verb="finish",
    label="Go to Start and finish",
    usage="finish",
    summary="In the last lap, go to Start: make a final sale if you can, pay tax and wages, and end your game.",
    example="finish",
    dialogue=lambda view, ask: None,
    effect=lambda play, _: marker.close_choice(play, None, Act(finishes=True)),
    why_not=lambda view: (
        common.why_no_action(view)
        or (None if view.table.sudden_death else "You can finish only once sudden death has begun (GRI-132).")
    ),
)


def _why_no_hurry(view: View) -> str | None:
    act = view.table.act
    if reason := common.why_not_own_turn(view):
        return reason
    if act is None:
        return "“hurry” shortens the shift after an action, so it must follow one (GRI-19)."
    return "You have said how much to hurry already." if act.hurry else None


def _ask_hurry(view: View, ask: Ask) -> int:
    def act() -> Act:
        assert view.table.act is not None
        return view.table.act

    def why_not(spaces: int) -> str | None:
        if reason := common.why_not_hurry(spaces, act().time, is_red=act().is_red):
            return reason
        if spaces > marker.affordable_hurry(act(), view.mine.coins):
            return f"That costs {spaces * ring.HURRY_PRICE} coins, and you have {view.mine.coins} left (GRI-19)."
        return None

    return ask.one(
        "How much do you hurry?",
        NUMBER,
        candidates=lambda: range(1, act().time + 1),
        why_not=why_not,
        label=common.hurry_label,
    )


def _hurry(play: Play, spaces: int) -> None:
    play.act.hurry = spaces
    play.tell(f"You will pay {spaces * ring.HURRY_PRICE} coins to shift {play.act.time - spaces}, not {play.act.time}.")


HURRY = Verb(
    verb="hurry",
    label="Hurry: pay to shift less",
    usage="hurry 2",
    summary=f"After an action with a grey time, pay {ring.HURRY_PRICE} coins for each space less that you shift.",
    example="hurry 2",
    dialogue=_ask_hurry,
    effect=_hurry,
    why_not=_why_no_hurry,
)


def why_no_extra(view: View) -> str | None:
    table = view.table
    if reason := common.why_not_own_turn(view):
        return reason
    if table.act is None or not table.extra_actions:
        return "You have no extra action to begin. Some sites and a step of the road track give one (GRI-23)."
    if table.act.bonus or table.act.rolled_for:
        return "Make the choice that is still open before your extra action (GRI-22)."
    if marker.shift_ends_game(table, view.mine.coins):
        return "The shift takes you to Start and ends your game, so the extra action is lost (GRI-23)."
    return None


def begin_extra(play: Play, is_taken: bool) -> None:
    table = play.table
    if not is_taken:
        table.extra_actions = 0
        return
    marker.settle(play)
    table.stage, table.is_extra, table.extra_actions = "action", True, table.extra_actions - 1
    play.say(f"took an extra action from space {play.me.space}")


def again(actions: Sequence[Verb[Any]]) -> Verb[bool]:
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

    return Verb(
        verb="again",
        label="Take your extra action",
        usage="again ORDER | again none",
        summary="Take an extra action that you have earned. It begins where the shift ends.",
        example="again plant 3 Q1",
        dialogue=dialogue,
        effect=begin_extra,
        why_not=why_no_extra,
    )


def why_no_mimic(view: View) -> str | None:
    table = view.table
    if reason := common.why_no_action(view):
        return reason
    if "follower" not in view.me.abilities:
        return "Only the Follower may mimic (GRI-123)."
    if table.is_extra or table.has_moved:
        return "A mimic replaces the whole of a normal turn, and cannot be an extra action (GRI-124)."
    seat, tile = ring.leader(table), ring.copied_tile(table)
    if seat is None or tile is None:
        return "The player before you has no action to copy (GRI-124)."
    if tile in (*ABILITIES, *ring.RESTRICTED):
        return f"{who(seat)} chose {tile}, and abilities and restricted actions cannot be copied (GRI-123)."
    return None


def as_follower(view: View) -> View:
    return replace(view, table=replace(view.table, is_mimicking=True))


def mimic(actions: Sequence[Verb[Any]]) -> Verb[tuple[str, Any]]:
    by_verb = {action.verb: action for action in actions}

    def dialogue(view: View, ask: Ask) -> tuple[str, Any]:
        following = as_follower(view)
        verb = ask.one(
            "What do you do with that tile?",
            words(*by_verb),
            why_not=lambda verb: by_verb[verb].why_not(following),
            label=lambda verb: by_verb[verb].label,
        )
        return verb, by_verb[verb].dialogue(following, ask)

    def effect(play: Play, action: tuple[str, Any]) -> None:
        play.table.is_mimicking = True
        play.say(f"copied the {ring.copied_tile(play.table)} tile as Follower")
        by_verb[action[0]].effect(play, action[1])

    return Verb(
        verb="mimic",
        label="Mimic the player before you",
        usage="mimic ORDER",
        summary="As the Follower, use the tile that the player before you used, without moving. Then shift 2.",
        example="mimic buy 2c",
        dialogue=dialogue,
        effect=effect,
        why_not=why_no_mimic,
    )


def _endgame_answer(verb: str, label: str, summary: str) -> Verb[None]:
    def effect(play: Play, _: None) -> None:
        play.mine.jumps = verb == "jump"

    def why_not(view: View) -> str | None:
        if view.table.stage != "endgame":
            return f"That answers the start of sudden death. To choose now, send “endgame {verb}” (GRI-129)."
        return None if view.mine.jumps is None else "Choose either to jump or to stay (GRI-129)."

    return Verb(
        verb=verb,
        label=label,
        usage=verb,
        summary=summary,
        example=verb,
        dialogue=lambda view, ask: None,
        effect=effect,
        why_not=why_not,
    )


JUMP = _endgame_answer(
    "jump", "Jump to Start", "When asked at sudden death: go to Start for free, for a whole last lap."
)
STAY = _endgame_answer("stay", "Stay where you are", "When asked at sudden death: play only the rest of this lap.")
