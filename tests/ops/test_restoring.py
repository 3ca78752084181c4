"""Going back to an older backup, and moving to another machine."""

import gzip
import json
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from io import BytesIO

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from pbem.club.current import change_club, the_club
from pbem.engine.play.record import verify
from pbem.inbox.models import IncomingMail, Restore
from pbem.inbox.transport.intake import accepts, receive_mail
from pbem.inbox.transport.shared_mailbox import is_for_us
from pbem.ops.backups import file_format
from pbem.ops.backups.file_format import BackupError, quietly, read_heading, write_backup
from pbem.ops.backups.restoring import restore_backup
from pbem.ops.tasks import check_games
from pbem.outbox.delivery import has_stopped
from pbem.players.models import Player
from pbem.tables.admin import repairs
from pbem.tables.models import Game, Submission, Turn
from pbem.tables.moves.matches import record_of
from tests.mails import as_bytes, reply_to

_models_by_migrations = {}


@pytest.fixture(autouse=True)
def quick_restores(settings, tmp_path, monkeypatch):
    """The schema is today's here, and going through the migrations is most of a restore's time."""

    def remembered(loader, migrations, work_out=file_format._models):
        if tuple(migrations) not in _models_by_migrations:
            _models_by_migrations[tuple(migrations)] = work_out(loader, migrations)
        return _models_by_migrations[tuple(migrations)]

    settings.PBEM_BACKUP_DIR = tmp_path
    monkeypatch.setattr(file_format, "call_command", lambda *_, **__: None)
    monkeypatch.setattr(file_format, "_models", remembered)


def backup(*, was_running=True):
    write_backup(file := BytesIO(), was_running=was_running)
    return file


def restore(file, has_lost_play=None, replace=True):
    return restore_backup(file, quietly, replace=replace, has_lost_play=has_lost_play)


def empty_database():
    """As on a new machine that has migrated."""
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")


def test_going_back_tells_the_table_reshuffles_and_gives_a_fresh_clock(club, clock):
    game = club.start("Ann", "Ben", "Cy", pace="24h")
    club.reply(club.last("turn"), "take best")
    asked = club.last("turn")
    club.wait(hours=20)
    file, view, deck = backup(), club.json(asked)["view"], club.match(game).state.deck
    club.reply(asked, "take best")
    lost_turns = set(Turn.objects.values_list("pk", flat=True))
    club.wait(hours=2)

    assert restore(file).has_lost_play
    told = club.work()

    assert sorted(mail.kind for mail in told) == ["notice", "notice", "turn"]
    assert len({mail.to for mail in told}) == 3
    assert all("its backup of Tuesday 7 January, 08:00 UTC" in mail.words for mail in told)
    fresh = club.last("turn")
    assert (fresh.to, club.json(fresh)["view"]) == (asked.to, view)
    assert fresh["Subject"] != asked["Subject"]  # or a mail app would fold it away
    assert Turn.objects.get(is_owed=True).wake_at == timezone.now() + timedelta(hours=24)
    reshuffled = club.match(game).state.deck
    assert reshuffled != deck
    assert sorted(map(repr, reshuffled)) == sorted(map(repr, deck))
    assert club.reply(fresh, "take best").kind == "receipt"
    assert Turn.objects.get(is_owed=True).pk > max(lost_turns)
    verify(record_of(game.pk))


def test_replies_to_lost_mails_are_explained_and_those_to_the_turn_in_the_backup_still_play(club, clock):
    club.start("Ann", "Ben")
    first, file = club.last("turn"), backup()
    receipt = club.reply(first, "take best")
    later = club.last("turn")
    club.wait(hours=1)
    restore(file)
    club.work()

    assert accepts(later.reply_to)
    assert is_for_us(as_bytes(reply_to(later, "take best")))
    for lost in (later, receipt):  # the backup lacks the first one's token, and has the second one's
        answer = club.reply(lost, "next take best")
        assert (answer.kind, "go back to its backup" in answer.words) == ("refusal", True)
    assert "It is your turn in Granada" in answer.words
    assert not Submission.objects.filter(state="accepted").exists()
    assert club.reply(first, "take best").kind == "receipt"

    club.reply(later, "stop")
    club.reply(club.last("confirm"), "confirm")
    assert has_stopped(later.to)
    clock.shift(Restore.REPLIES_COME_FOR)
    assert not accepts(later.reply_to)


def test_mail_that_is_read_again_from_the_mailbox_plays_nothing_and_gets_one_answer_a_person(club, clock):
    club.start("Ann", "Ben")
    file, replies = backup(), []
    for _ in range(4):
        club.wait(hours=1)
        replies.append(reply_to(club.last("turn"), "take best"))
        club.send(replies[-1])
    club.wait(hours=1)
    restore(file)

    for reply in replies:
        receive_mail(as_bytes(reply), IncomingMail.Route.IMAP)
    answers = [mail for mail in club.work() if mail["In-Reply-To"]]

    assert sorted(mail.to for mail in answers) == ["ann@example.org", "ben@example.org"]
    assert not Submission.objects.filter(state="accepted").exists()
    from_a_wrong_clock = reply_to(club.last("turn"), "take best")
    from_a_wrong_clock.replace_header("Date", format_datetime(datetime(2001, 1, 1, tzinfo=UTC)))
    assert club.send(from_a_wrong_clock).kind == "receipt"


def test_sealed_orders_are_asked_for_again_and_paused_finished_and_halted_games_keep_their_state(club, clock):
    sealed = club.start("Ann", "Ben", game="gilded-realms")
    club.reply(letter := club.last("turn"), club.suggestion(letter))
    paused, over, halted = (club.start(name, "Flo") for name in ("Cy", "Di", "Ed"))
    repairs.pause(paused, by=None, reason="A rest.")
    repairs.cancel(over, by=None, reason="Enough.")
    club.work()
    Game.objects.filter(pk=halted.pk).update(fault="Its app is gone.")
    assert len(sealed.owed_turns()) == 1

    restore(backup())

    told = sorted((int(mail["X-PBEM-Game"]), mail.kind) for mail in club.work())
    assert told == [(sealed.pk, "turn")] * 2 + [(paused.pk, "notice")] * 2
    assert not Turn.objects.filter(seat__game=paused, wake_at__isnull=False).exists()
    check_games()  # which finds the halted game mended
    assert len([mail for mail in club.work() if "go back to its backup" in mail.words]) == 2
    assert len(record_of(halted.pk).seeds) == 2
    check_games()
    assert club.work() == []


@pytest.mark.parametrize("has_setup_run", [False, True])
def test_moving_disturbs_no_game_and_keeps_what_setup_made(club, has_setup_run):
    game = club.start("Ann", "Ben")
    letter, before, file = club.last("turn"), record_of(game.pk), backup(was_running=False)
    empty_database()
    if has_setup_run:
        Player.objects.create_superuser("olga@example.org", "a long phrase")
        change_club(name="Meeples")

    assert not restore(file, replace=False).has_lost_play

    assert (club.work(), record_of(game.pk)) == ([], before)
    assert club.reply(letter, "take best").kind == "receipt"
    assert club.client.login(username="olga@example.org", password="a long phrase") == has_setup_run
    assert str(the_club()) == ("Meeples" if has_setup_run else "pbem")


def test_a_club_is_replaced_only_when_asked_and_is_saved_first(club):
    club.start("Ann", "Ben")
    file = backup(was_running=False)
    club.start("Cy", "Di")

    with pytest.raises(BackupError, match="add --replace"):
        restore(file, replace=False)
    restored = restore(file)

    assert (restored.has_lost_play, Game.objects.count()) == (True, 1)
    with restored.former_data.open("rb") as saved:
        assert read_heading(saved).summary() == "games 2, players 4"


def edited(file, change):
    lines = [json.loads(line) for line in gzip.decompress(file.getvalue()).splitlines()]
    table = next(
        index for index, line in enumerate(lines[1:], 1) if isinstance(line, dict) and line["model"] == "tables.game"
    )
    change(lines[0], lines[table], lines[table + 1], lines)
    return BytesIO(gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode()))


def with_value(field, value):
    return lambda heading, table, row, lines: row.__setitem__(table["fields"].index(field), value)


EDITS = {
    "a number for a date": with_value("started_at", 5),
    "a huge number": with_value("last_move", 10**30),
    "a list for a number": with_value("id", [1]),
    "nothing for a text": with_value("seed", None),
    "a short row": lambda heading, table, row, lines: row.pop(),
    "an unknown column": lambda heading, table, row, lines: table["fields"].__setitem__(1, "colour"),
    "a line deleted": lambda heading, table, row, lines: lines.remove(row),
    "no tables": lambda heading, table, row, lines: heading.update(rows={}),
    "no migrations": lambda heading, table, row, lines: heading.update(migrations=[]),
}


def test_an_edited_backup_is_refused_in_one_line_and_the_club_stays(club):
    game = club.start("Ann", "Ben")
    file, before = backup(), record_of(game.pk)

    for name, change in EDITS.items():
        with pytest.raises(BackupError, match="nothing was restored") as refusal:
            restore(edited(file, change))

        assert "\n" not in str(refusal.value), name
        assert record_of(game.pk) == before, name


def test_a_reply_shows_that_what_passed_for_a_move_lost_play_and_the_host_can_then_tell_the_tables(club, clock):
    host = Player.objects.create_superuser("olga@example.org")
    club.start("Ann", "Ben")
    file = backup(was_running=False)
    club.reply(club.last("turn"), "take best")
    later = club.last("turn")
    empty_database()
    restore(file)
    club.client.force_login(host)
    assert "Tell the tables" not in club.client.get("/admin/status/").text

    assert "go back to its backup" in club.reply(later, "take best").words

    assert "Some play may have been lost" in club.client.get("/admin/").text
    assert 'value="Tell the tables"' in club.client.get("/admin/status/").text
    for _ in range(2):
        club.client.post("/admin/status/")
    assert sorted(mail.kind for mail in club.work()) == ["notice", "turn"]
