"""Standings by mail: after a round, at the end, and when asked for. Each begins with where its reader stands."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from pbem.club.current import the_club
from pbem.engine.contract.wording import capitalised, listed, ordinal
from pbem.leagues.bracket import Round, Tie, bracket_of
from pbem.leagues.letters import season_link
from pbem.leagues.models import Entry
from pbem.leagues.outlook import in_a_sentence
from pbem.leagues.results import DivisionTable
from pbem.leagues.rungs import Ladder
from pbem.leagues.stage_table import StageTable
from pbem.leagues.stages import Format
from pbem.leagues.standings import Line, figure
from pbem.outbox.addresses import mailto
from pbem.outbox.composers import Draft, composer
from pbem.outbox.models import Letter
from pbem.outbox.queue import queue_letter

_NEIGHBOURS, _MOST_NOTES = 3, 4


class _Length(NamedTuple):
    lines: int
    ties: int


_BRIEF, _WHEN_ASKED = _Length(lines=16, ties=4), _Length(lines=60, ties=32)

Details = dict[str, Any]
"""What the templates are given. It is stored with a waiting letter, so a new key needs a default in `_write`."""


def report_round(table: DivisionTable, stage_number: int, round: int) -> None:
    stage = table.stages[stage_number - 1]
    name = table.name_of(stage)
    when = f"after {in_a_sentence(name)}" if name and stage.is_decided else f"after round {round}"
    _tell_everybody(Report(table, when, stage))


def report_end(table: DivisionTable) -> None:
    _tell_everybody(Report(table, "at the end"))


def report_rungs(table: DivisionTable, headlines: Mapping[int, str]) -> None:
    """To those on a ladder who have just played or sunk."""
    report = Report(table, "as it stands")
    for key, headline in headlines.items():
        if (entry := table.entries[key]).is_playing:
            subject = f"{report.season.league}: {headline.removesuffix('.')}"
            send(entry, report.details_for(entry) | {"subject": subject, "headline": headline})


def _tell_everybody(report: "Report") -> None:
    for entry in filter(lambda entry: entry.is_playing, report.table.order):
        send(entry, report.details_for(entry))


def send(entry: Entry, details: Details) -> None:
    queue_letter("leagues.standings", to=entry.email, reply_token=entry.token, **details)


def answer_with_standings(
    shown: Sequence[tuple[DivisionTable, Entry | None]], to: str, reply_token: str, *, topic: str, in_reply_to: str
) -> None:
    every = [Report(table, "as it stands", length=_WHEN_ASKED).details_for(reader) for table, reader in shown]
    details = every[0]
    if len(every) > 1:
        sections = [
            section | {"heading": f"{table.division.season.league}, {table.division}" if number == 0 else ""}
            for (table, _), one in zip(shown, every, strict=True)
            for number, section in enumerate(one["sections"])
        ]
        details |= {"subject": f"{the_club()}: Standings", "headline": "Standings.", "season": "", "news": ""}
        details |= {"sections": sections, "offers": []}
    queue_letter("leagues.standings", topic=topic, in_reply_to=in_reply_to, to=to, reply_token=reply_token, **details)


class Report:
    """One stage of a division, and the draw of a knock-out round that follows it."""

    def __init__(
        self, table: DivisionTable, when: str, stage: StageTable | None = None, length: _Length = _BRIEF
    ) -> None:
        self.table, self.when, self.stage = table, when, stage or table.current
        self.season, self.length = table.division.season, length

    def details_for(self, reader: Entry | None) -> Details:
        table = self.table
        is_plain_league = len(table.terms.stages) == 1 and table.current.rules.has_points
        title = f"{table.division} {self.when}" if is_plain_league or self._has_other_divisions else self.when
        headline, *news = self._news(reader) or [f"{capitalised(title)}."]
        shown = [self.stage]
        if table.current is not self.stage and table.current.is_knock_out and not self._is_held:
            shown.append(table.current)
        return {
            "subject": f"{self.season}: {title}",
            "headline": headline,
            "season": f"{self.season}: {title}" if headline != f"{capitalised(title)}." else str(self.season),
            "news": " ".join(news),
            "sections": [section for stage in shown for section in self._sections(stage, reader)],
            "offers": self._offers(reader),
            "page": season_link(self.season),
        }

    def _offers(self, reader: Entry | None) -> list[list[str]]:
        """Each a label, what comes of it, and the request to send."""
        league = self.season.league
        if reader and self.table.terms.is_ladder:
            return [[offer.label, offer.detail, offer.request] for offer in self._ladder.offers_to(reader)]
        is_done = reader is None or self.table.winners or reader.pk not in self.table.current.berths
        if league.is_open and is_done and league.starts_when_full:
            detail = f"It starts as soon as {league.starts_when_full} have entered."
            return [["Enter the next cup", detail, f"join league {league.slug}"]]
        if league.is_open and reader is None and self.season.is_open_ladder:
            return [
                ["Join the ladder", "You start at the foot, and can challenge at once.", f"join league {league.slug}"]
            ]
        return []

    @cached_property
    def _ladder(self) -> Ladder:
        return Ladder(self.table)

    @cached_property
    def _has_other_divisions(self) -> bool:
        return self.season.divisions.count() > 1

    @cached_property
    def _is_held(self) -> bool:
        return any(fixture.is_held for fixture in self.table.fixtures)

    @cached_property
    def _rounds(self) -> dict[int, Round]:
        return {round.stage.number: round for round in bracket_of(self.table) if round.stage}

    def _news(self, reader: Entry | None) -> list[str]:
        """Sentences, the weightiest first."""
        table, winners = self.table, self.table.winners
        prize = table.division if self._has_other_divisions else self.season
        won = [f"{listed(winners)} {'share first place in' if winners[1:] else 'wins'} {prize}."] if winners else []
        if reader is None or reader.pk not in table.places:
            return won
        reader, place = table.entries[reader.pk], self._place(reader)
        if to := reader.moved_to:
            move = f"You are {'promoted' if to.level < table.division.level else 'relegated'} to {to}."
            return [move, f"You finished {place}.", *([] if reader in winners else won)]
        if winners:
            return [f"You win {prize}!"] if winners == [reader] else [f"You finished {place}.", *won]
        if table.terms.is_ladder:
            return self._ladder.news_for(reader)
        stage = table.last_stage_of(reader)
        if stage is not table.current:
            if stage is self.stage:
                return [f"You are out after {in_a_sentence(table.name_of(stage))}.", f"You finished {place}."]
            return []
        return [*self._progress(reader), *self._next_game(reader)]

    def _place(self, reader: Entry) -> str:
        places = self.table.places
        is_shared = list(places.values()).count(places[reader.pk]) > 1
        return f"{'joint ' if is_shared else ''}{ordinal(places[reader.pk])} of {len(places)}"

    def _progress(self, reader: Entry) -> list[str]:
        stage = self.table.current
        name, line = in_a_sentence(self.table.name_of(stage)), stage.line_of(reader)
        if stage is not self.stage:
            return [f"You go on to {name}."]
        if stage.is_knock_out:
            return [f"You are in {name}."]
        if not line.played:
            return []
        rivals = sum(not berth.has_withdrawn for berth in stage.groups[stage.berths[reader.pk].group])
        return [f"You are {ordinal(line.rank)} of {rivals}{' in your group' if len(stage.groups) > 1 else ''}."]

    def _next_game(self, reader: Entry) -> list[str]:
        stage = self.table.current
        if self._is_held:
            return ["The next games start once the organiser has checked the draw."]
        if stage.rules.format not in (Format.SWISS, Format.KNOCK_OUT) or self.season.is_over_time():
            return []
        own = [f for f in stage.fixtures if any(slot.entry_id == reader.pk for slot in f.slots.all())]
        if waiting := [fixture for fixture in own if not fixture.is_over]:
            rivals = dict.fromkeys(s.entry for f in waiting for s in f.slots.all() if s.entry_id != reader.pk)
            return [f"You play {listed(rivals)}."]
        if any(fixture.round == stage.rounds[-1] for fixture in own):
            return ["The other tables are still playing."]
        return ["You have a bye, and go on without a game." if stage.is_knock_out else "You sit this round out."]

    def _sections(self, stage: StageTable, reader: Entry | None) -> list[Details]:
        if stage.is_knock_out:
            return [_round(self._rounds[stage.number], reader, self.length.ties)]
        key = reader.pk if reader else None
        if stage.rules.format == Format.LADDER:
            lines = self._around([line for line in stage.standings[0].lines if line.rank], key)
            playing = self._ladder.games_running
            rungs = [
                [line.rank, line.name, line.played, figure(line.wins), playing[line.entrant], line.entrant == key]
                for line in lines
            ]
            return [{"name": "", "rungs": rungs, "notes": []}]
        own = [section for section in stage.sections if any(line.entrant == key for line in section[1].lines)]
        sections = []
        for name, standings in own or stage.sections:
            rows = [
                [line.rank or "–", line.name, line.played, figure(line.wins), figure(line.points), line.entrant == key]
                for line in self._around(standings.lines, key)
            ]
            notes = sorted(standings.explanations, key=lambda note: str(reader) not in note)[:_MOST_NOTES]
            through = [n for n, line in enumerate(self._around(standings.lines, key)) if line.entrant in stage.went_on]
            notes.sort(key=standings.explanations.index)
            sections.append({"name": name, "rows": rows, "notes": notes, "through": through})
        return sections

    def _around(self, lines: Sequence[Line], reader: int | None) -> list[Line]:
        """Of a long table, the top and the reader's neighbours."""
        at = next((n for n, line in enumerate(lines) if line.entrant == reader), 0)
        return [line for n, line in enumerate(lines) if n < self.length.lines or abs(n - at) <= _NEIGHBOURS]


def _round(round: Round, reader: Entry | None, most: int) -> Details:
    """The reader's own table comes first, and those of a large round are not all shown."""

    def is_own(tie: Tie) -> bool:
        return reader is not None and any(contender.entry == reader for contender in tie.contenders)

    assert round.stage is not None
    ties = sorted(round.ties, key=lambda tie: (not is_own(tie), tie.state == "bye"))[:most]
    notes = [note for standings in round.stage.standings.values() for note in standings.explanations][:_MOST_NOTES]
    if len(round.ties) > len(ties):
        notes.append(f"These are {len(ties)} of the round's {len(round.ties)} matches. Reply “bracket” for more.")
    shown = [
        {
            "name": f"{tie.name}, {tie.state}" if tie.state in ("bye", "cancelled") else tie.name,
            "rows": [[c.name, c.result, c.is_through, c.entry == reader] for c in tie.contenders],
            "mark": "wins" if round.stage.is_last else "goes on",
        }
        for tie in ties
    ]
    return {"name": round.name, "ties": shown, "notes": notes}


@composer("leagues.standings")
def _write(letter: Letter) -> Draft:
    details: Details = {"final": [], "offers": [], **letter.details}
    blank = {"heading": "", "rows": [], "ties": [], "rungs": [], "through": []}
    details["sections"] = [blank | section for section in details["sections"]]
    details["mailto"] = lambda words: mailto(details["reply_token"], f"Re: {details['subject']}", words)
    return Draft(
        to=details["to"],
        kind="receipt" if letter.in_reply_to else "standings",
        subject=details["subject"],
        template="standings",
        context=details,
        reply_token=details["reply_token"],
        is_requested=bool(letter.topic),
    )
