"""The list of members, and what a host can do about one."""

from collections.abc import Callable
from datetime import date, datetime, time
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils import timezone

from pbem.club.current import the_club
from pbem.leagues.admin.pages import day_field, reason_field, user_of
from pbem.leagues.models import League
from pbem.members import standing
from pbem.members.admin.circular import circular_page
from pbem.members.admin.pages import ForHosts, page
from pbem.members.admin.roster import roster_page
from pbem.members.models import ClubInvitation, Member
from pbem.players import hosts
from pbem.players.directory import MemberError
from pbem.players.models import Player
from pbem.tables.models import Game


class RemovalForm(forms.Form):
    reason = reason_field("They are sent this. The other members are not.")


class SuspensionForm(RemovalForm):
    until = day_field("Until", help_text="On this day they are let back in.")

    def clean_until(self) -> datetime:
        day: date = self.cleaned_data["until"]
        if not timezone.localdate() < day < date(9000, 1, 1):
            raise forms.ValidationError("Choose a day after today.")
        return datetime.combine(day, time(), the_club().zone)


@admin.register(Member)
class MemberAdmin(ForHosts, admin.ModelAdmin[Member]):
    list_display = ["name", "role", "email"]
    list_filter = ["standing"]
    search_fields = ["name", "addresses__email"]
    ordering = ["name"]
    show_facets = admin.ShowFacets.NEVER

    class Media:
        css = {"all": ["members/admin.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Member]:
        """Without deleted accounts."""
        return super().get_queryset(request).filter(Q(is_active=True) | ~Q(standing=Player.Standing.MEMBER))

    def get_urls(self) -> list[URLPattern]:
        views: dict[str, Callable[..., HttpResponse]] = {
            "invite": roster_page,
            "write": circular_page,
            "<int:number>/suspend": self._suspend,
            "<int:number>/remove": self._remove,
        }
        ours = [
            path(f"{route}/", self._for_hosts(view), name=f"members-{route.rpartition('/')[2]}")
            for route, view in views.items()
        ]
        return [*ours, *super().get_urls()]

    def role(self, member: Player) -> str:
        if member.is_barred:
            return member.get_standing_display()
        return "Host" if member.is_superuser else "Organiser" if member.is_staff else "Member"

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        unanswered = ClubInvitation.objects.unanswered().count()
        return super().changelist_view(request, {"title": "Members", "unanswered": unanswered})

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        member = self._member(request, object_id)
        if request.method == "POST":
            try:
                messages.success(request, _act(request.POST.get("act", ""), member, user_of(request)))
            except MemberError as error:
                messages.error(request, str(error))
            is_still_host = hosts.hosts().contains(user_of(request))
            return redirect("admin:members_member_change", member.pk) if is_still_host else redirect("home")
        return page(request, "member", member.name, member=member, role=self.role(member), games=_games_of(member))

    def _suspend(self, request: HttpRequest, number: int) -> HttpResponse:
        return self._shut_out(request, number, SuspensionForm, "Suspend")

    def _remove(self, request: HttpRequest, number: int) -> HttpResponse:
        return self._shut_out(request, number, RemovalForm, "Remove")

    def _shut_out(self, request: HttpRequest, number: int, form_type: type[RemovalForm], verb: str) -> HttpResponse:
        member, form = self._member(request, str(number)), form_type(request.POST or None)
        if form.is_valid():
            try:
                standing.shut_out(member, form.cleaned_data["reason"], until=form.cleaned_data.get("until"))
            except MemberError as error:
                form.add_error(None, str(error))
            else:
                messages.success(request, f"That is done, and {member} has been told.")
                return redirect("admin:members_member_change", member.pk)
        return page(request, "shut_out", f"{verb} {member}", member=member, form=form, games=_games_of(member))

    def _member(self, request: HttpRequest, number: str) -> Player:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (member := self.get_object(request, number)) is None:
            raise Http404
        return member

    def _for_hosts(self, view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        def checked(request: HttpRequest, **arguments: int) -> HttpResponse:
            if not self.has_view_permission(request):
                raise PermissionDenied
            return view(request, **arguments)

        return self.admin_site.admin_view(checked)


def _games_of(member: Player) -> list[Game]:
    return list(Game.objects.filter(seats__player=member).exclude(status=Game.Status.FINISHED).defer("snapshot"))


def _act(act: str, member: Player, host: Player) -> str:
    match act:
        case "make host":
            hosts.make_host(member, by=host)
            return f"{member} is a host, and has been mailed the way into the admin."
        case "step down" if member.is_superuser:
            hosts.step_down(member, by=host, stays_staff=_has_other_duties(member))
            return f"{member} is no longer a host."
        case "let back in":
            standing.let_back_in(member)
            return f"{member} is a member again, and has been told."
    raise MemberError("Nothing was changed.")


def _has_other_duties(host: Player) -> bool:
    return host.groups.exists() or League.objects.filter(Q(organisers=host) | Q(deputy=host)).exists()
