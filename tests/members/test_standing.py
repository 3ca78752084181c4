import json

import pytest

from pbem.club.current import change_club
from pbem.engine.contract.registry import SetupError
from pbem.leagues import entries
from pbem.leagues.models import Entry
from pbem.leagues.roster import Entrant
from pbem.members.joining import Prospect, invite_people
from pbem.members.standing import end_suspensions, shut_out
from pbem.players.models import BarredMailbox, Player
from pbem.players.people import make_admin
from pbem.tables.admin import repairs
from pbem.tables.models import Game, Seat
from pbem.tables.seats.halting import release_mended_games
from tests.leagues.seasons import add, entry, new_league, person, staff, started
from tests.mails import MAIN_ADDRESS, address, compose
from tests.members.conftest import ask, browser_of, member


def page_of(player, act="change"):
    return f"/admin/members/member/{player.pk}/{act}/"


def test_a_removed_member_loses_every_seat_and_every_way_in(club, host):
    change_club(chosen_gate="anyone")
    running, over = club.start("Ann", "Ben", "Cy"), club.start("Ann", "Ben")
    repairs.cancel(over, by=None, reason="Enough.")
    club.work()
    result, ben = club.last("result", "Ben"), member("Ben")
    earlier = next(mail for mail in club.mails if mail.to == ben.email)
    ask(club, "Ben", "new granada open")
    ask(club, "Cy", "new granada Ben")
    invitation, question, browser = club.last("invitation"), club.write("Ben", "practice tenby"), browser_of(ben)

    host.post(page_of(ben, "remove"), {"reason": "Rudeness."})

    told = [mail for mail in club.work() if mail.to == ben.email]
    assert len(told) == 1
    assert "Rudeness." in told[0].words
    assert not any("Rudeness" in mail.text for mail in club.mails if mail.to != ben.email)
    assert running.seats.filter(is_vacant=True, player=None).count() == 1
    assert any("Ben cannot come" in mail.words for mail in club.mails)
    for letter, text in ((earlier, "take best"), (result, "say boo"), (invitation, "accept"), (question, "confirm")):
        assert club.reply(letter, text).kind == "refusal", text
    for text in ("signup", "new granada bot", f"takeover {running.pk}", "help", "Let me back in, I beg you"):
        assert "removed from the club" in club.write("Ben", text).words
    assert club.client.get(result.link).status_code == club.client.get(earlier.link).status_code == 404
    assert browser.get("/settings/").status_code == 302
    club.client.post("/signin/", {"address": ben.email})
    assert club.work() == []
    assert "Join Ben" not in club.write("Hal", "tables").words
    assert "may not send" in ask(club, "Ann", "new granada ben@example.org").words
    with pytest.raises(SetupError, match="Ben is removed"):
        club.start("Ann", "Ben")


def test_a_removed_member_keeps_their_rights_to_their_data_but_no_way_back_in(club):
    change_club(chosen_gate="anyone")
    shut_out(member("Ben"), "Rudeness.", until=None)

    assert "may not join" in club.send(compose("ben+new@example.org", MAIN_ADDRESS, "signup")).words
    (file,) = ask(club, "Ben", "my data").message.iter_attachments()
    assert json.loads(file.get_content())["player"]["standing_reason"] == "Rudeness."
    ask(club, "Ben", "delete account")

    assert Player.objects.values_list("name", "standing_reason").get() == ("Former player", "")
    assert "ben" not in str(list(BarredMailbox.objects.values()))
    assert "may not join" in club.write("Ben", "signup").words
    assert invite_people([Entrant(1, address("Ben"))], by=None, have_agreed=True) == [Prospect.NEW]
    assert club.write("Ben", "tables").kind == "receipt"


def test_a_suspension_ends_on_its_day_and_the_member_can_write_to_the_hosts_meanwhile(club, clock, host):
    ben = member("Ben")
    assert "after today" in host.post(page_of(ben, "suspend"), {"reason": "Late.", "until": "2031-01-06"}).text
    host.post(page_of(ben, "suspend"), {"reason": "Late.", "until": "2031-01-09"})
    (notice,) = club.work()

    assert "suspended until 9 January 2031" in notice.words
    club.reply(notice, "I was in hospital, I am sorry.")
    assert "in hospital" in club.last("message", "Hal").words
    club.wait(days=2)
    end_suspensions()
    assert club.write("Ben", "tables").kind == "refusal"
    club.wait(days=1)
    end_suspensions()
    assert "a member again" in club.work()[0].words
    assert club.write("Ben", "tables").kind == "receipt"


@pytest.mark.slow
def test_a_removed_members_league_games_go_to_whoever_waits(club, host):
    season, coming = started(players=2, table_size=2), new_league("Coming")
    leaving = season.entries.filter(state="confirmed").exclude(player__is_staff=True).first().player
    add(coming, leaving.name)
    entries.enrol(season, address("Wil"), "Wil", has_agreed=True)
    games = set(Game.objects.filter(seats__player=leaving))

    host.post(page_of(leaving, "remove"), {"reason": "Rudeness."})

    assert games
    assert set(Game.objects.filter(seats__player=person("Wil"))) == games
    assert entry(coming, leaving.name).state == Entry.State.DECLINED
    assert "Rudeness" not in club.client.get(f"/leagues/{season.league.slug}/1/").text
    assert "not a member" in club.client.post(f"/entry/{entry(coming, leaving.name).token}/").text
    host.post(page_of(leaving), {"act": "let back in"})
    assert "You have a place" in club.client.post(f"/entry/{entry(coming, leaving.name).token}/", {"again": 1}).text


@pytest.mark.slow
def test_a_seat_in_a_halted_game_is_handed_on_once_the_game_goes_on(club):
    game = club.start("Ann", "Ben")
    Game.objects.update(rules_version=99, fault="No such version.")
    shut_out(member("Ben"), "Rudeness.", until=None)
    assert Seat.objects.filter(player=member("Ben")).exists()

    Game.objects.update(rules_version=game.rules_version)
    release_mended_games()

    assert not Seat.objects.filter(player=member("Ben")).exists()


def test_a_co_host_is_told_and_the_last_host_cannot_step_down_in_any_way(club, hal, host):
    ann, inline = member("Ann"), {"addresses-TOTAL_FORMS": 0, "addresses-INITIAL_FORMS": 0}
    as_player = f"/admin/players/player/{hal.pk}/change/"

    refusals = [
        host.post(page_of(hal), {"act": "step down"}, follow=True).text,
        host.post(as_player, {"name": "Hal", "write_to": hal.email, "is_staff": "on", **inline}).text,
        host.post(as_player, {"name": "Hal", "write_to": hal.email, "is_superuser": "on", **inline}).text,
        host.post("/settings/", {"delete": "", "sure": "on"}).text,
        ask(club, "Hal", "delete account").words,
    ]
    assert all("only host" in refusal for refusal in refusals)
    assert "is a host" in host.post(page_of(hal, "remove"), {"reason": "No."}).text

    host.post(page_of(ann), {"act": "make host"})
    (told,) = club.work()
    assert told.to == ann.email
    assert "/password/" in told.text
    assert host.post(page_of(hal), {"act": "step down"}, follow=True).status_code == 200
    assert list(Player.objects.filter(is_staff=True)) == [ann]


def test_only_hosts_open_the_members_pages(club):
    browser, ben = browser_of(staff("Olga")), member("Ben")
    pages = ["/admin/members/member/", "/admin/members/clubinvitation/", "/admin/members/member/invite/"]
    pages += ["/admin/members/member/write/", *(page_of(ben, act) for act in ("change", "suspend", "remove"))]

    for page in pages:
        assert browser.get(page).status_code == browser.post(page, {"act": "make host"}).status_code == 403, page


def test_the_command_line_can_make_a_removed_member_a_host(club):
    shut_out(member("Ben"), "A coup.", until=None)

    assert browser_of(make_admin(address("Ben"))).get("/admin/").status_code == 200
