"""The checks. They only read, and ask no other server, so any page can afford them."""

from functools import partial

from pbem.ops.findings import Check, Finding
from pbem.ops.health import Queue
from pbem.ops.status import backlog, backup_checks, machine_checks, mail_checks


def status_checks(*, thorough: bool = False) -> list[Check]:
    """Hosts' monitors know them by name, so names must not change. Only `pbem doctor` has time to be thorough."""
    return [
        Check("delivery", mail_checks.delivery, "Mail going out", holds_up_games=True),
        Check("incoming", mail_checks.incoming, "Mail coming in", holds_up_games=True),
        Check("readers", mail_checks.readers, "Players' addresses"),
        Check("cap", mail_checks.cap, "Daily mail cap", holds_up_games=True),
        Check("backup", backup_checks.backup, "Backups"),
        Check("restore", backup_checks.restore, "Restores"),
        Check("disk", machine_checks.disk, "Disk", holds_up_games=True),
        Check("database", partial(machine_checks.database, thorough=thorough), "Database", holds_up_games=True),
        Check("games", partial(machine_checks.games, thorough=thorough), "Games' rules", holds_up_games=True),
        Check("worker", partial(machine_checks.worker, Queue.MOVES), "Playing moves", holds_up_games=True),
        Check("sender", partial(machine_checks.worker, Queue.MAIL), "Writing letters", holds_up_games=True),
        Check("backlog", backlog.backlog, "Waiting work"),
    ]


def look_at_status() -> list[Finding]:
    return [check.look() for check in status_checks()]


def worst_first(findings: list[Finding]) -> list[Finding]:
    """Without those that are in order."""
    return sorted((one for one in findings if one.is_unwell), key=lambda one: not one.has_failed)
