from django import template
from django.http import HttpRequest

from pbem.ops.findings import Finding
from pbem.ops.status.checks import look_at_status, worst_first

register = template.Library()

_FOUND = "pbem.troubles"


@register.simple_tag
def troubles_for(request: HttpRequest | str) -> list[Finding]:
    """For the banner, failures first. A host sees all, and a league's organiser what holds up games."""
    if not isinstance(request, HttpRequest) or not request.user.is_staff:
        return []
    return [one for one in _unwell(request) if request.user.is_superuser or one.holds_up_games]


@register.simple_tag
def games_are_held_up(request: HttpRequest) -> bool:
    return any(one.holds_up_games for one in _unwell(request))


def _unwell(request: HttpRequest) -> list[Finding]:
    """The checks run once for a page."""
    if _FOUND not in request.META:
        request.META[_FOUND] = worst_first(look_at_status())
    found: list[Finding] = request.META[_FOUND]
    return found
