"""Following every link from some pages, and sending every form that is found twice."""

import re
from contextlib import contextmanager
from datetime import timedelta
from urllib.parse import urljoin, urlsplit

import lxml.html
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import Resolver404, resolve
from django.utils import timezone

from pbem.club.current import forget_club

TYPED = {
    "reason": "Late",
    "points": "1.5",
    "time": "1d",
    "move": "0",
    "rung": "1",
    "orders": "take best",
    "body": "help",
    "friends": "flo@example.org",
    "block": "Ben",
    "typed": "Gus <gus@example.org>",
    "address": "una@example.org",
    "url": "ntfy://nudges.invalid/topic",
    "username": "una@example.org",
    "end": str(timezone.localdate() + timedelta(days=300)),
}
PASSWORD, NEW_PASSWORD = "a long old password", "a long new password"
CHOICES_OF_ACTION = ("act", "action")
MOST_STEPS = 2  # a form, and the question or preview that answers it


def route_of(path):
    try:
        return resolve(urlsplit(path).path).route
    except Resolver404:
        return None


def document_of(response):
    is_page = response.status_code == 200 and "html" in response["Content-Type"]
    return lxml.html.fromstring(response.text if is_page else "<p></p>")


def post_forms(document):
    return [form for form in document.forms if form.method == "POST"]


def filled(form):
    """As it stands, with all that is needed typed in, and the first row of a list ticked."""
    fields = dict(form.form_values())
    for box in form.xpath(".//input[@name][not(@type='hidden')] | .//textarea[@name] | .//select[@name]"):
        name, kind = box.name, box.get("type")
        if kind in ("submit", "file") or (fields.get(name, "").strip() and name != "end"):
            continue
        if kind == "password":
            fields[name] = NEW_PASSWORD if "new" in name else PASSWORD
        elif kind == "checkbox":
            if name in ("entry", "_selected_action") or "required" in box.attrib:
                fields[name] = box.get("value", "on")
        elif box.tag == "select":
            if name == "seat" or "required" in box.attrib:
                fields[name] = box.value_options[-1]
        elif name in TYPED:
            fields[name] = TYPED[name]
        elif "required" in box.attrib:
            fields[name] = {"email": "ida@example.org", "date": TYPED["end"], "number": "2"}.get(kind, "Words")
    return fields


def ways_to_send(path, form):
    """By each of its buttons, with each of its actions."""
    fields = filled(form)
    actions = [
        {name: value}
        for name in CHOICES_OF_ACTION
        for value in form.xpath(f".//select[@name='{name}']/option/@value | .//*[@type='radio'][@name='{name}']/@value")
    ]
    for button in form.xpath(".//button[not(@type='button')] | .//input[@type='submit']"):
        pressed = {button.get("name"): button.get("value", "")} if button.get("name") else {}
        target = urlsplit(urljoin(path, button.get("formaction") or form.action or "")).path
        for action in actions or [{}]:
            yield target, fields | action | pressed


def post_and_watch(client, path, fields):
    """The response, and what was written for good."""
    with CaptureQueriesContext(connection) as queries:
        response = client.post(path, fields)
    written = []
    for sql in (query["sql"] for query in queries):
        if sql.startswith("ROLLBACK"):
            written.clear()
        elif re.match("INSERT|UPDATE|DELETE", sql) and "web_sentform" not in sql:
            written.append(sql)
    return response, written


@contextmanager
def undone_afterwards(client):
    """Gives a copy of the browser."""
    copy = Client(headers={"Host": "localhost"})
    copy.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    with transaction.atomic():
        yield copy
        transaction.set_rollback(True)
    forget_club()  # the copy of its settings is not rolled back


class FormWalk:
    def __init__(self):
        self.acted = set()
        """The routes on which a form did something the first time."""
        self._seen = set()

    def walk(self, client, *pages):
        """These pages, and one page of each route that they lead to."""
        waiting = list(pages)
        self._seen |= set(map(route_of, pages))
        while waiting:
            response = client.get(waiting.pop(0), follow=True)
            path, document = response.request["PATH_INFO"], document_of(response)
            self._send_forms(client, path, document, MOST_STEPS)
            links = (urlsplit(urljoin(path, href)) for href in document.xpath("//a/@href"))
            by_route = {route_of(link.path): link.path for link in links if not link.scheme}
            waiting += [link for route, link in by_route.items() if route and route not in self._seen]
            self._seen |= set(by_route)

    def _send_forms(self, client, path, document, steps):
        for form in post_forms(document):
            assert "csrfmiddlewaretoken" in form.fields, f"A form on {path} has no one-time key."
            for target, fields in ways_to_send(path, form):
                if len(fields) == 1 and route_of(target) in self.acted:  # a bare button, as on each page of the admin
                    continue
                with undone_afterwards(client) as browser:
                    self._send_twice(browser, target, fields, steps)

    def _send_twice(self, client, path, fields, steps):
        first, written = post_and_watch(client, path, fields)
        second, written_again = post_and_watch(client, path, fields)
        assert written_again == [], (path, fields)
        assert (second.status_code, second.get("Location")) == (first.status_code, first.get("Location")), path
        if written:
            assert second.content == first.content, (path, fields)
            self.acted.add(route_of(path))
        elif steps > 1 and not _is_same_form_again(answer := document_of(first)):
            self._send_forms(client, path, answer, steps - 1)


def _is_same_form_again(document):
    return document.xpath("//*[contains(@class, 'errorlist') or @role='alert' or @aria-invalid or @id='move']")
