from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "pbem.leagues"

    def ready(self) -> None:
        from pbem.leagues import letters, privacy, receivers  # noqa: F401  (they register composers and receivers)
