"""Who is nudged of what, and keeping channels by mail and on the site."""

import json

import pytest

from pbem.club.current import change_club, the_club
from pbem.inbox.language.request_reader import request_in
from pbem.nudges.addresses import ChannelError, check_players_address
from pbem.nudges.channels import add_channel, forget_finished_tables, standing
from pbem.nudges.models import Channel, Subject
from pbem.players.people import make_admin, tell_admins
from pbem.players.preferences import set_quiet_hours
from pbem.players.privacy import close_account, data_of
from pbem.tables.admin import repairs
from pbem.tables.moves.open_pages import note_page_open
from tests.leagues.seasons import person
from tests.mails import address

OWN, TABLE, HOSTS = "https://ntfy.sh/Anns-Secret-topic-", "https://ntfy.sh/the-tables-topic", "json://hosts.example/"
PAGE = "/settings/nudges/"


def duel(club, **keywords):
    """Ann is to play."""
    game = club.start("Ann", "Ben", **keywords)
    if club.last("turn").to != address("Ann"):
        club.reply(club.last("turn"), "take best")
    return game


def test_each_channel_hears_of_turns_reminders_and_results_with_no_secret(club, posts, settings):
    game = duel(club, pace="24h")
    settings.PBEM_BASE_URL = "https://club.example.org"
    add_channel(person("Ben").pk, OWN, list(Subject))
    add_channel(person("Ann").pk, TABLE, list(Subject), game.pk)
    Channel.objects.create(url=HOSTS, results=True)

    club.reply(club.last("turn"), "take best")
    assert posts.sent() == [
        (OWN, "Your turn, Ben. Answer by Tuesday 7 January, 12:00 UTC.\nhttps://club.example.org"),
        (TABLE, "Your turn, Ben.\nhttps://club.example.org"),
    ]
    club.wait(hours=24)
    assert [(url, body[:15]) for url, body in posts.sent()] == [(OWN, "A reminder, Ben"), (TABLE, "A reminder, Ben")]
    club.reply(club.last("reminder"), "take best")
    assert [url for url, _ in posts.sent()] == [TABLE]
    club.reply(club.last("turn"), "resign confirm")
    assert [(url, body[:9]) for url, body in posts.sent()] == [(url, "Ben wins.") for url in (OWN, TABLE, HOSTS)]
    assert posts.trusted == {HOSTS}

    club.wait(days=2)
    forget_finished_tables()
    assert [channel.url for channel in Channel.objects.all()] == [OWN, HOSTS]


def test_a_shared_channel_gets_one_nudge_for_a_step_and_names_cannot_ping_it(club, posts):
    Channel.objects.create(url=HOSTS, turns=True)
    ann = person("Ann")
    ann.name = "@everyone <!here>"
    ann.save()

    club.start("Ann", "Ben", "bot", game="tenby", keep_seat_order=True)
    club.start("Ben", "bot", game="tenby")  # practice is nobody else's business

    assert posts.sent() == [(HOSTS, "Your turn, ＠everyone ‹!here› and Ben.")]


def test_a_turn_that_nobody_may_know_of_is_told_only_to_its_player(club, posts):
    game = duel(club, pace="24h")
    add_channel(person("Ann").pk, OWN, list(Subject))
    add_channel(person("Ben").pk, TABLE, list(Subject), game.pk)
    game.seats.get(name="Ann").turns.update(is_anonymous=True)

    club.wait(hours=24)

    assert [url for url, _ in posts.sent()] == [OWN]


def test_a_nudge_waits_for_quiet_hours_and_an_open_page_and_is_dropped_after_a_move(club, posts):
    game = duel(club)
    for name in ("Ann", "Ben"):
        add_channel(person(name).pk, OWN + name, [Subject.TURNS])
    set_quiet_hours(person("Ann"), "11-15")
    note_page_open(ben := game.seats.get(name="Ben"))

    club.reply(club.last("turn"), "take best")
    assert posts.sent() == []
    club.client.post(f"/play/{ben.link_token}/", {"turn": ben.open_turn().pk, "orders": "take best"})
    club.wait(hours=2)
    assert posts.sent() == []
    club.wait(hours=1)
    assert [url for url, _ in posts.sent()] == [OWN + "Ann"]


def test_a_failing_channel_is_retried_then_rested_and_its_address_is_not_logged(club, posts, caplog):
    channel, posts.problem = add_channel(person("Ann").pk, OWN, list(Subject)), "The service could not be reached."
    Channel.objects.update(failures=Channel.MOST_FAILURES - 3)
    game = club.start("Ann", "Ben", game="tenby")

    assert [len(club.wait(minutes=wait) + posts.sent()) for wait in (0, 0, 1, 10, 60)] == [1, 0, 1, 1, 0]
    repairs.cancel(game, by=None, reason="Enough.")
    assert posts.sent() == []
    channel.refresh_from_db()
    assert "off until a test" in standing(channel)
    assert "could not be reached" in caplog.text
    assert "Secret" not in caplog.text

    posts.problem = ""
    club.reply(club.write("Ann", "test my channel"), "confirm")
    assert len(posts.sent()) == 1
    assert "It works." in club.write("Ann", "channels").words


def test_a_channel_is_added_and_removed_by_mail_and_never_quoted_in_full(club, posts):
    game = duel(club)
    question = club.write("Ann", f"Hello,\nPlease nudge me at {OWN}.\nThanks")
    assert not Channel.objects.exists()
    added = club.reply(question, "confirm")
    club.reply(added, f"add channel for game {game.pk}, only results: <{TABLE}>")
    assert [url for url, _ in posts.sent()] == [OWN, TABLE]
    assert "Results for all at Granada" in club.write("Ben", "my channels").words

    assert "no seat in a running game 999" in club.reply(added, f"add channel {OWN} for game 999").words
    club.reply(added, "nudges off")

    assert [channel.url for channel in Channel.objects.all()] == [TABLE]
    assert not [mail for mail in club.mails if "Secret" in mail.text + mail.html]


def test_an_address_on_a_line_of_its_own_is_added(club, posts):
    club.reply(club.write(person("Ann").name, f"add channel\n{OWN}"), "confirm")

    assert Channel.objects.get().url == OWN


@pytest.mark.parametrize(
    ("line", "verb"),
    [
        (f"Notify me on Discord: discord://1234/{'x' * 60}", "add channel"),
        ("add channel pigeon://loft", "add channel"),
        (f"stop sending to {OWN}", "remove channel"),
        ("Remove my Discord channel", "remove channel"),
        ("Test channel 3", "test channel"),
        (f"say join us at {OWN}", None),
        ("See https://example.org/my-page", None),
        ("I crossed the channel", None),
    ],
)
def test_plain_words_about_channels(db, line, verb):
    assert getattr(request_in(line), "verb", None) == verb


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("json://example.org/", "do not know that kind"),
        ("https://ntfy.sh.example.org/topic", "do not know that kind"),
        ("https://ntfy.sh@example.org/topic", "do not know that kind"),
        ("ntfy://topic json://example.org/", "no spaces"),
        ("https://ntfy.sh/TOPIC", "only our example"),
        ("ntfy://192.168.1.4/topic", "private"),
        ("matrix://me:secret@[::1]:8008/#room", "private"),
        ("gotify://LOCALHOST/token", "private"),
        ("discord://1/abc?template=notes.txt", "Leave out “template”"),
        ("slack://a/b/c?%74emplate=notes.txt", "no options"),
        ("ntfy://topic?priority=high;email=x@example.org", "Leave out “email”"),
        ("ntfys://example.org/topic?redirect=yes", "Leave out “redirect”"),
    ],
)
def test_a_players_address_is_refused_with_its_reason(db, url, reason):
    with pytest.raises(ChannelError, match=reason):
        check_players_address(url)


def test_the_page_adds_tests_and_removes_only_ones_own(club, posts):
    others = add_channel(person("Ben").pk, TABLE, list(Subject))
    club.client.force_login(person("Ann"))

    def post(**fields):
        club.clock.shift(60)
        return club.client.post(PAGE, fields, follow=True).text

    assert "Choose at least one" in post(url=OWN)
    page = post(url=f" {OWN} ", turns="on")
    assert "A test has gone to ntfy …ic-." in page
    assert "Secret" not in page
    own, posts.problem = person("Ann").channels.get(), "The service refused it."
    assert "The service refused it." in post(test=own.pk)
    assert "tested a moment ago" in club.client.post(PAGE, {"test": own.pk}, follow=True).text
    post(test=others.pk), post(remove=others.pk), post(remove=own.pk)

    assert [url for url, _ in posts.sent()] == [OWN, OWN]
    assert list(Channel.objects.all()) == [others]


def test_the_host_chooses_the_services_also_for_channels_that_exist(club, posts):
    channel = add_channel(person("Ann").pk, OWN, list(Subject))
    club.client.force_login(make_admin(address("Host")))
    choice = {"time_zone": "UTC", "chosen_gate": "members", "nudge_services": ["discord"]}
    club.client.post("/admin/club/club/1/change/", choice)

    club.start("Ann", "Ben", game="tenby")
    assert posts.sent() == []
    channel.refresh_from_db()
    assert standing(channel) == "This club does not nudge on ntfy. You can use Discord."

    change_club(nudge_services=None)
    club.client.post("/admin/club/club/1/change/", choice | {"nudge_services": []})
    assert the_club().allowed_services == []


def test_a_host_adds_a_channel_in_the_admin_which_then_gets_alerts(club, posts, django_capture_on_commit_callbacks):
    players = add_channel(person("Ann").pk, OWN, list(Subject))
    club.client.force_login(make_admin(address("Host")))

    listing = club.client.post("/admin/nudges/channel/add/", {"url": HOSTS, "alerts": "on"}, follow=True).text
    assert posts.sent() == [(HOSTS, "This channel works. It will be told of alerts.")]
    assert "ntfy" not in listing
    assert HOSTS not in listing + club.client.get(f"/admin/nudges/channel/{players.pk + 1}/change/").text

    with django_capture_on_commit_callbacks() as callbacks:
        tell_admins("A fault", "Look.", topic="fault"), tell_admins("A fault", "Again.", topic="fault")
    callbacks[0]()
    callbacks[0].__self__.join()
    assert posts.sent() == [(HOSTS, "Look.")]


def test_channels_are_in_the_data_download_and_go_with_the_account(club, posts):
    game, ann = duel(club), person("Ann")
    add_channel(ann.pk, OWN, list(Subject)), add_channel(ann.pk, TABLE, list(Subject), game.pk)

    assert [channel["url"] for channel in json.loads(data_of(ann))["channels"]] == [OWN, TABLE]
    assert json.loads(data_of(person("Ben")))["channels"] == []
    close_account(ann)
    assert not Channel.objects.exists()
