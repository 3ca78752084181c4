"""Taking a roster in the admin, showing how it was read, and reading it again in another way."""

from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict

from pbem.leagues.roster import ColumnChoice, Roster, read_roster
from pbem.leagues.roster.columns import NO_COLUMN
from pbem.leagues.roster.encodings import USUAL_ENCODINGS, describe_encoding

_LONGEST_KEPT = 990_000  # characters; the preview posts the file back, and a post holds 1 MB


class RosterSourceForm(forms.Form):
    file = forms.FileField(label="Roster", required=False, help_text="CSV or xlsx, up to 1 MB.")
    typed = forms.CharField(
        label="Or type them",
        required=False,
        widget=forms.Textarea({"rows": 5, "class": "vLargeTextField", "placeholder": "Ann Lee <ann@example.org>"}),
    )

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["typed"]):
            raise forms.ValidationError("Choose a file or type the entrants, and not both.")

    def data_sent(self) -> bytes:
        sent = self.cleaned_data
        return bytes(sent["file"].read() if sent["file"] else sent["typed"].encode())


@dataclass(frozen=True)
class Upload:
    """What was sent. The preview carries it along, signed for its `purpose`: a season's number, or the club."""

    data: bytes
    is_typed: bool
    divisions: int
    have_agreed: bool

    @classmethod
    def from_signed(cls, text: str, purpose: object) -> "Upload":
        data, *others = signing.loads(text, salt=f"upload:{purpose}")
        return cls(b64decode(data), *others)

    @property
    def typed(self) -> str:
        return self.data.decode() if self.is_typed else ""

    def read(self, posted: QueryDict) -> Roster:
        """With the encoding and columns that were chosen on a preview, if any."""

        def column(field: str) -> int | str | None:
            value = posted.get(field, "")[:10]
            return int(value) if value.isdecimal() else value or None

        names = [name for name in (column("name"), column("surname")) if name is not None]
        choice = ColumnChoice(column("address"), names, column("division"))
        return read_roster(self.data, encoding="utf-8" if self.is_typed else posted.get("encoding", ""), choice=choice)

    def how_it_was_read(self, roster: Roster, purpose: object) -> dict[str, Any]:
        """For `roster_reading.html`."""
        values = [b64encode(self.data).decode(), self.is_typed, self.divisions, self.have_agreed]
        kept = signing.dumps(values, salt=f"upload:{purpose}", compress=True)
        return {
            "roster": roster,
            "reading": _reading_form(roster, offers_encodings=not self.is_typed),
            "spare_name": roster.columns.spare_label if roster.columns else "",
            "upload": kept if len(kept) <= _LONGEST_KEPT else "",
        }


def _reading_form(roster: Roster, *, offers_encodings: bool) -> forms.Form:
    """Shows how the roster was read, each choice with its alternatives."""
    form = forms.Form()

    def offer(field: str, label: str, choices: list[tuple[Any, str]], used: object) -> None:
        form.fields[field] = forms.ChoiceField(label=label, choices=choices, initial=used)

    if roster.encoding and offers_encodings:
        names = dict.fromkeys([*USUAL_ENCODINGS, roster.encoding])
        offer("encoding", "Encoding", [(name, describe_encoding(name)) for name in names], roster.encoding)
    if columns := roster.columns:
        every: list[tuple[Any, str]] = [(column, columns.label(column)) for column in range(len(columns.headings))]
        optional = [(NO_COLUMN, "No column"), *every]
        name, surname, *_ = [*columns.names, NO_COLUMN, NO_COLUMN]
        offer("address", "Addresses", every, columns.address)
        offer("name", "(First) names", optional, name)
        offer("surname", "Surnames", optional, surname)
        offer("division", "Division", optional, NO_COLUMN if columns.division is None else columns.division)
    return form
