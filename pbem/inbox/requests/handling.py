"""A mail to the club: read its requests, check who is asking, and then serve them or ask for confirmation."""

from collections.abc import Callable, Sequence

from pbem.club.current import the_club
from pbem.inbox.confirmation_questions import ask_to_confirm
from pbem.inbox.correspondent import Correspondent
from pbem.inbox.invitees import OpenInvitation, open_invitation
from pbem.inbox.language.request_or_prose import is_unmistakable, likely_request
from pbem.inbox.language.request_reader import BadRequest, Request, check_nothing_is_lost, did_you_mean, read_requests
from pbem.inbox.models import Confirmation
from pbem.inbox.requests.help_text import short_help_parts
from pbem.inbox.requests.permissions import is_open_to_strangers, needs_confirming
from pbem.inbox.requests.serving import serve_requests
from pbem.nudges.addresses import without_addresses
from pbem.outbox.memos import Excerpt, Part, Reply

_WITH_A_LETTER_OF_THEIR_OWN = ("rules", "standings", "stats", "my data")


def take_requests(writer: Correspondent, lines: Sequence[str]) -> None:
    try:
        requests, prose = read_requests(lines)
        requests = requests or read_requests([writer.subject])[0]
        if requests:
            own = writer.player.addresses.values_list("email", flat=True) if writer.player else [writer.address]
            check_nothing_is_lost(prose, list(own))
    except BadRequest as error:
        writer.refuse("Nothing was done.", str(error), Reply("Show what I can ask for", "help"))
        return
    if requests:
        writer.passed_over = prose
        _consider(writer, requests)
        return
    parts: list[Part] = ["I found no request in your mail. To make a move, reply to that game's latest turn mail."]
    if suggestion := next(filter(None, map(did_you_mean, prose[:20])), None):
        parts.append(Reply("Did you mean this?", suggestion))
    writer.refuse("Nothing was done.", *parts, *short_help_parts())


def take_requests_in_game_mail(
    writer: Correspondent, lines: Sequence[str], is_prose: Callable[[Sequence[str]], bool]
) -> bool:
    """Deal with a reply to a game that holds only requests such as `my games`, and prose. Otherwise return False."""
    try:
        requests, prose = read_requests(lines)
    except BadRequest:
        return False
    is_for_game = any(it.verb in ("help", "away") or (it.verb == "rules" and not it.argument) for it in requests)
    is_talk = any(it.verb in ("challenge", "stats") and not likely_request(it.line) for it in requests)
    if not requests or is_for_game or is_talk or not is_prose(prose):
        return False
    writer.passed_over = prose
    _consider(writer, requests)
    return True


def carry_out_requests(writer: Correspondent, lines: Sequence[str]) -> None:
    """For requests that their sender has confirmed."""
    try:
        serve_requests(writer, read_requests(lines)[0])
    except BadRequest as error:  # a game was removed meanwhile
        writer.refuse("Nothing was done.", str(error))


def _consider(writer: Correspondent, requests: Sequence[Request]) -> None:
    verbs = {request.verb for request in requests}
    has_request_in_signature = any(likely_request(line) and is_unmistakable(line) for line in writer.cut)
    if has_request_in_signature and not verbs.isdisjoint(_WITH_A_LETTER_OF_THEIR_OWN):
        # Those letters have no place to say that a request in the signature was passed over. A refusal does.
        writer.refuse("Nothing was done.")
        return
    is_open_to_all = all(map(is_open_to_strangers, requests))
    if writer.player is None and not the_club().is_open_to_anyone and not is_open_to_all:
        _turn_stranger_away(writer, requests)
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


def _turn_stranger_away(writer: Correspondent, requests: Sequence[Request]) -> None:
    if invitation := open_invitation(writer.address):
        _ask_to_accept_first(writer, invitation, requests)
    else:
        writer.refuse(
            "This service is by invitation.",
            f"We know no player with the address {writer.address}. Ask a player to invite you to a game, "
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
