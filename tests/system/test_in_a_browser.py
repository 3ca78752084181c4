"""The site in Chromium, against a real server: moves by clicks alone, and every kind of page under axe."""

import re
from collections import Counter
from random import Random
from uuid import uuid4

import pytest
from playwright.sync_api import expect, sync_playwright

from pbem.engine.contract.registry import installed_games
from tests.mails import reply_to
from tests.system.accessibility import faults_on
from tests.system.servers import (
    PATIENCE,
    Installation,
    MailSink,
    eventually,
    http,
    launch_chromium,
)

pytestmark = pytest.mark.xdist_group("browser")

PHONE, DESK = {"width": 390, "height": 800}, {"width": 1280, "height": 800}
SLUGS = [game.slug for game in installed_games()]
ORDERS_A_TURN = 3
BOTH = ("light", "dark")
A_SEASON = """
from tests.leagues.seasons import *
finish(running_games(started(is_open=True))[0])
print(Entry.objects.first().token)
"""


@pytest.fixture(scope="module")
def pbem(tmp_path_factory):
    with MailSink() as sink:
        pbem = Installation(tmp_path_factory.mktemp("browser"), sink).migrated()
        with pbem.serving():
            yield pbem
    assert "Traceback" not in pbem.log.read_text()


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def open_page(browser):
    problems, contexts = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: "Content Security" in message.text and problems.append(message.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


def first_mail(pbem, slug, *others):
    number = pbem.run("newgame", slug, "ann@example.org", *others, "--seed", "browser").stdout.split()[-1]
    return pbem.sink.wait_for(X_PBEM_Game=number, To="ann@example.org")


def press(page, target):
    page.evaluate("document.querySelector('.tap-shield')?.remove()")  # it would only be waited out
    (target.tap if page.evaluate("navigator.maxTouchPoints") else target.click)()


def follow(page, link, may_zoom=False):
    """Press it, and wait for the next step, whether that is swapped in or loaded."""
    page.evaluate("document.querySelector('main > *').dataset.old = 'yes'")
    asked = "typeof latestRequest == 'number' && latestRequest"
    before = page.evaluate(asked) if may_zoom else False
    press(page, link)
    if before is not False and page.evaluate(asked) == before:  # a tap among small pieces only zooms
        press(page, link)
    expect(page.locator("[data-old]")).to_have_count(0)
    page.wait_for_load_state()


def unfold(page, fold):
    for summary in page.locator(f"{fold}:not([open]) > summary").all():
        press(page, summary)


def play_a_turn(page, pbem, letter, random, pressed):
    """Touch the board where it lights up, or else press a button. False if the game is over."""
    eventually(lambda: (now := pbem.seat(letter))["your_turn"] or now["status"] == "finished", "a turn")
    seat = pbem.seat(letter)
    if not seat["your_turn"]:
        return False
    page.goto(pbem.url + letter.link)
    while (now := pbem.seat(letter))["your_turn"] and now["turn"] == seat["turn"]:
        for _ in range(200):
            box, buttons = page.locator("#orders"), page.locator(".choices a:not(.minor)")
            orders = len(box.input_value().splitlines()) if box.count() else None
            if orders and (page.get_by_role("button", name="Send my turn").count() or not buttons.count()):
                break
            if orders is not None and (orders >= ORDERS_A_TURN or not buttons.count()):
                unfold(page, "#more-choices")
                follow(page, page.get_by_role("link", name="End my turn with the defaults"))
                break
            lit = page.locator("svg a.choice")
            choices = lit if lit.count() and (not pressed["board"] or random.random() < 0.7) else buttons
            if choices is buttons:
                unfold(page, "#all-actions")
            choice = choices.nth(random.randrange(choices.count()))
            choice.evaluate("link => link.scrollIntoView({block: 'start'})")
            follow(page, choice, may_zoom=choices is lit)
            pressed["board" if choices is lit else "button"] += 1
        send = page.get_by_role("button", name=re.compile("^Send"))
        expect(send).to_be_in_viewport(ratio=1)
        follow(page, send)
        expect(page.locator("h1")).not_to_contain_text("Nothing was played")
        eventually(lambda: page.reload() and not page.locator("[data-pending]").count(), "the worker")
    return True


@pytest.mark.slow
@pytest.mark.parametrize("slug", SLUGS)
def test_turns_by_clicks_alone_on_a_phone_on_a_desk_and_without_javascript(pbem, open_page, slug):
    letter, random = first_mail(pbem, slug, "bot"), Random(slug)
    phone = {"viewport": PHONE, "has_touch": True}
    for turns, options in [(3, phone), (3, {"viewport": DESK}), (1, {"java_script_enabled": False})]:
        page, pressed = open_page(**options), Counter()
        for _ in range(turns):
            assert play_a_turn(page, pbem, letter, random, pressed)
        assert pressed["board"] or turns == 1


@pytest.mark.slow
def test_a_whole_game_of_granada_can_be_played_by_clicks(pbem, open_page):
    letter, page, random = first_mail(pbem, "granada", *["bot"] * 5), open_page(viewport=DESK), Random(0)

    while play_a_turn(page, pbem, letter, random, Counter()):
        pass

    assert pbem.seat(letter)["status"] == "finished"


@pytest.fixture(scope="module")
def finished_game(pbem):
    letter = first_mail(pbem, "granada", *["bot"] * 5)

    def move_until_it_is_over():
        seat = pbem.seat(letter)
        if seat["your_turn"]:
            http(pbem.url + letter.link, {"turn": seat["turn"], "orders": seat["suggestion"], "id": uuid4().hex})
        return seat["status"] == "finished"

    eventually(move_until_it_is_over, "the end of the game")
    return letter


@pytest.mark.slow
def test_a_finished_game_can_be_replayed_with_the_slider(pbem, open_page, finished_game):
    page = open_page(viewport=DESK)
    page.goto(pbem.url + finished_game.link)
    expect(page.get_by_role("group", name="The scores move by move")).to_be_visible()
    page.get_by_role("link", name="Replay it").click()

    page.get_by_role("slider").fill("5")

    expect(page.locator("#replay")).to_contain_text("Step 5 of")
    expect(page.get_by_role("group", name="The scores move by move")).to_be_visible()


@pytest.mark.slow
def test_axe_finds_nothing_serious_on_any_kind_of_page_and_none_scrolls_sideways(pbem, open_page, finished_game):
    page, letter, faults = open_page(viewport={"width": 360, "height": 740}), finished_game, {}

    def inspect(path=None, schemes=("light",)):
        if path:
            assert page.goto(pbem.url + path).ok or path == "/nowhere/"
        for scheme in schemes:
            page.emulate_media(color_scheme=scheme)
            faults[f"{page.url} {scheme}"] = faults_on(page)

    def link_in(kind, start):
        return re.search(rf"/{start}/\S+", pbem.sink.wait_for(X_PBEM_Kind=kind).text)[0]

    for path in ("/", "/rules/granada/", "/rules/granada/components/", "/games/", "/nowhere/", letter.link, "/signin/"):
        inspect(path)
    page.get_by_label("Your mail address").fill("ann@example.org")
    page.get_by_role("button").click()
    inspect()
    inspect(link_in("sign-in", "signin"))
    page.get_by_role("button").click()
    for path in ("/", "/settings/", "/new/granada/", f"{letter.link}history/"):
        inspect(path, BOTH)
    inspect(f"/games/{letter['X-PBEM-Game']}/")
    inspect(re.search(r"/unsubscribe/[^>]+", letter["List-Unsubscribe"])[0])
    pbem.mail(reply_to(letter, "say hello", sender="other@example.org"))
    inspect(link_in("held", "confirm"))
    for slug in SLUGS:
        page.goto(f"{pbem.url}/rules/{slug}/")
        page.get_by_role("button", name="Practise").click()
        expect(page.locator(".board-pane")).to_be_in_viewport()
        page.locator("details").evaluate_all("all => all.forEach(details => details.open = true)")
        inspect(schemes=BOTH)
    follow(page, page.get_by_role("link", name="Suggest a move"))
    inspect(schemes=BOTH)

    inspect(f"/entry/{pbem.run('shell', '-c', A_SEASON, check=True).stdout.split()[-1]}/")
    for path in ("/leagues/", "/leagues/club/", "/ratings/granada/", "/records/", "/records/granada/"):
        inspect(path, BOTH)
    for kind in ("/division/", "/players/"):
        page.goto(f"{pbem.url}/leagues/club/")
        inspect(page.locator(f"a[href*='{kind}']").first.get_attribute("href"), BOTH)

    assert {where: found for where, found in faults.items() if found} == {}


def test_an_open_page_updates_itself_keeps_what_is_typed_completes_orders_and_zooms(pbem, open_page):
    letter, page = first_mail(pbem, "granada", "ben@example.org"), open_page(viewport=PHONE)
    turn = pbem.sink.wait_for(X_PBEM_Game=letter["X-PBEM-Game"], X_PBEM_Kind="turn")
    waiting = pbem.sink.wait_for(X_PBEM_Game=letter["X-PBEM-Game"], X_PBEM_Kind="welcome")
    page.goto(pbem.url + waiting.link)
    unfold(page, "#typing")
    page.locator("#orders").fill("tak")
    page.locator("#remark").fill("Good lu")
    page.get_by_role("button", name="Zoom in").click()

    pbem.reply(turn, "take best")

    expect(page.locator("h1")).to_contain_text("Your turn")
    expect(page.locator("#remark")).to_have_value("Good lu")
    assert page.locator(".board-pane").evaluate("pane => pane.scrollWidth / pane.clientWidth") > 1.4
    page.locator("#orders").press("e")
    page.locator("#completions").get_by_role("button", name="take", exact=True).click()
    page.locator("#completions").get_by_role("button", name=re.compile(r"take \w\d")).first.press("Enter")
    page.get_by_role("button", name="Send").press("Enter")
    expect(page.locator("h1")).to_contain_text("Your turn is finished")


def test_a_previewed_draft_outlives_a_refresh(pbem, open_page):
    letter, page = first_mail(pbem, "granada", "ben@example.org"), open_page(viewport=DESK)
    turn = pbem.sink.wait_for(X_PBEM_Game=letter["X-PBEM-Game"], X_PBEM_Kind="turn")
    waiting = pbem.sink.wait_for(X_PBEM_Game=letter["X-PBEM-Game"], X_PBEM_Kind="welcome")
    page.goto(pbem.url + turn.link)
    page.locator("#orders").fill("take best")
    expect(page.get_by_role("status", name="Preview")).to_contain_text("That finishes your turn")

    pbem.reply(waiting, "say Take your time")
    page.evaluate("refreshIfChanged()")

    expect(page.locator("#talk")).to_contain_text("Take your time")
    expect(page.locator("#orders")).to_have_value("take best")


def test_touching_the_board_keeps_typed_orders_and_the_keyboard_alone_plays_on_it(pbem, open_page):
    letter, page = first_mail(pbem, "granada", "bot"), open_page(viewport=DESK)
    eventually(lambda: pbem.seat(letter)["your_turn"], "a turn")
    page.goto(pbem.url + letter.link)
    page.locator("#orders").fill("say Here goes")
    card = page.locator("svg a.choice[href*='verb=take']").first
    name = re.search(r"a=(\w+)", card.get_attribute("href"))[1]

    page.locator(".board-pane").focus()
    for _ in range(page.locator("svg a.choice").count()):
        if not card.evaluate("link => link === document.activeElement"):
            page.keyboard.press("Tab")
    page.keyboard.press("Enter")

    expect(page.locator("#move")).to_contain_text("say Here goes")
    expect(page.locator("#move")).to_contain_text(f"take {name}")


def test_an_open_page_reports_itself_so_that_turn_mail_can_wait(pbem, open_page):
    letter, page = first_mail(pbem, "granada", "ben@example.org"), open_page()

    with page.expect_response(lambda response: response.url.endswith("?open")) as report:
        page.goto(pbem.url + letter.link)

    assert report.value.status == 204
