"""What the seat's page does besides moves: talk, notes, proposals, leaving, and answering questions."""

import pytest

from pbem.lobby import gathering
from pbem.lobby.models import Invitation, Table
from pbem.tables.admin import repairs
from pbem.tables.clocks.pace import read_pace
from pbem.tables.models import Game, Remark, Submission
from tests.leagues.seasons import entry, person, started
from tests.web.pages import SeatPage


@pytest.fixture
def game(club):
    return club.start("Ann", "Ben")


@pytest.fixture
def page(club, game):
    return SeatPage(club, club.last("turn").link)


@pytest.mark.parametrize(
    "text", ["to be honest: I like this tile", "To everyone: good game", ":)", "resign confirm; take best", "# 1"]
)
def test_talk_is_passed_on_as_it_was_typed_and_never_played(page, text):
    assert f"“{text}”" in page.press("Say", remark=text).text
    assert list(Remark.objects.values_list("text", "to")) == [(text, None)]
    assert not Submission.objects.exists()


@pytest.mark.parametrize(
    ("slug", "text"),
    [
        ("granada", "take best"),
        ("granada", "I'll take the 2"),  # there are two on display
        ("tenby", "prefer high"),
        ("grinivil", "Start an auction and bid 15"),
        ("gilded-realms", "faction vale"),
    ],
)
def test_a_move_in_the_talk_box_is_neither_heard_nor_played_until_its_writer_chooses(club, slug, text):
    club.start("Ann", "Ben", game=slug)

    asked = SeatPage(club, club.last("turn").link).press("Say", remark=text)

    assert "That reads like a move" in asked.text
    assert (Remark.objects.count(), Submission.objects.count()) == (0, 0)
    assert asked.follow("Preview it as my move").orders
    assert "it is still your turn" in asked.press("Say it anyway").text
    assert (Remark.objects.get().text, Submission.objects.count()) == (text, 0)


def test_chat_about_the_game_and_a_note_of_a_move_are_not_asked_about(page):
    chat = ["Nice move!", "Who took my park?", "I wanted that blue 4", "ok", "Sorry, I will move tonight", "good luck"]
    for text in chat:
        page.press("Say", remark=text)
    page.press("Note", remark="take best")

    assert list(Remark.objects.order_by("pk").values_list("text", flat=True)) == [*chat, "take best"]


def test_only_whoever_owes_a_turn_is_told_that_talk_plays_nothing(club, page):
    assert "still your turn" not in page.text
    assert "still your turn" in page.press("Say", remark="Hmm").text
    assert "still your turn" not in SeatPage(club, club.last("welcome").link).press("Say", remark="Well?").text


@pytest.mark.parametrize("text", ["to be honest: I like this tile", "To everyone: good game", ":)"])
def test_the_same_talk_by_mail(club, game, text):
    club.reply(club.last("turn"), f"say {text}")

    assert list(Remark.objects.values_list("text", "to")) == [(text, None)]


def test_a_whisper_to_nobody_is_kept_in_its_box_beside_the_draft(page):
    page = page.go("?draft=take+best").press("Say", remark="to Bob: attack Ann")

    assert "At this table are" in page.document.get_element_by_id("talk-problem").text
    assert (page.document.get_element_by_id("remark").value, page.orders) == ("to Bob: attack Ann", "take best")
    assert not Remark.objects.exists()


def test_talk_keeps_a_half_chosen_order(page):
    page = page.follow("Take money").press("Say", remark="Hmm")

    assert "So far: take …" in page.text


def test_talk_after_the_game_is_mailed_to_those_it_is_for(club):
    game = club.start("Ann", "Ben", "Cy")
    repairs.adjudicate(game, by=None, reason="Time.")
    club.work()
    page = SeatPage(club, club.last(to="Ann").link)

    page.press("Say", remark="Good game")
    page.press("Say", remark="Again soon?")
    to_all = club.work()
    page.press("Say", remark="to Cy: well played")
    page.press("Note", remark="Buy earlier")

    assert sorted(mail.to for mail in to_all) == ["ben@example.org", "cy@example.org"]
    assert all("Good game" in mail.text and "Again soon?" in mail.text for mail in to_all)
    assert [(mail.to, "well played" in mail.text) for mail in club.work()] == [("cy@example.org", True)]


def test_all_notes_are_shown_and_only_their_writer_deletes_them(club, page):
    for number in range(5):
        page = page.press("Note", remark=f"Plan {number}")
    club.client.post(club.last("welcome").link, {"delete_note": Remark.objects.first().pk})

    page = page.press("Delete the note “Plan 1”")

    assert [number for number in range(5) if f"“Plan {number}”" in page.text] == [0, 2, 3, 4]


def test_ending_a_game_against_computer_players_is_confirmed_first(club):
    club.start("Ann", "bot")

    question = SeatPage(club, club.last("turn").link).press("Propose to end now")

    assert Game.objects.get().status == "running"
    assert "The game is over." in question.press("Yes, end the game").text


def test_resigning_takes_two_taps_and_then_is_not_offered(club):
    club.start("Ann", "Ben", "Cy", game="tenby")
    page = SeatPage(club, club.last("turn").link)

    question = page.press("Resign")
    assert not Submission.objects.exists()
    question.press("Yes, resign")

    page = page.go("")
    assert page.document.findtext(".//h1") == "You have resigned from this game."
    assert [button.text for button in page.document.xpath("//button[@name='orders' or contains(., 'Send')]")] == []


def test_calling_off_a_table_is_confirmed_first(club):
    club.client.force_login(person("Ann"))
    club.client.post("/new/granada/", {"friends": "ben@example.org", "pace": "3d"})
    asked = club.client.post("/tables/act/", {"act": f"leave {Table.objects.get().pk}"})
    assert Table.objects.get().state == Table.State.GATHERING

    SeatPage(club, "/tables/act/", asked).press("Yes, call it off")

    assert Table.objects.get().state != Table.State.GATHERING


@pytest.mark.parametrize(
    ("name", "act", "yes"),
    [("Ann", "fill", "Yes, start it"), ("Ben", "leave", "Yes, leave"), ("Cy", "decline", "Yes, d")],
)
def test_the_other_final_acts_at_a_table_are_confirmed_first(club, name, act, yes):
    def standing():
        table = Table.objects.get()
        return table.state, table.guests.count(), sorted(Invitation.objects.values_list("state"))

    ann, ben, _ = map(person, ("Ann", "Ben", "Cy"))
    table = gathering.open_table(ann, "granada", gathering.Seats(["cy@example.org"], open=1), {}, read_pace("3d"))
    gathering.join(ben, table.pk)
    club.client.force_login(person(name))
    before, asked = standing(), club.client.post("/tables/act/", {"act": f"{act} {table.pk}"})
    assert standing() == before

    SeatPage(club, "/tables/act/", asked).press(yes)

    assert standing() != before


def test_withdrawing_from_a_running_season_is_confirmed_first(club):
    season = started()
    question = SeatPage(club, f"/entry/{entry(season, 'Ben').token}/").press("Withdraw")
    assert entry(season, "Ben").state == "confirmed"

    question.press("Yes, withdraw")

    assert entry(season, "Ben").state == "withdrawn"


def test_thinking_better_of_resigning_leads_back_to_the_draft(page):
    assert page.go("?draft=take+best").press("Resign").follow("No, go back").orders == "take best"


def test_a_proposal_is_shown_to_its_maker_and_a_paused_game_is_nobodys_turn(club, page):
    assert "You have proposed “pause”" in page.press("Propose a pause").go("").text

    SeatPage(club, club.last("welcome").link).press("Agree to “pause”")

    paused = page.go("")
    assert paused.document.findtext(".//h1") == "The game is paused."
    assert "Your turn" not in paused.document.findtext(".//title")
    club.client.force_login(Game.objects.get().owed_turns()[0].seat.player)
    assert "Paused." in page.go("/").text
    assert paused.press("Resume the game").document.findtext(".//h1") == "It is your turn."


def test_a_game_that_an_admin_paused_offers_no_move(game, page):
    repairs.pause(game, by=None, reason="A dispute.")

    page = page.go("")

    assert not page.document.xpath("//button[@value='resign' or @value='resume'] | //svg//a | //textarea")


def test_every_page_of_a_signed_in_player_leads_to_their_games(club, page):
    club.client.force_login(person("Ann"))

    for path in ("", "history/", "/rules/granada/", "/leagues/", "/games/", "/settings/", "/nowhere/"):
        assert page.go(path).links()["My games"] == "/", path


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("board", "//details[@id='board-tables'][@open]"),
        ("board Ben", "//*[@id='move']//svg"),
        ("log", "//*[@id='move']//h2[.='The latest moves']"),
        ("unseen", "//*[@id='move']//*[self::h2 or self::h3]"),
        ("rules reserve", "//*[@id='move']//*[@class='rules'][contains(., 'reserve')]"),
    ],
)
def test_a_typed_question_is_answered_on_the_page(page, typed, shown):
    assert not page.document.xpath(shown)
    assert page.press("Send", orders=typed).document.xpath(shown)


def test_a_ready_move_becomes_the_draft(page):
    page = page.go(page.document.xpath("//*[@class='ready-moves']/a/@href")[0])

    assert "Your turn is finished" in page.press("Send").text


def test_when_we_ask_what_was_meant_a_reading_can_be_tapped(page):
    asked = page.press("Send", orders="take the 2")  # there are two on display

    label = asked.document.xpath("//*[@id='offers']/button")[1].text_content()

    assert "Nothing was played" in asked.text
    assert "Your turn is finished" in asked.press(label).text
