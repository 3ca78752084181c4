"""One test of an address wherever one comes in, and no spelling that gets past an opt-out."""

import pytest
from django.core.management import CommandError, call_command
from django.forms import modelform_factory

from pbem.leagues.roster import read_roster
from pbem.outbox.delivery import may_be_approached
from pbem.outbox.models import Recipient
from pbem.players.admin import PlayerForm
from pbem.players.models import Player
from pbem.players.people import is_address, player_for
from pbem.tables.clocks.pace import read_pace
from pbem.tables.seats.starting import start_game
from pbem.web.league_pages import SignUpForm
from tests.mails import MAIN_ADDRESS, address

ENCODED = "=?utf-8?q?zed?=@example.org"
DELIVERED_TO_ZED = [
    ENCODED,
    "zed@ｅxample.org",
    "zed@ex\u00adample.org",
    '"zed"@example.org',
]


def opt_out(email):
    Recipient.objects.create(email=email, stopped_at="2026-01-01T00:00Z")


@pytest.mark.parametrize(
    "text",
    ["Ann@Example.org", "o'neil+go@example.org", "a=b?c@example.org", "a@bücher.example", "a@xn--bcher-kva.example",
     "player@localhost", "ann@pi.local"],
)  # fmt: skip
def test_real_addresses_pass(text):
    assert is_address(text)


@pytest.mark.parametrize(
    "text",
    [
        *DELIVERED_TO_ZED,
        "=?utf-8?b?emVk?=@example.org",
        "\u212aim@example.org",
        "a@",
        "a..b@example.org",
        "a@b",
        "a\n@b.org",
    ],
)
def test_malformed_and_disguised_addresses_do_not(db, text):
    assert not is_address(text)


def test_every_way_in_refuses_a_disguised_address(club, settings):
    settings.PBEM_OPEN_REGISTRATION = True
    player_for(address("Ann"), "Ann")
    desk = club.write("Ann", "help")

    for request in ("new granada", "add address"):
        assert f"“{ENCODED}” is not a mail address" in club.reply(desk, f"{request} {ENCODED}").words
    assert "is not a mail address" in club.client.post("/signin/", {"address": ENCODED}).text
    assert "is not a mail address" in str(SignUpForm({"name": "Zed", "address": ENCODED}).errors)
    assert "is not a mail address" in str(modelform_factory(Player, PlayerForm, ["name"])({"write_to": ENCODED}).errors)
    assert [
        entrant.name for entrant in read_roster(f"Name,Email\nZed,{ENCODED}\nAl,al@example.org".encode()).entrants
    ] == ["Al"]
    for command in (["newgame", "granada", ENCODED, "bot"], ["makeadmin", ENCODED]):
        with pytest.raises(CommandError, match="is not a mail address"):
            call_command(*command)
    club.deliver(f"From: {ENCODED}\nTo: {MAIN_ADDRESS}\n\nhelp\n".encode())

    assert club.work() == []
    assert Player.objects.count() == 1


def test_an_opt_out_covers_both_spellings_of_a_domain(db):
    opt_out("zed@xn--bcher-kva.example")
    opt_out("yan@bücher.example")

    assert not may_be_approached("zed+x@bücher.example")
    assert not may_be_approached("yan@xn--bcher-kva.example")
    assert may_be_approached("ann@bücher.example")


@pytest.mark.parametrize("stored", DELIVERED_TO_ZED)
def test_a_stored_address_still_works_until_the_owner_of_its_mailbox_opts_out(club, stored):
    def start():
        start_game("granada", [player_for(stored), "bot"], seed_text="club", pace=read_pace("72h"))
        return club.work()

    stored = stored.lower()
    assert [mail.kind for mail in start()][-1] == "turn"
    club.client.post("/signin/", {"address": stored})
    assert [mail.kind for mail in club.work()] == ["sign-in"]

    opt_out("zed@example.org")
    assert start() == []
