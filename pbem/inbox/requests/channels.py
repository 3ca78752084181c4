"""Requests about channels for nudges."""

from django.db.models import QuerySet

from pbem.club.current import the_club
from pbem.club.nudge_services import SERVICES, service_of
from pbem.inbox.language.channel_requests import NewChannel
from pbem.inbox.requests.served import Served
from pbem.nudges.addresses import ChannelError
from pbem.nudges.channels import add_channel, channels_of, purpose, send_test, standing
from pbem.nudges.models import Channel
from pbem.outbox.memos import Listing, Part, Reply
from pbem.players.models import Player
from pbem.tables.models import Game

_HOW_TO_ADD = (
    "To be told of turns, reminders and results somewhere besides mail, send “add channel” and its address. "
    "Add “for game 12” for a channel that a whole table shares, or “only results” to hear less."
)
_SEE_HOW_IT_WENT = Reply("If nothing comes, see why", "channels")


def tables_of(player: Player) -> QuerySet[Game]:
    """Those that they can give a channel."""
    return Game.objects.filter(seats__player=player).exclude(status=Game.Status.FINISHED).only("rules").order_by("pk")


def describe(player: Player) -> Served:
    parts: list[Part] = []
    for channel in channels_of(player.pk):
        parts += [
            Listing(f"Channel {channel.pk}", [(str(channel), f"{purpose(channel)} {standing(channel)}")]),
            Reply("Send it a test", f"test channel {channel.pk}"),
            Reply("Remove it", f"remove channel {channel.pk}"),
        ]
    headline = "Your channels." if parts else "You have no channel."
    if not (allowed := [SERVICES[key] for key in the_club().allowed_services]):
        return headline, [*parts, "This club sends no nudges outside mail."]
    services = [(service.name, f"{service.advice} The address is like {service.example}") for service in allowed]
    return headline, [*parts, _HOW_TO_ADD, Listing("What an address looks like", services)]


def add(player: Player, new: NewChannel) -> Served:
    if new.game is not None and not tables_of(player).filter(pk=new.game).exists():
        raise ChannelError(f"You have no seat in a running game {new.game}. “my games” lists yours.")
    channel = add_channel(player.pk, new.url, new.subjects, new.game)
    send_test(channel)
    return "Your channel is added.", [f"{channel}: {purpose(channel)} A test is on its way.", _SEE_HOW_IT_WENT]


def test(player: Player, which: str) -> Served:
    channels = _called(player, which)
    for channel in channels:
        send_test(channel)
    return "A test is on its way.", [*(f"A test goes to {channel}." for channel in channels), _SEE_HOW_IT_WENT]


def remove(player: Player, which: str) -> Served:
    channels = _called(player, which)
    Channel.objects.filter(pk__in=[channel.pk for channel in channels]).delete()
    return "That is removed.", [f"{channel} gets no more nudges." for channel in channels]


def _called(player: Player, which: str) -> list[Channel]:
    """A table's channel must be named by its number or address, as others rely on it."""
    found = []
    for channel in channels_of(player.pk):
        service = service_of(channel.url)
        is_meant = channel.game_id is None and which in ("", service.name.lower() if service else "")
        if is_meant or which in (str(channel.pk), channel.url):
            found.append(channel)
    if not found:
        raise ChannelError("You have no such channel. “channels” lists yours, with their numbers.")
    return found
