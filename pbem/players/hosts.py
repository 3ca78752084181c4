"""The club's hosts, who are Django's superusers. A club that has one always keeps one."""

from django.db import transaction
from django.db.models import QuerySet

from pbem.club.current import the_club
from pbem.outbox.memos import Memo, Part
from pbem.players.directory import MemberError
from pbem.players.letters import write_to
from pbem.players.models import Player
from pbem.players.passwords import way_into_the_admin


def hosts() -> QuerySet[Player]:
    return Player.objects.filter(is_superuser=True, is_active=True).order_by("pk")


def check_may_step_down(host: Player) -> None:
    """Call inside the transaction that makes the change, so that two hosts cannot step down at once."""
    able = list(hosts().filter(is_staff=True).select_for_update(no_key=True))
    if able == [host]:
        raise MemberError(f"{host} is the club's only host. Name a co-host first.")


@transaction.atomic
def make_host(player: Player, *, by: Player) -> None:
    if not player.is_active:
        raise MemberError(f"{player} is not a member at present.")
    was_host = player.is_superuser and player.is_staff
    player.is_staff = player.is_superuser = True
    player.save(update_fields=["is_staff", "is_superuser"])
    if not was_host:
        tell_new_host(player, by=by)


@transaction.atomic
def step_down(host: Player, *, by: Player, stays_staff: bool) -> None:
    check_may_step_down(host)
    host.is_superuser, host.is_staff = False, stays_staff
    host.save(update_fields=["is_staff", "is_superuser"])
    tell_former_host(host, by=by)


def tell_new_host(host: Player, *, by: Player) -> None:
    duties = (
        f"{by} has made you a co-host. You can invite and remove members, write to everyone, run leagues and mend "
        "games. You also get members' messages, and word of anything that goes wrong."
    )
    _tell(host, f"You are a host of {the_club()}", duties, *way_into_the_admin(host))


def tell_former_host(host: Player, *, by: Player) -> None:
    if host != by:
        _tell(host, f"You are no longer a host of {the_club()}", f"{by} has changed that. You are still a member.")


def _tell(player: Player, subject: str, *parts: Part) -> None:
    write_to(player, Memo(to="", kind="notice", subject=subject, headline=f"{subject}.", parts=list(parts)))
