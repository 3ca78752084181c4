"""The Celery app: `celery -A pbem worker` and `celery -A pbem beat`."""

import gc
import logging
import os

from celery import Celery, signals
from django.db import close_old_connections, transaction

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pbem.settings")

logger = logging.getLogger(__name__)


def new_app(*, set_as_current: bool) -> Celery:
    created = Celery("pbem", set_as_current=set_as_current)
    created.config_from_object("django.conf:settings", namespace="CELERY")
    created.autodiscover_tasks()
    return created


app = new_app(set_as_current=True)


@signals.setup_logging.connect
def _keep_djangos_logging(**_: object) -> None:
    """Celery sets up its own, which masks no token, unless this signal has a receiver."""


@signals.worker_process_init.connect
def _spare_the_collector(**_: object) -> None:
    gc.freeze()  # what is loaded by now stays for good, and going over it would stall a move now and then


@signals.task_prerun.connect
def _drop_dead_connections(**_: object) -> None:
    close_old_connections()


def wake(task: str, row: int, *, queue: str | None = None) -> None:
    """Ask a worker to look at a row once it is committed. If the queue is down, the sweep finds the row later."""

    def send() -> None:
        try:
            app.send_task(task, [row], queue=queue, ignore_result=True)
        except Exception as error:
            logger.warning("The queue did not take %s: %s", task, error)

    transaction.on_commit(send)
