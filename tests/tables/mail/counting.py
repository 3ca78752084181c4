"""Counting the mails of a whole game that four people play by mail, each sending what the computer player would."""

from collections import Counter

from tests.mails import reply_to


def count_a_game(club, rules):
    """How often a person was asked, how often the table waited, and the mails of each kind.

    Turns that are open together are one wait, and so are the several mails of one turn.
    """
    before, asked, waits, awaited = len(club.mails), 0, 0, set()
    game = club.start("Ann", "Ben", "Cy", "Di", game=rules)
    while turns := game.owed_turns():
        if awaited.isdisjoint(turns):
            waits, awaited = waits + 1, set(turns)
        letter = club.last("turn", to=turns[0].seat.player.email)
        club.deliver(reply_to(letter, club.suggestion(letter)))
        club.work()
        asked += 1
    return asked, waits, Counter(mail.kind for mail in club.mails[before:])
