"""Picking out the mail for us in a mailbox that its owner also uses for other mail."""

from collections.abc import Sequence

from django.conf import settings

from pbem.club.current import the_club
from pbem.inbox.language.member_requests import message_for_hosts
from pbem.inbox.language.request_or_prose import is_meant_as_request, is_unmistakable, likely_request
from pbem.inbox.language.request_reader import Request
from pbem.inbox.language.yes_or_no import is_signature
from pbem.inbox.reading import OverLimit, read_heading, read_mail
from pbem.inbox.requests.permissions import is_open_to_strangers
from pbem.inbox.transport.intake import accepts, may_be_our_token, token_of
from pbem.inbox.transport.probes import is_probe_token
from pbem.outbox.delivery import find_sent
from pbem.players.models import Player

_MOST_LINES_SEARCHED = 100


def carries_our_token(raw: bytes) -> bool:
    """Our own letters do not count, though they have one: the mailbox's owner may be a player."""
    heading = read_heading(raw)
    return (is_probe_token if heading.is_ours else may_be_our_token)(token_of(heading))


def is_for_us(raw: bytes) -> bool:
    """The rest is the owner's own mail, and is not even stored."""
    if carries_our_token(raw):
        return True
    if (heading := read_heading(raw)).is_ours:
        return False
    try:
        reading = read_mail(raw, own_address=settings.PBEM_ADDRESS)
    except OverLimit:
        return False
    if reading.bounce:
        return find_sent(reading.bounce.message_ids) is not None
    if reading.reported_as_spam:
        return find_sent(reading.reported_as_spam) is not None
    is_to_us = any(map(accepts, heading.recipients))
    return is_to_us and reading.kind != "auto" and is_request(heading.subject, reading.lines, heading.sender)


def is_request(subject: str, lines: Sequence[str], sender: str) -> bool:
    """Whether a mail in somebody's own mailbox is for us. Players write to its owner too."""
    is_player = Player.objects.with_address(sender) is not None
    lines = lines[:_MOST_LINES_SEARCHED]
    if is_player and (the_club().has_own_mailbox or message_for_hosts(lines) or any(map(is_unmistakable, lines))):
        return True
    requests = [request for request in map(likely_request, lines or [subject]) if request]
    prose = [line for line in lines if all(line != request.line for request in requests)]
    if is_player:
        sentences = [line for line in prose if not is_signature(line)]
        return (bool(requests) or is_unmistakable(subject)) and _is_only_a_greeting(sentences)
    is_readable = not any(map(is_meant_as_request, prose))
    return bool(requests) and all(map(_is_for_strangers, requests)) and is_readable and _is_only_a_greeting(prose)


def _is_only_a_greeting(prose: Sequence[str]) -> bool:
    return len(prose) <= 3 and all(len(line) <= 30 for line in prose)


def _is_for_strangers(request: Request) -> bool:
    is_first_step = request.verb == "signup" or (request.verb == "new" and the_club().is_open_to_anyone)
    return is_first_step or is_open_to_strangers(request)
