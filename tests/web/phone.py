"""A small phone for the touch tests: Chromium, or WebKit with TESTS_BROWSER=webkit.

Playwright drives only its own build of WebKit, so Debian's is driven by WebDriver. Both offer the same few methods.
"""

import json
import os
from contextlib import contextmanager, suppress

from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import sync_playwright

from tests.system.accessibility import faults_on
from tests.system.servers import (
    HOST,
    eventually,
    free_port,
    http,
    is_listening,
    launch_chromium,
    program,
    running,
)

WIDTH, HEIGHT = 390, 664

_FIND = "[...document.querySelectorAll(selector)].filter(found => found.textContent.trim().startsWith(text))"


class ScriptFailed(Exception):
    """Also when the page was replaced under it."""


class Chromium:
    def __init__(self, browser):
        size = {"width": WIDTH, "height": HEIGHT}
        self.page = browser.new_page(viewport=size, has_touch=True, is_mobile=True)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))

    def open(self, url):
        self.page.goto(url)

    def back(self):
        self.page.go_back()

    def run(self, script):
        try:
            return self.page.evaluate(script)
        except PlaywrightError as error:
            raise ScriptFailed(error) from None

    def touch(self, x, y):
        self.page.touchscreen.tap(x, y)

    def faults(self):
        return faults_on(self.page)


class WebKit:
    """WebKitGTK has no touch screen to automate, so its finger is a mouse. Script errors and axe are Chromium's job."""

    errors = ()

    def __init__(self, driver):
        options = {"webkitgtk:browserOptions": {"args": ["--automation"]}}
        self._address = f"{driver}/session"
        self._address += "/" + self._ask("", capabilities={"alwaysMatch": options})["sessionId"]
        frame = eventually(lambda: self.run("innerHeight && outerHeight - innerHeight"), "a window")
        self._ask("/window/rect", width=WIDTH, height=HEIGHT + frame)
        eventually(lambda: self.run("[innerWidth, innerHeight]") == [WIDTH, HEIGHT], "a window of a phone's size")

    def _ask(self, path, **body):
        status, text = http(self._address + path, body or {"nothing": None})
        if status != 200:
            raise ScriptFailed(text)
        return json.loads(text)["value"]

    def open(self, url):
        self._ask("/url", url=url)

    def back(self):
        self._ask("/back")

    def run(self, script):
        return self._ask("/execute/sync", script=f"return {script}", args=[])

    def touch(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._ask("/actions", actions=[{"type": "pointer", "id": "finger", "actions": steps}])

    def faults(self):
        return []


@contextmanager
def launched(folder):
    if os.environ.get("TESTS_BROWSER") == "webkit":
        port, styles = free_port(), folder / "gtk-3.0" / "gtk.css"
        styles.parent.mkdir()
        styles.write_text("* { min-width: 0; padding: 0; margin: 0; border-width: 0 }")  # or the toolbar is too wide
        screen = ["--auto-servernum", "--server-args=-screen 0 1000x1000x24"]
        command = [program("xvfb-run"), *screen, program("WebKitWebDriver"), f"--port={port}"]
        with running(command, folder / "browser.log", env=os.environ | {"XDG_CONFIG_HOME": str(folder)}):
            eventually(lambda: is_listening(port), "WebKit's driver")
            yield WebKit(f"http://{HOST}:{port}")
    else:
        with sync_playwright() as playwright:
            yield Chromium(launch_chromium(playwright))


class Phone:
    """Things are named by a CSS selector, and by how their text begins."""

    def __init__(self, browser, site):
        self.browser, self.site = browser, site
        self.run, self.touch, self.back = browser.run, browser.touch, browser.back

    def open(self, path):
        self.browser.open(self.site + path)

    def on_all(self, selector, function, text=""):
        return self.run(f"((selector, text) => {_FIND}.map({function}))(...{json.dumps([selector, text])})")

    def wait_for(self, script):
        def probe():
            with suppress(ScriptFailed):
                return self.run(f"document.readyState == 'complete' && Boolean({script})")

        eventually(probe, script)

    def text(self, selector):
        return " ".join(" ".join(self.on_all(selector, "found => found.value ?? found.textContent")).split())

    def boxes(self, selector, text=""):
        return self.on_all(selector, "found => found.getBoundingClientRect().toJSON()", text)

    def is_in_sight(self, selector, text=""):
        """All of it, with nothing on top."""
        box = self.boxes(selector, text)[0]
        is_on_top = f"found => found.contains(document.elementFromPoint(...{list(middle_of(box))}))"
        is_on_screen = box["top"] >= 0 and box["bottom"] <= HEIGHT and box["left"] >= 0 and box["right"] <= WIDTH
        return is_on_screen and self.on_all(selector, is_on_top, text)[0]

    def fill(self, selector, text):
        event = "new Event('input', {bubbles: true})"
        assert self.on_all(selector, f"box => (box.value = {json.dumps(text)}, box.dispatchEvent({event}))")

    def scroll_to(self, selector, text=""):
        """Returns its middle."""
        if not self.is_in_sight(selector, text):
            scroll = "(found, index) => index || found.scrollIntoView({block: 'center', inline: 'center'})"
            self.on_all(selector, scroll, text)
        if not self.is_in_sight(selector, text):
            self.run(f"scrollBy(0, {self.boxes(selector, text)[0]['top']} - 30)")
        return middle_of(self.boxes(selector, text)[0])

    def tap(self, selector, text=""):
        self.run("document.querySelector('.tap-shield')?.remove()")  # it would only be waited out
        self.touch(*self.scroll_to(selector, text))

    @contextmanager
    def next_step(self):
        """Waits for it, whether it is swapped in or loaded."""
        self.run("(document.querySelector('main > *, #content').dataset.old = 'yes')")
        yield
        self.wait_for("!document.querySelector('[data-old]')")

    def follow(self, selector, text=""):
        with self.next_step():
            self.tap(selector, text)


def middle_of(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
