from django.apps import AppConfig


class OpsConfig(AppConfig):
    name = "pbem.ops"
    verbose_name = "Operations"
