"""A real service whose extra game breaks between two starts."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.system.servers import Installation, MailSink

WINDFALL = Path(__file__).parents[1] / "fifth_game" / "windfall"


@pytest.mark.slow
def test_the_service_starts_without_apps_that_fail_and_halts_their_games(tmp_path):
    apps = tmp_path / "apps"
    shutil.copytree(WINDFALL, apps / "windfall")
    path = os.pathsep.join(filter(None, [str(apps), os.environ.get("PYTHONPATH")]))
    with MailSink() as sink:
        pbem = Installation(tmp_path, sink, PBEM_EXTRA_GAMES="windfall,no_such_app", PYTHONPATH=path).migrated()
        pbem.run("newgame", "windfall", "ann@example.org", "ben@example.org", check=True)
        with closing(sqlite3.connect(tmp_path / "data" / "pbem.sqlite3")) as database, database:
            database.execute("DELETE FROM outbox_letter")  # so that only the check at the start can find the fault
        (apps / "windfall" / "rules.md").unlink()  # it still imports, but cannot register

        with pbem.serving():
            assert "the clocks are stopped" in sink.wait_for(X_PBEM_Kind="notice").words

    found = pbem.run("doctor", "--only", "games").stdout
    assert "no_such_app could not be started: ModuleNotFoundError" in found
    assert "lacks rules.md" in found
    assert "Cannot be played: game 1." in found
