"""What every installed game's mails and pages must do."""

import re
from contextlib import suppress
from html import unescape
from urllib.parse import parse_qs, urlsplit

import lxml.html
import pytest
from playwright.sync_api import sync_playwright

from pbem.engine import Entry, who
from pbem.engine.contract.chance import Chance
from pbem.engine.language.message import Refused
from pbem.engine.language.message_reader import read_message
from pbem.engine.reader.understanding import understand
from pbem.engine.render.png import to_png
from pbem.engine.render.png.stamps import marks_of
from pbem.inbox.reading import read_mail
from pbem.tables.models import Game, LessonTaught, Seat
from pbem.tables.moves import notices
from pbem.tables.moves.storing import store_position
from pbem.tables.seats.board import Board
from tests.games.sampling import GAMES, NAMES, Setup, playthrough
from tests.mails import as_bytes, reply_to
from tests.system.servers import launch_chromium

pytestmark = pytest.mark.real_pictures

HTML_LIMIT = 90_000
AWKWARD_NAME = '<i>"Zoë" & {seat 1}</i> Long-Wwwwwwwwww'
BROKEN_WORDS = """() => {
  const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/\\w{2,14}/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (range.getClientRects().length > 1 && !/\\w{15}/.test(word.input)) broken.push(word[0]);
    }
  }
  return broken;
}"""


def sizes(game):
    return [Setup(game, game.player_counts[0]), Setup(game, game.player_counts[-1])]


def show(club, game, match, index):
    """Put a stored game in the match's position, and return a seat's mail and page."""
    Game.objects.filter(pk=game.pk).update(seed=match.seed)
    stored = Game.objects.get(pk=game.pk)
    notices.tell_players(stored, store_position(stored, match))
    seat = Seat.objects.get(game=game, index=index)
    from_the_position = [mail for mail in club.work() if mail.to == seat.player.email]
    if not match.result():
        LessonTaught.objects.all().delete()
        notices.queue_notice(notices.Notice(seat, notices.Occasion.TURN))
        from_the_position = club.work()
    return from_the_position[-1], club.client.get(f"/play/{seat.link_token}/").text


def without_serial_numbers(text):
    return re.sub(r'Letter \d+|cid:[^"]+|name="(csrfmiddlewaretoken|id)" value="[^"]+"', "", text)


@pytest.mark.parametrize(
    "size", [pytest.param(0, id="smallest", marks=pytest.mark.slow), pytest.param(-1, id="largest")]
)
@pytest.mark.parametrize("game", GAMES)
def test_mails_are_small_plain_and_cannot_be_played_by_quoting(club, game, size):
    setup = sizes(game)[size]
    stored = club.start(*NAMES[: setup.players], game=game.slug)
    run = playthrough(setup, skilled=True)
    for match, seat in [*((mail.before, mail.seat) for mail in run.sample(3)), (run.end, 0)]:
        letter, page = show(club, stored, match, seat)

        assert len(letter.html.encode()) < HTML_LIMIT
        assert not re.search(r"<svg|<script|display: ?(flex|grid)|var\(--", letter.html)
        assert "{seat " not in letter.text + letter.html + page
        assert " style=" not in page
        assert any(part.get_content_type() == "image/png" for part in letter.message.walk())
        assert read_mail(as_bytes(reply_to(letter, ""))).kind == "empty"
        with suppress(Refused):
            assert not understand(match, seat, letter.text, names=NAMES[: setup.players]).now
        for line in letter.text.splitlines():
            try:
                assert not read_message(setup.rules, match.view(seat), line).now, line
            except Refused:
                continue


@pytest.mark.parametrize("game", GAMES)
def test_a_late_mail_and_the_result_fit_a_phone_and_break_no_word(club, game):
    setup = sizes(game)[-1]
    stored, run = club.start(*NAMES[: setup.players], game=game.slug), playthrough(setup, skilled=True)
    late = run.sample(8)[-2]
    letters = [show(club, stored, match, seat)[0] for match, seat in [(late.before, late.seat), (run.end, 0)]]

    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        page = browser.new_page(viewport={"width": 360, "height": 800})
        for letter in letters:
            page.set_content(letter.html)

            assert page.evaluate("document.documentElement.scrollWidth") <= 360
            assert page.evaluate(BROKEN_WORDS) == []


@pytest.mark.parametrize("game", GAMES)
def test_a_one_tap_move_is_accepted(club, game):
    club.start(*NAMES[: game.player_counts[-1]], game=game.slug)
    letter = club.last("turn")
    link = urlsplit(unescape(re.search(r'href="(mailto:[^"]+)"', letter.html)[1]))

    answer = club.reply(letter, parse_qs(link.query)["body"][0])

    assert link.path == letter.reply_to.replace("+", "%2B")
    assert answer.kind in ("receipt", "turn")
    assert "Understood" in answer.text


@pytest.mark.parametrize("game", GAMES)
def test_redealing_what_a_seat_cannot_see_changes_neither_its_letter_nor_its_page(club, game):
    setup = sizes(game)[-1]
    stored = club.start(*NAMES[: setup.players], game=game.slug, pace="none")
    mail = playthrough(setup).sample(3)[1]
    redealt = mail.before.copy()
    setup.rules.redeal(redealt.state, mail.seat, Chance("redeal"))

    shown = [show(club, stored, match, mail.seat) for match in (mail.before, redealt)]

    assert redealt.state != mail.before.state
    assert len({without_serial_numbers(letter.text + letter.html + page) for letter, page in shown}) == 1
    pictures = [part for letter, _ in shown for part in letter.message.walk() if part.get_content_type() == "image/png"]
    assert pictures[0].get_content() == pictures[1].get_content()


@pytest.mark.parametrize("game", GAMES)
def test_names_stay_text(club, game):
    setup = sizes(game)[-1]
    stored = club.start(*NAMES[: setup.players], game=game.slug)
    stored.seats.update(name=AWKWARD_NAME)
    run = playthrough(setup, skilled=True)
    for match, seat in [(run.mails[-1].before, run.mails[-1].seat), (run.end, 0)]:
        letter, page = show(club, stored, match, seat)

        assert AWKWARD_NAME in letter.words
        for document in map(lxml.html.fromstring, (letter.html, page)):
            assert AWKWARD_NAME in document.text_content()
            assert not document.xpath("//i[contains(., 'Zo')]")


@pytest.mark.parametrize("game", GAMES)
def test_a_game_that_states_its_colours_uses_no_others(game):
    """Or its mails are painted anew far more often."""
    setup = sizes(game)[-1]
    mails = playthrough(setup, skilled=True).mails
    for mail in mails[:: len(mails) // 4]:
        view, earlier = mail.before.view(mail.seat), mails[0].before.view(mail.seat)
        picture = setup.rules.turn_picture(view, NAMES[: setup.players], earlier)
        used = {colour for stamp, _, _ in marks_of(picture.shapes) for colour in stamp.colours}

        assert used <= picture.colours or not picture.colours


@pytest.mark.parametrize("game", GAMES)
def test_the_picture_fits_a_mail_and_a_spectator_can_see_it(game):
    for setup in sizes(game):
        match = playthrough(setup, skilled=True).mails[-1].before
        picture = Board(setup.rules, match.view(None), NAMES[: setup.players]).picture

        assert picture.description
        assert len(to_png(picture)) < 400_000
        assert all(0 <= a.x <= picture.width and 0 <= a.y <= picture.height for a in picture.anchors)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "deed",
    [
        "took back the last step.",
        "ran out of time, so the default move is made.",
        "takes over a seat, and is named for its earlier moves too.",
    ],
)
def test_a_recap_passes_on_what_the_engine_says_of_a_rival(game, deed):
    setup = sizes(game)[-1]
    view = playthrough(setup, skilled=True).mails[-1].before.view(0)
    entry = Entry(f"{who(1)} {deed}")

    assert entry.text in [told.text for told in setup.rules.recap(view, [entry], None)]


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_come_as_a_page_and_as_a_mail_that_is_not_clipped(club, game):
    club.start(*NAMES[: game.player_counts[-1]], game=game.slug)

    answers = [club.reply(club.last("turn"), word) for word in ("rules", "help")]
    page = club.client.get(f"/rules/{game.slug}/").text

    assert all(len(answer.html.encode()) < HTML_LIMIT for answer in answers)
    for command in (command for setup in sizes(game) for command in setup.rules.commands.values()):
        assert f"<code>{command.verb}" in page
        assert all(f"Order: {command.verb}" in answer.words for answer in answers)
    assert all(command.summary in unescape(page) for command in sizes(game)[0].rules.commands.values())
