"""The program that sends one message. It reads an `Errand` as JSON, and prints why it failed, or nothing.

It is a process of its own so that the guard binds nothing else, a slow server can be cut off, Apprise's log lines
with their secrets go nowhere, and the service never holds Apprise in memory.
"""

import json
import logging
import re
import sys
from dataclasses import dataclass

from pbem.nudges.guard import Guard

UNREADABLE = "This address is incomplete or mistyped."
NOT_PUBLIC = "This address does not lead to a public server."
NO_ANSWER = "The service could not be reached."


@dataclass(frozen=True)
class Errand:
    url: str
    title: str
    body: str
    sender: str
    is_trusted: bool
    """A host's own. Any other may reach only public addresses, and have only the `options`."""
    options: list[str]


class _StatusCodes(logging.Handler):
    """Apprise tells why it failed only in its log. Nothing but the HTTP status is kept, as a line may hold a secret."""

    latest = ""

    def emit(self, record: logging.LogRecord) -> None:
        if found := re.search(r"error=([3-5][0-9]{2})\b", record.getMessage()):
            self.latest = found[1]


def _run(errand: Errand) -> str:
    guard, statuses = Guard(), _StatusCodes()
    if not errand.is_trusted:
        sys.addaudithook(guard)
    logging.getLogger("apprise").addHandler(statuses)

    import apprise
    from apprise.plugins import url_to_dict

    # Apprise's own reading of the options, in case it finds one where the check on entry saw none.
    parsed = url_to_dict(errand.url)  # type: ignore[no-untyped-call]
    if not parsed or not (errand.is_trusted or set(parsed.get("qsd", ())) <= set(errand.options)):
        return UNREADABLE
    asset = apprise.AppriseAsset(app_id=errand.sender, app_desc=errand.sender, http_redirects=False, async_mode=False)
    notifier = apprise.Apprise(asset=asset)
    if not notifier.add(parsed):
        return UNREADABLE
    if notifier.notify(title=errand.title, body=errand.body, body_format=apprise.NotifyFormat.TEXT):
        return ""
    if statuses.latest:
        return f"The service refused it (HTTP {statuses.latest}). Check the address."
    return NOT_PUBLIC if guard.refused and not guard.allowed else NO_ANSWER


if __name__ == "__main__":
    print(_run(Errand(**json.load(sys.stdin))))
