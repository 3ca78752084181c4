"""A club is set up, invited, and plays a season and friendly games, through a revoked password and a restore.

`scripts/simulate-club` runs it with 40 members, and the slow suite with 8.
"""

import os
from datetime import timedelta
from urllib.parse import quote

import pytest
import time_machine
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from pbem import environment
from pbem.club.current import change_club, forget_club
from pbem.engine.contract.registry import installed_games
from pbem.inbox.models import IncomingMail
from pbem.leagues.closing import close_season
from pbem.leagues.entries import import_entrants
from pbem.leagues.roster import Entrant
from pbem.leagues.running import start_season
from pbem.ops.backups.folder import Kind, stored_backups
from pbem.ops.replaying import replay_stored_game
from pbem.outbox import sending
from pbem.outbox.models import Letter
from pbem.players.models import Player
from pbem.tables.models import Game, Move, Seat, Submission, Turn
from tests.leagues.seasons import new_league
from tests.mails import MAIN_ADDRESS, address
from tests.nudges.mocks import ChatServer
from tests.system.dovecot import running_dovecot
from tests.system.post_office import PostOffice
from tests.system.scripted_club import APP_PASSWORDS, ASKING_KINDS, DAY, HOUR, MINUTE, Provider, ScriptedClub
from tests.system.servers import HOST, Installation

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]

MEMBERS = int(os.environ.get("CLUB_MEMBERS", 8))
GAMES_EACH = int(os.environ.get("CLUB_GAMES_EACH", 1))
FRIENDLY_GAMES = MEMBERS // 4
NAMES = [f"{first}{last}" for last in ("a", "en", "is", "o", "una") for first in "BDFKLMRT"][:MEMBERS]
CAP, LONGEST_WAIT, TURN_TIME = 450, 10 * MINUTE, DAY
GAMES = [game.slug for game in installed_games()]


def url_of_our_database():
    name, config = connection.settings_dict["NAME"], connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return f"postgresql://{config['USER']}:{quote(config['PASSWORD'])}@{config['HOST']}:{config['PORT'] or 5432}/{name}"


def take_settings(file, settings):
    """What pbem would read from this file as it starts."""
    with pytest.MonkeyPatch.context() as patch:
        for line in file.read_text().splitlines():
            patch.setenv(*line.split("=", 1))
        for name, value in (environment.outgoing_mail() | {"PBEM_IMAP_URL": environment.imap_url()}).items():
            setattr(settings, name, value)
    settings.PBEM_LOCAL_MAILBOX = settings.PBEM_PLUS_ADDRESSING = settings.PBEM_LINKS_IN_MAIL = False
    settings.PBEM_DAILY_MAIL_CAP = CAP
    sending.end_leases()


@pytest.fixture
def run(club, settings, tmp_path, monkeypatch, caplog):
    """After `pbem setup`, with receipts off and a channel for alerts."""
    caplog.set_level("ERROR", "pbem")
    monkeypatch.setattr("pbem.celery.app.send_task", lambda *_, **__: None)  # the sweeps find all work
    provider = Provider()
    with (
        PostOffice(provider.relay) as office,
        running_dovecot(relay_port=office.port, more=APP_PASSWORDS) as provider.dovecot,
        ChatServer() as chat,
    ):
        provider.set_app_password("first")
        mailbox = [MAIN_ADDRESS, f"{HOST}:{provider.dovecot.smtp_port}", f"{HOST}:{provider.dovecot.port}", "club"]
        answers = [*mailbox, "first", "Olga <olga@example.org>", "none", "no", "Harbour Meeples", "London", ""]
        done = Installation(tmp_path, DATABASE_URL=url_of_our_database()).run("setup", input="\n".join(answers))
        assert "came back by IMAP" in done.stdout, done.stdout + done.stderr
        take_settings(tmp_path / "data" / ".env", settings)
        settings.PBEM_ALERT_URLS, settings.PBEM_BACKUP_DIR = [f"json://{HOST}:{chat.port}"], tmp_path / "backups"
        settings.PBEM_BACKUP_NIGHTS = 0  # but for the nights around the restore, as each costs a trial restore
        forget_club()
        change_club(sends_receipts=False)
        noon = (timezone.now() + DAY).replace(hour=12, minute=0, second=0, microsecond=0)
        with time_machine.travel(noon, tick=False) as club.clock:
            yield ScriptedClub(club, provider, chat)


def invite_and_start(run, tmp_path):
    (roster := tmp_path / "members.csv").write_text("".join(f"{name},{address(name)}\n" for name in NAMES))
    call_command("invite", str(roster))
    run.run_for(DAY)
    assert Player.objects.count() == MEMBERS + 1

    host = Player.objects.get(is_superuser=True)
    season = new_league(games_per_player=GAMES_EACH, pace="1d", season_days=100)  # so no game is cut short
    for slug in set(GAMES) - {"granada"}:
        season.league.games.create(rules=slug)
    entrants = [Entrant(row, address(name), name) for row, name in enumerate(NAMES)]
    import_entrants(season, entrants, by=host, have_agreed=False, divisions=max(1, MEMBERS // 20))
    run.run_for(DAY)
    season.refresh_from_db()
    start_season(season, by=host)
    return season


def start_friendly_games(run):
    for number in range(FRIENDLY_GAMES):
        opener, *guests = map(address, run.random.sample(NAMES, 2 + number % 3))
        request = f"new {GAMES[number % len(GAMES)]} {' '.join(guests)} 1d"
        run.plan(run.random.uniform(0, 2) * DAY, run.write, opener, request)


def revoke_the_password(run, settings, file):
    """For three times as long as a turn. Returns when it began and ended."""
    run.provider.set_app_password("second")
    began = timezone.now()
    run.write(address(NAMES[0]), "help")
    run.run_for(20 * MINUTE, step=MINUTE)
    assert "Mail is not coming in" in [title for at, title in run.alerts if at > began]

    run.run_for(3 * DAY)
    assert run.club.client.get("/health").status_code == 503
    assert [arrival for arrival in run.arrivals if arrival.at > began] == []

    file.write_text(file.read_text().replace(":first@", ":second@"))
    take_settings(file, settings)
    ended = timezone.now()
    run.run_for(20 * MINUTE, step=MINUTE)
    told = {title for at, title in run.alerts if at > began}
    assert {"Mail is not going out", "Mended: Mail is not going out", "Mended: Mail is not coming in"} <= told
    assert run.club.client.get("/health").status_code == 200
    return began, ended


def crash_and_restore(run):
    """The machine dies in the evening, and the host goes back to last night's backup the next morning."""
    run.run_for(timedelta(hours=(20 - timezone.now().hour) % 24))
    (backup, *_), moves = stored_backups(Kind.NIGHTLY), Move.objects.count()
    assert_no_turn_was_missed()
    run.run_for(12 * HOUR, is_up=False)

    call_command("restore", str(backup.path), "--replace")

    restored_at, running = timezone.now(), list(Game.objects.filter(finished_at=None))
    run.counts["moves undone by the restore"] = moves - Move.objects.count() + len(running)
    owed = {(str(turn.seat.game_id), turn.seat.player.email) for game in running for turn in game.owed_turns()}
    seats = {(str(seat.game_id), seat.player.email) for seat in Seat.objects.filter(game__in=running)}
    run.work()
    assert run.counts["moves undone by the restore"] > 0
    assert any(title.startswith("The club went back to its backup") for at, title in run.alerts if at == restored_at)
    assert owed
    assert owed <= {(one.game, one.to) for one in run.arrivals if one.at == restored_at and one.kind == "turn"}
    assert {turn.wake_at for turn in Turn.objects.filter(is_owed=True)} == {restored_at + TURN_TIME}
    assert all(replay_stored_game(game.pk).snapshot.seed not in (None, "", game.seed) for game in running)
    run.run_for(DAY)
    assert seats <= {(one.game, one.to) for one in run.arrivals if one.is_about_a_restore}
    return backup.made_at, restored_at


def assert_no_turn_was_missed():
    assert not Submission.objects.filter(source="deadline").exists()
    assert not Submission.objects.filter(state="parked").exists()


def assert_every_order_was_taken_or_explained(run, lost_from, restored_at):
    """Each mail is stored once. One that the restore undid is played no more, and its sender has been told."""
    stored = dict(IncomingMail.objects.values_list("message_id", "state"))
    explained = {one.to for one in run.arrivals if one.kind == "refusal" and one.is_about_a_restore}
    for sent in run.orders_sent:
        if stored[sent.message_id] == "lost":
            assert sent.sender in explained
            assert lost_from <= sent.at < restored_at + TURN_TIME
            run.counts["replies explained"] += 1
        else:
            assert stored[sent.message_id] == "handled"
            assert not lost_from < sent.at < restored_at
    assert run.counts["replies explained"] > 0


def longest_wait(run, *outages):
    """Of any mail that asks for a turn, from when it was queued or mail worked again until it arrived."""
    waits = []
    for mail in (one for one in run.arrivals if one.kind in ASKING_KINDS):
        mended = [ended for began, ended in outages if mail.queued_at <= ended and mail.at > began]
        waits.append(mail.at - max([mail.queued_at, *mended]))
    return max(waits)


def test_a_club_plays_a_season_on_one_mailbox_and_loses_no_turn(run, settings, tmp_path):
    season = invite_and_start(run, tmp_path)
    start_friendly_games(run)
    run.run_for(4 * DAY)  # the last table opens on the second day, and its guests may take a day to accept
    assert Game.objects.filter(is_organised=False).count() == FRIENDLY_GAMES

    revoked = revoke_the_password(run, settings, tmp_path / "data" / ".env")
    settings.PBEM_BACKUP_NIGHTS = 7
    run.run_for(DAY)
    lost = crash_and_restore(run)
    settings.PBEM_BACKUP_NIGHTS = 0
    while Game.objects.filter(finished_at=None).exists() or Letter.objects.filter(state="waiting").exists():
        assert timezone.now() < run.began + 120 * DAY
        run.run_for(DAY)
        print(f"Day {(timezone.now() - run.began).days}: {len(run.arrivals)} mails", flush=True)
    close_season(season, by=Player.objects.get(is_superuser=True))

    waited, days = longest_wait(run, revoked, lost), (timezone.now() - run.began).days
    print(f"\n{MEMBERS} members, {Game.objects.count()} games, {Turn.objects.count()} turns, {days} days")
    print(f"{len(run.arrivals)} mails, {run.busiest_day()} at most in 24 hours; a turn mail waited {waited} at most")
    print(f"Turn mails held by the cap: {Letter.objects.filter(kind__in=ASKING_KINDS).exclude(capped_at=None).count()}")
    print(f"{len(run.orders_sent)} replies with orders; {dict(run.counts)}")
    print(*(f"{at - run.began}: {title}" for at, title in run.alerts), sep="\n")
    assert waited <= LONGEST_WAIT
    assert run.busiest_day() <= CAP
    assert Game.objects.filter(is_organised=True).count() == MEMBERS * GAMES_EACH // 4
    assert_no_turn_was_missed()
    assert_every_order_was_taken_or_explained(run, *lost)
    for number in Game.objects.values_list("pk", flat=True):
        match = replay_stored_game(number)
        assert (match.result() is not None, match.snapshot.ruled_result) == (True, None)  # it was played to its end


def test_the_run_notices_a_cap_that_is_too_low(run, settings, tmp_path):
    invite_and_start(run, tmp_path)
    run.run_for(HOUR)
    settings.PBEM_DAILY_MAIL_CAP = 1
    while not Letter.objects.filter(priority=Letter.Priority.TURN).exclude(capped_at=None).exists():
        run.step()
    run.run_for(LONGEST_WAIT)
    settings.PBEM_DAILY_MAIL_CAP = CAP

    run.step()

    assert longest_wait(run) > LONGEST_WAIT
    assert "The daily mail cap is holding up games" in [title for _, title in run.alerts]
