"""The words that mean the same in every game."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class CommonWord:
    usage: str
    summary: str


COMMON_WORDS = (
    CommonWord("done", "End the turn, accepting the default for anything left open."),
    CommonWord("hold", "Keep the turn open although nothing is left to choose."),
    CommonWord("undo", "Take back the last order of an open turn, if nothing was drawn since."),
    CommonWord("take back", "Ask to undo your last finished turn. Those whom it concerns send “allow take back”."),
    CommonWord("preview", "Show what the orders in this mail would do, without playing them."),
    CommonWord("ORDER else ORDER", "Play the second order if the first is not legal."),
    CommonWord("next", "Queue the orders below it for your coming turn. They run only if all are legal then."),
    CommonWord("next cancel", "Clear the queue."),
    CommonWord("say TEXT", "Tell the table something. It travels with everyone's next mail."),
    CommonWord("say to NAME: TEXT", "Tell one player."),
    CommonWord("note TEXT", "Keep a private note, shown on your own turns."),
    CommonWord("hint", "Ask what the computer player would do, where the table allows it."),
    CommonWord("status", "Get your turn's mail again."),
    CommonWord("board", "Get the whole table. “board NAME” brings one player's part."),
    CommonWord("log", "Get every move of the last few rounds."),
    CommonWord("unseen", "Get what is still in the piles, as far as anyone could count it."),
    CommonWord("rules", "Get the rules. “rules WORD” brings just the part about that."),
    CommonWord("help", "Get examples that fit your turn, and this list."),
    CommonWord("away until DATE", "Stop your clocks in all your games. “away off” ends that early."),
    CommonWord("nudge", "Prod whoever the game is waiting for, once a day."),
    CommonWord("pause", "Propose or agree to stop all clocks. Anyone's “resume” starts them again."),
    CommonWord("end game", "Propose or agree to end now, by the scores as they stand. “play on” says no."),
    CommonWord("review", "After the game, see the three turns in which the computer would have gained most over you."),
    CommonWord("rematch", "After the game, invite the same players to another."),
    CommonWord("resign", "Leave the game. You are asked to confirm."),
)

REQUESTS = ("help", "rules", "status", "hint", "resign")
"""They change nothing, and the answer carries what they ask for."""

DETAIL_REQUESTS = ("board", "log", "unseen", "review")
"""What a turn mail leaves out. They are requests unless the game has a verb of that name."""

TAKE_BACK, ALLOW_TAKE_BACK = "take back", "allow take back"

_TABLE_WORDS = ("pause", "resume", "end game", "play on", "rematch", "away off", TAKE_BACK, ALLOW_TAKE_BACK)

NUDGE = "nudge"
"""A table order unless the game has a verb of that name."""

TABLE_ORDER = re.compile(
    "|".join([*_TABLE_WORDS, NUDGE, "stop", "unsubscribe", "away", "away (until|till?|for) .{1,40}"])
)

LONE_WORDS = (*REQUESTS, *_TABLE_WORDS, "done", "hold", "undo", "preview", "next", "next cancel", "resign confirm")
