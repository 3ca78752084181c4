"""The `pbem` command. A user's mistake ends with one line on standard error, never a traceback."""

import io
import os
import sys
from difflib import get_close_matches

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands
from django.db import OperationalError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pbem.settings")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.encoding == "ascii":  # as under cron; names are not ASCII
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    arguments = sys.argv[1:]
    try:
        django.setup()
        if arguments and not arguments[0].startswith("-") and arguments[0] not in ("help", "version", *get_commands()):
            near = "".join(f" Did you mean “{name}”?" for name in get_close_matches(arguments[0], get_commands(), 1))
            sys.exit(f"pbem: There is no command “{arguments[0]}”.{near} “pbem help” lists them.")
        execute_from_command_line(["pbem", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"pbem: {error}")
    except OperationalError as error:
        sys.exit(f"pbem: The database cannot be used: {str(error).strip().splitlines()[0]}")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush complains too
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
