import logging

from celery.signals import worker_ready
from django.core.management import call_command

from pbem.celery import app
from pbem.inbox.retention import delete_old_mail
from pbem.inbox.routing import wake_waiting_mail
from pbem.leagues.entries import send_reminders
from pbem.leagues.ratings import update_ratings
from pbem.leagues.rulings import finish_withdrawals
from pbem.leagues.running import advance_seasons, nudge_running_seasons, warn_of_endings
from pbem.leagues.standing_cups import run_standing_cups
from pbem.lobby.gathering import close_expired_tables
from pbem.members.joining import delete_old_invitations
from pbem.members.standing import end_suspensions
from pbem.ops.backups.going_back import restart_tables
from pbem.ops.backups.making import back_up_if_due
from pbem.ops.health import beat, beat_for_mail, watch_mailbox
from pbem.ops.status.alerts import forget_old_incidents, watch_status
from pbem.ops.throttling import forget_old_attempts
from pbem.outbox import pacing
from pbem.outbox.sending import send_due_letters
from pbem.tables.mail.digests import queue_due_digests
from pbem.tables.moves.submissions import wake_waiting_games
from pbem.tables.pipeline.deadlines import fire_due_clocks
from pbem.tables.seats.halting import halt_broken_games, release_mended_games

logger = logging.getLogger(__name__)


@app.task
def sweep() -> None:
    """Pick up whatever the queue lost, and fire deadlines."""
    beat()  # first: if an outage cannot be noted, no deadline may fire
    watch_mailbox()
    chores = (
        wake_waiting_mail,
        wake_waiting_games,
        fire_due_clocks,
        close_expired_tables,
        send_reminders,
        update_ratings,
        advance_seasons,
        run_standing_cups,
        warn_of_endings,
        queue_due_digests,
    )
    for chore in chores:
        try:
            chore()
        except Exception:
            logger.exception("The sweep could not %s.", chore.__name__.strip("_").replace("_", " "))


@app.task
def sweep_outbox() -> None:
    """Send what the queue lost, and retry what failed."""
    beat_for_mail()
    send_due_letters()


@app.task
def check_games() -> None:
    """Halt the games that the installed rules cannot run, and wake what was waiting for rules that are back."""
    release_mended_games()
    restart_tables()
    halt_broken_games()
    finish_withdrawals()
    nudge_running_seasons()


@worker_ready.connect
def _check_games_at_start(**_: object) -> None:
    check_games.delay()


@app.task
def tidy() -> None:
    release_mended_games()
    restart_tables()
    delete_old_mail()
    delete_old_invitations()
    end_suspensions()
    pacing.drop_stale_mail_to_strangers()
    forget_old_attempts()
    forget_old_incidents()
    call_command("clearsessions")


@app.task
def back_up() -> None:
    back_up_if_due()


@app.task
def watch() -> None:
    """Apart from the sweep, which cannot run on a full disk."""
    watch_status()
