"""Starting a table again after the club went back to an older backup, and lost what was played since.

The position is the backup's. But its players have seen what came next, and believe that they have moved on.
"""

from dataclasses import replace
from datetime import datetime

from django.db import transaction

from pbem.club.current import in_club_time
from pbem.engine.contract.chance import new_seed
from pbem.engine.contract.umpire import Entry
from pbem.engine.play.events import Rewound
from pbem.engine.play.submitting import Happening
from pbem.tables.clocks import turn_clock
from pbem.tables.models import Game, Submission
from pbem.tables.moves.changes import Announcement
from pbem.tables.moves.matches import load_match, lock_game
from pbem.tables.moves.notices import tell_players
from pbem.tables.moves.storing import store_moves
from pbem.tables.moves.submissions import close_submission
from pbem.tables.seats import rewinding

_REASON = "The club's data had to be restored from a backup."
_IN_THE_LOG = "The game goes on from a backup, and any later moves are lost."


@transaction.atomic
def restart_table(game_id: int, backup_made_at: datetime) -> None:
    """Open turns keep their reply addresses, as the mails that gave them out show this very position.

    Raises GameHalted.
    """
    game = lock_game(game_id)
    if game.status == Game.Status.FINISHED:
        return
    match = load_match(game)
    what = f"Went on from move {game.last_move}, as it stood in a backup."
    game.rulings.create(act="rewind", what=what, reason=_REASON, after_move=game.last_move)
    for deadline in game.submissions.filter(source=Submission.Source.DEADLINE, handled_at=None):
        close_submission(deadline, Submission.State.DISCARDED)

    event = Rewound(kept=game.moves.filter(event__isnull=False).count(), seed=new_seed())
    match.apply(event)
    reshuffled = Happening(event, [Entry(_IN_THE_LOG, headline=True), rewinding.note_of_reshuffle(event)])
    change = store_moves(game, match, [reshuffled, *rewinding.end_routines(match)])

    owed = game.owed_turns()
    for turn in owed:
        turn_clock.start_afresh(game, turn, awaits_mail=True)
    news = Announcement("restored from a backup", _explanation(game, backup_made_at), is_new_start=True)
    tell_players(game, replace(change, announcement=news, asked=owed if game.status == Game.Status.RUNNING else []))


def _explanation(game: Game, backup_made_at: datetime) -> str:
    paused = " The game is paused." if game.status == Game.Status.PAUSED else ""
    return (
        f"Sorry: the club had to go back to its backup of {in_club_time(backup_made_at)}, so any move made since must "
        "be made again. Queued and sealed orders are void, clocks start afresh, and what is hidden is reshuffled."
        f"{paused}"
    )
