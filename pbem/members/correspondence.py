"""Mail between the hosts and the members. It goes through the club, so that nobody learns an address."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from msgspec.structs import replace

from pbem.members.letters import INVITATION_REPLIES
from pbem.members.models import ClubInvitation
from pbem.outbox.delivery import unreachable
from pbem.outbox.memos import Memo, Part, Quote, queue_memo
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

_TO_HOSTS, _FROM_INVITEE, _FROM_HOSTS = "to-hosts:", "from-invitee:", "from-hosts:"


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
    doubt = [] if is_proven else [f"We know only that it gave {member}'s address as its sender, which can be forged."]
    # Counted apart, so that forged mail cannot use up the member's share.
    topic = f"{_TO_HOSTS}{member.pk}:{'proven' if is_proven else 'unproven'}"
    _pass_on(text, hosts_for(member), sender=member.name, remarks=doubt, topic=topic)


def pass_on_invitees_words(invitation: ClubInvitation, text: str) -> None:
    remark = f"You invited {invitation.address}, who has not joined yet."
    topic = f"{_FROM_INVITEE}{invitation.pk}"
    _pass_on(text, list(hosts()), sender=invitation.name or invitation.address, remarks=[remark], topic=topic)


def _pass_on(text: str, readers: Sequence[Player], *, sender: str, remarks: Sequence[str], topic: str) -> None:
    parts: list[Part] = [_quoted(text), f"Reply, and we pass your answer on to {sender}.", *remarks]
    if not readers:
        raise MemberError("There is no host to pass that on to.")
    if count_recent(topic, timedelta(days=1)) >= MESSAGES_A_DAY * len(readers):
        raise MemberError(f"We pass on {MESSAGES_A_DAY} messages a day. Please write again tomorrow.")
    subject = f"{sender} writes: {one_line(masked(text), 60)}"
    memo = Memo(to="", kind="message", subject=subject, headline=f"{sender} writes:", parts=parts)
    for host in readers:
        write_to(host, memo, topic=topic)


def answer_message(host: Player, writer: Player | ClubInvitation, text: str) -> None:
    parts: list[Part] = [_quoted(text), "A reply in your own words goes to the hosts."]
    memo = Memo(to="", kind="message", subject=f"{host} answers your message", headline=f"{host} answers:", parts=parts)
    if isinstance(writer, Player):
        write_to(writer, memo, topic=f"{_FROM_HOSTS}{writer.pk}")
    else:
        queue_memo(replace(memo, to=writer.address, reply_token=writer.token, parts=[*parts, *INVITATION_REPLIES]))


def writer_of(letter: Letter) -> Player | ClubInvitation | None:
    """Whose message this letter took to a host."""
    if letter.topic.startswith(_TO_HOSTS):
        return Player.objects.filter(pk=int(letter.topic.split(":")[1])).first()
    if letter.topic.startswith(_FROM_INVITEE):
        invitation = ClubInvitation.objects.filter(pk=int(letter.topic.split(":")[1])).first()
        return invitation and (Player.objects.with_address(invitation.address) or invitation)
    return None


def is_from_hosts(letter: Letter) -> bool:
    return letter.topic.startswith(_FROM_HOSTS)


def messages_of(member: Player) -> QuerySet[Letter]:
    invitations = ClubInvitation.objects.filter(address__in=member.addresses.values("email"))
    before_joining = Q(topic__in=[f"{_FROM_INVITEE}{invitation.pk}" for invitation in invitations])
    return Letter.objects.filter(Q(topic__startswith=f"{_TO_HOSTS}{member.pk}:") | before_joining).order_by("pk")


def paragraphs_of(text: str) -> list[str]:
    return [line.strip() for line in storable(text).splitlines() if line.strip()]


def _quoted(text: str) -> Quote:
    """Without any key to a seat that was pasted in."""
    if not 0 < len(text.strip()) <= LONGEST_MESSAGE:
        raise MemberError(f"A message has 1 to {LONGEST_MESSAGE:,} characters.")
    return Quote(paragraphs_of(masked(text)))
