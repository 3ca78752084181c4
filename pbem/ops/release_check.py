"""What `pbem checkrelease` tries on a copy of the club: all that its players will need of the new release first."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from django.test import Client
from django.urls import reverse

from pbem.engine.contract.wording import counted
from pbem.leagues.models import Season
from pbem.nudges.models import Channel
from pbem.ops.command import print_findings
from pbem.ops.findings import Check, Trouble
from pbem.ops.replaying import replay_stored_game
from pbem.ops.status import machine_checks
from pbem.outbox.composers import compose
from pbem.outbox.delivery import recipient
from pbem.outbox.models import Letter
from pbem.outbox.rendering import render_mail
from pbem.players.models import Player
from pbem.tables.models import Game, Seat, Turn
from pbem.tables.moves.notices import Notice, Occasion, queue_notice

T = TypeVar("T")

_REMEDY = "Stay on the release that you have, and report this."


def check_this_copy() -> None:
    """It changes the database, so it is only for a copy."""
    Channel.objects.all().delete()  # the one way out that is not a setting
    checks = [
        Check("games", partial(machine_checks.games, thorough=True)),
        Check("records", _records),
        Check("letters", _letters),
        Check("pages", _pages),
    ]
    sys.exit(bool(print_findings(checks)))


def _try_each(things: Iterable[T], attempt: Callable[[T], object], name: Callable[[T], str]) -> int:
    count, faults = 0, []
    for thing in things:
        count += 1
        try:
            attempt(thing)
        except Exception as error:
            faults.append(f"{name(thing)}: {error or type(error).__name__}")
    if faults:
        raise Trouble(f"{len(faults)} of {count} fail. {' '.join(faults)}", _REMEDY)
    return count


def _records() -> str:
    numbers = list(Game.objects.order_by("pk").values_list("pk", flat=True))
    return f"Replayed {counted(_try_each(numbers, replay_stored_game, 'Game {}'.format), 'game')} to the same position."


def _letters() -> str:
    """Those that wait, and a turn mail for everyone who owes a turn."""
    for turn in Turn.objects.filter(closed_at=None, is_owed=True).select_related("seat__player"):
        queue_notice(Notice(turn.seat, Occasion.TURN, turn))
    waiting = list(Letter.objects.filter(state=Letter.State.WAITING))
    return f"Wrote {counted(_try_each(waiting, _write, str), 'letter')}, and sent none."


def _write(letter: Letter) -> None:
    if draft := compose(letter):
        render_mail(letter, draft, recipient(draft.to)).message()


def _pages() -> str:
    client, pages = Client(SERVER_NAME="localhost"), {"The front page": reverse("home")}
    for seat in Seat.objects.filter(game__finished_at=None, player__isnull=False):
        pages[f"Seat {seat.index + 1} of game {seat.game_id}"] = reverse("seat", args=[seat.link_token])
    if host := Player.objects.filter(is_superuser=True, is_active=True).first():
        client.force_login(host)
        pages["The status page"] = reverse("status")
        for season in Season.objects.select_related("league"):
            pages[str(season)] = reverse("season", args=[season.league.slug, season.number])
            pages[f"{season} in the admin"] = reverse("admin:leagues_season_change", args=[season.pk])

    def open_page(name: str) -> None:
        if (status := client.get(pages[name], secure=True).status_code) != 200:
            raise ValueError(f"It answers {status}.")

    return f"Opened {counted(_try_each(pages, open_page, str), 'page')}."
