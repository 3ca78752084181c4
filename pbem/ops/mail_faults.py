"""What went wrong with a test mail, and how `doctor` says to mend it in the settings."""

import smtplib
import socket
import ssl
from enum import StrEnum, auto

from django.conf import settings

from pbem.inbox.transport.imap_connection import SignInRefused
from pbem.inbox.transport.imap_folder import NoSuchFolder
from pbem.ops.findings import Trouble

_APP_PASSWORD = "Most providers want an app password here, not the one that you sign in with."


class Direction(StrEnum):
    SENDING = auto()
    READING = auto()


class Fault(StrEnum):
    UNKNOWN_SERVER = auto()
    NO_ANSWER = auto()
    ENCRYPTION = auto()
    CERTIFICATE = auto()
    SIGN_IN = auto()
    FOLDER = auto()
    SENDER = auto()
    RECIPIENT = auto()
    NOT_BACK = auto()
    OTHER = auto()


class MailTrouble(Trouble):
    def __init__(self, what: str, fault: Fault, direction: Direction) -> None:
        super().__init__(what, _remedy(fault, direction))
        self.fault, self.direction = fault, direction


def trouble_from(error: Exception, direction: Direction) -> MailTrouble:
    what = "Mail cannot be sent" if direction is Direction.SENDING else "The mailbox cannot be read"
    return MailTrouble(f"{what}: {_words_of(error)}", _fault_of(error), direction)


def _fault_of(error: Exception) -> Fault:
    match error:
        case smtplib.SMTPAuthenticationError() | SignInRefused():
            return Fault.SIGN_IN
        case smtplib.SMTPSenderRefused():
            return Fault.SENDER
        case smtplib.SMTPRecipientsRefused():
            return Fault.RECIPIENT
        case NoSuchFolder():
            return Fault.FOLDER
        case ssl.SSLCertVerificationError():
            return Fault.CERTIFICATE
        case ssl.SSLError() | smtplib.SMTPNotSupportedError():
            return Fault.ENCRYPTION
        case socket.gaierror():
            return Fault.UNKNOWN_SERVER
        case smtplib.SMTPDataError():
            return Fault.OTHER
        case OSError():
            return Fault.NO_ANSWER
    return Fault.OTHER


def _words_of(error: Exception) -> str:
    """The server's own, where Python would print a tuple of bytes."""
    match error:
        case smtplib.SMTPRecipientsRefused():
            code, said = next(iter(error.recipients.values()))
        case smtplib.SMTPResponseException():
            code, said = error.smtp_code, error.smtp_error  # type: ignore[assignment]
        case _:
            return getattr(error, "strerror", None) or str(error) or type(error).__name__
    return f"{code} {said.decode(errors='replace') if isinstance(said, bytes) else said}"


def _remedy(fault: Fault, direction: Direction) -> str:
    is_sending = direction is Direction.SENDING
    if is_sending and settings.EMAIL_BACKEND.startswith("anymail."):
        return "Check the provider's ANYMAIL_* settings, and that it has verified the domain of PBEM_ADDRESS."
    url, protocol = ("EMAIL_URL", "SMTP") if is_sending else ("PBEM_IMAP_URL", "IMAP")
    match fault:
        case Fault.SIGN_IN if settings.PBEM_OAUTH_FILE:
            return f"Sign in with “pbem oauth”, as the mailbox that {url} names, and check that {protocol} is on."
        case Fault.SIGN_IN if settings.PBEM_IMAP_URL:
            return (
                f"Give “pbem setup” the right name and password, or change them in {url}, and check that {protocol} "
                f"is turned on. {_APP_PASSWORD}"
            )
        case Fault.SIGN_IN:
            return f"Check the name and password in {url}, and that {protocol} is turned on. {_APP_PASSWORD}"
        case Fault.SENDER:
            return "PBEM_ADDRESS must be an address that this account may send from."
        case Fault.RECIPIENT:
            return "Check PBEM_ADDRESS. If the mailbox takes no name+anything@, set PBEM_PLUS_ADDRESSING=false."
        case Fault.FOLDER:
            return "Check the folder at the end of PBEM_IMAP_URL. With none, INBOX is read."
        case Fault.CERTIFICATE:
            return f"In {url}, name the server as its certificate does. Check this machine's date too."
        case Fault.ENCRYPTION if is_sending:
            return "In EMAIL_URL, port 587 goes with smtp+tls:// and port 465 with smtp+ssl://."
        case Fault.ENCRYPTION:
            return "In PBEM_IMAP_URL, port 993 goes with imaps:// and port 143 with imap+tls://."
        case Fault.UNKNOWN_SERVER:
            return f"Check the spelling of the server in {url}, and that this machine is online."
        case Fault.NOT_BACK:
            return _why_lost()
    return f"Check the server and port in {url}.{' Many networks block port 25, so try 587.' if is_sending else ''}"


def _why_lost() -> str:
    if settings.PBEM_IMAP_URL:
        plus = " Try PBEM_PLUS_ADDRESSING=false." if settings.PBEM_PLUS_ADDRESSING else ""
        return f"Check that PBEM_IMAP_URL is that address's mailbox, and that no filter files the mail elsewhere.{plus}"
    if settings.ANYMAIL.get("WEBHOOK_SECRET"):
        return "Check the domain's MX record, and the provider's inbound route and webhook. Its log shows the attempts."
    return "Check that the listener runs and that the domain's mail reaches it, or set PBEM_IMAP_URL."
