"""Requests about leagues."""

import re

from pbem.engine.contract.vocabulary import plain
from pbem.engine.contract.wording import listed
from pbem.inbox.correspondent import Correspondent
from pbem.inbox.language.request_reader import Request
from pbem.inbox.requests.served import Served
from pbem.leagues import entries, ladder, letters, rulings, standings_letters
from pbem.leagues.models import Entry, League, LeagueError, Season
from pbem.leagues.results import DivisionTable, tables_of
from pbem.outbox.memos import Link, Listing, Part, Reply
from pbem.players.addresses import mail_warning
from pbem.players.admission import admits_without_a_host
from pbem.players.models import Player

HELP = [
    ("leagues", "Our leagues. Enter one with “join league NAME”, and withdraw with “leave league NAME”."),
    ("standings", "The tables of your leagues. Add a league's name to see any."),
    ("challenge NAME", "On a ladder, start a game with somebody above you. “ladder” shows whom you can challenge."),
]

_MOST_LEAGUES, _MOST_TABLES = 40, 5


def serve(player: Player, request: Request) -> Served:
    league, season = League.objects.with_season(request.argument)
    if request.verb == "join league":
        standing = f"{entries.sign_up(league, player)} {mail_warning(player)}".rstrip()
        entry = league.latest_season().entries.get(player=player)
        terms = Listing("The terms", entry.season.terms.in_words())
        return "You are entered.", [standing, *letters.challenges_for(entry), terms]
    return "You have left the league.", [
        rulings.answer(_entry_to_give_up(player, league, season), is_taking_part=False)
    ]


def _entry_to_give_up(player: Player, league: League, season: Season | None) -> Entry:
    """In a standing cup, a player may be in several seasons at once."""
    seasons = [season] if season else list(league.seasons.filter(closed_at=None))
    found = [entry for season in seasons if (entry := entries.find_entry(season, player.email))]
    if not found:
        raise LeagueError(f"You are not entered in {season or league.latest_season()}.")
    in_play = [entry for entry in found if entry.state in (Entry.State.CONFIRMED, Entry.State.WAITING)]
    if len(in_play) > 1:
        choices = listed((f"“leave league {league.slug} season {entry.season.number}”" for entry in in_play), "or")
        raise LeagueError(f"You are in several seasons of {league}. Send {choices}.")
    return (in_play or found)[0]


def challenge(player: Player, text: str) -> Served:
    """`text` is a rival, and may end with “in LEAGUE”."""
    running = player.entries.filter(season__state=Season.State.RUNNING).select_related("season__league", "player")
    own = list(filter(ladder.is_on_a_ladder, running))
    if not own:
        raise LeagueError("You are on no ladder. “leagues” lists those that you can join.")
    for entry in own:
        if (rival := without_league(text, entry.season.league)) != text or len(own) == 1:
            return "Your challenge is on.", [ladder.challenge(entry, rival)]
    choices = listed((f"“challenge {text} in {entry.season.league.slug}”" for entry in own), "or")
    raise LeagueError(f"You are on several ladders. Send {choices}.")


def without_league(text: str, league: League) -> str:
    former = league.former_slugs.values_list("slug", flat=True)
    names = "|".join(re.escape(plain(name)) for name in (league.slug, league.name, *former))
    return re.sub(rf" (?:in|on) (?:the )?(?:{names})$", "", text)


def admits(request: Request) -> bool:
    """A league that is open to all invites strangers too, unless only hosts may bring in new people."""
    try:
        return (
            request.verb == "join league" and admits_without_a_host() and League.objects.named(request.argument).is_open
        )
    except LeagueError:
        return False


def list_leagues() -> list[Part]:
    parts: list[Part] = []
    for league in League.objects.all()[:_MOST_LEAGUES]:
        season = league.latest_season()
        rows = [(f"Season {season.number}", f"{season.get_state_display()}."), *season.terms.in_words()[:3]]
        parts += [Listing(league.name, rows), Link("Its page", letters.season_link(season))]
        if season.number > 1 or season.started_at:
            parts.append(Reply("Get its standings", f"standings {league.slug}"))
        if league.is_open:
            parts.append(Reply("Sign up", f"join league {league.slug}"))
    return parts or ["There are no leagues yet."]


def send_standings(writer: Correspondent, name: str | None) -> None:
    try:
        shown = _tables_asked_for(writer.player, name)[:_MOST_TABLES]
    except LeagueError as error:
        writer.refuse("There are no standings to show.", str(error), Reply("List the leagues", "leagues"))
        return
    if topic := writer.allowance():
        token = writer.player.reply_token if writer.player else ""
        standings_letters.answer_with_standings(
            shown, writer.address, token, topic=topic, in_reply_to=writer.message_id
        )


def _tables_asked_for(player: Player | None, name: str | None) -> list[tuple[DivisionTable, Entry | None]]:
    """Of each league's latest season that has started, or the player's own cup: their division, or else all."""
    own = League.objects.filter(seasons__entries__player=player).distinct() if player else League.objects.none()
    shown: list[tuple[DivisionTable, Entry | None]] = []
    for league, wanted in [League.objects.with_season(name)] if name else [(league, None) for league in own]:
        started = league.seasons.exclude(state=Season.State.ENROLLING)
        started = started.filter(pk=wanted.pk) if wanted else started
        own_cup = (
            started.filter(entries__player=player, entries__division__isnull=False, closed_at=None).first()
            if player
            else None
        )
        if season := own_cup or started.first():
            entry = season.entries.filter(player=player).exclude(division=None).first() if player else None
            if entry and entry.division:
                shown.append((DivisionTable(entry.division, season.terms), entry))
            elif name:
                shown += [(table, None) for table in tables_of(season)]
    if not shown:
        raise LeagueError("That league has not started." if name else "You play in no league. Send “standings NAME”.")
    return shown
