"""A member's own words for the hosts, and a host's answer."""

from collections.abc import Sequence

from pbem.engine.language.message import Refused
from pbem.engine.reader.understanding import understand
from pbem.inbox.correspondent import Correspondent
from pbem.inbox.language.member_requests import message_for_hosts
from pbem.inbox.language.request_reader import did_you_mean, request_in
from pbem.members import correspondence
from pbem.outbox.delivery import find_sent
from pbem.outbox.memos import Part, Reply
from pbem.players.directory import MemberError
from pbem.players.models import Player
from pbem.tables.models import Game
from pbem.tables.moves.matches import GameHalted, load_match

_WORDS_IN_A_SENTENCE = 4
_LONGEST_IN_A_BUTTON = 900
_MOST_GAMES_TRIED = 12


def take_addressed_message(writer: Correspondent, lines: Sequence[str]) -> bool:
    """Deal with a mail that says it is for the hosts. Otherwise return False."""
    if writer.player is None or writer.failed_dmarc or (text := message_for_hosts(lines)) is None:
        return False
    _pass_to_hosts(writer, writer.player, text)
    return True


def take_hosts_answer(writer: Correspondent, lines: Sequence[str]) -> bool:
    """Deal with a host's reply to a member's message. Otherwise return False."""
    host = writer.player
    if not (host and host.is_superuser and writer.is_proven and lines) or (len(lines) == 1 and request_in(lines[0])):
        return False
    answered = find_sent([writer.in_reply_to])
    asker = correspondence.writer_of(answered) if answered else None
    if asker is None:
        return False
    try:
        correspondence.answer_message(host, asker, "\n".join(lines))
    except MemberError as error:
        writer.refuse("Nothing was passed on.", str(error))
    else:
        writer.answer(f"Your answer has gone to {asker}.", [])
    return True


def take_prose(writer: Correspondent, lines: Sequence[str]) -> bool:
    """Pass on a mail that holds no request, unless it may be a mistyped one or a move. Returns whether it was."""
    member = writer.player
    own_subject = [writer.subject] if writer.subject and not (writer.token or writer.in_reply_to) else []
    whole = [*own_subject, *lines]
    if member is None or not _could_be_passed_on(writer, whole):
        return False
    answered = find_sent([writer.in_reply_to])
    is_a_reply = answered is not None and correspondence.is_from_hosts(answered)
    text = "\n".join(whole)
    if not (is_a_reply or has_sentence(lines or own_subject)) or _is_a_move(member, text, if_in_doubt=not is_a_reply):
        return False
    _pass_to_hosts(writer, member, text)
    return True


def has_sentence(lines: Sequence[str]) -> bool:
    return any(len(line.split()) >= _WORDS_IN_A_SENTENCE and not did_you_mean(line) for line in lines[:20])


def offer_to_pass_on(writer: Correspondent, lines: Sequence[str]) -> list[Part]:
    if not _could_be_passed_on(writer, lines):
        return []
    if len(text := " ".join(lines)) > _LONGEST_IN_A_BUTTON:
        return ["If it was meant for the club's hosts, send it again with “host:” at the top."]
    return [Reply("Pass it on to the club's hosts", f"host: {text}")]


def _could_be_passed_on(writer: Correspondent, lines: Sequence[str]) -> bool:
    return bool(lines and writer.player and not writer.failed_dmarc and correspondence.hosts_for(writer.player))


def _is_a_move(member: Player, text: str, *, if_in_doubt: bool) -> bool:
    """A host may be their rival, and must not be shown a bid that went to the wrong address."""
    seats = member.seats.exclude(game__status=Game.Status.FINISHED).select_related("game").order_by("-game")
    for seat in seats[:_MOST_GAMES_TRIED]:
        try:
            if understand(load_match(seat.game), seat.index, text, names=seat.game.names()).has_moves:
                return True
        except Refused:
            if if_in_doubt:
                return True
        except GameHalted:
            continue
    return False


def _pass_to_hosts(writer: Correspondent, member: Player, text: str) -> None:
    if not writer.allowance():
        return  # we do nothing without saying so
    try:
        correspondence.write_to_hosts(member, text, is_proven=writer.is_proven)
    except MemberError as error:
        writer.refuse("Nothing was passed on.", str(error))
        return
    parts: list[Part] = ["A person will read it. If it was meant for a game, reply to that game's latest mail."]
    if member.is_active:
        parts.append(Reply("See what you can ask of the service", "help"))
    writer.answer("Your message has gone to the hosts.", parts)
