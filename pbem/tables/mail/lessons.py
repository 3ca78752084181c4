"""Teaching by mail: each rule is explained the first time that it matters to a person, and not again."""

from collections.abc import Sequence

from django.db.models import QuerySet

from pbem.engine.contract.display import Lesson
from pbem.prepared import prepared
from pbem.tables.models import LessonTaught, Seat
from pbem.tables.seats.position import Position

_MOST_IN_A_MAIL = 2
_MOST_BESIDE_THE_PRIMER = 1


def lessons_due(position: Position) -> list[Lesson]:
    """Any that do not fit come with a later mail, if they still matter then."""
    lessons = position.rules.lessons(position.board.view)
    if not lessons:
        return []
    player_id = position.seat.player_id
    known = _taught_to(player_id, position.game.rules) if player_id else []
    most = _MOST_IN_A_MAIL if position.seat.is_briefed else _MOST_BESIDE_THE_PRIMER
    return [Lesson(lesson.key, position.named(lesson.text)) for lesson in lessons if lesson.key not in known][:most]


@prepared
def _taught_to(player_id: int, rules: str) -> QuerySet[LessonTaught, str]:
    return LessonTaught.objects.filter(player=player_id, rules=rules).values_list("key", flat=True)


def note_taught(position: Position, lessons: Sequence[Lesson]) -> None:
    player, rules = position.seat.player, position.game.rules
    if player and lessons:
        rows = [LessonTaught(player=player, rules=rules, key=lesson.key) for lesson in lessons]
        LessonTaught.objects.bulk_create(rows, ignore_conflicts=True)


def teach_again(seat: Seat, keys: Sequence[str]) -> None:
    LessonTaught.objects.filter(player=seat.player_id, rules=seat.game.rules, key__in=keys).delete()
