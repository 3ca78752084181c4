"""How long mail is kept."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from pbem.inbox.confirmation_questions import LIFETIME
from pbem.inbox.models import Confirmation, IncomingMail
from pbem.lobby.models import Invitation
from pbem.outbox.models import Letter, LocalMail, Recipient
from pbem.players.models import Address


def delete_old_mail() -> None:
    """An incoming mail's row stays, unless it is a stranger's, so that a late repeat of it is still known."""
    too_old = timezone.now() - timedelta(days=settings.PBEM_MAIL_RETENTION_DAYS)
    done_with = IncomingMail.objects.exclude(state__in=[IncomingMail.State.WAITING, IncomingMail.State.PARKED])
    done_with.filter(lane=IncomingMail.Lane.STRANGERS, received_at__lt=too_old).delete()
    done_with.filter(is_emptied=False, received_at__lt=too_old).update(raw=b"", is_emptied=True)
    Letter.objects.filter(created_at__lt=too_old).exclude(state=Letter.State.WAITING).delete()
    known = (Address.objects.values("email"), Invitation.objects.values("address"), Letter.objects.values("to"))
    Recipient.objects.filter(*(~Q(email__in=emails) for emails in known), stopped_at=None, failed_at=None).delete()
    LocalMail.objects.filter(at__lt=too_old).delete()
    Confirmation.objects.filter(asked_at__lt=too_old - LIFETIME).delete()
