from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "pbem.players"

    def ready(self) -> None:
        from pbem.players import privacy  # noqa: F401  (it registers its composer)
