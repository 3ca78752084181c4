from django.contrib import admin

from pbem.lobby.models import Invitation, Table
from pbem.readonly_admin import ReadOnly


class InvitationInline(ReadOnly, admin.TabularInline[Invitation, Table]):
    model = Invitation
    fields = ["address", "state", "sent_at"]


@admin.register(Table)
class TableAdmin(ReadOnly, admin.ModelAdmin[Table]):
    list_display = ["__str__", "host", "size", "state", "created_at", "game"]
    list_filter = ["state", "rules"]
    list_select_related = ["host", "game"]
    inlines = [InvitationInline]
