"""Whole turns to try, plans of the turns after them, and the judgement of where they lead."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Any

import msgspec

from games.grinivil.bot import plain_orders, player
from games.grinivil.bot.planning import beginner, contests, moves
from games.grinivil.bot.planning.features import Features, features_of
from games.grinivil.bot.planning.position import RIVAL_PURSE, Move, Position
from games.grinivil.bot.planning.prospects import Prospects
from games.grinivil.rules import flow, marker, moving
from games.grinivil.rules.projects import Planner
from games.grinivil.rules.sealed_bids import least_answer
from games.grinivil.rules.state import SEALED_STAGES
from games.grinivil.rules.view import View
from pbem.engine import Candidate, Effort, LookAhead, Strategy

_BREADTH = 3
_BREADTH_IN_PLANS = 1
_TURNS_PLANNED = 2  # before the last lap
_TRUST = 0.8  # in what a plan gains, for each turn that it lies ahead
_TRUST_IN_LAST_LAP = 0.95
_OF_ONE_KIND = 2
_NEARLY_BEST = 1.5
_HOPELESS = 4  # points behind the best turn

Turn = tuple[list[str], Position]


class TownPlanner(Strategy[View, Position]):
    strong_effort = Effort(width=1, finalists=4, deals=2, depth=5, noise=0.15)
    easy_effort = Effort(width=1, finalists=1, deals=1, noise=4.0)
    coach_effort = Effort(width=1, finalists=4, deals=3, depth=5)

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._planners: dict[bytes, Planner] = {}
        self._known: dict[tuple[bytes, tuple[str, ...], tuple[str, ...]], Prospects] = {}

    def start(self, seed: str) -> LookAhead[View]:
        imagined = super().start(seed)
        for seat, secrets in enumerate(imagined.state.secrets):
            if seat != self.view.seat:
                secrets.coins, secrets.hand = RIVAL_PURSE, []
        return imagined

    def position_of(self, imagined: LookAhead[View]) -> Position:
        return Position(imagined.state, self.view)

    def outcome(self, start: LookAhead[View], orders: str) -> LookAhead[View]:
        outcome = start.after_turn(orders)
        if orders.startswith(("buy", "sell", "convert to", "take")):
            outcome.is_certain = True  # what these draw matters too little to be averaged over
        return outcome

    def whole_turns(self) -> Iterable[str]:
        view = self.view
        if view.table.stage in ("town", "endgame"):
            return [self.rules.suggest(view)]
        if view.table.act and (choice := view.table.act.rolled_for):
            return [*plain_orders.follow_ups_for(view, choice), f"{choice} none"]
        return []

    def candidates(self, position: Position) -> Iterable[Candidate[Position]]:
        view = position.view
        if contests.is_open(view):
            return self._answers(position)
        if view.table.stage in SEALED_STAGES or (view.table.act and view.table.act.rolled_for):
            return ()
        by_verb: dict[str, list[Candidate[Position]]] = {}
        turns = sorted(self._turns(position, _BREADTH), key=lambda turn: -self._points(turn[1]))
        for orders, after in turns:
            if self._points(after) < self._points(turns[0][1]) - _HOPELESS:
                break
            is_last = after.has_drawn or not after.view.table.is_extra
            text = "\n".join(self._with_preference(position, orders)) or "done"
            by_verb.setdefault("".join(orders[:1]).partition(" ")[0], []).append(Candidate(text, after, is_last))
        if view.table.round == 1 and view.table.stage == "action" and not (self.is_coach or view.table.is_extra):
            return self._opening(by_verb.values())[:_OF_ONE_KIND]
        return [candidate for alike in by_verb.values() for candidate in alike[:_OF_ONE_KIND]]

    def _opening(self, kinds: Iterable[list[Candidate[Position]]]) -> list[Candidate[Position]]:
        """Any of the kinds of action that are nearly the best, so that games begin differently."""
        rated = [(self._points(alike[0].position), alike) for alike in kinds if alike[0].position]
        good = [alike for points, alike in rated if points >= rated[0][0] - _NEARLY_BEST]
        return Random(repr((self.view.mine.hand, self.view.table.display))).choice(good) if good else []

    def _with_preference(self, position: Position, orders: list[str]) -> list[str]:
        """New land of its own may get a building of its choice."""
        view = position.view
        if (
            orders
            and orders[0].startswith("explore")
            and view.me.ownership_tokens
            and not (self.is_easy or self.is_coach)
            and not view.table.is_extra
        ):
            kinds = player.tokens_by_use(view)[:2]
            if kinds and kinds != view.mine.prefer and view.config.has_municipality:
                return [f"prefer {' '.join(kinds)}", *orders]
        return orders

    def _answers(self, position: Position) -> Iterator[Candidate[Position]]:
        verb = "bid" if position.view.table.stage == "auction" else "offer"
        for amount in contests.sums_to_try(position.view):
            named = position.copy()
            named.state.secrets[position.seat].bid = amount
            yield Candidate(f"{verb} {amount}", named, is_last=True)

    def next_turns(self, position: Position, depth: int) -> Iterator[Position]:
        if self.view.table.stage in SEALED_STAGES:
            return
        position = self._between_turns(position)
        view = position.view
        if view.me.status != "playing" or (depth > _TURNS_PLANNED and not self.view.table.sudden_death):
            return
        trust = (_TRUST_IN_LAST_LAP if self.view.table.sudden_death else _TRUST) ** depth
        before, start = self._points(position), position.copy()
        start.rounds += not view.table.is_extra
        for _, after in self._turns(start, _BREADTH_IN_PLANS):
            after.doubt = position.doubt + (1 - trust) * (self._points(after) - before)
            yield after

    def _turns(self, position: Position, breadth: int) -> Iterator[Turn]:
        """Each leads to the seat's next turn, or to its extra action."""
        view = position.view
        if view.table.stage != "action":
            yield from self._endings([], position.copy(), breadth)
            return
        prospects = self._prospects(position)
        for move in moves.Menu(view, prospects, breadth).moves():
            if self.is_easy and not beginner.thinks_of(view, prospects, move):
                continue
            after = position.after(move)
            if contests.is_open(after.view):
                after = contests.as_likely(after)
            yield from self._endings([move.text], after, breadth)

    def _endings(self, orders: list[str], position: Position, breadth: int) -> Iterator[Turn]:
        """The ways to go on after an action. The last of them is `position` itself, changed."""
        act = position.state.table.act
        assert act is not None
        if act.bonus:
            following = moves.bonus_uses(position.view, self._prospects(position.copy()), breadth)
        else:
            following = moves.additions(position.view) if act.site else []
        for move in following:
            yield from self._endings(
                orders if position.has_drawn else [*orders, move.text], position.after(move), breadth
            )
        if following and act.bonus:
            return
        if following and not position.has_drawn and flow.open_choice(position.view) == "and":
            orders = [*orders, "and none"]
        for spaces in self._hurries(position):
            hurried = position.after(Move("", moving.set_hurry, spaces))
            if not position.has_drawn:
                yield self._ended([*orders, f"hurry {spaces}"], hurried)
            elif len(orders) == 1 and self.view.table.stage == "action":
                yield self._ended([f"{orders[0]} hurry {spaces}"], hurried)
        yield self._ended(orders, position)

    def _hurries(self, position: Position) -> list[int]:
        """In the last lap, to stop just short of a tile that the shift would pass."""
        table = position.state.table
        act, me = table.act, table.players[position.seat]
        if not table.sudden_death or self.is_easy or act is None or act.is_red or act.hurry:
            return []
        passed = table.ring[me.space : me.space + act.time]
        most = marker.affordable_hurry(act, position.state.secrets[position.seat].coins)
        hurries = [act.time - place for place, tile in enumerate(passed) if tile in _WORTH_A_HURRY]
        return [spaces for spaces in hurries if spaces <= most]

    def _ended(self, orders: list[str], position: Position) -> Turn:
        if position.state.table.extra_actions and moving.why_no_extra(position.view) is None:
            orders = orders if position.has_drawn else [*orders, "again"]
            position.play(moving.begin_extra, True)
        else:
            position.end_turn()
        return orders, position

    def _between_turns(self, position: Position) -> Position:
        """An outcome stops before the shift, or at a sealed step."""
        table = position.state.table
        if table.stage in ("action", "over"):
            return position
        if table.stage in ("town", "endgame"):
            position = position.copy()
            position.end_turn()
            return position
        position = contests.as_likely(position) if contests.is_open(position.view) else position.copy()
        if table.active != position.seat:
            position.state.table.act = None
            return position
        return self._ended([], position)[1]

    def features(self, position: Position) -> Mapping[str, float]:
        features = self._features(position)
        return features | {"doubt": -position.doubt} if position.doubt else features

    def _points(self, position: Position) -> float:
        if position.points is None:
            position.points = self.weigh(self._features(position))
        return position.points

    def _features(self, position: Position) -> Features:
        if position.features is None:
            if contests.is_open(self.view) and contests.is_open(position.view):
                position.features = self._win_or_lose(position)
            else:
                settled = self._between_turns(position)
                position.features = features_of(settled, self._prospects(settled), is_patient=self.is_coach)
        return position.features

    def _win_or_lose(self, position: Position) -> Features:
        """The mean of both ends of a sealed step, by their chances."""
        view = position.view
        amount, rivals = view.mine.bid or 0, contests.likely_sums(view)
        chance = contests.chance_to_win(view, rivals, amount)
        strongest = max(rivals, key=rivals.__getitem__, default=None)
        least = least_answer(view.table, position.seat)
        outbid = {} if strongest is None else {strongest: max(rivals[strongest], least + 1)}
        mean: Features = {}
        for share, sums, named in ((chance, {}, amount), (1 - chance, outbid, least)):
            ended = contests.decided(position, sums, named)
            for name, value in self._features(ended).items():
                mean[name] = mean.get(name, 0) + share * value
        return mean

    def _prospects(self, position: Position) -> Prospects:
        """The position must never change afterwards."""
        view = position.view
        table = view.table
        town = msgspec.msgpack.encode((table.land, table.paved, table.buildings, table.trees, min(view.me.trees, 5)))
        key = (town, tuple(view.mine.hand), tuple(table.display))
        if key not in self._known:
            if town not in self._planners:
                self._planners[town] = Planner(view)
            self._known[key] = Prospects(view, self._planners[town])
        return self._known[key]


_WORTH_A_HURRY = ("build", "build+", "sale", "plant", "trees", "convert", "works", "discount", "resident")
