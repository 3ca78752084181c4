"""Replies to an invitation to the club."""

from collections.abc import Sequence
from contextlib import suppress

from pbem.inbox.correspondent import Correspondent
from pbem.inbox.language.request_reader import Request, request_in
from pbem.inbox.language.yes_or_no import TO_THE_CLUB, chosen_answer
from pbem.inbox.requests.free_text import has_sentence
from pbem.inbox.requests.handling import take_requests
from pbem.members import correspondence, joining
from pbem.members.letters import INVITATION_REPLIES, club_in_words, first_steps
from pbem.members.models import ClubInvitation
from pbem.players.directory import MemberError


def take_reply(writer: Correspondent, lines: Sequence[str]) -> None:
    invitation = ClubInvitation.objects.current().filter(token=writer.token).first()
    if invitation is None:
        if writer.player is None and chosen_answer(lines, TO_THE_CLUB, writer.signer) == "accept":
            writer.refuse("Nothing was done.", "That invitation has lapsed or was withdrawn. Ask the host for another.")
        else:
            take_requests(writer, lines)
        return
    # Whoever replies, the membership and all mail about it go to the invited address.
    guest = Correspondent(invitation.address, message_id=writer.message_id, cut=writer.cut, is_proven=True)
    writer.note_reply_from(guest.address)
    requests = [request for request in map(request_in, lines) if request and request.verb not in ("stop", "signup")]
    requested = {request.line for request in requests}
    answer = chosen_answer([line for line in lines if line not in requested], TO_THE_CLUB, writer.signer)
    if guest.player and answer in (None, "stop"):
        take_requests(writer, lines)
    elif answer is None and any(request.verb != "name" for request in requests):
        take_requests(guest, lines)
    elif answer is None:
        _ask_again(invitation, guest, lines)
    else:
        try:
            if answer == "accept":
                _accept(invitation, guest, writer.name if writer.address == guest.address else "", requests)
            else:
                guest.answer("You have declined.", [joining.decline(invitation)])
        except MemberError as error:
            guest.refuse("Nothing was done.", str(error))


def _ask_again(invitation: ClubInvitation, guest: Correspondent, lines: Sequence[str]) -> None:
    """A question is for the host who invited them."""
    headline, advice = "Nothing was done yet.", "I need a plain “accept” or “decline” on a line of its own."
    if has_sentence(lines) and guest.allowance():
        with suppress(MemberError):
            correspondence.pass_on_invitees_words(invitation, "\n".join(lines))
            headline, advice = "Your message has gone to the hosts.", "You are not a member until you send “accept”."
    guest.refuse(headline, advice, *INVITATION_REPLIES, reply_token=invitation.token)


def _accept(invitation: ClubInvitation, guest: Correspondent, own_name: str, requests: Sequence[Request]) -> None:
    """A newcomer's `name` beside it counts. Other requests do not, and that is said."""
    naming = [request for request in requests if request.verb == "name" and guest.player is None]
    guest.player = joining.accept(invitation, naming[-1].argument if naming else invitation.name or own_name)
    not_done = [f"Not done, so send it again in reply to this mail: “{r.line}”" for r in requests if r not in naming]
    guest.answer(f"Welcome to {club_in_words()}.", ["You are a member now.", *not_done, *first_steps(guest.player)])
