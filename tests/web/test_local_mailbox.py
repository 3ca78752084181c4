import re

import lxml.html
import pytest

from pbem.environment import LOCAL_MAILBOX_BACKEND
from pbem.inbox.models import IncomingMail
from pbem.outbox.models import LocalMail
from pbem.players.models import Player

HERE = {"HTTP_HOST": "127.0.0.1:8000"}


@pytest.fixture
def mail(club, settings):
    settings.EMAIL_BACKEND = LOCAL_MAILBOX_BACKEND
    response = club.client.post("/mailbox/practice/granada/", **HERE)
    return LocalMail.objects.get(pk=response.url.split("/")[2])


def test_a_reply_goes_through_the_real_intake_and_shows_its_answer(club, mail):
    body = lxml.html.fromstring(club.client.get(f"/mailbox/{mail.pk}/body/", **HERE).text)
    assert body.xpath("//img/@src")[0].startswith("data:image/png")
    form = lxml.html.fromstring(club.client.get(body.xpath("//a[@class='choice-link']/@href")[0], **HERE).text).forms[0]

    response = club.client.post(form.action, dict(form.fields), **HERE)

    assert mail.kind == "turn"
    assert IncomingMail.objects.get().submission.state == "accepted"
    assert "Understood" in club.client.get(f"{response.url}?text", **HERE).text


@pytest.mark.parametrize(
    ("request_has", "settings_have"),
    [
        ({"REMOTE_ADDR": "192.0.2.7"}, {}),
        ({"HTTP_X_FORWARDED_FOR": "192.0.2.7"}, {}),
        ({"HTTP_HOST": "testserver"}, {}),
        ({}, {"PBEM_BASE_URL": "https://games.example.org"}),
        ({}, {"PBEM_LOCAL_MAILBOX": False}),
    ],
)
def test_it_does_not_exist_for_another_machine_or_once_mail_is_set(club, mail, settings, request_has, settings_have):
    for name, value in settings_have.items():
        setattr(settings, name, value)
    request = HERE | request_has

    for path in ("/mailbox/", f"/mailbox/{mail.pk}/", f"/mailbox/{mail.pk}/body/"):
        assert club.client.get(path, **request).status_code == 404
    for path in (f"/mailbox/{mail.pk}/reply/", "/mailbox/practice/granada/"):
        assert club.client.post(path, **request).status_code == 404
    assert "/mailbox/" not in club.client.get("/", **request).text


def test_on_a_fresh_install_the_first_visitor_can_sign_in_through_the_local_mailbox(club, settings):
    settings.EMAIL_BACKEND = LOCAL_MAILBOX_BACKEND

    sent = club.client.post("/signin/", {"address": "ann@example.org"}, **HERE).text
    club.work()

    assert "Look in the local mailbox" in sent
    link = re.search(r"/signin/c\w+/", club.client.get("/mailbox/?text", **HERE).text)[0]
    assert club.client.post(link, REMOTE_ADDR="192.0.2.7").status_code == 410
    assert "No game waits for you" in club.client.post(link, follow=True, **HERE).text
    assert not Player.objects.get(email="ann@example.org").is_staff


def test_from_elsewhere_the_first_visitor_is_told_how_to_make_an_account_and_no_mail_is_promised(club):
    for page in (club.client.get("/signin/"), club.client.post("/signin/", {"address": "ann@example.org"})):
        assert "pbem makeadmin" in page.text
    assert not Player.objects.exists()

    Player.objects.create_superuser("ann@example.org")

    assert "cannot send mail yet" in club.client.post("/signin/", {"address": "ann@example.org"}).text


@pytest.mark.parametrize("to", ["a@", "someone@example.org", "<"])
def test_a_reply_to_another_address_is_refused(club, mail, to):
    response = club.client.post(f"/mailbox/{mail.pk}/reply/", {"to": to, "body": "help"}, **HERE)

    assert (response.status_code, "not an address of this club" in response.text) == (400, True)
