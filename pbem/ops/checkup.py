"""The checks of `pbem doctor`. Each says what it found in order, or raises Trouble."""

import urllib.error
import urllib.request
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from http.client import HTTPException
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks
from django.db import DatabaseError, connection
from django.utils import timezone
from kombu.exceptions import OperationalError

from pbem import game_apps
from pbem.celery import app
from pbem.environment import LOCAL_MAILBOX_BACKEND
from pbem.ops import damage, dns_records, metrics
from pbem.ops.findings import Skipped, Trouble
from pbem.ops.health import SILENT_FOR_TOO_LONG, Queue, has_beaten_since
from pbem.ops.migrating import needs_migrating
from pbem.ops.round_trip import round_trip
from pbem.ops.safety import is_public, missing_secrets
from pbem.outbox.causes import REMEDIES, Cause
from pbem.outbox.delivery import suppressed_recipients
from pbem.outbox.failures import blocked_letters
from pbem.outbox.holds import sending_hold
from pbem.outbox.models import Letter, Recipient
from pbem.tables.models import Game
from pbem.tables.seats.halting import find_fault

_TOO_OLD = 60  # seconds


def all_checks(patience: float) -> dict[str, Callable[[], str]]:
    return {
        "settings": _settings,
        "database": _database,
        "games": _games,
        "queue": _queue,
        "worker": partial(_worker, Queue.MOVES),
        "sender": partial(_worker, Queue.MAIL),
        "delivery": _delivery,
        "backlog": _backlog,
        "web": _web,
        "spf": dns_records.check_spf,
        "dkim": dns_records.check_dkim,
        "dmarc": dns_records.check_dmarc,
        "mail": partial(_mail, patience),
    }


def _settings() -> str:
    where = f"Mend it in the environment or in {settings.PBEM_DATA_DIR / '.env'}, and start pbem afresh."
    if problems := list(missing_secrets()):
        raise Trouble(" ".join(problems), where)
    if is_public() and not settings.PBEM_BASE_URL.startswith("https:"):
        raise Trouble("PBEM_BASE_URL is not https, so seats' links and passwords travel unencrypted.", where)
    if settings.PBEM_LOCAL_MAILBOX and is_public():
        raise Trouble("The site is public, but neither EMAIL_URL nor PBEM_MAIL_PROVIDER is set.", where)
    if settings.PBEM_IMAP_URL and settings.EMAIL_BACKEND == LOCAL_MAILBOX_BACKEND:
        raise Trouble("A mailbox is read, but no answer can leave, as EMAIL_URL is not set.", where)
    if found := checks.run_checks(include_deployment_checks=is_public()):
        raise Trouble(found[0].msg, "“pbem check --deploy” has the details.")
    return f"The data is in {settings.PBEM_DATA_DIR}."


def _database() -> str:
    try:
        damage.look_for_damage()
        if needs_migrating():
            raise Trouble("The database is empty, or is from an older release.", "Run “pbem migrate”, or start pbem.")
    except DatabaseError as error:
        if damage.is_shown_by(error):
            raise Trouble(damage.explanation(error), damage.remedy()) from None
        raise Trouble(f"It cannot be used: {error}", "Check DATABASE_URL, and that its server runs.") from None
    return f"{connection.display_name} answers, and is up to date."


def _games() -> str:
    remedy = "Install or mend the game's app, and start pbem afresh. Its games then go on. The admin can cancel them."
    problems = [f"The app {name} could not be started: {why}" for name, why in game_apps.failures.items()]
    numbers_by_fault = defaultdict(list)
    unfinished = Game.objects.filter(finished_at=None).select_related("components").order_by("pk")
    for game in unfinished.iterator(100):
        if fault := find_fault(game, thorough=bool(game.fault)):
            numbers_by_fault[fault].append(str(game.pk))
    problems += [f"Cannot be played: game {', '.join(numbers)}. {fault}" for fault, numbers in numbers_by_fault.items()]
    if problems:
        raise Trouble(" ".join(problems), remedy)
    return "The installed rules can run every unfinished game."


def _queue() -> str:
    if settings.PBEM_EMBEDDED_QUEUE:
        return "It is inside “pbem serve”."
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except OperationalError as error:
        raise Trouble(f"It does not answer: {error}", "Check CELERY_BROKER_URL, and that its server runs.") from None
    return f"{urlsplit(settings.CELERY_BROKER_URL).scheme.capitalize()} answers."


def _worker(queue: Queue) -> str:
    if has_beaten_since(queue, timezone.now() - SILENT_FOR_TOO_LONG):
        return f"The {queue.label} queue is being worked."
    start = "“pbem serve”" if settings.PBEM_EMBEDDED_QUEUE else f"“celery -A pbem worker -Q {queue.label}” and a beat"
    raise Trouble(f"Nothing has worked the {queue.label} queue lately.", f"Start {start}. If it runs, read its log.")


def _delivery() -> str:
    if hold := sending_hold():
        raise Trouble(hold.explanation, hold.remedy)
    if letter := blocked_letters().last():
        what = (
            f"Letters that are blocked: {blocked_letters().count()}. The server of {letter.to} said: {letter.problem}"
        )
        raise Trouble(what, REMEDIES[Cause.BLOCKED])
    if suppressed := list(suppressed_recipients().values_list("email", flat=True)):
        raise Trouble(f"The provider will not write to {', '.join(suppressed)}.", REMEDIES[Cause.SUPPRESSED])
    full = Letter.objects.filter(state=Letter.State.WAITING, cause=Cause.FULL).values("to").distinct().count()
    gone = Recipient.objects.filter(failed_at__isnull=False).count()
    return f"Mail leaves. Addresses that are full or away: {full}, gone: {gone}. The admin says why."


def _backlog() -> str:
    if any(metrics.parked().values()):
        raise Trouble("Mail or orders are parked after a fault.", "See Parked mail and Submissions in the admin.")
    for failing in metrics.failing_letters().values():
        letters = failing.exclude(cause=Cause.FULL)  # only their readers can mend that
        if letter := letters.last():
            what = f"Letters that could not be sent: {letters.count()}. The latest met: {letter.problem}"
            raise Trouble(what, "Mend that. Letters are retried for days, and after that from the admin.")
    for stage, (count, age) in metrics.waiting_work().items():
        if age > _TOO_OLD:
            raise Trouble(f"{count} wait in the {stage}, for up to {age:.0f} s.", "Start the workers, or add more.")
    return "Nothing is late, failing or parked."


def _web() -> str:
    if not (url := settings.PBEM_BASE_URL):
        raise Skipped("There is no PBEM_BASE_URL.")
    try:
        urllib.request.urlopen(f"{url}/", timeout=15).close()
    except (OSError, HTTPException) as error:
        remedy = "Check that the web server runs, and that this address leads to it."
        if isinstance(error, urllib.error.HTTPError) and error.code == 301:
            remedy = "The proxy must send the header “X-Forwarded-Proto: https”."
        raise Trouble(f"{url} cannot be opened: {error}", remedy) from None
    return f"{url} answers."


def _mail(patience: float) -> str:
    if settings.PBEM_LOCAL_MAILBOX:
        raise Skipped("No mail server is set, so mail stays on the local mailbox page. “pbem setup” connects one.")
    return round_trip(patience)
