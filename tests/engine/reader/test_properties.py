"""What must hold for the plain words of every game, tried on positions from seeded games."""

import re
from contextlib import suppress
from random import Random

import pytest

from pbem.engine.contract.chance import Chance
from pbem.engine.contract.umpire import with_names
from pbem.engine.language.message import Refusal, Refused
from pbem.engine.language.message_reader import read_message
from pbem.engine.play.submitting import submit
from pbem.engine.reader.patterns import Gap, _spelled_out
from pbem.engine.reader.understanding import explained, understand
from tests.games.sampling import GAMES, NAMES, playthrough, setups_of

QUESTIONS = (
    "Should I {}?", "can I {}?", "Is it legal to {}?", "What happens if I {}?", "why would I {}", "{}?",
    "Do I have to {}", "How do I {}", "Would it be wise to {}, do you think?", "Did you {}?", "shall we {}",
)  # fmt: skip
NEGATIONS = (
    "Don't {}", "do not {}", "I won't {}", "I'm not going to {}", "I can't {}", "Never {}", "I didn't {}",
    "I'd rather not {}", "No way will I {}", "I don't want to {}", "Please don't {}", "I have decided not to {}",
    "I refuse to {}", "No need to {}",
)  # fmt: skip
MUSINGS = (
    "Maybe I'll {}", "I might {}", "I could {}, I suppose", "I was going to {}", "Last time I tried to {}",
    "Ben will {}", "Ben, you should {}", "If I were you I would {}", "I wish I could {}", "Remind me to {}",
    "I'll {} tomorrow", "My sister says {}", "I'm tempted to {}",
)  # fmt: skip
ECHOES = ("Understood: “{}”", "You wrote: “{}”", "Did you mean “{}”?", "For that, send “{}”", "| {}", "> {}")


def sample(game, count, *, skilled=False):
    """Each mail of a three-seat game, or the nearest size, with the table's names."""
    if game.phrasebook is None:
        pytest.skip("This game has no plain words.")
    setup = min((one for one in setups_of(game) if not one.options), key=lambda one: abs(one.players - 3))
    names = NAMES[: setup.players]
    for mail in playthrough(setup, skilled=skilled).sample(count):
        yield mail, ["Zed" if seat == mail.seat else name for seat, name in enumerate(names)]


def result(match, seat, text, names):
    """The message, or the refusal, as the service would have it."""
    try:
        message = understand(match, seat, text, names=names)
    except Refused as refused:
        return refused.refusal
    try:
        submit(match.copy(), seat, message)
    except Refused as refused:
        return explained(refused, match, seat, text, names=names).refusal
    return message


def moves(match, seat, text, names):
    with suppress(Refused):
        outcome = submit(match.copy(), seat, understand(match, seat, text, names=names))
        return outcome.played + (outcome.queued or [])
    return []


def wordings(mail, names, random):
    """The mail's orders as they are, and with each verb that the game has for them."""
    rules = mail.before.rules
    orders = [order for order in mail.outcome.played if order.split()[0] in rules.commands]
    found = [rules.reply_example(mail.before.view(mail.seat)), *orders[:2]]
    for verb, _, rest in (order.partition(" ") for order in orders[:2]):
        sources = [one.verbs for one in rules.phrasebook.phrasings if one.order.split()[0] == verb]
        verbs = [words for source in sources for text in source.split("|") for words in _spelled_out(text)]
        verbs = [words for words in verbs if words and not any(isinstance(word, Gap) for word in words)]
        for words in random.sample(verbs, min(2, len(verbs))):
            found.append(" ".join([*(random.choice(sorted(word)) for word in words), rest]))
    return [with_names(text, names) for text in found if text]


@pytest.mark.parametrize("game", GAMES)
def test_every_exact_order_means_what_it_did_with_or_without_a_letter_round_it(game):
    for mail, names in sample(game, 30):
        exact = read_message(mail.before.rules, mail.before.view(mail.seat), mail.text, names=names)
        letter = f"Hello all,\n\n{mail.text}\n\nBest wishes,\nZed\nRoom G4, 12 Mill Road\nBirmingham B3 2ZZ"

        for text in (mail.text, letter):
            message = understand(mail.before, mail.seat, text, names=names)
            assert (message.now.lines, message.is_in_plain_words) == (exact.now.lines, False), text


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "footer",
    [
        "This email and any attachments are confidential. If you have received it in error, please tell the sender; "
        "you must not copy, keep, use or take any action on it.\nRegistered office: 12 Market Street, Green Park.",
        "DISCLAIMER: we take care to scan for viruses, but accept no liability for any damage.",
        "If you are not the intended recipient, do not use, keep or pass on this message.",
        "zebra " * 400,
    ],
    ids=["confidential", "disclaimer", "recipient", "endless"],
)
def test_an_employers_footer_stops_no_exact_order(game, footer):
    for mail, names in sample(game, 3):
        exact = read_message(mail.before.rules, mail.before.view(mail.seat), mail.text, names=names)

        message = understand(mail.before, mail.seat, f"{mail.text}\n\n{footer}", names=names)

        assert message.now.lines == exact.now.lines


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("positions", [2, pytest.param(10, marks=pytest.mark.slow)])
def test_no_question_negation_musing_or_echo_is_played(game, positions):
    random, playable = Random(1), 0
    for mail, names in sample(game, positions):
        for words in wordings(mail, names, random):
            playable += bool(moves(mail.before, mail.seat, words, names))
            for frames in (QUESTIONS, NEGATIONS, MUSINGS, ECHOES):
                text = random.choice(frames).format(words)
                is_a_refusal_to_bid = set(moves(mail.before, mail.seat, text, names)) <= {"bid 0", "offer 0"}
                assert is_a_refusal_to_bid if frames is NEGATIONS else not moves(mail.before, mail.seat, text, names), (
                    text
                )
    assert playable > 1.5 * positions


@pytest.mark.parametrize("game", GAMES)
def test_reading_depends_on_the_seats_view_alone(game):
    random = Random(2)
    for mail, names in sample(game, 6):
        redealt = mail.before.copy()
        redealt.rules.redeal(redealt.state, mail.seat, Chance("another deal"))
        redealt.seed = "another seed"
        plain = wordings(mail, names, random)
        for text in (*(f"I'll {words} please" for words in plain[-2:]), "Hi! " + ", then ".join(plain[1:])):
            assert reading(mail.before, mail.seat, text, names) == reading(redealt, mail.seat, text, names), text


def reading(match, seat, text, names):
    try:
        message = understand(match, seat, text, names=names)
    except Refused as refused:
        return refused.refusal
    return message.now.lines, message.read_as, message.ignored


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("positions", "least_offers"), [(3, 1), pytest.param(12, 6, marks=pytest.mark.slow)])
def test_whatever_a_refusal_offers_is_legal(game, positions, least_offers):
    random, offers = Random(3), 0
    for mail, names in sample(game, positions):
        words = with_names(mail.text, names).replace("\n", " ; ").split()
        shortened = [word for word in words if random.random() < 0.8]
        for text in (" ".join(shortened), " ".join([*words, ";", *words[:3]]), " ".join([*words[:2], "zesty"])):
            refusal = result(mail.before, mail.seat, text, names)
            for offer in filter(None, [*getattr(refusal, "readings", ()), getattr(refusal, "mended", None)]):
                offers += 1
                message = understand(mail.before, mail.seat, with_names(offer.orders, names), names=names)
                message.preview = True
                assert submit(mail.before, mail.seat, message).refusal is None
                assert not message.is_in_plain_words
            assert len(getattr(refusal, "readings", ())) <= 3
    assert offers >= least_offers


@pytest.mark.parametrize("game", GAMES)
def test_a_mails_own_words_are_read(game):
    """A button's label may leave out a choice that its orders make. Then it is asked about, but never unreadable."""
    for mail, names in sample(game, 6):
        rules, view = mail.before.rules, mail.before.view(mail.seat)
        example = with_names(rules.reply_example(view), names)
        assert moves(mail.before, mail.seat, example, names), example
        assert not re.search(r"\b(\d[cwi]|days|faction|buy take)\b", example), "It should not look like a raw order."
        for move in rules.plain_moves(view):
            label = with_names(move.explanation, names)
            answer = result(mail.before, mail.seat, label, names)
            is_asked_about = isinstance(answer, Refusal) and (answer.readings or answer.legal)
            assert is_asked_about or moves(mail.before, mail.seat, label, names), label
