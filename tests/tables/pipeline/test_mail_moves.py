"""Moves by mail, good and bad: a clear answer, and no move lost, doubled or half made."""

import pytest
from django.db.models import Q

from pbem.engine.play.record import verify
from pbem.inbox.models import IncomingMail
from pbem.outbox import rendering
from pbem.outbox.delivery import has_stopped
from pbem.players.models import Player
from pbem.tables.mail.answers import answer_to
from pbem.tables.models import Game
from pbem.tables.moves.matches import record_of
from pbem.tables.seats.position import look
from tests.mails import MAIN_ADDRESS, address, as_bytes, compose, reply_to


@pytest.fixture
def game(club):
    return club.start("Ann", "Ben")


@pytest.fixture
def letter(club, game):
    return club.last("turn")


def moves(game):
    return Game.objects.get(pk=game.pk).public_moves


def test_the_first_mails_teach_the_game_and_only_one_asks_for_a_move(club, game, letter):
    welcome = club.last("welcome")

    assert {letter.to, welcome.to} == {address("Ann"), address("Ben")}
    assert all("How to win" in mail.text for mail in club.mails)
    assert (letter["X-PBEM-Game"], letter["Auto-Submitted"]) == (str(game.pk), "auto-generated")
    assert letter["X-PBEM-Turn"] == club.json(letter)["turn"]
    assert letter.message.get_content_type() == "multipart/related"
    assert "How to win" not in club.reply(letter, "status").text


def test_a_move_gets_a_receipt_and_the_next_player_gets_the_board(club, game, letter):
    receipt = club.reply(letter, "Hello!\n\nTAKE BEST.\n\nTake care,\nSam")

    assert (receipt.kind, receipt["Auto-Submitted"]) == ("receipt", "auto-replied")
    assert receipt.text.splitlines()[2] == "Your turn is finished."
    assert "Understood: “take best”" in receipt.text
    assert "“Hello!” · “Take care,” · “Sam”" in receipt.text
    following = club.last("turn")
    assert following.to != letter.to
    assert " took " in following.words
    assert not following["In-Reply-To"]
    assert len({mail["Subject"] for mail in club.mails if mail.to == letter.to}) == 2


def test_an_open_turn_keeps_its_token_and_is_asked_for_the_rest(club, letter):
    answer = club.reply(letter, "take best\nhold")

    assert (answer.kind, answer.reply_to, answer["X-PBEM-Turn"]) == ("turn", letter.reply_to, letter["X-PBEM-Turn"])
    assert answer.text.splitlines()[2] == "Your turn is still open."
    assert club.reply(answer, "done").kind == "receipt"


def test_against_computer_players_the_answer_is_the_next_turn_mail(club):
    club.start("Ann", "bot", "bot")
    before = len(club.mails)

    answer = club.reply(club.last("turn"), "take best")

    assert club.mails[before:] == [answer]
    assert answer.kind == "turn"
    assert "Your turn is finished, and it is your turn again." in answer.text
    assert "Ada (bot)" in answer.text.split("== Since your turn ==")[1].split("== Moves")[0]


def test_a_guess_is_asked_about_with_a_reply_to_tap(club, game, letter):
    refusal = club.reply(letter, "tkae bset\nhold")

    assert (refusal.kind, moves(game)) == ("refusal", 0)
    assert "Did you mean “take best; hold”?" in refusal.text
    assert "body=take%20best%3B%20hold" in refusal.html
    assert club.reply(refusal, "take best").kind == "receipt"


def test_an_illegal_line_is_named_with_its_rule_and_nothing_is_half_made(club, game, letter):
    before = club.match(game).encode()

    refusal = club.reply(letter, "take best\ntake best\nsay gotcha")

    assert "You wrote: “take best”" in refusal.text
    assert "GRA-13" in refusal.text
    assert "This much would work: “take best; say gotcha”" in refusal.text
    assert club.match(game).encode() == before
    assert not game.seats.filter(remarks__isnull=False).exists()


@pytest.mark.parametrize(("text", "told"), [("", "I found no orders"), ("Lovely weather.", "begin with “say”")])
def test_a_reply_without_orders_is_answered(club, game, letter, text, told):
    refusal = club.reply(letter, text)

    assert (refusal.kind, moves(game)) == ("refusal", 0)
    assert told in refusal.words


def test_an_order_in_the_signature_is_asked_about_and_not_played(club, game, letter):
    refusal = club.reply(letter, "say hello\n-- \nAnn\ntake best")

    assert "stands in your signature" in refusal.words
    assert club.reply(letter, "take best\n-- \nAnn, Birmingham B4 7ET").kind == "receipt"


@pytest.mark.parametrize("line", ["biuld T21 at 1,1", "say good luck", "resign confirm", "away for 3 days"])
def test_whatever_else_may_have_been_typed_in_the_signature_is_listed_and_not_obeyed(club, game, letter, line):
    receipt = club.reply(letter, f"take best\n-- \nAnn\n{line}")

    assert receipt.kind == "receipt"
    assert f"“{line}”" in receipt.words.partition("Passed over")[2]
    assert not game.seats.filter(Q(remarks__isnull=False) | Q(player__absences__isnull=False)).exists()
    assert not club.match(game).snapshot.resigned


@pytest.mark.parametrize(
    ("text", "button"),
    [
        ("take best # for the tower\nbuy T99\nhold", "take best; hold"),
        ("- say hi\ntake best\nbuy T46", "take best; say hi"),
    ],
)
def test_a_mended_mail_fits_on_one_line(club, game, letter, text, button):
    club.reply(letter, text)

    sent = game.submissions.get()
    assert answer_to(sent, look(sent.seat)[0]).mended == button


@pytest.mark.parametrize("has_id", [True, False])
def test_the_same_mail_twice_is_played_and_answered_once(club, game, letter, has_id):
    mail = reply_to(letter, "say once")
    if not has_id:
        del mail["Message-ID"]
    club.deliver(mail)
    assert len(club.work()) == 1

    assert club.deliver(b"Received: from elsewhere\r\n" + as_bytes(mail)) is None

    assert club.work() == []
    assert game.submissions.count() == 1


def test_a_reply_to_an_old_turn_changes_nothing_and_gets_the_current_board(club, game, letter):
    club.reply(letter, "take best")
    club.reply(club.last("turn"), "take best")
    current = club.last("turn")

    answer = club.reply(letter, "take best")

    assert (answer.kind, answer.reply_to, moves(game)) == ("refusal", current.reply_to, 2)
    assert "earlier mail" in answer.words
    assert "== Market ==" in answer.text


def test_chat_and_standing_orders_work_from_any_mail_and_chat_travels_once(club, letter):
    waiting = club.last("welcome")

    assert club.reply(waiting, "final ask\nsay <b>Good luck</b>\nnote buy blue").kind == "receipt"

    receipt = club.reply(letter, "take best")
    assert "“<b>Good luck</b>”" in receipt.text
    assert "&lt;b&gt;Good luck" in receipt.html
    assert "buy blue" not in receipt.text
    assert "Noted: “buy blue”" in club.last("turn").text
    assert "Good luck" not in club.reply(letter, "status").text


def test_a_queued_turn_is_played_and_its_owner_told_in_their_next_turn_mail(club, game, letter):
    waiting = club.last("welcome")
    assert "Queued for your coming turn: “take best”" in club.reply(waiting, "next\ntake best").text

    answer = club.reply(letter, "take best")

    assert (answer.kind, moves(game), club.last()) == ("turn", 2, answer)
    club.reply(answer, "take best")
    assert "Your queued turn was played: “take best”" in club.last("turn", waiting.to).words
    assert [mail.kind for mail in club.mails if mail.to == waiting.to] == ["welcome", "receipt", "turn"]


def test_a_preview_plays_nothing(club, game, letter):
    answer = club.reply(letter, "preview\ntake best")

    assert "This is only a preview." in answer.text
    assert " took " in answer.text
    assert moves(game) == 0


def test_hints_come_only_where_the_table_allows_them(club, game, letter):
    assert "computer player would send" in club.reply(letter, "hint").text

    Game.objects.update(allows_hints=False)

    assert "without hints" in club.reply(letter, "hint").text
    assert "suggestion" not in club.json(letter)


def test_resigning_asks_first_and_then_ends_a_game_of_two(club, game, letter):
    assert "send “resign confirm”" in club.reply(letter, "resign").text

    club.reply(letter, "resign confirm")

    results = {mail.to: mail["Subject"] for mail in club.mails if mail.kind == "result"}
    assert results.pop(letter.to).endswith(" wins")
    assert results.popitem()[1].endswith("you win")
    assert "This game is over" in club.reply(letter, "take best").text


def test_a_whole_game_ends_in_a_result_mail_and_a_record_that_replays(club):
    game = club.start("Ann", *["bot"] * 5)
    while not any(mail.kind == "result" for mail in club.mails):
        club.reply(club.last("turn"), club.suggestion(club.last("turn")))

    seat = game.seats.get(name="Ann")
    assert f"Ann, {seat.score} points" in club.last("result").text
    assert "Scoring 3: moats" in club.last("result").text
    assert verify(record_of(game.pk)).result().standings[0].score == max(game.seats.values_list("score", flat=True))


def test_answers_end_with_the_other_games_that_wait(club):
    first, second = club.start("Ann", "bot"), club.start("Ann", "bot")

    answer = club.reply(club.last("turn"), "status")

    assert answer["X-PBEM-Game"] == str(second.pk)
    assert answer.text.partition("____")[0].strip().splitlines()[-1] == f"Also waiting for you: {first}."


@pytest.mark.parametrize(
    "headers", [{"Auto_Submitted": "auto-replied"}, {"Precedence": "junk"}, {"X_PBEM_Kind": "refusal"}]
)
def test_automatic_mail_is_never_played_or_answered_and_blocks_nothing(club, game, letter, headers):
    club.deliver(reply_to(letter, "take best", **headers))

    assert (club.work(), moves(game)) == ([], 0)
    assert club.reply(letter, "take best").kind == "receipt"


def test_two_servers_pointed_at_each_other_fall_silent(club, letter):
    ours = [*club.mails, club.write("Stranger", "help")]
    for mail in ours:
        for recipient in (MAIN_ADDRESS, letter.reply_to):
            club.deliver(f"Delivered-To: {recipient}\n".encode() + mail.raw)

    assert club.work() == []
    assert IncomingMail.objects.filter(state="automatic").count() == 2 * len(ours)


def test_a_reply_with_a_10_mb_photo_is_played(club, letter):
    mail = reply_to(letter, "take best")
    mail.add_attachment(bytes(10_000_000), "image", "jpeg", filename="cat.jpg")

    assert club.send(mail).kind == "receipt"


def test_mail_over_a_limit_is_refused_with_the_reason(club, game, letter):
    refusal = club.send(compose(letter.to, letter.reply_to, "take best\n" + "x\n" * 30_000))

    assert "over the limit of 20,000" in refusal.words
    assert moves(game) == 0


def test_without_plus_addressing_the_token_travels_in_the_subject(club, settings):
    settings.PBEM_PLUS_ADDRESSING = False
    club.start("Ann", "Ben")
    letter = club.last("turn")

    assert letter.reply_to == MAIN_ADDRESS
    assert (
        club.send(compose(letter.to, MAIN_ADDRESS, "take best", f"AW: {letter['Subject'].upper()}")).kind == "receipt"
    )


def test_a_reply_to_the_from_address_finds_its_turn_and_is_not_doubled_by_a_copy(club, game, letter):
    mail = compose(letter.to, MAIN_ADDRESS, "take best", In_Reply_To=letter["Message-ID"])

    assert club.send(mail).kind == "receipt"
    assert club.deliver(f"Delivered-To: {letter.reply_to}\r\n".encode() + as_bytes(mail)) is None


def test_with_no_public_address_mails_have_no_links(club, settings):
    settings.PBEM_LINKS_IN_MAIL = False
    club.start("Ann", "Ben")
    club.reply(club.last("turn"), "take best", sender="other@example.org")
    club.write("Ann", "my games\nnew granada cy@example.org")

    assert len(club.mails) == 4
    assert not any("http" in mail.text + mail.html + mail["List-Unsubscribe"] for mail in club.mails)


def test_a_queue_sent_to_an_old_mail_plays_a_fresh_turn_but_never_one_that_has_begun(club, game, letter):
    old = club.last("welcome")
    club.reply(letter, "take best")
    assert "Queued for" not in club.reply(old, "next\ntake best").text
    assert moves(game) == 2

    club.reply(club.last("turn"), "take best\nhold")
    answer = club.reply(letter, "next\ndone")

    assert (answer.kind, moves(game)) == ("turn", 3)
    assert "Queued for your coming turn" in answer.text


def test_talk_beside_a_late_move_is_passed_on_and_beside_a_faulty_one_is_said_not_to_be(club, letter):
    assert "was not acted on" in club.reply(letter, "buy T99\nsay first").text
    club.reply(letter, "take best")

    assert "You told the table: “second”" in club.reply(letter, "take best\nsay second").text

    heard = club.reply(club.last("turn"), "status").text
    assert ("“first”" in heard, "“second”" in heard) == (False, True)


@pytest.mark.parametrize(("text", "played"), [("stop\n\nThanks,\nQuin", 0), ("take best\nUnsubscribe", 1)])
def test_stop_works_beside_a_sign_off_or_a_move(club, game, letter, text, played):
    assert "stopped writing" in club.reply(letter, text).text
    assert (has_stopped(letter.to), moves(game)) == (True, played)


def test_a_mail_that_would_be_clipped_leaves_out_the_boards_tables_and_says_so(club, letter, monkeypatch):
    Player.objects.update(wants_pictures=False)
    roomy = club.reply(letter, "board")
    monkeypatch.setattr(rendering, "LARGEST_HTML", 1000)

    answer = club.reply(letter, "board")

    assert ("Majorities" in roomy.html, "Majorities" in answer.html) == (True, False)
    assert "no room" in answer.html
    assert "== Majorities ==" in answer.text


@pytest.mark.parametrize("text", ["get some money", "get me some coins"])
def test_whoever_typed_at_the_top_is_not_told_to_type_there(club, text):
    club.start("Ann", "bot", game="grinivil", keep_seat_order=True)

    answer = club.reply(club.last("turn"), text)

    assert "I found no orders" not in answer.words
    assert f"“{text}”" in answer.words or "subsidy”" in answer.words
