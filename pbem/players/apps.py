from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "pbem.players"

    def ready(self) -> None:
        from pbem.players import preferences, privacy  # noqa: F401  (they register a receiver and a composer)
