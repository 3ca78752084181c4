"""Mail that is a player's though it looks like a machine's, and the other way round."""

from datetime import timedelta

import pytest

from pbem.outbox import delivery
from pbem.outbox.models import Letter
from tests.inbox.reading.mails import multipart, part
from tests.mails import MAIN_ADDRESS, compose

LIST = {"List_Id": "<team.example.org>", "Precedence": "list"}


@pytest.fixture
def turn(club):
    club.start("Ann", "Ben", pace="none")
    return club.last("turn")


def test_a_move_through_a_group_address_is_played(club, turn):
    assert club.reply(turn, "take best", **LIST).kind == "receipt"


def test_if_the_group_put_its_own_address_as_the_sender_the_player_is_asked(club, turn):
    answer = club.reply(turn, "take best", "team@example.org", **LIST)

    assert (answer.kind, answer.to) == ("held", turn.to)


def test_a_list_post_without_a_token_is_not_answered(club, turn):
    assert club.send(compose(turn.to, MAIN_ADDRESS, "help", **LIST)) is None


def test_an_unmarked_absence_note_is_answered_only_twice(club, turn):
    note, answers = "Ég er ekki við fyrr en í maí og svara pósti þegar ég kem aftur.", [turn]
    while answers[-1] and len(answers) < 9:
        answers.append(club.reply(answers[-1], note))

    assert len(answers) == 4
    assert club.reply(turn, "take best").kind == "receipt"


def test_a_person_who_keeps_sending_the_same_prose_is_answered(club, clock, turn):
    prose, answers = "Ich verstehe leider nicht, was hier verlangt wird.", [turn]
    for _ in range(2):
        answers.append(club.reply(answers[-1], prose))
    assert club.reply(answers[-1], prose) is None

    assert (again := club.reply(answers[-1], prose))
    clock.shift(timedelta(minutes=2))
    assert club.reply(again, prose)


def test_the_same_words_may_make_move_after_move(club):
    club.start("Ann", "bot", pace="none")

    for _ in range(4):
        assert club.reply(club.last("turn"), "take best\nsay Good luck to everybody at this table")


@pytest.mark.parametrize("seen_as", ["<0107-abc@eu-west-1.amazonses.com>", "<0107-abc@mtasv.net>"])
def test_a_reply_without_its_token_is_found_by_the_providers_id(club, turn, seen_as):
    Letter.objects.filter(message_id=turn["Message-ID"]).update(provider_id="0107-abc")

    assert club.send(compose(turn.to, MAIN_ADDRESS, "take best", In_Reply_To=seen_as)).kind == "receipt"
    assert not club.json(turn)["your_turn"]


def test_a_spam_complaint_stops_unasked_mail_until_start(club, turn):
    parts = part("Feedback-Type: abuse", "message/feedback-report"), part(turn.raw, "message/rfc822")
    club.deliver(multipart(*parts, subtype="report; report-type=feedback-report", To=MAIN_ADDRESS))
    club.work()
    assert delivery.has_stopped(turn.to)

    assert club.reply(turn, "start")
    assert not delivery.has_stopped(turn.to)


def test_orders_that_were_refused_again_and_again_are_still_answered(club, turn):
    answer = turn
    for _ in range(4):
        answer = club.reply(answer, "buy T99 with B9 B9\nsay Good luck to everybody at this table")
        assert answer.kind == "refusal"
