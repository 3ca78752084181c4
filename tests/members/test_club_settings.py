from datetime import UTC, date, datetime
from email.utils import parseaddr

from pbem.club import current
from pbem.club.current import change_club, the_club
from pbem.club.models import Club
from pbem.leagues.models import day, end_of
from pbem.players.models import Player
from pbem.players.preferences import set_time_zone
from pbem.web.errors import server_error
from tests.leagues.seasons import staff
from tests.members.conftest import member

PAGE = "/admin/club/club/1/change/"
FORM = {"name": "Tuesday Knights", "time_zone": "Europe/Berlin", "chosen_gate": "members"}


def test_a_host_saves_the_settings_twice_into_one_row(host):
    assert host.get("/admin/club/club/", follow=True).status_code == 200
    assert not Club.objects.exists()

    host.post(PAGE, FORM)
    host.post(PAGE, FORM | {"contact": "Hal"})

    assert (str(the_club()), the_club().time_zone, the_club().contact) == ("Tuesday Knights", "Europe/Berlin", "Hal")


def test_the_environment_says_who_may_join_until_a_host_chooses(host, settings):
    host.post(PAGE, FORM)
    settings.PBEM_OPEN_REGISTRATION = True
    assert the_club().is_open_to_anyone

    host.post(PAGE, FORM | {"chosen_gate": "hosts"})

    assert the_club().gate == Club.Gate.HOSTS


def test_an_organiser_cannot_change_the_settings(club):
    club.client.force_login(staff("Olga"))

    assert club.client.post(PAGE, FORM).status_code == 403


def test_the_settings_cost_no_query_until_their_copy_is_old(db, monkeypatch, django_assert_num_queries):
    change_club(name="Before")
    the_club()
    Club.objects.update(name="By another process")

    with django_assert_num_queries(0):
        assert str(the_club()) == "Before"
    monkeypatch.setattr(current, "SECONDS_KEPT", -1)
    assert str(the_club()) == "By another process"


def test_every_mail_and_page_carries_the_clubs_name_and_contact(club, host):
    name = 'Zoë\'s "Knights", <Club>'
    change_club(name=name, contact="Hal <b>0123</b>", welcome="We meet on Tuesdays.\r\n\r\nBring a snack.")
    club.start("Ann", "Ben")
    helped = club.write("Ann", "help")

    assert "Bring a snack." in helped.text
    assert {mail.kind for mail in club.mails} >= {"turn", "receipt"}
    for mail in club.mails:
        assert mail.message["From"].addresses[0].display_name == name
        assert f"from {name}." in mail.text
        assert "Contact: Hal &lt;b&gt;0123" in mail.html
        assert "pbem" not in mail["Subject"] + mail.text
    for path in ("/", "/leagues/", club.last("turn").link, "/nowhere/"):
        page = club.client.get(path).text
        assert "&lt;Club&gt;</title>" in page
        assert "Contact: Hal &lt;b&gt;0123" in page
    assert "We meet on Tuesdays." in club.client.get("/").text
    assert "&lt;Club&gt;</title>" in host.get("/admin/").text


def test_a_club_without_a_name_sends_its_mail_as_before(club):
    game = club.start("Ann", "Ben")

    assert parseaddr(club.last("turn")["From"])[0] == str(game)
    assert parseaddr(club.write("Ann", "help")["From"])[0] == "pbem"


def test_the_page_for_a_fault_needs_no_database(rf):
    assert server_error(rf.get("/")).status_code == 500


def test_the_clubs_time_zone_counts_for_all_who_have_not_chosen_their_own(club, clock):
    member("Ann")
    set_time_zone(member("Ben"), "UTC")

    change_club(time_zone="America/New_York")
    club.start("Ann", "Cy")

    zones = dict(Player.objects.values_list("name", "time_zone"))
    assert zones == {"Ann": "America/New_York", "Ben": "UTC", "Cy": "America/New_York"}
    assert "07:00 EST" in club.last("turn").words
    assert end_of(date(2031, 1, 9)) == datetime(2031, 1, 10, 4, 59, tzinfo=UTC)
    assert day(end_of(date(2031, 1, 9))) == "9 January 2031"
