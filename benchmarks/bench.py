"""Throw-away servers, with this process set up as a pbem that uses them."""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import django
from django.core.management import call_command

from tests.system.post_office import PostOffice
from tests.system.servers import Installation
from tests.system.stacks import Postgres, Process, Redis


@dataclass
class Bench:
    folder: Path
    postgres: Any = None
    mails: list[bytes] = field(default_factory=list)
    last_mail_at: float = 0
    last_answer_at: float = 0

    def take_mail(self, raw: bytes) -> None:
        self.last_mail_at = time.perf_counter()
        if b"\r\nIn-Reply-To:" in raw[:2000]:
            self.last_answer_at = self.last_mail_at
        self.mails.append(raw)

    def workers(self, count: int) -> AbstractContextManager[object]:
        """Prefork processes that serve both queues."""
        command = [sys.executable, "-m", "celery", "--quiet", "-A", "pbem", "worker", "--concurrency", count]
        process: AbstractContextManager[object] = Process(command, self.folder / "log")
        return process


@contextmanager
def open_bench(*, on_sqlite: bool) -> Iterator[Bench]:
    with ExitStack() as stack:
        bench = Bench(Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="pbem-benchmark-"))))
        settings = {"DJANGO_SETTINGS_MODULE": "benchmarks.settings", "PBEM_LOG_LEVEL": "warning"}
        if not on_sqlite:
            bench.postgres = stack.enter_context(Postgres())
            settings["DATABASE_URL"] = bench.postgres.new_database("small")
            settings["CELERY_BROKER_URL"] = stack.enter_context(Redis(bench.folder)).url
        environment = Installation(bench.folder, stack.enter_context(PostOffice(bench.take_mail)), **settings).env
        os.environ.clear()  # no setting of a real club may reach the benchmark
        os.environ.update(environment)
        django.setup()
        call_command("migrate", run_syncdb=True, verbosity=0)
        yield bench
