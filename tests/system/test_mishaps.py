"""What can go wrong on a host's machine. Each ends with one line that names the cause."""

import gzip
import os
import shutil
import signal
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.system.post_office import PostOffice
from tests.system.servers import HOST, Installation, eventually, free_port

TESTS = Path(__file__).parents[1]
SAMPLES = TESTS / "formats" / "format-1"
NOTES_MODEL = "from django.db import models\n\nclass Note(models.Model):\n    text = models.TextField()\n"


def the_line(done):
    assert done.returncode != 0
    (line,) = done.stderr.splitlines()
    return line


def with_the_released_club(folder, **settings):
    (folder / "data").mkdir()
    (folder / "data" / "pbem.sqlite3").write_bytes(gzip.decompress((SAMPLES / "pbem.sqlite3.gz").read_bytes()))
    return Installation(folder, **settings)


def test_a_settings_file_in_latin_1_is_named_with_its_line_and_the_version_needs_none(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / ".env").write_bytes("PBEM_VACATION_DAYS=9\n# Café\n".encode("latin-1"))
    pbem = Installation(tmp_path)

    assert f"Line 2 of {tmp_path}/data/.env is not UTF-8" in the_line(pbem.run("help"))
    assert pbem.run("--version").stdout == f"{version('pbem')}\n"


def test_an_argument_that_is_not_utf_8_is_refused_unless_it_names_a_file(tmp_path):
    pbem, file = Installation(tmp_path), tmp_path / os.fsdecode(b"caf\xe9.json")
    file.write_text('{"format": 1, "snapshot": ' + "[" * 100_000)

    refused = pbem.run("newgame", "granada", os.fsdecode(b"Zo\xeb <zoe@example.org>"), "bot")

    assert "“Zo\\xeb <zoe@example.org>” is not UTF-8" in the_line(refused)
    assert "nested too deeply" in the_line(pbem.run("verify", file))


@pytest.mark.slow
@pytest.mark.parametrize("damaged_from", [0, 40_960])
def test_a_damaged_database_points_to_a_restore_that_works_and_keeps_the_file(tmp_path, damaged_from):
    pbem, database = with_the_released_club(tmp_path), tmp_path / "data" / "pbem.sqlite3"
    (tmp_path / "data" / "backups").mkdir()
    shutil.copy(SAMPLES / "club.backup", backup := tmp_path / "data" / "backups" / "nightly-2026-12-01-030000.backup")
    with database.open("r+b") as file:
        file.seek(damaged_from)
        file.write(b"\xff" * 200_000)

    for command in (["serve", "--port", pbem.port], ["verify", "--all"], ["backup", tmp_path / "new.backup"]):
        assert the_line(pbem.run(*command)).endswith(f"in its place: pbem restore {backup}")
    assert "is damaged" in pbem.run("doctor", "--only", "database").stdout

    assert "some play is lost" in pbem.run("restore", backup).stdout
    assert pbem.run("verify", "--all").returncode == 0
    assert b"\xff" * 1000 in next(database.parent.glob("pbem.sqlite3.before-restore-*")).read_bytes()


@pytest.mark.slow
def test_serve_backs_up_before_an_upgrade_and_has_its_data_folder_to_itself(tmp_path, sink):
    pbem = with_the_released_club(tmp_path, sink=sink)
    with pbem.serving():
        second = pbem.run("serve", "--port", free_port(), "--smtp-port", free_port())
        (before,) = (tmp_path / "data" / "backups").glob("before-upgrade-*")

        assert f"pbem is serving {tmp_path}/data already" in the_line(second)
        assert "pbem is running" in the_line(pbem.run("restore", "--replace", before))
        pbem.run("backup", tmp_path / "running.backup")
    pbem.run("backup", tmp_path / "stopped.backup")

    assert "undisturbed" in Installation(tmp_path / "a").run("restore", tmp_path / "stopped.backup").stdout
    assert "some play is lost" in Installation(tmp_path / "b").run("restore", tmp_path / "running.backup").stdout
    assert "is kept in" in pbem.run("restore", "--replace", before).stdout


@pytest.mark.slow
def test_sigterm_ends_serve_while_the_mail_server_hangs_and_the_mail_goes_after_the_next_start(tmp_path):
    delivered = []
    with PostOffice(delivered.append) as office:
        pbem = Installation(tmp_path, EMAIL_URL=f"smtp://{HOST}:{office.port}")
        pbem.run("newgame", "granada", "ann@example.org", "bot", check=True)
        with office.misbehaving("hang"):
            with pbem.serving() as process:
                eventually(office.has_hung.is_set, "a send to hang")
                process.send_signal(signal.SIGTERM)

                assert process.wait(15) == 0  # a send gives up only after 30 s
                assert '"letter.failed"' not in pbem.log.read_text()
            office.mood = None  # while the first send hangs on
            with pbem.serving():
                eventually(lambda: delivered, "the mail")


@pytest.mark.slow
@pytest.mark.parametrize("broken", ["gone", "apps.py", "models.py", "migrations/0001_initial.py"])
def test_backups_work_without_a_games_app_that_has_migrations(tmp_path, broken):
    app = shutil.copytree(TESTS / "fifth_game" / "windfall", tmp_path / "apps" / "windfall")
    (app / "models.py").write_text(NOTES_MODEL)
    path = os.pathsep.join(filter(None, [str(app.parent), os.environ.get("PYTHONPATH")]))
    pbem = Installation(tmp_path, PBEM_EXTRA_GAMES="windfall", PYTHONPATH=path, PYTHONDONTWRITEBYTECODE="1")
    pbem.run("makemigrations", "windfall", check=True)
    pbem.run("newgame", "windfall", "ann@example.org", "bot", check=True)
    pbem.run("backup", tmp_path / "earlier.backup", check=True)
    whole = shutil.copytree(app, tmp_path / "whole")
    shutil.rmtree(app) if broken == "gone" else (app / broken).write_text("1 / 0\n")

    assert "games 1" in pbem.run("backup", tmp_path / "club.backup").stdout
    pbem.run("shell", "-c", "from pbem.ops.tasks import back_up; back_up()", check=True)
    (nightly,) = (tmp_path / "data" / "backups").iterdir()
    assert "games 1" in pbem.run("restore", "--replace", "--moving", tmp_path / "earlier.backup").stdout

    shutil.copytree(whole, app, dirs_exist_ok=True)
    mended = Installation(tmp_path / "mended", PBEM_EXTRA_GAMES="windfall", PYTHONPATH=path)
    mended.run("restore", nightly, check=True)
    assert mended.run("verify", "--all").stdout == "All games agree (1).\n"
