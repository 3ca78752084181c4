"""Serving requests that are allowed: each verb goes to the module for its subject."""

from collections.abc import Sequence

from django.db import transaction

from pbem.club.current import the_club
from pbem.engine.contract.registry import SetupError, installed_games
from pbem.inbox.correspondent import Correspondent
from pbem.inbox.language.request_reader import BadRequest, Request
from pbem.inbox.requests import account, addresses, channels, games, leagues, members, stats
from pbem.inbox.requests.help_text import help_parts, list_games, short_help_parts
from pbem.inbox.requests.permissions import NEED_NO_ACCOUNT
from pbem.inbox.requests.revoke_links import revoke_links
from pbem.inbox.requests.served import Served
from pbem.leagues.models import LeagueError
from pbem.lobby import gathering
from pbem.lobby.letters import progress_of
from pbem.lobby.models import LobbyError
from pbem.nudges.addresses import ChannelError, without_addresses
from pbem.outbox.delivery import note_alive
from pbem.outbox.memos import Excerpt, Reply
from pbem.outbox.queue import queue_letter
from pbem.players.absence import AbsenceError
from pbem.players.addresses import AddressError, mail_warning, switch_mail
from pbem.players.directory import MemberError
from pbem.players.models import Player
from pbem.players.people import player_for
from pbem.players.preferences import PreferenceError
from pbem.tables.seats import substitutes

REFUSALS = (
    AbsenceError,
    AddressError,
    BadRequest,
    ChannelError,
    LeagueError,
    LobbyError,
    MemberError,
    PreferenceError,
    substitutes.SeatError,
    SetupError,
)


def serve_requests(writer: Correspondent, requests: Sequence[Request]) -> None:
    """Serve all of a mail's requests or none, and send one answer."""
    if len(requests) == 1 and requests[0].verb == "rules" and requests[0].argument:
        if topic := writer.allowance():
            slug = requests[0].argument.slug
            queue_letter("tables.rules", topic=topic, in_reply_to=writer.message_id, to=writer.address, rules=slug)
        return
    if len(requests) == 1 and requests[0].verb == "standings":
        leagues.send_standings(writer, requests[0].argument)
        return
    if len(requests) == 1 and requests[0].verb == "stats":
        stats.send_stats(writer, requests[0].argument)
        return
    if writer.player and (verbs := {request.verb for request in requests}) & {"my data", "delete account"}:
        if len(verbs) > 1:
            writer.refuse("Nothing was done.", "Send “my data” and “delete account” each in a mail of its own.")
        elif "my data" in verbs:
            account.send_data(writer, writer.player)
        else:
            account.close(writer, writer.player)
        return
    if writer.is_proven:
        note_alive(writer.address)  # first, or the answer would warn of a bounce that no longer counts
    known_player, answers = writer.player, []
    try:
        with transaction.atomic():
            if writer.player is None and any(request.verb not in NEED_NO_ACCOUNT for request in requests):
                writer.player = player_for(writer.address, writer.name)
            for request in requests:
                answers.append(_serve(writer, request))
    except REFUSALS as error:
        writer.player = player_for(writer.address) if known_player else None  # as it was before the rollback
        writer.refuse("Nothing was done.", Excerpt([without_addresses(request.line)]), str(error))
        return
    writer.answer(answers[-1][0], [part for _, parts in answers for part in parts])


def _serve(writer: Correspondent, request: Request) -> Served:
    match request.verb:
        case "help":
            return "Board games by mail.", [
                *the_club().welcome_paragraphs,
                "Each turn we mail you the board, and you reply with your move.",
                *help_parts(),
            ]
        case "games" | "rules":
            return "Our games.", list_games()
        case "leagues":
            return "Our leagues.", leagues.list_leagues()
        case "standings" | "stats":
            raise BadRequest(f"Ask for {request.verb} in a mail of its own.")
        case "stop" | "start":
            return addresses.stop_or_start(writer, is_wanted=request.verb == "start")
    assert writer.player is not None
    return serve_player(writer.player, request)


def serve_player(player: Player, request: Request) -> Served:
    argument = request.argument
    match request.verb:
        case "signup":
            switch_mail(player, is_wanted=True)
            practice = [Reply(f"Practise {game.title}", f"practice {game.slug}") for game in installed_games()]
            return f"Welcome, {player}.", [*the_club().welcome_paragraphs, *practice, *short_help_parts()]
        case "new":
            return games.new_game(player, argument)
        case "tables":
            return "Open tables.", games.open_tables(player)
        case "members":
            return "Our members.", members.list_members(player)
        case "block":
            return members.block(player, argument)
        case "unblock":
            return members.unblock(player, argument)
        case "nudge":
            return members.nudge_games(player, argument)
        case "join":
            return "You have a seat.", [progress_of(gathering.join(player, argument), player)]
        case "fill":
            return "The seats are given.", [progress_of(gathering.fill_seats(player, *argument), player)]
        case "leave":
            table = gathering.leave(player, argument)
            return "You have left the table.", [
                f"The game at {table} {'is off' if table.host == player else 'goes on without you'}."
            ]
        case "join league" | "leave league":
            return leagues.serve(player, request)
        case "challenge":
            return leagues.challenge(player, argument)
        case "takeover":
            seat = substitutes.take_over(player, argument)
            return "You have a seat.", [mail_warning(player) or f"A briefing on {seat.game} is on its way."]
        case "revoke links":
            return "Your old links are dead.", [*revoke_links(player)]
        case "settings":
            return "Your settings.", account.describe_settings(player)
        case "channels":
            return channels.describe(player)
        case "add channel":
            return channels.add(player, argument)
        case "test channel":
            return channels.test(player, argument)
        case "remove channel":
            return channels.remove(player, argument)
        case "calendar":
            return "Your calendar.", account.describe_calendar(player)
        case verb if verb in account.SETTERS:
            return "That is set.", [account.SETTERS[verb](player, argument)]
        case "my games":
            return "Your games.", games.my_games(player)
        case "name":
            return account.rename(player, argument)
        case "add address" | "use address":
            return addresses.add_address(player, argument, as_main=request.verb == "use address")
        case "remove address":
            addresses.remove_or_cancel(player, argument)
    return "Your addresses.", [addresses.list_addresses(player)]
