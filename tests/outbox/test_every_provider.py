"""Each kind of letter through each of Anymail's backends, to a mock of the provider's API on loopback.

The mock refuses what the provider's documentation, or Anymail's, says that the provider refuses.
"""

import base64
import json
import pkgutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote_plus

import anymail.backends
import pytest
from anymail.exceptions import AnymailAPIError
from django.core.mail import EmailMessage
from django.utils import timezone

from pbem.inbox.transport.probes import new_probe_token
from pbem.leagues.running import start_season
from pbem.ops import round_trip
from pbem.outbox import composers, sending
from pbem.outbox.addresses import reply_address
from pbem.outbox.memos import Memo, queue_memo
from pbem.outbox.models import Letter
from pbem.players.people import make_admin, tell_admins
from pbem.players.preferences import set_table_news
from tests.leagues import seasons
from tests.mails import MAIN_ADDRESS, Received, address, compose

NOT_PROVIDERS = {"base", "base_requests", "console", "test"}
PROVIDERS = sorted({module.name for module in pkgutil.iter_modules(anymail.backends.__path__)} - NOT_PROVIDERS)
WITHOUT_INLINE_PICTURES = {"brevo", "postal", "scaleway", "sendinblue"}
WITH_TEMPLATE_TAGS = {"brevo", "mailersend", "sendinblue", "sparkpost", "unisender_go"}
WITH_FEW_FILE_TYPES = {"brevo", "scaleway", "sendinblue"}
KINDS = {
    "alert",
    "confirm",
    "digest",
    "held",
    "invitation",
    "league",
    "notice",
    "receipt",
    "refusal",
    "sign-in",
    "turn",
}


def acceptance(provider, to):
    return {
        "amazon_ses": {"MessageId": "1"},
        "brevo": {"messageId": "1"},
        "mailersend": {},
        "mailgun": {"id": "1", "message": "Queued. Thank you."},
        "mailjet": {"Messages": [{"Status": "success", "To": [{"Email": to, "MessageID": 1}]}]},
        "mailtrap": {"success": True, "message_ids": ["1"]},
        "mandrill": [{"email": to, "status": "sent", "_id": "1"}],
        "postal": {"status": "success", "data": {"messages": {to: {"id": 1}}}},
        "postmark": {"ErrorCode": 0, "Message": "OK", "MessageID": "1", "To": to},
        "resend": {"id": "1"},
        "scaleway": {"emails": [{"mail_rcpt": to, "id": "1", "status": "new"}]},
        "sendgrid": {},
        "sendinblue": {"messageId": "1"},
        "sparkpost": {"results": {"id": "1", "total_accepted_recipients": 1, "total_rejected_recipients": 0}},
        "unisender_go": {"status": "success", "job_id": "1", "emails": [to]},
    }[provider]


def objection(provider, post):
    if provider in WITH_TEMPLATE_TAGS and ("{{ x" in str(post) or "{% x" in str(post)):
        return "The template cannot be parsed."
    if provider in WITH_FEW_FILE_TYPES:
        files = post.get("attachment") or post.get("attachments", [])
        if any(not file["name"].endswith(".txt") for file in files):
            return "Unsupported file format."
    if provider == "mailersend" and ("headers" in post or "<" in post.get("in_reply_to", "")):
        return "Custom headers need a dearer plan, and in_reply_to has no brackets."
    if provider == "mailjet" and {"Message-ID", "Date"} & set(post["Globals"]["Headers"]):
        return "This header cannot be customised."
    if provider == "scaleway" and len(post["subject"]) < 10:
        return "The subject is too short."
    return None


class Api(BaseHTTPRequestHandler):
    def do_POST(self):
        provider, body = self.server.provider, self.rfile.read(int(self.headers["Content-Length"]))
        is_json = body.startswith(b"{")
        post = json.loads(body) if is_json else body.decode(errors="replace")
        if provider == "amazon_ses":
            mail = Received(base64.b64decode(post["Content"]["Raw"]["Data"]))
            post = f"{mail.raw} {mail.text} {mail.html}"
        elif "urlencoded" in self.headers.get("Content-Type", ""):
            post = unquote_plus(post)
        self.server.post = str(post)
        refusal = objection(provider, post)
        self.send_response(400 if refusal else 200)
        self.send_header("Content-Type", "application/json")
        self.send_header("X-Message-Id", "1")
        self.end_headers()
        self.wfile.write(json.dumps(refusal or acceptance(provider, self.server.to)).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def api(settings, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Api) as server:
        url = f"http://127.0.0.1:{server.server_port}/"
        needed = {"API_URL": url, "API_KEY": "k", "API_TOKEN": "k", "SERVER_TOKEN": "k", "SECRET_KEY": "k"}
        settings.ANYMAIL = {f"{name.upper()}_{key}": value for name in PROVIDERS for key, value in needed.items()}
        settings.ANYMAIL |= {"SCALEWAY_PROJECT_ID": "1", "AMAZON_SES_CLIENT_PARAMS": {"endpoint_url": url}}
        for name, value in {"ACCESS_KEY_ID": "k", "SECRET_ACCESS_KEY": "k", "DEFAULT_REGION": "eu-west-1"}.items():
            monkeypatch.setenv(f"AWS_{name}", value)
        monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def live_a_little(club):
    """Have the club write one letter of each kind."""
    season = seasons.new_league()
    seasons.add(season, "Cy", "Di", "Ed", "Flo")
    start_season(season, by=seasons.person("Olga"))
    seasons.league_mail(club)
    club.reply(club.last("league", "Cy"), "standings")

    club.start("Ann", "Ben", keep_seat_order=True, seed="a")
    turn, desk = club.last("turn", "Ann"), club.write("Ann", "help")
    club.reply(turn, "say schön {{ x {% x\ntake best")
    club.reply(club.last("turn", "Ben"), "buy T99")
    club.reply(club.last("turn", "Ben"), "take best", sender="else@example.org")
    for request in ("rules granada", "my data", "name Zoë {{ x\nnew granada sam@example.org", "digest 6pm"):
        club.reply(desk, request)
    set_table_news(seasons.person("Ben"), "on")
    club.reply(desk, "new tenby open")
    for request in ("stats", "stats granada", "new granada bot"):
        club.write("Ben", request)
    club.client.post("/signin/", {"address": address("Ben")})
    club.reply(club.last("turn", "Ben"), "take best")
    club.wait(hours=6)
    club.reply(club.last("digest"), "take best")

    make_admin(address("Olga"))
    tell_admins("Help", "Something is wrong.", topic="test")
    queue_memo(Memo(to=address("Ann"), kind="notice", subject="A notice", headline="A notice"))
    club.work()


@pytest.fixture
def drafts(club, clock, monkeypatch):
    """One for each composer, kind and shape, by its letter. The outbox then writes these again."""
    found = {}

    def keep(letter):
        if draft := composers.compose(letter):
            shape = bool(draft.pictures), bool(letter.in_reply_to)
            found[letter.composer, draft.kind, shape] = letter.pk, draft
        return draft

    monkeypatch.setattr(sending, "compose", keep)
    live_a_little(club)
    assert {composer for composer, _, _ in found} == set(composers._composers)
    assert {kind for _, kind, _ in found} >= KINDS
    by_letter = dict(found.values())
    monkeypatch.setattr(sending, "compose", lambda letter: by_letter[letter.pk])
    return by_letter


@pytest.mark.filterwarnings("ignore::anymail.exceptions.AnymailWarning")  # it has given SendGrid and Sendinblue up
def test_each_kind_of_letter_leaves_through_each_provider(drafts, api, settings, subtests):
    for api.provider in PROVIDERS:
        settings.EMAIL_BACKEND = f"anymail.backends.{api.provider}.EmailBackend"
        with subtests.test(api.provider):
            for number, draft in drafts.items():
                api.to, row = draft.to, Letter.objects.filter(pk=number)
                row.update(state="waiting", due_at=timezone.now(), provider_id="")

                sending.send(number)

                assert (draft.subject, row.get().problem, row.get().state) == (draft.subject, "", "sent")
                assert row.get().provider_id
                assert (f"play+{draft.reply_token}@" if draft.reply_token else MAIN_ADDRESS) in api.post
                assert all(name in api.post for name in draft.attachments)
                if draft.pictures:
                    assert ("/picture/" if api.provider in WITHOUT_INLINE_PICTURES else "cid:") in api.post


@pytest.mark.parametrize(
    ("provider", "spoiling"),
    [("mailersend", {"headers": {"X-A": "b"}}), ("brevo", {"attachments": [("a.json", b"{}", None)]})],
)
def test_the_mock_refuses_a_mail_that_was_not_adapted(api, settings, provider, spoiling):
    settings.EMAIL_BACKEND, api.provider, api.to = f"anymail.backends.{provider}.EmailBackend", provider, "a@b.org"

    with pytest.raises(AnymailAPIError, match="400"):
        EmailMessage("A subject", "Text", MAIN_ADDRESS, [api.to], **spoiling).send()


def test_the_doctors_test_mail_is_adapted_too_and_is_not_answered_without_our_headers(club, api, settings):
    settings.EMAIL_BACKEND, api.provider, api.to = (
        "anymail.backends.mailersend.EmailBackend",
        "mailersend",
        MAIN_ADDRESS,
    )
    token = new_probe_token()

    round_trip._send(token)
    club.deliver(compose(MAIN_ADDRESS, reply_address(token), "pbem sent this to itself.", Precedence="bulk"))
    club.work()

    assert "'precedence_bulk': True" in api.post
    assert not Letter.objects.exists()
