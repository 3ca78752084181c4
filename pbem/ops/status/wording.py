from datetime import datetime

from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.timesince import timesince


def ago(moment: datetime) -> str:
    if (timezone.now() - moment).total_seconds() < 60:
        return "a moment ago"
    return f"{timesince(moment, timezone.now(), depth=1)} ago".replace("\xa0", " ")


def size_of(byte_count: int) -> str:
    return filesizeformat(byte_count).replace("\xa0", " ")
