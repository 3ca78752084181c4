from django.apps import AppConfig


class MembersConfig(AppConfig):
    name = "pbem.members"
    verbose_name = "Club members"

    def ready(self) -> None:
        from pbem.members import privacy  # noqa: F401  (it connects its receivers)
