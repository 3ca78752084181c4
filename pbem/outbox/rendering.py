"""From a draft to a mail with a text part, an HTML part and its picture."""

import re
from email.utils import formataddr, formatdate
from typing import Any

import css_inline
from anymail.message import attach_inline_image
from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from markupsafe import Markup

from pbem.club.current import the_club
from pbem.outbox.addresses import link, mailto, reply_address, reply_subject
from pbem.outbox.composers import Draft
from pbem.outbox.models import HostedPicture, Letter, Recipient
from pbem.outbox.outgoing import OutgoingMail
from pbem.templating import render, stylesheet
from pbem.text import MARKER, one_line

LARGEST_HTML = 88_000  # Gmail clips at about 102 kB

_INLINER = css_inline.CSSInliner(keep_at_rules=True, load_remote_stylesheets=False, minify_css=True)


def render_mail(letter: Letter, draft: Draft, recipient: Recipient, *, inline: bool = True) -> EmailMultiAlternatives:
    unsubscribe_link = link("unsubscribe", recipient.unsubscribe_token)
    headers = {
        "Message-ID": letter.message_id,
        "Date": formatdate(usegmt=True),
        "Auto-Submitted": "auto-replied" if letter.in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",
        "X-PBEM-Kind": draft.kind,
        **draft.headers,
    }
    if not draft.is_requested:
        headers |= _unsubscribe_headers(unsubscribe_link, draft.reply_token)
    if letter.in_reply_to:
        headers["In-Reply-To"] = headers["References"] = letter.in_reply_to
    subject, club = one_line(draft.subject, 150), the_club()
    mail = OutgoingMail(
        subject=reply_subject(subject, draft.reply_token),
        from_email=formataddr((club.name or draft.sender_name or str(club), settings.PBEM_ADDRESS)),
        to=[draft.to],
        reply_to=[reply_address(draft.reply_token)],
        headers=headers,
    )
    picture_sources = [_attach(mail, png) if inline else _host(letter, png) for png in draft.pictures]
    for name, content in draft.attachments.items():
        mail.attach(name, content)
    context = {
        "subject": subject,
        "sender_name": draft.sender_name or str(club),
        "marker": MARKER,
        "letter_number": letter.pk,
        "own_address": settings.PBEM_ADDRESS,
        "picture_sources": picture_sources,
        "unsubscribe_link": unsubscribe_link,
        "styles": Markup(stylesheet("mail/style.css", *draft.styles)),
        **draft.context,
    }
    mail.body = re.sub(r"\n{3,}", "\n\n", render(f"mail/{draft.template}.txt", context)).strip() + "\n"
    html = _html(draft, context | {"is_cramped": False})
    if len(html.encode()) > LARGEST_HTML:
        html = _html(draft, context | {"is_cramped": True})
    mail.attach_alternative(html, "text/html")
    return mail


def _html(draft: Draft, context: dict[str, Any]) -> str:
    return re.sub(r"\n\s+", "\n", _INLINER.inline(render(f"mail/{draft.template}.html", context)))


def _unsubscribe_headers(web_link: str, reply_token: str) -> dict[str, str]:
    by_mail = f"<{mailto(reply_token, 'stop', 'stop')}>"
    if not web_link:
        return {"List-Unsubscribe": by_mail}
    return {"List-Unsubscribe": f"<{web_link}>, {by_mail}", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}


def _host(letter: Letter, png: bytes) -> str:
    if not settings.PBEM_LINKS_IN_MAIL:
        return ""
    return link("picture", HostedPicture.objects.create(letter=letter, png=png).token)


def _attach(mail: EmailMultiAlternatives, png: bytes) -> str:
    # Or clients list the picture as an attachment.
    mail.mixed_subtype = "related"  # type: ignore[attr-defined]
    return "cid:" + str(attach_inline_image(mail, png, "board.png", "png"))
