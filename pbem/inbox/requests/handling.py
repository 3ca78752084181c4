"""A mail to the club: read its requests, check who is asking, and then serve them or ask for confirmation."""

from collections.abc import Callable, Sequence

from pbem.club.current import the_club
from pbem.engine.contract.vocabulary import plain
from pbem.engine.language.common_words import NUDGE
from pbem.inbox.confirmation_questions import ask_to_confirm
from pbem.inbox.correspondent import Correspondent
from pbem.inbox.invitees import OpenInvitation, open_invitation
from pbem.inbox.language.member_requests import MEMBER_VERBS, message_for_hosts
from pbem.inbox.language.request_or_prose import is_unmistakable, likely_request
from pbem.inbox.language.request_reader import BadRequest, Request, check_nothing_is_lost, did_you_mean, read_requests
from pbem.inbox.models import Confirmation
from pbem.inbox.requests import free_text
from pbem.inbox.requests.help_text import short_help_parts
from pbem.inbox.requests.permissions import LEFT_TO_THE_BARRED, is_open_to_strangers, needs_confirming
from pbem.inbox.requests.serving import serve_requests
from pbem.nudges.addresses import without_addresses
from pbem.outbox.memos import Excerpt, Part, Reply
from pbem.players.admission import admits_without_a_host, why_barred

_MAY_BE_TALK = ("challenge", "stats", "block", "unblock")
_WITH_A_LETTER_OF_THEIR_OWN = ("rules", "standings", "stats", "my data")


def take_requests(writer: Correspondent, lines: Sequence[str]) -> None:
    if free_text.take_addressed_message(writer, lines) or free_text.take_hosts_answer(writer, lines):
        return
    try:
        requests, prose = read_requests(lines)
        requests = requests or read_requests([writer.subject])[0]
        if requests:
            own = writer.player.addresses.values_list("email", flat=True) if writer.player else [writer.address]
            check_nothing_is_lost(prose, list(own))
    except BadRequest as error:
        offers = [Reply("Show what I can ask for", "help"), *free_text.offer_to_pass_on(writer, lines)]
        writer.refuse("Nothing was done.", str(error), *offers)
        return
    if requests:
        writer.passed_over = prose
        writer.offers = free_text.offer_to_pass_on(writer, prose) if free_text.has_sentence(prose) else []
        _consider(writer, requests)
        return
    if free_text.take_prose(writer, prose) or _turn_barred_away(writer, []):
        return
    parts: list[Part] = ["I found no request in your mail. To make a move, reply to that game's latest turn mail."]
    if suggestion := next(filter(None, map(did_you_mean, prose[:20])), None):
        parts.append(Reply("Did you mean this?", suggestion))
    writer.refuse("Nothing was done.", *parts, *free_text.offer_to_pass_on(writer, prose), *short_help_parts())


def take_requests_in_game_mail(
    writer: Correspondent,
    lines: Sequence[str],
    *,
    is_prose: Callable[[Sequence[str]], bool],
    is_move: Callable[[str], bool],
) -> bool:
    """Deal with a reply to a game that holds only requests such as `my games`, and prose. Otherwise return False.

    A game that has a move such as `block Ann` keeps it.
    """
    if message_for_hosts(lines) is not None and not is_move(lines[0]) and is_prose(lines[1:]):
        return free_text.take_addressed_message(writer, lines)
    try:
        requests, prose = read_requests(lines)
    except BadRequest:
        return False
    is_for_game = any(_is_for_game(it) or (it.verb in MEMBER_VERBS and is_move(it.line)) for it in requests)
    is_talk = any(it.verb in _MAY_BE_TALK and not likely_request(it.line) for it in requests)
    if not requests or is_for_game or is_talk or not is_prose(prose):
        return False
    writer.passed_over = prose
    _consider(writer, requests)
    return True


def _is_for_game(request: Request) -> bool:
    if request.verb == "nudge":
        return plain(request.line).strip(" .!?") == NUDGE
    return request.verb in ("help", "away") or (request.verb == "rules" and not request.argument)


def carry_out_requests(writer: Correspondent, lines: Sequence[str]) -> None:
    """For requests that their sender has confirmed."""
    try:
        requests = read_requests(lines)[0]
    except BadRequest as error:  # a game was removed meanwhile
        writer.refuse("Nothing was done.", str(error))
        return
    if not _turn_away(writer, requests):  # the hosts may have shut the door meanwhile
        serve_requests(writer, requests)


def _consider(writer: Correspondent, requests: Sequence[Request]) -> None:
    verbs = {request.verb for request in requests}
    has_request_in_signature = any(likely_request(line) and is_unmistakable(line) for line in writer.cut)
    if has_request_in_signature and not verbs.isdisjoint(_WITH_A_LETTER_OF_THEIR_OWN):
        # Those letters have no place to say that a request in the signature was passed over. A refusal does.
        writer.refuse("Nothing was done.")
        return
    if _turn_away(writer, requests):
        return
    if not writer.allowance(even_if_stopped=bool(verbs & {"start", "signup"})) and verbs != {"stop"}:
        return  # we may send them no more answers, and we do nothing without saying so
    if not needs_confirming(writer, verbs):
        serve_requests(writer, requests)
    elif writer.allowance(even_if_stopped=verbs != {"stop"}):
        lines = [request.line for request in requests]
        question = "A mail from your address asked for this. Was it you? If not, do nothing."
        confirmation, parts = ask_to_confirm(
            Confirmation.Matter.REQUEST, writer.address, question, lines, {"lines": lines, "name": writer.name}
        )
        writer.answer("Please confirm.", parts, kind="confirm", reply_token=confirmation.token, even_if_stopped=True)


def _turn_away(writer: Correspondent, requests: Sequence[Request]) -> bool:
    """Refuse whoever may not ask for these, and return whether they were refused."""
    if _turn_barred_away(writer, requests):
        return True
    if writer.player or the_club().is_open_to_anyone or all(map(is_open_to_strangers, requests)):
        return False
    _turn_stranger_away(writer, requests)
    return True


def _turn_barred_away(writer: Correspondent, requests: Sequence[Request]) -> bool:
    allowed = LEFT_TO_THE_BARRED if writer.player else ("stop",)
    if (requests and all(request.verb in allowed for request in requests)) or not (why := why_barred(writer.address)):
        return False
    rights = ["You can still send “my data” or “delete account”."] if writer.player else []
    writer.refuse("Nothing was done.", why, *rights)
    return True


def _turn_stranger_away(writer: Correspondent, requests: Sequence[Request]) -> None:
    if invitation := open_invitation(writer.address):
        _ask_to_accept_first(writer, invitation, requests)
    else:
        way_in = "a player to invite you to a game" if admits_without_a_host() else "a host to invite you"
        writer.refuse(
            "This service is by invitation.",
            f"We know no player with the address {writer.address}. Ask {way_in}, "
            "or write from the address that you play with.",
        )


def _ask_to_accept_first(writer: Correspondent, invitation: OpenInvitation, requests: Sequence[Request]) -> None:
    writer.refuse(
        "Please answer your invitation first.",
        Excerpt([without_addresses(request.line) for request in requests]),
        f"That was not done yet. You are invited to {invitation.to_what}, and accepting makes you a player here. "
        "Then send it again.",
        Reply("Accept the invitation", "accept"),
        Reply("No, thank you", "decline"),
        reply_token=invitation.token,
    )
