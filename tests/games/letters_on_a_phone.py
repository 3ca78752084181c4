"""The letters of a whole game, and how they measure on a phone."""

import base64
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.games.sampling import NAMES
from tests.system.servers import launch_chromium

WIDTH, SCREEN = 390, 750
TYPO_EVERY = 15  # replies

_MEASURE = """() => {
  const top = found => found ? found.getBoundingClientRect().top : null;
  const sizes = [...document.querySelectorAll("body *")]
    .filter(one => one.offsetWidth && [...one.childNodes].some(node => node.nodeType == 3 && node.data.trim()))
    .map(one => parseFloat(getComputedStyle(one).fontSize));
  return {
    height: document.documentElement.scrollHeight,
    width: document.documentElement.scrollWidth,
    words: document.body.innerText.split(/\\s+/).filter(word => /\\w/.test(word)).length,
    picture_at: top(document.querySelector("img")),
    picture_width: document.querySelector("img")?.width,
    tap_at: top(document.querySelector("a[href^='mailto:']")),
    smallest_text: Math.min(...sizes),
    smallest_button: Math.min(99, ...[...document.querySelectorAll(".tap a")].map(one => one.offsetHeight)),
  };
}"""


def play_by_mail(club, slug, players=4, seed="length", *, seats=(), **keywords):
    """Everyone sends the computer player's orders, now and then with a typo first. Returns all the letters."""
    club.start(*(seats or NAMES[:players]), game=slug, seed=seed, **keywords)
    replies = 0
    for letter in club.mails:  # the list grows as the game goes on
        if letter.kind != "turn":
            continue
        seen = club.json(letter)
        if seen["your_turn"] and seen["turn"] == letter["X-PBEM-Turn"]:
            replies += 1
            if replies % TYPO_EVERY == 0:
                club.reply(letter, f"zzq{seen['suggestion']}")
            club.reply(letter, seen["suggestion"])
    return club.mails


def spread(letters, count):
    """The first and the last among them."""
    last = len(letters) - 1
    return [letters[index] for index in sorted({round(last * step / (count - 1)) for step in range(count)}) if letters]


def with_pictures(letter):
    html = letter.html
    for part in letter.message.walk():
        if part["Content-ID"]:
            data = base64.b64encode(part.get_content()).decode()
            html = html.replace(f"cid:{part['Content-ID'].strip('<>')}", f"data:image/png;base64,{data}")
    return html


@contextmanager
def phone(scale=1):
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        yield browser.new_page(viewport={"width": WIDTH, "height": 100}, device_scale_factor=scale)


def measure(page, letter):
    page.set_content(with_pictures(letter))
    return page.evaluate(_MEASURE) | {"bytes": len(letter.raw)}
