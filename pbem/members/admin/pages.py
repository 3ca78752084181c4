"""What the hosts' pages share."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from pbem.outbox.pacing import OTHERS_UP_TO, cap_use
from pbem.readonly_admin import ReadOnly


class ForHosts(ReadOnly):
    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return self.has_repair_permission(request)


def page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    context = {**admin.site.each_context(request), "title": title, "is_nav_sidebar_enabled": False, **context}
    return TemplateResponse(request, f"admin/members/{template}.html", context)


def cost_in_mail(count: int) -> str:
    """Empty if the club has no daily cap."""
    use = cap_use()
    if use is None or not count:
        return ""
    cost = f"That takes {count} of the day's {use.cap} mails ({use.sent} used so far)."
    room = max(0, int(use.cap * OTHERS_UP_TO) - use.sent)
    if count > room:
        return f"{cost} Some are kept for turn mails, so {count - room} will wait, perhaps until tomorrow or later."
    return cost
