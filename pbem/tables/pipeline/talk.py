"""Table talk and private notes, from a mail or from the page's talk box. Nothing here is read for orders."""

import re
from collections.abc import Sequence

from pbem.engine.contract.vocabulary import handles, plain
from pbem.engine.language.message import Refusal, Refused
from pbem.tables.models import Game, Remark, Seat
from pbem.tables.moves.notices import pass_on_talk

_ADDRESSED = re.compile(r"(?:to\s+|@)(?P<name>[^:]{1,50}):\s*(?P<text>.+)", re.IGNORECASE | re.DOTALL)
_FIRST_NAMED = re.compile(r"(?:to\s+|@)(\w+)")
_NOT_NAMES = {"all", "everyone", "everybody", "both", "table", "you"}
_NOT_NAMES |= {"clarify", "confirm", "explain", "recap", "repeat", "summarise", "summarize"}


def store_talk(game: Game, seat: Seat, chat: Sequence[str], notes: Sequence[str], *, is_over: bool) -> list[str]:
    """Returns the sentences that confirm it to the speaker, or raises Refused with nothing stored.

    Talk travels with the next mail. Once the game `is_over` there is none, so it gets a mail of its own.
    """
    assert seat.player is not None
    remarks, told = [Remark(text=text, is_note=True) for text in notes], []
    seats = list(game.seats.all()) if chat else []
    for text in chat:
        listener, text = _listener(seats, text)
        remarks.append(Remark(text=text, to=listener))
        told.append(f"You told {f'{listener} alone' if listener else 'the table'}: “{text}”")
    for remark in remarks:
        remark.seat, remark.player, remark.speaker = seat, seat.player, seat.name
    Remark.objects.bulk_create(remarks)
    if is_over and chat:
        pass_on_talk(seat, [remark for remark in remarks if not remark.is_note])
    return told + [f"Noted for you alone: “{text}”" for text in notes]


def _listener(seats: Sequence[Seat], text: str) -> tuple[Seat | None, str]:
    """Who is to hear it, or None for all, and the words themselves."""
    called = {plain(name): seat for seat, name in zip(seats, handles([seat.name for seat in seats]), strict=True)}
    called |= {plain(seat.name): seat for seat in seats}
    addressed, first = _ADDRESSED.fullmatch(text), _FIRST_NAMED.match(plain(text))
    if addressed and (listener := called.get(plain(addressed["name"]).strip())):
        return listener, addressed["text"]
    if (first and first[1] in called) or (addressed and _may_be_a_name(addressed["name"])):
        # Words meant for one must not reach all.
        reason = f"To tell one player, write “say to NAME: TEXT”. At this table are {', '.join(map(str, seats))}."
        raise Refused(Refusal(reason, f"say {text}"))
    return None, text


def _may_be_a_name(phrase: str) -> bool:
    """True of “Bob” and “Bob Smith”, but not of “everyone” or “be honest”."""
    words = phrase.split()
    if not words or plain(words[0]) in _NOT_NAMES:
        return False
    return len(words) == 1 or words[0].istitle()
