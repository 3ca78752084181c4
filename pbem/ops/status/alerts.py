"""Telling the hosts what the checks find: by mail, and on their channels, which work when mail does not."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import DatabaseError, InterfaceError
from django.db.models import Max
from django.utils import timezone

from pbem.nudges.host import alert_host, has_host_channels
from pbem.ops.findings import Finding, Trouble
from pbem.ops.models import Incident
from pbem.ops.status.checks import look_at_status
from pbem.outbox.models import Letter
from pbem.players.people import tell_admins

logger = logging.getLogger(__name__)

REMIND_OF_A_FAILURE_EVERY = timedelta(days=1)
QUIET_AFTER_A_FAILURE, QUIET_AFTER_A_WARNING = timedelta(hours=1), timedelta(days=7)  # if it comes and goes

_REMEMBERED = timedelta(days=400)
_MAY_BE_OVER = "This mail may have been held up. The admin's status page and “pbem doctor” say how things stand now."
_DATABASE_ERRORS = (DatabaseError, InterfaceError)

_unstored: dict[str, Incident] = {}
"""By check, the open incidents that a full disk or a dead database would not take."""


def watch_status() -> None:
    incidents = _open_incidents()
    for finding in look_at_status():
        if finding.is_unwell and finding.trouble is None:
            continue  # the check itself could not run, so nothing is known
        incident = incidents.get(finding.check.name)
        if incident and not (finding.is_unwell and finding.headline == incident.headline):
            _end(incident, finding)
            incident = None
        if finding.trouble:
            _alert_if_due(incident or _begin(finding, finding.trouble), finding, finding.trouble)


def forget_old_incidents() -> None:
    Incident.objects.filter(ended_at__lt=timezone.now() - _REMEMBERED).delete()


def _open_incidents() -> dict[str, Incident]:
    for incident in list(_unstored.values()):
        _store(incident)
    with suppress(*_DATABASE_ERRORS):
        return {incident.check_name: incident for incident in Incident.objects.filter(ended_at=None)} | _unstored
    return dict(_unstored)


def _store(incident: Incident) -> None:
    _unstored.pop(incident.check_name, None)
    try:
        incident.save()
    except _DATABASE_ERRORS:
        if incident.ended_at is None:
            _unstored[incident.check_name] = incident


def _begin(finding: Finding, trouble: Trouble) -> Incident:
    name, began_at = finding.check.name, trouble.since or timezone.now()
    logger.warning("%s. %s", finding.headline, finding.text, extra={"event": "status.unwell", "check": name})
    incident = Incident(check_name=name, headline=finding.headline, is_failure=finding.has_failed, began_at=began_at)
    _store(incident)
    return incident


def _end(incident: Incident, finding: Finding) -> None:
    logger.info("This is over: %s.", incident.headline, extra={"event": "status.mended", "check": incident.check_name})
    incident.ended_at = timezone.now()
    _store(incident)
    if incident.is_failure and incident.announced_at and not finding.has_failed:
        alert_host(f"Mended: {incident.headline}", finding.text)


def _alert_if_due(incident: Incident, finding: Finding, trouble: Trouble) -> None:
    if trouble.alert_after is None or timezone.now() - incident.began_at < trouble.alert_after:
        return
    is_for_channels = _is_due(incident, incident.announced_at) and has_host_channels()
    if is_for_channels and alert_host(finding.headline, f"{finding.text}\n{finding.remedy}"):  # or next time again
        incident.announced_at = timezone.now()
        _store(incident)
    if _is_due(incident, incident.alerted_at):
        with suppress(*_DATABASE_ERRORS):
            _mail_admins(incident, finding)
            incident.alerted_at = timezone.now()
            _store(incident)


def _is_due(incident: Incident, last_told: datetime | None) -> bool:
    if last_told:
        return incident.is_failure and timezone.now() - last_told >= REMIND_OF_A_FAILURE_EVERY
    with suppress(*_DATABASE_ERRORS):
        earlier = Incident.objects.filter(headline=incident.headline, ended_at__isnull=False)
        if told_at := earlier.aggregate(at=Max("alerted_at"))["at"]:
            quiet = QUIET_AFTER_A_FAILURE if incident.is_failure else QUIET_AFTER_A_WARNING
            return bool(timezone.now() - told_at >= quiet)
    return True


def _mail_admins(incident: Incident, finding: Finding) -> None:
    """One alert that waits in the outbox is enough, however long that is held."""
    topic = f"status:{incident.check_name}:{incident.pk}"
    if not Letter.objects.filter(topic=f"alert:{topic}", state=Letter.State.WAITING).exists():
        late = [_MAY_BE_OVER] if finding.holds_up_games else []
        tell_admins(finding.headline, finding.text, finding.remedy, *late, topic=topic, by_mail_only=True)
