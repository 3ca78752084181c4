import gzip
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.system.servers import Installation, MailSink

RELEASED = Path(__file__).parents[1] / "formats" / "format-1" / "pbem.sqlite3.gz"


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


@pytest.mark.slow
def test_an_older_database_is_verified_and_exported_from_without_being_changed(tmp_path):
    (tmp_path / "data").mkdir()
    (path := tmp_path / "data" / "pbem.sqlite3").write_bytes(gzip.decompress(RELEASED.read_bytes()))
    with closing(sqlite3.connect(path)) as database, database:
        games = database.execute("SELECT count(*) FROM tables_game").fetchone()[0]
        seed = database.execute("SELECT seed FROM tables_game WHERE id = 1").fetchone()[0]
        database.execute("UPDATE tables_game SET status = 'finished' WHERE id = 1")
    pbem, before = Installation(tmp_path), contents(path)

    verified, exported = pbem.run("verify", "--all"), pbem.run("export", 1)

    assert (verified.returncode, verified.stdout) == (0, f"All games agree ({games}).\n")
    assert "a copy is read" in verified.stderr
    assert json.loads(exported.stdout)["seed"] == seed
    assert contents(path) == before


def test_verify_makes_no_database_where_there_is_none(tmp_path):
    assert "There is no club here" in Installation(tmp_path).run("verify", "--all").stdout
    assert not (tmp_path / "data" / "pbem.sqlite3").exists()


@pytest.mark.slow
def test_a_release_is_tried_on_a_copy_that_reaches_nobody_and_a_game_that_it_breaks_is_named(tmp_path):
    (tmp_path / "data").mkdir()
    (path := tmp_path / "data" / "pbem.sqlite3").write_bytes(gzip.decompress(RELEASED.read_bytes()))
    with MailSink() as sink:
        pbem, before = Installation(tmp_path, sink), contents(path)

        good = pbem.run("checkrelease")

        assert good.returncode == 0, good.stdout + good.stderr
        assert re.search(r"Replayed [1-9].*Wrote [1-9].*Opened [1-9]", good.stdout, re.DOTALL)
        assert (contents(path), sink.mails, list(path.parent.glob(".copy-*"))) == (before, [], [])
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE tables_game SET rules_version = 99 WHERE id = 1")

    bad = pbem.run("checkrelease")

    assert "Cannot be played: game 1." in bad.stdout
    assert (bad.returncode, "Do not start" in bad.stderr) == (1, True)
