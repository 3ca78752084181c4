"""From the bytes of a mail to what its sender typed. Plain Python: no database, clock or network."""

from pbem.inbox.reading.bounces import Bounce
from pbem.inbox.reading.heading import Heading, failed_dmarc, read_heading
from pbem.inbox.reading.limits import MAX_MAIL_BYTES, OverLimit
from pbem.inbox.reading.reader import Reading, read_mail
from pbem.text import MARKER

__all__ = [
    "MARKER",
    "MAX_MAIL_BYTES",
    "Bounce",
    "Heading",
    "OverLimit",
    "Reading",
    "failed_dmarc",
    "read_heading",
    "read_mail",
]
