from collections.abc import Callable

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from pbem.outbox import holds
from pbem.outbox.delivery import note_alive
from pbem.outbox.models import Letter, Recipient
from pbem.outbox.sending import send_again
from pbem.readonly_admin import ReadOnly

letter_screens: list[Callable[[QuerySet[Letter]], QuerySet[Letter]]] = []
"""Other apps add a function here that leaves out letters whose mere listing would give a secret away."""


@admin.register(Letter)
class LetterAdmin(ReadOnly, admin.ModelAdmin[Letter]):
    list_display = ["created_at", "to", "kind", "subject", "state", "attempts", "cause", "problem"]
    list_filter = ["state", "cause", "kind", "priority"]
    search_fields = ["to", "subject"]
    fields = ["to", "kind", "subject", "state", "created_at", "sent_at", "attempts", "due_at", "cause", "problem"]
    actions = ["retry"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Letter]:
        letters = super().get_queryset(request)
        for screen in letter_screens:
            letters = screen(letters)
        return letters

    @admin.action(description="Try the failed ones again", permissions=["repair"])
    def retry(self, request: HttpRequest, letters: QuerySet[Letter]) -> None:
        failed = list(letters.filter(state__in=(Letter.State.FAILED, Letter.State.WAITING)).exclude(problem=""))
        for letter in failed:
            send_again(letter)
        holds.try_now()
        self.message_user(request, f"Letters back in the outbox: {len(failed)}.")


@admin.register(Recipient)
class RecipientAdmin(ReadOnly, admin.ModelAdmin[Recipient]):
    list_display = ["email", "failed_at", "stopped_at", "problem"]
    exclude = ["unsubscribe_token"]
    list_filter = [("failed_at", admin.EmptyFieldListFilter), ("stopped_at", admin.EmptyFieldListFilter)]
    search_fields = ["email"]
    actions = ["forget_bounce"]

    @admin.action(description="Forget the bounce and write again", permissions=["repair"])
    @transaction.atomic
    def forget_bounce(self, request: HttpRequest, recipients: QuerySet[Recipient]) -> None:
        for recipient in recipients:
            note_alive(recipient.email)
        self.message_user(request, "Waiting turns are being mailed again, except to those who stopped our mail.")
