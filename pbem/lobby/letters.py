"""What is said about a table that is gathering."""

from pbem.club.current import the_club
from pbem.engine.contract.registry import find_game
from pbem.lobby.models import Invitation, Table
from pbem.outbox.addresses import link
from pbem.outbox.memos import Link, Memo, Part, Reply, queue_memo
from pbem.outbox.queue import drop_unsent
from pbem.players.addresses import mail_warning
from pbem.players.letters import write_to
from pbem.players.models import Player
from pbem.tables.clocks.pace import read_pace
from pbem.tables.titles import installed_slugs, title_of

INVITATION_REPLIES = (Reply("Take the seat", "accept"), Reply("No, thank you", "decline"))


def _last_day(table: Table) -> str:
    moment = table.expires_at.astimezone(the_club().zone)
    return f"{moment.day} {moment:%B}"


def terms_of(table: Table) -> str:
    offered = find_game(table.rules).offered_options if table.rules in installed_slugs() else ()
    pace = read_pace(table.pace).describe()
    options = [f"{o.key}={table.options[o.key]}" for o in offered if table.options.get(o.key, o.default) != o.default]
    if table.components and table.components.name:
        options.append(f"components={table.components.name}")
    if table.is_public:
        options.append("anyone may watch")
    if table.is_rated:
        options.append("rated")
    size = "1 player" if table.size == 1 else f"{table.size} players"
    return ", ".join([size, pace, *options])


def progress_of(table: Table, reader: Player | None = None) -> str:
    """A `reader` whom the game's mail would not reach is warned."""
    if table.game:
        return f"{table.game} has begun ({terms_of(table)}). {when_its_mail_comes(reader)}"
    warning = mail_warning(reader) if reader else ""
    return (
        f"At {table}, {table.seats_taken()} of {table.size} seats are taken. The game starts as soon as all are, "
        f"or is called off on {_last_day(table)}. {warning}"
    ).rstrip()


def when_its_mail_comes(reader: Player | None) -> str:
    if reader and (warning := mail_warning(reader)):
        return warning
    if reader and reader.digest_hour is not None:
        return "Your turns come with your digest."
    if reader and not reader.gets_receipts:
        return "Its first mail comes with your first turn."
    if reader and reader.quiet_until():
        return "Its first mail comes when your quiet hours end."
    return "Its first mail is on its way."


def send_invitation(invitation: Invitation, to: str = "", *, at_once: bool = False) -> None:
    table, guest = invitation.table, Player.objects.with_address(invitation.address)
    game, host = find_game(table.rules), table.host
    known_as = host.name if invitation.called else f"{host} ({host.email})"
    parts: list[Part] = [
        f"{known_as} has saved you a seat: {terms_of(table)}.",
        game.blurb,
        *INVITATION_REPLIES,
        "You get a mail with the board on each of your turns, and reply with a line or two. The first one teaches "
        f"the game. The seat is yours until {_last_day(table)}.",
        Link("Read the rules", link("rules", game.slug)),
    ]
    if guest is None:
        parts += the_club().welcome_paragraphs
        parts.append("If you decline, we will never write to you again.")
    subject = f"{host} invites you to play {game.title}"
    to = to or (guest.email if guest else invitation.address)
    queue_memo(
        Memo(
            to=to,
            kind="invitation",
            subject=subject,
            headline=f"{subject}.",
            parts=parts,
            reply_token=invitation.token,
            cover_of=game.slug,
        ),
        topic=_topic_of(invitation),
        at_once=at_once,
    )


def send_invitation_again(invitation: Invitation) -> None:
    """With its new token."""
    drop_invitation(invitation)
    send_invitation(invitation, at_once=True)


def drop_invitation(invitation: Invitation) -> bool:
    """Whether its letter had yet to leave, as in quiet hours. It will not now."""
    return drop_unsent(_topic_of(invitation))


def take_invitation_back(invitation: Invitation, why: str) -> None:
    if drop_invitation(invitation):
        return  # they never heard of it
    table, guest = invitation.table, Player.objects.with_address(invitation.address)
    subject = f"Your invitation to play {title_of(table.rules)} has ended"
    host = table.host.name if table.host.is_active else "A former player"
    parts: list[Part] = [f"{host} had saved you a seat at {table}. {why}", "You need not answer."]
    if guest:
        _tell(guest, subject, *parts, Reply("Find a table with an open seat", "tables"))
    else:
        address, token = invitation.address, invitation.token
        queue_memo(
            Memo(to=address, kind="notice", subject=subject, headline=f"{subject}.", parts=parts, reply_token=token)
        )


def _topic_of(invitation: Invitation) -> str:
    return f"invitation:{invitation.pk}"


def tell_host_of_free_seat(table: Table, what_happened: str) -> None:
    computer = [] if table.is_rated else [Reply("Seat a computer player", f"fill {table.pk} bot")]
    _tell(
        table.host,
        f"A seat is free at {table}",
        f"{what_happened}. To ask someone else, reply “fill {table.pk}” and their name or address.",
        *computer,
        Reply("Open the seat to any player", f"fill {table.pk} open"),
        Reply("Call the game off", f"leave {table.pk}"),
        Link("Or do it on the web", link("table", table.pk)),
    )


def tell_host_of_reopened_seat(table: Table, guest: Player) -> None:
    _tell(
        table.host,
        f"{guest} has left {table}",
        f"The seat is open to any player again. {progress_of(table)}",
        Link("See the table", link("table", table.pk)),
    )


def tell_of_closing(table: Table, player: Player, why: str) -> None:
    _tell(player, f"The game at {table} is off", why)


def _tell(player: Player, subject: str, *parts: Part) -> None:
    write_to(player, Memo(to="", kind="notice", subject=subject, headline=f"{subject}.", parts=list(parts)))
