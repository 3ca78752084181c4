"""What earlier releases stored must open for ever. If this fails, mend the code and not the samples."""

import gzip
import json
from pathlib import Path
from random import Random

import pytest

from pbem.engine.contract.registry import installed_games
from pbem.engine.play.record import decode_record, verify
from pbem.engine.play.simulation import computer_player, play_out
from tests.mails import compose
from tests.system.servers import Installation, MailSink, http

HERE = Path(__file__).parent
RECORDS = sorted(HERE.glob("format-*/*.json.gz"))


def test_every_game_has_samples():
    wanted = {f"{game.slug}-{stage}.json.gz" for game in installed_games() for stage in ("running", "finished")}

    assert wanted <= {path.name for path in RECORDS}


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_stored_record_replays_and_can_be_played_to_its_end(path):
    match = verify(decode_record(gzip.decompress(path.read_bytes())))

    mails = list(play_out(match, [computer_player] * 3, Random(0)))

    assert match.result()
    assert bool(mails) == ("running" in path.name)


def database(folder, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "pbem.sqlite3").write_bytes(gzip.decompress((folder / "pbem.sqlite3.gz").read_bytes()))


def backup(folder, tmp_path):
    Installation(tmp_path).run("restore", folder / "club.backup", check=True)


@pytest.mark.parametrize("put_in_place", [database, backup])
@pytest.mark.parametrize("folder", sorted(HERE.glob("format-*")), ids=lambda folder: folder.name)
def test_a_stored_club_opens_and_its_links_and_reply_addresses_still_play(folder, put_in_place, tmp_path):
    put_in_place(folder, tmp_path)
    with MailSink() as sink, (pbem := Installation(tmp_path, sink)).serving():
        for sent in json.loads((folder / "sent-mails.json").read_text()):
            assert [page for page in sent.get("pages", []) if http(pbem.url + page)[0] != 200] == []
            reply = compose(sent["to"], sent["reply_to"], pbem.seat_at(sent["link"])["suggestion"])

            pbem.mail(reply)

            assert "Understood" in sink.wait_for(In_Reply_To=reply["Message-ID"]).text
    assert pbem.run("verify", "--all").returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize("folder", sorted(HERE.glob("format-*")), ids=lambda folder: folder.name)
def test_a_stored_club_passes_the_check_that_hosts_run_before_upgrading(folder, tmp_path):
    database(folder, tmp_path)

    checked = Installation(tmp_path).run("checkrelease")

    assert checked.returncode == 0, checked.stdout + checked.stderr
