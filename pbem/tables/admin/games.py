"""Games and their history, read-only. A running game's secrets stay out, as an admin may be playing in it."""

import json

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import BigIntegerField, Exists, OuterRef, Prefetch, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.utils.timezone import localtime

from pbem.engine.contract.umpire import with_names
from pbem.outbox.admin import letter_screens
from pbem.outbox.models import Letter
from pbem.readonly_admin import ReadOnly
from pbem.tables.admin.repair_page import WayBack, repair_page
from pbem.tables.models import Digest, Game, Move, Outage, Ruling, Seat, Submission, Tenure, Turn
from pbem.tables.moves.retrying import retry_submission

_SECRET = "(secret until the game is over)"


def _is_over(game: Game) -> bool:
    return game.status == Game.Status.FINISHED


def _without_anonymous_steps(letters: QuerySet[Letter]) -> QuerySet[Letter]:
    """A turn mail, receipt or reminder shows who has yet to answer. One that failed stays, to be retried."""
    anonymous = Turn.objects.filter(is_anonymous=True, seat__game__finished_at=None)
    written_at = OuterRef("created_at")
    then_open = anonymous.filter(Q(closed_at=None) | Q(closed_at__gte=written_at), opened_at__lte=written_at)
    to_seat = Exists(then_open.filter(seat=OuterRef("seat_key")))
    in_digest = Exists(Digest.objects.filter(pk=OuterRef("digest_key"), turns__in=anonymous))
    keyed = letters.alias(
        seat_key=Cast(KT("details__seat"), BigIntegerField()), digest_key=Cast(KT("details__digest"), BigIntegerField())
    )
    return keyed.filter(Q(state=Letter.State.FAILED) | (~to_seat & ~in_digest))


letter_screens.append(_without_anonymous_steps)


class SeatInline(ReadOnly, admin.TabularInline[Seat, Game]):
    model = Seat
    fields = ["name", "player", "place", "score", "is_forfeit"]


class TenureInline(ReadOnly, admin.TabularInline[Tenure, Game]):
    model = Tenure
    fields = ["player", "seat", "misses", "began_at", "ended_at"]


class RulingInline(ReadOnly, admin.TabularInline[Ruling, Game]):
    model = Ruling
    fields = ["at", "act", "by", "ruled", "reason", "after_move"]
    readonly_fields = ["ruled"]

    def ruled(self, ruling: Ruling) -> str:
        return with_names(ruling.what, ruling.game.names()) or "-"


@admin.register(Outage)
class OutageAdmin(ReadOnly, admin.ModelAdmin[Outage]):
    list_display = ["begins", "ends"]


@admin.register(Game)
class GameAdmin(ReadOnly, admin.ModelAdmin[Game]):
    list_display = ["__str__", "status", "players", "waiting_for", "public_moves", "started_at", "finished_at"]
    list_filter = ["status", "rules"]
    search_fields = ["=id", "seats__name", "seats__player__email"]
    fields = [
        "status",
        "paused_for",
        "fault",
        "is_cancelled",
        "waiting_for",
        "history",
        "repair",
        "host",
        "options",
        "pace",
        "has_chosen_seed",
        "allows_hints",
        "rules_version",
        "components",
        "started_at",
        "finished_at",
        "corrected_at",
    ]
    inlines = [SeatInline, TenureInline, RulingInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        owed = Prefetch("seats__turns", Turn.objects.filter(closed_at=None, is_owed=True, is_anonymous=False))
        return super().get_queryset(request).defer("snapshot").prefetch_related("seats", owed)

    def players(self, game: Game) -> str:
        return ", ".join(seat.name for seat in game.seats.all())

    def waiting_for(self, game: Game) -> str:
        if game.fault and not _is_over(game):
            return "Halted by a fault"
        turns = [(seat, turn) for seat in game.seats.all() for turn in seat.turns.all()]
        return ", ".join(f"{seat} since {localtime(turn.opened_at):%d %b %H:%M}" for seat, turn in turns) or "-"

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self._repair_page)
        return [path("<int:number>/repair/", view, name="repair-game"), *super().get_urls()]

    def _repair_page(self, request: HttpRequest, number: int) -> HttpResponse:
        if not self.has_repair_permission(request):
            raise PermissionDenied
        game = get_object_or_404(Game, pk=number)
        if game.is_organised and not _is_over(game) and game.tenures.filter(player=request.user.pk).exists():
            raise PermissionDenied  # a league's deputy rules on it
        return repair_page(request, game, WayBack(str(game), reverse("admin:tables_game_change", args=[number])))

    def repair(self, game: Game) -> str:
        replace = "" if game.is_organised else "replace a seat, "
        label = "Export the record" if _is_over(game) else f"Pause, extend, {replace}rewind, end or export"
        return format_html('<a href="{}">{}</a>', reverse("admin:repair-game", args=[game.pk]), label)

    def history(self, game: Game) -> str:
        pages = [("move", "game"), ("turn", "seat__game"), ("submission", "game")]
        links = [(reverse(f"admin:tables_{page}_changelist"), field, game.pk, f"{page}s") for page, field in pages]
        return format_html_join(" · ", '<a href="{}?{}__id__exact={}">{}</a>', links)


@admin.register(Turn)
class TurnAdmin(ReadOnly, admin.ModelAdmin[Turn]):
    list_display = ["seat__game", "seat", "title", "is_owed", "opened_at", "reminders", "closed_at"]
    list_filter = ["is_owed"]
    list_select_related = ["seat__game"]
    linked_lookups = ("seat__game__id__exact",)
    search_fields = ["=seat__game__id", "seat__name"]
    fields = ["seat", "title", "is_sealed", "is_owed", "opened_at", "reminders", "closed_at"]
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Turn]:
        return super().get_queryset(request).exclude(is_anonymous=True, seat__game__finished_at=None)


@admin.register(Move)
class MoveAdmin(ReadOnly, admin.ModelAdmin[Move]):
    list_display = ["game", "number", "at", "made_by", "what_happened"]
    linked_lookups = ("game__id__exact",)
    search_fields = ["=game__id"]
    fields = ["game", "number", "at", "made_by", "what_happened", "recorded_event"]
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Move]:
        moves = super().get_queryset(request).select_related("game", "seat", "submission")
        return moves.defer("game__snapshot").prefetch_related("game__seats")

    def made_by(self, move: Move) -> str:
        """Even who has sent a secret order can give something away."""
        if not _is_over(move.game) and not any(entry.is_for(None) for entry in move.log()):
            return _SECRET
        route = f" ({move.submission.source})" if move.submission and move.submission.seat_id == move.seat_id else ""
        return f"{move.seat or '-'}{route}"

    def what_happened(self, move: Move) -> str:
        names = [seat.name for seat in move.game.seats.all()]
        public = [entry for entry in move.log() if entry.is_for(None)]
        return format_html_join("", "<div>{}</div>", ([with_names(entry.text, names)] for entry in public)) or "-"

    def recorded_event(self, move: Move) -> str:
        return json.dumps(move.event) if _is_over(move.game) else _SECRET


@admin.register(Submission)
class SubmissionAdmin(ReadOnly, admin.ModelAdmin[Submission]):
    list_display = ["arrived_at", "game", "seat", "source", "state"]
    list_filter = ["state", "source"]
    list_select_related = ["game", "seat"]
    linked_lookups = ("game__id__exact",)
    search_fields = ["=game__id", "seat__name"]
    fields = ["game", "seat", "turn", "source", "state", "arrived_at", "handled_at", "orders", "traceback"]
    actions = ["retry"]

    @admin.action(description="Try the parked ones again", permissions=["repair"])
    def retry(self, request: HttpRequest, submissions: QuerySet[Submission]) -> None:
        not_mailed = submissions.filter(state=Submission.State.PARKED).exclude(source=Submission.Source.MAIL)
        count = sum(retry_submission(submission) for submission in not_mailed)
        self.message_user(request, f"Back in line: {count}. Mailed orders are retried under Parked mail.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Submission]:
        would_tell = Q(turn__is_anonymous=True, game__finished_at=None) & ~Q(state=Submission.State.PARKED)
        return super().get_queryset(request).exclude(would_tell)

    def orders(self, submission: Submission) -> str:
        """What was played. The rest of the text may be a private note or whisper."""
        return "; ".join(submission.report.get("played", [])) if _is_over(submission.game) else _SECRET

    def traceback(self, submission: Submission) -> str:
        """Without its message while the game runs, as the message may quote a hidden card."""
        fault = submission.fault
        if fault and not _is_over(submission.game):
            fault = "\n".join(line if line.startswith(" ") else line.partition(":")[0] for line in fault.splitlines())
        return format_html("<pre>{}</pre>", fault) if fault else "-"
