"""Adding, testing and removing channels, by mail and on the site alike."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from pbem.club.current import the_club
from pbem.engine.contract.wording import listed
from pbem.nudges.addresses import ChannelError, check_players_address
from pbem.nudges.models import Channel, Nudge, Subject
from pbem.nudges.sending import queue_nudge

MOST_CHANNELS = 3  # of one player, and of one table
BETWEEN_TESTS = timedelta(seconds=10)
KEPT_AFTER_A_GAME = timedelta(days=1)


def channels_of(player_id: int) -> QuerySet[Channel]:
    """Their own, and those of the tables where they sit."""
    return Channel.objects.filter(Q(player=player_id) | Q(game__seats__player=player_id)).distinct()


def add_channel(player_id: int, url: str, subjects: Collection[str], game_id: int | None = None) -> Channel:
    """Adding an address again changes what it is told of. The caller checks that they sit at that table."""
    check_players_address(url)
    if not subjects:
        raise ChannelError("Choose at least one of turns, reminders and results.")
    siblings = Channel.objects.filter(game=game_id) if game_id else Channel.objects.filter(player=player_id, game=None)
    channel = siblings.filter(url=url).first() or Channel(player_id=player_id, game_id=game_id, url=url)
    if channel.pk is None and siblings.count() >= MOST_CHANNELS:
        raise ChannelError(f"A {'table' if game_id else 'player'} can have {MOST_CHANNELS} channels. Remove one first.")
    for subject in Subject:
        setattr(channel, subject, subject in subjects)
    channel.save()
    return channel


def send_test(channel: Channel) -> Nudge | None:
    """None if one was sent a moment ago. The channel's `standing` tells how it went."""
    now = timezone.now()
    if not Channel.objects.filter(pk=channel.pk).exclude(tested_at__gt=now - BETWEEN_TESTS).update(tested_at=now):
        return None
    told_of = listed([*(["alerts"] if channel.alerts else []), *channel.subjects])
    body = f"This channel works. It will be told of {told_of}{f' in {channel.game}' if channel.game else ''}."
    return queue_nudge(channel, f"A test from {the_club()}", body, is_test=True)


def purpose(channel: Channel) -> str:
    where = f"for all at {channel.game}" if channel.game else "in all your games"
    return f"{listed(channel.subjects).capitalize()} {where}."


def standing(channel: Channel) -> str:
    if channel.nudges.filter(is_test=True).exists():
        return "A test is on its way."
    if channel.failures >= Channel.MOST_FAILURES:
        return f"{channel.problem} It is off until a test gets through."
    return channel.problem or ("It works." if channel.worked_at else "It has not been tried yet.")


def stored_about(player_id: int) -> list[dict[str, Any]]:
    """For their data download, with the addresses in full."""
    own = Channel.objects.filter(player=player_id)
    return [dict(row) for row in own.values("url", "game", *Subject.values, "added_at", "worked_at", "problem")]


def forget_finished_tables() -> None:
    Channel.objects.filter(game__finished_at__lt=timezone.now() - KEPT_AFTER_A_GAME).delete()
