"""Posted orders get a sensible answer, by JSON and by form, whatever becomes of them."""

from html import unescape

import pytest
from django.utils import timezone

from pbem.players.people import player_for
from pbem.tables.admin import repairs
from pbem.tables.mail.answers import DISCARDED
from pbem.tables.models import Submission
from tests.mails import address

STATUSES = {
    "accepted": 200,
    "unread": 202,
    "waiting": 202,
    "thinking": 202,
    "held": 202,
    "stale": 409,
    "discarded": 409,
    "refused": 422,
    "parked": 500,
}


@pytest.fixture
def seat(club):
    return club.start("Ann", "Ben").owed_turns()[0].seat


@pytest.fixture
def meanwhile(monkeypatch):
    """Sets what happens while a post waits for its worker."""
    return lambda act: monkeypatch.setattr("pbem.web.posting.wait_until", lambda *_: act())


def post(club, seat, *, as_json):
    body = {"orders": "take best", "turn": seat.open_turn().public_id, "id": "1"}
    if as_json:
        return club.client.post(f"/play/{seat.link_token}/", body, content_type="application/json")
    return club.client.post(f"/play/{seat.link_token}/", body, follow=True)


def give_to_cy(seat):
    repairs.replace_player(seat.game.seats.get(pk=seat.pk), player_for(address("Cy"), "Cy"), by=None, reason="Away.")


@pytest.mark.parametrize("state", Submission.State.values)
def test_every_state_of_a_submission_has_an_answer(club, seat, meanwhile, state):
    handled_at = None if state in ("unread", "waiting", "thinking") else timezone.now()
    meanwhile(lambda: Submission.objects.update(state=state, handled_at=handled_at))

    by_json, by_form = post(club, seat, as_json=True), post(club, seat, as_json=False)

    assert by_json.status_code == STATUSES[state]
    assert by_json.json()["message"]
    assert by_form.status_code == (409 if state == "discarded" else 200)
    assert ("wait for you to confirm" in by_form.text) == (state == "held")


@pytest.mark.parametrize("as_json", [True, False])
def test_orders_for_a_seat_that_changes_hands_as_they_wait_are_dropped_with_the_reason(club, seat, meanwhile, as_json):
    meanwhile(lambda: give_to_cy(seat))

    response = post(club, seat, as_json=as_json)

    assert response.status_code == 409
    assert DISCARDED in unescape(response.text)


def test_a_substitute_may_use_an_id_that_the_last_holder_used(club, seat, meanwhile):
    meanwhile(lambda: give_to_cy(seat))
    post(club, seat, as_json=True)
    seat.refresh_from_db()
    meanwhile(club.work)

    assert post(club, seat, as_json=True).json()["played"] == ["take best"]
