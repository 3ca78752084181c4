"""Mail as a player reads and writes it."""

import re
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr
from functools import cached_property

MAIN_ADDRESS = "play@games.example.org"


def address(name):
    return f"{name.lower()}@example.org"


class Received:
    """A mail of ours as its reader gets it."""

    def __init__(self, raw):
        self.raw = raw
        self.message = message_from_bytes(raw, policy=policy.default)

    def __getitem__(self, header):
        return str(self.message.get(header, "")).strip()

    def __repr__(self):
        return f"<{self.kind} to {self.to}: {self['Subject']}>"

    @cached_property
    def to(self):
        return parseaddr(self["To"])[1]

    @cached_property
    def kind(self):
        return self["X-PBEM-Kind"]

    @cached_property
    def reply_to(self):
        return parseaddr(self["Reply-To"])[1]

    @cached_property
    def text(self):
        return self.message.get_body(("plain",)).get_content()

    @cached_property
    def words(self):
        """The text without its line breaks."""
        return " ".join(self.text.split())

    @cached_property
    def html(self):
        return self.message.get_body(("html",)).get_content()

    @cached_property
    def link(self):
        return re.search(r"https?://\S+?(/play/[^\s/]+/)", self.text)[1]


def compose(sender, to, text, subject="", **headers):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, to, subject
    message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain="players.example.org")
    for name, value in headers.items():
        message[name.replace("_", "-")] = value
    message.set_content(text)
    return message


def reply_to(letter, text, sender=None, **headers):
    """A top-posted reply that quotes the whole letter."""
    quote = "".join(f"> {line}\n" for line in letter.text.splitlines())
    body = f"{text}\n\nOn {formatdate()}, {letter['From']} wrote:\n{quote}"
    subject = f"Re: {letter['Subject']}"
    return compose(sender or letter.to, letter.reply_to, body, subject, In_Reply_To=letter["Message-ID"], **headers)


def as_bytes(message):
    return message.as_bytes(policy=policy.SMTP.clone(max_line_length=998))
