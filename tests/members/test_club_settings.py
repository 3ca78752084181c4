import pytest

from pbem.club import current
from pbem.club.current import change_club, the_club
from pbem.club.models import Club
from pbem.players.people import make_admin
from tests.leagues.seasons import staff

PAGE = "/admin/club/club/1/change/"
FORM = {"name": "Tuesday Knights", "time_zone": "Europe/Berlin", "chosen_gate": "members"}


@pytest.fixture
def host(club):
    club.client.force_login(make_admin("hal@example.org", "Hal"))
    return club.client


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
