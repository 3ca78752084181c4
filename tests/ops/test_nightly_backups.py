"""The backups that `serve` makes by itself."""

from contextlib import nullcontext
from datetime import timedelta

import pytest

from pbem.club.current import change_club
from pbem.ops.backups import folder, making
from pbem.ops.backups.file_format import read_heading
from pbem.ops.models import BackupRun
from pbem.ops.tasks import back_up
from pbem.players.people import player_for


@pytest.fixture(autouse=True)
def backups(settings, tmp_path):
    settings.PBEM_BACKUP_DIR = tmp_path / "backups"
    return settings.PBEM_BACKUP_DIR


@pytest.fixture
def empty_files(monkeypatch):
    """For tests of when backups are made and deleted."""
    monkeypatch.setattr(making, "write_backup", lambda *_, **__: None)
    monkeypatch.setattr(making, "restored_copy", nullcontext)


def days_kept():
    return [f"{backup.made_at:%d %b %H}h" for backup in folder.stored_backups()]


def test_one_is_made_at_once_and_then_each_night_in_the_clubs_time_zone(clock, empty_files):
    change_club(time_zone="America/New_York")
    back_up()
    assert days_kept() == []  # there is no club yet

    player_for("ann@example.org")
    for _ in range(48):
        back_up()
        clock.shift(timedelta(hours=1))

    assert days_kept() == ["08 Jan 08h", "07 Jan 08h", "06 Jan 12h"]


def test_seven_nights_and_four_weeks_are_kept_and_the_hosts_own_files_are_left(clock, empty_files, backups):
    player_for("ann@example.org")
    backups.mkdir()
    (own := backups / "nightly-mine.backup").touch()

    for _ in range(60):
        back_up()
        clock.shift(timedelta(days=1))

    nights, mondays = ["06 Mar", "05 Mar", "04 Mar", "03 Mar", "02 Mar", "01 Mar", "28 Feb"], ["24", "17", "10", "03"]
    assert days_kept() == [f"{day} 12h" for day in (*nights, *(f"{monday} Feb" for monday in mondays))]
    assert own.exists()


def test_a_folder_that_cannot_be_written_is_noted_and_tried_again_in_an_hour(clock, empty_files, settings, tmp_path):
    player_for("ann@example.org")
    settings.PBEM_BACKUP_DIR = tmp_path / "stick" / "backups"

    back_up()
    (tmp_path / "stick").mkdir()
    back_up()

    assert BackupRun.objects.get().problem.endswith("stick/backups cannot be written: No such file or directory.")
    clock.shift(timedelta(hours=1))
    back_up()
    assert days_kept() == ["06 Jan 13h"]


@pytest.mark.slow
def test_a_backup_counts_only_once_it_has_really_been_restored(club, clock, backups, settings, monkeypatch):
    settings.PBEM_BACKUP_NIGHTS = 1
    club.start("Ann", "Ben")
    back_up()
    (good,) = backups.iterdir()
    with good.open("rb") as file:
        assert read_heading(file).summary() == "games 1, players 2"

    monkeypatch.setattr(making, "write_backup", lambda file, **_: file.write(good.read_bytes()[:-100]))
    clock.shift(timedelta(days=1))
    back_up()

    assert "trial restore into a copy failed. This is not a whole" in BackupRun.objects.latest("pk").problem
    assert list(backups.iterdir()) == [good]
    assert list(settings.PBEM_DATA_DIR.glob(".copy-*")) == []
