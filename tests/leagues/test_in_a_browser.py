"""An organiser's whole season, in the admin of a real server."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.system.servers import PATIENCE, Installation, launch_chromium

PLAYERS = [
    *("Abe", "Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou"),
    *("Max", "Ned", "Oda", "Pia", "Quin", "Ray", "Sue", "Tom", "Uma", "Val", "Wes", "Yan", "Zoë"),
]

# The players' part. Each game ends in the order of the alphabet.
PLAY = """
import django; django.setup()
from pbem.tables.admin import repairs
from pbem.tables.models import Game
for game in Game.objects.all():
    names = game.names()
    repairs.adjudicate(game, [sorted(names).index(name) + 1 for name in names], by=None, reason="Played out.")
"""


@pytest.mark.slow
def test_a_season_from_roster_to_promotion(tmp_path):
    pbem, roster = Installation(tmp_path, PBEM_DAILY_MAIL_CAP="1"), tmp_path / "roster.csv"  # unsent mail is not drawn
    rows = "".join(f"player{number}@example.org;{name}\r\n" for number, name in enumerate(PLAYERS))
    roster.write_bytes(f"Spring league\r\n\r\nE-MAIL;Name\r\n{rows}".encode("cp1252"))
    assert pbem.run("makeadmin", "Olga <olga@example.org>", input="plum tree 44\n").returncode == 0
    expect.set_options(timeout=PATIENCE * 1000)
    with pbem.serving(), sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        page, problems = browser.new_page(viewport={"width": 1280, "height": 800}), []
        page.set_default_timeout(PATIENCE * 1000)
        page.on(
            "console", lambda m: m.type == "error" and "favicon" not in m.location["url"] and problems.append(m.text)
        )

        def press(name):
            page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()

        page.goto(f"{pbem.url}/admin/leagues/league/add/")
        page.get_by_label("Email").fill("olga@example.org")
        page.get_by_label("Password").fill("plum tree 44")
        press("Log in")
        page.get_by_label("Name:", exact=True).press_sequentially("Spring League")
        page.locator("[name=games-0-rules]").select_option("Granada")
        press("Save")

        press("Add entrants")
        page.get_by_label("Roster").set_input_files(roster)
        page.get_by_label("Divisions").fill("2")
        page.get_by_label("They have agreed").check()
        press("Preview")
        press("Import 26 entrants")
        press("Preview and start")
        expect(page.get_by_text("A perfect schedule.")).to_have_count(2)
        press("Start the season")
        expect(page.get_by_text("0 of 13 games over")).to_have_count(2)

        press("Add entrants")
        page.get_by_label("Or type them").fill("Amy <amy@example.org>")
        page.get_by_label("They have agreed").check()
        press("Preview")
        press("Import 1 entrant")
        page.locator(".standings tr", has_text="Abe").get_by_role("link", name="Replace").click()
        page.get_by_label("Reason").fill("Has moved abroad.")
        press("Withdraw and replace")
        expect(page.locator("#trail")).to_contain_text("Abe withdrew, and Amy took over.")

        settings = pbem.env | {"DJANGO_SETTINGS_MODULE": "pbem.settings"}
        subprocess.run([sys.executable, "-c", PLAY], env=settings, check=True, timeout=PATIENCE)
        page.reload()
        expect(page.locator("#attention")).to_contain_text("Every game is over")
        expect(page.locator(".standings tr", has_text="Amy")).to_contain_text("40")
        press("Close the season")
        press("Close it and open the next")

        expect(page.locator("#content h1")).to_have_text("Spring League, season 2")
        entrants = [row.split("\t") for row in page.locator("#entrants tbody tr").all_inner_texts()]
        top = {name.strip() for name, _, _, division in entrants if division == "Division 1"}
        assert len(entrants) == 26
        assert top == {"Amy", *PLAYERS[1:11], "Max", "Ned"}
        assert problems == []
