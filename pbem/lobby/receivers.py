"""The lobby's part in a rematch and in a bounce."""

from django.dispatch import receiver

from pbem.engine.language.message import Refusal, Refused
from pbem.lobby import gathering, invitations
from pbem.lobby.letters import progress_of, send_invitation
from pbem.lobby.models import Invitation, LobbyError, Table
from pbem.outbox.delivery import address_lost
from pbem.outbox.models import Letter
from pbem.players.addresses import working_address
from pbem.players.models import Player
from pbem.tables.models import Seat
from pbem.tables.signals import rematch_wanted


@receiver(rematch_wanted)
def _rematch(seat: Seat, **_: object) -> str:
    """The first to ask hosts, and anyone else who asks takes their seat at that table."""
    game, player = seat.game, seat.player
    assert player is not None
    try:
        if table := Table.objects.filter(rematch_of=game).exclude(state=Table.State.CLOSED).first():
            return progress_of(gathering.join(player, table.pk), player)
        people, computers = [], []
        for other in game.seats.exclude(pk=seat.pk):
            if other.player and other.player.is_active:
                people.append(other.player)
            else:
                computers.append(other.computer_level)
        seats = gathering.Seats(computers=computers, members=people)
        components = game.components if game.components.name else None
        was_rated = not game.allows_hints and (
            game.is_organised or Table.objects.filter(game=game, is_rated=True).exists()
        )
        table = gathering.open_table(
            player,
            game.rules,
            seats,
            game.options,
            game.clock,
            components,
            is_public=game.is_public,
            is_rated=was_rated and not seats.computers,
            rematch_of=game,
        )
    except LobbyError as error:
        raise Refused(Refusal(str(error), "rematch")) from None
    unrated = "With a computer player it is not rated. " if was_rated and not table.is_rated else ""
    invited = "The others are invited to a rematch. " if people else ""
    return invited + unrated + progress_of(table, player)


@receiver(address_lost)
def _invite_elsewhere_or_lapse(address: str, **_: object) -> None:
    guest = Player.objects.with_address(address)
    addresses = list(guest.addresses.values_list("email", flat=True)) if guest else [address]
    other = working_address(guest) if guest else None
    for invitation in Invitation.objects.filter(address__in=addresses, state=Invitation.State.SENT).order_by("table"):
        if other is None:
            invitations.lapse(invitation, f"Our mail does not reach {invitation.guest}")
        elif Letter.objects.filter(to=address, reply_token=invitation.token, state=Letter.State.BOUNCED).exists():
            send_invitation(invitation, other)
