from django.apps import AppConfig


class OutboxConfig(AppConfig):
    name = "pbem.outbox"

    def ready(self) -> None:
        from pbem.outbox import memos  # noqa: F401  (it registers its composer)
