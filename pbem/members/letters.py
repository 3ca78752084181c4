"""What is said to somebody who joins the club, or must leave it."""

from pbem.club.current import the_club
from pbem.engine.contract.registry import installed_games
from pbem.engine.contract.wording import listed
from pbem.members.models import TIME_TO_ACCEPT, ClubInvitation
from pbem.outbox.addresses import link
from pbem.outbox.memos import Link, Memo, Part, Reply, queue_memo
from pbem.outbox.queue import drop_unsent
from pbem.players.letters import write_to
from pbem.players.models import Player

INVITATION_REPLIES = (Reply("Join the club", "accept"), Reply("No, thank you", "decline"))


def club_in_words() -> str:
    return the_club().name or "our board game club"


def how_we_play() -> str:
    titles = listed(game.title for game in installed_games())
    return f"We play {titles} by mail. When it is your turn you get the board, and reply with a line or two."


def send_invitation(invitation: ClubInvitation, *, by: Player | None) -> None:
    subject = f"{by} invites you to {club_in_words()}" if by else f"You are invited to {club_in_words()}"
    parts: list[Part] = [
        *the_club().welcome_paragraphs,
        how_we_play(),
        *INVITATION_REPLIES,
        Link("Or answer on the web", link("join", invitation.token)),
        f"The invitation holds for {TIME_TO_ACCEPT.days} days. If you decline, we will never write to you again.",
    ]
    memo = Memo(
        to=invitation.address,
        kind="invitation",
        subject=subject,
        headline=f"{subject}.",
        parts=parts,
        reply_token=invitation.token,
    )
    queue_memo(memo, topic=_topic_of(invitation))


def drop_invitation(invitation: ClubInvitation) -> None:
    drop_unsent(_topic_of(invitation))


def _topic_of(invitation: ClubInvitation) -> str:
    return f"club-invitation:{invitation.pk}"


def first_steps(member: Player) -> list[Part]:
    return [
        Reply("See our games, and try one", "games"),
        Reply("See who else is here", "members"),
        Reply("Tell me when a table has an open seat", "table news on"),
        f"The others see you as {member}, and your deadlines are in {member.time_zone.replace('_', ' ')} time. "
        "To change either, reply “name” or “timezone” and the new one. “help” lists all that you can ask for.",
    ]


def send_welcome(member: Player, *, by: Player | None) -> None:
    subject = f"Welcome to {club_in_words()}"
    parts: list[Part] = [
        *the_club().welcome_paragraphs,
        f"{by or 'The host'} has made you a member. {how_we_play()}",
        *first_steps(member),
        "If you did not want this, reply “delete account”.",
    ]
    write_to(member, Memo(to="", kind="welcome", subject=subject, headline=f"{subject}.", parts=parts))


def tell_of_barring(player: Player, *, had_seats: bool) -> None:
    is_suspended = player.standing == Player.Standing.SUSPENDED
    parts: list[Part] = [f"The reason given: “{player.standing_reason}”"]
    if is_suspended:
        parts.append("Until then you can neither play nor sign in. If you reply in your own words, the hosts read it.")
    if had_seats:
        parts.append("Your seats in running games have gone to others.")
    parts.append("You can still send “my data” for all that we hold about you, or “delete account”.")
    subject = "Your membership is suspended" if is_suspended else "You have been removed from the club"
    write_to(player, Memo(to="", kind="notice", subject=subject, headline=player.why_barred, parts=parts))


def tell_of_return(player: Player) -> None:
    subject = "You are a member again"
    parts: list[Part] = ["You can sign in and play as before.", Reply("Find a table with an open seat", "tables")]
    write_to(player, Memo(to="", kind="notice", subject=subject, headline=f"{subject}.", parts=parts))
