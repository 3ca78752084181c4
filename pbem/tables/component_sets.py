"""The component sets that games are pinned to: the house set as shipped, and those uploaded by name."""

import hashlib
import json
from random import Random

from pbem.engine.contract.registry import SetupError, configure, house_components
from pbem.engine.contract.rules import AnyRules
from pbem.engine.play.match import Match
from pbem.engine.play.simulation import computer_player, play_out, random_player
from pbem.tables.models import ComponentSet

LARGEST_FILE = 900_000


def _digest(data: str) -> str:
    return hashlib.sha256(data.encode()).hexdigest()


def house_set(game: type[AnyRules]) -> ComponentSet:
    data = house_components(game)
    return ComponentSet.objects.get_or_create(rules=game.slug, name="", digest=_digest(data), defaults={"data": data})[
        0
    ]


def named_set(game: type[AnyRules], name: str) -> ComponentSet:
    uploaded = ComponentSet.objects.filter(rules=game.slug).exclude(name="")
    if name.lower() == "house":
        return house_set(game)
    if found := uploaded.filter(name=name.lower()).first():
        return found
    names = ", ".join(["house", *uploaded.order_by("name").values_list("name", flat=True)])
    raise SetupError(f"{game.title} has no component set “{name}”. It has: {names}.")


def checked_set(game: type[AnyRules], name: str, file: bytes) -> ComponentSet:
    """An unsaved set that is valid and has been played through at every table size. Raises SetupError."""
    if len(file) > LARGEST_FILE:
        raise SetupError(f"The file has {len(file):,} bytes, and a set may have {LARGEST_FILE:,}.")
    try:
        data = json.dumps(json.loads(file), indent=1, ensure_ascii=False)  # takes any UTF that an editor saves
        digest = _digest(data)
    except json.JSONDecodeError as error:
        raise SetupError(f"The file is not JSON: {error.msg}, in line {error.lineno}, column {error.colno}.") from None
    except UnicodeEncodeError as error:
        raise SetupError(f"The file holds {error.object[error.start]!a}, which is only half a character.") from None
    except (UnicodeError, RecursionError):
        raise SetupError("The file cannot be read as JSON. Save it as UTF-8 text.") from None
    except ValueError:
        raise SetupError("The file holds a number with thousands of digits.") from None
    for players in game.player_counts:
        _try_out(configure(game, players, components=data))
    return ComponentSet(rules=game.slug, name=name, digest=digest, data=data)


def _try_out(rules: AnyRules) -> None:
    names = [f"Player {seat + 1}" for seat in range(rules.players)]
    try:
        match, _ = Match.start(rules, f"trial {rules.players}")
        players = [computer_player, *[random_player] * (rules.players - 1)]
        for number, (seat, _, _) in enumerate(play_out(match, players, Random(0))):
            if number % 10 == 0:
                rules.picture(match.view(seat), names)
    except Exception as fault:
        raise SetupError(f"A trial game of {rules.players} broke down with this set: {fault!r}") from fault
    if match.result() is None:
        raise SetupError(f"A trial game of {rules.players} never ended with this set.")
