from django.apps import AppConfig

from games.grinivil.game import Grinivil
from pbem.engine import register


class GrinivilConfig(AppConfig):
    name = "games.grinivil"
    verbose_name = "Welcome to Grinivil"

    def ready(self) -> None:
        register(Grinivil)
