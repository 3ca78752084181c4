import re
from datetime import timedelta

import time_machine
from django.utils import timezone

from pbem.leagues.entries import send_reminders
from pbem.leagues.letters import send_schedule
from pbem.leagues.models import Entry
from pbem.leagues.running import start_season
from pbem.players.models import Player
from pbem.players.privacy import close_account
from tests.leagues.seasons import add, entry, league_mail, new_league, person, started
from tests.mails import reply_to


def invited(club, *names, **settings):
    season = new_league(**settings)
    add(season, *names, have_agreed=False)
    club.work()
    return season


def test_an_invitation_publishes_the_terms_and_is_answered_by_reply(club):
    season = invited(club, "Ann", "Ben")
    assert "are decided by the scores as they stand" in club.last("invitation", "Ann").words
    assert not Player.objects.filter(name="Ann").exists()

    assert club.reply(club.last("invitation", "Ann"), "Who else plays?").kind == "refusal"
    assert "You have a place" in club.reply(club.last("refusal", "Ann"), "Yes please").words
    club.reply(club.last("invitation", "Ben"), "decline")

    assert (entry(season, "Ann").state, entry(season, "Ann").player.name) == ("confirmed", "Ann")
    assert (entry(season, "Ben").state, entry(season, "Ben").player) == ("declined", None)


def test_the_link_confirms_only_on_a_post(club):
    season = invited(club, "Ann")
    page = re.search(r"/entry/\w+/", club.last("invitation").text)[0]

    assert "Count me in" in club.client.get(page).text
    assert entry(season, "Ann").state == "invited"
    assert "You have a place" in club.client.post(page).text
    assert entry(season, "Ann").state == "confirmed"


def test_the_silent_are_reminded_twice_and_the_late_wait(club):
    season = invited(club, "Ann", "Ben", "Cy", "Di")
    club.reply(club.last("invitation", "Ann"), "accept")
    club.reply(club.last("invitation", "Ben"), "accept")
    club.reply(club.last("invitation", "Cy"), "no")
    reminded, now = [], timezone.now()

    for days in range(1, 9):
        with time_machine.travel(now + timedelta(days=days, hours=1)):
            send_reminders()
            send_reminders()
            reminded += [(days, mail.to) for mail in club.work()]
    with time_machine.travel(now + timedelta(days=8, hours=2)):
        assert "number 1 on the waiting list" in club.reply(club.last("invitation", "Di"), "accept").words
        start_season(season, by=person("Olga"))

    assert reminded == [(4, "di@example.org"), (6, "di@example.org")]
    assert {name for fixture in season.fixtures() for name in fixture.game.names()} == {"Ann", "Ben"}


def test_somebody_invited_after_the_deadline_is_not_late(club):
    season = invited(club, "Ann")
    with time_machine.travel(timezone.now() + timedelta(days=9)):
        add(season, "Ben", have_agreed=False)
        [invitation] = club.work()

        assert "answer by" not in invitation.words
        assert "You have a place" in club.reply(invitation, "accept").words


def test_a_place_that_comes_free_goes_to_the_first_who_waits(club):
    season = invited(club, "Ann", "Ben", "Cy", "Di")
    season.capacity = 2
    season.save()
    for name in ("Ann", "Ben", "Di", "Cy"):
        club.reply(club.last("invitation", name), "accept")

    club.reply(club.last("invitation", "Ann"), "withdraw")

    assert [entry(season, name).state for name in ("Di", "Cy")] == ["confirmed", "waiting"]
    assert "A place has come free" in club.last(to="Di")["Subject"]


def test_a_stranger_signs_up_by_mail_after_confirming(club):
    season = new_league(is_open=True)

    question = club.write("Ann", "Join league Club")
    assert not season.entries.exists()

    assert "You have a place in Club, season 1" in club.reply(question, "confirm").words
    assert "not taking part" in club.reply(club.write("Ann", "leave league club"), "confirm").words


def test_a_closed_league_takes_no_sign_ups(club):
    season = new_league()
    person("Ben")

    assert "by invitation" in club.write("Ann", "join league club").words
    assert "by invitation" in club.reply(club.write("Ben", "join league club"), "confirm").words
    assert "by invitation" in club.client.post("/leagues/club/1/", {"name": "Ann", "address": "ann@example.org"}).text
    assert not season.entries.exists()


def test_signing_up_on_the_web_sends_one_mail_and_counts_once_confirmed(club):
    season = new_league(is_open=True)
    assert "is not a mail address" in club.client.post("/leagues/club/1/", {"name": "Ann", "address": "ann"}).text

    for _ in range(3):
        club.client.post("/leagues/club/1/", {"name": "Annie", "address": "Ann@example.org"})
    [mail] = club.work()
    assert "Annie" not in mail.text + club.client.get("/leagues/club/1/").text

    club.reply(mail, "accept")
    assert "Annie" in club.client.get("/leagues/club/1/").text
    assert entry(season, "Ann").state == "confirmed"


def test_withdrawing_by_mail_from_a_running_season_asks_first(club):
    season = started()
    add(season, "Zed")
    league_mail(club)

    send_schedule(entry(season, "Ann"))
    club.work()
    question = club.reply(club.last("league", "Ann"), "Withdraw")
    assert entry(season, "Ann").state == "confirmed"
    club.deliver(reply_to(question, "confirm"))
    league_mail(club)

    assert [entry(season, name).state for name in ("Ann", "Zed")] == ["withdrawn", "confirmed"]
    assert "Zed takes over" in club.last("league", "Olga").words


def test_a_closed_account_leaves_no_name_or_address_in_the_league(club):
    season = started()
    club.client.force_login(person("Olga"))
    club.client.post(
        f"/admin/leagues/season/{season.pk}/penalty/{entry(season, 'Ann').pk}/", {"points": 1, "reason": "Late"}
    )

    close_account(person("Ann"))

    page = club.client.get(f"/admin/leagues/season/{season.pk}/change/").text
    assert "Took 1 point from Former player" in page
    assert "Ann" not in page
    assert not Entry.objects.filter(address__contains="ann").exists()


def test_a_rosters_preview_says_who_keeps_their_division(club):
    season = new_league()
    add(season, "Ann")
    season.entries.update(division=season.divisions.get())
    club.client.force_login(person("Olga"))

    typed = "Name,Email,Division\nAnn,ann@example.org,2\nBen,ben@example.org,2"
    page = club.client.post(f"/admin/leagues/season/{season.pk}/import/", {"typed": typed}).text

    assert page.count("stays in Division 1") == 1
