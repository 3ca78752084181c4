"""One bad game harms only its own tables."""

import pytest
from celery.signals import worker_ready
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.granada.game import Granada
from pbem.engine.contract import registry
from pbem.leagues.models import Season
from pbem.leagues.rulings import withdraw
from pbem.leagues.running import advance_seasons, start_season
from pbem.ops.tasks import check_games
from pbem.players.models import Player
from pbem.players.people import player_for
from pbem.players.privacy import close_account, data_wanted
from pbem.tables.admin import repairs
from pbem.tables.models import Game, Tenure
from pbem.tables.seats.halting import find_fault
from tests.leagues.seasons import add, new_league


def crash(*_):
    raise ZeroDivisionError


BREAKAGES = {
    "app missing": lambda patch: patch.delitem(registry._games, "granada"),
    "version unknown": lambda patch: patch.setattr(Granada, "latest_version", 0),
    "view raises": lambda patch: patch.setattr(Granada, "view", crash),
}


@pytest.fixture
def patch():
    with pytest.MonkeyPatch.context() as patch:
        yield patch


@pytest.fixture
def admin(club):
    admin = player_for("root@example.org", "Root")
    Player.objects.filter(pk=admin.pk).update(is_superuser=True, is_staff=True)
    return admin


def remove_granada(club, patch):
    BREAKAGES["app missing"](patch)
    check_games()
    return club.work()


@pytest.mark.parametrize("breakage", BREAKAGES)
def test_orders_are_kept_nobody_misses_a_turn_and_the_game_goes_on_when_mended(club, clock, admin, patch, breakage):
    game = club.start("Ann", "Ben")
    letter = club.last("turn")
    BREAKAGES[breakage](patch)

    answer = club.reply(letter, "take best")

    assert "your orders are kept" in answer["Subject"]
    assert {mail.to for mail in club.mails if "is on hold" in mail["Subject"]} == {"ann@example.org", "ben@example.org"}
    page = club.client.get(letter.link)
    assert (page.status_code, "the clocks are stopped" in page.text) == (503, True)
    assert "the clocks are stopped" in club.json(letter)["error"]
    with pytest.raises(CommandError, match="games"):
        call_command("doctor", "--only", "games")
    assert [club.wait(days=4) for _ in range(3)] == [[], [], []]
    assert [mail.to for mail in club.mails if mail.kind == "alert"] == [admin.email]

    patch.undo()
    check_games()
    club.work()

    assert game.moves.filter(event__event="played").count() == 1
    assert club.last("turn").to != letter.to
    assert game.owed_turns()[0].wake_at
    assert not Tenure.objects.filter(misses__gt=0).exists()
    call_command("doctor", "--only", "games")


def test_a_position_that_no_longer_decodes_halts_only_its_own_game(club):
    broken, sound = club.start("Ann", "Ben"), club.start("Cy", "Dee")
    Game.objects.filter(pk=broken.pk).update(snapshot="{}")

    check_games()

    assert list(Game.objects.exclude(fault="")) == [broken]
    assert (broken.owed_turns()[0].wake_at, bool(sound.owed_turns()[0].wake_at)) == (None, True)


def test_a_board_that_cannot_be_drawn_halts_its_game_and_the_digest_goes_on(club, clock, patch):
    club.start("Ann", "Ben")
    reader = Player.objects.get(email=club.last("turn").to)
    club.start(reader.name, game="tenby")
    reader.digest_hour = 18
    reader.schedule_digest()
    reader.save()
    patch.setattr(Granada, "turn_picture", crash)

    club.wait(hours=7)
    club.wait(seconds=10)

    assert "Tenby" in club.last("digest")["Subject"]
    assert "Granada" not in club.last("digest")["Subject"]
    assert "on hold" in club.last("notice")["Subject"]


@pytest.mark.parametrize("advice", ["ready_moves", "reply_example"])
def test_a_turn_whose_advice_fails_is_mailed_and_played_without_it(club, patch, caplog, advice):
    patch.setattr(Granada, advice, crash)

    game = club.start("Ann", "Ben")
    letter = club.last("turn")

    assert (club.client.get(letter.link).status_code, find_fault(game)) == (200, "")
    assert "Your turn is finished" in club.reply(letter, "take best").words
    assert "ZeroDivisionError" in caplog.text


def test_other_games_and_shared_pages_go_on(club, admin, patch):
    game = club.start("Root", "Ben")
    club.write("Root", "new granada cy@example.org")
    season = new_league()
    add(season, "Ann", "Ben", "Cy", "Dee")
    remove_granada(club, patch)

    club.start("Root", game="tenby")

    assert club.reply(club.last("turn"), club.suggestion(club.last("turn"))).kind in ("turn", "receipt")
    assert "On hold" in club.reply(club.last("turn"), "my games").words
    club.client.force_login(admin)
    assert "On hold, because of a fault" in club.client.get("/").text
    admin_pages = [f"tables/{name}/" for name in ("game", "turn", "move", "submission", "componentset")]
    admin_pages += [f"tables/game/{game.pk}/change/", f"tables/game/{game.pk}/repair/", "lobby/table/"]
    admin_pages += ["leagues/league/", f"leagues/league/{season.league_id}/change/"]
    admin_pages += [f"leagues/season/{season.pk}/{page}/" for page in ("change", "start")]
    for path in ["/games/", "/leagues/", f"/leagues/{season.league.slug}/1/", *(f"/admin/{p}" for p in admin_pages)]:
        assert club.client.get(path).status_code == 200, path


def test_a_halted_game_can_be_cancelled_and_is_whole_when_its_rules_are_back(club, clock, admin, patch):
    game = club.start("Ann", "Ben")
    letter = club.last("turn")
    remove_granada(club, patch)
    with pytest.raises(repairs.RepairError, match="is halted"):
        repairs.adjudicate(game, by=admin, reason="Enough.")

    repairs.cancel(game, by=admin, reason="It is gone for good.")

    assert [(mail.kind, "gone for good" in mail.words) for mail in club.work()] == [("result", True)] * 2
    assert "was cancelled" in club.client.get(letter.link).text
    assert "This game is over" in club.reply(letter, "take best").words
    patch.undo()
    check_games()
    assert club.work() == []
    assert club.json(letter)["standings"] == []
    call_command("verify", "--all")


def test_a_running_season_keeps_its_pages_and_its_end_waits_for_halted_games(club, clock, admin, patch):
    season = new_league()
    add(season, "Ann", "Ben", "Cy", "Dee")
    start_season(season, by=season.league.organisers.first())
    club.work()
    remove_granada(club, patch)
    club.client.force_login(admin)

    for path in (f"/leagues/{season.league.slug}/1/", f"/admin/leagues/season/{season.pk}/change/"):
        assert club.client.get(path).status_code == 200, path
    Season.objects.update(ends_at=timezone.now())
    advance_seasons()
    assert not Game.objects.filter(status="finished").exists()
    assert [mail for mail in club.work() if mail.kind == "alert"] == []

    patch.undo()
    check_games()
    advance_seasons()
    assert not Game.objects.exclude(status="finished").exists()


def test_a_player_can_export_their_data_and_close_their_account(club, patch):
    game = club.start("Ann", "Ben")
    ann = Player.objects.get(name="Ann")
    remove_granada(club, patch)

    assert f"Granada {game.pk}" in str(data_wanted.send(Player, player=ann))
    close_account(ann)

    assert "Ann" not in game.names()
    patch.undo()
    check_games()
    assert game.seats.filter(is_vacant=True).count() == 1


def test_a_seat_withdrawn_from_a_halted_game_is_handed_on_when_it_is_mended(club, patch):
    season = new_league()
    add(season, "Ann", "Ben", "Cy", "Dee")
    organiser = season.league.organisers.first()
    start_season(season, by=organiser)
    club.work()
    remove_granada(club, patch)
    ann = season.entries.get(player__name="Ann")

    withdraw(ann, None, by=organiser, reason="She has moved away.")
    check_games()
    assert ann.player.seats.exists()

    patch.undo()
    check_games()
    assert not ann.player.seats.exists()


def test_a_finished_game_whose_scores_raise_still_shows_its_result(club, patch):
    game = club.start("Ann", "Ben")
    letter = club.last("turn")
    club.reply(letter, "resign confirm")
    patch.setattr(Granada, "scores", crash)

    page = club.client.get(f"{letter.link}history/")

    assert page.status_code == 200
    assert "This game is over." in page.text
    assert all(name in page.text for name in game.names())


def test_a_worker_that_starts_checks_the_games(club, patch):
    game = club.start("Ann", "Ben")
    BREAKAGES["app missing"](patch)
    patch.setattr(check_games, "delay", check_games)

    worker_ready.send(sender=None)

    assert Game.objects.get(pk=game.pk).fault
