"""A check of the installation, and what it can find. Each says what is in order, or raises one of these."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from django.db import DatabaseError, InterfaceError

from pbem.text import one_line
from pbem.tokens import masked

logger = logging.getLogger(__name__)


class Trouble(Exception):
    def __init__(
        self,
        what: str,
        remedy: str,
        *,
        headline: str = "",
        since: datetime | None = None,
        alert_after: timedelta | None = None,
    ) -> None:
        """The `headline` names nobody, and stays the same while the trouble lasts. The hosts are alerted once it has
        lasted for `alert_after`, which is None where they are told as it happens, or need not be."""
        super().__init__(masked(one_line(what, 400)))
        self.remedy, self.headline, self.since, self.alert_after = remedy, headline, since, alert_after


class Caution(Trouble):
    """The club works, but a host should know of this."""


class Skipped(Exception):
    """There is nothing to check, for this reason."""


class Verdict(StrEnum):
    OK = "ok"
    SKIPPED = "skipped"
    WARNING = "warning"
    FAILED = "failed"


@dataclass(frozen=True)
class Check:
    name: str
    run: Callable[[], str]
    title: str = ""
    holds_up_games: bool = False
    """If it fails, so that league organisers are shown that too."""

    def look(self) -> "Finding":
        """Never raises, as one broken check must not hide the others."""
        try:
            return Finding(self, Verdict.OK, self.run())
        except Skipped as reason:
            return Finding(self, Verdict.SKIPPED, str(reason))
        except Trouble as trouble:
            verdict = Verdict.WARNING if isinstance(trouble, Caution) else Verdict.FAILED
            return Finding(self, verdict, str(trouble), trouble)
        except (DatabaseError, InterfaceError):
            return Finding(self, Verdict.FAILED, "It needs the database.")
        except Exception as error:
            logger.exception("The check of %s broke down.", self.name)
            return Finding(self, Verdict.FAILED, f"The check broke down with {type(error).__name__}. See the log.")


@dataclass(frozen=True)
class Finding:
    check: Check
    verdict: Verdict
    text: str
    trouble: Trouble | None = None

    @property
    def is_unwell(self) -> bool:
        return self.verdict in (Verdict.WARNING, Verdict.FAILED)

    @property
    def has_failed(self) -> bool:
        return self.verdict is Verdict.FAILED

    @property
    def holds_up_games(self) -> bool:
        return self.has_failed and self.check.holds_up_games

    @property
    def headline(self) -> str:
        return (self.trouble and self.trouble.headline) or f"{self.check.title}: something is wrong"

    @property
    def remedy(self) -> str:
        return self.trouble.remedy if self.trouble else ""
