"""Plain words through the whole service: by mail, on the seat's page and in JSON."""

import re

import pytest

from pbem.tables.moves.report import load_report


def post(club, letter, orders):
    body = {"turn": club.json(letter)["turn"], "orders": orders}
    return club.client.post(letter.link, body, content_type="application/json")


def report(game):
    return load_report(game.submissions.latest("pk").report)


def test_a_letter_is_played_and_its_talk_is_kept_apart_from_its_signature(club, game, letter):
    text = "Hi all,\nSorry I was away.\nI'll have the blue nine, please.\n\nCy\nRoom G4\nBirmingham B3 2ZZ"

    receipt = club.reply(letter, text)

    assert "Understood: “take B9”" in receipt.text
    assert [(one.typed, one.orders) for one in report(game).read_as] == [
        ("I'll have the blue nine, please.", "take B9")
    ]
    assert report(game).talk == ["Sorry I was away."]


def test_two_readings_are_offered_and_neither_is_played(club, game, letter):
    refusal = club.reply(letter, "take a 5")

    assert refusal.kind == "refusal"
    assert "body=take%20G5" in refusal.html
    assert "body=take%20Y5" in refusal.html
    assert not game.moves.filter(seat__isnull=False).exists()


@pytest.mark.parametrize("orders", ["buy T46; buy T47; take Y5", "Buy T46, buy T47, then take the yellow 5"])
def test_every_mistake_is_named_at_once_and_the_mended_mail_plays(club, letter, orders):
    body = post(club, letter, orders).json()

    assert ["T46" in body["problems"][0]["error"], "T47" in body["problems"][1]["error"]] == [True, True]
    assert post(club, letter, body["mended"]).json()["played"] == ["take Y5"]


def test_an_order_that_cannot_be_read_stops_the_rest_of_the_turn(club, letter):
    response = post(club, letter, "buy T25\nyeet the park northwards")

    assert (response.status_code, response.json()["line"]) == (422, "yeet the park northwards")


def test_a_plain_order_below_the_signature_line_stops_the_mail(club, letter):
    assert "stands in your signature" in club.reply(letter, "say hello\n-- \nCy\ngrab the blue nine").words


def test_a_question_gets_the_nearest_help(club, letter):
    assert "Buy a market tile in its currency" in club.reply(letter, "How do I buy the park?").words


def test_a_question_about_a_thing_gets_its_facts_and_its_rules(club, letter):
    answer = club.reply(letter, "what does the park cost?").words

    assert re.search(r"On the table: \w+ T\d+ park \d+", answer)
    assert "GRA-" in club.reply(letter, "How do moats work?").words


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("build -1,1", "T\\d+ is still in the market|You have nothing for “build” now"),
        ("buy T99", "I can find no T99 here"),
        ("next T53", "“next” queues whole orders"),
    ],
)
def test_a_refusal_is_about_what_was_asked(club, letter, text, reason):
    assert re.search(reason, club.reply(letter, text).words)


def test_the_page_previews_plain_words_as_the_exact_orders_that_it_will_send(club, letter):
    page = club.client.get(letter.link, {"draft": "grab the blue nine"}).text

    assert 'data-draft="take B9"' in page


def test_a_plain_move_in_reply_to_an_old_mail_plays_nothing(club, game, letter):
    club.reply(letter, "take B9")

    club.reply(letter, "I'll take the yellow 5")

    assert game.submissions.latest("pk").state == "stale"


def test_undo_says_why_it_cannot(club, letter):
    assert "you have played nothing in this turn" in club.reply(letter, "undo").words

    club.reply(letter, "take B9")

    assert "Your turn has ended" in club.reply(letter, "undo").words


def test_undo_after_a_draw_names_the_draw(club):
    club.start("Ada", game="tenby")
    letter = club.last("turn")
    letter = club.reply(letter, club.suggestion(letter))
    club.reply(letter, "draw terrace")

    assert "drew or showed something" in club.reply(letter, "undo").words
