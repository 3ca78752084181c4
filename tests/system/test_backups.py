"""Backups, by the commands. The club in them is the stored sample, which has every game and a league."""

import gzip
import json
import stat
from pathlib import Path

import pytest

from tests.mails import compose
from tests.system.servers import Installation

SAMPLES = Path(__file__).parents[1] / "formats" / "format-1"


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Made without migrating, so it is what the release that stored the sample would have written."""
    old = Installation(tmp_path_factory.mktemp("old"), PBEM_ADDRESS="play@games.example.org")
    (old.folder / "data").mkdir()
    (old.folder / "data" / "pbem.sqlite3").write_bytes(gzip.decompress((SAMPLES / "pbem.sqlite3.gz").read_bytes()))
    assert "Saved" in old.run("backup", old.folder / "club.backup").stdout
    return old.folder / "club.backup"


def content(path):
    """The rows of each table, but for the notes of restores."""
    tables = {}
    for line in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()[1:]):
        if isinstance(line, dict):
            rows = tables[line["model"]] = [line["fields"]]
        else:
            rows.append(line)
    del tables["inbox.restore"]
    return tables


@pytest.mark.slow
def test_a_club_moves_to_postgresql_with_its_links_and_reply_addresses_and_back(tmp_path, backup, sink, postgres):
    new = Installation(tmp_path / "new", sink, DATABASE_URL=postgres.url)
    new.run("migrate")  # as a first start under Compose does

    assert "Restored: games " in new.run("restore", backup).stdout

    assert "already holds a club" in new.run("restore", backup).stderr
    with new.serving():
        for sent in json.loads((SAMPLES / "sent-mails.json").read_text()):
            new.mail(reply := compose(sent["to"], sent["reply_to"], new.seat_at(sent["link"])["suggestion"]))
            assert "Understood" in sink.wait_for(In_Reply_To=reply["Message-ID"]).text
        assert new.run("backup", tmp_path / "running.backup").returncode == 0
    assert new.run("verify", "--all").returncode == 0

    back = Installation(tmp_path / "back")
    with (tmp_path / "running.backup").open("rb") as file:
        assert "set PBEM_ADDRESS=play@games.example.org" in back.run("restore", "--moving", "-", stdin=file).stdout
    back.run("backup", tmp_path / "again.backup")
    assert content(tmp_path / "again.backup") == content(tmp_path / "running.backup")
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


@pytest.mark.slow
def test_a_damaged_or_newer_backup_restores_nothing_and_a_whole_one_then_does(tmp_path, backup):
    pbem, whole, file = Installation(tmp_path), backup.read_bytes(), tmp_path / "file"
    newer = gzip.compress(gzip.decompress(whole).replace(b'["tables","0001_initial"]', b'["tables","9999_next"]', 1))
    cases = {b"name,address": "not a whole", whole[:-2000]: "not a whole", newer: "tables.9999_next. Upgrade first"}
    for damaged, told in cases.items():
        file.write_bytes(damaged)

        (line,) = pbem.run("restore", file).stderr.splitlines()

        assert told in line
    assert pbem.run("restore", backup).returncode == 0


def test_a_failed_backup_leaves_the_last_one(tmp_path):
    (file := tmp_path / "club.backup").write_text("the last one")

    assert "nothing to back up" in Installation(tmp_path).run("backup", file).stderr
    assert file.read_text() == "the last one"
