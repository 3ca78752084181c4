"""Records by mail. They are written when they are sent, so the outbox keeps no name or figure of anybody."""

from typing import Any

from pbem.club.current import the_club
from pbem.engine.contract.wording import counted
from pbem.engine.render.png import to_png
from pbem.outbox.addresses import link, mailto
from pbem.outbox.composers import Draft, composer
from pbem.outbox.models import Letter
from pbem.players.models import Address, Player
from pbem.stats.club_records import ClubRecords
from pbem.stats.member_record import HeadToHead, MemberRecord
from pbem.tables.titles import title_of

_MOST_RIVALS, _MOST_SIZES, _MOST_SCORES = 3, 3, 3


@composer("stats.member")
def _write_member_record(letter: Letter) -> Draft | None:
    """Its details are the reader's `address` and the record's `player`, both by number."""
    address = _address_of(letter)
    player = Player.objects.filter(pk=letter.details["player"], is_active=True).first()
    if address is None or player is None:
        return None
    record = MemberRecord(player, address.player)
    rated = next((one for one in record.by_game if one.chart), None)
    favourite = next((one for one in record.by_game if one.with_people.games and one.is_installed), None)
    context = {
        "headline": _headline(record),
        "lead": _lead(record),
        "record": record,
        "rated": rated,
        "rivals": _rivals(record),
        "favourite": favourite,
        "page": link("player", player.pk) if record.by_game else "",
    }
    subject = "Your record" if record.is_own else f"The record of {record.member.name}"
    pictures = [to_png(rated.chart.picture())] if rated and rated.chart and address.player.wants_pictures else []
    return _draft(letter, address, subject, "member_record", context, pictures)


def _headline(record: MemberRecord) -> str:
    who, tally = "You have" if record.is_own else f"{record.member.name} has", record.overall
    if not tally.games:
        return f"{who} {'only practised so far' if record.by_game else 'not finished a game yet'}."
    if not tally.wins:
        return f"{who} finished {counted(tally.games, 'game')}."
    return f"{who} won {tally.wins} of {counted(tally.games, 'game')}."


def _lead(record: MemberRecord) -> str:
    sentences = ["A record begins with the first finished game."] if not record.by_game else []
    if record.time_to_answer:
        who = "You usually answer" if record.is_own else "They usually answer"
        sentences.append(f"{who} in about {record.time_to_answer}.")
    if record.longest_run > 1:
        sentences.append(f"{'Your' if record.is_own else 'Their'} best run is {record.longest_run} wins in a row.")
    return " ".join(sentences)


def _rivals(record: MemberRecord) -> list[HeadToHead]:
    """The reader comes first."""
    return sorted(record.head_to_head, key=lambda row: row != record.against_viewer)[:_MOST_RIVALS]


@composer("stats.club")
def _write_club_records(letter: Letter) -> Draft | None:
    """Its details are the reader's `address`, by number, and the game's `rules`."""
    address, rules = _address_of(letter), letter.details["rules"]
    if address is None:
        return None
    records, subject = ClubRecords(rules, address.player), f"The club's records at {title_of(rules)}"
    lead = f"From {counted(records.games, 'game')} among {records.players} players."
    context = {
        "headline": f"{subject}.",
        "lead": lead if records.games else "No game between people has finished yet.",
        "feats": records.feats(),
        "sizes": records.by_size()[:_MOST_SIZES],
        "most_scores": _MOST_SCORES,
        "page": link("game-records", rules),
    }
    return _draft(letter, address, subject, "club_records", context, [])


def _address_of(letter: Letter) -> Address | None:
    return Address.objects.filter(pk=letter.details["address"]).select_related("player").first()


def _draft(
    letter: Letter, address: Address, subject: str, template: str, context: dict[str, Any], pictures: list[bytes]
) -> Draft:
    subject, token = f"{the_club()}: {subject} (letter {letter.pk})", address.player.reply_token
    return Draft(
        to=address.email,
        kind="receipt",
        subject=subject,
        template=template,
        context=context | {"counted": counted, "mailto": lambda words: mailto(token, "stats", words)},
        reply_token=token,
        pictures=pictures,
        is_requested=True,
    )
