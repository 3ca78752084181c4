"""The status page for hosts, and the route for their uptime monitors."""

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from pbem.nudges.host import has_host_channels
from pbem.ops.backups.folder import stored_backups
from pbem.ops.backups.going_back import go_back
from pbem.ops.findings import Verdict
from pbem.ops.models import Incident
from pbem.ops.status.backup_checks import doubted_restore
from pbem.ops.status.checks import look_at_status, status_checks, worst_first
from pbem.ops.status.mail_checks import unreached_addresses
from pbem.outbox import holds, pacing

_MOST_INCIDENTS, _MOST_ADDRESSES = 15, 100


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Anyone may ask, so it gives verdicts and no details."""
    checks, only = status_checks(), set(request.GET.getlist("only"))
    if not only <= (names := {check.name for check in checks}):
        return JsonResponse({"error": f"“only” must be one of {', '.join(sorted(names))}."}, status=400)
    verdicts = {check.name: check.look().verdict for check in checks if not only or check.name in only}
    worst = next((bad for bad in (Verdict.FAILED, Verdict.WARNING) if bad in verdicts.values()), Verdict.OK)
    return JsonResponse({"status": worst, "checks": verdicts}, status=503 if worst is Verdict.FAILED else 200)


def status_page(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    if request.method == "POST":
        if "try_mail" in request.POST:
            holds.try_now()
            messages.success(request, "A letter is being tried. Load this page again in a minute.")
        elif restore := doubted_restore():
            go_back(restore)
            messages.success(request, "Each table is being told where it stands.")
        return redirect("status")
    findings = look_at_status()
    context = admin.site.each_context(request) | {
        "title": "Status",
        "is_nav_sidebar_enabled": False,
        "unwell": worst_first(findings),
        "well": [one for one in findings if not one.is_unwell],
        "cap": pacing.cap_use(),
        "hold": holds.sending_hold(),
        "can_tell_tables": doubted_restore() is not None,
        "unreached": unreached_addresses()[:_MOST_ADDRESSES],
        "backups": stored_backups(),
        "backup_folder": settings.PBEM_BACKUP_DIR,
        "incidents": Incident.objects.order_by("-began_at")[:_MOST_INCIDENTS],
        "has_channels": has_host_channels(),
        "now": timezone.now(),
    }
    return TemplateResponse(request, "admin/ops/status.html", context)
