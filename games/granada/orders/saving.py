"""The standing order `save`, which takes money for several turns."""

from games.granada.orders.vocabulary import GranadaCommand
from games.granada.rules import saving
from games.granada.rules.components import TILE_IDS
from games.granada.rules.saving import MOST_TURNS, Save
from games.granada.rules.view import View
from pbem.engine import Ask, Names, Skip, counted

_ANY = "any tile"
_GOALS = Names(
    "a tile such as T21, or “any tile”", {name: name for name in (*TILE_IDS, _ANY)}, {"anything": _ANY, "a tile": _ANY}
)
_TURNS = Names(
    f"a limit such as “up to 3 turns”, with {MOST_TURNS} at most",
    {f"up to {counted(turns, 'turn')}": turns for turns in range(1, MOST_TURNS + 1)},
    {"up to 1 turns": 1},
)


def _ask_save(view: View, ask: Ask) -> Save | None:
    def why_not(goal: str, *, exactly: bool) -> str | None:
        reason = saving.why_not_save_for(view, None if goal == _ANY else goal, exactly=exactly)
        if reason and goal == _ANY and view.market:
            return f"{reason} Saving for any tile would end at once, so name the tile that you want."
        return reason

    def label(goal: str) -> str:
        offer = view.offer_of(goal)
        return f"{offer.tile}, for {offer.currency} money" if offer else "Any tile"

    if ask.maybe(
        "You are saving already",
        "off",
        label="Stop saving",
        skip=Skip("Save for something else", lambda: saving.why_not_save(view)),
        why_not=lambda: None if view.saving else "You are not saving for anything.",
    ):
        return None
    ask.word("for")
    goal = ask.one(
        "Take money until you can buy what?",
        _GOALS,
        candidates=lambda: [*(offer.tile.id for offer in view.market), _ANY],
        why_not=lambda goal: why_not(goal, exactly=True),
        label=label,
    )
    exactly = ask.maybe(
        "When do you want to be asked again?",
        "exactly",
        label="Once I can pay exactly",
        skip=Skip("Once I can afford it", lambda: why_not(goal, exactly=False)),
    )
    turns = ask.optional(
        "For how long, at most?",
        _TURNS,
        skip=Skip(f"{MOST_TURNS} turns"),
        candidates=lambda: range(2, MOST_TURNS),
        label=lambda turns: counted(turns, "turn"),
    )
    return Save(None if goal == _ANY else goal, exactly, turns or MOST_TURNS)


SAVE = GranadaCommand(
    verb="save",
    label="Save up over several turns",
    usage="save for TILE|any tile [exactly] [up to N turns] | save off",
    summary=f"Have money taken for you, in this turn and up to {MOST_TURNS} in all, until you can buy that tile or it "
    "is gone.",
    example="save for T21 exactly",
    dialogue=_ask_save,
    effect=saving.save,
    standing=True,
)
