from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

from pbem.outbox.models import LocalMail


class LocalMailboxBackend(BaseEmailBackend):
    """Delivers to the local mailbox page."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for mail in email_messages:
            kind = mail.extra_headers.get("X-PBEM-Kind", "")
            LocalMail.objects.create(to=mail.to[0], subject=str(mail.subject), kind=kind, raw=mail.message().as_bytes())
        return len(email_messages)
