import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.system.servers import Installation

RELEASED = Path(__file__).parents[1] / "formats" / "format-1" / "pbem.sqlite3.gz"


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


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
