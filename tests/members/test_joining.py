import re
from io import StringIO

import lxml.html
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client

from pbem.club.current import change_club
from pbem.leagues.roster import Entrant
from pbem.members.joining import Prospect, delete_old_invitations, invite_people
from pbem.members.models import ClubInvitation
from pbem.members.standing import shut_out
from pbem.ops.setup.club_questions import ask_about_the_club
from pbem.outbox.models import Letter
from pbem.players.models import Player
from pbem.players.people import player_for
from pbem.players.privacy import close_account, data_of
from tests.leagues.seasons import new_league, staff
from tests.mails import address
from tests.members.conftest import ask, browser_of, hidden, member

INVITE = "/admin/members/member/invite/"
ROSTER = "Our club\n\nVorname;Nachname;E-Mail\nZoë;Öz;ZOE@example.org\nHal;H;hal@example.org\n".encode("cp1252")


def invited(club, name="Ivy"):
    invite_people([Entrant(1, address(name), name)], by=None)
    (invitation,) = club.work()
    return invitation


def test_a_host_invites_a_roster_after_a_preview_and_a_reply_makes_a_member(club, host):
    change_club(name="Knights", welcome="We meet on Tuesdays.", time_zone="Europe/Berlin", chosen_gate="hosts")

    preview = host.post(INVITE, {"file": SimpleUploadedFile("club.csv", ROSTER)})
    assert "Is a member already" in preview.text
    assert club.work() == []
    assert "Zoë Öz" in host.post(INVITE, {"upload": hidden(preview, "upload"), "encoding": "cp1252"}).text
    host.post(INVITE, {"previewed": hidden(preview, "previewed")})
    (invitation,) = club.work()

    assert (invitation.to, invitation["Subject"]) == ("zoe@example.org", "Hal invites you to Knights")
    assert "We meet on Tuesdays." in invitation.words
    assert "answer your invitation first" in club.write("Zoe", "tables").words
    assert "Welcome to Knights" in club.reply(invitation, "I'm in, thanks!").words
    zoe = Player.objects.get(email="zoe@example.org")
    assert (zoe.name, zoe.time_zone) == ("Zoë Öz", "Europe/Berlin")
    assert "Hal" in club.reply(invitation, "members").words


def test_an_invitee_can_ask_the_host_first_and_then_join_in_their_own_words(club, hal):
    doubt = "I'd love to join, but what does it cost?"
    assert "gone to the hosts" in club.reply(invited(club), doubt).words
    club.reply(club.last("message", "Hal"), "Nothing at all.")
    answer = club.last("message", "Ivy")

    assert "Nothing at all." in answer.words
    assert club.reply(answer, "Sounds great, I'd love to join!")["Subject"].endswith("Welcome to our board game club")
    ivy = Player.objects.get(name="Ivy")
    assert doubt in data_of(ivy).decode()
    close_account(ivy)
    assert "does it cost" not in str(list(Letter.objects.values()))


def test_a_host_invites_all_members_to_a_league_without_their_roster(club, host):
    names = ["Lee, Ann", "Zoë Öz", 'Bo "the Bold"; Jr.', "李娜"]
    people = [player_for(f"m{number}@example.org", name) for number, name in enumerate(names)]
    shut_out(member("Gone"), "Rudeness.", until=None)
    season = new_league("Spring")
    page = f"/admin/leagues/season/{season.pk}/import/?members"

    typed = lxml.html.fromstring(host.get(page).text).xpath("//textarea")[0].value
    host.post(page, {"previewed": hidden(host.post(page, {"typed": typed}), "previewed")})

    assert {entry.player for entry in season.entries.all()} == set(Player.objects.filter(is_active=True))
    season.league.organisers.add(organiser := staff("Olga"))
    shown = browser_of(organiser).get(page).text
    assert "Add entrants" in shown
    assert people[0].email not in shown


def test_a_roster_with_a_bad_row_invites_nobody_and_keeps_what_was_typed(club, host):
    page = host.post(INVITE, {"typed": "ivy@example.org\nJo <jo.example.org>"}).text

    assert "Row 2" in page
    assert "Jo &lt;jo.example.org&gt;</textarea>" in page
    assert "previewed" not in page


def test_the_command_writes_once_to_each_newcomer_and_adds_those_who_have_agreed(club, tmp_path):
    roster, printed = tmp_path / "club.csv", StringIO()
    roster.write_text("Ivy <ivy@example.org>\nJo <jo@example.org>\n")

    call_command("invite", roster, "--dry-run", stdout=printed, stderr=StringIO())
    assert printed.getvalue() == "ivy@example.org\tIvy\tNew\njo@example.org\tJo\tNew\n"
    assert club.work() == []
    for flags, kinds in (([], ["invitation"] * 2), ([], []), (["--confirmed"], ["welcome"] * 2), (["--confirmed"], [])):
        call_command("invite", roster, *flags, stdout=StringIO(), stderr=StringIO())
        assert [mail.kind for mail in club.work()] == kinds
    assert Player.objects.count() == 2
    roster.write_text("name,address\nKim,kim@example.org\nLu,lu@\n")
    with pytest.raises(CommandError, match="Nothing was imported"):
        call_command("invite", roster, stderr=StringIO())


def test_joining_on_the_web_signs_in_once_under_a_name_of_ones_own(club, hal):
    page, browser = re.search(r"/join/\w+/", invited(club).text)[0], Client()

    assert "too like it" in browser.post(page, {"name": "hal"}).text
    assert "Welcome" in browser.post(page, {"name": "Ivy B"}, follow=True).text
    assert browser.get("/settings/").status_code == 200
    assert "joined already" in club.client.post(page, {"name": "Thief"}).text
    assert club.client.get("/settings/").status_code == 302


def test_whoever_declines_is_not_invited_again_but_may_change_their_mind(club):
    invitation = invited(club)

    assert "declined" in club.reply(invitation, "No, thank you").words
    assert invite_people([Entrant(1, address("Ivy"))], by=None, have_agreed=True) == [Prospect.UNREACHABLE]
    assert "see you as Ivy Jo" in club.reply(invitation, "accept\nname Ivy Jo").words
    club.start("Ivy", "bot")
    assert club.last(to="Ivy").kind in ("turn", "welcome")


@pytest.mark.slow
def test_an_invitation_can_be_sent_again_or_withdrawn_and_lapses_after_a_month(club, clock, host):
    lapsing, withdrawn = invited(club), invited(club, "Jo")
    chosen = {"_selected_action": ClubInvitation.objects.get(name="Jo").pk}

    host.post("/admin/members/clubinvitation/", {"action": "send_again", **chosen})
    assert [mail.to for mail in club.work()] == [address("Jo")]
    host.post("/admin/members/clubinvitation/", {"action": "withdraw", **chosen})
    assert "withdrawn" in club.reply(withdrawn, "accept").words
    club.wait(days=30)
    assert "lapsed" in club.reply(lapsing, "accept").words
    delete_old_invitations()
    assert not ClubInvitation.objects.exists()
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    ("gate", "by_sign_up", "by_a_member"), [("anyone", True, True), ("members", False, True), ("hosts", False, False)]
)
def test_who_may_bring_in_new_people(club, hal, gate, by_sign_up, by_a_member):
    change_club(chosen_gate=gate)
    member("Ann")
    new_league("Open", is_open=True)

    ask(club, "Sam", "signup")
    ask(club, "Lea", "join league open")
    club.client.post("/leagues/open/1/", {"name": "Web", "address": address("Web")})
    ask(club, "Ann", "new granada ivy@example.org")
    ask(club, "Hal", "new granada jo@example.org")

    assert bool(Player.objects.with_address(address("Sam"))) == by_sign_up
    assert bool(Player.objects.with_address(address("Lea"))) == by_a_member
    guests = {mail.to for mail in club.mails if mail.kind == "invitation"}
    assert guests == set(map(address, ["Jo", "Ivy", "Web"] if by_a_member else ["Jo"]))


def test_a_members_invitation_to_an_outsider_ends_when_only_hosts_may_bring_people_in(club):
    browser_of(member("Ann")).post("/new/granada/", {"friends": "ivy@example.org", "pace": "3d"})
    (invitation,) = club.work()
    change_club(chosen_gate="hosts")

    assert "only through its hosts" in club.reply(invitation, "accept").words
    assert Player.objects.count() == 1


def test_setup_asks_about_the_club_and_does_without_answers(db, monkeypatch):
    def answering(*answers):
        monkeypatch.setattr("sys.stdin", StringIO("".join(f"{answer}\n" for answer in answers)))
        return ask_about_the_club(host_address="hal@example.org", mailbox="club@example.org")

    chosen = answering("K" * 41, "Knights", "Berln", "berlin", "", "Welcome!", "")

    assert chosen == {
        "name": "Knights",
        "time_zone": "Europe/Berlin",
        "contact": "",
        "welcome": "Welcome!",
        "has_own_mailbox": True,
    }
    assert answering() == {}
    change_club(**(kept := chosen | {"welcome": "One.\nTwo."}))
    assert answering(*[""] * 5) == kept
