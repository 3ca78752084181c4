"""What admins can do to a game, and what players can check."""

import hashlib
import json
import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.utils.html import escape

from games.granada.game import Granada
from pbem.engine.contract.umpire import with_names
from pbem.engine.play.record import decode_record, verify
from pbem.players.models import Player
from pbem.players.people import player_for
from pbem.players.preferences import set_digest
from pbem.tables.clocks import turn_clock
from pbem.tables.models import ComponentSet, Game, Ruling
from pbem.tables.moves.matches import record_of
from tests.mails import address

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def game(club):
    club.client.force_login(Player.objects.create_superuser("root@example.org", name="Root"))
    return club.start("Ann", "Ben", pace="9h", keep_seat_order=True, seed="a")


def repair(club, game, act, reason="Because <b>", **fields):
    response = club.client.post(f"/admin/tables/game/{game.pk}/repair/", {"act": act, "reason": reason, **fields})
    mails = club.work()
    game.refresh_from_db()
    return response, mails


@pytest.mark.parametrize(
    ("act", "fields"),
    [
        ("pause", {}),
        ("extend", {"time": "2d"}),
        ("rewind", {"move": 0}),
        ("adjudicate", {"places": "2, 1"}),
        ("cancel", {}),
        ("look", {}),
    ],
)
def test_each_act_needs_a_reason_is_logged_and_mailed_and_erases_nothing(club, game, act, fields):
    club.reply(club.last("turn"), "take best")
    before = list(game.moves.values_list("number", "event"))
    assert repair(club, game, act, reason=" ", **fields)[1] == []

    _, mails = repair(club, game, act, **fields)

    assert sorted(mail.to for mail in mails) == [address("Ann"), address("Ben")]
    assert all(
        "Root gave this reason: “Because <b>”" in mail.words and "Because <b>" not in mail.html for mail in mails
    )
    assert Ruling.objects.get(act=act).by.name == "Root"
    assert list(game.moves.values_list("number", "event"))[: len(before)] == before
    verify(record_of(game.pk))


def test_staff_who_are_not_admins_cannot_repair(club, game):
    Player.objects.filter(name="Root").update(is_superuser=False)

    assert repair(club, game, "look")[0].status_code == 403


def test_an_admins_pause_takes_no_moves_and_only_an_admin_ends_it(club, game):
    letter = club.last("turn")
    repair(club, game, "pause")

    assert "takes no moves" in club.reply(letter, "take best").words
    assert "only an admin" in club.reply(letter, "resume").words
    assert club.wait(days=9) == []
    repair(club, game, "resume")
    assert club.reply(letter, "take best").kind == "receipt"


def test_extending_gives_more_time(club, game):
    repair(club, game, "extend", time="1d")

    assert club.wait(hours=32) == []
    assert [mail.kind for mail in club.wait(hours=2)] == ["reminder"]


def test_replacing_a_seat_hands_over_its_open_turn(club, game):
    old, seat = club.last("turn"), game.seats.get(index=0)
    player_for(address("Cy"), "Cy")
    assert "nobody may have two" in repair(club, game, "replace", seat=seat.pk, substitute=address("Ben"))[0].text

    _, mails = repair(club, game, "replace", seat=seat.pk, substitute=address("Cy"))

    assert {mail.to: mail.kind for mail in mails} == {
        address("Ann"): "notice",
        address("Ben"): "notice",
        address("Cy"): "turn",
    }
    assert "Because" in club.reply(old, "take best").words
    assert club.reply(club.last("turn"), "take best").kind == "receipt"


def test_a_rewind_says_what_was_seen_rekeys_chance_and_voids_tokens_and_queues(club, game):
    first, opening = club.last("turn"), club.match(game)
    club.reply(first, "take best")
    club.reply(club.last("turn"), "take best")
    later = club.last("turn")
    club.reply(club.last("receipt", "Ben"), "next\ntake best")

    repair(club, game, "rewind", move=0)

    letter, match = club.last("turn"), club.match(game)
    assert match.view(0) == opening.view(0)
    assert match.state.deck != opening.state.deck
    assert not match.snapshot.queues
    assert "Taken back: Ben took" in letter.words
    assert hashlib.sha256(match.snapshot.seed.encode()).hexdigest() in letter.text
    assert [club.reply(old, "take best").kind for old in (first, later)] == ["refusal", "refusal"]
    assert club.reply(letter, "take best").kind == "receipt"
    repair(club, game, "rewind", move=0)
    assert verify(record_of(game.pk)).owed()[0].seat == 0


def test_a_second_rewind_takes_back_only_what_stands_and_brings_nothing_back(club, game):
    for _ in range(4):
        club.reply(club.last("turn"), "take best")
    repair(club, game, "rewind", move=2)
    club.reply(club.last("turn"), "take best")
    before = game.moves.count()

    refused, mails = repair(club, game, "rewind", move=4)

    assert "An earlier rewind took move 4 back" in refused.text
    assert (mails, game.moves.count()) == ([], before)
    assert re.findall(r">(\d+)</th>", refused.text) == ["6", "5", "2", "1", "0"]

    repair(club, game, "rewind", move=1)

    recalled = [entry.text for entry in game.moves.last().log() if entry.text.startswith("Taken back")]
    standing = [entry.text for move in game.moves.filter(number__in=[2, 6]) for entry in move.log()]
    assert recalled == [f"Taken back: {text}" for text in standing]
    assert verify(record_of(game.pk)).owed()[0].seat == 1


@pytest.mark.parametrize("acts", [("pause", "extend", "resume"), ("extend", "pause", "resume")])
def test_an_extension_outlasts_a_pause(club, game, acts):
    for act in acts:
        repair(club, game, act, time="5d")

    assert club.wait(days=5, hours=8) == []
    assert [mail.kind for mail in club.wait(hours=2)] == ["reminder"]


def test_an_extension_during_a_pause_adds_to_the_full_time_that_resuming_gives(club, game):
    club.wait(days=2)
    for act in ("pause", "extend", "resume"):
        repair(club, game, act, time="1d")

    (turn,) = game.owed_turns()
    assert turn.time_left == game.clock.turn_time + timedelta(days=1)


def test_an_extension_does_not_cut_short_the_hold_after_a_bounce(club, game):
    (turn,) = game.owed_turns()
    turn_clock.hold_for_bounce(game, turn)
    before = turn_clock.due_at(game, turn)

    repair(club, game, "extend", time="1h")

    assert turn_clock.due_at(game, game.owed_turns()[0]) == before + timedelta(hours=1)


def test_an_adjudicated_game_has_places_and_a_cancelled_one_has_none(club, game):
    other = club.start("Ann", "Ben")
    assert "Give 2 places" in repair(club, game, "adjudicate", places="1")[0].text

    repair(club, game, "adjudicate", places="2 1")
    repair(club, other, "cancel")

    assert list(game.seats.values_list("place", flat=True)) == [2, 1]
    assert (other.is_cancelled, set(other.seats.values_list("place", flat=True))) == (True, {None})
    assert "cancelled" in club.last("result")["Subject"]
    assert "is over" in repair(club, other, "pause")[0].text
    assert club.client.get(club.last("result").link).status_code == 200


def test_the_first_mail_commits_to_the_seed_and_the_result_reveals_it(club):
    game = club.start("Ann", "bot", seed=None)
    letter = club.last("turn")
    promised = re.search(r"fingerprint is (\w{64})", club.mails[0].text)[1]
    assert game.seed not in "".join(mail.text for mail in club.mails)
    assert club.client.get(f"{letter.link}record.json").status_code == 404

    club.reply(letter, "resign confirm")

    revealed = re.search(r"The seed was (\w{64})", club.last("result").text)[1]
    assert hashlib.sha256(revealed.encode()).hexdigest() == promised
    assert verify(decode_record(club.client.get(f"{letter.link}record.json").content)).seed == revealed


def test_a_chosen_seed_and_an_export_from_the_command_line_are_told_to_the_table(club, game, capsys):
    assert all("seed was chosen" in mail.words for mail in club.mails)

    call_command("export", game.pk)

    assert all("was exported" in mail.words for mail in club.work())
    assert list(game.rulings.order_by("pk").values_list("act", flat=True)) == ["choose seed", "look"]
    assert json.loads(capsys.readouterr().out)["seed"] == game.seed


def test_verify_all_names_the_games_that_new_code_plays_differently(club, game, monkeypatch):
    club.start("Cy", "Dee")
    club.reply(club.last("turn", "Ann"), "take best")
    call_command("verify", "--all")

    monkeypatch.setattr(Granada, "end_turn", lambda *_: None)

    with pytest.raises(CommandError, match=rf"these differ: {game.pk}\.$"):
        call_command("verify", "--all")


def test_a_game_keeps_its_rules_version_and_full_service_after_an_upgrade(club, game, monkeypatch):
    monkeypatch.setattr(Granada, "latest_version", 2)
    monkeypatch.setattr(Granada, "wanted", lambda rules, view: f"Rules version {rules.version}.")

    club.reply(club.last("turn"), "take best")
    assert "Rules version 1." in club.last("turn").text
    club.start("Cy", "Dee")
    assert "Rules version 2." in club.last("turn").text
    call_command("verify", "--all")


def download_house_set(club):
    club.client.get("/admin/tables/componentset/")
    return club.client.get(
        f"/admin/tables/componentset/{ComponentSet.objects.get(rules='granada').pk}/download/"
    ).json()


def upload(club, content, name="My-Box"):
    fields = {"rules": "granada", "name": name, "file": SimpleUploadedFile("set.json", content)}
    return club.client.post("/admin/tables/componentset/add/", fields)


def test_an_edited_set_can_be_uploaded_and_chosen_and_running_games_keep_theirs(club, game):
    edited = download_house_set(club)
    for tile in edited["tiles"]:
        tile["moats"] = "N"

    assert upload(club, json.dumps(edited).encode("utf-16")).status_code == 302

    assert "is taken" in upload(club, json.dumps(edited).encode()).text
    desk = club.write("Ann", "help")
    assert "It has: house, my-box" in club.reply(desk, "practice granada components=other").words
    club.reply(desk, "practice granada components=my-box")
    assert {offer.tile.moats for offer in club.match(Game.objects.latest("pk")).view(0).market} == {"N"}
    assert len({tile.moats for tile in club.match(game).state.bag}) > 1


def test_a_running_game_keeps_its_house_set_when_an_upgrade_brings_another(club, game, monkeypatch):
    newer = download_house_set(club)
    for tile in newer["tiles"]:
        tile["moats"] = "N"
    monkeypatch.setattr("pbem.tables.component_sets.house_components", lambda _: json.dumps(newer))

    club.start("Cy", "Dee")

    assert {tile.moats for tile in club.match(Game.objects.latest("pk")).rules.components.tiles} == {"N"}
    assert len({tile.moats for tile in club.match(game).rules.components.tiles}) > 1


def test_a_bad_set_is_refused_with_the_entry_at_fault(club, game, monkeypatch):
    house = download_house_set(club)
    broken = json.loads(json.dumps(house))
    broken["tiles"][6]["moats"] = "Q"

    assert "T07" in upload(club, json.dumps(broken).encode()).text
    assert "line 2" in upload(club, b'{"tiles":\n[,]}').text
    monkeypatch.setattr(Granada, "end_turn", lambda *_: 1 / 0)
    assert "broke down" in upload(club, json.dumps(house).encode()).text
    assert not ComponentSet.objects.exclude(name="").exists()


def test_only_an_admin_can_seat_a_removed_player_again(club, game):
    seat = game.seats.get(index=1)
    repair(club, game, "replace", seat=seat.pk)
    parting = club.last(to="Ben")

    assert "takeover" not in parting.text
    assert "takeover" not in club.write("Ben", "tables").text
    player_for(address("Cy"), "Cy")
    assert f"takeover {game.pk}" in club.write("Cy", "tables").text
    assert "An admin took you out" in club.reply(parting, f"takeover {game.pk}").words
    assert game.names() == ["Ann", "Stand-in (bot)"]

    repair(club, game, "replace", seat=seat.pk, substitute=address("Ben"))
    assert game.names() == ["Ann", "Ben"]
    assert not game.tenures.filter(was_removed=True).exists()


def test_after_a_rewind_no_earlier_mail_takes_a_queued_turn(club, game):
    club.reply(club.last("turn"), "take best")
    club.reply(club.last("turn"), "take best")
    earlier = [club.last("turn", "Ann"), club.last("receipt", "Ben")]
    set_digest(player_for(address("Ann")), "13")
    [digest] = club.wait(hours=1)
    repair(club, game, "rewind", move=0)
    moves = game.moves.count()

    for letter in earlier:
        assert "was rewound after that mail" in club.reply(letter, "next\ntake best").words
    assert club.reply(digest, f"game {game.pk}:\nnext\ntake best").kind == "refusal"

    assert game.moves.count() == moves
    assert club.client.get(earlier[0].link).status_code == 200


def test_verify_all_names_a_game_on_which_the_rules_break_down_and_goes_on(club, game, monkeypatch, capsys):
    club.reply(club.last("turn"), "take best")
    club.start("Cy", "Dee")
    third = club.start("Ed", "Flo")
    club.reply(club.last("turn"), "take best")
    monkeypatch.setattr(Granada, "end_turn", lambda *_: 1 / 0)

    with pytest.raises(CommandError, match=rf"Of 3 games, these differ: {game.pk}, {third.pk}\.$"):
        call_command("verify", "--all")

    assert f"Game {game.pk}: The rules broke down in the replay: ZeroDivisionError" in capsys.readouterr().out


def test_the_repair_page_numbers_the_public_log_for_a_rewind(club, game):
    club.reply(club.last("welcome"), "final ask")
    club.reply(club.last("turn"), "take best")
    club.reply(club.last("turn"), "take best")

    page = club.client.get(f"/admin/tables/game/{game.pk}/repair/").text
    repair(club, game, "rewind", move=re.search(r">(\d+)</th><td><div>Ann took", page)[1])

    log = [entry for move in game.moves.all() for entry in move.log()]
    private = [with_names(entry.text, game.names()) for entry in log if entry.only_for is not None]
    assert private
    assert not any(escape(text) in page for text in private)
    assert "Taken back: Ben took" in club.last("turn", "Ben").words
    assert "Taken back: Ann took" not in club.last("turn", "Ben").words
