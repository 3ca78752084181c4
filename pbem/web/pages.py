"""The pages that anyone may see."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from pbem.engine.registry import SetupError, find_game, installed_games
from pbem.engine.rules import AnyRules
from pbem.tables.rulebook import rulebook
from pbem.templating import stylesheet
from pbem.web.local_only import is_local


def game_or_404(slug: str) -> type[AnyRules]:
    try:
        return find_game(slug)
    except SetupError:
        raise Http404 from None


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = {"games": installed_games(), "is_local": is_local(request), "own_address": settings.PBEM_ADDRESS}
    return render(request, "web/home.html", context)


@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "web/rules.html", {"rulebook": rulebook(game_or_404(slug))})


@require_safe
@cache_control(max_age=300)
def styles(request: HttpRequest) -> HttpResponse:
    """Games' classes may clash, so a page gets those of one game."""
    game = [f"games/{game_or_404(request.GET['game']).slug}/style.css"] if "game" in request.GET else []
    return HttpResponse(stylesheet("web/style.css", *game), content_type="text/css")


@require_safe
@cache_control(max_age=86400)
def icon(request: HttpRequest) -> HttpResponse:
    return render(request, "web/icon.svg", content_type="image/svg+xml")
