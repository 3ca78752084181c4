from django.apps import AppConfig


class NudgesConfig(AppConfig):
    name = "pbem.nudges"
    verbose_name = "Nudges and alerts"
