"""When a player wants mail. Each setter reads typed text, raises PreferenceError, and returns a sentence."""

import re

from django.db.models.signals import post_save
from django.dispatch import Signal, receiver
from django.utils import timezone

from pbem.club.models import Club
from pbem.club.time_zones import read_zone
from pbem.outbox.quiet_hours import release_held_letters
from pbem.players.absence import calendar_changed
from pbem.players.models import Player

digest_ended = Signal()
"""Sent with `player`, whose turns are mailed singly again."""

digest_postponed = Signal()
"""Sent with `player`, whose next digest comes later than it would have."""

_HOUR = r"([0-9]{1,2})(?:[:.]00)? ?(am|pm)?"


class PreferenceError(ValueError):
    pass


def set_time_zone(player: Player, text: str) -> str:
    try:
        player.time_zone = read_zone(text)
    except ValueError as error:
        raise PreferenceError(str(error)) from None
    player.has_own_time_zone = True
    player.save(update_fields=["has_own_time_zone"])
    _save(player)
    calendar_changed.send(Player, player=player)
    return f"Your time zone is {player.time_zone}, where it is {timezone.now().astimezone(player.zone):%H:%M} now."


@receiver(post_save, sender=Club)
def _follow_the_clubs_time_zone(instance: Club, raw: bool, **_: object) -> None:
    if raw:  # a backup is being loaded, with its players as they were
        return
    following = Player.objects.filter(has_own_time_zone=False)
    for player in following.exclude(time_zone=instance.time_zone):
        player.time_zone = instance.time_zone
        _save(player)
        calendar_changed.send(Player, player=player)


def set_quiet_hours(player: Player, text: str) -> str:
    found = re.fullmatch(rf"(?:from )?{_HOUR} ?(?:-|to|until) ?{_HOUR}", text)
    hours = (_hour(found[1], found[2]), _hour(found[3], found[4])) if found else None
    if text != "off" and (hours is None or hours[0] == hours[1]):
        raise PreferenceError("Give two different whole hours, as in “quiet 22-7”, or “quiet off”.")
    player.quiet_from, player.quiet_to = hours or (None, None)
    _save(player)
    if hours is None:
        return "You have no quiet hours."
    return f"From {hours[0]}:00 to {hours[1]}:00 ({player.time_zone}) we only answer you, and hold other mail."


def set_digest(player: Player, text: str) -> str:
    found = re.fullmatch(rf"(?:at )?{_HOUR}", text)
    if text != "off" and not found:
        raise PreferenceError("Give a whole hour, as in “digest 18”, or “digest off”.")
    had_digest, player.digest_hour = player.digest_hour is not None, _hour(found[1], found[2]) if found else None
    _save(player)
    if found:
        return (
            f"Your turns come in one mail a day, at {player.digest_hour}:00 ({player.time_zone}). "
            "A turn that would have lost half its time by then is mailed at once."
        )
    if had_digest:
        digest_ended.send(Player, player=player)
    return "Each turn is mailed to you as it comes."


def set_volunteering(player: Player, text: str) -> str:
    if text not in ("on", "off"):
        raise PreferenceError("Write “substitute on” or “substitute off”.")
    player.is_volunteer = text == "on"
    _save(player)
    return f"We will {'' if player.is_volunteer else 'not '}ask you when a game needs a substitute."


def set_pictures(player: Player, text: str) -> str:
    if text not in ("on", "off"):
        raise PreferenceError("Write “pictures on” or “pictures off”.")
    player.wants_pictures = text == "on"
    player.save(update_fields=["wants_pictures"])
    if player.wants_pictures:
        return "Your mails show the board as a picture."
    return "Your mails show the board as text and tables, with no pictures."


def set_asking_first(player: Player, text: str) -> str:
    if text not in ("on", "off"):
        raise PreferenceError("Write “ask first on” or “ask first off”.")
    player.is_asked_first = text == "on"
    player.save(update_fields=["is_asked_first"])
    if player.is_asked_first:
        return "When you move in your own words, we show how we read them and wait for your yes. Buttons play at once."
    return "Your own words are played at once, if they have just one legal meaning."


def set_receipts(player: Player, text: str) -> str:
    if text not in ("on", "off"):
        raise PreferenceError("Write “receipts on” or “receipts off”.")
    player.wants_receipts = text == "on"
    player.save(update_fields=["wants_receipts"])
    if player.wants_receipts:
        return "Each mail of orders gets an answer."
    return (
        "Orders that are played exactly as written get no receipt, and a new game first writes on your turn. "
        "Refusals, questions and our reading of your own words still come."
    )


def set_listing(player: Player, text: str) -> str:
    player.is_listed = text == "on"
    player.save(update_fields=["is_listed"])
    if player.is_listed:
        return "You are on the member list, by name only."
    return "You are off the member list. Your name still shows in your games and their results."


def set_table_news(player: Player, text: str) -> str:
    player.wants_table_news = text == "on"
    player.save(update_fields=["wants_table_news"])
    return f"We will {'' if player.wants_table_news else 'not '}tell you when a table has an open seat."


def _hour(number: str, half: str | None) -> int:
    if int(number) > (12 if half else 24):
        raise PreferenceError(f"{number}{half or ''} is not an hour of the day.")
    if half == "pm":
        return int(number) % 12 + 12
    return int(number) % 12 if half else int(number) % 24


def _save(player: Player) -> None:
    was_due_at = player.next_digest_at
    player.schedule_digest()
    player.save(update_fields=["time_zone", "quiet_from", "quiet_to", "digest_hour", "next_digest_at", "is_volunteer"])
    release_held_letters(player.addresses.values_list("email", flat=True))
    if was_due_at and player.next_digest_at and player.next_digest_at > was_due_at:
        digest_postponed.send(Player, player=player)
