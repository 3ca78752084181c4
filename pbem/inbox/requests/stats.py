"""The request `stats`, for one's own record, another member's, or the club's at a game."""

from typing import Any

from pbem.engine.contract.vocabulary import plain
from pbem.engine.language.near_misses import close_words
from pbem.inbox.correspondent import Correspondent
from pbem.inbox.language.request_reader import game_called
from pbem.outbox.memos import Reply
from pbem.outbox.queue import queue_letter
from pbem.players.directory import listed_members
from pbem.players.models import Player
from pbem.stats.finished_games import Member
from pbem.stats.members import members_called, request_for

HELP = ("stats", "Your record. Add a player's name for theirs, or a game's for the club's records.")

_MOST_OFFERED = 6


def send_stats(writer: Correspondent, name: str | None) -> None:
    if writer.player is None:
        text = f"We know no player with the address {writer.address}. Write from the address that you play with."
        writer.refuse("Records are for our players.", text, Reply("See all that you can ask for", "help"))
    elif name is None:
        _send(writer, "stats.member", player=writer.player.pk)
    elif game := game_called(name):
        _send(writer, "stats.club", rules=game.slug)
    elif len(found := members_called(name)) == 1:
        _send(writer, "stats.member", player=found[0].number)
    elif found:
        more = [f"There are {len(found)} in all. Send more of the name."] if found[_MOST_OFFERED:] else []
        writer.refuse(f"Which “{name}” do you mean?", *_offers(found), *more)
    else:
        members = list(map(Member.of, listed_members()))
        names = close_words(name, {plain(member.name) for member in members})
        near = [member for member in members if plain(member.name) in names][:_MOST_OFFERED]
        writer.refuse(
            f"No player or game is called “{name}”.",
            "Give their name, not their address." if "@" in name else "Give the name that they play under.",
            *(Reply(f"Did you mean {one.name}?", request_for(one)) for one in near),
            Reply("Get your own record", "stats"),
        )


def _offers(members: list[Member]) -> list[Reply]:
    shown = members[:_MOST_OFFERED]
    joined = dict(Player.objects.filter(pk__in=[member.number for member in shown]).values_list("pk", "joined_at"))
    return [Reply(f"{one.name}, here since {joined[one.number]:%B %Y}", request_for(one)) for one in shown]


def _send(writer: Correspondent, composer: str, **details: Any) -> None:
    assert writer.player is not None
    if topic := writer.allowance():
        address = writer.player.addresses.get(email=writer.address.lower())
        queue_letter(composer, topic=topic, in_reply_to=writer.message_id, address=address.pk, **details)
