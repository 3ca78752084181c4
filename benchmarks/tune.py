"""Tune the weights of a game's `strong` player by self-play. Only features that are in its weights.json are tuned.

`fit` makes the judgement predict the final lead. It needs few games, but credits whatever goes with doing well.
`nudge` plays with slightly different weights and moves towards those that did better. It needs more, and finds causes.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import fmean, pstdev

import msgspec
import numpy as np

from benchmarks.self_play import PlayedGame, play_game, rotated, rules_from, table_parser
from pbem.engine.contract.rules import AnyRules
from pbem.engine.language.message_reader import read_message
from pbem.engine.play.computer.levels import strategy_for
from pbem.engine.play.computer.strategy import WEIGHTS_FILE, Weights, stored_weights
from pbem.engine.play.match import Match
from pbem.engine.play.simulation import PLAYERS, player_at
from pbem.engine.play.submitting import submit

_SMALLEST_SCALE = 0.2  # a weight near 0 is nudged as if it were this large
_GAMES_A_REPORT = 50

_Course = list[tuple[str, Mapping[str, float]]]
"""One seat's game: the title of each turn, and the features of its outcome."""


def fit(rules: AnyRules, weights: Weights, arguments: argparse.Namespace) -> Weights:
    """Least-squares TD(λ), drawn towards the present weights. Each title of a turn has a constant of its own."""
    courses = [
        (course, game.scores[seat] if arguments.own_score else game.lead(seat))
        for number, game in enumerate(_kept_games(rules, arguments))
        for seat, course in _courses(rules, game).items()
        if arguments.learn_from in (None, rotated(arguments.seats, number)[seat])
    ]
    if arguments.one_constant:
        courses = [([("", features) for _, features in course], final) for course, final in courses]
    titles = sorted({title for course, _ in courses for title, _ in course})
    size = len(weights) + len(titles)
    matrix, vector = np.zeros((size, size)), np.zeros(size)
    for course, final in courses:
        rows = np.array(
            [[features.get(name, 0) for name in weights] + [it == title for it in titles] for title, features in course]
        )
        fixed = [sum(amount for name, amount in features.items() if name not in weights) for _, features in course]
        turns = np.arange(len(course))
        traces = np.tril(arguments.trace ** np.abs(turns[:, None] - turns)) @ rows
        matrix += traces.T @ -np.diff(rows, axis=0, append=0)
        vector += traces.T @ np.diff([*fixed, final])
    sizes = [max(abs(weight), arguments.relative) if arguments.relative else 1 for weight in weights.values()]
    pull = np.array([arguments.pull / size**2 for size in sizes] + [1e-6] * len(titles))
    solved = np.linalg.solve(matrix + np.diag(pull), vector + pull * [*weights.values(), *[0] * len(titles)])
    return dict(zip(weights, solved.tolist(), strict=False))


def _kept_games(rules: AnyRules, arguments: argparse.Namespace) -> Iterator[PlayedGame]:
    """Those in the file come first, and any more that are needed are added to it."""
    file: Path | None = arguments.keep
    kept = file.read_bytes().splitlines()[: arguments.games] if file and file.exists() else []
    yield from (msgspec.json.decode(line, type=PlayedGame) for line in kept)
    for number in range(len(kept), arguments.games):
        players = [PLAYERS[name] for name in rotated(arguments.seats, number)]
        game = play_game(rules, f"tuning/{arguments.seed}/{number}", players)
        if file:
            with file.open("ab") as lines:
                lines.write(msgspec.json.encode(game) + b"\n")
        yield game


def _courses(rules: AnyRules, game: PlayedGame) -> Mapping[int, _Course]:
    match, _ = Match.start(rules, game.seed)
    courses: dict[int, _Course] = defaultdict(list)
    for seat, orders in game.mails:
        view, turn = match.view(seat), match.turn_of(seat)
        strategy = strategy_for(rules, view, "strong")
        assert strategy is not None
        assert turn is not None
        outcome = strategy.outcome(strategy.start("tuning"), orders)
        courses[seat].append((turn.title, strategy.features(strategy.position_of(outcome))))
        submit(match, seat, read_message(rules, view, orders), view=view)
    return courses


def nudge(rules: AnyRules, weights: Weights, arguments: argparse.Namespace) -> Weights:
    """Each `strong` seat plays with every weight a little up or down. The answer is the mean of the later steps."""
    random, steps, leads = Random(arguments.seed), [dict(weights)], []
    names = arguments.only or list(weights)
    scales = {name: arguments.spread * max(abs(weights[name]), _SMALLEST_SCALE) for name in names}
    for number in range(arguments.games):
        seats, now = rotated(arguments.seats, number), dict(steps[-1])
        shifts = {
            seat: {name: random.choice((-scale, scale)) for name, scale in scales.items()}
            for seat, level in enumerate(seats)
            if level == "strong"
        }
        players = [PLAYERS[level] for level in seats]
        for seat, shift in shifts.items():
            players[seat] = player_at("strong", {name: now[name] + shift.get(name, 0) for name in now})
        game = play_game(rules, f"tuning/{arguments.seed}/{number}", players)
        leads += [game.lead(seat) for seat in shifts]
        usual, spread = fmean(leads), pstdev(leads) or 1
        for seat, shift in shifts.items():
            for name, change in shift.items():
                now[name] += arguments.rate * change * (game.lead(seat) - usual) / spread
        steps.append(now)
        if (number + 1) % _GAMES_A_REPORT == 0:
            print(f"After {number + 1} games: {_rounded(now)}", flush=True)
    return _mean(steps[len(steps) // 2 :])


def _mean(steps: Sequence[Weights]) -> Weights:
    return {name: fmean(step[name] for step in steps) for name in steps[0]}


def _rounded(weights: Weights) -> Weights:
    return {name: round(weight, 3) for name, weight in weights.items()}


def _store(rules: AnyRules, weights: Weights) -> None:
    file = Path(str(import_module(type(rules).__module__).__file__)).parent / WEIGHTS_FILE
    file.write_text(json.dumps(json.loads(file.read_text()) | {"strong": weights}, indent=2) + "\n")


def main() -> None:
    parser = table_parser("tune", __doc__, seats="strong,strong,strong,strong")
    parser.add_argument("method", choices=("fit", "nudge"))
    parser.add_argument("--seed", default="1")
    parser.add_argument("--write", action="store_true", help="store the result in the game's weights.json")
    fitting, nudging = parser.add_argument_group("fit"), parser.add_argument_group("nudge")
    fitting.add_argument("--keep", type=Path, metavar="FILE", help="keeps the games, to fit other features to them")
    fitting.add_argument("--trace", type=float, default=0.7, help="λ: 1 fits the final lead, 0 the next judgement")
    fitting.add_argument("--pull", type=float, default=100, help="how firmly the present weights are held")
    fitting.add_argument(
        "--relative", type=float, metavar="LEAST", help="holds each weight by its share of change, as if at least LEAST"
    )
    fitting.add_argument("--own-score", action="store_true", help="in place of the lead, where rivals matter little")
    fitting.add_argument("--one-constant", action="store_true", help="where the features tell the time themselves")
    fitting.add_argument("--learn-from", metavar="PLAYER", help="only these seats' games, such as strong's")
    nudging.add_argument("--spread", type=float, default=0.3, help="the size of a nudge, as a share of its weight")
    nudging.add_argument("--rate", type=float, default=0.03, help="the share of a nudge that a good game keeps")
    nudging.add_argument("--only", action="append", metavar="FEATURE")
    arguments = parser.parse_args()
    rules = rules_from(arguments)
    before = stored_weights(type(rules))["strong"]
    after = _rounded((fit if arguments.method == "fit" else nudge)(rules, before, arguments))
    for name, weight in after.items():
        print(f"{name:30} {before[name]:8.3f} → {weight:8.3f}")
    if arguments.write:
        _store(rules, after)


if __name__ == "__main__":
    main()
