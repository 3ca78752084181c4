from django.apps import AppConfig

from games.gilded_realms.game import GildedRealms
from pbem.engine import register


class GildedRealmsConfig(AppConfig):
    name = "games.gilded_realms"
    verbose_name = "The Gilded Realms"

    def ready(self) -> None:
        register(GildedRealms)
