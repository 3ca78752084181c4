from pbem.celery import app
from pbem.tables.pipeline import thinking
from pbem.tables.pipeline.handling import play_waiting


@app.task
def play_game(game_id: int) -> None:
    play_waiting(game_id)


@app.task
def think(submission_id: int) -> None:
    thinking.think(submission_id)
