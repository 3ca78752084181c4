"""A list of addresses is read the same wherever it is typed."""

import pytest
from django.forms import modelform_factory

from pbem.inbox.language.request_reader import BadRequest, read_requests
from pbem.leagues.admin.league import LeagueForm
from pbem.leagues.models import League
from pbem.leagues.roster import read_roster
from pbem.lobby.models import Invitation
from pbem.players.address_lists import read_people
from tests.leagues.seasons import person

FOUR = ["a@example.org", "b@example.org", "c@example.org", "d@example.org"]
LISTS = [
    "a@example.org, b@example.org\nc@example.org, d@example.org",
    "a@example.org; b@example.org\r\nc@example.org;d@example.org;",
    "a@example.org b@example.org\nc@example.org d@example.org",
    "A@Example.org\tb@example.org, c@example.org\n\nd@example.org",
    "a@example.org, b@example.org; c@example.org and d@example.org",
    'Al Lee <a@example.org>; "Ray, Bo" <b@example.org>\nCy O\'Neil <c@example.org>, d@example.org',
    "Lee, Al <a@example.org>; Ray, Bo <b@example.org>\nc@example.org<mailto:c@example.org>; d@example.org",
]


def in_the_friends_box(club, text):
    club.client.force_login(person("Ann"))
    club.client.post("/new/granada/", {"friends": text, "pace": "3d"})
    return list(Invitation.objects.order_by("pk").values_list("address", flat=True))


def in_a_roster(club, text):
    roster = read_roster(text.encode())
    return [] if roster.problems else [entrant.address for entrant in roster.entrants]


def as_organisers(club, text):
    form = modelform_factory(League, LeagueForm, fields=["name"])()
    form.cleaned_data = {"organiser_addresses": text}
    return [address for _, address in form.clean_organiser_addresses()]


def by_mail(club, text):
    (request,), _ = read_requests([f"new granada {' '.join(text.splitlines())}"])
    return request.argument.seats.addresses


@pytest.mark.parametrize("text", LISTS)
def test_every_box_reads_a_list_alike(club, text):
    for read in (in_the_friends_box, in_a_roster, as_organisers, by_mail):
        assert read(club, text) == FOUR, read.__name__


@pytest.mark.parametrize(
    ("text", "culprit"),
    [
        ("a@example.org, ben", "ben"),
        ("ben; a@example.org", "ben"),
        ("ben.example.org a@example.org", "ben.example.org"),
        ("ben.example.org, Al <a@example.org>", "ben.example.org"),
        ("a@example.org\nben@", "ben@"),
    ],
)
def test_what_is_no_address_is_named_and_never_passed_over(text, culprit):
    with pytest.raises(ValueError, match=f"“{culprit}” is not a mail address"):
        read_people(text)


def test_names_come_with_their_addresses():
    assert [name for name, _ in read_people(LISTS[5])] == ["Al Lee", "Ray, Bo", "Cy O'Neil", ""]


@pytest.mark.django_db
def test_by_mail_a_name_swallows_no_pace_or_seat():
    (request,), _ = read_requests(["new granada no clock bot Al Lee <a@example.org>"])

    assert (request.argument.pace.turn_time, request.argument.seats.computers) == (None, ["bot"])
    with pytest.raises(BadRequest, match="“al” is not a mail address"):
        read_requests(["new granada Al a@example.org"])


def test_a_second_address_in_a_spreadsheets_row_is_left_out_with_a_note():
    roster = read_roster(b"Name,Email,Parent\nAl,a@example.org,b@example.org")

    assert [entrant.address for entrant in roster.entrants] == ["a@example.org"]
    assert roster.notes == ["Row 2: only a@example.org enters, and not “b@example.org”."]
