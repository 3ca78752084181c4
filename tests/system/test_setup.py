"""From an ordinary mailbox to a running club, as an organiser does it."""

import configparser
import imaplib
import re
import shlex
import stat
from io import StringIO

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.management import CommandError, call_command

from pbem.ops import installing
from pbem.ops.mail_faults import Direction, Fault
from pbem.ops.setup import interview, trial
from pbem.players.people import make_admin
from tests.mails import MAIN_ADDRESS, as_bytes, compose
from tests.system.dovecot import PASSWORD, dovecot_port, running_dovecot
from tests.system.servers import HOST, Installation, MailSink, free_port, http
from tests.system.stacks import Process
from tests.system.token_server import CLIENT_ID, USER_CODE, TokenServer


class Provider(MailSink):
    """Takes mail only after a sign-in, and puts that for the club in its IMAP mailbox."""

    def __init__(self, imap_port):
        super().__init__()
        self.imap_port = imap_port
        self.SMTP_kwargs |= {"auth_required": True, "auth_require_tls": False, "authenticator": self.check}

    def check(self, server, session, envelope, mechanism, login):
        return AuthResult(success=(login.login, login.password) == (b"club", PASSWORD.encode()), handled=False)

    def deliver(self, raw):
        with imaplib.IMAP4(HOST, self.imap_port) as server:
            server.login("club", PASSWORD)
            server.append("INBOX", None, None, raw)

    async def handle_DATA(self, server, session, envelope):
        if envelope.rcpt_tos == [MAIN_ADDRESS]:
            self.deliver(envelope.original_content)
        return await super().handle_DATA(server, session, envelope)

    def answers(self, password):
        return [MAIN_ADDRESS, f"{HOST}:{self.port}", f"{HOST}:{self.imap_port}", "club", password]


@pytest.fixture
def provider():
    with dovecot_port() as port, pytest.warns(UserWarning, match="Requiring AUTH"), Provider(port) as provider:
        yield provider


@pytest.mark.slow
def test_setup_leads_past_mistakes_to_a_unit_that_serves_and_a_link_into_the_admin(tmp_path, provider):
    pbem = Installation(tmp_path / "my 100% club")
    settings = pbem.folder / "data" / ".env"
    settings.parent.mkdir(parents=True)
    settings.write_text("# mine\nPBEM_IMAP_SECONDS=1\nPBEM_ADDRESS=old@example.org\n")
    mistakes = ["club", "club+x@example.org", "club@tuta.com", *provider.answers("wrong"), "maybe", ""]
    answers = [*mistakes, "", "", "", "", PASSWORD, "Olga <olga@example.org>", "games.example.org", "", "no"]

    done = pbem.run("setup", "--port", pbem.port, input="\n".join([*answers, ""]))

    assert done.returncode == 0, done.stderr
    for said in (
        "not a mail address",
        "Tuta has no IMAP",
        "Authentication failed",
        "yes or no",
        "came back by IMAP",
        "https",
    ):
        assert said in done.stdout
    assert not re.search("_URL|_ADDRESS", done.stdout)
    assert "word" not in done.stdout.replace("password", "")
    assert stat.S_IMODE(settings.stat().st_mode) == 0o600
    assert settings.read_text().startswith(f"# mine\nPBEM_IMAP_SECONDS=1\nPBEM_ADDRESS={MAIN_ADDRESS}\n")

    unit = configparser.ConfigParser()  # which reads %% as systemd does
    unit.read(pbem.folder / "data" / "pbem.service")
    command = [*shlex.split(unit["Service"]["ExecStart"]), "--smtp-port", pbem.smtp_port]
    only_the_units = dict([shlex.split(unit["Service"]["Environment"])[0].split("=")])
    with Process(command, pbem.log, env=only_the_units):
        pbem.wait_until_healthy()
        provider.deliver(as_bytes(request := compose("olga@example.org", MAIN_ADDRESS, "help")))

        assert "practice" in provider.wait_for(In_Reply_To=request["Message-ID"]).text
        assert "New password" in http(re.search(r"http://\S+", done.stdout)[0], with_cookies=True)[1]

    before = settings.read_text().splitlines()
    pbem.run("setup", "--port", pbem.port, input="\n" * 9, check=True)
    assert sorted(settings.read_text().splitlines()) == sorted(before)

    again = pbem.run("setup", input="\nolga@example.org\nhttp://192.168.1.9\nhttps://club.example.org\n")

    assert "begins with https://" in again.stdout
    assert set(settings.read_text().splitlines()) - set(before) == {"PBEM_BASE_URL=https://club.example.org"}


def test_enter_keeps_every_answer_when_setup_is_run_again(db, settings, tmp_path, monkeypatch):
    make_admin("olga@example.org")
    settings.PBEM_DATA_DIR, settings.PBEM_BASE_URL = tmp_path, ""
    monkeypatch.setenv("PBEM_BASE_URL", "none")
    monkeypatch.setattr(interview.Interview, "working_settings", lambda _: {"PBEM_ADDRESS": MAIN_ADDRESS})
    monkeypatch.setattr("sys.stdin", StringIO("\n" * 8))

    call_command("setup", stdout=(said := StringIO()))

    assert "from olga@example.org" in said.getvalue()
    assert "0.0.0.0" not in (tmp_path / "pbem.service").read_text()


@pytest.mark.slow
def test_a_mailbox_that_does_not_work_is_not_written_down(tmp_path, provider):
    pbem, answers = Installation(tmp_path).migrated(), provider.answers(PASSWORD)
    answers[3] = "somebody"

    done = pbem.run("setup", input="\n".join([*answers, "no", ""]))

    assert f"server for sending, {HOST}:{provider.port}, refused the name somebody or its password" in done.stdout
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert not (tmp_path / "data" / ".env").exists()


def test_setup_signs_in_by_oauth_and_asks_again_only_for_what_failed(tmp_path):
    pbem, relay = Installation(tmp_path).migrated(), Provider(None)
    relay.SMTP_kwargs.clear()  # Dovecot stands in front of it
    with relay, TokenServer() as issuer, running_dovecot(relay_port=relay.port, issuer=issuer.url) as dovecot:
        relay.imap_port = dovecot.port
        wrong_port = [MAIN_ADDRESS, f"{HOST}:{dovecot.smtp_port}", f"{HOST}:{free_port()}", "club", CLIENT_ID, "none"]
        mended = ["", "", "", f"{HOST}:{dovecot.port}", "", ""]

        answers = [*wrong_port, *mended, "olga@example.org", "", "no", ""]
        done = pbem.run("setup", "--oauth", issuer.url, input="\n".join(answers))
        issuer.access_tokens.clear()
        doctor = pbem.run("doctor", "--only", "mail", "--only", "settings")

    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count(USER_CODE) == 1
    assert "does not answer. Check its name, and its port" in done.stdout
    assert f"PBEM_IMAP_URL=imap://club@{HOST}:{dovecot.port}\nPBEM_OAUTH_FILE=oauth.json\n" in (
        (tmp_path / "data" / ".env").read_text()
    )
    assert (doctor.returncode, issuer.renewals) == (0, 1), doctor.stdout


@pytest.fixture
def tried(monkeypatch, tmp_path):
    """The settings that the interview would try for these answers. No server is asked, and each try fails."""

    def run(*answers):
        left, tries = iter([*answers, "no"]), []
        monkeypatch.setattr("builtins.input", lambda _: next(left))
        monkeypatch.setattr(
            interview, "try_mailbox", lambda chosen: tries.append(chosen) or trial.Result("", Fault.OTHER)
        )
        monkeypatch.setattr(interview.Interview, "_signed_in", lambda _, mailbox, provider: f"from {provider}")
        with pytest.raises(CommandError, match="does not work yet"):
            interview.Interview(tmp_path / "oauth.json", "", "").working_settings()
        return tries

    return run


def test_a_known_provider_is_spoken_to_encrypted_and_googles_spaces_are_dropped(tried, capsys):
    (found,) = tried("club@gmail.com", "abcd efgh ijkl mnop")

    assert found["EMAIL_URL"] == "smtp+tls://club%40gmail.com:abcdefghijklmnop@smtp.gmail.com:587"
    assert found["PBEM_IMAP_URL"] == "imaps://club%40gmail.com:abcdefghijklmnop@imap.gmail.com:993"
    assert "two-step sign-in" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("answers", "told", "reads"),
    [
        (["c@fastmail.com", "pw"], "Basic, has no IMAP", "imaps://c%40fastmail.com:pw@imap.fastmail.com:993"),
        (["c@hey.com", "c@pm.me", "pw"], "HEY has no IMAP", "imap://c%40pm.me:pw@127.0.0.1:1143"),
        (["c@proton.me", "pw"], "Proton Mail Bridge", "imap://c%40proton.me:pw@127.0.0.1:1143"),
        (["c@hotmail.com"], "OAuth", "imaps://c%40hotmail.com@outlook.office365.com:993"),
        (["c@x.org", "smtp.office365.com", "", ""], "Its admin must", "imaps://c%40x.org@outlook.office365.com:993"),
        (["c@x.org", "a..b", "", "", "", "pw"], "is not a server", "imaps://c%40x.org:pw@imap.x.org:993"),
    ],
)
def test_setup_says_what_a_provider_needs(tried, capsys, answers, told, reads):
    (found,) = tried(*answers)

    assert told in capsys.readouterr().out
    assert found["PBEM_IMAP_URL"] == reads
    assert found["PBEM_OAUTH_FILE"] == ("" if "pw" in answers else "from microsoft")


def test_another_try_keeps_every_answer_unless_the_provider_changes(tried):
    typed = ["club@x.org", "out.host.net:465", "in.host.net", "k123", "gehëim"]

    first, same, respelled, moved = tried(*typed, "", *[""] * 5, "", "club@y.org", *[""] * 4, "", "c@web.de", "new")

    assert first == same
    assert respelled == first | {"PBEM_ADDRESS": "club@y.org"}
    assert moved["EMAIL_URL"] == "smtp+tls://c%40web.de:new@smtp.web.de:587"


def test_a_mailbox_in_the_settings_needs_only_its_new_password(tried, settings):
    settings.PBEM_IMAP_URL = "imap+tls://k%40x:old@in.host.net/Spielz%C3%BCge"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "out.host.net", 465

    _, mended = tried("yes", "yes", "", "", "", "", "new")

    assert mended["PBEM_IMAP_URL"] == "imap+tls://k%40x:new@in.host.net:143/Spielz%C3%BCge"
    assert mended["EMAIL_URL"] == "smtp+ssl://k%40x:new@out.host.net:465"


def test_no_advice_of_setups_names_a_setting():
    mailbox = interview.Mailbox(MAIN_ADDRESS, interview.read_server("a", 1), interview.read_server("b", 2), "club")
    advice = [trial.advice(trial.Result("", fault, way), mailbox) for fault in Fault for way in Direction]

    assert not [sentence for sentence in advice if re.search(r"[A-Z]_[A-Z]|://", sentence)]
    assert len(set(advice)) >= len(Fault)


def test_a_setting_that_no_longer_applies_leaves_the_file(tmp_path):
    (tmp_path / ".env").write_text("export PBEM_MAIL_PROVIDER=mailgun\nPBEM_VACATION_DAYS=9")

    written = installing.write_settings(tmp_path, {"PBEM_MAIL_PROVIDER": "", "EMAIL_URL": "smtp://h"})

    assert written.read_text() == "PBEM_VACATION_DAYS=9\nEMAIL_URL=smtp://h\n"
