"""The form that opens a table."""

from django import forms
from django.http import QueryDict

from pbem.engine.contract.rules import AnyRules
from pbem.engine.play.computer.levels import Level
from pbem.lobby import gathering
from pbem.lobby.computers import LABELS
from pbem.lobby.models import Table
from pbem.members.listing import member_list
from pbem.players.admission import may_bring_newcomers
from pbem.players.models import Player
from pbem.tables.clocks.pace import read_pace
from pbem.tables.component_sets import named_set
from pbem.tables.models import ComponentSet
from pbem.web.forms import Form, GuestsField

_PACES = ("1d", "2d", "3d", "7d", "3d+12h", "7d+1d", "no clock")
_FLAGS = {"no weekends": "Leave weekends out", "only remind": "Only remind, and never move for anyone"}


class NewGameForm(Form):
    members = forms.ModelMultipleChoiceField(
        Player.objects.filter(is_active=True, is_listed=True),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "One of those whom you ticked is no longer on the member list."},
    )
    friends = GuestsField(label="Friends to invite", required=False, help_text="Members' names, or mail addresses.")
    computers = forms.IntegerField(label="Computer players", min_value=0, max_value=99, required=False)
    level = forms.ChoiceField(label="Their strength", choices=list(LABELS.items()), initial="bot", required=False)
    open = forms.IntegerField(label="Seats open to anyone", min_value=0, max_value=99, required=False)
    public = forms.BooleanField(label="Anyone may watch", required=False)
    rated = forms.BooleanField(label="Rated: no hints, and no computer players", required=False)
    pace = forms.CharField(
        label="Time", initial="3d", widget=forms.Select(choices=[(pace, read_pace(pace).describe()) for pace in _PACES])
    )
    flags = forms.MultipleChoiceField(choices=_FLAGS, required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, game: type[AnyRules], host: Player, data: QueryDict | None) -> None:
        super().__init__(data)
        self.game = game
        self.fields["members"].widget.choices = [(one.number, one.handle_and_name) for one in member_list(host)]
        if not may_bring_newcomers(host):
            self.fields["friends"].help_text = "Members' names or addresses. Only a host can bring in new people."
        for name in ("computers", "open"):
            self.fields[name].widget = forms.Select(choices=[(n, n) for n in range(game.player_counts[-1])])
        for option in game.offered_options:
            self._offer(f"option-{option.key}", option.label, dict(option.choices), option.default)
        if sets := ComponentSet.objects.filter(rules=game.slug).exclude(name="").values_list("name", flat=True):
            self._offer("components", "Components", {"house": "The house set"} | {name: name for name in sets}, "house")

    def _offer(self, name: str, label: str, choices: dict[str, str], default: str) -> None:
        self.fields[name] = forms.ChoiceField(label=label, choices=choices, initial=default, required=False)

    def options(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.declared_fields]

    def clean(self) -> None:
        if self.errors:
            return
        counts, players = self.game.player_counts, 1 + len(self._seats())
        if self.cleaned_data["rated"] and self.cleaned_data["computers"]:
            self.add_error("computers", "A rated game can have no computer players.")
        elif players not in counts:
            self.add_error(
                "friends", f"With you that makes {players}, and it takes {counts[0]} to {counts[-1]} players."
            )

    def open_table(self, host: Player) -> Table:
        """Call inside a transaction. Raises LobbyError, SetupError or another ValueError."""
        sent = self.cleaned_data
        options = {option.key: sent[f"option-{option.key}"] or option.default for option in self.game.offered_options}
        components = named_set(self.game, sent.get("components") or "house")
        return gathering.open_table(
            host,
            self.game.slug,
            self._seats(),
            options,
            read_pace(" ".join([sent["pace"], *sent["flags"]])),
            components if components.name else None,
            is_public=sent["public"],
            is_rated=sent["rated"],
        )

    def _seats(self) -> gathering.Seats:
        sent = self.cleaned_data
        computers: list[Level] = [sent["level"] or "bot"] * (sent["computers"] or 0)
        members = list(dict.fromkeys([*sent["members"], *sent["friends"].members]))
        return gathering.Seats(sent["friends"].addresses, computers, sent["open"] or 0, members)
