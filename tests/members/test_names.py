import pytest

from pbem.players.directory import Directory, MemberError, check_name, handles_of
from pbem.players.models import Player
from pbem.players.people import player_for
from tests.members.conftest import ask, browser_of, member

LOOK_ALIKES = ["ann lee", "AnnLee", "Ann  Lee.", "Ann-Lee", "Ánn Lee", "Аnn Lее", "Ａｎｎ Lee", "Ann\u200d Lee\u3164"]
RESERVED = ["Ada (bot)", "ada bot", "AdaBot", "Ben [BOT]", "Stand-in (bot) 2", "Cog (strong bot)", "Former player 2"]


def test_nobody_takes_a_name_that_looks_like_anothers_or_a_computer_players(club):
    member("Ann Lee")
    ben = member("Ben")

    for name in [*LOOK_ALIKES, *RESERVED, "open", "Player 7", "..."]:
        with pytest.raises(MemberError):
            check_name(ben, name)
    for name in ["Ann", "Ann Lee 2", "Ada", "Talbot", "BEN", "李娜", "🎲"]:
        assert check_name(ben, name) == name


def test_a_taken_name_is_refused_by_mail_on_the_site_and_in_the_admin(club, host):
    ben, inline = member("Ben"), {"addresses-TOTAL_FORMS": 0, "addresses-INITIAL_FORMS": 0}

    answers = [
        ask(club, "Ben", "name HAL").words,
        browser_of(ben).post("/settings/", {"name": "h a l", "timezone": "UTC"}).text,
        host.post(f"/admin/players/player/{ben.pk}/change/", {"name": "Hal", "write_to": ben.email, **inline}).text,
    ]

    assert all("or too like it" in answer for answer in answers)
    assert Player.objects.get(pk=ben.pk).name == "Ben"


def test_a_newcomer_with_a_taken_or_reserved_name_gets_in_under_another(club):
    people = [("a@x.org", "Ann"), ("b@x.org", "ANN"), ("ann@y.org", ""), ("cy@x.org", "Ada (bot)"), ("bot@x.org", "")]

    assert [player_for(*person).name for person in people] == ["Ann", "ANN 2", "Ann 3", "Cy", "Newcomer"]


def test_two_who_shared_a_name_before_keep_it_and_go_by_their_numbers(club):
    first, second = member("Ann"), member("Other")
    Player.objects.filter(pk=second.pk).update(name="Ann")
    second.refresh_from_db()

    browser_of(second).post("/settings/", {"name": "Ann", "timezone": "Europe/Oslo"})

    assert Player.objects.get(pk=second.pk).time_zone == "Europe/Oslo"
    assert sorted(club.start("Ann", "Other").names()) == ["Ann", "Ann 2"]
    assert [Directory().find(handle) for handle in handles_of([first, second]).values()] == [first, second]
    with pytest.raises(MemberError, match="Several members"):
        Directory().find("ann")
