import json

import pytest

from pbem.club.current import change_club
from pbem.inbox.transport.shared_mailbox import is_for_us
from pbem.members.correspondence import write_to_everyone
from pbem.members.standing import shut_out
from pbem.outbox.delivery import stop_mail
from pbem.outbox.models import Letter
from pbem.players.privacy import close_account, data_of
from tests.mails import MAIN_ADDRESS, address, as_bytes, compose
from tests.members.conftest import browser_of, hidden, member

WRITE = "/admin/members/member/write/"
QUESTION = "Could my <b>sister</b> come along next season?"
MESSAGES = [
    f"Hello,\n{QUESTION}\nThanks, Ann",
    "I think that Ben has been rude to me lately.",
    "When does the next league start?",
    "I will be moving house in March and may be slow.",
    "Is there a club evening on Tuesday?",
]
MOVES = [
    "take best",
    "I would like to take the best money please",
    "buy T21 with B2 B4",
    "Take the blue 4 and the green 1.",
]


def passed_on(club):
    return [mail for mail in club.mails if mail.kind == "message"]


def test_a_host_mails_everyone_after_a_preview_and_replies_reach_the_hosts(club, host):
    member("Ann")
    stop_mail(member("Quiet").email)
    shut_out(member("Gone"), "Rudeness.", until=None)
    club.work()

    preview = host.post(WRITE, {"subject": "Summer\nparty", "text": "Come <all>!\r\n\r\nBring cake."})
    assert "It goes to 2 members" in preview.text
    assert club.work() == []
    host.post(WRITE, {"subject": hidden(preview, "subject"), "text": hidden(preview, "text"), "send": ""})

    assert [(mail.to, mail["Subject"]) for mail in club.work()] == [
        (address(n), "Summer party") for n in ("Hal", "Ann")
    ]
    assert "Come &lt;all&gt;!</p>" in club.last().html
    club.reply(club.last(), "Lovely!")
    assert "| Lovely!" in club.last("message", "Hal").words


def test_the_preview_says_how_many_mails_the_cap_will_hold_back(club, host, settings):
    settings.PBEM_DAILY_MAIL_CAP = 10
    for number in range(8):
        member(f"Ann {number}")

    assert "so 2 will wait" in host.get(WRITE).text
    host.post(WRITE, {"subject": "Party", "text": "Come.", "send": ""})
    assert len(club.work()) == 9 - 2


def test_a_members_own_words_reach_the_host_whose_answer_comes_back(club, hal):
    member("Ann")

    assert "gone to the hosts" in club.write("Ann", MESSAGES[0]).words
    message = club.last("message", "Hal")
    assert QUESTION in message.words
    assert "can be forged" in message.words
    assert "gone to Ann" in club.reply(message, "Of course.\nnew granada bot").words

    answer = club.last("message", "Ann")
    assert "Of course." in answer.words
    assert hal.email not in answer.text
    assert not hal.hosted_tables.exists()
    club.reply(answer, "Thanks!")
    assert "forged" not in club.last("message", "Hal").words


@pytest.mark.slow
def test_a_move_or_a_slip_is_not_shown_to_a_host_unless_its_sender_says_so(club, hal):
    club.start("Ann", "Hal")

    for text in (*MOVES, "tabels", "my gmaes"):
        refusal = club.write("Ann", text)
        assert (refusal.kind, passed_on(club)) == ("refusal", []), text
    assert "Pass it on to the club's hosts: reply “host: my gmaes”" in refusal.words
    for text in MESSAGES:
        assert "gone to the hosts" in club.write("Ann", text).words, text
    assert "5 messages a day" in club.write("Ann", "host: And one more").words
    club.reply(next(mail for mail in club.mails if mail.to == address("Ann")), f"To the host: {hal.reply_token} is odd")
    assert "| [token] is odd" in club.last("message").words
    assert len(passed_on(club)) == 6


def test_a_request_is_served_whatever_words_stand_beside_it_and_those_can_be_passed_on(club, hal):
    member("Ann")

    assert "Open tables" in club.write("Ann", "Dear host,\ntables").words
    assert f"hosts: reply “host: {QUESTION}”" in club.write("Ann", QUESTION, subject="Help").words
    assert passed_on(club) == []


def test_a_reply_to_the_hosts_is_held_back_only_if_it_is_surely_a_move(club, hal):
    club.start("Ann", "Hal")
    write_to_everyone(hal, "Dues", "They are due.")
    circular = club.work()[-1]

    assert club.reply(circular, "take best").kind == "refusal"
    assert "gone to the hosts" in club.reply(circular, "I will pay my dues next week.").words


def test_a_question_in_the_subject_alone_reaches_the_host(club, hal):
    member("Ann")

    club.write("Ann", "", subject=QUESTION)

    assert "my &lt;b&gt;sister" in club.last("message", "Hal").html


def test_a_strangers_words_reach_nobody(club, hal):
    assert club.write("Spam", "host: Buy our wonderful dice today").kind == "refusal"
    assert passed_on(club) == []


def test_a_mailbox_gives_up_a_members_prose_only_if_it_is_the_clubs_alone(club):
    member("Ann")
    prose, addressed, strangers = (
        as_bytes(compose(address(name), MAIN_ADDRESS, text))
        for name, text in (("Ann", QUESTION), ("Ann", f"Host: {QUESTION}"), ("Zed", QUESTION))
    )

    assert list(map(is_for_us, (prose, addressed, strangers))) == [False, True, False]
    change_club(has_own_mailbox=True)
    assert list(map(is_for_us, (prose, addressed, strangers))) == [True, True, False]


def test_a_message_from_the_site_is_its_writers_data_and_goes_with_their_account(club, hal):
    ann = member("Ann")
    browser_of(ann).post("/members/", {"message": QUESTION})

    assert QUESTION in club.work()[0].words
    assert QUESTION in json.loads(data_of(ann))["messages_to_hosts"][0]["text"][0]
    close_account(ann)
    assert "sister" not in str(list(Letter.objects.values()))
