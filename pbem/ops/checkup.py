"""The checks of `pbem doctor`: those of the status page, and those that take time or ask other servers."""

import urllib.error
import urllib.request
from functools import partial
from http.client import HTTPException
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks
from kombu.exceptions import OperationalError

from pbem.celery import app
from pbem.environment import LOCAL_MAILBOX_BACKEND
from pbem.ops import dns_records
from pbem.ops.findings import Check, Skipped, Trouble
from pbem.ops.round_trip import round_trip
from pbem.ops.safety import is_public, missing_secrets
from pbem.ops.status.checks import status_checks


def all_checks(patience: float) -> dict[str, Check]:
    checks = [
        SETTINGS_CHECK,
        Check("queue", _queue),
        *status_checks(thorough=True),
        Check("web", _web),
        Check("spf", dns_records.check_spf),
        Check("dkim", dns_records.check_dkim),
        Check("dmarc", dns_records.check_dmarc),
        Check("mail", partial(_mail, patience)),
    ]
    return {check.name: check for check in checks}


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


SETTINGS_CHECK = Check("settings", _settings)


def _queue() -> str:
    if settings.PBEM_EMBEDDED_QUEUE:
        return "It is inside “pbem serve”."
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except OperationalError as error:
        raise Trouble(f"It does not answer: {error}", "Check CELERY_BROKER_URL, and that its server runs.") from None
    return f"{urlsplit(settings.CELERY_BROKER_URL).scheme.capitalize()} answers."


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
