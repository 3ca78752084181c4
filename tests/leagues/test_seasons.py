import csv
from collections import Counter
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction

import pytest
import time_machine
from django.utils import timezone

from pbem.leagues import rulings, running
from pbem.leagues.attention import concerns
from pbem.leagues.closing import close_season
from pbem.leagues.draw import make_draw
from pbem.leagues.entries import import_entrants
from pbem.leagues.exports import standings_csv
from pbem.leagues.models import LeagueError
from pbem.leagues.results import tables_of
from pbem.leagues.roster import Entrant
from pbem.leagues.running import start_season
from pbem.outbox.models import Letter, Recipient
from pbem.players.absence import take_leave
from pbem.players.privacy import close_account
from pbem.tables import repairs
from pbem.tables.deadlines import fire_due_clocks
from pbem.tables.models import Game, Outage, Seat, Submission
from pbem.tables.playing import play_waiting
from pbem.tables.submissions import add_submission
from tests.leagues.seasons import (
    NAMES,
    add,
    discard_letters,
    entry,
    finish,
    league_mail,
    new_league,
    person,
    play_through,
    points,
    running_games,
    started,
    sweep,
)
from tests.mails import address

pytestmark = pytest.mark.usefixtures("club")


def test_a_season_starts_once_as_previewed_and_without_hints(club):
    season = new_league(table_size=3, games_per_player=3, pace="5d", allows_vacation=False)
    add(season, *NAMES[:4])
    draw = make_draw(season)
    discard_letters()

    assert start_season(season, by=person("Olga"), fingerprint=draw.fingerprint)
    letters = Letter.objects.count()
    assert not start_season(season, by=person("Olga"), fingerprint=draw.fingerprint)
    sweep()

    assert Letter.objects.count() == letters
    previewed = [[str(seated) for seated in pairing.entries] for pairing in draw.divisions[0].pairings]
    assert [game.names() for game in running_games(season)] == previewed
    assert {(game.pace, game.allows_vacation) for game in running_games(season)} == {("5d", False)}
    assert Counter(mail.kind for mail in club.work())["league"] == 4
    assert "suggestion" not in club.json(club.last("turn"))


def test_a_stale_preview_starts_nothing():
    season = new_league()
    add(season, *NAMES[:4])
    fingerprint = make_draw(season).fingerprint
    add(season, "Zed")

    with pytest.raises(LeagueError, match="changed since that preview"):
        start_season(season, by=person("Olga"), fingerprint=fingerprint)
    assert not Game.objects.exists()


def test_what_stands_in_the_way_of_a_start_is_named():
    season = new_league()
    add(season, "Olga", "Ann", "Ben", divisions=2)

    assert make_draw(season).problems == [
        "Division 2 has 1 confirmed entrant. Tables of 2 need 2 to 500 players, not 1.",
        "An organiser cannot rule on their own games. Name a deputy in the league's settings.",
    ]


def test_the_sweep_starts_the_rest_of_a_large_season(monkeypatch):
    monkeypatch.setattr(running, "GAMES_AT_A_STROKE", 3)
    season = started(7)

    counts = [len(running_games(season))]
    for _ in range(3):
        sweep()
        counts.append(len(running_games(season)))

    assert counts == [3, 6, 7, 7]


def test_a_season_keeps_its_terms_and_the_next_rotates_the_game():
    season = new_league(rotates_by_season=True, table_size=2, games_per_player=1)
    season.league.games.create(rules="granada", options={"hands": "open"})
    add(season, "Ann", "Ben")
    start_season(season, by=person("Olga"))
    season.league.points = "100/0"
    season.league.save()
    play_through(season)

    following = close_season(season, by=person("Olga"))

    season.refresh_from_db()
    assert points(season) == {"Ann": 8, "Ben": 2}
    assert (following.terms.points, following.terms.games[0].options) == ("100/0", {"hands": "open"})


def test_later_games_start_by_themselves_within_the_cap_and_each_round_is_reported(club):
    season = started(7, table_size=3, games_per_player=3, games_at_once=2)
    loads = []

    play_through(season, lambda: loads.extend(Counter(n for g in running_games(season) for n in g.names()).values()))

    assert max(loads) == 2
    assert Game.objects.filter(status="finished").count() == 7
    mails = league_mail(club)
    subjects = [mail["Subject"] for mail in mails if mail.to == "ann@example.org"]
    assert subjects == [f"Club, season 1: Division 1 after round {number}" for number in (1, 2, 3)]
    assert "1. Ann (you): 27 points, 3 played, 3 won" in club.last("standings", "Ann").text
    assert club.last(to="Olga")["Subject"] == "Every game of Club, season 1 is over"


def test_swiss_rounds_follow_the_standings():
    season = started(8, format="swiss", table_size=2, games_per_player=3)
    assert len(running_games(season)) == 4

    play_through(season)

    assert list(points(season).values()) == [24, 18, 18, 18, 12, 12, 12, 6]
    assert len({frozenset(fixture.game.names()) for fixture in season.fixtures()}) == 12


def test_group_winners_meet_at_a_final_that_decides_the_order():
    season = started(7, format="groups", table_size=3, games_per_player=3)
    for game in running_games(season):
        finish(game)
    [table], [final] = tables_of(season), running_games(season)

    assert {standings.lines[0].name for _, standings in table.sections} == set(final.names()[:2])
    repairs.adjudicate(final, [3, 2, 1], by=None, reason="Played out.")
    sweep()

    assert [str(placed) for placed in tables_of(season)[0].order[:3]] == final.names()[::-1]
    assert running_games(season) == []


def test_a_game_more_or_a_cancelled_one_is_evened_out():
    season = started(5, games_per_player=2)
    for game in running_games(season):
        repairs.adjudicate(game, [1, 1, 1, 1], by=None, reason="All level.")
    assert set(points(season).values()) == {10}

    season = started(4, games_per_player=3, name="Other")
    repairs.cancel(running_games(season)[0], by=None, reason="A fault.")
    play_through(season)
    assert points(season) == {"Ann": 30, "Ben": 18, "Cy": 9, "Di": 3}


def test_a_substitute_takes_the_unfinished_games_and_finished_ones_stand():
    season = started(games_per_player=3, games_at_once=1)
    finish(running_games(season)[0])
    add(season, "Zed")

    rulings.withdraw(entry(season, "Ann"), entry(season, "Zed"), by=person("Olga"), reason="Moved away.")
    play_through(season)

    assert points(season) == {"Ben": 26, "Cy": 15, "Di": 7, "Zed": 2, "Ann": 10}
    assert str(season.decisions.first()) == "Ann withdrew, and Zed took over."


def test_without_a_substitute_the_games_are_forfeits_until_one_is_found():
    season = started(games_per_player=3, games_at_once=1)
    rulings.withdraw(entry(season, "Ann"), None, by=person("Olga"), reason="Gone.")
    finish(running_games(season)[0])
    assert running_games(season)[0].seats.filter(player=None).count() == 1

    add(season, "Abe")
    assert [concern.kind for concern in concerns(season)] == ["Vacancy"]
    rulings.withdraw(entry(season, "Ann"), entry(season, "Abe"), by=person("Olga"), reason="Found somebody.")
    play_through(season)

    assert points(season) == {"Ben": 22, "Abe": 20, "Cy": 12, "Di": 5, "Ann": 0}


def test_a_resignation_takes_last_place():
    season = started(2, table_size=2, games_per_player=1)
    [game] = running_games(season)
    seat = game.owed_turns()[0].seat

    for orders in ("resign", "resign confirm"):
        add_submission(seat, seat.open_turn(), Submission.Source.WEB, orders)
        play_waiting(game.pk)

    assert sorted(points(season).values()) == [2, 8]
    assert points(season)[seat.name] == 2


def test_a_seat_lost_to_the_clock_is_reported_and_is_a_forfeit(club):
    season = started(2, table_size=2, games_per_player=1, season_days=300)
    [game], now = running_games(season), timezone.now()
    for days in range(3, 90, 3):
        with time_machine.travel(now + timedelta(days=days)):
            for turn in game.owed_turns():
                if turn.seat.name == "Ben":
                    add_submission(
                        turn.seat,
                        turn,
                        Submission.Source.WEB,
                        club.match(game).rules.suggest(club.match(game).view(turn.seat.index)),
                    )
            club.work()
        if game.seats.filter(player=None).exists():
            break

    assert club.last("league", "Olga")["Subject"] == f"Ann has lost their seat in {game}"
    assert f"Ann has lost their seat in {game}." in [concern.text for concern in concerns(season)]
    repairs.adjudicate(game, [1, 1], by=None, reason="Level.")
    assert points(season) == {"Ben": 8, "Ann": 0}


@pytest.mark.parametrize(("rule", "each"), [("shared", 10), ("void", 0), ("scores", 10)])
def test_the_published_rule_settles_unfinished_games_at_the_seasons_end(rule, each):
    season = started(games_per_player=2, games_at_once=1, unfinished=rule, season_days=30)
    [game] = running_games(season)

    with time_machine.travel(timezone.now() + timedelta(days=29)):
        sweep()
        assert running_games(season) == [game]
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        sweep()

    assert [fixture.progress for fixture in season.fixtures()] == [
        "cancelled" if rule == "void" else "finished",
        "cancelled",
    ]
    assert sum(points(season).values()) == 4 * each
    assert ("by the scores as they stood" in str(game.moves.last().entries)) == (rule == "scores")


def test_the_organiser_is_warned_once_before_the_end_and_again_after_extending(club):
    season, now, warned = started(games_per_player=1, season_days=40, pace="no clock"), timezone.now(), []

    for days in (30, 35, 36, 50, 55):
        with time_machine.travel(now + timedelta(days=days)):
            running.warn_of_endings()
            warned += [days for mail in league_mail(club) if "Games still to finish: 1" in mail.words]
            if days == 36:
                rulings.move_end(season, (now + timedelta(days=60)).date(), by=person("Olga"), reason="Holidays.")

    assert warned == [35, 55]


def test_closing_promotes_and_relegates_in_one_action_and_only_once(club):
    season = started(8, divisions=2, games_per_player=1, promoted=1)
    add(season, "Zed")
    play_through(season)
    discard_letters()

    following = close_season(season, by=person("Olga"), must_confirm=False)

    assert close_season(season, by=person("Olga")) == following
    members = [sorted(map(str, drawn.entries)) for drawn in make_draw(following).divisions]
    assert members == [["Ann", "Ben", "Cy", "Ed"], ["Di", "Flo", "Gus", "Hal", "Zed"]]
    club.work()
    assert "You are promoted to Division 1." in club.last("standings", "Ed").words
    assert "You are relegated to Division 2." in club.last("standings", "Di").words


def test_a_place_left_empty_saves_somebody_from_relegation():
    season = started(10, divisions=2, games_per_player=4, promoted=1)
    rulings.withdraw(entry(season, "Ann"), None, by=person("Olga"), reason="Gone.")
    play_through(season)

    following = close_season(season, by=person("Olga"), must_confirm=False)

    assert sorted(map(str, make_draw(following).divisions[0].entries)) == ["Ben", "Cy", "Di", "Ed", "Flo"]


def test_the_standings_match_a_table_worked_out_on_paper():
    """Five players, each sitting one game out.

    Without   Result                          Ann  Ben  Cy   Di   Ed
    Ed        Ann 100, Ben 80, Cy 60, Di 40   10   6    3    1
    Di        Ben 90, Cy 90, Ann 45, Ed 30    3    8    8         1
    Cy        Di 120, Ed 90, Ann 60, Ben 30   3    1         10   6
    Ben       Ed 50, Ann 40, Di 40, Cy 25     4.5       1    4.5  10
    Ann       Cy 80, Ben 60, Di 20, Ed 8           6    10   3    1
    Penalty                                        -0.5      -0.5
                                              20.5 20.5 22   18   18

    Ann has a win and Ben half of one. Di and Ed have one each, so their shares decide:
    Di (0.4 + 1 + 0.8 + 0.25) / 4 = 61.25%, and Ed (1/3 + 0.75 + 1 + 0.1) / 4 = 54.58%.
    """
    results = [
        {"Ann": 100, "Ben": 80, "Cy": 60, "Di": 40},
        {"Ben": 90, "Cy": 90, "Ann": 45, "Ed": 30},
        {"Di": 120, "Ed": 90, "Ann": 60, "Ben": 30},
        {"Ed": 50, "Ann": 40, "Di": 40, "Cy": 25},
        {"Cy": 80, "Ben": 60, "Di": 20, "Ed": 8},
    ]
    season = started(5)
    for game in running_games(season):
        [scores] = [result for result in results if set(result) == set(game.names())]
        places = [1 + sum(other > scores[name] for other in scores.values()) for name in game.names()]
        repairs.adjudicate(game, places, by=None, reason="Played out.")
        for name, score in scores.items():
            Seat.objects.filter(game=game, name=name).update(score=score)
    for name in ("Ben", "Di"):
        rulings.penalise(entry(season, name), Decimal("0.5"), by=person("Olga"), reason="Slow play.")

    [(_, standings)] = tables_of(season)[0].sections

    assert [(line.rank, line.name, line.points, line.wins) for line in standings.lines] == [
        (1, "Cy", 22, 1.5),
        (2, "Ann", 20.5, 1),
        (3, "Ben", 20.5, 0.5),
        (4, "Di", 18, 1),
        (5, "Ed", 18, 1),
    ]
    assert [line.share for line in standings.lines[3:]] == [Fraction(49, 80), Fraction(131, 240)]
    assert (
        standings.explanations[0] == "Ann and Ben are level on 20.5 points, and are separated by wins: Ann 1; Ben 0.5."
    )
    assert standings.explanations[1].endswith("share of the winner's score: Di 61.2%; Ed 54.6%.")
    assert [text for text, _ in tables_of(season)[0].cross_table(standings.lines)[1]] == [
        "2–1",
        "",
        "2–1",
        "1½–1½",
        "1–2",
    ]


def test_the_organiser_is_shown_what_needs_attention():
    season = started(games_per_player=2, season_days=80)
    first, second = running_games(season)
    assert concerns(season) == []

    repairs.pause(first, by=None, reason="A dispute.")
    second.tenures.filter(player__name="Cy").update(misses=2)
    Recipient.objects.create(email="di@example.org", failed_at=timezone.now(), problem="No such user.")
    with time_machine.travel(timezone.now() + timedelta(days=10)):
        fire_due_clocks()
        found = concerns(season)

    assert [concern.kind for concern in found] == ["Stalled", "Stalled", "Absent", "Bouncing", "Overrun", "Overrun"]
    assert f"has waited for {second.owed_turns()[0].seat} since" in found[1].text
    assert found[2].text == f"Cy has missed 2 turns in {second}."
    assert found[3].text == "Mail to Di (di@example.org) bounces: No such user."


def test_importing_last_seasons_roster_undoes_no_promotion():
    season = started(4, divisions=2, table_size=2, games_per_player=1, promoted=1)
    add(season, "Yan")
    play_through(season)
    following = close_season(season, by=person("Olga"))
    roster = {"Ann": "1", "Ben": "1", "Cy": "2", "Di": "2", "Yan": "1", "Zed": "2"}

    entrants = [Entrant(row, address(name), name, roster[name]) for row, name in enumerate(roster)]
    import_entrants(following, entrants, by=None)

    levels = {name: entry(following, name).division.level for name in roster}
    assert levels == {"Ann": 1, "Ben": 2, "Cy": 1, "Di": 2, "Yan": 1, "Zed": 2}


@pytest.mark.parametrize(
    ("hours_before_the_end", "hours_down", "days_given"), [(24, 72, 3), (100, 30, 2), (5, 0.5, 0), (500, 72, 0)]
)
def test_our_outage_near_a_seasons_end_moves_it_once(club, clock, hours_before_the_end, hours_down, days_given):
    season = started(games_per_player=1, season_days=40)
    end = season.ends_at
    begins = end - timedelta(hours=hours_before_the_end)
    outage = Outage.objects.create(begins=begins, ends=begins + timedelta(hours=hours_down))

    clock.move_to(max(end, outage.ends))
    sweep()

    season.refresh_from_db()
    assert season.ends_at == end + timedelta(days=days_given)
    assert bool(running_games(season)) == bool(days_given)
    assert sum("now ends on" in mail["Subject"] for mail in league_mail(club)) == (5 if days_given else 0)
    clock.move_to(season.ends_at)
    sweep()
    assert running_games(season) == []


def test_an_outage_moves_the_warning_with_the_end(club, clock):
    season = started(games_per_player=1, season_days=40, pace="no clock")
    warning, end, delay = season.warn_at, season.ends_at, timedelta(days=2)
    Outage.objects.create(begins=warning - delay, ends=warning)
    warned = []

    for moment in (warning, warning + delay):
        clock.move_to(moment)
        running.warn_of_endings()
        warned += [moment for mail in league_mail(club) if "Games still to finish" in mail.words]

    season.refresh_from_db()
    assert (warned, season.ends_at) == ([warning + delay], end + delay)


def test_a_player_who_withdraws_is_not_said_to_be_removed_or_to_have_a_substitute(club):
    season = started(2, table_size=2, games_per_player=1)
    [game] = running_games(season)

    rulings.answer(entry(season, "Ann"), is_taking_part=False)

    mails = club.work()
    assert club.last("notice", "Ann")["Subject"] == f"{game}: a computer player has your seat"
    assert "changes hands. The seat's player has withdrawn" in club.last("notice", "Ben").words
    assert not any("An admin" in mail.words for mail in mails)


def test_the_waiting_list_replaces_a_closed_account(club, django_capture_on_commit_callbacks):
    season = started(games_per_player=2, games_at_once=1)
    add(season, "Zed")

    for name in ("Ann", "Ben"):
        with django_capture_on_commit_callbacks(execute=True):
            close_account(person(name))

    assert sorted(running_games(season)[0].names()) == ["Cy", "Di", "Stand-in (bot)", "Zed"]
    assert entry(season, "Zed").slots.count() == 2
    to_olga = [mail for mail in league_mail(club) if mail.to == address("Olga")]
    assert [mail["Subject"] for mail in to_olga] == ["Former player has withdrawn from Club, season 1"] * 2
    assert "Zed takes over" in to_olga[0].words
    assert "Nobody is waiting" in to_olga[1].words


@pytest.mark.parametrize(("pace", "hours"), [("5d+12h", 132), ("no clock", 168)])
def test_a_game_is_stalled_only_once_its_player_is_late_and_not_while_they_are_away(club, clock, pace, hours):
    season = new_league(table_size=2, games_per_player=1, pace=pace, season_days=900)
    add(season, "Ann", "Ben")
    start_season(season, by=person("Olga"))
    season.refresh_from_db()
    club.work()
    [game] = running_games(season)
    player = game.owed_turns()[0].seat.player

    def waits():
        return [(concern.kind, concern.text) for concern in concerns(season) if concern.kind != "Overrun"]

    club.wait(hours=hours - 1)
    assert waits() == []
    club.wait(hours=2)
    assert waits() == [("Stalled", f"{game} (Division 1, table 1) has waited for {player} since 6 January 2031.")]
    take_leave(player, "away until 2031-01-25")
    assert waits() == [("Away", f"{game} (Division 1, table 1) waits for {player}, who is away until 25 January 2031.")]


@pytest.mark.parametrize(("final_places", "expected"), [([2, 1], ["1", "2", "3", "4"]), ([1, 1], ["1", "1", "3", "4"])])
def test_the_standings_file_of_a_cup_has_its_champion_first(final_places, expected):
    season = started(format="groups", table_size=2, games_per_player=1)
    for game in running_games(season):
        finish(game)
    [final] = running_games(season)
    repairs.adjudicate(final, final_places, by=None, reason="Played out.")

    rows = list(csv.DictReader(standings_csv(season).decode("utf-8-sig").splitlines()))

    assert [row["Place"] for row in rows] == expected
    assert [row["Place in group"] for row in rows] == ["1", "1", "2", "2"]
    assert rows[0]["Name"] == final.names()[final_places.index(1)]


def test_a_swiss_bye_is_evened_out_when_the_season_ends_before_it_is_made_up():
    season = started(5, format="swiss", games_per_player=4, unfinished="shared")
    for game in running_games(season):
        repairs.adjudicate(game, [1, 1, 1, 1], by=None, reason="All level.")
    sweep()
    assert sorted(points(season).values()) == [0, 5, 5, 5, 5]

    close_season(season, by=person("Olga"))

    season.refresh_from_db()
    assert sorted(line.played for line in tables_of(season)[0].sections[0][1].lines) == [1, 1, 2, 2, 2]
    assert set(points(season).values()) == {10}
