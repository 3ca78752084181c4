import pytest

from pbem.engine import (
    TieBreak,
    counted,
    deciding_tie_break,
    listed,
    ordinal,
    sentence,
    short_names,
    standings_by,
    tallied,
    who,
)
from pbem.engine.contract.umpire import with_names


def test_counts_and_lists():
    assert [counted(0, "coin"), counted(1, "coin"), counted(2, "bench", "benches")] == [
        "0 coins",
        "1 coin",
        "2 benches",
    ]
    assert [listed([]), listed([1]), listed("abc", "or")] == ["nothing", "1", "a, b or c"]
    assert tallied(["Farm", "Mine", "Farm"]) == "2 × Farm and Mine"
    assert sentence("take B4") == "Take B4."


@pytest.mark.parametrize("written", ["1st", "2nd", "3rd", "4th", "11th", "12th", "13th", "21st", "112th"])
def test_ordinals(written):
    assert ordinal(int(written[:-2])) == written


def test_a_name_is_shortened_to_a_whole_word_or_initials_and_stays_distinct():
    names = ["Ada (bot)", "Cy", "Maximiliana Brown", "Ben Old", "Cy Young-Smith"]

    assert short_names(names) == ["Ada", "Cy2", "M.B.", "Ben Old", "Cy5"]
    assert short_names(["Ida Dahl", "Ann Lee", "Ann Smith", "Ida Braun"]) == ["Ida D", "Ann Lee", "Ann S", "Ida B"]


def test_ties_are_broken_in_order_and_what_is_left_is_shared():
    trees, coins = TieBreak("trees", [1, 1, 1, 0]), TieBreak("coins", [3, 5, 5, 9])

    standings = standings_by([7, 7, 7, 7], [trees, coins])

    assert [(one.seat, one.place) for one in standings] == [(1, 1), (2, 1), (0, 3), (3, 4)]
    assert [deciding_tie_break([trees, coins], 1, rival) for rival in (0, 2, 3)] == [coins, None, trees]


def test_the_first_to_resign_comes_last_whatever_the_score():
    assert [(one.seat, one.score) for one in standings_by([9, 1, 5], resigned=[0, 2])] == [(1, 1), (2, 5), (0, 9)]


def test_a_seat_number_of_two_digits_gets_its_name():
    names = [f"Player{letter}" for letter in "ABCDEFGHIJKL"]

    assert (
        with_names(f"{who(10)} sent “give to seat 12” on seat 13", names) == "PlayerK sent “give to PlayerL” on seat 13"
    )
