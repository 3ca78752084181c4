"""The hosts' own channels. Those of players and tables are their secrets, and are not listed."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from pbem.nudges.addresses import ChannelError, check_form
from pbem.nudges.channels import send_test, standing
from pbem.nudges.models import Channel
from pbem.readonly_admin import ListedFiltersOnly

_SUBJECTS = ["alerts", "turns", "reminders", "results"]


class ChannelForm(forms.ModelForm[Channel]):
    def clean_url(self) -> str:
        url = str(self.cleaned_data["url"])
        try:
            check_form(url)
        except ChannelError as error:
            raise forms.ValidationError(str(error)) from None
        return url


@admin.register(Channel)
class ChannelAdmin(ListedFiltersOnly, admin.ModelAdmin[Channel]):
    form = ChannelForm
    list_display = ["__str__", "state", "is_told_of"]
    actions = ["test"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Channel]:
        return super().get_queryset(request).filter(player=None)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Hosts' channels"})

    def get_fields(self, request: HttpRequest, obj: Channel | None = None) -> list[Any]:
        return ["state" if obj else "url", *_SUBJECTS]  # an address is never shown again

    def get_readonly_fields(self, request: HttpRequest, obj: Channel | None = None) -> list[str]:
        return ["state"]

    def get_form(self, request: HttpRequest, obj: Channel | None = None, change: bool = False, **more: Any) -> Any:
        advice = "A Discord or Slack webhook, https://ntfy.sh/TOPIC, or any Apprise URL. Saving sends a test."
        return super().get_form(request, obj, change, help_texts={"url": advice}, **more)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"alerts": True}

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [str(channel) for channel in objs], {}, set(), []

    def save_model(self, request: HttpRequest, obj: Channel, form: forms.ModelForm[Channel], change: bool) -> None:
        obj.save()
        send_test(obj)

    @admin.display(description="State")
    def state(self, channel: Channel) -> str:
        return standing(channel)

    def is_told_of(self, channel: Channel) -> str:
        return ", ".join(subject for subject in _SUBJECTS if getattr(channel, subject))

    @admin.action(description="Send a test", permissions=["change"])
    def test(self, request: HttpRequest, channels: QuerySet[Channel]) -> None:
        for channel in channels:
            send_test(channel)
        self.message_user(request, "The test is on its way. Load this page again to see how it went.")
