"""From an ordinary mailbox to a running club, as an organiser does it."""

import configparser
import imaplib
import re
import shlex
import stat

import pytest
from aiosmtpd.smtp import AuthResult

from pbem.ops import installing, mailboxes
from tests.mails import MAIN_ADDRESS, as_bytes, compose
from tests.system.dovecot import dovecot_port
from tests.system.servers import HOST, Installation, MailSink, http
from tests.system.stacks import Process

PASSWORD = "p@ss/word"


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


def test_setup_leads_past_mistakes_to_a_unit_that_serves_and_a_link_into_the_admin(tmp_path, provider):
    pbem = Installation(tmp_path / "my 100% club")
    settings = pbem.folder / "data" / ".env"
    settings.parent.mkdir(parents=True)
    settings.write_text("# mine\nPBEM_IMAP_SECONDS=1\nPBEM_ADDRESS=old@example.org\n")
    mistakes = ["club", "club@hotmail.com", *provider.answers("wrong"), "maybe", ""]
    answers = [*mistakes, *provider.answers(PASSWORD), "Olga <olga@example.org>", "games.example.org", "", "no"]

    done = pbem.run("setup", "--port", pbem.port, input="\n".join([*answers, ""]))

    assert done.returncode == 0, done.stderr
    for said in ("not a mail address", "Microsoft", "Authentication failed", "yes or no", "came back by IMAP", "https"):
        assert said in done.stdout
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
    again = pbem.run("setup", input="\nolga@example.org\nhttp://192.168.1.9\nhttps://club.example.org\n")

    assert "begins with https://" in again.stdout
    assert set(settings.read_text().splitlines()) - set(before) == {"PBEM_BASE_URL=https://club.example.org"}


def test_a_mailbox_that_does_not_work_is_not_written_down(tmp_path, provider):
    pbem, answers = Installation(tmp_path), provider.answers(PASSWORD)
    answers[3] = "somebody"

    done = pbem.run("setup", input="\n".join([*answers, "no", ""]))

    assert "Check the name and password in EMAIL_URL" in done.stdout
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert not (tmp_path / "data" / ".env").exists()


def test_a_known_provider_is_spoken_to_encrypted_and_googles_spaces_are_dropped():
    smtp, imap = mailboxes.known_servers("club@gmail.com")
    servers = mailboxes.read_server(smtp, 587), mailboxes.read_server(imap, 993)

    found = mailboxes.mailbox_settings("club@gmail.com", "club@gmail.com", "abcd efgh ijkl mnop", *servers)

    assert found["EMAIL_URL"] == "smtp+tls://club%40gmail.com:abcdefghijklmnop@smtp.gmail.com:587"
    assert found["PBEM_IMAP_URL"] == "imaps://club%40gmail.com:abcdefghijklmnop@imap.gmail.com:993"


def test_a_setting_that_no_longer_applies_leaves_the_file(tmp_path):
    (tmp_path / ".env").write_text("export PBEM_MAIL_PROVIDER=mailgun\nPBEM_VACATION_DAYS=9")

    written = installing.write_settings(tmp_path, {"PBEM_MAIL_PROVIDER": "", "EMAIL_URL": "smtp://h"})

    assert written.read_text() == "PBEM_VACATION_DAYS=9\nEMAIL_URL=smtp://h\n"
