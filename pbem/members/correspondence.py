"""Mail between the hosts and the members. It goes through the club, so that nobody learns an address."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet

from pbem.outbox.delivery import unreachable
from pbem.outbox.memos import Memo, Part
from pbem.outbox.models import Letter
from pbem.outbox.queue import count_recent
from pbem.players.directory import MemberError
from pbem.players.hosts import hosts
from pbem.players.letters import write_to
from pbem.players.models import Player
from pbem.text import one_line, storable
from pbem.tokens import masked

LONGEST_MESSAGE = 5000
MESSAGES_A_DAY = 5

_TO_HOSTS, _FROM_HOSTS = "to-hosts:", "from-hosts:"


def readers_of_a_circular() -> QuerySet[Player]:
    return Player.objects.filter(is_active=True).exclude(email__in=unreachable().values("email")).order_by("pk")


@transaction.atomic
def write_to_everyone(host: Player, subject: str, text: str) -> int:
    """Returns how many are written to. The host gets a copy."""
    readers, subject = readers_of_a_circular(), one_line(subject, 150)
    parts: list[Part] = [*paragraphs_of(text), f"From {host}, to all members. A reply goes to the hosts alone."]
    for reader in readers:
        memo = Memo(to="", kind="announcement", subject=subject, headline=subject, parts=parts)
        write_to(reader, memo, topic=f"{_FROM_HOSTS}{reader.pk}")
    return len(readers)


def hosts_for(member: Player) -> list[Player]:
    """Those who would read the member's message."""
    return [] if member.standing == Player.Standing.REMOVED else list(hosts().exclude(pk=member.pk))


def write_to_hosts(member: Player, text: str, *, is_proven: bool) -> None:
    readers, paragraphs = hosts_for(member), _quoted(text)
    if not readers:
        raise MemberError("There is no host to pass that on to.")
    # Counted apart, so that forged mail cannot use up the member's share.
    topic = f"{_TO_HOSTS}{member.pk}:{'proven' if is_proven else 'unproven'}"
    if count_recent(topic, timedelta(days=1)) >= MESSAGES_A_DAY * len(readers):
        raise MemberError(f"We pass on {MESSAGES_A_DAY} messages a day. Please write again tomorrow.")
    doubt = [] if is_proven else [f"It came from {member}'s address, which anyone could have forged."]
    parts: list[Part] = [*paragraphs, f"Reply, and we pass your answer on to {member}.", *doubt]
    subject = f"{member} writes: {one_line(masked(text), 60)}"
    for host in readers:
        write_to(
            host, Memo(to="", kind="message", subject=subject, headline=f"{member} writes:", parts=parts), topic=topic
        )


def answer_member(host: Player, member: Player, text: str) -> None:
    parts: list[Part] = [*_quoted(text), "A reply goes to the hosts."]
    memo = Memo(to="", kind="message", subject=f"{host} answers your message", headline=f"{host} answers:", parts=parts)
    write_to(member, memo, topic=f"{_FROM_HOSTS}{member.pk}")


def writer_of(letter: Letter) -> Player | None:
    """The member whose message this letter took to a host."""
    if not letter.topic.startswith(_TO_HOSTS):
        return None
    return Player.objects.filter(pk=int(letter.topic.split(":")[1])).first()


def is_from_hosts(letter: Letter) -> bool:
    return letter.topic.startswith(_FROM_HOSTS)


def messages_of(member: Player) -> QuerySet[Letter]:
    return Letter.objects.filter(topic__startswith=f"{_TO_HOSTS}{member.pk}:").order_by("pk")


def paragraphs_of(text: str) -> list[str]:
    return [line.strip() for line in storable(text).splitlines() if line.strip()]


def _quoted(text: str) -> Sequence[str]:
    """In quotation marks, so that none of it passes for ours, and without any key to a seat that was pasted in."""
    if not 0 < len(text.strip()) <= LONGEST_MESSAGE:
        raise MemberError(f"A message has 1 to {LONGEST_MESSAGE:,} characters.")
    paragraphs = [f"“{paragraph}" for paragraph in paragraphs_of(masked(text))]
    return [*paragraphs[:-1], f"{paragraphs[-1]}”"]
