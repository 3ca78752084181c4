"""The one suite that every installed game passes, at every player count and with every option."""

import itertools
import json
import re
from random import Random

import msgspec
import pytest

from pbem.engine import Rules
from pbem.engine.contract.chance import Chance
from pbem.engine.contract.registry import house_components
from pbem.engine.language.choices import is_available, next_question, random_order
from pbem.engine.language.message import Refused
from pbem.engine.language.message_reader import read_message
from pbem.engine.play.events import Ended, Played, Replaced, Rewound, Sealed
from pbem.engine.play.match import Match
from pbem.engine.play.record import Record, decode_record, verify
from pbem.engine.play.simulation import PLAYERS, play_out, random_player
from pbem.engine.play.submitting import impose, miss_turn, submit
from pbem.engine.play.trial_runs import try_script
from tests.games.sampling import GAMES, NAMES, SETUPS, SETUPS_WITH_OPTIONS_SLOW, Setup, playthrough, setups_of


def send(match, seat, text):
    return submit(match, seat, read_message(match.rules, match.view(seat), text, names=NAMES[: match.rules.players]))


def answer(match, seat, text):
    """All that the seat is told of an order."""
    try:
        outcome = send(match, seat, f"preview\n{text}")
    except Refused as refused:
        return refused.refusal
    return outcome.played, outcome.draft and (outcome.draft.entries, outcome.draft.view, outcome.draft.ends_turn)


def orders_from_elsewhere(game, random, count):
    """Readable orders from other moments of the game, most of them illegal now."""
    return [mail.text for mail in random.choices(game.mails, k=count)]


def both_playthroughs(setup):
    return [playthrough(setup), *([playthrough(setup, skilled=True)] if not setup.options else [])]


@pytest.mark.parametrize("setup", SETUPS)
def test_play_ends_with_a_place_for_every_seat(setup):
    for game in both_playthroughs(setup):
        result = game.end.result()

        assert not game.end.turns()
        assert sorted(standing.seat for standing in result.standings) == list(range(setup.players))
        assert [standing.place for standing in result.standings] == sorted(s.place for s in result.standings)
        assert result.standings[0].place == 1
        assert all(len(row.points) == setup.players for row in result.breakdown)
        assert all(mail.before.result() is None for mail in game.mails)


@pytest.mark.parametrize("setup", SETUPS)
def test_pieces_are_conserved(setup):
    if setup.game.pieces is Rules.pieces:
        pytest.skip(f"{setup.game.title} does not count its pieces")
    for game in both_playthroughs(setup):
        at_first = setup.rules.pieces(game.mails[0].before.state)

        assert sum(at_first.values()) > 0
        for match in [*(mail.before for mail in game.mails), game.end]:
            assert setup.rules.pieces(match.state) == at_first


@pytest.mark.parametrize("setup", SETUPS)
def test_the_record_replays_to_the_same_state(setup):
    game, rules = playthrough(setup), setup.rules
    record = Record(
        rules=rules.slug,
        rules_version=rules.version,
        players=NAMES[: setup.players],
        options=dict(rules.options),
        seed=game.end.seed,
        events=[happening.event for mail in game.mails for happening in mail.outcome.happenings],
        components=json.loads(house_components(setup.game)),
        snapshot=json.loads(game.end.encode()),
    )

    assert verify(decode_record(record.encode())).encode() == game.end.encode()


@pytest.mark.parametrize("setup", SETUPS)
def test_a_snapshot_survives_encoding_and_plays_on_the_same(setup):
    game = playthrough(setup)
    for mail in game.sample(12):
        decoded = Match.decode(setup.rules, mail.before.seed, mail.before.encode())

        assert decoded.snapshot == mail.before.snapshot
        assert send(decoded, mail.seat, mail.text).happenings == mail.outcome.happenings
        assert isinstance(json.loads(msgspec.json.encode(decoded.view(mail.seat))), dict)


@pytest.mark.parametrize("setup", SETUPS)
def test_a_view_changes_neither_with_the_game_nor_by_being_used(setup):
    for number, mail in enumerate(playthrough(setup).sample(12)):
        match = mail.before.copy()
        view = match.view(mail.seat)
        before = msgspec.json.encode(view)

        random_player(match, mail.seat, Random(number), view)
        if number % 4 == 1:
            setup.rules.suggest(view)
        for text in ("preview\ndone", mail.text):
            submit(match, mail.seat, read_message(setup.rules, view, text), view=view)

        assert msgspec.json.encode(view) == before


def mutable_parts(value):
    if isinstance(value, msgspec.Struct):
        parts, is_mutable = msgspec.structs.astuple(value), not value.__struct_config__.frozen
    elif isinstance(value, list | tuple | dict):
        parts, is_mutable = value.values() if isinstance(value, dict) else value, not isinstance(value, tuple)
    else:
        return set()
    return ({id(value)} if is_mutable else set()).union(*map(mutable_parts, parts))


@pytest.mark.parametrize("setup", SETUPS_WITH_OPTIONS_SLOW)
def test_a_copy_of_a_game_shares_nothing_that_can_change(setup):
    for mail in playthrough(setup).sample(6):
        twin = mail.before.copy()

        assert twin.snapshot == mail.before.snapshot
        assert not mutable_parts(twin.snapshot) & mutable_parts(mail.before.snapshot)


@pytest.mark.parametrize("setup", SETUPS_WITH_OPTIONS_SLOW)
def test_a_lone_order_plays_as_its_trial_run_and_its_event_would(setup):
    compared = 0
    for mail in playthrough(setup).sample(30):
        for text in (mail.text, f"{mail.text}\nhold", f"{mail.text}\ndone"):
            script = read_message(setup.rules, mail.before.view(mail.seat), text).now
            if len(script.steps) != 1 or mail.outcome.queued or mail.before.turn_of(mail.seat).sealed:
                continue
            played, replayed = mail.before.copy(), mail.before.copy()

            event, entries = played.play_lone_step(mail.seat, script.steps[0], script, played.view(mail.seat))

            assert event == try_script(replayed, mail.seat, script).event()
            assert (entries, played.snapshot) == (replayed.apply(event), replayed.snapshot)
            compared += 1
    if not compared:
        pytest.skip(f"Every turn of {setup.rules.title} is sealed")


@pytest.mark.parametrize("setup", SETUPS)
def test_canonical_text_reads_back_in_any_position(setup):
    game, rules = playthrough(setup), setup.rules
    views = [game.mails[0].before.view(0), game.end.view(None)]
    for order in dict.fromkeys(order for mail in game.mails for order in mail.outcome.played):
        for view in views:
            assert read_message(rules, view, order).now.lines == [order]
        assert read_message(rules, views[0], f" - {order.upper()}. ").now.lines == [order]


@pytest.mark.parametrize("setup", SETUPS_WITH_OPTIONS_SLOW)
def test_whatever_the_form_offers_is_accepted(setup):
    random = Random(str(setup))
    for mail in playthrough(setup).sample(10):
        view = mail.before.view(mail.seat)
        for command in setup.rules.commands.values():
            if not is_available(command, view):
                assert random_order(command, view, random) is None
                continue
            answers = []
            while (step := next_question(command, view, answers)).choices:
                assert step.prompt
                assert all(choice.label for choice in step.choices)
                answers.append(random.choice(step.choices).answer)

            assert send(mail.before.copy(), mail.seat, step.text).played == [step.text]


@pytest.mark.parametrize("setup", SETUPS)
def test_ready_moves_hints_and_done_are_accepted(setup):
    rules = setup.rules
    for mail in playthrough(setup).sample(8):
        view, turn = mail.before.view(mail.seat), mail.before.turn_of(mail.seat)
        ready = [move.orders for move in rules.ready_moves(view)]

        assert rules.wanted(view)
        assert ready
        assert not any("\n" in orders for orders in ready)
        for orders in [*ready, rules.suggest(view), "done"]:
            match = mail.before.copy()
            outcome = send(match, mail.seat, orders)
            assert outcome.refusal is None
            assert match.encode() != mail.before.encode()
        assert turn not in match.owed()


@pytest.mark.parametrize("setup", SETUPS)
def test_a_refusal_or_a_preview_changes_nothing(setup):
    game, random, refusals = playthrough(setup), Random(str(setup)), 0
    for mail in game.sample(10):
        before = mail.before.encode()
        for text in orders_from_elsewhere(game, random, 6):
            match = mail.before.copy()
            answer(match, mail.seat, text)
            assert match.encode() == before
            try:
                send(match, mail.seat, f"{text}\n{text}")
            except Refused:
                refusals += 1
                assert match.encode() == before

    assert refusals


@pytest.mark.parametrize("setup", SETUPS)
def test_redealing_what_a_seat_cannot_see_changes_nothing_that_it_is_told(setup):
    game, rules, random, changed = playthrough(setup), setup.rules, Random(str(setup)), 0
    for number, mail in enumerate(game.sample(8)):
        for seat in {mail.seat, (mail.seat + 1) % setup.players}:
            redealt = mail.before.copy()
            rules.redeal(redealt.state, seat, Chance(f"redeal {number}"))
            redealt.seed = "another seed"
            changed += redealt.state != mail.before.state

            assert redealt.view(seat) == mail.before.view(seat)
            assert redealt.view(None) == mail.before.view(None)
            for text in [mail.text, "done", *orders_from_elsewhere(game, random, 4)]:
                assert answer(redealt, seat, text) == answer(mail.before, seat, text)
            if seat == mail.seat:
                assert rules.suggest(redealt.view(seat)) == rules.suggest(mail.before.view(seat))
            if seat == mail.seat and number == setup.players:  # once, as a search is dear
                strong = PLAYERS["strong"]
                assert strong(redealt, seat, random) == strong(mail.before, seat, random)

    assert changed


@pytest.mark.parametrize("game", GAMES)
def test_sealed_orders_give_the_same_result_in_any_order_of_arrival(game):
    rules, random, compared = Setup(game, game.player_counts[-1]).rules, Random(0), 0
    for number in range(60):
        match, _ = Match.start(rules, f"sealed {number}")
        for _ in play_out(match, [random_player] * rules.players, random):
            seats = [turn.seat for turn in match.owed() if turn.sealed]
            if len(seats) < 2 or match.snapshot.scripts:
                continue
            scripts = {seat: random_player(match, seat, random) for seat in seats}
            ends = set()
            for order in (seats, seats[::-1], random.sample(seats, len(seats))):
                copy = match.copy()
                for seat in order:
                    send(copy, seat, scripts[seat])
                for turn in [turn for turn in copy.owed() if turn in match.owed()]:  # asked again, as for an offer
                    send(copy, turn.seat, "done")
                ends.add(msgspec.json.encode(copy.snapshot, order="sorted"))

            assert len(ends) == 1
            compared += 1
        if compared >= 3:
            return
        if number >= 7 and not compared:
            pytest.skip(f"{game.title} had no sealed step with several seats")


@pytest.mark.parametrize("setup", SETUPS)
def test_a_game_of_missed_turns_ends(setup):
    match = playthrough(setup).sample(3)[1].before.copy()
    for _ in range(3000):
        if match.owed():
            miss_turn(match, match.owed()[0].seat)

    assert match.result()


@pytest.mark.parametrize("setup", SETUPS)
def test_a_seat_can_resign_at_any_time_and_the_game_still_ends(setup):
    random = Random(str(setup))
    for mail in playthrough(setup).sample(4)[1:]:
        match, seat = mail.before.copy(), random.choice([mail.seat, random.randrange(setup.players)])
        pieces = setup.rules.pieces(match.state)

        send(match, seat, "resign confirm")

        assert all(asked != seat for asked, _, _ in play_out(match, [random_player] * setup.players, random))
        assert match.result().standings[-1].seat == seat
        assert setup.rules.pieces(match.state) == pieces


@pytest.mark.parametrize("setup", SETUPS)
def test_a_game_can_be_ended_at_any_time_by_the_scores_as_they_stand(setup):
    for mail in playthrough(setup).sample(5):
        match = mail.before.copy()

        impose(match, Ended("Enough."))

        scores = [standing.score for standing in match.result().standings]
        assert len(scores) == setup.players
        assert scores == sorted(scores, reverse=True)
        assert (match.state, match.turns()) == (mail.before.state, ())


@pytest.mark.parametrize("setup", SETUPS)
def test_the_reshuffle_after_a_rewind_changes_only_what_nobody_has_seen(setup):
    changed = 0
    for mail in playthrough(setup).sample(4):
        match = mail.before.copy()

        match.apply(Rewound(0, "a new seed"))

        changed += match.state != mail.before.state
        assert setup.rules.pieces(match.state) == setup.rules.pieces(mail.before.state)
        assert all(match.view(seat) == mail.before.view(seat) for seat in range(setup.players))
    assert changed


@pytest.mark.parametrize("setup", SETUPS)
def test_a_new_holder_of_a_seat_can_always_play_on(setup):
    """Each game's own tests show that `clear_standing_orders` clears them."""
    random = Random(str(setup))
    for mail in playthrough(setup).sample(4)[1:]:
        match, seat = mail.before.copy(), random.choice([mail.seat, random.randrange(setup.players)])

        impose(match, Replaced(seat))

        assert seat not in match.snapshot.scripts.keys() | match.snapshot.queues.keys()
        for _ in itertools.islice(play_out(match, [random_player] * setup.players, random), 30):
            assert match.turns() or match.result()


@pytest.mark.parametrize("game", GAMES)
def test_every_command_gets_played(game):
    setups = setups_of(game)
    unplayed = {verb for setup in setups for verb in setup.rules.commands}
    mails = [mail for setup in setups for run in both_playthroughs(setup) for mail in run.mails]
    missed_chances = (
        send(mail.before.copy(), mail.seat, order)
        for number, mail in enumerate(mails)
        for verb in sorted(unplayed & mail.before.rules.commands.keys())
        if (order := random_order(mail.before.rules.commands[verb], mail.before.view(mail.seat), Random(number)))
    )
    more = (
        outcome
        for number, setup in zip(range(100), itertools.cycle(setups))
        for *_, outcome in play_out(Match.start(setup.rules, f"more {number}")[0], [random_player] * 6, Random(number))
    )
    for outcome in itertools.chain((mail.outcome for mail in mails), missed_chances, more):
        for event in (happening.event for happening in outcome.happenings):
            orders = event.orders if isinstance(event, Played) else event.script if isinstance(event, Sealed) else []
            unplayed -= {order.split()[0] for order in orders}
        if not unplayed:
            break

    assert not unplayed


@pytest.mark.parametrize("setup", SETUPS)
def test_each_command_has_an_example_that_reads(setup):
    view = playthrough(setup).end.view(0)
    for verb, command in setup.rules.commands.items():
        steps = read_message(setup.rules, view, command.example, names=NAMES[: setup.players]).now.steps

        assert [step.first.command.verb for step in steps] == [verb]
        assert re.match(rf"{verb}\b", command.usage)
