"""Careless fingers on a small phone. All the tests share one browser and one server."""

from itertools import combinations
from math import dist
from statistics import mean
from urllib.parse import urlencode

import pytest

from pbem.lobby.models import Table
from pbem.outbox.models import Letter
from pbem.tables.models import Game, Ruling, Submission
from tests.leagues.seasons import entry, person, running_games, started
from tests.system.servers import eventually
from tests.web.phone import HEIGHT, WIDTH, Chromium, Phone, launched, middle_of

pytestmark = pytest.mark.xdist_group("touch")

SEND, LIT = "button.send", "svg a.choice"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, launched(tmp_path_factory.mktemp("touch")) as browser:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")  # Playwright keeps an event loop in this thread
        yield browser


@pytest.fixture
def phone(browser, transactional_db, club, live_server):
    yield Phone(browser, live_server.url)
    browser.open("about:blank")
    assert not browser.errors


def sign_in(phone, club, name):
    club.client.force_login(person(name))
    phone.open("/signin/")
    phone.run(f"(document.cookie = 'sessionid={club.client.cookies['sessionid'].value}; path=/')")


def post_twice(phone, button, text=""):
    """As a double click does: the first post arrives, but the browser shows only the answer to the second."""
    post = "{method: 'POST', body: new FormData(button.form, button), redirect: 'manual'}"
    phone.on_all(button, f"button => void fetch(location, {post}).then(() => (window.hasArrived = true))", text)
    phone.wait_for("window.hasArrived")
    phone.follow(button, text)


@pytest.mark.sqlite
def test_a_second_tap_on_open_the_table_opens_no_second_table(phone, club):
    sign_in(phone, club, "Ann")
    phone.open("/new/granada/")
    phone.fill("[name=friends]", "ben@example.org")

    post_twice(phone, "button", "Open the table")

    assert Table.objects.count() == 1


def test_a_double_click_in_the_admin_acts_once_and_shows_that_it_did(phone, club):
    season = started(players=2, table_size=2)
    ben, game = entry(season, "Ben"), running_games(season)[0]
    sign_in(phone, club, "Olga")

    def double_click(page, act=None, **typed):
        phone.open(f"/admin/leagues/season/{season.pk}/{page}/")
        phone.on_all(f"[name=act][value='{act}']", "choice => choice.click()")
        for name, text in typed.items():
            phone.fill(f"[name={name}]", text)
        post_twice(phone, "#content [type=submit]")
        assert [len(phone.boxes(kind)) for kind in (".messagelist .success", ".error, .errorlist")] == [1, 0], page

    double_click(f"penalty/{ben.pk}", points="1.5", reason="Late")
    double_click(f"rule/{game.fixture.pk}", "extend", time="1d", reason="Ill")
    Letter.objects.all().delete()
    double_click("mail", subject="Hello", text="Play on")
    assert (ben.penalties.count(), Ruling.objects.filter(act="extend").count(), Letter.objects.count()) == (1, 1, 2)
    double_click(f"rule/{game.fixture.pk}", "adjudicate", reason="Time")
    double_click(f"withdraw/{ben.pk}", reason="Gone")


@pytest.mark.parametrize(("slug", "orders"), [("tenby", "draw pier auto\nhold"), ("grinivil", "pass 3")])
def test_back_after_send_says_already_sent_and_offers_nothing_to_send(phone, club, slug, orders):
    club.start("Ann", "bot", game=slug)
    letter = club.last("turn")
    while slug == "tenby" and "days" in club.suggestion(letter):
        letter = club.reply(letter, club.suggestion(letter))
    phone.open(letter.link)
    phone.open(f"{letter.link}?{urlencode({'at': phone.text('[name=at]'), 'draft': orders})}")
    phone.follow(SEND)
    assert Submission.objects.filter(source="web", state="accepted").count() == 1

    phone.back()

    phone.wait_for("document.querySelector('[role=alert]')?.textContent.includes('already sent')")
    assert phone.text("#orders") == ""


def best_card(club):
    return max(club.json(club.last("turn"))["view"]["display"], key=lambda card: card["value"])


def test_a_double_tap_on_a_card_at_the_foot_makes_a_draft_and_sends_nothing(phone, club):
    club.start("Ann", "Ben")
    while best_card(club)["value"] < 5:  # until one card is a whole turn
        club.reply(club.last("turn"), "take best")
    letter, best = club.last("turn"), best_card(club)
    card = f"{LIT}[href*='a={best['currency'][0].upper()}{best['value']}']"
    phone.open(f"{letter.link}?draft=take+best")
    x, y = middle_of(phone.boxes(SEND)[0])
    phone.open(letter.link)
    card_x, card_y = middle_of(phone.boxes(card)[0])
    phone.on_all(".board-pane", f"pane => (pane.style.translate = '{x - card_x}px {y - card_y}px')")
    hold = "(then, ms) => (ms > 1500 ? (window.lift = then) : later(then, ms))"  # for as long as it may really wait
    phone.run(f"void (window.later = setTimeout.bind(window), window.setTimeout = {hold})")

    with phone.next_step():
        phone.touch(x, y)
    phone.wait_for("window.lift")
    assert [middle_of(box) for box in phone.boxes(SEND)] == [(x, y)]
    assert phone.boxes(".tap-shield > div") == [pytest.approx(box, abs=1) for box in phone.boxes(SEND)]
    phone.touch(x, y)

    phone.run("lift()")
    assert not Submission.objects.filter(source="web").exists()
    with phone.next_step():
        phone.touch(x, y)
    assert phone.text("h1") == "Your turn is finished."


def wait_for_preview(phone):
    """Of typed orders. It moves what is below it."""
    phone.wait_for("document.querySelector('#effects p')")


def test_talking_and_proposing_keep_typed_orders_and_sending_keeps_half_a_remark(phone, club):
    club.start("Ann", "Ben")
    phone.open(club.last("turn").link)
    phone.tap("summary", "Type orders")
    phone.fill("#orders", "take best")
    wait_for_preview(phone)
    phone.fill("#remark", ":)")

    phone.follow("button", "Say")

    assert ("“:)”" in phone.text("#talk"), phone.text("#remark")) == (True, "")
    wait_for_preview(phone)
    phone.tap("#table summary")
    phone.follow("button", "Propose a pause")
    phone.fill("#remark", "Good lu")
    phone.follow(SEND)
    assert (phone.text("h1"), phone.text("#remark")) == ("Your turn is finished.", "Good lu")


def test_what_is_typed_outlasts_a_reload_and_the_rules_but_not_its_sending(phone, club):
    club.start("Ann", "Ben")
    link = club.last("turn").link
    phone.open(link)
    phone.tap("summary", "Type orders")
    phone.fill("#orders", "say Hello")
    phone.fill("#remark", "Good lu")

    with phone.next_step():
        phone.run("void setTimeout(() => location.reload())")
    assert (phone.text("#orders"), phone.text("#remark")) == ("say Hello", "Good lu")
    phone.follow(".masthead a", "Rules")
    phone.open(link)
    assert (phone.text("#typing[open] #orders"), phone.text("#remark")) == ("say Hello", "Good lu")
    wait_for_preview(phone)

    phone.follow(SEND)
    assert ("Hello" in phone.text("#talk"), phone.text("#orders")) == (True, "")


def test_a_refresh_does_not_swallow_a_tap_on_a_slow_line(phone, club):
    club.start("Ann", "Ben")
    phone.open(club.last("turn").link)
    club.reply(club.last("welcome"), "say Hurry up")
    slow = "new Promise((go) => (window.arrive = go)).then(() => quick(to))"
    phone.run(f"void (window.quick = fetch.bind(window), window.fetch = to => /verb/.test(to) ? {slow} : quick(to))")
    phone.tap(".choices a", "Take money")

    with phone.next_step():
        phone.run("void refreshIfChanged().then(() => arrive())")

    assert phone.text(".so-far") == "So far: take …"


def test_a_queued_turn_that_is_being_typed_when_the_turn_comes_is_not_queued(phone, club):
    game = club.start("Ann", "Ben")
    phone.open(club.last("welcome").link)
    phone.tap("summary", "Type orders")
    phone.fill("#orders", "next\ntake best")
    club.reply(club.last("turn"), "take best")
    phone.run("void refreshIfChanged()")
    phone.wait_for("document.querySelector('h1').textContent.includes('Your turn')")
    wait_for_preview(phone)

    phone.follow(SEND)

    assert "Your turn has come" in phone.text("[role=alert]")
    assert not club.match(game).snapshot.queues


@pytest.mark.parametrize(
    "slug",
    ["gilded-realms", *(pytest.param(slug, marks=pytest.mark.slow) for slug in ("granada", "tenby", "grinivil"))],
)
def test_the_board_is_on_the_first_screen_and_the_preview_is_in_sight_with_send(phone, club, slug):
    club.start("Ann", "bot", game=slug)
    club.reply(club.last("turn"), club.suggestion(club.last("turn")))
    phone.open(club.last("turn").link)
    assert phone.boxes(".board-pane")[0]["top"] < 0.6 * HEIGHT

    phone.follow(".ready-moves a")

    assert (phone.is_in_sight(SEND), phone.is_in_sight("#effects")) == (True, True)
    assert phone.browser.faults() == []


def test_a_ready_move_takes_the_place_of_what_was_typed(phone, club):
    club.start("Ann", "Ben")
    phone.open(club.last("turn").link)
    phone.tap("summary", "Type orders")
    phone.fill("#orders", "take best")
    wait_for_preview(phone)

    phone.follow(".ready-moves a")

    assert (phone.text("[role=alert]"), "That finishes your turn" in phone.text("#effects")) == ("", True)
    assert "best" not in phone.text("#orders")


def test_the_word_that_a_draft_is_out_of_date_comes_into_sight_and_outlasts_a_refresh(phone, club):
    club.start("Ann", "Ben")
    letter = club.last("turn")
    phone.open(letter.link)
    phone.follow(".ready-moves a")
    phone.run("scrollTo(0, 900)")
    club.reply(letter, "take best")

    for _ in range(2):
        with phone.next_step():
            phone.run("void refreshIfChanged()")
        assert "Your draft was" in phone.text("[role=alert]")
        assert phone.is_in_sight("[role=alert]")
        club.reply(letter, "say Hello")


def test_a_long_preview_can_be_read_whole_and_a_fold_opens_in_sight(phone, club):
    club.start("Ann", "bot", game="gilded-realms")
    club.reply(club.last("turn"), club.suggestion(club.last("turn")))
    phone.open(f"{club.last('turn').link}?draft=progress")
    phone.wait_for("document.querySelector('#effects.is-cut')")

    phone.tap("#effects")

    assert phone.on_all("#effects", "box => box.scrollHeight - box.clientHeight") == [0]
    assert (phone.is_in_sight("#effects"), phone.is_in_sight(SEND)) == (True, True)
    phone.tap("#effects")
    phone.on_all("#more-choices", "fold => fold.scrollIntoView({block: 'end'})")
    phone.on_all("#more-choices summary", "summary => summary.click()")
    eventually(lambda: phone.is_in_sight("#more-choices a"), "the first of the choices")


def test_back_after_a_confirmed_send_says_already_sent(phone, club):
    club.start("Ann", "bot", game="gilded-realms")
    phone.open(club.last("turn").link)
    phone.follow(LIT, "Choose your quest")
    phone.follow(SEND)
    phone.follow("a", "No, go back")
    phone.follow(SEND)
    phone.follow("button", "Yes, send it")

    phone.back()

    phone.wait_for("document.querySelector('[role=alert]')?.textContent.includes('already sent')")


def test_ending_a_game_takes_a_second_tap_elsewhere(phone, club):
    club.start("Ann", "bot")
    phone.open(club.last("turn").link)
    phone.tap("#table summary")

    phone.follow("button", "Propose to end now")

    assert (Game.objects.get().status, phone.browser.faults()) == ("running", [])
    phone.follow("button", "Yes, end the game")
    assert phone.text("h1") == "The game is over."


def test_the_yes_of_a_confirmation_never_comes_up_under_the_finger(phone, club):
    club.start("Ann", "bot")
    link, propose = club.last("turn").link, ("button", "Propose to end now")
    phone.open(link)
    phone.tap("#table summary")
    phone.follow(*propose)
    phone.wait_for("!document.querySelector('.tap-shield')")
    phone.on_all(".buttons", "row => row.removeAttribute('style')")
    x, y = middle_of(phone.boxes(".final")[0])
    phone.open(link)
    phone.tap("#table summary")
    was_x, was_y = phone.scroll_to(*propose)
    phone.on_all("button", f"button => (button.style.translate = '{x - was_x}px {y - was_y}px')", propose[1])

    with phone.next_step():
        phone.touch(x, y)

    phone.wait_for("!document.querySelector('.tap-shield')")
    assert phone.run(f"document.elementFromPoint({x}, {y}).closest('a, button')") is None
    assert phone.is_in_sight(".final")


def test_a_new_page_is_shielded_from_a_second_tap_as_soon_as_it_has_a_button(phone, club):
    """A browser shows a page, and takes taps on it, before it runs deferred scripts."""
    if not isinstance(phone.browser, Chromium):
        pytest.skip("WebDriver cannot watch a page as it loads")
    club.start("Ann", "bot")
    phone.open(club.last("turn").link)
    phone.tap("#table summary")
    spot = list(phone.scroll_to("button", "Propose to end now"))
    look = f"document.querySelector('.final') && (window.underFinger ??= document.elementFromPoint(...{spot}))"
    watch = f"new MutationObserver(() => {look}).observe(document, {{childList: true, subtree: true}})"
    phone.browser.page.add_init_script(f"if (location.pathname == '{club.last('turn').link}') {watch}")

    phone.follow("button", "Propose to end now")

    assert phone.run("underFinger.className") == "tap-shield"
    phone.wait_for("!document.querySelector('.tap-shield')")


def smallest_side(boxes):
    return min(min(box["width"], box["height"]) for box in boxes)


def test_the_tiles_and_roads_of_grinivil_are_big_enough_for_a_finger(phone, club):
    club.start("Ann", "bot", game="grinivil")
    link, roads = club.last("turn").link, f"{LIT}[href*='verb=road&a=']"
    phone.open(link)
    assert smallest_side(phone.boxes(f"{LIT}[href*='aim=']")) >= 44

    phone.follow(LIT, "Start an auction")
    assert phone.text(".so-far") == "So far: auction …"

    phone.open(link)
    phone.scroll_to(roads)
    middles = [middle_of(box) for box in phone.boxes(LIT)]
    pair = min(combinations(range(len(middles)), 2), key=lambda pair: dist(*(middles[index] for index in pair)))
    between = [mean(middles[index][axis] for index in pair) for axis in (0, 1)]
    phone.touch(*between)
    phone.wait_for("document.querySelector('.is-zoomed')")
    closer = [phone.boxes(LIT)[index] for index in pair]
    assert (smallest_side(closer) >= 44, phone.text("#orders")) == (True, "")
    assert all(dist(middle_of(box), between) < 100 for box in closer)

    phone.open(f"{link}?verb=road")
    boxes, foot = phone.boxes(LIT), phone.boxes("#move")[0]["top"]
    assert smallest_side(boxes) >= 44
    assert any(0 <= box["x"] < WIDTH - 44 and 0 <= box["y"] < foot - 44 for box in boxes)
