from django.db import models


class Board(models.Model):
    state = models.JSONField()

    def __str__(self) -> str:
        return f"Board {self.pk}"


class Row(models.Model):
    """A mail in, a move or a mail out."""

    board = models.ForeignKey(Board, models.CASCADE)
    text = models.TextField(blank=True)
    is_done = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Row {self.pk}"
