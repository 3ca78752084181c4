"""The invitations to the club that are out."""

from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from pbem.leagues.admin.pages import user_of
from pbem.members import joining
from pbem.members.admin.pages import ForHosts
from pbem.members.models import ClubInvitation
from pbem.outbox.delivery import is_bouncing
from pbem.players.models import Address


@admin.register(ClubInvitation)
class InvitationAdmin(ForHosts, admin.ModelAdmin[ClubInvitation]):
    list_display = ["address", "answer", "name", "sent_at"]
    fields = ["address", "answer", "name", "sent_at"]
    search_fields = ["address", "name"]
    ordering = ["address"]
    actions = ["send_again", "withdraw"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ClubInvitation]:
        """Whoever has joined is on the list of members instead."""
        return ClubInvitation.objects.current().exclude(address__in=Address.objects.values("email")).order_by("address")

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Invited, and not yet members"})

    def answer(self, invitation: ClubInvitation) -> str:
        if invitation.is_declined:
            return "Declined"
        return "The mail came back" if is_bouncing(invitation.address) else "None yet"

    @admin.action(description="Send these again", permissions=["repair"])
    @transaction.atomic
    def send_again(self, request: HttpRequest, invitations: QuerySet[ClubInvitation]) -> None:
        unanswered = list(invitations.filter(is_declined=False))
        for invitation in unanswered:
            joining.invite_again(invitation, by=user_of(request))
        self.message_user(request, f"Sent again: {len(unanswered)}.")

    @admin.action(description="Withdraw these", permissions=["repair"])
    @transaction.atomic
    def withdraw(self, request: HttpRequest, invitations: QuerySet[ClubInvitation]) -> None:
        for invitation in invitations:
            joining.withdraw(invitation)
        self.message_user(request, "They are withdrawn. Nobody is written to.")
