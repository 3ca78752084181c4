from django.apps import AppConfig


class ClubConfig(AppConfig):
    name = "pbem.club"
    verbose_name = "Club"

    def ready(self) -> None:
        from pbem.club import current  # noqa: F401  (it listens for changes to the row)
