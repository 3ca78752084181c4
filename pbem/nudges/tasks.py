from pbem.celery import app
from pbem.nudges.channels import forget_finished_tables
from pbem.nudges.sending import start_sending


@app.task
def send_nudges(_nudge_id: int | None = None) -> None:
    """Whichever nudge woke it, all that are due are sent."""
    start_sending()


@app.task
def tidy() -> None:
    forget_finished_tables()
