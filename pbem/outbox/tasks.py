from pbem.celery import app
from pbem.outbox.sending import send


@app.task
def send_letter(letter_id: int) -> None:
    send(letter_id)
