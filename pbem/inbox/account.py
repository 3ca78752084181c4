"""Requests about a player's own account: settings, calendar, data and deletion."""

from pbem.inbox.answering import Correspondent
from pbem.inbox.models import Confirmation
from pbem.outbox.addresses import link
from pbem.outbox.memos import Link, Listing, Memo, Part, queue_memo
from pbem.outbox.queue import queue_letter
from pbem.players import preferences
from pbem.players.absence import take_leave
from pbem.players.models import Player
from pbem.players.privacy import close_account

SETTERS = {
    "away": take_leave,
    "timezone": preferences.set_time_zone,
    "quiet": preferences.set_quiet_hours,
    "digest": preferences.set_digest,
    "substitute": preferences.set_volunteering,
}


def describe_settings(player: Player) -> list[Part]:
    quiet = "off" if player.quiet_from is None else f"{player.quiet_from}-{player.quiet_to}"
    rows = [
        (f"timezone {player.time_zone}", "Deadlines are shown in it."),
        (f"quiet {quiet}", "Hours in which we only answer you, such as 22-7."),
        (f"digest {'off' if player.digest_hour is None else player.digest_hour}", "An hour for one daily turn mail."),
        (f"substitute {'on' if player.is_volunteer else 'off'}", "Whether we ask you when a game needs a substitute."),
    ]
    key = Confirmation.objects.create(matter=Confirmation.Matter.SETTINGS, address=player.email, question="Settings")
    return [
        Listing("As they stand; send one back changed", rows, are_orders=True),
        Link("Or change them on the web, within the hour", link("settings", key.token)),
    ]


def describe_calendar(player: Player) -> list[Part]:
    feed = link("calendar", player.calendar_token)
    if not feed:
        return ["This club has no public address, so it cannot offer a calendar feed."]
    return [
        "Subscribe to this address in your calendar app. It shows your deadlines and nothing else.",
        Link(feed, feed),
    ]


def send_data(writer: Correspondent, player: Player) -> None:
    if topic := writer.allowance():
        queue_letter("players.data", topic=topic, in_reply_to=writer.message_id, player=player.pk)


def close(writer: Correspondent, player: Player) -> None:
    close_account(player)
    headline = "Your account is deleted."
    parts: list[Part] = ["Your past games stay, without your name. Your seats in running games go to substitutes."]
    memo = Memo(to=writer.address, kind="receipt", subject=headline, headline=headline, parts=parts, is_requested=True)
    queue_memo(memo, in_reply_to=writer.message_id)
