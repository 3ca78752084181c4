"""Counting the mails of a whole game that four people play by mail, each sending what the computer player would."""

from collections import Counter

from tests.mails import reply_to


def count_a_game(club, rules, seed="club"):
    """How often a person was asked, and the mails of each kind."""
    before, asked = len(club.mails), 0
    game = club.start("Ann", "Ben", "Cy", "Di", game=rules, seed=seed)
    while turns := game.owed_turns():
        letter = club.last("turn", to=turns[0].seat.player.email)
        club.deliver(reply_to(letter, club.suggestion(letter)))
        club.work()
        asked += 1
    return asked, Counter(mail.kind for mail in club.mails[before:])
