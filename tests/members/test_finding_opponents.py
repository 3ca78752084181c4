import json
import re

import pytest

from pbem.club.current import change_club
from pbem.engine.language.message_reader import read_message
from pbem.inbox.language import member_requests
from pbem.inbox.language.request_reader import BadRequest, read_requests, request_in
from pbem.lobby.models import Table
from pbem.players.absence import take_leave
from pbem.players.blocking import block
from pbem.players.models import Block, Player
from pbem.players.preferences import set_listing, set_quiet_hours, set_table_news
from pbem.players.privacy import close_account, data_of
from pbem.tables.admin import repairs
from tests.engine.pebbles import Components, Pebbles, command, draw
from tests.leagues.seasons import started
from tests.mails import address
from tests.members.conftest import ask, browser_of, member, waiting_and_owing
from tests.web.test_every_route import paths

WORDINGS = {
    ("members", None): ["Members", "Who else is here?", "Please send me the member list.", "who can I play with"],
    ("listed", "off"): ["listed off", "Please take me off the members' list."],
    ("listed", "on"): ["Put me back on the member list"],
    ("table news", "on"): ["Tell me about open tables", "let me know when a table opens"],
    ("table news", "off"): ["Stop telling me about open tables.", "Don’t tell me about new games"],
    ("nudge", ""): ["Nudge!", "Can you poke them?"],
    ("nudge", 12): ["nudge game 12"],
    ("nudge", "ann lee"): ["Could you give Ann Lee a nudge, please?", "remind Ann Lee"],
    ("block", "ann lee"): ["I want to block Ann Lee"],
    ("unblock", "ann"): ["Stop blocking Ann"],
}


def test_requests_about_members_are_read_in_plain_words(club):
    member("Ann Lee")

    for meant, lines in WORDINGS.items():
        assert [(it.verb, it.argument) for it in read_requests(lines)[0]] == [meant] * len(lines)
    for prose in (
        "Block the road with a wall",
        "Remind me to bring cake",
        "Members are welcome",
        "Block 4",
        "invite Jo to tea",
    ):
        assert request_in(prose) is None


def test_names_stand_among_the_other_words_of_a_new_game(club):
    for name in ("Ann", "Ann 2", "Ben Strong", "Cy Roe", "Cy Poe", "Public", "Zoë", "Shy One"):
        member(name)
    set_listing(member("Shy One"), "off")

    for line, (guests, computers) in {
        "new granada with ann and zoe 48h": (["Ann", "Zoë"], []),
        "new granada Ann 2, Ben Strong, strong": (["Ann 2", "Ben Strong"], ["strong"]),
        "new granada Ann 2 bots public": (["Ann"], ["bot", "bot"]),
        "Invite Ben and jo@example.org to play Tenby": (["Ben Strong", "jo@example.org"], []),
        "Can I play Tenby with Zoë?": (["Zoë"], []),
        "I would like to start a game of the Gilded Realms with Ann and a bot": (["Ann"], ["bot"]),
        "I'd like to play Granada against the computer": ([], ["bot"]),
        "new tenby shy one": (["Shy One"], []),
    }.items():
        seats = request_in(line).argument.seats
        assert (seats.guests, seats.computers) == (guests, computers), line
    assert read_requests(["I would like to play Tenby with you"])[0] == []
    assert request_in("fill 3 Cy Roe").argument[1].guests == ["Cy Roe"]
    for line, problem in (
        ("play tenby with Cy", "Write Cy Roe or Cy Poe"),
        ("new tenby shy", "not a mail address, a member"),
    ):
        with pytest.raises(BadRequest, match=problem):
            read_requests([line])


def test_the_member_list_has_no_address_and_nobody_who_has_left_it(club, hal):
    club.start("Ben", "Shy")
    ask(club, "Shy", "take me off the member list")
    browser = browser_of(member("Ann"))

    for shown in (club.write("Ann", "members").words, browser.get("/members/").text, browser.get("/records/").text):
        assert "Ben" in shown
        assert "Shy" not in shown
        assert address("Ben") not in shown
    assert "Plays Granada." in club.last().words
    assert request_in(re.search("“(play .*?)”", club.last().words)[1]).argument.seats.guests == ["Ben"]
    assert "Ben" not in club.write("Stranger", "members").words
    assert club.client.get("/members/").status_code == 302


@pytest.mark.slow
def test_an_invitation_by_name_shows_neither_side_the_others_address(club):
    ann, ben, _, di = map(member, ("Ann", "Ben", "Cy", "Di"))
    browser = browser_of(ann)

    browser.post("/new/granada/", {"members": [ben.pk], "friends": "cy", "open": 1, "pace": "3d"})
    page = f"/tables/{Table.objects.get().pk}/"
    browser.post(page, {"friends": "Di"})
    assert [mail.to for mail in club.work()] == [ben.email, address("Cy"), di.email]
    club.reply(club.last("invitation", "Ben"), "decline")
    browser.post(page, {"withdraw": "Cy", "confirmed": ""})

    assert "Ben has declined" in club.last("notice", "Ann").words
    assert "withdrawn" in club.work()[0].words
    hers = [browser.get(page).text, club.write("Ann", "my games").text, data_of(ann).decode()]
    hers += [mail.text for mail in club.mails if mail.to == ann.email]
    assert not any(address(name) in text for text in hers for name in ("Ben", "Cy", "Di"))
    assert not any(ann.email in mail.text for mail in club.mails if mail.to != ann.email)


@pytest.mark.slow
def test_word_of_open_tables_goes_to_those_who_ask_while_the_seat_is_open(club, clock):
    for name in ("Ann", "Ben", "Owl"):
        set_table_news(member(name), "on")
    member("Cy")
    set_quiet_hours(member("Owl"), "11-14")

    ask(club, "Ann", "new granada open")
    (news,) = [mail for mail in club.mails if "is looking for" in mail["Subject"]]
    assert news.to == address("Ben")
    assert "has begun" in club.reply(news, f"join {Table.objects.get().pk}").words
    assert address("Owl") not in [mail.to for mail in club.wait(hours=3)]
    for _ in range(4):
        ask(club, "Cy", "new tenby open")
    assert sum("is looking for" in mail["Subject"] and mail.to == address("Ben") for mail in club.mails) == 3


@pytest.mark.slow
def test_a_block_keeps_off_invitations_talk_nudges_and_company(club):
    game = club.start("Ann", "Ben")
    pest, victim = waiting_and_owing(game)
    turn, theirs = club.last("turn"), club.last(to=pest)
    ask(club, pest, f"new tenby {victim}")

    assert "is blocked" in club.reply(club.reply(turn, f"block {pest}"), "confirm").words

    assert "cannot come" in club.last("notice", pest).words
    assert f"We cannot nudge {victim}" in club.reply(theirs, "say Grr\nnudge").words
    assert "“Grr”" not in club.reply(turn, "status").words + club.client.get(turn.link).text
    assert "“Grr”" in club.client.get(theirs.link).text
    for guest in (victim, address(victim)):
        assert "may not send an invitation" in ask(club, pest, f"new granada {guest}").words
    ask(club, victim, "new granada open")
    assert "No table has" in club.write(pest, "tables").words
    assert "no open seat" in ask(club, pest, f"join {Table.objects.latest('pk').pk}").words
    repairs.cancel(game, by=None, reason="Enough.")
    club.work()
    club.reply(club.last("result", pest), "say boo again")
    assert club.last(to=victim).kind == "result"
    assert "no longer blocked" in ask(club, victim, f"unblock {pest}").words
    assert "We have invited" in ask(club, pest, f"new granada {victim}").words


def test_blocks_are_made_on_the_site_and_are_the_blockers_data_alone(club):
    ann, ben, cy = map(member, ("Ann", "Ben", "Cy"))
    browser = browser_of(ann)

    assert "No member is called" in browser.post("/members/", {"block": "Zed"}).text
    assert "block yourself" in browser.post("/members/", {"block": "Ann"}).text
    for sent in ({"block": "ben"}, {"block": "Cy"}, {"unblock": cy.pk}):
        browser.post("/members/", sent)
    block(cy, ann)

    assert json.loads(data_of(ann))["blocked"] == ["Ben"]
    assert b"Ann" not in data_of(ben)
    close_account(ann)
    assert not Block.objects.exists()


@pytest.mark.slow
def test_a_nudge_reaches_whoever_is_waited_for_once_a_day_and_leaves_the_clock(club, clock):
    game = club.start("Ann", "Ben", pace="7d")
    waiting, owing = waiting_and_owing(game)
    theirs, clock_before = club.last(to=waiting), game.owed_turns()[0].clock_from

    def nudges():
        return [mail for mail in club.mails if "friendly nudge" in mail.words]

    assert "is waiting for you" in club.reply(club.last("turn"), "nudge").words
    assert f"We have nudged {owing}" in club.reply(theirs, "Nudge!").words
    assert "less than a day ago" in club.reply(theirs, f"Please remind {owing}").words
    assert [(mail.to, mail.kind) for mail in nudges()] == [(address(owing), "reminder")]
    club.wait(days=1, seconds=1)
    assert 'value="nudge"' in club.client.get(theirs.link).text
    assert "We have nudged" in club.client.post(theirs.link, {"orders": "nudge"}, follow=True).text
    club.wait(days=1, seconds=1)
    assert "We have nudged" in ask(club, waiting, "nudge").words
    assert len(nudges()) == 3
    assert game.owed_turns()[0].clock_from == clock_before
    club.wait(days=1, seconds=1)
    take_leave(member(owing), "away for 2 days")
    assert "while they are away" in club.reply(theirs, "nudge").words
    assert club.reply(nudges()[-1], "take best").kind == "receipt"


def test_a_nudge_never_undoes_the_move_beside_it_and_is_answered_without_receipts_too(club):
    change_club(sends_receipts=False)
    club.start("Ann", "Ben")
    turn = club.last("turn")

    assert "turn mail is still on its way" in club.reply(turn, "take best\nnudge").words
    assert club.last("turn").to != turn.to
    assert "We have nudged" in club.reply(turn, "nudge").words


def test_a_game_keeps_an_order_of_its_own_that_reads_like_a_request_about_members(club, monkeypatch):
    class Nudging(Pebbles):
        def declare_commands(self):
            return [command("nudge", lambda view, ask: None, draw)]

    terms = {"players": 2, "options": {}, "components": Components(), "version": 1}
    own, common = (read_message(game(**terms), None, "nudge") for game in (Nudging, Pebbles))
    assert (own.has_moves, own.table_orders, common.table_orders) == (True, [], ["nudge"])

    monkeypatch.setitem(member_requests._FIXED, ("members", None), "take best")
    club.start("Ann", "Ben")
    turn = club.last("turn")
    club.reply(turn, "take best")
    assert club.last("turn").to != turn.to


@pytest.mark.slow
def test_a_nudge_does_not_tell_who_has_yet_to_answer_an_anonymous_step(club):
    game = club.start("Ann", "Ben", "Cy", game="grinivil")
    club.reply(club.last("turn"), "auction bid 10")
    asked = club.last("turn")
    club.reply(asked, "bid 0")
    (slowest,) = game.owed_turns()

    for text in ("nudge", *(f"nudge {name}" for name in game.names() if address(name) != asked.to)):
        assert "Whoever has yet to answer" in club.reply(asked, text).words
    assert [mail.to for mail in club.mails if mail.kind == "reminder"] == [slowest.seat.player.email]


@pytest.mark.slow
def test_pages_for_members_only_show_a_visitor_no_name_on_any_route(club):
    season, game = started(players=2, table_size=2), club.start("Annabel", "Benedict", is_public=True)
    slug, seat_link = season.league.slug, club.last("turn").link
    Player.objects.filter(entries__season=season).update(name="Annabel")
    walked = {path.replace("/club/", f"/{slug}/") for number in (1, game.pk) for path in paths(number)}
    walked = [path for path in walked if not path.startswith(("/admin/", "/health"))]

    def naming():
        return [path for path in walked if b"Annabel" in club.client.get(path).content]

    assert len(naming()) >= 4
    change_club(is_members_only=True)

    assert naming() == []
    assert "Annabel" in club.client.get(seat_link).text
    assert "Annabel" not in club.write("Stranger", "standings").words
    assert "Annabel" in browser_of(member("Cy")).get(f"/games/{game.pk}/").text
    assert f'value="/games/{game.pk}/"' in club.client.get(f"/games/{game.pk}/", follow=True).text
