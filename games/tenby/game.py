"""Tenby as the engine sees it."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from games.tenby import advice, audit, bot, flow, residents, scoring, supply
from games.tenby.cards import Components
from games.tenby.choosing import Choosing, day_label
from games.tenby.facts import Facts, facts_of
from games.tenby.gaining import Gaining, Invite
from games.tenby.picture import draw
from games.tenby.rings import Rings
from games.tenby.state import State
from games.tenby.view import View, view_of
from games.tenby.vocabulary import BEST, ID_PATTERN, TenbyCommand, Words
from pbem.engine import Chance, Option, ReadyMove, Result, Rules, Step, Turn, Umpire
from pbem.engine.drawing import Picture


class Tenby(Rules[State, View, Components]):
    slug = "tenby"
    title = "Tenby"
    blurb = "Line the seafront with painted terraces and piers, each scoring for its neighbours."
    primer = (
        "You are building a seaside town from cards laid in rows, called streets. Each card scores for what stands "
        "near it, and your secret residents score for whole streets. After ten rounds the most points win.",
        "Each night, everyone chooses a day card. Its symbols are your actions for the day: take a terrace, a pier, a "
        "landmark or a resident. Any action can be given up for a life ring, and rings buy more actions.",
        "Under a card's picture is what it scores, and below that are its own features. “3 blue” between two pairs of "
        "arrows pays 3 for each blue building up to two cards away.",
        "A new card goes at either end of a street, or starts one. Terrace edge must meet terrace edge, and pier must "
        "meet pier. A sea edge closes that end. If in doubt, “auto” puts a card where it scores most.",
    )
    credit = (
        "Tenby is by Benjie Talbott, published by Mighty Boards. This is an unofficial implementation with its own "
        "cards, art, solo game and accolades."
    )
    player_counts = range(1, 6)
    offered_options = (
        Option("residents", "Residents", {"secret": "You see only your own", "open": "Everyone's are face up"}),
        Option(
            "strict",
            "Keeping a resident",
            {"off": "The choice can wait for your next mail", "on": "The choice is made at once"},
        ),
        Option("accolades", "Accolades", {"off": "None", "on": "Three prizes for the best towns"}),
    )
    id_pattern = ID_PATTERN
    state_type = State
    components_type = Components

    def __init__(self, *, players: int, options: Mapping[str, str], components: Components, version: int) -> None:
        super().__init__(players=players, options=options, components=components, version=version)
        self._words = Words(components)
        self.conditions = self._words.cases

    def declare_commands(self) -> Sequence[TenbyCommand]:
        box, words = self.components, self._words
        days, keep, prefer = Choosing(box, words, is_strict=self.options["strict"] == "on").commands()
        return [days, keep, *Gaining(box, words).commands(), *Rings(box, words).commands(), prefer]

    def set_up(self, umpire: Umpire) -> State:
        state = supply.set_up(
            self.components,
            self.players,
            umpire,
            is_strict=self.options["strict"] == "on",
            open_residents=self.options["residents"] == "open",
            has_accolades=self.options["accolades"] == "on",
        )
        flow.advance(self.components, state, umpire)
        return state

    def turns(self, state: State) -> Sequence[Turn]:
        return flow.turns(state)

    def end_turn(self, state: State, seats: Sequence[int], umpire: Umpire) -> None:
        flow.end_turn(self.components, state, umpire)

    def resign(self, state: State, seat: int, umpire: Umpire) -> None:
        flow.resign(self.components, state, seat, umpire)

    def result(self, state: State) -> Result | None:
        return scoring.result_of(self.view(state, None)) if state.phase == "over" else None

    def view(self, state: State, seat: int | None) -> View:
        return view_of(self.components, state, seat)

    def scores(self, state: State) -> Sequence[int]:
        final = deepcopy(state)
        final.phase = "over"
        for seat in final.remaining_seats:
            if final.players[seat].offer:
                final.players[seat].residents.append(residents.default_choice(self.components, final, seat))
        return [score.total for score in scoring.scores(self.view(final, None))]

    def own_score(self, view: View) -> int:
        assert view.seat is not None
        return scoring.scores(view)[view.seat].total

    def reshuffle(self, state: State, chance: Chance) -> None:
        audit.reshuffle(state, chance)

    def clear_standing_orders(self, state: State, seat: int) -> None:
        state.players[seat].ranking, state.players[seat].preference = [], []

    def wanted(self, view: View) -> str:
        return advice.wanted(view)

    def is_complete(self, view: View) -> bool:
        return view.is_my_day and not (view.symbols or view.drawn or view.just_revealed or advice.must_keep(view))

    def forgone(self, view: View) -> str | None:
        return advice.forgone(view)

    def default_order(self, view: View) -> str | None:
        if advice.must_keep(view):
            return f"keep {BEST}"
        if view.has_day_to_choose:  # the highest that is free when the choice is due (TEN-51)
            return f"days {' '.join(day.card.id for day in reversed(view.free_days))}"
        return "place auto" if view.drawn else None

    def arrange(self, view: View, steps: Sequence[Step]) -> Sequence[Step]:
        """A `keep` for an earlier offer runs first, and tonight's `days` before a `prefer` could overtake it."""
        first_invite = next((at for at, step in enumerate(steps) if isinstance(step.first.action, Invite)), len(steps))
        offered = [resident.id for resident in view.offer]

        def rank(at: int) -> int:
            verb, action = steps[at].first.command.verb, steps[at].first.action
            if verb == "keep" and offered and (action in offered or at < first_invite):
                return 0
            return 1 if verb == "days" else 2

        return [steps[at] for at in sorted(range(len(steps)), key=rank)]

    def worth_recalling(self, view: View) -> Sequence[TenbyCommand]:
        verbs = ["keep"] if view.offer else []
        if view.drawn:
            verbs += ["place"]
        elif view.is_my_day:
            verbs += ["take", "draw", *(["resident"] if "resident" in view.symbols else [])]
            verbs += ["buy", "move", "reveal"] if view.me.rings > 1 else []
        else:
            verbs += ["days", "prefer"]
        return [self.commands[verb] for verb in verbs]

    def holds(self, view: View, condition: tuple[str, ...]) -> bool:
        return view.my_day is not None and view.my_day.card.id in condition

    def coming_cases(self, view: View) -> Mapping[Any, str]:
        if view.has_day_to_choose:
            return {(day.card.id,): f"If I get {day_label(day)}" for day in view.free_days}
        if view.my_day and not view.is_my_day:
            return {(view.my_day.card.id,): f"With my day card, {day_label(view.my_day)}"}
        return {}

    def suppose_turn(self, state: State, seat: int, case: tuple[str, ...] | None) -> bool:
        return flow.suppose_turn(self.components, state, seat, case[0] if case else None)

    def suggest(self, view: View) -> str:
        return bot.suggest(view)

    def ready_moves(self, view: View) -> Sequence[ReadyMove]:
        return advice.ready_moves(view)

    def picture(self, view: View, names: Sequence[str]) -> Picture:
        return draw(facts_of(view, names))

    def facts(self, view: View, names: Sequence[str]) -> Facts:
        return facts_of(view, names)

    def pieces(self, state: State) -> Mapping[str, int]:
        return audit.pieces(state)

    def redeal(self, state: State, seat: int, chance: Chance) -> None:
        audit.redeal(state, seat, chance)
