"""Receipts turned off, and turn mail that waits while the seat's page is open."""

from collections import Counter

import pytest

from pbem.club.current import change_club
from pbem.inbox.language.request_reader import request_in
from pbem.leagues.running import start_season
from pbem.players.models import Player
from pbem.tables.models import Turn
from tests.leagues.seasons import add, new_league, person, sweep
from tests.mails import address, reply_to
from tests.tables.mail.counting import count_a_game


@pytest.fixture
def thrifty(club, clock):
    change_club(sends_receipts=False)
    return club


def told(mails):
    return [(mail.kind, mail.to.partition("@")[0]) for mail in mails]


def duel(club, **keywords):
    club.start("Ann", "Ben", keep_seat_order=True, **keywords)
    first = club.last("turn")
    return first, "ben" if first.to == address("Ann") else "ann"


@pytest.mark.parametrize("orders", ["take best", "Hi,\ntake best\nThanks", "take best\nsay good luck"])
def test_orders_played_as_written_get_no_receipt(thrifty, orders):
    first, rival = duel(thrifty)

    assert thrifty.reply(first, orders) is None
    assert told(thrifty.mails[1:]) == [("turn", rival)]


@pytest.mark.parametrize(
    ("orders", "kind"),
    [
        ("take purple 99", "refusal"),
        ("I'll take the best card please", "receipt"),
        ("take best\nhow do I score?", "receipt"),
        ("take best\nboard", "receipt"),
        ("take best\nGood luck everyone, this will be fun!", "receipt"),
        ("preview\ntake best", "turn"),
        ("say hello", "turn"),
    ],
)
def test_an_answer_with_anything_to_say_still_comes(thrifty, orders, kind):
    first, _ = duel(thrifty)

    assert thrifty.reply(first, orders).kind == kind


def test_a_players_own_choice_wins_over_the_clubs(club):
    first, _ = duel(club)
    club.reply(club.reply(first, "No more receipts, please."), "confirm")
    assert club.reply(first, "take best") is None

    change_club(sends_receipts=False)
    second = club.last("turn")
    club.client.force_login(Player.objects.get(email=second.to))
    club.client.post("/settings/", {"name": "Same", "timezone": "UTC"})  # the box was ticked, and is not now
    assert club.reply(second, "take best").kind == "receipt"


def test_receipts_are_asked_for_in_plain_words():
    off = ["receipts off", "Turn off receipts", "turn my receipts off", "Don't send me receipts", "no receipts thanks"]
    off += ["stop sending me receipts", "I don't want receipts any more"]
    on = ["receipts on", "Turn receipts back on", "please send me receipts again", "I want receipts"]

    assert [request_in(line).argument for line in off + on] == ["off"] * len(off) + ["on"] * len(on)
    assert [request_in(line) for line in ("Receipt", "my receipts", "Your receipt is attached")] == [None] * 3


def test_a_reply_to_a_digest_is_answered_only_if_there_is_something_to_say(thrifty):
    games = [thrifty.start("Ann", "Ben", game="tenby") for _ in range(2)]
    orders = [thrifty.suggestion(mail) for mail in thrifty.mails if mail.to == address("Ann")]
    thrifty.reply(thrifty.write("Ann", "digest 13"), "confirm")
    [digest] = thrifty.wait(hours=1)

    assert thrifty.reply(digest, f"game {games[0].pk}:\n{orders[0]}") is None
    assert thrifty.reply(digest, f"game {games[0].pk}:\n{orders[0]}\ngame {games[1].pk}: days 99")


def report_open(club, name):
    link = f"/play/{person(name).seats.get().link_token}/"
    assert club.client.post(f"{link}?open").status_code == 204
    return link


def test_turn_mail_waits_for_an_open_page_and_then_comes_with_a_full_clock(thrifty):
    first, rival = duel(thrifty)
    report_open(thrifty, rival)

    thrifty.reply(first, "take best")
    assert thrifty.mails[1:] + thrifty.wait(minutes=4) == []
    report_open(thrifty, rival)  # left open on a desk

    [turn] = thrifty.wait(minutes=1)
    assert told([turn]) == [("turn", rival)]
    assert "9 January, 12:05" in turn.words


def test_turn_mail_is_dropped_if_they_move_on_the_page(thrifty):
    first, rival = duel(thrifty)
    link = report_open(thrifty, rival)
    thrifty.reply(first, "take best")

    thrifty.client.post(link, {"turn": Turn.objects.last().pk, "orders": "take best"})
    thrifty.wait(minutes=10)

    assert [mail.to for mail in thrifty.mails] == [first.to] * 2


def test_mail_comes_at_once_after_a_page_was_closed_and_for_programs(thrifty):
    first, rival = duel(thrifty)
    link = report_open(thrifty, rival)
    thrifty.wait(minutes=2)
    thrifty.client.get(link)  # as a mail scanner would
    thrifty.client.post(link, {"orders": "status"}, content_type="application/json")

    thrifty.reply(first, "take best")

    assert told(thrifty.mails[1:]) == [("turn", rival)]


def test_a_practice_game_played_on_the_page_sends_its_first_turn_and_its_result(club, clock):
    club.start("Ann", "bot", game="tenby", pace="none", keep_seat_order=True)
    first = club.last("turn")
    while (seat := club.json(first))["status"] == "running":
        club.client.post(first.link, {"turn": seat["turn"], "orders": seat["suggestion"]})
        club.wait(minutes=1)
    club.wait(minutes=10)

    assert [mail.kind for mail in club.mails] == ["turn", "result"]


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["granada", "tenby", "gilded-realms", "grinivil"])
def test_a_four_seat_game_costs_little_more_than_a_mail_for_each_time_of_asking(thrifty, rules):
    asked, _, kinds = count_a_game(thrifty, rules)

    assert kinds["turn"] == asked
    assert kinds.total() <= 1.15 * asked, kinds


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["granada", "tenby", "gilded-realms", "grinivil"])
def test_forty_members_are_invited_and_start_a_season_in_under_200_mails(thrifty, settings, rules):
    settings.PBEM_DAILY_MAIL_CAP, season = 450, new_league()
    season.league.games.update(rules=rules)
    add(season, *(f"Member{number}" for number in range(40)), have_agreed=False, divisions=4)
    for invitation in thrifty.work():
        thrifty.deliver(reply_to(invitation, "accept"))
    thrifty.work()

    start_season(season, by=person("Olga"))
    sweep()
    thrifty.work()
    thrifty.wait(minutes=1)

    owed = Turn.objects.filter(is_owed=True)
    assert len({turn.seat.game_id for turn in owed}) == 40
    assert not owed.filter(awaits_mail=True).exists()  # each has been told
    assert len(thrifty.mails) < 200, Counter(mail.kind for mail in thrifty.mails)
