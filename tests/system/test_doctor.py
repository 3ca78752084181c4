"""`pbem doctor`, and what a public site must have."""

import asyncio
import re
import smtplib
import subprocess
import sys

import pytest

from pbem.ops.checkup import all_checks
from tests.system.servers import HOST, PATIENCE, Installation, MailSink, eventually, free_port

PUBLIC = {"PBEM_BASE_URL": "https://games.example.org"}


class Relay(MailSink):
    """Hands all mail to the listener."""

    async def handle_DATA(self, server, session, envelope):
        def forward():
            with smtplib.SMTP(HOST, self.listener_port, "localhost") as smtp:
                smtp.sendmail(envelope.mail_from, envelope.rcpt_tos, envelope.original_content)

        await asyncio.to_thread(forward)
        return await super().handle_DATA(server, session, envelope)


def verdicts(done):
    return dict(re.findall(r"(?m)^(\w+) +(ok|skipped|FAILED)", done.stdout))


def test_a_working_club_passes_and_its_test_mail_is_not_answered(tmp_path):
    with Relay() as relay, (pbem := Installation(tmp_path, relay).migrated()).serving():
        relay.listener_port = pbem.smtp_port
        eventually(lambda: pbem.run("doctor", "--only", "sender").returncode == 0, "the first sweep")

        done = pbem.run("doctor")

    assert done.returncode == 0, done.stdout
    not_set_up = dict.fromkeys(["cap", "spf", "dkim", "dmarc"], "skipped")
    assert verdicts(done) == dict.fromkeys(all_checks(0), "ok") | not_set_up
    assert "came back by SMTP" in done.stdout
    assert [mail.kind for mail in relay.mails] == ["probe"]


@pytest.mark.slow
def test_a_stopped_club_whose_mail_is_lost_hears_how_to_mend_each_part(tmp_path, sink):
    pbem = Installation(tmp_path, sink, CELERY_BROKER_URL=f"redis://{HOST}:{free_port()}/0").migrated()
    pbem.run("migrate")

    done = pbem.run("doctor", "--wait", 1)

    assert done.stderr.endswith("These need attention: queue, worker, sender, web, mail.\n")
    for remedy in ("Check CELERY_BROKER_URL", "worker -Q moves", "worker -Q mail", "Check that the listener runs"):
        assert remedy in done.stdout


def test_with_no_database_the_other_checks_still_run(tmp_path):
    done = Installation(tmp_path, DATABASE_URL=f"postgresql://nobody@{HOST}:{free_port()}/none").run("doctor")

    assert [verdicts(done)[name] for name in ("settings", "database", "mail")] == ["ok", "FAILED", "skipped"]
    assert "Check DATABASE_URL" in done.stdout
    assert "Traceback" not in done.stderr


def test_a_public_site_passes_djangos_deployment_checks(tmp_path):
    done = Installation(tmp_path, **PUBLIC).run("check", "--deploy")

    assert done.stdout == "System check identified no issues (0 silenced).\n"


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ({"PBEM_SECRET_KEY": "changeme"}, "PBEM_SECRET_KEY must be at least 50"),
        ({"PBEM_MAIL_PROVIDER": "mailgun"}, "needs ANYMAIL_WEBHOOK_SECRET"),
        ({"ANYMAIL_WEBHOOK_SECRET": "a:b", "PBEM_METRICS_TOKEN": "x"}, "characters. PBEM_METRICS_TOKEN must"),
    ],
)
def test_a_public_site_that_lacks_a_secret_does_not_start(tmp_path, settings, told):
    done = Installation(tmp_path, **PUBLIC, **settings).run("serve")

    assert done.returncode == 1
    assert told in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_nor_does_it_start_under_gunicorn(tmp_path):
    pbem = Installation(tmp_path, **PUBLIC, PBEM_SECRET_KEY="changeme")
    command = [sys.executable, "-m", "gunicorn", "pbem.wsgi", "--bind", f"{HOST}:{pbem.port}"]

    done = subprocess.run(command, env=pbem.env, capture_output=True, text=True, timeout=PATIENCE)

    assert done.returncode != 0
    assert "PBEM_SECRET_KEY must be" in done.stderr
