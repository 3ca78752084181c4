"""Reading the arguments that several commands take."""

from argparse import ArgumentTypeError
from pathlib import Path

from django.core.management import CommandError, CommandParser


def add_game_arguments(parser: CommandParser) -> None:
    parser.add_argument("game", metavar="GAME")
    parser.add_argument("--seed", metavar="TEXT", help="the same seed gives the same chance")
    parser.add_argument("--option", action="append", default=[], type=_option, metavar="KEY=VALUE")


def _option(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"“{text}” is not KEY=VALUE")
    return key.strip(), value.strip()


def whole_number(text: str, low: int, high: int) -> int:
    if not text.isdecimal() or not low <= int(text) <= high:
        raise ArgumentTypeError(f"“{text}” is not a number from {low} to {high}")
    return int(text)


def port_number(text: str) -> int:
    return whole_number(text, 1, 65535)


def read_file(name: str) -> bytes:
    try:
        return Path(name).read_bytes()
    except OSError as error:
        raise CommandError(f"{name} cannot be read: {error.strerror}.") from None
