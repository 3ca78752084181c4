"""The local mailbox: a small mail client for trying pbem with no mail server."""

import base64
import html
import re
from datetime import timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr
from urllib.parse import parse_qs, unquote, urlencode, urlsplit

from django.db import transaction
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_POST, require_safe

from pbem.inbox.models import IncomingMail
from pbem.inbox.transport.intake import receive_mail
from pbem.lobby.practice import practice_size
from pbem.outbox.addresses import is_own_address
from pbem.outbox.models import Letter, LocalMail
from pbem.players.people import player_for
from pbem.tables.clocks.pace import NO_CLOCK
from pbem.tables.models import Submission
from pbem.tables.seats.starting import start_game
from pbem.text import one_line
from pbem.web.errors import message_page
from pbem.web.forms import chosen_level
from pbem.web.local_only import local_only
from pbem.web.pages import game_or_404
from pbem.web.waiting import wait_until

NEWCOMER = "player@localhost"

_PATIENCE = 10
_BODY_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"


def _parsed(mail: LocalMail) -> EmailMessage:
    return message_from_bytes(bytes(mail.raw), policy=policy.default)


def _part(message: EmailMessage, subtype: str) -> str:
    part = message.get_body((subtype,))
    return str(part.get_content()) if part else ""


def _show_next_mail(to: str, after: int) -> HttpResponse:
    """Wait for all that an action brings, computer players' moves too, and show the mail that asks for a move."""
    new = LocalMail.objects.filter(pk__gt=after, to=to).order_by("pk")
    unplayed, unsent = Submission.objects.filter(handled_at=None), Letter.objects.filter(state=Letter.State.WAITING)
    unsent = unsent.exclude(attempts=0, due_at__gt=timezone.now() + timedelta(seconds=_PATIENCE))  # put off on purpose
    wait_until(lambda: new.exists() and not unplayed.exists() and not unsent.exists(), _PATIENCE)
    mail = new.filter(kind__in=["turn", "result"]).last() or new.last()
    return redirect("mailbox-mail", mail.pk) if mail else redirect("mailbox")


def _newest() -> int:
    return LocalMail.objects.aggregate(newest=Max("pk"))["newest"] or 0


@local_only
@require_safe
@never_cache
def mailbox(request: HttpRequest, number: int | None = None) -> HttpResponse:
    mails = LocalMail.objects.defer("raw").order_by("-pk")[:30]
    mail = get_object_or_404(LocalMail, pk=number) if number else LocalMail.objects.order_by("pk").last()
    context: dict[str, object] = {"mails": mails, "mail": mail}
    if mail:
        message = _parsed(mail)
        context |= {
            "sender": message["From"],
            "reply_to": request.GET.get("to") or parseaddr(message["Reply-To"])[1],
            "typed": request.GET.get("body", ""),
            "text": _part(message, "plain") if "text" in request.GET else None,
        }
    return render(request, "web/mailbox.html", context)


@local_only
@require_safe
@xframe_options_sameorigin
def body(request: HttpRequest, number: int) -> HttpResponse:
    message = _parsed(get_object_or_404(LocalMail, pk=number))
    page = _part(message, "html")
    for part in message.walk():
        if content_id := part["Content-ID"]:
            picture = base64.b64encode(part.get_content()).decode()
            page = page.replace(f"cid:{content_id.strip('<>')}", f"data:image/png;base64,{picture}")

    def fill_reply_box(found: re.Match[str]) -> str:
        link = urlsplit(html.unescape(found[1]))
        query = urlencode({"to": unquote(link.path), "body": parse_qs(link.query).get("body", [""])[0]})
        return f'href="{html.escape(reverse("mailbox-mail", args=[number]) + "?" + query)}"'

    page = re.sub(r'href="(mailto:[^"]*)"', fill_reply_box, page).replace("<head>", '<head><base target="_top">', 1)
    return HttpResponse(page, headers={"Content-Security-Policy": _BODY_POLICY})


@local_only
@require_POST
def reply(request: HttpRequest, number: int) -> HttpResponse:
    """Write the reply as a mail client would, and hand it to the same intake as all other mail."""
    mail, newest = get_object_or_404(LocalMail, pk=number), _newest()
    original, answer = _parsed(mail), EmailMessage()
    recipient = one_line(request.POST.get("to", ""), 254) or parseaddr(original["Reply-To"])[1]
    if not is_own_address(recipient):
        return message_page(request, "Nothing was sent", f"“{recipient}” is not an address of this club.", 400)
    answer["From"], answer["To"], answer["Subject"] = mail.to, recipient, f"Re: {original['Subject']}"
    answer["Date"], answer["Message-ID"] = formatdate(), make_msgid(domain="localhost")
    answer["In-Reply-To"] = answer["References"] = original["Message-ID"]
    quote = "".join(f"> {line}\n" for line in _part(original, "plain").splitlines())
    answer.set_content(f"{request.POST.get('body', '')}\n\nOn {original['Date']}, {original['From']} wrote:\n{quote}")
    receive_mail(answer.as_bytes(policy=policy.SMTP.clone(max_line_length=998)), IncomingMail.Route.LOCAL)
    return _show_next_mail(mail.to, newest)


@local_only
@require_POST
def practice(request: HttpRequest, slug: str) -> HttpResponse:
    game, newest = game_or_404(slug), _newest()
    with transaction.atomic():
        player = player_for(NEWCOMER, "Player")
        start_game(game.slug, [player, *[chosen_level(request)] * (practice_size(game) - 1)], pace=NO_CLOCK)
    return _show_next_mail(player.email, newest)
