from django.core.mail import send_mail
from django.db import transaction

from benchmarks.floor.models import Board, Row
from pbem.celery import app, wake

_LINE = "x" * 79 + "\n"


def new_board() -> int:
    """Its state is 20 kB of JSON."""
    return Board.objects.create(state={"moves": 0, "cells": [{"id": n, "kind": "x" * 22} for n in range(440)]}).pk


def receive(board: int) -> None:
    wake(play.name, Row.objects.create(board_id=board, text=_LINE * 50).pk)


@app.task
def play(row: int) -> None:
    with transaction.atomic():
        incoming = Row.objects.get(pk=row)
        board = Board.objects.select_for_update().get(pk=incoming.board_id)
        board.state["moves"] += 1
        board.save()
        Row.objects.create(board=board)
        Row.objects.filter(pk=row).update(is_done=True)
        wake(answer.name, Row.objects.create(board=board).pk)


@app.task
def answer(row: int) -> None:
    outgoing = Row.objects.get(pk=row)
    send_mail(f"Board {outgoing.board_id}", _LINE * 500, None, ["ann@example.org"])
    Row.objects.filter(pk=row).update(is_done=True)
