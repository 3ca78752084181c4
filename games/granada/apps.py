from django.apps import AppConfig

from games.granada.game import Granada
from pbem.engine import register


class GranadaConfig(AppConfig):
    name = "games.granada"
    verbose_name = "Granada"

    def ready(self) -> None:
        register(Granada)
