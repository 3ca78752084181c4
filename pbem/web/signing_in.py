"""Signing in by a mailed link. It works once, and only by a POST, since scanners open links on delivery."""

import re

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.views import PasswordResetConfirmView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse, reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from pbem.club.current import the_club
from pbem.engine.contract.registry import installed_games
from pbem.inbox.confirmation_questions import is_open, use_up
from pbem.inbox.models import Confirmation
from pbem.inbox.requests.account import mail_sign_in_link
from pbem.players.admission import why_barred
from pbem.players.models import Player
from pbem.players.people import player_for, read_person
from pbem.web.errors import message_page
from pbem.web.local_only import is_local

_MEMBERS_PAGE = re.compile(r"/tables/[0-9]{1,9}/|/(members|games|leagues|players|records|ratings)/([\w-]{1,60}/){0,4}")


@never_cache
def ask_for_link(request: HttpRequest) -> HttpResponse:
    typed, problem, page = request.POST.get("address", ""), "", _page_wanted(request)
    if not _admits_newcomers(request) and not Player.objects.filter(is_active=True).exists():
        return render(request, "web/no_players_yet.html", {"has_no_mail": settings.PBEM_LOCAL_MAILBOX})
    if request.method == "POST":
        try:
            site = request.build_absolute_uri("/")
            mail_sign_in_link(read_person(typed)[1], page, site, admits_newcomers=_admits_newcomers(request))
        except ValueError as error:
            problem = str(error)
        else:  # the same page whether or not we know the address
            where = {"is_local": is_local(request), "has_no_mail": settings.PBEM_LOCAL_MAILBOX}
            return render(request, "web/sign_in_sent.html", where)
    context = {"typed": typed, "problem": problem, "page": page, "is_open": _admits_newcomers(request)}
    return render(request, "web/sign_in.html", context)


def _admits_newcomers(request: HttpRequest) -> bool:
    """Whoever can read the local mailbox could sign in as any player, so they may as well be one of their own."""
    return the_club().is_open_to_anyone or is_local(request)


def _page_wanted(request: HttpRequest) -> str:
    """Only a page that asks for signing in, so that the link leads neither off the site nor to a form's action."""
    path = request.POST.get("next") or request.GET.get("next", "")
    pages = [
        reverse("settings"),
        reverse("channels"),
        *(reverse("new-game", args=[game.slug]) for game in installed_games()),
    ]
    return path if path in pages or _MEMBERS_PAGE.fullmatch(path) else "home"


@never_cache
@transaction.atomic
def use_link(request: HttpRequest, token: str) -> HttpResponse:
    key = get_object_or_404(Confirmation.objects.select_for_update(), token=token, matter=Confirmation.Matter.SIGN_IN)
    may_enter = _admits_newcomers(request) or Player.objects.with_address(key.address)
    if not (may_enter and is_open(key)) or why_barred(key.address):
        text = "A link works once, and for an hour. Choose “Sign in” above for a new one."
        return message_page(request, "This link is used up", text, 410)
    if request.method != "POST":
        return render(request, "web/sign_in_link.html", {"address": key.address})
    use_up(key)
    auth.login(request, player_for(key.address))
    return redirect(key.details["page"])


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("home")


choose_password = PasswordResetConfirmView.as_view(post_reset_login=True, success_url=reverse_lazy("admin:index"))
"""For organisers, whose admin takes a password."""


def signed_in(request: HttpRequest) -> Player:
    """For views behind `login_required`."""
    assert isinstance(request.user, Player)
    return request.user
