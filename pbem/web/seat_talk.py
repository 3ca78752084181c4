"""The talk box on a seat's page. What is typed there goes to the table as it stands, and is never played."""

from django.db import transaction
from django.http import QueryDict

from pbem.engine.language.message import Refusal, Refused
from pbem.engine.language.message_reader import LONGEST_REMARK
from pbem.tables.models import Game, Seat
from pbem.tables.moves.matches import lock_game
from pbem.tables.pipeline.talk import store_talk
from pbem.tables.seats.position import look
from pbem.text import storable
from pbem.web.drafts import read_draft
from pbem.web.numbers import number_in


def is_talk(form: QueryDict) -> bool:
    return "remark" in form or "delete_note" in form


def may_be_a_move(seat: Seat, form: QueryDict) -> bool:
    """Whether to ask before the table hears it: a move in the wrong box is not played, and may give a secret away."""
    if not _remark_in(form) or "ask_if_a_move" not in form:
        return False
    position, match = look(seat)
    if not position.can_send:
        return False
    try:
        message = read_draft(position, match, _remark_in(form)[:LONGEST_REMARK])
    except Refused as refused:
        refusal = refused.refusal
        return bool(refusal.readings or refusal.mended) and refusal.line not in refusal.talk
    return message.has_moves and not message.resigns  # we never offer to turn talk into a resignation


def _remark_in(form: QueryDict) -> str:
    return " ".join(storable(form.get("remark", "")).split())


@transaction.atomic
def take_talk(seat: Seat, form: QueryDict) -> None:
    """Raises Refused."""
    if "delete_note" in form:
        seat.remarks.filter(pk=number_in(form.get("delete_note")) or 0, is_note=True, player=seat.player).delete()
        return
    text = _remark_in(form)
    if not text or len(text) > LONGEST_REMARK:
        raise Refused(Refusal(f"Write between 1 and {LONGEST_REMARK:,} characters."))
    game = lock_game(seat.game_id)
    chat, notes = ([], [text]) if "is_note" in form else ([text], [])
    try:
        store_talk(game, seat, chat, notes, is_over=game.status == Game.Status.FINISHED)
    except Refused:
        names = ", ".join(game.names())
        raise Refused(Refusal(f"To tell one player, begin with “to NAME:”. At this table are {names}.")) from None
