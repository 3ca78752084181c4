"""What games hold about a player."""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from pbem.players.models import Player
from pbem.players.names import FORMER_PLAYER
from pbem.players.privacy import account_closing, data_wanted
from pbem.tables.models import DigestReply, Game, LessonTaught, Remark, RetiredToken, Submission, Tenure
from pbem.tables.moves.matches import load_match, lock_game
from pbem.tables.moves.notices import tell_players
from pbem.tables.seats import substitutes
from pbem.tables.seats.halting import halt_if_broken
from pbem.tables.seats.starting import unused_name
from pbem.tables.seats.tokens import retire_tokens


def _sent_during(tenure: Tenure) -> QuerySet[Submission]:
    return tenure.seat.submissions.filter(player=tenure.player)


@receiver(data_wanted)
def _games_of(player: Player, **_: object) -> dict[str, Any]:
    games = [
        {
            "game": str(tenure.game),
            "status": tenure.game.status,
            "began_at": tenure.began_at,
            "left_at": tenure.ended_at,
            "missed_turns": tenure.misses,
            "place": None if tenure.ended_at else tenure.seat.place,
            "score": None if tenure.ended_at else tenure.seat.score,
            "sent": list(_sent_during(tenure).order_by("pk").values("arrived_at", "source", "state", "text")),
        }
        for tenure in player.tenures.select_related("game", "seat").order_by("game")
    ]
    return {
        "games": games,
        "remarks": list(Remark.objects.filter(player=player).values("at", "text", "is_note")),
        "rules_explained": list(LessonTaught.objects.filter(player=player).values("rules", "key")),
    }


@receiver(account_closing)
def _leave_games(player: Player, **_: object) -> None:
    for game_id in sorted(player.seats.values_list("game", flat=True)):
        is_halted = halt_if_broken(game_id, thorough=False)  # if so, the seat is vacated when the game goes on
        game = lock_game(game_id)
        seat = game.seats.get(player=player)
        if is_halted or game.status == Game.Status.FINISHED or seat.index in load_match(game).snapshot.resigned:
            seat.name = unused_name(FORMER_PLAYER, game.names())
            retire_tokens(seat, "")
            seat.save()
        else:
            tell_players(game, *substitutes.vacate(game, load_match(game), seat, "You closed your account"))
    Submission.objects.filter(player=player).update(text="", cut_text="", sender_name="", message_id="", report={})
    DigestReply.objects.filter(digest__player=player).update(problems=[], message_id="")
    Remark.objects.filter(player=player).delete()
    RetiredToken.objects.filter(player=player).delete()
    LessonTaught.objects.filter(player=player).delete()
    Game.objects.filter(host=player).update(host=None)
