"""Throw-away PostgreSQL and Redis servers, and pbem's services as docker-compose.yml runs them."""

import contextlib
import os
import pwd
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg
import redis
import yaml

from tests.system.servers import HOST, PATIENCE, Installation, eventually, free_port, is_listening, program

COMPOSE = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())["services"]
SERVICES = [name for name, service in COMPOSE.items() if "build" in service and name != "migrate"]


class Process:
    """One that can be killed, with its children, and started again."""

    def __init__(self, command, log, **keywords):
        self.command, self.log, self.keywords = list(map(str, command)), log, keywords

    def __enter__(self):
        with self.log.open("a") as output:
            self.popen = subprocess.Popen(
                self.command, stdout=output, stderr=output, start_new_session=True, **self.keywords
            )
        return self

    def __exit__(self, *_):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.wait()

    start, kill = __enter__, __exit__


class Redis(Process):
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://{HOST}:{self.port}/0"
        command = [program("redis-server"), "--bind", HOST, "--port", self.port, "--save", ""]
        super().__init__(command, folder / "redis.log", cwd=folder)

    def flush(self):
        eventually(lambda: is_listening(self.port), "Redis")
        with redis.Redis(HOST, self.port) as client:
            client.flushall()


class Postgres:
    def __enter__(self):
        # Not under pytest's own folder: PostgreSQL will not run as root, and nobody else may enter that one.
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="postgres-")), free_port()
        self.user = pwd.getpwnam("nobody").pw_uid if os.geteuid() == 0 else None
        os.chown(self.folder, self.user or os.geteuid(), -1)
        self.url = f"postgresql://pbem@{HOST}:{self.port}/postgres"
        self._run("initdb", "--username=pbem", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h {HOST} -k {self.folder}"
        self._run("pg_ctl", "start", "--log", self.folder / "log", "--options", options)

    def stop(self, mode="immediate"):
        self._run("pg_ctl", "stop", "--mode", mode)

    def new_database(self, name, template="template0"):
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url.removesuffix("postgres") + name

    def _run(self, name, *arguments):
        command = [program(name), "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True, timeout=PATIENCE)


class Composed(Installation):
    """The file's very commands. Only the address and ports that they listen on are changed."""

    def __init__(self, folder, sink, database_url, broker_url, **settings):
        super().__init__(folder, sink, DATABASE_URL=database_url, CELERY_BROKER_URL=broker_url, **settings)
        self.env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{self.env['PATH']}"
        self.env["PYTHONPATH"] = str(Path(__file__).parents[2])

    def service(self, name):
        return Process(self._here(shlex.split(COMPOSE[name]["command"])), self.log, env=self.env, cwd=self.folder)

    def migrate(self):
        with self.service("migrate") as process:
            assert process.popen.wait(PATIENCE) == 0, self.log.read_text()

    def is_healthy(self, name):
        command = self._here(COMPOSE[name]["healthcheck"]["test"][1:])
        return subprocess.run(command, env=self.env, capture_output=True, timeout=PATIENCE).returncode == 0

    def _here(self, command):
        changes = {"0.0.0.0": HOST, "8000": "{0.port}", "8025": "{0.smtp_port}"}
        for theirs, ours in changes.items():
            command = [word.replace(theirs, ours) for word in command]
        return [word.format(self) for word in command]
