"""Word of open seats, for the members who have asked for it."""

from datetime import timedelta

from pbem.lobby.letters import terms_of
from pbem.lobby.models import Invitation, Table
from pbem.outbox.addresses import link
from pbem.outbox.composers import Draft, composer
from pbem.outbox.memos import Link, Memo, Part, Reply, draft_of
from pbem.outbox.models import Letter
from pbem.outbox.queue import count_recent, queue_letter
from pbem.players.blocking import kept_apart_from
from pbem.players.models import Player
from pbem.tables.titles import title_of

TABLES_A_DAY = 3
MOST_READERS = 20  # of one table, so that a large club does not spend its day's mail on one seat


def spread_the_word(table: Table) -> None:
    """Once for each table and reader."""
    invited = table.invitations.filter(state=Invitation.State.SENT).values("address")
    readers = Player.objects.filter(is_active=True, wants_table_news=True).exclude(addresses__email__in=invited)
    readers = readers.exclude(pk=table.host_id).exclude(joined_tables=table).exclude(pk__in=kept_apart_from(table.host))
    for reader in readers.order_by("?")[:MOST_READERS]:
        theirs = f"table-news:{reader.pk}:"
        is_told = Letter.objects.filter(topic=f"{theirs}{table.pk}").exists()
        if not is_told and count_recent(theirs, timedelta(days=1), as_prefix=True) < TABLES_A_DAY:
            queue_letter("lobby.table-news", topic=f"{theirs}{table.pk}", table=table.pk, player=reader.pk)


@composer("lobby.table-news")
def _letter(letter: Letter) -> Draft | None:
    """It may have waited for quiet hours or the cap, so the seat may be gone."""
    table = Table.objects.filter(pk=letter.details["table"], state=Table.State.GATHERING, open_seats__gt=0).first()
    reader = Player.objects.filter(pk=letter.details["player"], is_active=True, wants_table_news=True).first()
    if table is None or reader is None or table.guests.contains(reader):
        return None
    subject = f"{table.host} is looking for players of {title_of(table.rules)}"
    parts: list[Part] = [
        f"Table {table.pk}: {terms_of(table)}. Open seats go to the first who ask.",
        Reply("Take a seat", f"join {table.pk}"),
        Link("Read the rules", link("rules", table.rules)),
        "To hear no more of open tables, reply “table news off”.",
    ]
    return draft_of(
        Memo(
            to=reader.email,
            kind="notice",
            subject=subject,
            headline=f"{subject}.",
            parts=parts,
            reply_token=reader.reply_token,
        )
    )
