"""Mail and delivery reports posted by a provider, through Anymail's views. None is served without the secret."""

import threading
from contextlib import nullcontext

from anymail.signals import AnymailInboundEvent, AnymailTrackingEvent, EventType, inbound, tracking
from anymail.utils import get_request_basic_auth
from django.conf import settings
from django.db import transaction
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import resolve
from django.utils.crypto import constant_time_compare
from django.views.decorators.csrf import csrf_exempt

from pbem.inbox.models import IncomingMail
from pbem.inbox.reading import read_heading
from pbem.inbox.transport import posted_mail
from pbem.inbox.transport.intake import receive_mail
from pbem.inbox.transport.lanes import LaneFull
from pbem.inbox.transport.spool import LARGE_MAIL
from pbem.inbox.transport.tracking import failure_in
from pbem.outbox.addresses import is_own_address
from pbem.outbox.delivery import note_complaint
from pbem.outbox.failures import note_bounce

_one_large_post = threading.Lock()

posted_mail.install()


@csrf_exempt
def webhook(request: HttpRequest, route: str) -> HttpResponse:
    """Anymail alone would only warn of a missing secret, and reads some posts before it checks one."""
    secrets = settings.ANYMAIL.get("WEBHOOK_SECRET")
    if not secrets:
        raise Http404
    given = get_request_basic_auth(request) or ""
    if not any(constant_time_compare(given, secret) for secret in secrets):
        return HttpResponse(status=401, headers={"WWW-Authenticate": 'Basic realm="pbem"'})
    found = resolve(f"/{route}/", "anymail.urls")  # loaded only now, as its providers' libraries take 17 MB
    length = request.headers.get("Content-Length", "")
    size = int(length) if length.isdecimal() else 0
    if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return HttpResponse("This post is too large to read.\n", status=413, content_type="text/plain")
    with _one_large_post if size > LARGE_MAIL else nullcontext():
        if request.content_type == "application/x-www-form-urlencoded":
            request.POST = posted_mail.read_form(request.body)  # type: ignore[assignment]
        try:
            response: HttpResponse = found.func(request, *found.args, **found.kwargs)
        except LaneFull as full:
            return HttpResponse(f"{full}\n", status=429, content_type="text/plain")
    return response


@receiver(inbound)
def _store_mail(event: AnymailInboundEvent, **_: object) -> None:
    message = event.message
    mail = posted_mail.of(message)
    envelope = [address.strip() for address in (message.envelope_recipient or "").split(",")]
    if not any(map(is_own_address, [*envelope, *read_heading(mail.raw).recipients])):
        return  # a provider posts all mail to the domain, and an answer to spam goes to its forged sender
    receipt = event.esp_event.get("receipt", {}) if isinstance(event.esp_event, dict) else {}
    receive_mail(
        mail.raw,
        IncomingMail.Route.WEBHOOK,
        recipient=message.envelope_recipient or "",
        has_return_path=message.envelope_sender not in ("", "<>"),
        provider_saw_dmarc_fail=receipt.get("dmarcVerdict", {}).get("status") == "FAIL",  # Amazon SES
        is_too_large=mail.is_too_large,
    )


@receiver(tracking)
@transaction.atomic
def _note_delivery(event: AnymailTrackingEvent, **_: object) -> None:
    message_ids = [str(event.message_id or "")]
    if event.event_type == EventType.COMPLAINED:
        note_complaint(message_ids)
    elif failure := failure_in(event):
        note_bounce(message_ids, *failure)
