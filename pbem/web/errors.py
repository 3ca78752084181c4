import sys

from django.core.exceptions import DisallowedHost
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from pbem.club.current import last_known_club


def wants_json(request: HttpRequest) -> bool:
    preferred = request.get_preferred_type(["text/html", "application/json"])
    return preferred == "application/json" or (request.method == "POST" and request.content_type == "application/json")


def message_page(request: HttpRequest, title: str, text: str, status: int = 200) -> HttpResponse:
    if status >= 400 and wants_json(request):
        return JsonResponse({"error": f"{title}. {text}"}, status=status)
    club = {"known_club": last_known_club()} if status >= 500 else {}  # the database may be what failed
    return render(request, "web/message.html", {"title": title, "text": text, **club}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """In plain text, as our styles would be refused under that name too."""
    text = "This request could not be understood."
    if isinstance(exception, DisallowedHost):
        text = "This site does not know itself by this name. Its host can add the name to PBEM_ALLOWED_HOSTS."
    return HttpResponse(f"{text}\n", status=400, content_type="text/plain")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = "If you followed a link from a mail, check that all of it was copied, or use your latest mail from us."
    return message_page(request, "There is no such page", text, 404)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError):  # such as a full disk; a 500 would tell a program “stored”
        text = "Nothing may have been stored. Please try again later, and tell the club's host if it goes on."
        return message_page(request, "Our database is full or out of reach", text, 503)
    return message_page(request, "Something went wrong on our side", "Please try again in a moment.", 500)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = "The form needs a cookie from this site. Go back, reload the page and send it again."
    return message_page(request, "Nothing was sent", text, 403)
