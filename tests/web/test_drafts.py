"""The page edits what the seat has, and a draft is sent only for the turn that it was made for."""

import pytest

from pbem.tables.admin import repairs
from pbem.tables.models import Submission
from pbem.web import posting
from tests.web.pages import SeatPage, first_choices


@pytest.fixture
def game(club):
    return club.start("Ann", "Ben")


def page_of(club, seat):
    return SeatPage(club, f"/play/{seat.link_token}/")


def drafting(club, seat, orders):
    """The page with this draft, and its address."""
    first = page_of(club, seat)
    stamp = first.document.xpath("//input[@name='at']/@value")[0]
    address = f"?at={stamp}&draft={orders.replace(chr(10), '%0A')}"
    return first.go(address), address


def send(club, seat, orders):
    page = page_of(club, seat).press("Send", orders=orders, confirmed="")
    assert "Nothing was played" not in page.text, page.text[:600]


def active_and_waiting(game):
    active = game.owed_turns()[0].seat
    return active, game.seats.exclude(pk=active.pk).first()


@pytest.mark.parametrize(
    ("slug", "orders", "words"),
    [
        ("grinivil", "auction", "Start an auction: auction. All bid in secret"),
        ("tenby", "prefer high", "Have my day cards chosen for me: prefer high. Choose day cards without"),
        ("tenby", "done", "End my turn: done. Whatever you have left open"),
        ("gilded-realms", "faction vale", "Choose a faction: faction vale. Your favourite factions"),
    ],
)
def test_an_order_whose_outcome_cannot_be_previewed_is_explained(club, slug, orders, words):
    club.start("Ann", "bot", game=slug)

    page = SeatPage(club, club.last("turn").link).go(f"?draft={orders}")

    assert words in " ".join(page.document.get_element_by_id("effects").text_content().split())


def test_a_second_tab_cannot_send_into_a_turn_that_has_gone_on(club, game):
    seat, _ = active_and_waiting(game)
    one, other = page_of(club, seat), page_of(club, seat)
    one.press("Send", orders="take best\nhold")

    page = other.press("Send", orders="take best\nhold")

    assert "already sent" in page.text
    assert Submission.objects.count() == 1


def test_a_draft_that_another_tab_has_overtaken_is_told_apart_from_what_was_sent(club, game):
    seat, _ = active_and_waiting(game)
    (same, _), (other, _) = drafting(club, seat, "take best"), drafting(club, seat, "done")
    send(club, seat, "take best")

    same, other = same.press("Send"), other.press("Send")

    assert "You sent: take best Your draft was: done" in other.text
    assert ("You sent: take best" in same.text, "Your draft was" in same.text) == (True, False)


def test_sending_again_while_the_worker_is_slow_adds_nothing(club, game, monkeypatch):
    monkeypatch.setattr(posting, "wait_until", lambda *_: False)
    seat, _ = active_and_waiting(game)

    for _ in range(2):
        assert "safely stored" in page_of(club, seat).press("Send", orders="take best").text

    assert Submission.objects.count() == 1


@pytest.mark.parametrize("is_refreshed", [False, True])
def test_a_turn_that_comes_while_it_is_being_queued_gets_the_draft(club, game, is_refreshed):
    active, waiting = active_and_waiting(game)
    page, address = drafting(club, waiting, "next\ntake best")
    send(club, active, "take best")

    page = page.go(address) if is_refreshed else page.press("Send")

    assert ("Your turn has come" in page.text, page.orders) == (True, "take best")
    assert "Your turn is finished" in page.press("Send").text
    assert not club.match(game).snapshot.queues


def test_a_page_from_before_a_rewind_queues_nothing_and_keeps_the_draft(club, game):
    first, second = active_and_waiting(game)
    send(club, first, "take best")
    send(club, second, "take best")
    send(club, first, "take best")
    page, _ = drafting(club, first, "next\ntake best")
    repairs.rewind(game, 1, by=None, reason="A slip.")

    page = page.press("Send")

    assert "The game was rewound" in page.text
    assert not club.match(game).snapshot.queues
    assert page.follow("Start from that draft").orders == "next\ntake best"


def test_a_rivals_queue_spoils_no_draft(club, game):
    active, waiting = active_and_waiting(game)
    page, _ = drafting(club, active, "take best")
    send(club, waiting, "next\ntake best")

    assert "Your turn is finished" in page.press("Send").text


@pytest.fixture
def realms(club):
    """In round 1, with Ann's orders sealed."""
    game = club.start("Ann", "Ben", "Cy", game="gilded-realms")
    while club.match(game).view(0).phase == "setup":
        send(club, game.owed_turns()[0].seat, "done")
    ann = game.seats.get(name="Ann")
    page = first_choices(page_of(club, ann).follow("Build"))
    send(club, ann, f"{page.orders}\nprogress")
    return game, ann, script_of(club, game, ann)


def script_of(club, game, seat):
    return club.match(game).snapshot.scripts.get(seat.index)


def test_one_build_says_that_it_is_the_whole_turn_and_a_trade_offer_does_not(club, realms):
    ben = realms[0].seats.get(name="Ben")

    build = first_choices(page_of(club, ben).follow("Build"))
    offer, _ = drafting(club, ben, "offer Ann 1 gold for nothing")

    assert build.document.xpath("//*[@id='effects']/p")[0].text.startswith("This is your whole turn")
    assert ("Send my whole turn" in build.text, "Send my" in offer.text) == (True, False)
    assert "whole turn" not in offer.document.get_element_by_id("effects").text_content()
    assert "Your turn is still open" in offer.press("Send").text
    build = first_choices(page_of(club, ben).follow("Build"))
    assert "Your orders are sealed" in build.press("Send").press("Yes, send it").text


def test_half_a_sealed_turn_is_not_sent_without_a_question_that_names_the_rest(club, realms):
    game, ben = realms[0], realms[0].seats.get(name="Ben")
    build = first_choices(page_of(club, ben).follow("Build"))

    asked = build.press("Send")

    assert "Still left: 1 free build, a stance." in build.text
    assert "it leaves out 1 free build and a stance" in asked.text
    assert script_of(club, game, ben) is None
    assert asked.follow("No, go back").orders == build.orders


@pytest.mark.parametrize("orders", ["faction iron", "I'll play the Iron March"])
def test_half_a_setup_is_asked_about_also_when_typed(club, orders):
    game = club.start("Ann", "Ben", game="gilded-realms")

    page = page_of(club, game.seats.first()).press("Send", orders=orders)

    assert "it leaves out a quest and your first cards." in page.text


def test_a_ready_move_and_doing_nothing_on_purpose_are_sent_without_a_question(club):
    game = club.start("Ann", "Ben", "Cy", game="gilded-realms")
    ann, ben, _ = game.seats.all()

    for seat, choice in ((ann, "Quest q"), (ben, "Do nothing")):
        assert "Your orders are sealed" in page_of(club, seat).follow(choice).press("Send").text


def test_a_refused_draft_can_be_mended_by_removing_a_line_before_and_after_sending(club, game):
    seat, _ = active_and_waiting(game)
    page, _ = drafting(club, seat, "take best\nremove T01")

    for refused in (page, page.press("Send")):
        assert refused.follow("Remove “remove T01”").orders == "take best"


def test_an_order_is_added_to_the_sealed_ones_and_a_line_can_be_removed(club, realms):
    game, ann, sealed = realms

    first_choices(page_of(club, ann).follow("Stance: work")).press("Send").press("Yes")

    *kept, added = script_of(club, game, ann)
    assert kept == sealed
    page_of(club, ann).follow(f"Remove “{sealed[0]}”").press("Send").press("Yes")
    assert script_of(club, game, ann) == [*sealed[1:], added]


def test_a_trade_can_be_offered_after_a_build_and_both_stand(club, realms):
    game, ann, sealed = realms

    first_choices(page_of(club, ann).follow("Offer a trade"), unless=sealed[0].split()[1]).press("Send", confirmed="")

    assert script_of(club, game, ann) == sealed
    assert len(club.match(game).state.offers) == 1
    assert page_of(club, ann).orders.splitlines()[-1].startswith("offer ")


def test_withdrawing_sealed_orders_withdraws_them_although_an_offer_waits(club, realms):
    game, ann, _ = realms
    send(club, game.seats.get(name="Ben"), "offer Ann 1 gold for nothing")

    page = page_of(club, ann).follow("Withdraw my sealed orders")

    assert "This withdraws your sealed orders" in page.text
    page.press("Send")
    assert script_of(club, game, ann) == []


def test_accepting_an_offer_keeps_the_sealed_orders_and_is_not_repeated(club, realms):
    game, ann, sealed = realms
    send(club, game.seats.get(name="Ben"), "offer Ann 1 gold for nothing")

    first_choices(page_of(club, ann).follow("Accept an offer")).press("Send", confirmed="")

    assert script_of(club, game, ann) == sealed
    assert club.match(game).state.offers[0].status == "accepted"
    assert page_of(club, ann).orders.splitlines() == sealed


def test_a_plan_for_another_day_card_is_added_to_those_queued(club):
    game = club.start("Ann", "Ben", "Cy", game="tenby")
    active = game.owed_turns()[0].seat
    seat = game.seats.exclude(pk=active.pk).first()

    for case in (0, 1):
        page = page_of(club, seat).follow("Send orders ahead")
        page = page.follow([label for label in page.links() if label.startswith("If I get")][case])
        page.follow("End that turn there").press("Send")

    first, second = club.match(game).snapshot.queues[seat.index].script
    page_of(club, seat).follow("Change my queued turn").follow(f"Remove “{first}”").press("Send")
    assert club.match(game).snapshot.queues[seat.index].script == [second]


def test_a_queued_turn_is_shown_with_each_line_removable(club, game):
    _, waiting = active_and_waiting(game)
    send(club, waiting, "next\ntake best")

    page = page_of(club, waiting).follow("Remove “take best”")

    assert "This cancels your queued turn" in page.text
    page.press("Send")
    assert not club.match(game).snapshot.queues
