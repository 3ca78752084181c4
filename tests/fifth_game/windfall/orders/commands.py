"""The orders `pick` and `shake`."""

from pbem.engine import Ask, Command, Names
from windfall.rules import taking
from windfall.rules.components import Fruit
from windfall.rules.state import State, View


def ask_pick(view: View, ask: Ask) -> Fruit:
    fruits = Names("a fruit such as F3", {fruit.id: fruit for fruit in view.config.components.fruit})
    return ask.one("Which fruit?", fruits, why_not=lambda fruit: taking.why_not_pick(view, fruit), label=str)


PICK = Command(
    verb="pick",
    label="Pick a fruit",
    usage="pick FRUIT",
    summary="Take a fruit from the grass.",
    example="pick F3",
    why_not=taking.why_not_take,
    dialogue=ask_pick,
    effect=taking.pick,
)

SHAKE: Command[State, View, None] = Command(
    verb="shake",
    label="Shake the tree",
    summary="Take an unseen fruit from the tree.",
    why_not=taking.why_not_shake,
    effect=taking.shake,
)
