"""Touching a thing on the board does the obvious thing."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.web.pages import SeatPage, first_choices


@pytest.fixture
def page(club):
    club.start("Ann", "bot", game="grinivil")
    return SeatPage(club, club.last("turn").link)


def lit_tiles(page):
    """By name, apart from those that offer two actions."""
    addresses = page.document.xpath("//svg//a[@class='choice'][contains(@href, 'aim=')]/@href")
    return {parse_qs(urlsplit(address).query)["aim"][0].removeprefix("at "): address for address in addresses}


def test_a_ring_tile_begins_its_own_action_and_never_a_pass(page):
    verbs = {tile: parse_qs(urlsplit(address).query)["verb"][0] for tile, address in lit_tiles(page).items()}

    assert {tile: verb for tile, verb in verbs.items() if verb != tile}.items() <= {
        "market": "buy",
        "discount": "buy",
        "build+": "build",
        "resident": "take",
        "works": "explore",
    }.items()
    assert len(verbs) > 10
    assert verbs["auction"] == "auction"
    assert not page.document.xpath("//svg//a[contains(@href, 'verb=pass')]")


def test_a_tile_is_a_pass_only_once_passing_is_chosen(page):
    page = page.follow("Pass, losing")

    assert page.go(page.document.xpath("//svg//a[starts-with(title, 'Auction')]/@href")[0]).orders == "pass auction"


@pytest.mark.parametrize("tile", ["market", "discount"])
def test_of_two_tiles_for_one_action_the_one_that_was_touched_is_used(page, tile):
    assert first_choices(page.go(lit_tiles(page)[tile])).orders.endswith(f" at {tile}")


def test_an_action_of_tenby_is_not_given_up_for_a_ring_by_touching_it(club):
    club.start("Ann", "bot", game="tenby")
    while "days" in (orders := club.suggestion(club.last("turn"))):
        club.reply(club.last("turn"), orders)
    page = SeatPage(club, club.last("turn").link)

    page = page.go(page.document.xpath("//svg//a[contains(title, 'Give up')][contains(title, 'Take')]/@href")[0])

    assert not page.document.xpath("//button[contains(@class, 'send')]")
    assert "So far: take …" in page.follow("Take a card").text
    assert page.follow("Give up").orders.startswith("ring ")


@pytest.mark.parametrize(
    ("thing", "order"), [("Choose a faction: Iron", "faction iron"), ("Choose your quest", "quest q")]
)
def test_a_faction_and_a_quest_are_chosen_by_touching_them(club, thing, order):
    club.start("Ann", "bot", game="gilded-realms")
    page = SeatPage(club, club.last("turn").link)

    page = page.go(page.document.xpath("//svg//a[starts-with(title, $thing)]/@href", thing=thing)[0])

    assert first_choices(page).orders.startswith(order)


@pytest.fixture
def tile_bought(club):
    """In Granada, with that one tile to place."""
    club.start("Ann", "bot")
    while not (orders := club.suggestion(club.last("turn"))).startswith("buy"):
        club.reply(club.last("turn"), orders)
    purchase = orders.splitlines()[0]
    return SeatPage(club, club.last("turn").link).go(f"?draft={purchase}"), purchase


def test_a_question_with_one_answer_is_not_asked_and_stepping_back_passes_over_it(tile_bought):
    page, purchase = tile_bought

    page = page.follow("Build a tile")

    assert f"build {purchase.split()[1]} " in page.text.partition("So far:")[2]
    assert page.follow("← Step back").orders == purchase


def test_touching_a_free_place_builds_the_only_tile_there(tile_bought):
    page, purchase = tile_bought

    page = page.go(page.document.xpath("//svg//a[starts-with(title, 'Build a tile in my city: at')]/@href")[0])

    assert f"build {purchase.split()[1]} at " in first_choices(page).orders


def test_a_draft_cannot_be_sent_while_the_page_asks_what_a_touch_meant(tile_bought):
    page, purchase = tile_bought

    page = page.go(page.document.xpath("//svg//a[contains(title, 'reserve')][contains(title, 'Dirk')]/@href")[0])

    assert "What do you want to do with" in page.text
    assert not page.document.xpath("//button[contains(@class, 'send')]")
    assert page.follow("← Step back").orders == purchase


def test_only_pieces_are_marked_as_changed_and_not_places_that_every_board_has(club):
    club.start("Ann", "bot", game="tenby")
    while "a new market" not in (letter := club.last("turn")).text or "Night 1" in letter.text:
        club.reply(letter, club.suggestion(letter))

    board = SeatPage(club, club.last("turn").link).document

    (new_street,) = board.xpath("//svg//text[.='Any card can start a new street']")
    assert all(abs(float(y) - float(new_street.get("y"))) > 30 for y in board.xpath("//circle[@class='changed']/@cy"))
