from typing import Any

import waitress
from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application

from pbem.ops import damage, locks, services
from pbem.ops.arguments import port_number
from pbem.ops.backups.copies import has_games_table
from pbem.ops.backups.making import back_up_before_upgrade
from pbem.ops.command import PbemCommand, as_typed
from pbem.ops.footprint import stay_small
from pbem.ops.migrating import migrate_if_needed, needs_migrating
from pbem.ops.safety import refuse_unsafe_start
from pbem.outbox.addresses import base_url
from pbem.players.models import Player

_SECONDS_FOR_THE_LAST_TO_END = 1


def _prepare_database() -> None:
    damage.look_for_damage()
    if needs_migrating():
        if has_games_table():
            back_up_before_upgrade()
        migrate_if_needed()


class Command(PbemCommand):
    help = "Migrate, then run the web server, the workers, periodic work and the SMTP listener until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="where the web server listens")
        parser.add_argument("--port", type=port_number, default=8000)
        parser.add_argument("--smtp-host", default="127.0.0.1", help="where the mail listener listens")
        parser.add_argument("--smtp-port", type=port_number, default=8025)
        parser.add_argument("--lmtp", action="store_true", help="speak LMTP instead of SMTP")

    def handle(self, *, host: str, port: int, smtp_host: str, smtp_port: int, lmtp: bool, **_: Any) -> None:
        settings.PBEM_PORT = port
        refuse_unsafe_start()
        stay_small()
        try:
            with locks.holding(locks.SERVING, wait=_SECONDS_FOR_THE_LAST_TO_END), services.until_stopped():
                locks.note_taken(locks.SERVING)
                _prepare_database()
                self._serve(host, port, smtp_host, smtp_port, lmtp=lmtp)
        except locks.Taken:
            raise CommandError(
                f"pbem is serving {settings.PBEM_DATA_DIR} already. Stop that one, or set another PBEM_DATA_DIR."
            ) from None
        services.exit_without_waiting()

    def _serve(self, host: str, port: int, smtp_host: str, smtp_port: int, *, lmtp: bool) -> None:
        try:
            server = waitress.create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                threads=8,
                max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
                clear_untrusted_proxy_headers=False,  # the local mailbox refuses requests that have them
            )
        except (OSError, ValueError) as error:
            raise services.port_error(host, port, "--port", OSError(*error.args)) from None
        with (
            services.mail_listener(smtp_host, smtp_port, "--smtp-port", lmtp=lmtp),
            services.workers(),
            services.periodic_work(),
        ):
            self._greet(f"{'LMTP' if lmtp else 'SMTP'} on {smtp_host}:{smtp_port}")
            server.run()

    def _greet(self, listener: str) -> None:
        lines = [f"pbem is running. Open {base_url()}/", f"It takes mail for {settings.PBEM_ADDRESS} by {listener}."]
        if settings.PBEM_LOCAL_MAILBOX:
            lines.append(f"No mail server is set, so all mail goes to {base_url()}/mailbox/")
        lines.append(f"Its data is in {settings.PBEM_DATA_DIR}")
        if not Player.objects.filter(is_superuser=True).exists():
            command = as_typed("makeadmin you@example.org")
            lines.append(f"To use the admin at {base_url()}/admin/, first run:\n    {command}")
        self.stdout.write("\n".join([*lines, "Press Ctrl-C to stop."]))
        self.stdout.flush()
