"""A day turn sent with the night's mail, typed or built in the form."""

import json
from pathlib import Path

import lxml.html
import pytest

from pbem.engine.contract.chance import Chance
from pbem.engine.contract.steps import Condition
from pbem.engine.play.coming_turn import plan
from pbem.tables.models import Game as StoredGame
from pbem.tables.moves.notices import tell_players
from pbem.tables.moves.storing import store_position
from tests.driver import ANN, BEN, CY
from tests.games.tenby.positions import day, night

AHEAD = """days D26 D20
if D26:
take T05 right of S1 else take plain terrace right of S1
done
end
if D20 or D11:
take P01 new
hold
end"""


def test_blocks_wait_through_the_night_and_the_one_for_the_card_won_is_played():
    game = night()
    game.play(BEN, AHEAD)
    game.play(CY, "days D03")
    game.play(ANN, "days D11")
    assert game.town(BEN) == "S1"

    game.play(CY, "take T05 new")
    game.play(ANN, "done")

    assert (game.town(BEN), game.rings(BEN), game.state.round) == ("S1 ET1>", 2, 2)
    assert "queued" not in game.log(ANN)


def test_a_blocks_hold_keeps_the_turn_open_and_another_blocks_done_does_not_end_it():
    game = night()
    game.play(BEN, AHEAD)
    game.play(CY, "days D03")
    game.play(ANN, "days D26")

    game.play(CY, "done")

    assert (game.town(BEN), game.owed(), game.symbols()) == ("S1 / P01", [BEN], "P")


def test_blocks_outlast_a_second_question_at_night():
    game = night()
    game.play(BEN, "days D26; if not D26: take T05 new; done; end")
    game.play(ANN, "days D26")
    game.play(CY, "days D11")

    game.play(BEN, "days D03")

    assert (game.town(BEN), game.owed()) == ("S1 / T05", [CY])


@pytest.mark.parametrize(
    ("blocks", "told"),
    [
        ("if D26: take T05 new", "None of its blocks applies: “if D26: …”"),
        ("if D03: take T05 new; take L01 new; end", "L01 is not in the market"),
    ],
)
def test_blocks_that_cannot_be_played_lapse_whole_and_the_turn_is_asked_for(blocks, told):
    game = night()
    game.play(BEN, "days D11")
    game.play(CY, "days D20")

    game.play(ANN, f"days D03; {blocks}")

    assert (game.town(), game.owed(), game.match.snapshot.queues) == ("S1", [ANN], {})
    assert told in game.log(ANN)


def test_a_later_mail_replaces_the_blocks_but_a_keep_or_a_new_list_leaves_them():
    game = night()
    game.give_residents("", CY, offer="R01 R02")
    game.play(CY, "days D11; if D03: take P01 new; end")
    game.play(CY, "if D03: take T05 new; end")
    game.play(CY, "keep R02; days D03")

    game.play(BEN, "days D20")
    game.play(ANN, "days D26")

    assert game.town(CY) == "S1 / T05"


def test_blocks_sent_after_ones_day_are_not_kept_for_another_round():
    game = day()
    game.play(ANN, "done")

    assert "need your turn" in game.refused(ANN, "if D29: draw terrace auto").reason


def test_next_waits_past_the_night_for_the_following_day():
    game = day()
    game.play(ANN, "done; next; take plain terrace left of S1; done")
    game.play(BEN, "done")
    game.lay_days("D01 D02 D03")
    assert game.town() == "S1"

    game.pass_round()

    assert game.town() == "ET1 S1"


def test_day_orders_at_night_are_refused_with_the_way_to_send_them():
    assert "“if D26:” and “end”" in night().refused(BEN, "take T05 auto").reason


@pytest.mark.parametrize("arrivals", [(ANN, BEN), (BEN, ANN)])
def test_day_orders_after_a_list_wait_for_the_day_whoever_writes_last(arrivals):
    game = night("D03 D11 D20")
    mails = {ANN: "days D11", BEN: "days D03; take T05 new; done"}

    for seat in arrivals:
        game.play(seat, mails[seat])

    assert (game.town(BEN), game.owed()) == ("S1 / T05", [ANN])


def test_a_plan_is_the_same_whatever_the_seat_cannot_see():
    game = night()
    game.play(BEN, "days D26 D20 D11")
    redealt = game.match.copy()
    game.rules.redeal(redealt.state, ANN, Chance("redeal"))
    now, ahead = (game.read(ANN, text).now.steps for text in ("days D26", "draw pier auto; take T05 auto; resident"))

    plans = [plan(it, ANN, now=now, ahead=ahead, block=Condition(("D26",), "D26")) for it in (game.match, redealt)]

    assert plans[0] == plans[1]
    assert plans[0].view.me.gained == ("S1", "T05")


def test_a_plan_counts_the_rings_on_its_day_card():
    """TEN-11"""
    game = night()
    game.state.days[0].rings = 3

    planned = plan(game.match, BEN, block=Condition(("D03",), "D03")).view

    assert (planned.me.rings, planned.symbols, planned.my_day.card.id) == (3 + 2, ("terrace",), "D03")


@pytest.mark.parametrize(("number", "can_plan"), [(9, [True, True]), (10, [False, True])])
def test_there_is_no_plan_for_a_turn_after_the_last(number, can_plan):
    game = day()
    game.state.round = number

    assert [plan(game.match, seat) is not None for seat in (ANN, BEN)] == can_plan


@pytest.mark.slow
def test_a_recorded_game_takes_at_most_eleven_mails_from_each_of_three_players(club):
    recorded = json.loads(Path(__file__).with_name("orders_ahead.json").read_text(encoding="utf-8"))
    game = club.start("Ann", "Ben", "Cy", game="tenby", seed=recorded["seed"])

    for name, orders in recorded["mails"]:
        assert club.reply(club.last("turn", name), orders).kind != "refusal"

    game.refresh_from_db()
    assert {seat.name: seat.score for seat in game.seats.all()} == recorded["scores"]
    for name in recorded["scores"]:
        assert sum(sender == name for sender, _ in recorded["mails"]) <= 11
        assert club.last("result", name)


class Form:
    """A seat's page, used only by its buttons."""

    def __init__(self, club, position, seat):
        stored = club.start(*position.names, game="tenby")
        StoredGame.objects.filter(pk=stored.pk).update(seed=position.match.seed)
        stored.refresh_from_db()
        tell_players(stored, store_position(stored, position.match))
        self.club, self.game = club, stored
        self.link = f"/play/{stored.seats.get(index=seat).link_token}/"
        self.open(self.link)

    def open(self, address):
        self.page = lxml.html.fromstring(self.club.client.get(address).text)

    def tap(self, *labels):
        for label in labels:
            buttons = {it.text_content(): it.get("href") for it in self.page.xpath("//div[@class='choices']//a")}
            assert any(text.startswith(label) for text in buttons), (label, list(buttons))
            self.open(next(address for text, address in buttons.items() if text.startswith(label)))

    @property
    def draft(self):
        return self.page.xpath("//textarea")[0].text_content().strip().splitlines()

    def send(self):
        form = self.page.xpath("//form[.//textarea]")[0]
        self.club.client.post(self.link, dict(form.form_values()))
        self.club.work()
        self.open(self.link)
        return self.club.match(self.game)


def test_the_form_builds_a_ranking_with_blocks_and_fallbacks(club):
    form = Form(club, night(), ANN)

    form.tap("Choose a day card", "D26", "D11", "That is all")
    form.tap("Send orders ahead", "If I get D26", "Take a card", "T05", "At the right end")
    form.tap("Add a fallback", "Draw a card unseen", "The top terrace", "Put it where")
    form.tap("Draw two residents", "Take a card", "P01", "At the right end", "End that turn")
    form.tap("Plan for any case but D26", "Give up an action", "Pier", "Keep that turn open")

    assert form.draft == [
        "days D26 D11",
        "if D26:",
        "take T05 right of S1",
        "else draw terrace auto",
        "resident",
        "take P01 right of S1",
        "done",
        "else:",
        "ring pier",
        "hold",
    ]
    match = form.send()
    assert match.view(ANN).my_day.card.id == "D26"
    assert match.snapshot.queues[ANN].script[0] == "if D26: take T05 right of S1 else draw terrace auto"
    form.tap("Cancel my queued turn")
    assert not form.send().snapshot.queues


def test_the_form_knows_that_a_list_answers_the_night(club):
    form = Form(club, night(), CY)

    form.tap("Choose a day card", "D26", "That is all")

    assert "That finishes your turn" in form.page.text_content()
    assert "End my turn" not in form.page.text_content()


def test_the_form_builds_every_other_kind_of_order(club):
    position = day(town="S1 T01", rings=9)
    position.give_residents("", offer="R01 R18")
    form = Form(club, position, ANN)

    form.tap("Choose a resident", "R18", "Have my day cards chosen", "Most landmarks", "The lowest")
    form.tap("Take a card", "Whichever terrace", "Wherever", "Take a card", "A plain end pier", "As a new street")
    form.tap("Move a card", "T01", "Just before S1", "Give up an action", "Keep my turn open")
    form.tap("Buy an action", "The unseen top card", "The top pier", "Show it to me")
    assert form.draft == [
        "keep R18",
        "prefer landmark low",
        "take best terrace auto",
        "take plain pier new sea left",
        "move T01 before S1",
        "ring resident",
        "hold",
        "buy draw pier",
    ]
    form.send()
    form.tap("Place the card", "As a new street", "Reveal a card", "Landmark")
    form.send()
    form.tap("End my turn", "Send orders ahead", "Draw two residents")

    assert form.draft == ["done", "next", "resident"]
    assert form.send().snapshot.queues[ANN].script == ["resident"]


def queued_for_the_second_night(orders):
    """Ann ends her day and queues the orders. `{day}` in them is the second night's lowest card."""
    seen = day()
    seen.pass_round()
    game = day()
    game.play(ANN, f"done\nnext\n{orders.format(day=seen.days()[0])}")
    game.play(BEN, "done")
    return game, seen.days()


@pytest.mark.parametrize("orders", ["days {day}", "days {day}; done"])
def test_a_queued_day_card_is_chosen_as_the_night_begins(orders):
    game, days = queued_for_the_second_night(orders)

    assert (game.day_of(ANN), game.owed(), game.match.snapshot.queues) == (days[0], [BEN], {})
    assert f"Your queued turn was played: “days {days[0]}”" in game.log(ANN)


def test_a_queued_preference_answers_the_night_too():
    game, days = queued_for_the_second_night("prefer high")

    assert (game.day_of(ANN), game.owed()) == (days[-1], [BEN])


def test_what_follows_a_queued_day_card_waits_for_the_day():
    game, days = queued_for_the_second_night("days {day}\nif {day}: done")
    assert game.match.snapshot.queues[ANN].script == [f"if {days[0]}: done"]

    game.play(BEN, f"days {days[-1]}")

    assert (game.state.turn.seat, game.match.snapshot.queues) == (BEN, {})


def test_a_queued_day_card_that_is_not_on_offer_lapses_while_the_night_is_open():
    game, _ = queued_for_the_second_night("days D26")

    assert (game.owed(), game.match.snapshot.queues) == ([ANN, BEN], {})
    assert "not played. “days D26”: D26 is not among this round's day cards" in game.log(ANN)


def test_a_mail_says_that_a_waiting_queue_does_not_answer_the_open_turn(club):
    club.start("Ann", "Ben", game="tenby")

    letter = club.reply(club.last("turn", "Ann"), "next\ndraw terrace auto")

    assert all("this one still needs your answer" in part for part in (letter.text, letter.html))


def test_a_last_day_sent_ahead_stays_open_for_its_rings():
    game = night("D01 D29 D30", "T05 T01")
    game.state.round, game.state.players[ANN].rings = 10, 2

    game.play(ANN, "days D01; if D01: take T05 auto; take T01 auto; end")
    game.play(BEN, "days D30")

    assert (game.symbols(), game.rings(), game.owed()) == ("", 2, [ANN])
