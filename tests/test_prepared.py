"""Prepared queries lean on how Django compiles one, so these compare them with the plain way on each database."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import Exists, F, OuterRef
from django.db.models.sql.compiler import SQLCompiler
from django.utils import timezone

from pbem.outbox.models import HostedPicture, Letter
from pbem.outbox.queue import queue_letter
from pbem.prepared import prepared, prepared_update

pytestmark = [pytest.mark.sqlite, pytest.mark.usefixtures("db")]


def due_letters(topic, now):
    pictures = HostedPicture.objects.filter(letter=OuterRef("pk"))
    return Letter.objects.filter(due_at__lte=now, topic=topic).annotate(has_picture=Exists(pictures)).order_by("pk")


def test_it_gives_the_rows_that_django_would_for_each_call():
    quickly, now = prepared(due_letters), timezone.now()
    assert quickly("a", now) == []
    for hours, topic in enumerate(["a", "100% 'b'", "a"], 1):
        queue_letter("any", topic=topic, delay=timedelta(hours=hours), hours=hours)

    for topic, hours, count in [("a", 2, 1), ("a", 4, 2), ("100% 'b'", 4, 1), ("%", 4, 0)]:
        moment = now + timedelta(hours=hours)
        rows = [(one.pk, one.due_at, one.details, one.has_picture) for one in quickly(topic, moment)]
        assert rows == list(due_letters(topic, moment).values_list("pk", "due_at", "details", "has_picture"))
        assert len(rows) == count


def test_related_rows_come_in_the_same_query(django_assert_num_queries):
    quickly = prepared(lambda token: HostedPicture.objects.filter(token=token).select_related("letter"))
    picture = HostedPicture.objects.create(letter=queue_letter("any", topic="a"), png=b"")

    with django_assert_num_queries(1):
        assert quickly(picture.token)[0].letter.topic == "a"


def test_its_sql_is_built_only_once(monkeypatch):
    read = prepared(due_letters)
    change = prepared_update(lambda topic: Letter.objects.filter(topic=topic).update(attempts=1))
    read("a", timezone.now()), change("a")
    queue_letter("any", topic="b")
    monkeypatch.delattr(SQLCompiler, "compile")

    assert change("b") == 1
    assert [letter.attempts for letter in read("b", timezone.now())] == [1]


def test_an_update_changes_the_rows_that_each_call_names():
    @prepared_update
    def postpone(until, topic):
        return Letter.objects.filter(topic=topic).update(due_at=until, attempts=F("attempts") + 1)

    for topic in "abb":
        queue_letter("any", topic=topic)
    soon, later = (timezone.now() + timedelta(days=days) for days in (1, 2))

    assert [postpone(soon, "a"), postpone(later, "b"), postpone(later, "c")] == [1, 2, 0]
    assert list(Letter.objects.order_by("pk").values_list("due_at", "attempts")) == [(soon, 1), (later, 1), (later, 1)]


def test_each_thread_uses_its_own_connection():
    quickly = prepared(lambda token: HostedPicture.objects.filter(token=token))
    quickly("a")

    def elsewhere():
        try:
            return quickly("a")  # Django raises if it is given another thread's connection
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(elsewhere).result() == []


def test_none_is_refused_as_it_would_match_nothing():
    with pytest.raises(TypeError, match="not None"):
        prepared(due_letters)(None, timezone.now())


def test_a_query_that_reads_the_clock_itself_is_refused():
    if connection.vendor != "postgresql":
        pytest.skip("SQLite is given moments as text")
    with pytest.raises(TypeError, match="take the time as an argument"):
        prepared(lambda topic: due_letters(topic, timezone.now()))("a")
