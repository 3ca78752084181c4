"""Requests to start a game, to find a table, and to list one's own games."""

from django.conf import settings
from django.db.models import Q

from pbem.inbox.language.request_reader import NewGame
from pbem.inbox.requests.served import Served
from pbem.lobby import gathering
from pbem.lobby.letters import progress_of, terms_of, when_its_mail_comes
from pbem.lobby.models import Table
from pbem.lobby.seating import not_coming, places_at
from pbem.outbox.addresses import link
from pbem.outbox.memos import Link, Listing, Part, Reply
from pbem.players.blocking import kept_apart_from
from pbem.players.models import Player
from pbem.tables.component_sets import named_set
from pbem.tables.models import Game, Seat
from pbem.tables.seats import substitutes
from pbem.tables.seats.halting import halt_if_broken
from pbem.tables.seats.position import look

_MOST_LISTED = 40


def new_game(host: Player, wish: NewGame) -> Served:
    components = named_set(wish.game, wish.components)
    table = gathering.open_table(
        host,
        wish.game.slug,
        wish.seats,
        wish.options,
        wish.pace,
        components if components.name else None,
        is_public=wish.is_public,
        is_rated=wish.is_rated,
    )
    invited = [f"We have invited {', '.join(wish.seats.guests)}."] if wish.seats.guests else []
    terms = f"The terms: {terms_of(table)}."
    if table.game:
        return f"{table.game} has begun.", [*invited, when_its_mail_comes(host), terms]
    return f"Table {table.pk} is open.", [*invited, terms, progress_of(table, host)]


def open_tables(player: Player) -> list[Part]:
    tables = Table.objects.filter(state=Table.State.GATHERING, open_seats__gt=0).exclude(
        host__in=kept_apart_from(player)
    )
    offers: list[Part] = [
        Reply(f"Join {table.host} at {table}: {terms_of(table)}, {table.open_seats} open", f"join {table.pk}")
        for table in tables.order_by("pk")[:_MOST_LISTED]
    ]
    vacant = {seat.game for seat in substitutes.seats_open_to(player).select_related("game")[:_MOST_LISTED]}
    offers += [Reply(f"Substitute in {game}: {game.clock.describe()}", f"takeover {game.pk}") for game in vacant]
    news: list[Part] = [] if player.wants_table_news else [Reply("Tell me when one has", "table news on")]
    return offers or ["No table has an open seat. To make one, send “new GAME open”.", *news]


def my_games(player: Player) -> list[Part]:
    seats = list(player.seats.select_related("game").order_by("-game__status", "-game")[:_MOST_LISTED])
    tables = Table.objects.filter(Q(host=player) | Q(guests=player), state=Table.State.GATHERING).distinct()
    rows = [(str(seat.game), _standing(seat)) for seat in seats]
    gathering_tables = [part for table in tables[:_MOST_LISTED] for part in _describe_table(table, player)]
    if not rows and not gathering_tables:
        return ["You have no games yet.", Reply("See what we have", "games")]
    running = [seat for seat in seats if seat.game.status != Game.Status.FINISHED]
    boards = [Reply(f"Mail me the board of {seat.game}", "status", seat.reply_token) for seat in running]
    links = [Link(f"Open {seat.game}", link("seat", seat.link_token)) for seat in running]
    listing = [Listing("Games", rows)] if rows else []
    return [*listing, *(links if settings.PBEM_LINKS_IN_MAIL else boards), *gathering_tables]


def _describe_table(table: Table, reader: Player) -> list[Part]:
    groups = {f"Table {table.pk}": places_at(table, reader), "Not coming": not_coming(table, reader)}
    parts: list[Part] = [
        Listing(title, [(place.who, place.standing) for place in places]) for title, places in groups.items() if places
    ]
    parts.insert(1, progress_of(table))
    if reader == table.host:
        parts.append(f"To ask someone else, reply “fill {table.pk}” and their name or address.")
    return parts


def _standing(seat: Seat) -> str:
    if seat.game.status == Game.Status.FINISHED:
        note = " Corrected by a ruling." if seat.game.corrected_at else ""
        result = f"Finished: place {seat.place}, with {seat.score} points.{note}"
        return "Cancelled." if seat.game.is_cancelled else result
    if halt_if_broken(seat.game_id, thorough=False):
        return "On hold, because of a fault on our side."
    position, _ = look(seat)
    return "Your turn." if position.is_owed else f"Waiting for {', '.join(position.waiting_for)}."
