"""Starting the games' apps so that one that fails does not stop the service. Its tables are then halted."""

import logging
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from django.apps import AppConfig

logger = logging.getLogger(__name__)

failures: dict[str, str] = {}
"""By app, why it could not be started."""

broken_migrations: dict[str, None] = {}
"""For MIGRATION_MODULES, where None has Django pass over an app's migrations."""


def importable(names: Iterable[str]) -> list[str]:
    """For INSTALLED_APPS, which Django would otherwise refuse as a whole."""
    working = []
    for name in dict.fromkeys(names):
        try:
            config = AppConfig.create(name)
        except Exception as error:
            _note_failure(name, error)
        else:
            _guard_start(name, type(config))
            working.append(name)
    return working


def _guard_start(name: str, config_class: type[AppConfig]) -> None:
    """Django imports an app's models and calls `ready`, where it registers its game. It has no hook for a failure."""
    import_models, ready = config_class.import_models, config_class.ready

    def guarded_import(config: AppConfig) -> None:
        try:
            import_models(config)
        except Exception as error:
            _note_failure(name, error)

    def guarded_ready(config: AppConfig) -> None:
        try:
            _import_migrations(config)
            if name not in failures:
                ready(config)
        except Exception as error:
            _note_failure(name, error)

    if config_class is not AppConfig:
        config_class.import_models = guarded_import  # type: ignore[assignment, method-assign]
        config_class.ready = guarded_ready  # type: ignore[assignment, method-assign]


def _import_migrations(config: AppConfig) -> None:
    """Django reads all apps' migrations together, so one that is broken would stop every upgrade and backup."""
    try:
        for module in iter_modules([str(Path(config.path) / "migrations")]):
            if not module.name.startswith(("_", "~")):
                _ = import_module(f"{config.name}.migrations.{module.name}").Migration
    except Exception:
        broken_migrations[config.label] = None
        raise


def _note_failure(name: str, error: Exception) -> None:
    failures[name] = f"{type(error).__name__}: {error}"
    logger.error("The game app %s could not be started, and is left out. %s", name, failures[name])
