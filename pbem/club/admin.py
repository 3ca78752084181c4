from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from pbem.club.current import stored_club
from pbem.club.models import Club
from pbem.club.nudge_services import SERVICES
from pbem.club.time_zones import zone_names
from pbem.text import one_line


class ClubForm(forms.ModelForm[Club]):
    time_zone = forms.ChoiceField(
        choices=lambda: [(name, name.replace("_", " ")) for name in zone_names()],
        help_text="For every member who has not chosen their own.",
    )
    chosen_gate = forms.ChoiceField(label="Who may bring in new people", choices=Club.Gate, widget=forms.RadioSelect)
    nudge_services = forms.MultipleChoiceField(
        label="Members may be nudged on",
        choices=[(key, service.name) for key, service in SERVICES.items()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="Their channels can reach only public servers. Your own are under “Hosts' channels”.",
    )

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "nudge_services":
            return self.instance.allowed_services
        return self.instance.gate if field_name == "chosen_gate" else super().get_initial_for_field(field, field_name)

    def clean_name(self) -> str:
        return one_line(self.cleaned_data["name"], 100)

    def clean_contact(self) -> str:
        return one_line(self.cleaned_data["contact"], 100)

    def clean_chosen_gate(self) -> str:
        """Saving the page for another reason leaves the choice to the environment."""
        return str(
            self.cleaned_data["chosen_gate"] if "chosen_gate" in self.changed_data else self.instance.chosen_gate
        )


@admin.register(Club)
class ClubAdmin(admin.ModelAdmin[Club]):
    """One page, for hosts."""

    form = ClubForm
    fieldsets = [
        (None, {"fields": ["name", "welcome", "contact", "time_zone"]}),
        ("Members", {"fields": ["chosen_gate", "is_members_only", "has_own_mailbox"]}),
        ("Mail and nudges", {"fields": ["sends_receipts", "nudge_services"]}),
    ]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return self.change_view(request, "1")

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context |= {"title": "Club settings", "subtitle": None, "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **kwargs)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Club:
        return stored_club()

    def has_change_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return getattr(request.user, "is_superuser", False)

    def has_view_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return self.has_change_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return False
