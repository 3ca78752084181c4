"""Ratings for each game, with openskill's Plackett-Luce model."""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from openskill.models import PlackettLuce

from pbem.leagues.finishes import finishes_of, with_results
from pbem.leagues.models import Fixture, Rating, UnratedResult
from pbem.tables.models import Game, Tenure

_MODEL = PlackettLuce()


def rated_games() -> QuerySet[Game]:
    meant = Game.objects.filter(Q(fixture__began_with_computer=False) | Q(table__is_rated=True, table__computers=[]))
    return meant.filter(status=Game.Status.FINISHED, is_cancelled=False, allows_hints=False, has_chosen_seed=False)


def latest_ratings(rules: str, players: Collection[int] | None = None) -> dict[int, Rating]:
    ratings = Rating.objects.filter(rules=rules)
    return {r.player_id: r for r in (ratings if players is None else ratings.filter(player__in=players))}


def strengths(games: Iterable[str], players: Collection[int]) -> dict[int, float]:
    """For seeding: the best estimate over these games, with a newcomer's for one not yet played."""
    latest = [latest_ratings(rules, players) for rules in games]
    return {player: sum(found[player].mu if player in found else _MODEL.mu for found in latest) for player in players}


def update_ratings() -> None:
    """Work every rating out again from the earliest result that is new or has changed."""
    if not UnratedResult.objects.exists():
        return
    with transaction.atomic():
        due = list(UnratedResult.objects.select_for_update().order_by("pk").values_list("pk", "game"))
        games = [game for _, game in due]
        changes = [
            *Game.objects.filter(pk__in=games, finished_at__isnull=False).values_list("rules", "finished_at"),
            *Rating.objects.filter(game__in=games).values_list("rules", "at"),
        ]
        for rules in {rules for rules, _ in changes}:
            _rate_from(rules, min(at for changed, at in changes if changed == rules and at))
        UnratedResult.objects.filter(pk__in=[key for key, _ in due]).delete()


def _rate_from(rules: str, since: datetime) -> None:
    Rating.objects.filter(rules=rules, at__gte=since).delete()
    found = rated_games().filter(rules=rules, finished_at__gte=since)
    games = list(found.defer("snapshot").order_by("finished_at", "pk").prefetch_related("seats"))
    fixtures = {fixture.game_id: fixture for fixture in with_results(Fixture.objects.filter(game__in=found))}
    starters: dict[int, Tenure] = {}
    for tenure in Tenure.objects.filter(game__in=found).order_by("pk"):
        starters.setdefault(tenure.seat_id, tenure)
    latest, new = latest_ratings(rules, {tenure.player_id for tenure in starters.values()}), []
    for game in games:
        places = _places(game, fixtures.get(game.pk), starters)
        if len(places) < 2:
            continue
        before = [[_MODEL.rating(latest[p].mu, latest[p].sigma) if p in latest else _MODEL.rating()] for p in places]
        after = _MODEL.rate(before, ranks=[float(place) for place in places.values()])
        for player, [rating] in zip(places, after, strict=True):
            at = game.finished_at or since
            latest[player] = Rating(player_id=player, rules=rules, game=game, at=at, mu=rating.mu, sigma=rating.sigma)
            new.append(latest[player])
    Rating.objects.bulk_create(new)


def _places(game: Game, fixture: Fixture | None, starters: dict[int, Tenure]) -> dict[int, int]:
    """Of those who began the game. Whoever gave up their seat comes last, and their substitute is not rated."""
    seats, places = list(game.seats.all()), {}
    finishes = finishes_of(fixture) if fixture else []
    for seat in seats:
        starter = starters[seat.pk]
        place, has_left = seat.place or 1, seat.player_id != starter.player_id
        if fixture and fixture.slots.all()[seat.index].entry.player_id == starter.player_id:
            place, has_left = finishes[seat.index].place, finishes[seat.index].is_forfeit
        places[starter.player_id] = len(seats) + 1 if has_left else place
    return places
