from django.db import models


class Heartbeat(models.Model):
    """When a worker last ran the sweep. There is one row."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Heartbeat at {self.at}"
