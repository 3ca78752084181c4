"""The `pbem` command. A user's mistake ends with one line on standard error, never a traceback."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib.metadata import version
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands
from django.db import DatabaseError, OperationalError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pbem.settings")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if stream.encoding == "ascii" else stream.encoding  # as under cron; names are not ASCII
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    arguments = sys.argv[1:]
    if arguments[:1] in (["--version"], ["version"]):  # Django would give its own
        print(version("pbem"))
        return
    _refuse_unreadable(arguments)
    try:
        _load_apps()
        if arguments and not arguments[0].startswith("-") and arguments[0] not in ("help", *get_commands()):
            near = "".join(f" Did you mean “{name}”?" for name in get_close_matches(arguments[0], get_commands(), 1))
            sys.exit(f"pbem: There is no command “{arguments[0]}”.{near} “pbem help” lists them.")
        execute_from_command_line(["pbem", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"pbem: {error}")
    except DatabaseError as error:
        from pbem.ops import damage  # which needs the apps loaded

        if damage.is_shown_by(error):
            sys.exit(f"pbem: {damage.explanation(error)} {damage.remedy()}")
        if not isinstance(error, OperationalError):
            raise
        sys.exit(f"pbem: The database cannot be used: {str(error).strip().splitlines()[0]}")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush complains too
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)


def _load_apps() -> None:
    """What they define stays for good. The collector would spend a third of a command's start in going over it."""
    gc.disable()
    try:
        django.setup()
    finally:
        gc.freeze()
        gc.enable()


def _refuse_unreadable(arguments: Sequence[str]) -> None:
    """Python keeps bytes that are not UTF-8 as lone surrogates, which no database takes. A file's name may have any."""
    for argument in arguments:
        path = Path(argument)
        is_a_file = os.path.lexists(path) or (_is_text(path.name) and os.path.lexists(path.parent))
        if not _is_text(argument) and not is_a_file:
            shown = " ".join(os.fsencode(argument).decode(errors="backslashreplace").split())
            sys.exit(f"pbem: The argument “{shown}” is not UTF-8. Set your terminal or script to UTF-8.")


def _is_text(argument: str) -> bool:
    return argument.encode(errors="replace").decode() == argument
