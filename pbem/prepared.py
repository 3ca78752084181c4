"""Queries that every move runs, turned into SQL once.

Django takes several times as long to build a query as the database takes to answer it. A function that is decorated
here is called only once, with stand-ins for its arguments. From then on its SQL is run again with new values. No result
is ever kept.

So such a function does nothing but describe its query. It cannot look at its arguments, and it takes the time as one.
They are ids, texts and moments, never None.
"""

from collections.abc import Callable, Sequence
from copy import copy
from datetime import datetime
from functools import cache, wraps
from inspect import signature
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet

P = ParamSpec("P")
Row = TypeVar("Row")


class _Place(int):
    """Among a statement's parameters: the argument at this place goes here."""


class _StandIn(Expression):
    def __init__(self, place: int) -> None:
        super().__init__()
        self.place = place

    def as_sql(self, compiler: object, connection: object) -> tuple[str, Any]:
        return "%s", [_Place(self.place)]


def prepared(describe: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """For a function that returns a queryset. The decorated one returns its rows."""

    @cache
    def compiled() -> tuple[QuerySet[Any, Row], Any, str, Sequence[object]]:
        queryset = _call_with_stand_ins(describe)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        _keep_converters(compiler)
        return queryset, compiler, sql, parameters

    @wraps(describe)
    def run(*values: Any) -> list[Row]:
        described, shared_compiler, sql, parameters = compiled()
        # Django still runs it and makes the rows, but is handed a compiler that has done its work already.
        compiler = copy(shared_compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]  # each thread has its own
        compiler.as_sql = lambda: (sql, _filled_in(parameters, values))
        queryset: Any = described.all()
        queryset.query.get_compiler = lambda *_, **__: compiler
        return list(queryset)

    return run  # type: ignore[return-value]  # it takes its arguments by position only


def prepared_update(update: Callable[P, int]) -> Callable[P, int]:
    """For a function that makes one `update` of a queryset, and returns the number of rows."""
    statement: tuple[str, Sequence[object]] | None = None

    @wraps(update)
    def run(*values: Any) -> int:
        def note_and_execute(execute: Any, sql: str, parameters: Sequence[object], *rest: object) -> Any:
            nonlocal statement
            filled = _filled_in(parameters, values)
            statement = sql, parameters
            return execute(sql, filled, *rest)

        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            if statement is None:
                with connection.execute_wrapper(note_and_execute):
                    return _call_with_stand_ins(update)
            cursor.execute(statement[0], _filled_in(statement[1], values))
            return int(cursor.rowcount)

    return run  # type: ignore[return-value]


def first(rows: Sequence[Row]) -> Row | None:
    return rows[0] if rows else None


def _keep_converters(compiler: Any) -> None:
    """Django would otherwise work out for every call how each column is turned into a Python value."""
    converters = compiler.get_converters([column for column, _, _ in compiler.select[: compiler.col_count]])
    compiler.get_converters = lambda _: converters


def _call_with_stand_ins(function: Callable[..., Row]) -> Row:
    return function(*map(_StandIn, range(len(signature(function).parameters))))


def _filled_in(parameters: Sequence[object], values: Sequence[object]) -> list[Any]:
    for value in values:
        if not isinstance(value, int | str | datetime):
            raise TypeError(f"A prepared query takes ids, texts and moments, not {value!r}.")
    if any(isinstance(one, datetime) for one in parameters):  # shows on PostgreSQL; for SQLite it is text by now
        raise TypeError("A prepared query must take the time as an argument, or its clock would stand still.")
    adapt = connections[DEFAULT_DB_ALIAS].ops.adapt_unknown_value
    return [adapt(values[one]) if isinstance(one, _Place) else one for one in parameters]
