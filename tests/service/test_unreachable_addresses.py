"""Starting games and inviting people where our mail has bounced or was stopped."""

import pytest

from pbem.lobby.models import Invitation, Table
from pbem.players.addresses import add_address
from pbem.players.people import player_for
from tests.mails import address
from tests.service.test_delivery import bounce_of


@pytest.fixture
def desk(club):
    player_for(address("Ann"), "Ann")
    return club.write("Ann", "help")


def test_a_bounced_invitation_frees_its_seat_and_the_host_is_told(club, desk):
    club.reply(desk, "new granada bne@example.org")

    club.deliver(bounce_of(club.last("invitation")))

    (told,) = club.work()
    assert (told.to, Invitation.objects.get().state) == (address("Ann"), "lapsed")
    assert "does not reach bne@example.org" in told.words
    club.reply(told, f"fill {Table.objects.get().pk} ben@example.org")
    assert club.last("invitation").to == address("Ben")


def test_a_bounced_invitation_follows_a_player_to_their_other_address(club, desk):
    add_address(player_for(address("Ben"), "Ben"), "ben@new.example")
    club.reply(desk, "new granada ben@example.org")

    club.deliver(bounce_of(club.last("invitation")))
    club.work()

    assert "has begun" in club.reply(club.last("invitation", "ben@new.example"), "accept").words
