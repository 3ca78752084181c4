"""What the site's forms share. `templates/web/fields.html` shows their fields."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.forms.renderers import Jinja2
from django.http import HttpRequest

from pbem.engine.play.computer.levels import Level
from pbem.lobby.computers import level_called
from pbem.lobby.gathering import Seats
from pbem.players.address_lists import read_people
from pbem.players.directory import Directory


class Form(forms.Form):
    """Its fields' ids are their names, and after a mistake the browser goes to the first field at fault."""

    default_renderer = Jinja2()  # far quicker than Django's templates over the hundreds of time zones

    def __init__(self, data: Mapping[str, Any] | None) -> None:
        super().__init__(data, auto_id="%s")

    def add_error(self, field: str | None, error: Any) -> None:
        super().add_error(field, error)
        if field:
            self.fields[field].widget.attrs["autofocus"] = True  # of several, a browser takes the first


class GuestsField(forms.CharField):
    """Mail addresses, and the names of members."""

    widget = forms.Textarea({"rows": 2, "autocapitalize": "none", "spellcheck": "false", "inputmode": "email"})

    def clean(self, value: Any) -> Seats:
        text = super().clean(value)
        try:
            with suppress(ValueError):
                return Seats(_addresses_in(text))
            return _with_names(text)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


def _addresses_in(text: str) -> list[str]:
    return list(dict.fromkeys(address for _, address in read_people(text)))


def _with_names(text: str) -> Seats:
    directory, members, others = Directory(), [], []
    for entry in filter(None, map(str.strip, re.split(r"[\n,;]| and ", text))):
        if directory.called(entry) or not re.search(r"@|\w\.\w\w", entry):  # an address may have lost its @
            members.append(directory.find(entry))
        else:
            others.append(entry)
    return Seats(_addresses_in("\n".join(others)), members=list(dict.fromkeys(members)))


def chosen_level(request: HttpRequest) -> Level:
    """Of the computer players that a form seats."""
    return level_called(request.POST.get("level", "")) or "bot"
