from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

LARGEST_POST = 1_000_000

_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", _POLICY)
        return response

    return middleware


def is_webhook(request: HttpRequest) -> bool:
    return request.path.startswith("/anymail/")


def small_bodies(get_response: View) -> View:
    """Only the webhooks, which check their secret first, may post a whole mail."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > LARGEST_POST and not is_webhook(request):
            return HttpResponse(f"A post can hold {LARGEST_POST:,} bytes.\n", status=413, content_type="text/plain")
        return get_response(request)

    return middleware


def readable_headers(get_response: View) -> View:
    """Django raises on some parameters of an Accept header, and our error pages read that header too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            request.get_preferred_type(["text/html"])
        except (LookupError, ValueError):
            return HttpResponse("The Accept header cannot be read.\n", status=400, content_type="text/plain")
        return get_response(request)

    return middleware
