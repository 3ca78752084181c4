"""Who may come in: whom the hosts have shut out, and who may bring in new people."""

from hashlib import sha256

from django.db.models import Q, QuerySet
from django.utils import timezone

from pbem.club.current import the_club
from pbem.club.models import Club
from pbem.outbox.addresses import spellings
from pbem.players.models import BarredMailbox, Player


def may_bring_newcomers(player: Player) -> bool:
    return player.is_staff or admits_without_a_host()


def admits_without_a_host() -> bool:
    return the_club().gate is not Club.Gate.HOSTS


def why_barred(address: str) -> str:
    """In words for the address's owner. Empty unless they are suspended or removed."""
    if player := Player.objects.with_address(address):
        return player.why_barred
    return "This address may not join the club." if _bars_on(address).exists() else ""


def bar_mailboxes(player: Player) -> None:
    """So that neither deleting the account nor adding a +tag is a way back in."""
    lift_bars(player)
    digests = {_digest(address) for address in player.addresses.values_list("email", flat=True)}
    BarredMailbox.objects.bulk_create(
        BarredMailbox(player=player, digest=digest, until=player.suspended_until) for digest in digests
    )


def lift_bars(player: Player) -> None:
    BarredMailbox.objects.filter(player=player).delete()


def lift_bars_on(address: str) -> None:
    _bars_on(address).delete()


def _bars_on(address: str) -> QuerySet[BarredMailbox]:
    return BarredMailbox.objects.filter(Q(until=None) | Q(until__gt=timezone.now()), digest=_digest(address))


def _digest(address: str) -> str:
    local, _, domain = min(spellings(address), default=address).rpartition("@")
    return sha256(f"{local.partition('+')[0]}@{domain}".encode(errors="replace")).hexdigest()
