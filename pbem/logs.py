"""Log lines, for a person or as JSON. Neither holds a token, as whoever reads one could play that seat."""

import logging
from typing import Any

from pythonjsonlogger.json import JsonFormatter

from pbem.tokens import masked


class TextLines(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return masked(super().format(record))


class JsonLines(JsonFormatter):
    """One object to a line, with whatever the call gave as `extra`."""

    def __init__(self) -> None:
        names = {"levelname": "level", "name": "logger", "exc_info": "traceback"}
        super().__init__(["levelname", "name", "process", "message"], rename_fields=names, timestamp="time")

    def process_log_record(self, log_data: dict[str, Any]) -> dict[str, Any]:
        log_data.pop("data", None)  # Celery's, which repeats the message and traceback
        return {
            key: value if value is None or isinstance(value, int | float) else masked(str(value))
            for key, value in log_data.items()
        }
