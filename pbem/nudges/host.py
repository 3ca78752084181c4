"""Alerting the hosts without the mailbox. It writes nothing, and needs no worker, so it works on a full disk."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from functools import partial

from django.conf import settings
from django.db import Error, connection, transaction

from pbem.club.current import the_club
from pbem.nudges import delivery
from pbem.nudges.addresses import masked_address
from pbem.nudges.models import Channel

logger = logging.getLogger(__name__)

_last_read: tuple[str, list[str]] = ("pbem", [])


def has_host_channels() -> bool:
    return bool(_sender_and_urls()[1])


def alert_host(title: str, body: str) -> bool:
    """Whether any channel took it. This can take 20 seconds, so call it outside a transaction."""
    return _deliver_to_all(*_sender_and_urls(), title, body)


def alert_host_soon(title: str, body: str) -> None:
    """In the background, once the transaction is committed."""
    sender, urls = _sender_and_urls()
    if urls:
        transaction.on_commit(threading.Thread(target=_deliver_to_all, args=(sender, urls, title, body)).start)


def _sender_and_urls() -> tuple[str, list[str]]:
    """While the database is down, those that this process last read stand in."""
    global _last_read
    # A savepoint keeps a failure from the caller's transaction. A new transaction would wait for SQLite's write lock.
    with suppress(Error), transaction.atomic() if connection.in_atomic_block else nullcontext():
        stored = Channel.objects.filter(player=None, alerts=True).values_list("url", flat=True)
        _last_read = str(the_club()), list(stored)
    sender, urls = _last_read
    return sender, list(dict.fromkeys([*settings.PBEM_ALERT_URLS, *urls]))


def _deliver_to_all(sender: str, urls: list[str], title: str, body: str) -> bool:
    send = partial(delivery.deliver, title=title, body=body, sender=sender, is_trusted=True)
    with ThreadPoolExecutor(4) as pool:
        problems = list(pool.map(send, urls))
    for url, problem in zip(urls, problems, strict=True):
        if problem:
            logger.warning("An alert to %s was not sent. %s", masked_address(url), problem)
    return not all(problems)
