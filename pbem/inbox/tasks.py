from celery.signals import worker_process_shutdown, worker_shutdown

from pbem.celery import app
from pbem.inbox.routing import handle
from pbem.inbox.transport.imap_watcher import keep_watching, stop_watching
from pbem.tables.moves.submissions import keeping_woken_games
from pbem.tables.pipeline.handling import play_waiting


@app.task
def handle_mail(mail_id: int) -> None:
    with keeping_woken_games() as games:
        handle(mail_id)
    for game_id in sorted(games):
        play_waiting(game_id)


@app.task
def poll_imap() -> None:
    keep_watching()


@worker_shutdown.connect
@worker_process_shutdown.connect
def _hand_the_mailbox_on(**_: object) -> None:
    stop_watching()
