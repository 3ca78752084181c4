from axe_playwright_python.sync_playwright import Axe


def faults_on(page):
    """What axe calls serious or critical, and scrolling sideways."""
    found = [fault for fault in Axe().run(page).response["violations"] if fault["impact"] in ("serious", "critical")]
    is_too_wide = page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
    return [(fault["id"], fault["nodes"][0]["html"][:150]) for fault in found] + ["scrolls sideways"] * is_too_wide
