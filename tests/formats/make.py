"""Adds a folder of samples in today's format: `scripts/test -n0 tests/formats/make.py`. Older folders never change."""

import gzip
import json
from itertools import islice
from pathlib import Path
from random import Random

import lxml.html
from django.core.management import call_command
from django.db import connection

from pbem.club.current import change_club
from pbem.engine.contract.registry import installed_games
from pbem.engine.play.simulation import computer_player, play_out
from pbem.leagues.roster import Entrant
from pbem.members.joining import invite_people
from pbem.members.standing import shut_out
from pbem.nudges.models import Channel
from pbem.players.people import make_admin
from pbem.tables.models import Game
from pbem.tables.moves.matches import load_match, record_of
from pbem.tables.moves.notices import tell_players
from pbem.tables.moves.storing import store_moves
from tests.club import Club
from tests.leagues.seasons import person, started
from tests.mails import address
from tests.members.conftest import ask

SITE = "https://club.example.org"


def play(game, mails):
    game = Game.objects.get(pk=game.pk)
    match = load_match(game)
    for _, _, outcome in islice(play_out(match, [computer_player] * match.rules.players, Random(0)), mails):
        tell_players(game, store_moves(game, match, outcome.happenings))


def pages_in(letter):
    """Every page of ours that it links to, without the site's address."""
    links = lxml.html.fromstring(letter.html).xpath("//a/@href")
    return sorted({link.removeprefix(SITE) for link in links if link.startswith(SITE)})


def write(path, content):
    path.write_bytes(gzip.compress(content, mtime=0))


def club_life(club):
    """Rows of the kinds that a club has besides its games."""
    change_club(name="Meeples", time_zone="Europe/London")
    host = make_admin(address("Hal"), "Hal")
    invite_people([Entrant(1, address("Ivy"), "Ivy")], by=host)
    shut_out(person("Max"), "Rude at the table.", until=None)
    Channel.objects.create(player=host, url="https://ntfy.sh/never-called", turns=True)  # he sits at no table
    started()
    started(name="Rungs", format="ladder", table_size=2, games_at_once=1)
    club.start("Di", "easy", "strong", game="tenby", pace="none")
    for request in ("block Ben", "away for 3 days", "new granada open"):
        assert ask(club, "Di", request).kind != "refusal"


def test_make_samples(transactional_db, settings, tmp_path):
    settings.PBEM_BASE_URL = SITE
    here, club, keys = Path(__file__).parent, Club(), []
    folder = here / f"format-{len(list(here.glob('format-*'))) + 1}"
    folder.mkdir()
    club_life(club)
    for kind in installed_games():
        for stage, mails in (("finished", None), ("running", 14)):
            game = club.start("Ann", "Ben", "Cy", game=kind.slug, pace="none")
            play(game, mails)
            club.work()
            write(folder / f"{kind.slug}-{stage}.json.gz", record_of(game.pk).encode().encode())
        letter = club.last("turn")
        keys.append({"to": letter.to, "reply_to": letter.reply_to, "link": letter.link, "pages": pages_in(letter)})
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(tmp_path / "copy")])
    write(folder / "pbem.sqlite3.gz", (tmp_path / "copy").read_bytes())
    call_command("backup", folder / "club.backup")
    (folder / "sent-mails.json").write_text(json.dumps(keys, indent=1) + "\n")
