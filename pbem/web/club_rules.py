"""What the club's settings change on every page: who may see it, and the time zone of the admin."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from pbem.club.current import the_club

NAMING_MEMBERS = frozenset(
    {"games", "watch", "player", "records", "game-records", "ratings"}
    | {"leagues", "league", "season", "division", "standings-csv", "results-csv"}
)
"""The routes that show members to a visitor who has no link from a mail."""


class ClubRules:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/admin/"):
            return self._get_response(request)
        with timezone.override(the_club().zone):
            return self._get_response(request)

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        if route in NAMING_MEMBERS and the_club().is_members_only and not request.user.is_authenticated:
            return redirect_to_login(request.path)
        return None
