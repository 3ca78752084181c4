"""The settings and a gathering table on a small phone, in Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from pbem.lobby.models import Table
from tests.leagues.seasons import person
from tests.system.accessibility import faults_on
from tests.system.servers import PATIENCE, launch_chromium
from tests.web.forms import client_of

pytestmark = pytest.mark.xdist_group("touch")

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE * 1000)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")  # Playwright keeps an event loop in this thread
        yield launch_chromium(playwright)


@pytest.fixture
def page(browser, transactional_db, club, live_server):
    """Ann's, signed in, in New York."""
    context = browser.new_context(base_url=live_server.url, timezone_id="America/New_York", **PHONE)
    session = client_of("Ann").cookies["sessionid"].value
    context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    yield context.new_page()
    context.close()


def test_the_settings_offer_the_browsers_time_zone_and_bring_a_mistake_into_sight(page):
    page.goto("/settings/")
    offer = page.get_by_role("button", name="America/New York")

    offer.tap()
    page.get_by_label("Quiet hours from").select_option("22")
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_label("until", exact=True)).to_have_accessible_description("Choose when they end.")
    page.get_by_label("until", exact=True).select_option("7")
    page.get_by_role("button", name="Save").tap()

    expect(page.get_by_text("Your time zone is America/New_York")).to_be_visible()
    expect(offer).to_have_count(0)
    assert (person("Ann").time_zone, person("Ann").quiet_from) == ("America/New_York", 22)

    page.get_by_label("Another address").fill("ann@example")
    page.get_by_role("button", name="Add it").tap()
    expect(page.get_by_text("is not a mail address")).to_be_in_viewport()
    assert faults_on(page) == []


def test_a_host_opens_a_rated_table_and_changes_an_invitation(page):
    page.goto("/new/granada/")
    page.get_by_label("Friends to invite").fill("ben@example.org; cy@example.org")
    page.get_by_label("Computer players", exact=True).select_option("1")
    page.get_by_label("Rated").tap()
    expect(page.get_by_label("Computer players", exact=True)).to_be_disabled()
    page.get_by_role("button", name="Open the table").tap()

    page.get_by_role("link", name="Seats at").tap()
    page.get_by_role("button", name="Withdraw the invitation to ben").tap()
    page.get_by_role("button", name="Yes, withdraw it").tap()
    page.get_by_label("Invite a friend").fill("di@example.org")
    page.get_by_role("button", name="Send the invitation").tap()

    expect(page.get_by_text("We have invited di@example.org")).to_be_visible()
    assert [invitation.state for invitation in Table.objects.get().invitations.order_by("pk")] == [
        "withdrawn",
        "sent",
        "sent",
    ]
    assert faults_on(page) == []
