"""The services that a host can allow players to be nudged on.

Before adding one, read its Apprise plugin. It must speak only HTTP, and none of its `options` may name a file or
another address, or make the service send mail.
"""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Service:
    name: str
    begins: str
    """A pattern for the start of its addresses: Apprise's form, or the one that the service hands out."""
    example: str
    advice: str
    options: tuple[str, ...] = ()

    def takes(self, url: str) -> bool:
        return re.match(self.begins, url, re.IGNORECASE) is not None


SERVICES = {
    "ntfy": Service(
        "ntfy",
        r"ntfys?://|https://ntfy\.sh/",
        "https://ntfy.sh/TOPIC",
        "In the ntfy app, subscribe to a topic that nobody would guess. For another server, use ntfys://HOST/TOPIC.",
        ("token", "auth", "mode", "priority"),
    ),
    "discord": Service(
        "Discord",
        r"discord://|https://discord(?:app)?\.com/api/webhooks/",
        "https://discord.com/api/webhooks/…",
        "In a channel's settings, choose Integrations, make a webhook and copy its address.",
        ("thread", "botname"),
    ),
    "slack": Service(
        "Slack",
        r"slack://|https://hooks\.slack\.com/services/",
        "https://hooks.slack.com/services/…",
        "Add an incoming webhook to a channel and copy its address.",
    ),
    "telegram": Service(
        "Telegram",
        r"tgram://|telegram://",
        "tgram://BOT_TOKEN/CHAT_ID",
        "Get a token from BotFather, and write to your new bot once. For your own chat, leave out the CHAT_ID.",
        ("topic", "thread", "silent"),
    ),
    "matrix": Service(
        "Matrix",
        r"matrixs?://",
        "matrixs://TOKEN@HOST/#ROOM",
        "Use the access token of an account made for this.",
        ("token", "mode", "e2ee"),
    ),
    "pushover": Service(
        "Pushover",
        r"pover://",
        "pover://USER_KEY@APP_TOKEN",
        "Register an application to get its token.",
        ("sound",),
    ),
    "gotify": Service(
        "Gotify",
        r"gotifys?://",
        "gotifys://HOST/APP_TOKEN",
        "Make an application to get its token.",
        ("priority",),
    ),
    "mattermost": Service(
        "Mattermost",
        r"mmosts?://",
        "mmosts://HOST/WEBHOOK_KEY",
        "Add an incoming webhook. Its key is the last part of its address.",
        ("channel", "botname"),
    ),
}


def service_of(url: str) -> Service | None:
    return next((service for service in SERVICES.values() if service.takes(url)), None)
