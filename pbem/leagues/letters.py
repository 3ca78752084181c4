"""What a league says by mail."""

import re

from pbem.club.current import the_club
from pbem.engine.contract.wording import listed
from pbem.leagues.models import Entry, Season, day
from pbem.leagues.outlook import in_a_sentence
from pbem.leagues.results import DivisionTable, table_of
from pbem.leagues.rungs import Ladder
from pbem.leagues.stages import group_name
from pbem.outbox.addresses import link
from pbem.outbox.composers import Draft, composer
from pbem.outbox.memos import Link, Listing, Memo, Part, Reply, draft_of, queue_memo
from pbem.outbox.models import Letter
from pbem.outbox.queue import queue_letter
from pbem.players.letters import write_to
from pbem.players.models import Player

INVITATION_REPLIES = (Reply("Count me in", "accept"), Reply("No, thank you", "decline"))


def season_link(season: Season) -> str:
    return link("season", season.league.slug, season.number)


def send_invitation(entry: Entry, *, is_reminder: bool = False, topic: str = "", at_once: bool = False) -> None:
    season, league = entry.season, entry.season.league
    if topic:
        opening = "Somebody gave this address on the league's page. If it was not you, do nothing."
    else:
        opening = f"{' and '.join(map(str, league.organisers.all())) or 'Its organiser'} would like you to play."
    if season.is_open_ladder:
        opening += " You would join at the foot of the ladder, and could challenge somebody at once."
    elif season.state != Season.State.ENROLLING:
        opening += " The season has begun, so you would be on the waiting list, to take over if somebody drops out."
    elif entry.deadline:
        opening += f" Please answer by {day(entry.deadline)}, {entry.deadline.astimezone(the_club().zone):%H:%M %Z}."
    parts: list[Part] = [
        opening,
        *([f"You would play in {entry.division}."] if entry.division else []),
        *INVITATION_REPLIES,
        Link("Or answer on the web", link("entry", entry.token)),
        *_paragraphs(league.description),
        "You get a mail with the board on each of your turns, and reply with a line or two.",
        Listing("The terms", season.terms.in_words()),
    ]
    subject = f"{'Reminder: will' if is_reminder else 'Will'} you play in {season}?"
    memo = Memo(
        to=entry.email, kind="invitation", subject=subject, headline=subject, parts=parts, reply_token=entry.token
    )
    queue_memo(memo, topic=topic, at_once=at_once or bool(topic))


def tell_entrant(entry: Entry, subject: str, *parts: Part, with_terms: bool = False) -> None:
    if entry.player and not entry.player.is_active:
        return
    more: list[Part] = [Link("The league's page", season_link(entry.season))]
    if with_terms:
        more += [Listing("The terms", entry.season.terms.in_words()), "If you would rather not play, reply “withdraw”."]
    headline = subject if subject.endswith((".", "!", "?")) else f"{subject}."
    queue_memo(
        Memo(
            to=entry.email,
            kind="league",
            subject=subject,
            headline=headline,
            parts=[*parts, *more],
            reply_token=entry.token,
        ),
    )


def pass_on(entry: Entry, subject: str, text: str, sender: Player) -> None:
    signature = f"From {sender}, for {entry.season.league}. To answer, write to {sender.email}."
    tell_entrant(entry, subject, *_paragraphs(text), signature)


def tell_organisers(season: Season, subject: str, text: str, *, topic: str = "") -> None:
    parts: list[Part] = [text, Link("Open the season's page", link("admin:leagues_season_change", season.pk))]
    for organiser in season.league.organisers.all():
        write_to(
            organiser, Memo(to="", kind="league", subject=subject, headline=f"{subject}.", parts=parts), topic=topic
        )


def _paragraphs(text: str) -> list[str]:
    return [line.strip() for line in re.split(r"[\r\n]+", text) if line.strip()]


def challenges_for(entry: Entry) -> list[Part]:
    """Buttons, for somebody on a ladder."""
    if not (entry.is_playing and entry.season.is_open_ladder):
        return []
    return [Reply(offer.label, offer.request) for offer in Ladder(table_of(entry)).offers_to(entry)]


def send_schedule(entry: Entry, *, is_changed: bool = False) -> None:
    queue_letter("leagues.schedule", entry=entry.pk, is_changed=is_changed)


@composer("leagues.schedule")
def _write_schedule(letter: Letter) -> Draft | None:
    entry = Entry.objects.select_related("season__league", "division", "player").get(pk=letter.details["entry"])
    season = entry.season
    if entry.division is None or season.ends_at is None or not entry.is_playing:
        return None
    table = table_of(entry)
    where = _where(table, entry)
    terms: list[Part] = [Listing("The terms", season.terms.in_words())]
    if letter.details.get("is_changed"):
        subject, opening, terms = f"Your tables in {season} have changed", "The organiser has set them by hand.", []
    elif entry.replaces:
        subject, opening = f"You are playing in {season}", f"You take over from {entry.replaces} in {where}."
    else:
        subject, opening = f"{season} has begun", f"You play in {where}."
    games = [_games_of(table, entry)]
    if season.terms.is_ladder:
        opening, games = " ".join(Ladder(table).news_for(entry)), challenges_for(entry)
    parts = [
        f"{opening} Each game sends its own mails, and the season ends on {day(season.ends_at)}.",
        *games,
        Link("The ladder" if season.terms.is_ladder else "Standings and schedule", season_link(season)),
        *terms,
        "Reply “standings” to see how it stands at any time, or “withdraw” to give up your place.",
    ]
    headline = f"{subject}."
    return draft_of(
        Memo(to=entry.email, kind="league", subject=subject, headline=headline, parts=parts, reply_token=entry.token)
    )


def _where(table: DivisionTable, entry: Entry) -> str:
    stage = table.last_stage_of(entry)
    group, name = stage.berths[entry.pk].group, table.name_of(stage)
    if not group and not name:
        return str(table.division)
    place = group_name(group) if group and not stage.is_knock_out else in_a_sentence(name)
    return f"{place} of {table.division}" if entry.season.divisions.count() > 1 else place


def _games_of(table: DivisionTable, entry: Entry) -> Part:
    games = []
    for fixture in table.fixtures:
        seated = [slot.entry for slot in fixture.slots.all()]
        if entry in seated and not fixture.is_over:
            rivals = listed(rival for rival in seated if rival != entry)
            when = "It has begun." if fixture.game else "It starts when you all have room."
            games.append((str(fixture.game or table.terms.games[fixture.fare]), f"With {rivals}. {when}"))
    if games:
        return Listing("Your games" if games[1:] else "Your game", games)
    if table.current.is_knock_out:
        return "You have a bye: you go on to the next round without a game."
    if table.terms.allows_smaller_tables:
        return "You sit this round out, and your points are scaled up to match."
    return "You sit this round out, and make the game up in the next."
