import pytest

from pbem.engine import Command, Skip
from pbem.engine.language.choices import next_question


def command(**fields):
    return Command(verb="shake", label="Shake", summary="Shake the tree.", effect=lambda *_: None, **fields)


def test_an_order_that_is_its_verb_alone_needs_no_usage_example_or_dialogue():
    bare = command()

    order = next_question(bare, None, [])

    assert (bare.usage, bare.example) == ("shake", "shake")
    assert (order.text, list(order.choices)) == ("shake", [])


def test_a_usage_and_an_example_that_are_given_stand():
    full = command(usage="shake [hard]", example="shake hard")

    assert (full.usage, full.example) == ("shake [hard]", "shake hard")


@pytest.mark.parametrize(("is_offered", "labels"), [(True, ["Gently", "Hard"]), (False, [])])
def test_the_form_asks_about_a_keyword_only_where_it_is_offered(is_offered, labels):
    def dialogue(view, ask):
        return ask.maybe("How?", "hard", label="Hard", skip=Skip("Gently"), offered=lambda: is_offered)

    order = next_question(command(dialogue=dialogue), None, [])

    assert [choice.label for choice in order.choices] == labels
