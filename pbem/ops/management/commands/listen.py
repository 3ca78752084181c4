import threading
from typing import Any

from django.core.management import CommandParser

from pbem.ops import services
from pbem.ops.arguments import port_number
from pbem.ops.command import PbemCommand


class Command(PbemCommand):
    help = "Run the mail listener alone, beside separate web and worker processes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=port_number, default=8025)
        parser.add_argument("--lmtp", action="store_true", help="speak LMTP instead of SMTP")

    def handle(self, *, host: str, port: int, lmtp: bool, **_: Any) -> None:
        with services.until_stopped(), services.mail_listener(host, port, "--port", lmtp=lmtp):
            self.stdout.write(f"Listening for {'LMTP' if lmtp else 'SMTP'} on {host}:{port}")
            self.stdout.flush()
            threading.Event().wait()
