import re
import secrets
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, ClassVar

import msgspec
from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.text import slugify

from pbem.club.current import the_club
from pbem.leagues.scheduling import MOST_GAMES, MOST_PLAYERS, TABLE_SIZES
from pbem.leagues.stages import Stage
from pbem.leagues.standings import DEFAULT_POINTS, DEFAULT_TIE_BREAKS
from pbem.leagues.terms import Fare, Terms, Unfinished
from pbem.players.models import LONGEST_NAME
from pbem.tables.models import ComponentSet, Game
from pbem.tokens import Purpose, new_token

_WARNING = timedelta(days=7)
_MENTION = re.compile(r"\{([0-9]{1,12})\}")


class LeagueError(ValueError):
    """Why something cannot be done, in words for whoever asked."""


def without_addresses(text: str) -> str:
    return re.sub(r"(?<=\S)@\S+\.\w+", "", text)


def _between(low: int, high: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(low), MaxValueValidator(high)]


def _entry_token() -> str:
    return new_token(Purpose.ENTRY)


def _seed() -> str:
    return secrets.token_hex(16)


def _a_round_robin() -> list[dict[str, Any]]:
    return [{"format": "round robin", "games": 4}]


class LeagueManager(models.Manager["League"]):
    def named(self, name: str) -> "League":
        """By its name or short name, as somebody typed it."""
        current = self.filter(models.Q(slug__iexact=slugify(name)) | models.Q(name__iexact=name.strip()))
        if league := current.first() or self.filter(former_slugs__slug=slugify(name)).first():
            return league
        known = ", ".join(self.values_list("slug", flat=True)[:20])
        raise LeagueError(
            f"There is no league called “{name[:60]}”. " + (f"We have {known}." if known else "There are none.")
        )

    def known_as(self, slug: str) -> "models.QuerySet[League]":
        """The one that has this short name, or once had it."""
        return self.filter(models.Q(slug=slug) | models.Q(pk__in=FormerSlug.objects.filter(slug=slug).values("league")))

    def with_season(self, text: str) -> "tuple[League, Season | None]":
        """For “NAME” or “NAME season 3”."""
        said = re.fullmatch(r"(?i)(.+?),? season ([0-9]{1,4})", text)
        if said is None or self.filter(models.Q(slug=slugify(text)) | models.Q(name__iexact=text)).exists():
            return self.named(text), None
        league = self.named(said[1])
        if season := league.seasons.filter(number=said[2]).first():
            return league, season
        raise LeagueError(f"{league} has no season {said[2]}.")


class League(models.Model):
    """Its settings are the terms of seasons that have yet to start."""

    name = models.CharField(max_length=60, unique=True)
    slug = models.SlugField(
        "short name", max_length=40, unique=True, help_text="For links, and for mail such as “standings NAME”."
    )
    description = models.TextField(
        blank=True, max_length=2000, help_text="Shown on the public page and in invitations."
    )
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="organised_leagues")
    deputy = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="deputised_leagues"
    )
    is_open = models.BooleanField("anyone may sign up", default=False, help_text="On the public page, or by mail.")

    stages = models.JSONField(default=_a_round_robin, help_text="A list of `Stage`.")
    table_size = models.PositiveSmallIntegerField(default=4, validators=_between(TABLE_SIZES[0], TABLE_SIZES[-1]))
    games_at_once = models.PositiveSmallIntegerField(
        default=4, validators=_between(1, MOST_GAMES), help_text="A later game starts once all its players have room."
    )
    rotates_by_season = models.BooleanField(
        "one game a season", default=False, help_text="With several games: take them in turn, instead of mixing them."
    )
    pace = models.CharField(max_length=60, default="48h", help_text="Such as 48h, 5d+12h, or 72h no weekends.")
    allows_vacation = models.BooleanField("vacations stop the clock", default=True)
    season_days = models.PositiveSmallIntegerField(
        "days in a season",
        null=True,
        blank=True,
        validators=_between(1, 1000),
        help_text="If empty, half as long again as the games are expected to take.",
    )
    unfinished = models.CharField(
        "games unfinished by then", max_length=10, choices=Unfinished, default=Unfinished.SCORES
    )
    points = models.TextField(default=DEFAULT_POINTS, max_length=400, help_text="By place. A line for each table size.")
    tie_breaks = models.CharField(
        "tie-breaks",
        max_length=200,
        blank=True,
        default=DEFAULT_TIE_BREAKS,
        help_text="In order, from: wins, second places, share (of the winner's score), best score, head to head, "
        "opponents (their points a game), Sonneborn-Berger.",
    )
    promoted = models.PositiveSmallIntegerField(
        default=2, validators=_between(0, 100), help_text="From each division that has one above it."
    )
    relegated = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=_between(0, 100),
        help_text="From each division that has one below it. If empty, as many go down as come up.",
    )
    allows_smaller_tables = models.BooleanField(
        "smaller tables in Swiss rounds",
        default=True,
        help_text="So that everybody plays in every round. Otherwise those left over catch up a round later.",
    )
    holds_rounds = models.BooleanField(
        "check each draw first",
        default=False,
        help_text="A later round or stage waits until you have looked at its tables, and perhaps changed them.",
    )
    starts_when_full = models.PositiveSmallIntegerField(
        "start by itself at",
        null=True,
        blank=True,
        validators=_between(2, MOST_PLAYERS),
        help_text="For a standing cup: with this many entrants a season starts, and the next one opens.",
    )
    reach = models.PositiveSmallIntegerField(
        default=3, validators=_between(1, MOST_PLAYERS), help_text="How many rungs up a player may challenge."
    )
    idle_days = models.PositiveSmallIntegerField(
        default=30, validators=_between(1, 1000), help_text="This long without a game costs a rung."
    )

    objects: ClassVar[LeagueManager] = LeagueManager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def terms_for(self, season_number: int) -> Terms:
        games = [Fare(game.rules, game.options, game.components_id) for game in self.games.all()]
        if self.rotates_by_season and games:
            games = [games[(season_number - 1) % len(games)]]
        settings: dict[str, Any] = {name: getattr(self, name) for name in Terms.__struct_fields__}
        settings.update(games=games, stages=msgspec.convert(self.stages, list[Stage]))
        return Terms(**settings)

    def latest_season(self) -> "Season":
        return self.seasons.latest("number")


class FormerSlug(models.Model):
    """A short name that a league has given up. Mails that were sent still hold it."""

    league = models.ForeignKey(League, models.CASCADE, related_name="former_slugs")
    slug = models.SlugField(max_length=40, unique=True)

    def __str__(self) -> str:
        return self.slug


class LeagueGame(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="games")
    rules = models.CharField("game", max_length=40)
    options = models.JSONField(default=dict, blank=True)
    components = models.ForeignKey(ComponentSet, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["id"]
        verbose_name = "game"

    def __str__(self) -> str:
        return str(Fare(self.rules, self.options, self.components_id))


class Season(models.Model):
    """Its row is locked while anything in it changes, and before any of its games is."""

    class State(models.TextChoices):
        ENROLLING = "enrolling", "Taking entries"
        RUNNING = "running"
        CLOSED = "closed"

    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    number = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.ENROLLING)
    capacity = models.PositiveSmallIntegerField(
        "most entrants", null=True, blank=True, help_text="Whoever confirms after these goes on the waiting list."
    )
    confirm_by = models.DateTimeField(null=True, blank=True, help_text="Set by the first invitation, if empty.")
    started_at = models.DateTimeField(null=True, blank=True)
    ends_at = models.DateTimeField("season's end", null=True, blank=True)
    warn_at = models.DateTimeField(null=True, blank=True, help_text="When organisers are told that the end is near.")
    end_set_at = models.DateTimeField(null=True, blank=True, help_text="The end allows for outages before this.")
    closed_at = models.DateTimeField(null=True, blank=True)
    stored_terms = models.JSONField(null=True, blank=True)
    seed = models.CharField(max_length=32, default=_seed)

    class Meta:
        ordering = ["league", "-number"]
        constraints = [models.UniqueConstraint(fields=["league", "number"], name="one_season_per_number")]
        indexes = [
            models.Index(fields=["ends_at"], condition=models.Q(state="running"), name="seasons_to_end"),
            models.Index(fields=["warn_at"], condition=models.Q(state="running"), name="seasons_to_warn"),
        ]

    def __str__(self) -> str:
        return f"{self.league}, season {self.number}"

    @property
    def terms(self) -> Terms:
        return msgspec.convert(self.stored_terms, Terms) if self.stored_terms else self.league.terms_for(self.number)

    @property
    def is_open_ladder(self) -> bool:
        """One that can be joined and climbed now."""
        return self.state == self.State.RUNNING and not self.is_over_time() and self.terms.is_ladder

    def fixtures(self) -> "models.QuerySet[Fixture]":
        return Fixture.objects.filter(division__season=self)

    def with_names(self, texts: Sequence[str]) -> list[str]:
        """With each `Entry.mention` spelt out."""
        keys = {key for text in texts for key in _MENTION.findall(text)}
        entries = Entry.objects.filter(pk__in=keys, season__league=self.league_id)  # some move on to the next cup
        names = {entry.mention: str(entry) for entry in entries.select_related("player")}
        return [_MENTION.sub(lambda found: names.get(found[0], found[0]), text) for text in texts]

    def end_on(self, last_day: date) -> None:
        self.ends_at, self.end_set_at = end_of(last_day), timezone.now()
        self.warn_at = self.ends_at - min(_WARNING, (self.ends_at - timezone.now()) / 4)

    def is_over_time(self) -> bool:
        return self.ends_at is not None and self.ends_at <= timezone.now()


class Division(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="divisions")
    name = models.CharField(max_length=40)
    level = models.PositiveSmallIntegerField(help_text="1 is the top. Parallel divisions share a level.")
    number = models.PositiveSmallIntegerField(default=1, help_text="From 1 in each season, for links.")
    own_tables = models.JSONField(
        default=list, blank=True, help_text="Set by hand before the start: each a round and a list of entries."
    )
    rounds_reported = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["level", "number", "id"]

    def __str__(self) -> str:
        return self.name


class Entry(models.Model):
    """Somebody's part in a season. They become a player only once they have confirmed."""

    class State(models.TextChoices):
        APPLIED = "applied", "Signed up, unconfirmed"
        INVITED = "invited"
        CONFIRMED = "confirmed"
        WAITING = "waiting", "Waiting list"
        DECLINED = "declined"
        REMOVED = "removed", "Taken out"
        WITHDRAWN = "withdrawn"

    season = models.ForeignKey(Season, models.CASCADE, related_name="entries")
    address = models.EmailField()
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="entries")
    state = models.CharField(max_length=10, choices=State, default=State.INVITED)
    division = models.ForeignKey(Division, models.SET_NULL, null=True, blank=True, related_name="entries")
    moved_to = models.ForeignKey(
        Division,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Up or down, as the season closed.",
    )
    replaces = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="substitute")
    token = models.CharField(max_length=40, unique=True, default=_entry_token)
    asked_at = models.DateTimeField(default=timezone.now)
    remind_at = models.DateTimeField(null=True, blank=True, db_index=True)
    answered_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["season", "address"], name="one_entry_per_address"),
            models.UniqueConstraint(fields=["season", "player"], name="one_entry_per_player"),
        ]

    def __str__(self) -> str:
        return without_addresses(self.player.name if self.player else self.name) or self.address.partition("@")[0]

    @property
    def is_playing(self) -> bool:
        return self.state == Entry.State.CONFIRMED and self.player is not None and self.player.is_active

    @property
    def deadline(self) -> datetime | None:
        """None for somebody who was invited only after the season's had passed."""
        deadline = self.season.confirm_by
        return None if deadline and self.state == Entry.State.INVITED and self.asked_at > deadline else deadline

    @property
    def mention(self) -> str:
        """Stands for the name in the audit trail, which must not keep that of a closed account."""
        return f"{{{self.pk}}}"

    @property
    def email(self) -> str:
        return self.player.email if self.player else self.address


class Berth(models.Model):
    """An entrant's part in one stage, and what was decided at its end. No later correction changes that."""

    class Outcome(models.TextChoices):
        WENT_ON = "went on"
        FINISHED = "finished"
        WITHDREW = "withdrew"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="berths")
    stage = models.PositiveSmallIntegerField(default=1)
    group = models.PositiveSmallIntegerField(default=0, help_text="From 1, where the stage has groups.")
    seeding = models.PositiveSmallIntegerField(help_text="From 0. On a ladder it is the rung, and changes.")
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    sinks_at = models.DateTimeField(null=True, blank=True, db_index=True, help_text="On a ladder, if still idle.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "stage"], name="one_berth_per_stage")]

    def __str__(self) -> str:
        return f"{self.entry} in stage {self.stage}"

    @property
    def has_withdrawn(self) -> bool:
        """During this stage."""
        return self.outcome == self.Outcome.WITHDREW if self.outcome else self.entry.state == Entry.State.WITHDRAWN


class Fixture(models.Model):
    """One table of the schedule. Its game is created when its players have room."""

    division = models.ForeignKey(Division, models.CASCADE, related_name="fixtures")
    number = models.PositiveIntegerField()
    stage = models.PositiveSmallIntegerField(default=1)
    round = models.PositiveSmallIntegerField(help_text="Counted through all the stages.")
    group = models.PositiveSmallIntegerField(default=0)
    is_final = models.BooleanField(default=False)
    fare = models.PositiveSmallIntegerField(default=0, help_text="Which of the games in the season's terms.")
    game = models.OneToOneField(Game, models.PROTECT, null=True, blank=True, related_name="fixture")
    began_with_computer = models.BooleanField(default=False)
    is_dropped = models.BooleanField(default=False, help_text="Will never be played.")
    is_held = models.BooleanField(default=False, help_text="Waits until an organiser has checked the draw.")
    has_moved_rungs = models.BooleanField(default=False, help_text="On a ladder: its result has been applied.")

    class Meta:
        ordering = ["division_id", "number"]
        constraints = [models.UniqueConstraint(fields=["division", "number"], name="one_fixture_per_number")]

    def __str__(self) -> str:
        return f"{self.division}, {'final' if self.is_final else f'table {self.number}'}"

    @property
    def is_void(self) -> bool:
        return self.is_dropped or bool(self.game and self.game.is_cancelled)

    @property
    def progress(self) -> str:
        if self.is_void:
            return "cancelled"
        return self.game.status if self.game else "provisional" if self.is_held else "to come"

    @property
    def is_over(self) -> bool:
        return self.is_dropped or bool(self.game and self.game.status == Game.Status.FINISHED)


class Slot(models.Model):
    """Who answers for a seat. The result is the seat's own."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="slots")
    index = models.PositiveSmallIntegerField()
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="slots")
    rungs_climbed = models.SmallIntegerField(default=0, help_text="On a ladder, by this game. Negative for a fall.")

    class Meta:
        ordering = ["fixture_id", "index"]
        constraints = [
            models.UniqueConstraint(fields=["fixture", "index"], name="one_slot_per_seat"),
            models.UniqueConstraint(fields=["fixture", "entry"], name="one_slot_per_entry"),
        ]

    def __str__(self) -> str:
        return str(self.entry)


class Decision(models.Model):
    """The audit trail. Rows are only ever added."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="decisions")
    at = models.DateTimeField(default=timezone.now)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")
    what = models.TextField()
    reason = models.TextField(blank=True)
    is_public = models.BooleanField(default=False)
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, related_name="penalties")
    penalty = models.DecimalField(max_digits=7, decimal_places=2, default=0, help_text="Points taken from the entry.")
    stage = models.PositiveSmallIntegerField(default=1, help_text="In which the penalty counts.")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.season.with_names([self.what])[0]


class Rating(models.Model):
    """A player's rating at one game, after one result."""

    FOR_A_NEWCOMER = 1000

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings")
    rules = models.CharField(max_length=40)
    game = models.ForeignKey(Game, models.CASCADE, related_name="ratings")
    at = models.DateTimeField()
    mu = models.FloatField()
    sigma = models.FloatField()

    class Meta:
        ordering = ["at", "game_id"]
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_rating_per_result")]
        indexes = [models.Index(fields=["rules", "at"], name="ratings_in_order")]

    def __str__(self) -> str:
        return str(self.shown)

    @property
    def shown(self) -> int:
        """The cautious estimate, which is 0 for a newcomer, on a friendlier scale."""
        return round(self.FOR_A_NEWCOMER + 40 * (self.mu - 3 * self.sigma))


class UnratedResult(models.Model):
    """A result that is new or has changed, until the sweep has worked the ratings out again."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Result of game {self.game_id}"


class Nudge(models.Model):
    """A season has a new result or more games to start. A game may add this row, as it takes no lock on the season."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="nudges")

    def __str__(self) -> str:
        return f"Nudge for season {self.season_id}"


def lock_season(season_id: int) -> Season:
    return Season.objects.select_for_update(of=["self"], no_key=True).select_related("league").get(pk=season_id)


def end_of(last_day: date) -> datetime:
    return datetime.combine(last_day, time(23, 59), the_club().zone).astimezone(UTC)


def day(moment: datetime) -> str:
    local = moment.astimezone(the_club().zone)
    return f"{local.day} {local:%B %Y}"
