"""Who may do what. Nobody rules on a game that they have a part in, not even an admin."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q, QuerySet

from pbem.leagues.models import Entry, Fixture, League, Season, Slot
from pbem.outbox.memos import Memo, queue_memo
from pbem.outbox.queue import count_recent
from pbem.players.models import Player
from pbem.players.passwords import way_into_the_admin
from pbem.tables.models import Game, Tenure

NOT_YOURS = "That is not yours to rule on. Organisers rule on others' games and points, and the deputy on theirs."


def leagues_of(user: Player) -> QuerySet[League]:
    """Those whose pages in the admin the user may open."""
    if user.is_superuser:
        return League.objects.all()
    return League.objects.filter(Q(pk__in=user.organised_leagues.values("pk")) | Q(deputy=user))


def manages(user: Player, league: League) -> bool:
    return user.is_superuser or league.organisers.contains(user)


def may_rule_on(user: Player, fixture: Fixture) -> bool:
    involved = set(fixture.slots.values_list("entry__player", flat=True))
    involved |= set(Tenure.objects.filter(game=fixture.game_id or 0).values_list("player", flat=True))
    return _may_judge(user, fixture.division.season.league, involved)


def may_penalise(user: Player, entry: Entry) -> bool:
    return _may_judge(user, entry.season.league, {entry.player_id})


def may_withdraw(user: Player, entry: Entry) -> bool:
    """One ruling on all the entry's unfinished games, so the deputy makes it if an organiser plays in any of them."""
    if user.pk == entry.player_id:
        return True
    fixtures = Fixture.objects.filter(slots__entry=entry, is_dropped=False).exclude(game__status=Game.Status.FINISHED)
    involved = {entry.player_id, *Slot.objects.filter(fixture__in=fixtures).values_list("entry__player", flat=True)}
    involved |= set(Tenure.objects.filter(game__fixture__in=fixtures).values_list("player", flat=True))
    return _may_judge(user, entry.season.league, involved)


def _may_judge(user: Player, league: League, involved: Collection[int | None]) -> bool:
    if user.pk in involved:
        return False
    return manages(user, league) or (league.deputy == user and league.organisers.filter(pk__in=involved).exists())


def season_played_by(user: Player, league: League) -> Season | None:
    """While there is one, they may not choose who rules on their games."""
    running = league.seasons.filter(state=Season.State.RUNNING)
    return running.filter(entries__player=user, entries__state=Entry.State.CONFIRMED).first()


def log_change_of_judges(league: League, former_deputy: Player | None, *, by: Player) -> None:
    """Without names, which the audit trail could not forget."""
    what = "Changed the organisers." if former_deputy == league.deputy else "Changed who is the deputy."
    for season in league.seasons.filter(state=Season.State.RUNNING):
        season.decisions.create(by=by, what=what, is_public=True)


def appoint(player: Player, league: League, role: str) -> None:
    """Let them into the admin, where they see this league and nothing else."""
    Player.objects.filter(pk=player.pk).update(is_staff=True)
    topic = f"appointment:{league.pk}:{player.pk}"
    if count_recent(topic, timedelta(hours=1)):
        return
    parts = way_into_the_admin(player)
    subject = f"You are {role} of {league}"
    queue_memo(Memo(to=player.email, kind="notice", subject=subject, headline=f"{subject}.", parts=parts), topic=topic)
