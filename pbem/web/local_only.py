"""The local mailbox shows everyone's secrets, so it answers only someone sitting at this machine."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec
from urllib.parse import urlsplit

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse

from pbem.environment import is_loopback
from pbem.outbox.addresses import base_url

P = ParamSpec("P")

_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP", "Via")


def is_local(request: HttpRequest) -> bool:
    return bool(
        settings.PBEM_LOCAL_MAILBOX
        and is_loopback(request.META.get("REMOTE_ADDR"))
        and is_loopback(urlsplit(f"//{request.get_host()}").hostname)
        and is_loopback(urlsplit(base_url()).hostname)  # with a public address, a proxy on loopback is likely
        and not any(header in request.headers for header in _PROXY_HEADERS)
    )


def local_only(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if not is_local(request):
            raise Http404
        return view(request, *args, **kwargs)

    return guarded
