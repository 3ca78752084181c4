"""A season's mail beside the mailbox's daily cap, for its preview."""

from dataclasses import dataclass

from pbem.club.current import the_club
from pbem.leagues.draw import Draw
from pbem.outbox import pacing


@dataclass(frozen=True)
class MailOutlook:
    in_all: int
    daily: int
    cap: pacing.CapUse | None
    warning: str

    @property
    def rounded(self) -> str:
        return f"{int(float(f'{self.in_all:.2g}')):,}"


def mail_outlook(draw: Draw) -> MailOutlook:
    sends_receipts, cap, days = the_club().sends_receipts, pacing.cap_use(), max(1, draw.duration.days)
    in_all = draw.mails(with_receipts=sends_receipts)
    daily = round(in_all / days)
    warning = _warning(daily, cap) if cap else ""
    if warning and sends_receipts:
        without = round(draw.mails(with_receipts=False) / days)
        warning += f" If a host turns receipts off in the club's settings, it needs about {without}."
    return MailOutlook(in_all, daily, cap, warning)


def _warning(daily: int, cap: pacing.CapUse) -> str:
    needs = f"This season needs about {daily} mails a day, and the mailbox may send {cap.cap}."
    remedy = "Choose fewer games at once, or a slower pace."
    if daily > cap.cap * pacing.TURNS_UP_TO:
        return f"{needs} Turn mails would wait, so the games would take longer than shown. {remedy}"
    if daily > cap.cap * pacing.OTHERS_UP_TO:
        return f"{needs} That leaves little for other games, and results and invitations would often wait. {remedy}"
    if daily + cap.sent > cap.cap * pacing.TURNS_UP_TO:
        return f"{needs} With the {cap.sent} of the last 24 hours, that is too many if the club goes on at this rate."
    return ""
