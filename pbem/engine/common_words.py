"""The words that mean the same in every game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CommonWord:
    usage: str
    summary: str


COMMON_WORDS = (
    CommonWord("done", "End the turn, accepting the default for anything left open."),
    CommonWord("hold", "Keep the turn open although nothing is left to choose."),
    CommonWord("undo", "Take back the last order of an open turn, if nothing was drawn since."),
    CommonWord("preview", "Show what the orders in this mail would do, without playing them."),
    CommonWord("ORDER else ORDER", "Play the second order if the first is not legal."),
    CommonWord("next", "Queue the orders below it for your coming turn. They run only if all are legal then."),
    CommonWord("next cancel", "Clear the queue."),
    CommonWord("say TEXT", "Tell the table something. It travels with everyone's next mail."),
    CommonWord("note TEXT", "Keep a private note, shown on your own turns."),
    CommonWord("hint", "Ask what the computer player would do, where the table allows it."),
    CommonWord("status", "Get the board again."),
    CommonWord("rules", "Get the rules."),
    CommonWord("help", "Get this list."),
    CommonWord("resign", "Leave the game. You are asked to confirm."),
)

REQUESTS = ("help", "rules", "status", "hint", "resign")
"""They change nothing, and the answer carries what they ask for."""

LONE_WORDS = (*REQUESTS, "done", "hold", "undo", "preview", "next", "next cancel", "resign confirm")
