"""Handing one message to the courier, and waiting for it."""

import json
import os
import subprocess
import sys
from dataclasses import asdict

from pbem.club.nudge_services import service_of
from pbem.nudges.courier import Errand

LONGEST_DELIVERY = 20  # seconds

# For a player's channel, no proxy, which would connect past the guard.
_KEPT_ENVIRONMENT = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "REQUESTS_CA_BUNDLE", "SSL_CERT_FILE")


def deliver(url: str, title: str, body: str, *, sender: str, is_trusted: bool) -> str:
    """Why it failed, in a sentence that holds no secret. Empty if it was sent."""
    service = service_of(url)
    errand = Errand(url, title, body, sender, is_trusted, list(service.options) if service else [])
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "pbem.nudges.courier"],
            input=json.dumps(asdict(errand)),  # not as an argument, which other users of the machine could read
            env=_environment(is_trusted=is_trusted),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            timeout=LONGEST_DELIVERY,
            check=True,
        )
    except subprocess.TimeoutExpired:
        return "The service took too long to answer."
    except (OSError, subprocess.CalledProcessError):
        return "It could not be sent to this address."
    return done.stdout.strip()


def _environment(*, is_trusted: bool) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if is_trusted or name in _KEPT_ENVIRONMENT}
    no_passwords = {} if is_trusted else {"NETRC": os.devnull}
    return kept | no_passwords | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
