"""What the site's forms share. `templates/web/fields.html` shows their fields."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpRequest

from pbem.engine.play.computer.levels import Level
from pbem.lobby.computers import level_called
from pbem.players.address_lists import read_people


class Form(forms.Form):
    """Its fields' ids are their names, and after a mistake the browser goes to the first field at fault."""

    def __init__(self, data: Mapping[str, Any] | None) -> None:
        super().__init__(data, auto_id="%s")

    def add_error(self, field: str | None, error: Any) -> None:
        super().add_error(field, error)
        if field:
            self.fields[field].widget.attrs["autofocus"] = True  # of several, a browser takes the first


class AddressesField(forms.CharField):
    widget = forms.Textarea({"rows": 2, "autocapitalize": "none", "spellcheck": "false", "inputmode": "email"})

    def clean(self, value: Any) -> list[str]:
        try:
            return list(dict.fromkeys(address for _, address in read_people(super().clean(value))))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


def chosen_level(request: HttpRequest) -> Level:
    """Of the computer players that a form seats."""
    return level_called(request.POST.get("level", "")) or "bot"
