"""Going back to an earlier position, for an admin or for a player who takes a turn back. The game must be locked."""

from dataclasses import replace

from django.utils import timezone

from pbem.engine.contract.chance import commitment, new_seed
from pbem.engine.contract.rules import AnyRules
from pbem.engine.contract.umpire import Entry, who
from pbem.engine.play.events import Replaced, Rewound
from pbem.engine.play.match import Match
from pbem.engine.play.record import replay
from pbem.engine.play.routines import waking_all
from pbem.engine.play.submitting import Happening, impose
from pbem.tables.clocks import turn_clock
from pbem.tables.models import Digest, Game, Submission
from pbem.tables.moves.changes import Announcement, Change
from pbem.tables.moves.matches import events_of
from pbem.tables.moves.standing import standing_after
from pbem.tables.moves.storing import store_moves
from pbem.tables.seats.tokens import retire_reply_tokens

_MOST_LINES_RECALLED = 40
_ROUTINE_ENDED = "As the game went back, your turns are no longer played for you."


def rewind(game: Game, rules: AnyRules, kept: int, news: Announcement, *, asked_by: int | None = None) -> Change:
    """Go on from the first `kept` events. What nobody has seen is shuffled again, under a new seed."""
    events, event = events_of(game), Rewound(kept, new_seed(), asked_by)
    match = replay(rules, game.seed, [*events, event])
    first_undone = game.moves.filter(event__isnull=False)[kept]
    entries = [Entry(news.text, headline=True), *_what_was_seen(game, first_undone.number - 1)]
    happenings = [Happening(event, [*entries, note_of_reshuffle(event)]), *end_routines(match)]
    for seat in sorted({later.seat for later in events[kept:] if isinstance(later, Replaced)}):
        happenings += impose(match, Replaced(seat)).happenings  # or the old player's standing orders would be back
    _void_open_turns(game)
    _void_earlier_mails(game)
    return replace(store_moves(game, match, happenings), announcement=news)


def note_of_reshuffle(event: Rewound) -> Entry:
    return Entry(f"All that was unseen is shuffled again. Its new fingerprint is {commitment(event.seed)}.")


def end_routines(match: Match) -> list[Happening]:
    return [Happening(woken, match.apply(woken)) for woken in waking_all(match, _ROUTINE_ENDED)]


def _what_was_seen(game: Game, to_move: int) -> list[Entry]:
    seen = [entry for move in standing_after(game, to_move) for entry in move.log()]
    recalled = [
        Entry(f"Taken back: {entry.text.replace('Taken back: ', 'the undoing of ')}", entry.only_for)
        for entry in seen[-_MOST_LINES_RECALLED:]
    ]
    if len(seen) > len(recalled):
        recalled.insert(0, Entry(f"{len(seen) - len(recalled)} earlier lines of the log are taken back too."))
    names = ", ".join(who(seat) for seat in sorted({e.only_for for e in seen if e.only_for is not None}))
    privately = f", and {names} had been told things in private" if names else ""
    return [*recalled, Entry(f"Everyone has seen what those moves turned up{privately}.")]


def _void_open_turns(game: Game) -> None:
    """Even a turn that the game returns to is a new one."""
    for seat in game.seats.all():
        if turn := seat.open_turn():
            turn_clock.stop(game, turn)
            turn.closed_at, turn.is_owed = timezone.now(), False
            turn.save()
        seat.turns.update(last_move_known=game.last_move)


def _void_earlier_mails(game: Game) -> None:
    """A closed turn's mail still takes `next`, which would play orders meant for a position that is gone."""
    explanation = f"{game} was rewound after that mail was sent. Please reply to a newer one, or use your seat's page."
    for seat in game.seats.all():
        retire_reply_tokens(seat, explanation)
        seat.save(update_fields=["reply_token"])
    for digest in Digest.objects.filter(turns__seat__game=game).distinct():
        digest.turns.remove(*digest.turns.filter(seat__game=game))
    game.submissions.filter(state=Submission.State.HELD).update(state=Submission.State.DISCARDED)
