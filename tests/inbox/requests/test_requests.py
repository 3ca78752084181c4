"""The whole service by mail to the main address."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from pbem.engine.contract.registry import find_game
from pbem.inbox import correspondent
from pbem.inbox.language.request_reader import BadRequest, read_requests
from pbem.inbox.transport.shared_mailbox import is_request
from pbem.lobby import limits
from pbem.lobby.models import Table
from pbem.lobby.practice import start_practice
from pbem.players.models import Player
from pbem.players.people import player_for
from pbem.tables.models import Game
from tests.mails import MAIN_ADDRESS, address, compose


@pytest.fixture
def desk(club):
    """A mail to Ann, whose reply address proves that she is writing."""
    player_for(address("Ann"), "Ann")
    return club.write("Ann", "help")


@pytest.fixture
def bens_desk(club):
    player_for(address("Ben"), "Ben")
    return club.write("Ben", "help")


@pytest.mark.slow
def test_sign_up_invite_accept_and_finish_a_game_by_mail_alone(club, settings):
    settings.PBEM_OPEN_REGISTRATION = True
    question = club.write("Ann", "signup")
    assert not Player.objects.exists()
    welcome = club.reply(question, "confirm")

    club.reply(welcome, "new granada ben@example.org 4 bots 5d moats=longest")
    invitation = club.last("invitation", "Ben")
    assert "6 players, 5 days a turn, moats=longest" in invitation.words
    assert not Game.objects.exists()
    assert "has begun" in club.reply(invitation, "Accept!\n\nBen", sender="Ben B <ben@example.org>").words
    while not any(mail.kind == "result" for mail in club.mails):
        letter = club.last("turn")
        longest = max(re.findall("For that, send (.*)", letter.text), key=len)
        club.reply(letter, "\n".join(re.findall("“(.*?)”", longest)))

    game = Game.objects.get()
    assert (game.status, game.clock.turn_time, game.options["moats"]) == ("finished", timedelta(days=5), "longest")
    assert {"Ann", "Ben B"} < set(game.names())
    assert {mail.to for mail in club.mails if mail.kind == "result"} == {address("Ann"), address("Ben")}


@pytest.mark.parametrize(
    ("text", "subject", "told"),
    [
        ("help", "", "practice GAME"),
        ("", "Help", "practice GAME"),
        ("Hello,\nGames, please.\nThanks", "hi", "Practise Granada"),
        ("rules granada", "", "GRA-14"),
        ("hlep", "", "Did you mean this? Then reply “help”"),
        ("rules grenada", "", "Did you mean granada?"),
        ("practice granada", "", "by invitation"),
        ("my games", "", "by invitation"),
    ],
)
def test_what_a_stranger_is_told(club, text, subject, told):
    assert told in club.write("Sam", text, subject).words
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    "name", ["gilded", "realms", "the gilded", "Gilded Realm", "gildedrealms", "gilded_realms", "guilded"]
)
def test_a_game_is_found_by_any_name_that_can_mean_no_other(name):
    for line in (f"new {name} bot", f"practice {name} 2", f"play {name} against the computer"):
        [request], _ = read_requests([line])
        assert (request.argument.game.slug, request.argument.seats.computers) == ("gilded-realms", ["bot"]), line


def test_a_slip_in_a_games_name_starts_nothing_unless_the_line_is_plainly_a_request():
    assert read_requests(["new grenada strong"])[0][0].argument.game.slug == "granada"
    with pytest.raises(BadRequest, match="Did you mean tenby"):
        read_requests(["New Denby"])


@pytest.mark.parametrize("wish", ["Play Tenby!", "I'd like to play Tenby", "Hi, can I try a game of Tenby, please?"])
def test_whoever_asks_only_to_play_a_game_is_offered_a_practice(club, desk, wish):
    assert "reply “practice tenby”" in club.reply(desk, wish).words


def test_a_request_without_a_token_happens_only_once_its_sender_confirms(club, desk):
    question = club.write("Ann", "practice granada 4")
    assert (question.kind, Game.objects.count()) == ("confirm", 0)

    club.reply(question, "confirm")

    game = Game.objects.get()
    assert (game.clock.turn_time, game.seats.count()) == (None, 4)
    assert "How to win" in "".join(mail.text for mail in club.mails)


def test_a_players_token_is_worthless_from_another_address(club, desk, bens_desk):
    assert club.reply(desk, "name Mallory", sender=address("Ben")).kind == "confirm"
    assert set(Player.objects.values_list("name", flat=True)) == {"Ann", "Ben"}


def test_a_game_mails_token_can_stop_mail_but_start_nothing(club):
    club.start("Ann", "bot")
    letter = club.last("turn")

    assert club.reply(letter, "practice granada").kind == "confirm"
    assert "stopped writing" in club.reply(letter, "Stop").text


def test_open_tables_can_be_listed_joined_and_left(club, desk, bens_desk):
    club.reply(desk, "new granada open open")
    number = Table.objects.get().pk
    assert f"reply “join {number}”" in club.write("Ben", "tables").text

    assert "2 of 3 seats" in club.reply(bens_desk, f"join {number}").words
    assert "already have a seat" in club.reply(bens_desk, f"join {number}").words
    assert "Only its host" in club.reply(bens_desk, f"fill {number} bot").words
    assert "2 of 3 seats" in club.write("Ann", "my games").words
    assert "has begun" in club.reply(desk, f"fill {number} bot").words

    assert "has begun" in club.reply(bens_desk, f"leave {number}").words
    assert club.last("turn").link in club.write(club.last("turn").to.split("@")[0], "my games").text


def test_a_declined_seat_goes_back_to_the_host_and_a_strangers_refusal_is_final(club, desk):
    club.reply(desk, "new granada sam@example.org")

    club.reply(club.last("invitation"), "No thanks")

    told = club.last("notice", "Ann")
    assert "sam@example.org has declined" in told.words
    assert "may not send an invitation" in club.reply(desk, "new granada sam@example.org").words
    assert "may not send an invitation" in club.reply(desk, "new granada sam+again@example.org").words
    assert club.write("Sam", "help") is None
    assert [bool(club.write("Sam", "start")) for _ in range(2)] == [True, False]
    assert "has begun" in club.reply(told, f"fill {Table.objects.get().pk} bot").words


def test_a_player_who_declines_can_be_asked_again(club, desk, bens_desk):
    club.reply(desk, "new granada ben@example.org")
    club.reply(club.last("invitation"), "decline")

    assert club.reply(desk, "new granada ben@example.org").kind == "receipt"


def test_an_invitation_expires_and_those_seated_are_told(club, desk):
    club.reply(desk, "new granada sam@example.org")

    with time_machine.travel(timezone.now() + timedelta(days=8)):
        answer = club.reply(club.last("invitation"), "accept")

    assert "expired" in answer.words
    assert "did not fill" in club.last("notice", "Ann").words
    assert not Game.objects.exists()


def test_invitations_are_capped_by_host_and_by_stranger(club, desk):
    kinds = [club.reply(desk, "new granada sam@example.org").kind for _ in range(3)]
    assert kinds == ["receipt", "receipt", "refusal"]

    for batch in range(5):
        answer = club.reply(desk, "new granada " + " ".join(f"x{batch}{n}@example.org" for n in range(5)))

    assert "20 people a day" in answer.words
    assert sum(mail.kind == "invitation" for mail in club.mails) == 17 <= limits.INVITATIONS_A_DAY


def test_answers_to_strangers_are_capped_singly_and_together(club, monkeypatch):
    monkeypatch.setattr(correspondent, "ANSWERS_TO_ALL_STRANGERS_AN_HOUR", 12)

    assert [bool(club.write("Sam", "help")) for _ in range(11)] == [True] * 10 + [False]
    assert "stay silent for a while" in club.last().words
    assert [bool(club.write(name, "help")) for name in ("Al", "Bo", "Cal")] == [True, True, False]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("new granada", "takes 2 to 6 players, not 1"),
        ("new granada ben@", "“ben@” is not a mail address"),
        ("new granada bot moats=wide", "Choose perimeter or longest"),
        ("new granada bot 0h", "not a time"),
        ("new granada ann@example.org", "your own address"),
        ("new granada b@example.org b@example.org", "two seats"),
        ("name Annie\njoin 999", "no table 999"),
        ("new granada carol@example.org\ndave@example.org bot", "the rest of a request"),
        ("new granada bot\n5 days", "the rest of a request"),
        ("name Annie\npractce granada", "Did you mean “practice granada”?"),
        ("Leave 5 open for my sister please", "nothing after the number"),
        ("Name is Annie, by the way", "no request"),
        ("new granada 4 players erin@example.org bot", "You ask for 4 players"),
        ("name " + "n" * 41, "1 to 40"),
        ("remove address ann@example.org", None),
    ],
)
def test_a_bad_request_names_its_cause_and_does_nothing(club, desk, text, told):
    answer = club.reply(desk, text)
    if told is None:
        answer, told = club.reply(answer, "confirm"), "Choose another"

    assert (answer.kind, Table.objects.count(), Player.objects.get().name) == ("refusal", 0, "Ann")
    assert told in answer.words
    assert not any(mail.kind == "invitation" for mail in club.mails)


def test_requests_are_read_as_people_type_them():
    (request,), prose = read_requests(
        [
            "New York",
            "New Granada with B@example.org<mailto:B@example.org>, 2 bots and open, 3 days a turn.",
            "Name: Al",
        ]
    )

    seats = request.argument.seats
    assert (seats.addresses, seats.computers, seats.open) == (["b@example.org"], ["bot", "bot"], 1)
    assert (request.argument.pace.turn_time, prose) == (timedelta(days=3), ["New York", "Name: Al"])
    with pytest.raises(BadRequest, match="needs a table's number"):
        read_requests(["join"])


def test_a_remark_on_being_away_is_prose_beside_a_request(club, desk):
    answer = club.reply(desk, "my games\nAway for the weekend so I may be slow")

    assert answer.kind == "receipt"
    assert "not a request: “Away for the weekend" in answer.words


def test_a_reply_to_the_rules_can_start_a_game_at_once(club, desk):
    club.reply(club.reply(desk, "rules tenby"), "practice tenby")

    assert Game.objects.get().rules == "tenby"


def test_a_name_stays_text_in_subjects_and_html(club, desk):
    club.reply(desk, 'name <b>Zoë</b>\u202e "=?x?=\nnew granada sam@example.org')

    invitation = club.last("invitation")
    assert invitation["Subject"] == '<b>Zoë</b> "=?x?= invites you to play Granada'
    assert "<b>Zoë" not in invitation.html


def test_a_new_address_needs_the_word_of_both_old_and_new(club, desk):
    club.start("Ann", "bot")
    club.reply(club.reply(desk, "use address ann@new.example"), "confirm")
    assert Player.objects.get().addresses.count() == 1

    club.reply(club.last("confirm", "ann@new.example"), "confirm")
    assert Player.objects.get().addresses.count() == 1

    club.reply(club.last("confirm", "Ann"), "confirm")

    assert Player.objects.get().email == club.last("turn").to == "ann@new.example"
    listing = club.send(compose("ann@new.example", MAIN_ADDRESS, "addresses")).words
    assert "ann@example.org: You can send from it." in listing


def test_another_players_address_cannot_be_taken(club, desk, bens_desk):
    club.reply(club.reply(desk, "add address ben@example.org"), "confirm")

    assert "belongs to another player" in club.reply(club.last("confirm", "Ben"), "confirm").words


@pytest.mark.parametrize(
    ("line", "others"),
    [
        ("practice granada with 3 bots", 3),
        ("practice granada for 5 players", 4),
        ("new granada 3 players a@b.org bot", 2),
    ],
)
def test_a_number_counts_the_table_or_the_computer_players(line, others):
    assert len(read_requests([line])[0][0].argument.seats) == others


def test_a_request_can_stand_in_the_subject_and_prose_is_listed(club, desk):
    answer = club.write("Ann", "Thanks,\nann@example.org", "new granada bot")

    assert answer.kind == "confirm"
    assert "Passed over, as it is not a request: “Thanks,”" in answer.words


def test_a_newcomer_can_accept_in_their_own_words_and_give_a_name(club, desk):
    club.reply(desk, "new granada erin@example.org")

    answer = club.reply(club.last("invitation"), "Sure, count me in!\nname Erin B\ntimezone Paris")

    assert "Erin B" in Game.objects.get().names()
    assert "Not done" in answer.text
    assert club.reply(answer, "timezone Paris").kind == "receipt"


def test_a_strangers_no_to_becoming_an_address_is_final(club, desk):
    club.reply(club.reply(desk, "add address zed@example.org"), "confirm")
    club.reply(club.last("confirm", "zed"), "no")

    assert "may not write" in club.reply(club.reply(desk, "add address zed@example.org"), "confirm").words


def test_nothing_is_done_that_cannot_be_answered(club, desk, monkeypatch):
    monkeypatch.setattr(correspondent, "ANSWERS_TO_A_PLAYER_AN_HOUR", 1)
    club.reply(desk, "name First")

    assert club.reply(desk, "name Second") is None
    assert Player.objects.get().name == "First"


SIGNATURE = "Ann Smith\nHead of Purchasing, Example Holdings Ltd"


@pytest.mark.parametrize(
    ("text", "subject", "from_player", "from_stranger"),
    [
        ("Hi all,\nNew email: bob@example.net\nBob", "Moving", False, False),
        ("Standings are on the noticeboard\nBob", "League", False, False),
        ("Name your price!\nBob", "Re: sofa", False, False),
        ("Leave 5 minutes early\nBob", "Tonight", False, False),
        ("Dear Sam, could you come on Sunday and\nhelp\nus move?", "", False, False),
        ("Are you there?", "Help", False, False),
        ("Loved Granada last night, shall we play again?", "Granada", False, False),
        ("", "Calendar", True, False),
        ("name Annie", "", True, False),
        (f"practice granada\n{SIGNATURE}", "", True, False),
        (f"help\n{SIGNATURE}", "", True, False),
        ("Hello, I would like to start a game with Ben:\nnew granada ben@example.org", "", True, False),
        ("new granada ben@", "", True, False),
        ("pratice granada", "", True, False),
        ("Thanks", "new granada bot", True, False),
        ("Hi,\ngames\nSam", "", True, True),
        ("rules granada", "", True, True),
        ("start", "", True, True),
        ("", "Help", True, True),
    ],
)
def test_which_mail_in_a_shared_mailbox_is_for_us(db, text, subject, from_player, from_stranger):
    player_for(address("Ann"), "Ann")

    taken = [is_request(subject, text.splitlines(), address(name)) for name in ("Ann", "Sam")]

    assert taken == [from_player, from_stranger]


@pytest.mark.parametrize(
    ("typed", "signed", "kind"),
    [
        ("", "practice granada", "refusal"),
        ("rules granada", "practice granada", "refusal"),
        ("my games", "name Annie", "receipt"),
        ("stop", "practice granada", "receipt"),
    ],
)
def test_a_request_in_a_signature_is_neither_served_nor_dropped_unsaid(club, desk, typed, signed, kind):
    answer = club.reply(desk, f"{typed}\n-- \nAnn\n{signed}")

    assert f"stands in your signature: “{signed}”" in answer.words
    assert (answer.kind, Table.objects.count(), Player.objects.get().name) == (kind, 0, "Ann")


def test_a_strangers_confirmed_start_allows_two_more_invitations(club, desk):
    def invite_thrice():
        return [club.reply(desk, "new granada sam@example.org").kind for _ in range(3)]

    invite_thrice()
    question = club.write("Sam", "start")
    assert invite_thrice() == ["refusal"] * 3

    club.reply(question, "confirm")

    assert invite_thrice() == ["receipt", "receipt", "refusal"]


@pytest.mark.parametrize("is_rated", [True, False])
def test_a_rematch_is_rated_and_without_hints_if_its_game_was(club, desk, is_rated):
    club.reply(desk, "new granada ben@example.org" + " rated" * is_rated)
    club.reply(club.last("invitation"), "accept")
    club.reply(club.last("turn"), "resign confirm")

    club.reply(club.last("result"), "rematch")
    club.reply(club.last("invitation"), "accept")

    rematch = Table.objects.exclude(rematch_of=None).get()
    assert (rematch.is_rated, rematch.game.allows_hints) == (is_rated, not is_rated)


def test_any_games_rules_can_be_asked_for_in_reply_to_a_turn_mail(club):
    club.start("Ann", "bot")

    assert club.reply(club.last("turn"), "rules tenby")["Subject"] == "The rules of Tenby"


def test_a_practice_game_starts_at_once_for_three_with_no_clock(db):
    game = start_practice(player_for(address("Ann")), find_game("granada"), "bot").game

    assert (game.seats.count(), game.seats.filter(player=None).count(), game.clock.turn_time) == (3, 2, None)


def test_a_games_rules_list_its_options(club):
    assert "moats=longest - Moats: only the longest" in club.write("Sam", "rules granada").words


def test_a_game_that_begins_at_once_is_announced_once(club, desk):
    answer = club.reply(desk, "new granada bot")

    assert answer.words.count("has begun") == 1
    assert "Its first mail is on its way. The terms: 2 players, 3 days a turn." in answer.words


@pytest.mark.parametrize("slug", ["grinivil", "gilded-realms"])
def test_a_games_title_doubles_no_word_of_the_first_mails(club, desk, slug):
    club.reply(desk, f"new {slug} ben@example.org")
    club.reply(club.last("invitation"), "accept")

    assert slug != "grinivil" or "Welcome to the table, " in club.last("welcome").words
    for mail in club.mails:
        assert not re.search(r"(?i)\b(welcome to welcome to|(the|a|your) the)\b", f"{mail['Subject']} {mail.words}")


@pytest.mark.parametrize(
    ("line", "computers"),
    [
        ("new tenby against the computer", ["bot"]),
        ("new tenby versus the easy bot", ["easy"]),
        ("new tenby with one strong computer player and two bots", ["strong", "bot", "bot"]),
        ("can I play gilded realms vs two computers", ["bot", "bot"]),
        ("Hi, I'd like to play Granada against the computer", ["bot"]),
        ("Hello! I would like to play Tenby with three easy bots", ["easy"] * 3),
    ],
)
def test_computer_players_are_asked_for_in_everyday_words(db, line, computers):
    [request], _ = read_requests([line])

    assert request.argument.seats.computers == computers


def test_no_number_is_guessed_for_the_computers(db):
    with pytest.raises(BadRequest):
        read_requests(["new tenby against the computers"])
