"""Makes the pictures in docs/images. `scripts/screenshots` runs it; the test suite does not."""

import base64
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.system.servers import QUIET_BROWSER, program

IMAGES = Path(__file__).parent.parent / "docs" / "images"
WIDTH, HEIGHT, GAP, SCALE = 380, 700, 20, 1.5


def with_pictures(letter):
    html = letter.html
    for part in letter.message.walk():
        if part["Content-ID"]:
            data = base64.b64encode(part.get_content()).decode()
            html = html.replace(f"cid:{part['Content-ID'].strip('<>')}", f"data:image/png;base64,{data}")
    return html


def phone_screens(html, selectors):
    """Side by side, each scrolled to one element."""
    step = round((WIDTH + GAP) * SCALE)
    sheet = Image.new("RGB", (step * len(selectors) - round(GAP * SCALE), round(HEIGHT * SCALE)), "white")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=QUIET_BROWSER)
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=SCALE)
        page.set_content(html)
        for index, selector in enumerate(selectors):
            page.locator(selector).evaluate("element => { element.scrollIntoView(); scrollBy(0, -10) }")
            sheet.paste(Image.open(BytesIO(page.screenshot())), (index * step, 0))
    return sheet


@pytest.mark.real_pictures
def test_the_turn_mail(club):
    club.start("Ann", "Ben", "Cy", seed="readme")
    for _ in range(200):
        letter = club.last("turn")
        suggestion = club.suggestion(letter)
        if club.json(letter)["view"]["round"] > 11 and "buy" in suggestion:
            break
        club.reply(letter, suggestion)

    assert "buy" in letter.html
    phone_screens(with_pictures(letter), ["body", "img", "h2:text('How to answer')"]).save(IMAGES / "turn-mail.png")
