"""Which answers a player who has turned receipts off does without."""

from pbem.tables.models import Submission
from pbem.tables.moves.report import load_report


def is_spared(submission: Submission) -> bool:
    """Only an answer that would say no more than “done”."""
    seat = submission.seat
    if seat.player is None or seat.player.gets_receipts or submission.state != Submission.State.ACCEPTED:
        return False
    report = load_report(submission.report)
    if not report.is_as_written or any(line in submission.cut_text for line in report.ignored):
        return False  # what was passed over in a signature may have been meant as an order
    if seat.turns.filter(closed_at=None, is_owed=True).exists():
        return False  # the answer is their turn mail
    log = (entry for move in submission.moves.all() for entry in move.log())
    return not any(entry.urgent and entry.only_for == seat.index for entry in log)
