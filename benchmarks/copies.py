"""Filling a database with copies of all that it holds, each copy with people, games and leagues of its own."""

from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, models, transaction

from pbem.inbox.models import IncomingMail
from pbem.outbox.models import Letter
from pbem.tables.models import ComponentSet

_APPS = ("players", "tables", "lobby", "leagues", "inbox", "outbox")
_NAMING_FIELDS = {(IncomingMail, "token"), (IncomingMail, "key"), (Letter, "topic")}

Model = type[models.Model]


def add_copies(copies: int) -> None:
    copied = [model for model in apps.get_models(include_auto_created=True) if model._meta.app_label in _APPS]
    strides = {
        model: model._default_manager.aggregate(most=models.Max("pk"))["most"] or 0
        for model in copied
        if model is not ComponentSet
    }
    with connection.constraint_checks_disabled(), transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL session_replication_role = replica")  # or each foreign key is checked by itself
        for model in strides:
            cursor.execute(_copying(model, strides, copies))
        for statement in connection.ops.sequence_reset_sql(no_style(), list(strides)):
            cursor.execute(statement)


def _copying(model: Model, strides: dict[Model, int], copies: int) -> str:
    fields, table = model._meta.concrete_fields, model._meta.db_table
    return (
        f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {copies}) "
        f"INSERT INTO {table} ({', '.join(map(_column, fields))}) "
        f"SELECT {', '.join(_value(field, strides) for field in fields)} FROM copies CROSS JOIN {table}"
    )


def _column(field: "models.Field[Any, Any]") -> str:
    return f'"{field.column}"'


def _value(field: "models.Field[Any, Any]", strides: dict[Model, int]) -> str:
    column, target = _column(field), field.model if field.primary_key else field.related_model
    if isinstance(target, type) and target in strides:
        return f"{column} + n * {strides[target]}"
    if field.unique or (field.model, field.name) in _NAMING_FIELDS:
        return f"CASE {column} WHEN '' THEN '' ELSE substr(n || '-' || {column}, 1, {field.max_length or 1000}) END"
    return column
