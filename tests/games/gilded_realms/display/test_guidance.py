"""What mails, previews and refusals tell a player."""

import re

import pytest

from games.gilded_realms.display.wording import cards_to_play
from games.gilded_realms.game import GildedRealms
from pbem.engine import Item, Items, Note
from tests.driver import ANN, BEN
from tests.games.gilded_realms.positions import Game, position


def notes(game, title="To bear in mind", seat=ANN):
    return [block.words for block in game.shown(title, seat) if isinstance(block, Note)]


def items(game, title):
    return [item for block in game.shown(title) if isinstance(block, Items) for item in block.items]


def previewed(game, orders):
    return game.play(ANN, f"preview\n{orders}").draft


def test_own_score_follows_a_draft_and_belongs_to_the_reader():
    game = position().give(territory="plaza inn", levels={"twn": 1}, exhausted=2).give(BEN, gem=8)

    assert [game.rules.own_score(game.view(seat)) for seat in (ANN, BEN)] == game.rules.scores(game.state) == [-1, 4]
    assert game.rules.own_score(previewed(game, "upgrade twn").view) == 1


def test_own_score_is_nothing_before_the_realm_is_founded():
    game = Game()

    assert game.rules.own_score(game.view(ANN)) == 0


def test_the_score_shown_in_the_final_phase_is_the_one_that_passing_gives():
    """GIL-88 GIL-90"""
    game = position(round=10).give(gold=9, mat=1, sup=1)

    shown = [game.rules.own_score(game.view(ANN)), game.rules.scores(game.state)[ANN]]

    assert shown == [1, 1]
    assert game.shown("Ann: 1 point")
    assert game.close().score() == 1


@pytest.mark.parametrize(
    ("quest", "things", "progress"),
    [
        ("q11", {"levels": {"agr": 2, "twn": 1, "mil": 1}}, "every province at level 1 (3 of 5)"),
        ("q4", {"exhausted": 2}, "no exhausted population (2 to feed)"),
        ("q4", {}, "no exhausted population (met)"),
        ("q7", {"forts": 1}, "2 fortifications (1 of 2)"),
    ],
)
def test_a_quest_shows_how_far_it_has_got(quest, things, progress):
    shown = {item.label: item.words for item in items(position().give(quest=quest, **things), "Your realm")}

    assert progress in shown["Quest"]


def test_a_refused_upgrade_names_the_cards_that_are_still_queued():
    game = position().give(hand="c2", queue={3: "c41:plaza"}, mat=1)

    reason = game.why_not("build c2 court; rush c2; upgrade inf")

    assert "In your queue, c2 Court is 1 step from finished. A “rush” line" in reason
    assert "queue" not in game.why_not("upgrade mil")


@pytest.mark.parametrize(
    ("round", "orders", "named"), [(3, "advisor a2", ["Jeweller"]), (6, "advisor cmd", ["Broker"]), (4, "pass", [])]
)
def test_a_preview_says_who_would_be_appointed(round, orders, named):
    game = position(round=round).give(advisors="cmd" if round > 3 else "")

    told = [entry.text for entry in previewed(game, orders).entries]

    assert [text.split()[3] for text in told if text.startswith("You appoint")] == named


@pytest.mark.parametrize(
    ("round", "orders", "left_out"),
    [
        (2, "progress", ["1 free build", "an upgrade", "a stance"]),
        (2, "build field; upgrade twn; defend", []),
        (2, "always defend; build field; upgrade twn", []),
        (2, "pass", []),
        (3, "build field; upgrade twn; defend", ["an advisor"]),
        (3, "build field; upgrade twn; defend; advisor a2", []),
        (10, "buy 1 mat", ["an upgrade"]),
    ],
)
def test_what_a_script_leaves_out_is_named(round, orders, left_out):
    game = position(round=round).give(hand="c34" if round < 10 else "", territory="plaza inn", gold=2)

    assert game.rules.left_out(previewed(game, orders).view) == left_out


def test_choices_that_wait_from_an_earlier_round_are_shown_to_their_owner():
    game = position().close("route gem scout; advisor a2")
    assert notes(game) == ["Still in force from your earlier orders: “route gem scout” and “advisor a2”."]
    assert notes(game, seat=BEN) == []

    assert notes(game.close()) == ["Still in force from your earlier orders: “route gem scout”."]


@pytest.mark.parametrize(("cancel", "route"), [("always off", "r7"), ("always off advisor", "r1")])
def test_a_cancelled_standing_preference_is_not_followed(cancel, route):
    game = position().give(caravan=({"mat": 0, "sup": 0}, 3))
    game.play(ANN, "always route gem; always advisor a2")
    game.close()

    game.play(ANN, cancel)
    realm = game.close().realm()

    assert (realm.advisors, realm.routes) == (["cmd"], [route])


def test_a_lower_price_is_said_in_words():
    assert items(position(factions="star ky"), "Your powers") == [Item("Core advisor", "knowledge costs 1 gold less")]


def test_an_action_is_offered_only_when_it_can_be_paid_for():
    rich, poor = position().give(gold=3, reserve="m1"), position().give(gold=2, reserve="m1")

    assert items(rich, "You can also") == [
        Item("use core", "1 Market for 3 gold, once a round"),
        Item("buy", "1 material or supply for 2 gold"),
    ]
    assert [item.label for item in items(poor, "You can also")] == ["buy"]
    assert "use" not in [command.verb for command in poor.rules.worth_recalling(poor.view(ANN))]


def told(game, orders):
    return " ".join(entry.text for entry in previewed(game, orders).entries)


def test_a_preview_counts_no_shields_for_units_on_campaign():
    game = position().give(army="knights archers militia")

    assert "with 2 shields, and 4 more in" in told(game, "attack")
    assert "with 2 shields, and 1 more in" in told(game, "raid Ben")
    assert "with Knights and Archers (red and blue dice)" in told(game, "raid Ben")


def test_the_warning_and_the_preview_count_a_commander_who_joins_before_the_event():
    game = position(round=3)

    assert [shields for _, shields, _ in game.shown("The threat")[1].rows] == [8, 5, 3]
    assert "commander about to join" in notes(game, "The threat")[1]
    assert "5 shields, and 3 more in" in told(game, "defend")
    assert told(game, "advisor a1").endswith("with 5 shields.")
    assert "Ann met threat 5 with 5 shields, using Captain" in game.close("attack", event="y4").log()


def test_a_preview_points_out_a_free_build_that_is_lost():
    game = position().give(hand="c22 c23")

    assert "1 free build unused" in told(game, "build c22 inn")
    assert "unused" not in told(game, "build c22 inn; build c23 inn")


def test_a_province_says_what_its_next_level_brings():
    provinces = items(position(income=True).give(levels={"inf": 2, "twn": 1}), "Your provinces")

    assert [one.details[0].partition("Brings ")[2].rstrip(".") for one in provinces[:3]] == [
        "3 points and rank",
        "1 point and 1 supply a round",
        "2 points and 3 gold a round",
    ]


def test_round_six_names_the_rewards():
    assert "5 gold, or 2 material and 2 supplies, or" in items(position(round=6), "Appoint")[-1].words
    assert [item.label for item in items(position(round=3), "Appoint")] == ["cmd", "a1", "a2"]


def test_the_final_mail_leaves_out_what_can_no_longer_matter():
    game = position(round=10).give(gold=9, levels={"agr": 2}, hinterland="c1")

    assert ([item.label for item in items(game, "Knowledge")], game.shown("Your cards")) == (
        ["Peasantry", "Granaries"],
        [],
    )


def test_an_offer_for_a_card_that_has_since_been_built_is_not_put_to_its_partner():
    game = position().give(hand="c27").give(BEN, hinterland="c43")

    game.close("offer next Ben c27 for c43; pass", "build c43 plaza")

    assert "offers you" not in game.rules.wanted(game.view(BEN))
    assert all("cannot settle, as c43 is gone" in notes(game, seat=seat)[0] for seat in (ANN, BEN))


def test_whoever_made_such_an_offer_is_told_how_to_have_their_card_back():
    game = position().give(hand="c27").give(BEN, hinterland="c43")

    game.close("offer next Ben c27 for c43; pass", "build c43 plaza")

    assert "begin your reply with “withdraw Ben”" in notes(game)[0]
    assert cards_to_play(game.view(ANN))["c43"] == "will not come"
    assert "promised in your offer" in game.refused(ANN, "build c27 mill").reason
    assert "build c27 mill" in game.play(ANN, "withdraw Ben; build c27 mill").played


def test_a_caravans_sale_adds_up():
    game = position().give(knowledge="k12", caravan=({"mat": 1, "sup": 0}, 2)).close(dice="green:2")

    assert "caravan home with 3 gold (green 2 + bonus 4 = 6 silver)" in game.log()


def test_no_wording_stays_in_a_stored_game():
    game = position(round=10).give(territory="plaza").close("upgrade twn")

    assert "township" in game.log()
    assert "township" not in game.match.encode()


def test_a_rule_is_taught_when_it_matters():
    def keys(game):
        return {lesson.key for lesson in game.rules.lessons(game.view(ANN))}

    armed = position().give(army="knights archers", exhausted=1)

    assert keys(armed) - keys(position()) == {"raid", "exhausted", "shielding"}
    assert keys(position(round=7).give(queue={3: "w1a:artisan"})) - keys(position()) == {"scoring", "artisan"}


def test_a_preview_warns_of_a_rush_that_no_upgrade_follows():
    game = position().give(queue={3: "c41:plaza"}, mat=1)

    assert "Warning: no upgrade follows your rush" in told(game, "rush c41 2")
    assert "Warning" not in told(game, "rush c41 2; upgrade twn")


def test_a_preview_warns_of_a_step_paid_for_and_not_taken():
    game = position().give(queue={3: "c41:plaza"}, mat=1)

    assert "That wastes 1 step" in told(game, "rush c41")
    assert "wastes" not in told(game, "rush c41 2")


def test_the_trade_on_the_rules_page_can_be_played():
    offer = "offer Ben c27 1 gold for c43"
    game = position().give(hand="c27", gold=1).give(BEN, hinterland="c43")

    game.close(f"{offer}; pass", "accept o1; pass")

    assert f"“{offer}”" in GildedRealms.read_file("rules.md")
    assert game.realm().hinterland == ["c43"]


def test_every_source_of_a_realms_own_threat_is_named():
    """GIL-80 GIL-81"""
    game = position().give(exhausted=1, territory="mine", routes="r1")
    sources = "+2 for 1 exhausted population, +2 for gem route and +1 for Mine"

    assert f"counting {sources}." in notes(game, "The threat")[0]
    assert f"5 more for you, counting {sources}." in told(game, "defend")
    assert f"Ann met threat 10 (counting {sources}) with" in game.close(event="y4").log()


def test_an_extra_build_warns_of_its_threat_where_it_is_priced_and_previewed():
    game = position().give(hand="c21 c22 c41", mat=2)

    assert "exhausts 1 population, which adds 2 to your threat" in notes(game, "Your cards")[0]
    assert "counting +2 for 1 exhausted population" in told(game, "build c21 inn; build c22 inn; build c41 plaza")


def test_the_whole_table_explains_rank_dice_and_raids():
    game = position()
    table = {item.label: item.words for item in items(game, "The table")}

    assert "Rank is the order of play" in notes(game, "The realms")[0]
    assert "grey 0.8, green 1.2, blue 1.7, red 2.5" in table["Dice"]
    assert "2 goods from a caravan" in table["Raids"]


def test_an_upgrade_that_needs_knowledge_is_offered_with_its_price():
    game = position().give(territory="field", knowledge="k6")

    assert items(game, "You can also") == [Item("upgrade", "agriculture using Peasantry, for 1 population")]
    assert game.close("upgrade agriculture using k6").realm().levels["agr"] == 1


def test_the_last_round_says_that_the_queue_is_finished_free_and_suggests_no_rush():
    earlier, last = (position(round=number).give(queue={3: "c41:plaza"}, mat=1) for number in (8, 9))

    assert "queue is finished free" in last.rules.wanted(last.view(ANN))
    assert "finished free" not in earlier.rules.wanted(earlier.view(ANN))
    assert [item.label for item in items(earlier, "You can also")] == ["rush", "fortify"]
    assert [item.label for item in items(last, "You can also")] == ["fortify"]


def test_buying_goods_and_choosing_which_cards_to_keep_are_offered():
    game = position().give(gold=2, hand="c22 c27 c41 c60 c62 c68")

    offered = {item.label: item.words for item in items(game, "You can also")}

    assert offered["buy"] == "1 material or supply for 2 gold"
    assert offered["keep"] == "3 unbuilt cards of your choice: the rest are lost"


def test_a_quest_is_chosen_knowing_when_and_what_it_pays():
    assert notes(Game(), "Your quests") == ["If its goal is met in round 6, a quest pays 5 gold or another reward."]


def test_siege_weapons_are_offered_with_the_threats_that_they_could_be_used_on():
    game = position().give(gold=3, levels={"mil": 1}, army="knights knights")

    def offer():
        return next(item.words for item in items(game, "Knowledge you can afford") if item.label == "Siege Weapons")

    assert offer() == "3 gold: lets you besiege looming threats (none now)"
    game.loom("y5", "y17")
    assert offer() == "3 gold: lets you besiege looming threats (Outpost and Fortress)"
    [_, outpost] = items(game, "To rob, with your 2 red dice")
    assert (outpost.label, outpost.words.endswith(", if you learn Siege Weapons")) == ("y5", True)
    assert game.preview("learn Siege Weapons\nsiege y5").plan.campaigns


def test_the_help_on_wild_cards_gives_orders_that_build_one():
    orders = re.findall("“(.*?)”", position().rules.commands["wild"].summary)

    built = [position().give(gem=1).preview(f"wild\n{order}").realm.built for order in orders]

    assert [[piece.side for piece in pieces if piece.card == "w1a"] for pieces in built] == [["artisan"], ["cavalry"]]


def test_the_help_spells_out_goods_and_population():
    summaries = " ".join(command.summary for command in position().rules.commands.values())

    assert not re.findall(r"(?<!, )\b(?:mat|sup|pop)\b", summaries)  # a list gives the words to type
