"""Real servers on loopback, each started and stopped by the test that needs it."""

import contextlib
import fcntl
import functools
import itertools
import json
import os
import random
import shutil
import signal
import smtplib
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller

from tests.mails import MAIN_ADDRESS, Received, as_bytes, reply_to

HOST = "127.0.0.1"
PATIENCE = 90  # seconds; only a failing test waits this long
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_NOT_INHERITED = ("PBEM_", "DJANGO_", "DATABASE_", "CELERY_", "ANYMAIL_", "EMAIL_", "SSH_")
_PORTS = itertools.cycle(random.Random().sample(range(10_000, 32_000), 22_000))
_NO_PROXY = urllib.request.ProxyHandler({})
_OPENER = urllib.request.build_opener(_NO_PROXY)


def program(name):
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    path = shutil.which(name, path=os.pathsep.join(folders))
    if path is None:
        (pytest.fail if os.environ.get("TESTS_NEED_ALL_PROGRAMS") else pytest.skip)(f"{name} is not installed")
    return path


def launch_chromium(playwright):
    """Its headless shell is the same engine without the windows, and takes less than half the work."""
    path = shutil.which("chromium-headless-shell") or program("chromium")
    return playwright.chromium.launch(executable_path=path, args=QUIET_BROWSER)


def free_port():
    """Below the range that outgoing connections use, or one of those could take it while its server restarts."""
    while True:
        with socket.socket() as probe, contextlib.suppress(OSError):
            probe.bind((HOST, next(_PORTS)))
            return probe.getsockname()[1]


def eventually(probe, what):
    give_up = time.monotonic() + PATIENCE
    while time.monotonic() < give_up:
        with contextlib.suppress(OSError):
            if found := probe():
                return found
        time.sleep(0.03)
    pytest.fail(f"waited in vain for {what}")


def is_listening(port):
    socket.create_connection((HOST, port), 1).close()
    return True


def http(url, body=None, with_cookies=False):
    headers = {"Accept": "application/json", "Content-Type": "application/json"}
    request = urllib.request.Request(url, body and json.dumps(body).encode(), headers)
    opener = urllib.request.build_opener(_NO_PROXY, urllib.request.HTTPCookieProcessor) if with_cookies else _OPENER
    try:
        with opener.open(request, timeout=PATIENCE) as response:
            return response.status, response.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()


@contextlib.contextmanager
def running(command, log, **keywords):
    with log.open("a") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True, **keywords)
    try:
        yield process
    finally:
        for how in (signal.SIGTERM, signal.SIGKILL):
            with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, how)
                process.wait(20)


class MailSink(Controller):
    """The players' mail server."""

    rcpt_reply = data_reply = "250 OK"

    def __init__(self):
        super().__init__(self, hostname=HOST, port=free_port(), server_hostname="localhost", ready_timeout=PATIENCE)
        self.mails = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.rcpt_reply.startswith("250"):
            envelope.rcpt_tos.append(address)
        return self.rcpt_reply

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(Received(envelope.original_content))
        return self.data_reply

    def wait_for(self, **headers):
        def matches(mail):
            return all(mail[name.replace("_", "-")] == value for name, value in headers.items())

        return eventually(lambda: next(filter(matches, reversed(self.mails)), None), f"a mail with {headers}")


@functools.cache
def _empty_database():
    """Made by the first of pytest's workers to need it."""
    with tempfile.TemporaryDirectory() as own_folder:
        folder = Path(os.environ.get("TESTS_SHARED_FOLDER", own_folder))
        with (folder / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (folder / "migrated").exists():
                Installation(folder).run("migrate", check=True)
                (folder / "migrated").touch()
        with contextlib.closing(sqlite3.connect(folder / "data" / "pbem.sqlite3")) as database:
            return database.serialize()


class Installation:
    """pbem as an operator runs it: its own data folder, its own processes, and only the documented settings."""

    def __init__(self, folder, sink=None, **settings):
        self.folder, self.sink = folder, sink
        self.port, self.smtp_port = free_port(), free_port()
        self.url, self.log = f"http://{HOST}:{self.port}", folder / "log"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(_NOT_INHERITED)}
        self.env = inherited | {"PBEM_DATA_DIR": str(folder / "data"), "PBEM_DNS_SERVER": "none"}
        if sink:
            self.env |= {
                "EMAIL_URL": f"smtp://{HOST}:{sink.port}",
                "PBEM_ADDRESS": MAIN_ADDRESS,
                "PBEM_BASE_URL": self.url,
            }
        self.env |= settings

    def migrated(self):
        """For a test that is not about the first start, which takes seconds to make the tables."""
        (self.folder / "data").mkdir(parents=True, exist_ok=True)
        (self.folder / "data" / "pbem.sqlite3").write_bytes(_empty_database())
        return self

    def run(self, *arguments, **keywords):
        command = [sys.executable, "-m", "pbem", *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=PATIENCE, **keywords)

    def start(self, module, *arguments):
        return running([sys.executable, "-m", module, *map(str, arguments)], self.log, env=self.env)

    @contextlib.contextmanager
    def serving(self):
        with self.start("pbem", "serve", "--port", self.port, "--smtp-port", self.smtp_port) as process:
            self.wait_until_healthy()
            yield process

    def wait_until_healthy(self):
        eventually(lambda: http(f"{self.url}/healthz")[0] == 200 and is_listening(self.smtp_port), "/healthz")

    def mail(self, message):
        with smtplib.SMTP(HOST, self.smtp_port, "localhost", timeout=PATIENCE) as smtp:
            smtp.sendmail(message["From"], message["To"], as_bytes(message))

    def reply(self, letter, text):
        message = reply_to(letter, text)
        self.mail(message)
        return self.sink.wait_for(In_Reply_To=message["Message-ID"])

    def seat(self, letter):
        return self.seat_at(letter.link)

    def seat_at(self, link):
        return json.loads(http(self.url + link)[1])
