"""The forms of the settings page. Each saves through the same functions as a request by mail."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms

from pbem.club.time_zones import zone_names
from pbem.inbox.language.request_reader import Request
from pbem.inbox.requests.serving import serve_player
from pbem.players.directory import MemberError, check_name
from pbem.players.models import LONGEST_NAME, Player
from pbem.players.people import read_person
from pbem.text import one_line
from pbem.web.forms import Form


def serve(player: Player, verb: str, argument: str = "") -> list[str]:
    """The sentences of the answer. Raises one of `serving.REFUSALS`."""
    _, parts = serve_player(player, Request(verb, "", argument))
    return [part for part in parts if isinstance(part, str)]


def _hour_field(label: str, no_hour: str) -> forms.Field:
    choices = [("", no_hour), *((str(hour), f"{hour}:00") for hour in range(24))]
    return forms.ChoiceField(label=label, choices=choices, required=False)


class SettingsForm(Form):
    refusals_go_to: str | None = None
    """The field beside which a refusal from `save` is shown."""

    def __init__(self, player: Player, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.player = player

    def save(self) -> list[str]:
        """Returns sentences for the player."""
        raise NotImplementedError


class PreferencesForm(SettingsForm):
    name = forms.CharField(label="Name, for new games", max_length=LONGEST_NAME)
    timezone = forms.ChoiceField(
        label="Time zone",
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in zone_names()],
        error_messages={"invalid_choice": "Choose a time zone from the list."},
    )
    quiet_from = _hour_field("Quiet hours from", "None")
    quiet_to = _hour_field("until", "None")
    digest = _hour_field("All my turns in one mail a day, at", "No: a mail for each turn")
    text_only = forms.BooleanField(label="Show the board in mails as text and tables, not as a picture", required=False)
    ask_first = forms.BooleanField(label="Ask me before playing a move that I wrote in my own words", required=False)
    no_receipts = forms.BooleanField(label="Send no receipt when my orders are played as written", required=False)
    substitute = forms.BooleanField(label="Ask me when a game needs a substitute", required=False)
    table_news = forms.BooleanField(label="Tell me when a table has an open seat", required=False)
    unlisted = forms.BooleanField(label="Leave me off the member list", required=False)

    def __init__(self, player: Player, data: Mapping[str, Any] | None) -> None:
        super().__init__(player, data)
        self.initial = {
            "name": player.name,
            "timezone": player.time_zone,
            "quiet_from": player.quiet_from,
            "quiet_to": player.quiet_to,
            "digest": player.digest_hour,
            "text_only": not player.wants_pictures,
            "ask_first": player.is_asked_first,
            "no_receipts": not player.gets_receipts,
            "substitute": player.is_volunteer,
            "table_news": player.wants_table_news,
            "unlisted": not player.is_listed,
        }

    def clean_name(self) -> str:
        if name := one_line(self.cleaned_data["name"], LONGEST_NAME):
            try:
                return check_name(self.player, name)
            except MemberError as error:
                raise forms.ValidationError(str(error)) from None
        raise forms.ValidationError("Give the name that others are to see.")

    def clean(self) -> None:
        begin, end = self.cleaned_data.get("quiet_from"), self.cleaned_data.get("quiet_to")
        if begin and not end:
            self.add_error("quiet_to", "Choose when they end.")
        elif end and not begin:
            self.add_error("quiet_from", "Choose when they begin.")
        elif begin and begin == end:
            self.add_error("quiet_to", "Choose another hour than they begin at.")

    def save(self) -> list[str]:
        return [told for verb, value in self._changes() for told in serve(self.player, verb, value)]

    def _changes(self) -> Iterator[tuple[str, str]]:
        sent, changed = self.cleaned_data, set(self.changed_data)
        quiet = f"{sent['quiet_from']}-{sent['quiet_to']}" if sent["quiet_from"] else "off"
        for verb, fields, value in (
            ("name", {"name"}, sent["name"]),
            ("timezone", {"timezone"}, sent["timezone"]),
            ("quiet", {"quiet_from", "quiet_to"}, quiet),
            ("digest", {"digest"}, sent["digest"] or "off"),
            ("pictures", {"text_only"}, "off" if sent["text_only"] else "on"),
            ("ask first", {"ask_first"}, "on" if sent["ask_first"] else "off"),
            ("receipts", {"no_receipts"}, "off" if sent["no_receipts"] else "on"),
            ("substitute", {"substitute"}, "on" if sent["substitute"] else "off"),
            ("table news", {"table_news"}, "on" if sent["table_news"] else "off"),
            ("listed", {"unlisted"}, "off" if sent["unlisted"] else "on"),
        ):
            if fields & changed:
                yield verb, value


class VacationForm(SettingsForm):
    refusals_go_to = "until"
    until = forms.DateField(
        label="Stop my clocks in all games until",
        widget=forms.DateInput({"type": "date"}),
        input_formats=["%Y-%m-%d"],
        error_messages=dict.fromkeys(("required", "invalid"), "Choose the day on which you are back."),
    )

    def save(self) -> list[str]:
        return serve(self.player, "away", f"away until {self.cleaned_data['until'].isoformat()}")


class AddressForm(SettingsForm):
    refusals_go_to = "address"
    address = forms.CharField(label="Another address", widget=forms.EmailInput)

    def clean_address(self) -> str:
        try:
            return read_person(self.cleaned_data["address"])[1]
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def save(self) -> list[str]:
        address = self.cleaned_data["address"]
        return serve(self.player, "add address", address) or [f"{address} is yours already."]


class DeletionForm(Form):
    sure = forms.BooleanField(
        label="I know that this cannot be undone", error_messages={"required": "Tick this to delete your account."}
    )
