"""Adds a folder of samples in today's format: `scripts/test -n0 tests/formats/make.py`. Older folders never change."""

import gzip
import json
from itertools import islice
from pathlib import Path
from random import Random

from django.core.management import call_command
from django.db import connection

from pbem.engine.contract.registry import installed_games
from pbem.engine.play.simulation import computer_player, play_out
from pbem.tables.models import Game
from pbem.tables.moves.matches import load_match, record_of
from pbem.tables.moves.notices import tell_players
from pbem.tables.moves.storing import store_moves
from tests.club import Club
from tests.leagues.seasons import started


def play(game, mails):
    game = Game.objects.get(pk=game.pk)
    match = load_match(game)
    for _, _, outcome in islice(play_out(match, [computer_player] * match.rules.players, Random(0)), mails):
        tell_players(game, store_moves(game, match, outcome.happenings))


def write(path, content):
    path.write_bytes(gzip.compress(content, mtime=0))


def test_make_samples(transactional_db, tmp_path):
    here, club, keys = Path(__file__).parent, Club(), []
    folder = here / f"format-{len(list(here.glob('format-*'))) + 1}"
    folder.mkdir()
    started()
    for kind in installed_games():
        for stage, mails in (("finished", None), ("running", 14)):
            game = club.start("Ann", "Ben", "Cy", game=kind.slug, pace="none")
            play(game, mails)
            club.work()
            write(folder / f"{kind.slug}-{stage}.json.gz", record_of(game.pk).encode().encode())
        letter = club.last("turn")
        keys.append({"to": letter.to, "reply_to": letter.reply_to, "link": letter.link})
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(tmp_path / "copy")])
    write(folder / "pbem.sqlite3.gz", (tmp_path / "copy").read_bytes())
    call_command("backup", folder / "club.backup")
    (folder / "sent-mails.json").write_text(json.dumps(keys, indent=1) + "\n")
