"""Requests about other members: listing, blocking and nudging them."""

from django.db import transaction

from pbem.engine.contract.registry import installed_games
from pbem.inbox.requests.served import Served
from pbem.lobby import invitations
from pbem.members.listing import member_list
from pbem.outbox.addresses import link
from pbem.outbox.memos import Link, Listing, Part, Reply
from pbem.players import blocking
from pbem.players.directory import Directory, MemberError
from pbem.players.models import Player
from pbem.players.names import name_key
from pbem.tables.models import Game, Seat
from pbem.tables.moves.matches import lock_game
from pbem.tables.seats.prodding import NudgeError, nudge

HELP = [
    ("members", "Who is here. “listed off” takes you off that list."),
    ("table news on", "Hear of tables with an open seat."),
    ("nudge", "Prod whoever your games are waiting for, once a day."),
    ("block NAME", "No more invitations, nudges or talk from them, until “unblock NAME”."),
    ("host: YOUR WORDS", "Write to the club's hosts."),
]

_MOST_LISTED = 300


def list_members(reader: Player) -> list[Part]:
    members = member_list(reader)
    shown = members[:_MOST_LISTED]
    parts: list[Part] = [_how_to_invite(shown[0].handle) if shown else "Nobody else is listed."]
    if rows := [(one.handle_and_name, one.description) for one in shown if one.description]:
        parts.append(Listing("Members", rows))
    if newcomers := [one.handle_and_name for one in shown if not one.description]:
        parts.append(f"Yet to play: {', '.join(newcomers)}.")
    if len(members) > len(shown):
        parts.append(f"Those are the first {len(shown)} of {len(members)}.")
    if not reader.wants_table_news:
        parts.append(Reply("Tell me when a table has an open seat", "table news on"))
    parts.append(Link("The list on the web", link("members")))
    parts.append("“listed off” takes you off this list." if reader.is_listed else "“listed on” puts you on this list.")
    if blocked := [other.name for other in blocking.blocked_by(reader)]:
        parts.append(f"You have blocked {', '.join(blocked)}. “unblock NAME” ends that.")
    return parts


def _how_to_invite(name: str) -> str:
    game = next((game.title for game in installed_games()), "GAME")
    return f"To invite somebody, reply as in “play {game} with {name}”."


def block(player: Player, name: str) -> Served:
    other = _known_as(player, name)
    told = blocking.block(player, other)
    for invitation in invitations.unanswered_by(player).filter(table__host=other):
        invitations.lapse(invitation, f"{invitation.guest} cannot come")
    return f"{other} is blocked.", [told]


def unblock(player: Player, name: str) -> Served:
    """They may have been suspended since, and so be in no directory."""
    blocked = [
        one for one in blocking.blocked_by(player) if name_key(name) in map(name_key, (one.name, f"player {one.pk}"))
    ]
    return "That is set.", [blocking.unblock(player, blocked[0] if blocked else _known_as(player, name))]


@transaction.atomic
def nudge_games(player: Player, which: str | int) -> Served:
    """In one game, in those where this rival has a seat, or in all."""
    seats = player.seats.filter(game__status=Game.Status.RUNNING).order_by("game")
    rival = None
    if isinstance(which, int):
        seats = seats.filter(game=which)
    elif which:
        rival = _known_as(player, which)
        seats = seats.filter(game__seats__player=rival)
    told, refused = [], []
    for seat in seats:
        game = lock_game(seat.game_id)
        try:
            if rival is None or _may_wait_for(game, rival):
                told.append(f"{game}: {nudge(game, seat)}")
        except NudgeError as error:
            refused.append(str(error))
    if not told:
        raise MemberError(" ".join(refused) or "No running game of yours is waiting for that.")
    return "About your nudge.", [*told]


def _may_wait_for(game: Game, rival: Player) -> bool:
    return any(turn.is_anonymous or turn.seat.player == rival for turn in game.owed_turns())


def _known_as(player: Player, name: str) -> Player:
    """A seat keeps the name that its player had when they sat down, so that counts too."""
    directory = Directory()
    if len(directory.called(name)) != 1:
        rivals = Seat.objects.filter(game__seats__player=player, player__is_active=True).exclude(player=player)
        named = {seat.player for seat in rivals.select_related("player") if name_key(seat.name) == name_key(name)}
        if len(named) == 1 and (rival := named.pop()):
            return rival
    return directory.find(name)
