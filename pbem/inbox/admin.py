from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from pbem.inbox.models import IncomingMail, PolledMailbox
from pbem.readonly_admin import ReadOnly


@admin.register(IncomingMail)
class IncomingMailAdmin(ReadOnly, admin.ModelAdmin[IncomingMail]):
    """The mail itself is not shown: it holds reply tokens and secret orders."""

    list_display = ["received_at", "sender", "route", "state", "submission__game", "submission__state"]
    list_filter = ["state", "route"]
    search_fields = ["sender"]
    fields = ["received_at", "sender", "route", "state", "failed_dmarc", "submission", "attempts", "problem"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[IncomingMail]:
        # Or the list would show who has answered an anonymous step.
        mails = (
            super()
            .get_queryset(request)
            .exclude(submission__turn__is_anonymous=True, submission__game__finished_at=None)
        )
        return mails.defer("raw").select_related("submission__game")


@admin.register(PolledMailbox)
class PolledMailboxAdmin(ReadOnly, admin.ModelAdmin[PolledMailbox]):
    list_display = ["name", "polled_at", "problem"]
    fields = ["name", "polled_at", "problem"]
