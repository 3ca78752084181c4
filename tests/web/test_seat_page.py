"""The seat's link, as a page and as JSON."""

import re

import lxml.html
import pytest
from django.test import Client

from pbem.tables.models import Game, Submission
from pbem.web import posting


@pytest.fixture
def letter(club):
    club.start("Ann", "Ben")
    return club.last("turn")


def post(club, letter, orders, **more):
    body = {"turn": letter["X-PBEM-Turn"], "orders": orders, **more}
    return Client(enforce_csrf_checks=True).post(letter.link, body, content_type="application/json")


def page(response):
    return lxml.html.fromstring(response.text)


def buttons(document):
    return {link.text_content(): link.get("href") for link in document.xpath("//div[@class='choices']//a")}


def submit(club, letter, document, **fields):
    return club.client.post(letter.link, {**dict(document.forms[0].fields), **fields}, follow=True)


def test_json_says_what_the_seat_may_know(club, letter):
    mine, theirs = club.json(letter), club.json(club.last("welcome"))

    assert (mine["rules"], mine["status"], mine["moves"], mine["your_turn"]) == ("granada", "running", 0, True)
    assert mine["view"]["view_version"] == 1
    assert [player["hand"] is not None for player in mine["view"]["players"]] == [mine["seat"] == 0, mine["seat"] == 1]
    assert (theirs["your_turn"], "suggestion" in theirs) == (False, False)


def test_json_posts_get_the_documented_statuses(club, letter):
    refused = post(club, letter, "tkae bset")
    assert (refused.status_code, refused.json()["did_you_mean"]) == (422, "take best")
    assert post(club, letter, "").status_code == 422
    assert post(club, letter, "take best", turn="99999999999999999999999").status_code == 409

    played = post(club, letter, "take best", id="a")
    assert (played.status_code, played.json()["played"]) == (200, ["take best"])
    assert post(club, letter, "take best", id="a").json() == played.json()
    assert post(club, letter, "take best", id="b").status_code == 409
    assert post(club, letter, "say \x00hi").status_code == 200
    assert club.json(letter)["moves"] == 1
    assert not any(mail.to == letter.to for mail in club.mails[2:])


def test_another_seats_turn_cannot_be_posted_to(club, letter):
    other = club.last("welcome")

    response = club.client.post(other.link, {"turn": letter["X-PBEM-Turn"], "orders": "done"}, "application/json")

    assert response.status_code == 409


@pytest.mark.parametrize("body", [b" ", b"[]", b'{"orders": 3}', b'{"turn": "1"}', b'{"orders": "\xff"}', b"[" * 9999])
def test_broken_json_is_a_400_that_says_why(club, letter, body):
    response = club.client.post(letter.link, body, content_type="application/json")

    assert response.status_code == 400
    assert "orders" in response.json()["error"]


def test_a_huge_post_is_turned_away(club, letter):
    assert post(club, letter, "x" * 2_000_000).status_code == 413


def test_with_no_worker_a_post_is_stored_and_played_later(club, letter, monkeypatch):
    monkeypatch.setattr(posting, "wait_until", lambda *_: False)

    assert post(club, letter, "take best").status_code == 202
    assert "safely stored" in club.client.get(f"{letter.link}?sent={Submission.objects.get().pk}").text
    club.work()

    assert club.json(letter)["moves"] == 1


def test_the_page_is_private_and_an_unknown_link_is_not_found(club, letter):
    response = club.client.get(letter.link)

    assert "default-src 'none'" in response["Content-Security-Policy"]
    assert response["Referrer-Policy"] == "same-origin"
    assert "no-store" in response["Cache-Control"]
    assert club.client.get("/play/" + "l" * 27 + "/").status_code == 404
    assert "error" in club.client.get("/play/x/", headers={"Accept": "application/json"}).json()


def test_the_form_offers_only_legal_choices_previews_and_changes_nothing_until_posted(club, letter):
    view = club.json(letter)["view"]
    document = page(club.client.get(letter.link))
    assert "Swap a reserve tile with a city tile" not in buttons(document)

    document = page(club.client.get(buttons(document)["Take money"]))
    cards = {f"{card['currency'].title()} {card['value']}": card["value"] for card in view["display"]}
    assert buttons(document).keys() == cards.keys()
    assert document.xpath("//a[.='← Step back']")
    assert len(document.xpath("//svg//a[@class='choice']")) == 4

    document = page(club.client.get(buttons(document)[max(cards, key=cards.get)]))
    if "That is all" in buttons(document):
        assert all(cards[name] + max(cards.values()) <= 5 for name in buttons(document).keys() & cards.keys())
        document = page(club.client.get(buttons(document)["That is all"]))
    assert "That finishes your turn." in document.text_content()
    assert not Submission.objects.exists()

    assert "Your turn is finished." in submit(club, letter, document).text
    assert "Your turn is finished." in submit(club, letter, document).text
    assert Submission.objects.count() == Game.objects.get().public_moves == 1


def test_refused_orders_stay_in_the_box_and_can_be_corrected_from_the_same_form(club, letter):
    first = page(club.client.get(letter.link))

    refused = page(submit(club, letter, first, orders="take </textarea><b>B1"))

    assert refused.forms[0].fields["orders"] == "take </textarea><b>B1"
    assert "Nothing was played." in refused.text_content()
    assert "Your turn is finished." in submit(club, letter, first, orders="take best").text


def test_the_preview_button_sends_nothing(club, letter):
    response = submit(club, letter, page(club.client.get(letter.link)), orders="done", preview="")

    assert "Played for you by default: “take best”" in response.text
    assert not Submission.objects.exists()


def test_a_form_post_needs_its_csrf_token(club, letter):
    response = Client(enforce_csrf_checks=True).post(letter.link, {"turn": letter["X-PBEM-Turn"], "orders": "done"})

    assert response.status_code == 403


@pytest.mark.parametrize(
    "query", ["verb=take&a=Z9", "verb=swap", "verb=%00", "draft=%00%ff&verb=buy", "sent=" + "9" * 30, "sent=²", "a=-"]
)
def test_a_mangled_address_still_shows_the_board(club, letter, query):
    assert "<svg" in club.client.get(f"{letter.link}?{query}").text


def test_another_seats_submission_is_not_shown(club, letter):
    post(club, letter, "note my secret plan")

    response = club.client.get(f"{club.last('welcome').link}?sent={Submission.objects.get().pk}")

    assert "secret plan" not in response.text


def on_board(document, kind):
    return [link.get("href") for link in document.xpath(f"//svg//a[@class='{kind}']")]


def test_touching_a_legal_piece_begins_its_order_and_an_illegal_one_says_why(club, letter):
    first = page(club.client.get(letter.link))
    assert sum("verb=take&a=" in link for link in on_board(first, "choice")) == 4

    refusals = [
        page(club.client.get(letter.link + link)).xpath("//*[@role='alert']") for link in on_board(first, "no-choice")
    ]

    assert all(refusals)
    (costly,) = next(refusal for refusal in refusals if "GRA-15" in refusal[0].text_content())
    address, _, rule = costly.xpath(".//a/@href")[0].partition("#")
    assert page(club.client.get(address)).get_element_by_id(rule).text == "GRA-15"


def test_typed_orders_are_completed_with_what_is_legal(club, letter):
    def complete(typed, draft=""):
        return club.client.get(letter.link, {"complete": typed, "draft": draft}).json()["completions"]

    cards = {f"take {card['currency'][0].upper()}{card['value']}" for card in club.json(letter)["view"]["display"]}

    assert complete("ta") == ["take"]
    assert set(complete("take ")) == cards
    assert complete("ta", draft="take best") == complete("swap ") == []


def test_the_preview_shows_what_the_draft_does_to_the_score(club, letter):
    while "build" not in (orders := club.suggestion(letter)):
        club.reply(letter, orders)
        letter = club.last("turn")

    response = club.client.get(letter.link, {"draft": orders})

    assert "would take you from 0 to <b>" in response.text


def test_what_changed_is_marked_and_an_open_page_learns_of_moves_but_not_of_secret_orders(club, letter):
    other = club.last("welcome")
    before = club.client.get(f"{letter.link}?poll").text
    club.reply(other, "final ask\nnote mine\nnext\ntake best")
    assert club.client.get(f"{letter.link}?poll").text == before

    club.reply(letter, "take best")

    assert club.client.get(f"{letter.link}?poll").text != before
    while " bought the " not in club.last("turn").text:
        club.reply(club.last("turn"), club.suggestion(club.last("turn")))
    assert page(club.client.get(club.last("turn").link)).xpath("//svg//circle[@class='changed']")


def test_a_queued_turn_can_be_seen_changed_and_cancelled(club, letter):
    other = club.last("welcome")
    club.reply(other, "next\ntake best")
    offered = buttons(page(club.client.get(other.link)))

    assert page(club.client.get(offered["Change my queued turn"])).forms[0].fields["orders"] == "next\ntake best"
    assert "Nothing is queued" in submit(club, other, page(club.client.get(offered["Cancel my queued turn"]))).text


def test_the_pieces_chosen_so_far_are_numbered_on_the_board(club):
    club.start("Ann", "Ben", "Cy", game="tenby")
    letter = club.last("turn")
    first = page(club.client.get(letter.link))
    chosen = next(link for link in on_board(first, "choice") if "verb=days" in link)

    second = page(club.client.get(letter.link + chosen))

    area = first.xpath("//svg//a[@href=$link]/rect", link=chosen)[0]
    rings = [document.xpath("//svg//rect[@stroke='#12803c']") for document in (first, second)]
    assert [[(ring.get("x"), ring.get("y")) for ring in found] for found in rings] == [
        [],
        [(area.get("x"), area.get("y"))],
    ]


@pytest.mark.parametrize("allows_hints", [True, False])
def test_a_suggested_move_becomes_the_draft_only_where_hints_are_allowed(club, allows_hints):
    club.start("Ann", "Ben", allows_hints=allows_hints)
    letter = club.last("turn")

    document = page(club.client.get(letter.link, {"verb": "hint"}))

    assert ("Suggest a move" in buttons(page(club.client.get(letter.link)))) == allows_hints
    assert document.forms[0].fields["orders"] == (club.suggestion(letter) if allows_hints else "")
    assert not Submission.objects.exists()


def test_the_talk_box_says_and_notes_plays_nothing_and_keeps_the_draft(club, letter):
    def talk(**fields):
        (form,) = page(club.client.get(letter.link, {"draft": "take best"})).xpath("//*[@id='talk']/form")
        return page(club.client.post(letter.link, {**dict(form.fields), **fields}, follow=True))

    talk(remark="Hello <b>all</b>; done\ntake best")
    mine = talk(remark="Save the blues", is_note="")

    (theirs,) = page(club.client.get(club.last("welcome").link)).xpath("//*[@id='talk']")
    assert "“Hello <b>all</b>; done take best”" in theirs.text_content()
    assert "blues" not in theirs.text_content()
    assert "Save the blues" in mine.get_element_by_id("talk").text_content()
    assert ["first" in box.classes for box in (theirs, mine.get_element_by_id("talk"))] == [True, False]
    assert mine.forms[0].fields["orders"] == "take best"
    assert club.json(letter)["moves"] == 0


@pytest.mark.parametrize(
    ("orders", "key", "told"),
    [
        ("resign", "told", "send “resign confirm”"),
        ("hint", "told", "Hints come on your turn"),
        ("say hello", "told", "You told the table"),
        ("next\ntake best", "queued", "take best"),
        ("take best", "error", "needs “turn”"),
    ],
)
def test_json_tells_what_came_of_orders_that_name_no_turn(club, letter, orders, key, told):
    club.client.post(letter.link, {"turn": letter["X-PBEM-Turn"], "orders": "take best"}, "application/json")

    assert told in str(club.client.post(letter.link, {"orders": orders}, "application/json").json()[key])


def test_a_suggested_move_says_why_in_numbers(club, letter):
    page = club.client.get(f"{letter.link}?verb=hint").text

    assert re.search(r"<b>Why:</b> [^<]*\d", page)
