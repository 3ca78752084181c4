"""From what an organiser knows of their mailbox to the settings for it."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from pbem.environment import is_loopback

_KNOWN_SERVERS = {  # sending, reading, and the provider's domains
    ("smtp.gmail.com", "imap.gmail.com"): "gmail.com googlemail.com",
    ("smtp.fastmail.com", "imap.fastmail.com"): "fastmail.com fastmail.fm",
    ("smtp.mail.me.com", "imap.mail.me.com"): "icloud.com me.com mac.com",
    ("smtp.mail.yahoo.com", "imap.mail.yahoo.com"): "yahoo.com yahoo.co.uk yahoo.de yahoo.fr ymail.com",
    ("mail.gmx.net", "imap.gmx.net"): "gmx.net gmx.de gmx.at gmx.ch",
    ("mail.gmx.com", "imap.gmx.com"): "gmx.com gmx.co.uk gmx.fr",
    ("posteo.de", "posteo.de"): "posteo.de posteo.net",
    ("smtp.mailbox.org", "imap.mailbox.org"): "mailbox.org",
    ("smtp.web.de", "imap.web.de"): "web.de",
    ("smtp.aol.com", "imap.aol.com"): "aol.com",
}
_OAUTH_ONLY = re.compile(r"(outlook|hotmail|live|msn)\.(com|co\.uk|de|fr|it|es|nl)")


@dataclass(frozen=True)
class Server:
    host: str
    port: int


def known_servers(address: str) -> tuple[str, str] | None:
    domain = address.partition("@")[2]
    if _OAUTH_ONLY.fullmatch(domain):
        raise ValueError("Microsoft's mailboxes take no app passwords, so pbem cannot use one. Choose another.")
    return next((servers for servers, domains in _KNOWN_SERVERS.items() if domain in domains.split()), None)


def read_server(text: str, usual_port: int) -> Server:
    found = re.fullmatch(r"([a-z0-9.-]+)(?::([0-9]{1,5}))?", text.strip().lower())
    if not found or not 0 < int(found[2] or usual_port) < 65536:
        raise ValueError(f"“{text}” is not a server. Write its name, and after a colon its port if not {usual_port}.")
    return Server(found[1], int(found[2] or usual_port))


def mailbox_settings(address: str, user: str, password: str, smtp: Server, imap: Server) -> dict[str, str]:
    """Only a server on this machine is spoken to unencrypted."""
    if re.fullmatch(r"[a-z]{4}( [a-z]{4}){3}", password):  # Google shows its app passwords in groups
        password = password.replace(" ", "")
    login = f"{quote(user, safe='')}:{quote(password, safe='')}"
    sending = "smtp" if is_loopback(smtp.host) else "smtp+ssl" if smtp.port == 465 else "smtp+tls"
    reading = "imap" if is_loopback(imap.host) else "imaps" if imap.port == 993 else "imap+tls"
    return {
        "PBEM_ADDRESS": address,
        "EMAIL_URL": f"{sending}://{login}@{smtp.host}:{smtp.port}",
        "PBEM_IMAP_URL": f"{reading}://{login}@{imap.host}:{imap.port}",
        "PBEM_MAIL_PROVIDER": "",
    }
