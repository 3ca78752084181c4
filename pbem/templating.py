"""The Jinja2 environment of mails and pages."""

from datetime import datetime
from functools import cache
from typing import Any

import jinja2
from django.contrib.messages import get_messages
from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django.urls import reverse

from pbem.club.current import the_club
from pbem.engine import ordinal, short_names
from pbem.engine.render.wrapping import wrapped_lines


def environment(**options: Any) -> jinja2.Environment:
    options.update(
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    created = jinja2.Environment(**options)
    created.globals["url"] = lambda name, *arguments: reverse(name, args=arguments)
    created.globals.update(messages_for=get_messages, the_club=the_club, zip=zip)
    created.filters["wrapped"] = _wrapped
    created.filters["moment"] = _moment
    created.filters["ordinal"] = ordinal
    created.filters["column_heads"] = lambda names: short_names(names, longest=24 // len(names))
    return created


def _wrapped(text: str, first: str = "") -> str:
    """For text mails: at most 72 columns, hanging under a bullet or label. Addresses and orders stay whole."""
    return "\n".join(wrapped_lines(str(text), first, " " * len(first)))


def _moment(moment: datetime) -> str:
    return f"{moment:%A} {moment.day} {moment:%B, %H:%M %Z}"


def _jinja() -> jinja2.Environment:
    backend = engines["jinja2"]
    assert isinstance(backend, Jinja2)
    return backend.env


def render(name: str, context: dict[str, Any] | None = None) -> str:
    return _jinja().get_template(name).render(context or {})


@cache
def has_template(name: str) -> bool:
    try:
        source_of(name)
    except jinja2.TemplateNotFound:
        return False
    return True


def source_of(name: str) -> str:
    """A file among the templates, as it is."""
    jinja = _jinja()
    assert jinja.loader is not None
    return jinja.loader.get_source(jinja, name)[0]


@cache
def stylesheet(*names: str) -> str:
    """The shared styles followed by these. A game need not have any of its own."""
    return "\n".join(source_of(name) for name in ("shared/base.css", *names) if has_template(name))
