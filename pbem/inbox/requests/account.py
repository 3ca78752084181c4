"""Requests about a player's own account: signing in, settings, calendar, data and deletion."""

from datetime import timedelta

from django.conf import settings
from django.urls import reverse

from pbem.inbox.correspondent import Correspondent
from pbem.inbox.models import Confirmation
from pbem.inbox.requests.served import Served
from pbem.outbox.addresses import link
from pbem.outbox.memos import Link, Listing, Memo, Part, Reply, queue_memo
from pbem.outbox.queue import count_recent, queue_letter
from pbem.players import preferences
from pbem.players.absence import take_leave
from pbem.players.admission import why_barred
from pbem.players.directory import MemberError, check_name
from pbem.players.models import Player
from pbem.players.privacy import close_account

SIGN_IN_LINKS_AN_HOUR = 5

SETTERS = {
    "away": take_leave,
    "timezone": preferences.set_time_zone,
    "quiet": preferences.set_quiet_hours,
    "digest": preferences.set_digest,
    "pictures": preferences.set_pictures,
    "ask first": preferences.set_asking_first,
    "receipts": preferences.set_receipts,
    "substitute": preferences.set_volunteering,
    "listed": preferences.set_listing,
    "table news": preferences.set_table_news,
}


def mail_sign_in_link(address: str, page: str, asked_at: str, *, admits_newcomers: bool = False) -> None:
    """Does nothing, and says nothing, for an address that may not sign in or has asked too often.

    `asked_at` is the site as the asker reached it, which works for them even where mails have no links otherwise.
    """
    reader, topic = Correspondent(address), f"sign-in:{address}"
    if why_barred(address):
        return
    if reader.player is None and not (admits_newcomers and (topic := reader.allowance() or "")):
        return
    if count_recent(topic, timedelta(hours=1)) < SIGN_IN_LINKS_AN_HOUR:
        site = settings.PBEM_BASE_URL or asked_at.rstrip("/")
        parts: list[Part] = [
            Link("Sign in", site + reverse("sign-in-link", args=[_sign_in_token(address, page)])),
            "It works once, and for an hour. If you did not ask for it, do nothing.",
        ]
        headline = "Your link for signing in"
        memo = Memo(to=address, kind="sign-in", subject=headline, headline=headline, parts=parts, is_requested=True)
        queue_memo(memo, topic=topic)


def _sign_in_token(address: str, page: str) -> str:
    key = Confirmation.objects.create(
        matter=Confirmation.Matter.SIGN_IN, address=address, question="Sign in", details={"page": page}
    )
    return key.token


def describe_settings(player: Player) -> list[Part]:
    quiet = "off" if player.quiet_from is None else f"{player.quiet_from}-{player.quiet_to}"
    rows = [
        (f"timezone {player.time_zone}", "Deadlines are shown in it."),
        (f"quiet {quiet}", "Hours in which we only answer you, such as 22-7."),
        (f"digest {'off' if player.digest_hour is None else player.digest_hour}", "An hour for one daily turn mail."),
        (f"pictures {'on' if player.wants_pictures else 'off'}", "Off, mails show the board as text and tables."),
        (f"ask first {'on' if player.is_asked_first else 'off'}", "On, a move in your own words waits for your yes."),
        (f"receipts {'on' if player.gets_receipts else 'off'}", "Off, orders played as written get no answer."),
        (f"substitute {'on' if player.is_volunteer else 'off'}", "Whether we ask you when a game needs a substitute."),
        (f"listed {'on' if player.is_listed else 'off'}", "Whether your name is on the member list."),
        (f"table news {'on' if player.wants_table_news else 'off'}", "Whether we tell you of open tables."),
    ]
    token = _sign_in_token(player.email, "settings")
    return [
        Listing("As they stand; send one back changed", rows, are_orders=True),
        Reply("Be nudged outside mail", "channels"),
        Link("Or change them on the web, within the hour", link("sign-in-link", token)),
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
    try:
        close_account(player)
    except MemberError as error:
        writer.refuse("Nothing was done.", str(error))
        return
    headline = "Your account is deleted."
    parts: list[Part] = ["Your past games stay, without your name. Your seats in running games go to substitutes."]
    memo = Memo(to=writer.address, kind="receipt", subject=headline, headline=headline, parts=parts, is_requested=True)
    queue_memo(memo, in_reply_to=writer.message_id)


def rename(player: Player, name: str) -> Served:
    player.name = check_name(player, name)
    player.save(update_fields=["name"])
    return "Your name is changed.", [f"New games will call you {player}."]
