"""The `pbem` command, run as a user runs it."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.system.servers import HOST, Installation

NO_DATABASE = "postgresql://nobody@%2Fnowhere/none"


@pytest.fixture(scope="module")
def pbem(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("commands")).migrated()


def export(pbem, *arguments):
    number = pbem.run("newgame", "granada", *arguments).stdout.splitlines()[-1]
    return json.loads(pbem.run("export", number).stdout)


def test_a_seeded_game_starts_the_same_and_its_record_verifies_without_a_database(pbem, tmp_path):
    arguments = ["Zoë B <ZOE@example.org>", "ben@example.org", "bot", "--seed", "x", "--option", "hands=open"]
    record = export(pbem, *arguments)
    file, offline = tmp_path / "record.json", Installation(tmp_path, DATABASE_URL=NO_DATABASE)

    assert record == export(pbem, *arguments)
    assert sorted(record["players"]) == ["Ada (bot)", "Ben", "Zoë B"]
    assert pbem.run("verify", "--all").returncode == 0
    file.write_text(json.dumps(record))
    assert offline.run("verify", file).returncode == 0
    record["snapshot"]["state"]["deck"].reverse()
    file.write_text(json.dumps(record))
    assert "different position" in offline.run("verify", file).stderr


def test_simulate_and_readmail_need_no_database(tmp_path):
    offline = Installation(tmp_path, DATABASE_URL=NO_DATABASE)
    (tmp_path / "mail").write_bytes(b"From: a@example.org\n\ntake B1\n\n> take B2\n")

    tally = json.loads(
        offline.run("simulate", "granada", "--seats=random,bot", "--games=2", "--seed=1", "--json").stdout
    )

    assert (tally["games"], tally["finished"], tally["wins"]) == (2, 2, [0, 2])
    assert tally["decisions"] > tally["mails_per_player"] > 20
    assert {"seconds", "unplayed"} < tally.keys()
    assert json.loads(offline.run("readmail", tmp_path / "mail").stdout) == {"kind": "orders", "lines": ["take B1"]}


def test_makeadmin_takes_a_password_from_standard_input(pbem):
    assert "too short" in pbem.run("makeadmin", "root@example.org", input="x\n").stderr
    assert "can now sign in" in pbem.run("makeadmin", "root@example.org", input="a long phrase\n").stdout


@pytest.mark.parametrize(
    ("arguments", "settings", "told"),
    [
        ("newgme", {}, "Did you mean “newgame”?"),
        ("newgame chess a@example.org", {}, "no game called “chess”"),
        ("newgame granada a@example.org", {}, "2 to 6 players"),
        ("newgame granada a@example.org A@example.org", {}, "two seats"),
        ("newgame granada ann bot", {}, "“ann” is not a mail address"),
        ("newgame granada bot bot --turn-time soon", {}, "“soon” is not a time"),
        ("newgame granada bot bot --option moats", {}, "KEY=VALUE"),
        ("export 999", {}, "no game 999"),
        ("verify", {}, "required"),
        ("verify missing.json", {}, "cannot be read"),
        (f"verify {Path(__file__)}", {}, "not a game record"),
        ("simulate granada --seats bot,clever", {}, "not “clever”"),
        ("export 1", {"DATABASE_URL": NO_DATABASE}, "database cannot be used"),
        ("serve", {"EMAIL_URL": "mail.example.org"}, "EMAIL_URL must look like"),
        ("serve", {"PBEM_MAIL_PROVIDER": "pigeon"}, "not one of Anymail's"),
    ],
    ids=lambda value: value.split("/")[0] if isinstance(value, str) else "",
)
def test_a_mistake_ends_with_one_line(pbem, arguments, settings, told):
    done = Installation(pbem.folder, **settings).run(*arguments.split())

    assert done.returncode != 0
    assert len(done.stderr.splitlines()) == 1
    assert told in done.stderr


@pytest.mark.parametrize("flag", ["--port", "--smtp-port"])
def test_a_port_in_use_is_named(pbem, flag):
    with socket.create_server((HOST, 0)) as taken:
        ports = ["--port", pbem.port, "--smtp-port", pbem.smtp_port, flag, taken.getsockname()[1]]
        done = pbem.run("serve", *ports)

    (line,) = done.stderr.splitlines()
    assert line.endswith(f"Address already in use. Choose another port with {flag}.")


@pytest.mark.slow
def test_two_commands_may_find_the_database_new_at_the_same_time(tmp_path):
    pbem = Installation(tmp_path)

    with ThreadPoolExecutor() as pool:
        done = list(pool.map(lambda name: pbem.run("newgame", "granada", f"{name}@example.org", "bot"), "ab"))

    assert sorted(one.stdout.split()[-1] if one.returncode == 0 else one.stderr for one in done) == ["1", "2"]
