"""The order in which mail leaves under the daily cap."""

import pytest
from django.core import mail as django_mail

from pbem.club.current import change_club
from pbem.leagues.draw import make_draw
from pbem.leagues.mail_outlook import mail_outlook
from pbem.ops.metrics import waiting_work
from pbem.outbox import pacing
from pbem.outbox.memos import Memo, queue_memo
from pbem.outbox.models import Letter
from pbem.outbox.sending import send_due_letters
from pbem.players.people import player_for
from tests.leagues.seasons import NAMES, add, new_league, person
from tests.mails import address

Priority = Letter.Priority


@pytest.fixture(autouse=True)
def cap_of_twenty(settings, clock):
    settings.PBEM_DAILY_MAIL_CAP = 20


def announce(count):
    for number in range(count):
        queue_memo(Memo(to=address(f"member{number}"), kind="league", subject="News", headline="News."))


def swept():
    send_due_letters()
    kinds = [mail.extra_headers["X-PBEM-Kind"] for mail in django_mail.outbox]
    django_mail.outbox.clear()
    return kinds


def kinds(mails):
    return [mail.kind for mail in mails]


def test_an_announcement_leaves_room_for_turns_and_turns_leave_room_for_answers(club):
    announce(30)
    assert len(club.work()) == 14

    for _ in range(6):
        club.start("Ann", "Ben", pace="none")
    assert kinds(club.mails[14:]) == ["turn"] * 5

    club.client.post("/signin/", {"address": address("Ann")})
    assert kinds(club.work()) == ["sign-in"]
    assert club.write("Ann", "help") is None
    assert pacing.cap_use().summary == (
        "20 of the 20 mails allowed in 24 hours have gone. The cap holds back 1 answer, 1 turn mail and 22 notices."
    )


def test_raising_the_cap_releases_held_mail_at_once_and_in_order(club, settings):
    announce(14)
    club.work()
    settings.PBEM_DAILY_MAIL_CAP = 14
    club.write("Stranger", "help")
    announce(1)
    club.start("Ann", "bot", pace="none", keep_seat_order=True)
    club.write("Ann", "nonsense")
    assert swept() == []
    assert pacing.cap_use().holds_turns
    assert waiting_work()["outbox"][0] == 0  # held mail is not taken for a stuck worker

    settings.PBEM_DAILY_MAIL_CAP = 100

    assert swept() == ["refusal", "turn", "league", "receipt"]
    assert pacing.cap_use().held == {}


def test_strangers_have_a_small_share_and_their_backlog_is_not_kept_for_ever(club):
    answers = [club.write(f"Stranger{number}", "help") for number in range(7)]
    assert [answer is not None for answer in answers] == [True] * 2 + [False] * 5
    assert not pacing.cap_use().holds_turns

    add(new_league(), "Guest", have_agreed=False)
    assert kinds(club.work()) == ["invitation"]
    assert club.write("Guest", "help")
    assert club.write(player_for(address("Ann")).name, "help")

    assert len(club.wait(hours=25)) == 2
    club.clock.shift(24 * 3600)
    pacing.drop_stale_mail_to_strangers()
    assert club.work() == []


def test_other_mail_that_has_waited_half_a_day_gets_more_room_and_none_is_lost(club):
    announce(25)
    assert len(swept()) == 14
    assert pacing.cap_use().held == {Priority.OTHER: 11}

    assert len(club.wait(hours=12)) == 3
    assert len(club.wait(hours=13)) == 8


def test_a_reminder_ranks_as_a_turn_and_its_clock_waits_for_it(club, settings):
    game = club.start("Ann", "Ben", pace="2h")
    announce(14)
    club.work()
    assert kinds(club.wait(hours=2)) == ["reminder"]

    settings.PBEM_DAILY_MAIL_CAP = 1
    game = club.start("Cy", "Di", pace="2h")
    club.wait(hours=7)
    assert game.owed_turns()[0].awaits_mail


def test_a_seasons_preview_compares_its_mail_with_the_cap(club, settings):
    season = new_league(pace="24h")
    add(season, *NAMES[:8])
    club.client.force_login(person("Olga"))

    def preview(cap):
        settings.PBEM_DAILY_MAIL_CAP = cap
        return club.client.get(f"/admin/leagues/season/{season.pk}/start/").text

    daily = mail_outlook(make_draw(season)).daily
    assert "mailbox may send" not in preview(0) + preview(2 * daily)
    assert "would often wait" in preview(daily * 5 // 4)
    assert f"about {daily} mails a day, and the mailbox may send {daily}. Turn mails would wait" in preview(daily)

    with_advice = preview(daily)
    change_club(sends_receipts=False)
    thrifty = mail_outlook(make_draw(season)).daily
    assert thrifty < 0.65 * daily
    assert f"it needs about {thrifty}." in with_advice
