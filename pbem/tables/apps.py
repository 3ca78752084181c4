from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "pbem.tables"

    def ready(self) -> None:
        from pbem.tables import digests, letters, privacy, reachability  # noqa: F401  (they register composers and receivers)
