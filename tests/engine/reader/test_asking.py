"""Mails that must not be played as they stand, and the readings that are offered for them."""

import json
from functools import cache

import pytest

from pbem.engine.language.message import Refused
from tests.engine.reader.corpus import FOLDER, Table

POSITIONS = {
    "money": 2,  # Granada, with B2 and O3 on display
    "bath": 1,  # Granada, where T29 can be paid for exactly
    "night": 8,  # Tenby, with R01 or R17 to keep
    "quest": 16,  # The Gilded Realms, with q8 or q11 to keep
    "round": 18,  # The Gilded Realms, with a field, a quarry and a water mill in hand
    "town": 28,  # Grinivil, where the cafe at I4a lacks one floor
    "families": 30,  # Grinivil, with two families on display
}


@cache
def table(name):
    return Table(json.loads((FOLDER / "ninth.json").read_text("utf-8"))[POSITIONS[name]])


def offered(name, text):
    with pytest.raises(Refused) as refused:
        table(name).read(text)
    return refused.value.refusal.readings


def is_offered(name, text, orders):
    return table(name).effect(orders) in [table(name).effect(reading.orders) for reading in offered(name, text)]


@pytest.mark.parametrize(
    ("name", "text", "orders"),
    [
        ("money", "take the blue 2. went for the orange 3 as well", "take B2 O3"),
        ("money", "take B2. I've taken the orange 3 with it.", "take B2 O3"),
        ("money", "take B2. Wouldn't say no to the orange 3.", "take B2 O3"),
        ("money", "take B2. Should probably grab the orange 3 too", "take B2 O3"),
        ("money", "Took the green 7", "take G7"),
        ("bath", "buy T29 and build it at 1,1. I won't need the extra action.", "buy T29; build T29 at 1,1; pass"),
        ("night", "days D21. Kept R17.", "days D21; keep R17"),
        ("round", "build field. I won't need the mill", "build field; discard c30"),
        ("round", "build field. Mill not needed.", "build field; discard c30"),
        ("round", "build field. Don't throw away the mill.", "build field; keep c30"),
        ("round", "build field. Mustn't forget to defend.", "build field; defend"),
        ("round", "build field. Built the quarry as well.", "build field; build quarry"),
        ("town", "build I4a. I've paved S3.", "build I4a; and road S3"),
        ("town", "start an auction. I won't go over 12.", "auction bid 12"),
    ],
)
def test_an_order_worded_as_a_denial_or_in_the_past_is_asked_about(name, text, orders):
    assert is_offered(name, text, orders)


@pytest.mark.parametrize(
    "remark",
    [
        "Eli took the orange 3 as well.",
        "I took the orange 3 last turn.",
        "I should have taken the orange 3.",
        "I didn't take the orange 3.",
        "I can't afford the school.",
    ],
)
def test_a_remark_on_others_or_on_another_time_blocks_nothing(remark):
    assert table("money").read(f"take B2. {remark}").now.lines == ["take B2"]


@pytest.mark.parametrize("reason", [" to save up for T49", ". I need to save for T49", ", since I must save for T49"])
def test_a_reason_sets_no_standing_order(reason):
    assert table("money").read(f"take the blue 2{reason}").now.lines == ["take B2"]


def test_a_reason_that_speaks_of_later_turns_is_asked_about():
    assert is_offered("round", "build field. I need gold if there's a boon", "build field; boon gold")


@pytest.mark.parametrize(
    ("name", "text", "orders"),
    [
        ("money", "snarf the green 7", "take G7"),
        ("night", "D23, or ideally D21", "days D21 D23"),
        ("round", "build the field, quarry built", "build field; build quarry"),
        ("town", "build I4a. Paved S3 too.", "build I4a; and road S3"),
        ("town", "zorp I6", "explore I6"),
    ],
)
def test_the_readings_that_account_for_most_words_are_offered(name, text, orders):
    assert is_offered(name, text, orders)


@pytest.mark.parametrize(
    ("name", "text", "orders", "label"),
    [
        ("night", "the card with two terraces", "days D21", "D21 (terrace, terrace,\xa0landmark)"),
        ("quest", "Torn between q8 and q11", "quest q11", "Goal: every province at level 1."),
        ("families", "one of the families", "take R17", "R17 (Family), needs 3 trees and grocer within 3"),
    ],
)
def test_readings_that_would_log_the_same_are_told_apart_by_what_they_choose(name, text, orders, label):
    labels = {one.orders: one.label for one in offered(name, text)}

    assert label in labels[orders]
    assert len(set(labels.values())) == len(labels) > 1


@pytest.mark.parametrize(
    ("name", "text", "unwanted"),
    [
        ("night", "any day except 21", "D21"),
        ("night", "anything but D21 or D23", "D23"),
        ("money", "take anything other than the green 7", "G7"),
        ("quest", "anything but the Iron March", "iron"),
        ("round", "build anything except the quarry", "quarry"),
        ("town", "explore anywhere but I6", "I6"),
        ("families", "take any resident apart from R17", "R17"),
    ],
)
def test_what_a_player_rules_out_is_never_offered(name, text, unwanted):
    assert [one.orders for one in offered(name, text) if unwanted in one.orders] == []


def test_whoever_only_rules_something_out_is_asked_for_a_choice():
    with pytest.raises(Refused) as refused:
        table("quest").read("anything but the Iron March")

    assert "Name what you do want" in refused.value.refusal.reason


def test_a_reading_that_does_without_a_clause_says_so():
    labels = {one.orders: one.label for one in offered("money", "take B2\nTwo exact buys in a row")}

    assert "It leaves out “" in labels["take B2"]


@pytest.mark.parametrize("order", ["Subsidy.", "subsidy!", "subsidy please"])
def test_an_exact_order_with_marks_round_it_stands_beside_plain_words(order):
    message = table("town").read(f"{order}\nAsk me about auctions from now on")

    assert message.now.lines == ["subsidy", "auto auction ask"]


@pytest.mark.parametrize(
    ("name", "text", "orders"),
    [
        ("town", "Let's get A3 paved", ["road A3"]),
        ("money", "take B2. Wake me when I have enough for T49", ["take B2", "save for T49"]),
    ],
)
def test_an_order_that_only_looks_like_a_remark_is_played(name, text, orders):
    assert table(name).read(text).now.lines == orders


def test_a_clear_order_that_is_illegal_gets_its_rule_and_the_mended_mail_and_no_guess():
    with pytest.raises(Refused) as refused:
        table("round").read("Defend, and a caravan of nine supplies")

    refusal = refused.value.refusal
    assert ("GIL-" in refusal.reason, refusal.mended.orders, refusal.readings) == (True, "defend", [])
