"""Each rule in one sentence, for the mail in which it first matters."""

from games.gilded_realms.display.provinces import upgrade_order
from games.gilded_realms.display.wording import can_raid, can_rush_buildings, can_send_caravan
from games.gilded_realms.rules import actions, powers, upgrades
from games.gilded_realms.rules.components import PROVINCES
from games.gilded_realms.rules.view import View
from pbem.engine import Lesson

PRIMER = (
    "Most points come from raising your five provinces.",
    "Each round, build two cards. They wait in a queue, then give icons.",
    "Spend matching icons to raise a province: 2, then 3, then 4.",
    "Most years bring an invasion. Meet it with shields, or pay.",
    "All play at once, in secret: one mail holds your whole round.",
)

_SCORING_IN_SIGHT = 2  # rounds left

_TEXTS = {
    "draft": "List the cards you want, best first: you get three.",
    "final": "Now only points count: 1 for 2 units, 1 for 2 gems, and 5 gold make a gem.",
    "scoring": "At the end, 2 units score a point, as do 2 gems, and 5 gold make a gem.",
    "offer": "A trade settles before anyone builds, so you can use what it brings this round.",
    "counter": "To ask for other terms, reply like this, with what you give first: “counter o1 1 sup for 2 gold”.",
    "queue": "Build one side of a card: its icons can be spent once it leaves the queue.",
    "stance": "Take one stance a round: defend for 5 shields, work for a bigger harvest, or attack to raid.",
    "advisor": "In rounds 3 and 6 an advisor joins you, free.",
    "route": "A caravan that comes home opens a trade route, which pays on every trip.",
    "unasked-route": "To save this mail, send a list such as “route gold timber” with your round’s orders.",
    "unasked-boon": "To save this mail, send a list such as “always boon gem mat gold” with any reply.",
    "upgrade": "An upgrade uses up the cards that pay for it, and spare icons are lost.",
    "exhausted": "Each exhausted population adds 2 threat and costs a point, until you feed it supplies.",
    "damage": "Threat beyond your shields is damage, and each point costs 1 gold, material or supply.",
    "hinterland": "Unbuilt cards wait in your hinterland, where raiders can steal them.",
    "artisan": "An Artisan (the star) is any one icon.",
    "shielding": "A unit that shields you goes back into your queue.",
    "raid": "A raid rolls 2 units' dice (red is best, then blue, green, grey), and the higher roll steals.",
    "looming": "A looming threat adds to every invasion until someone with Siege Weapons defeats it.",
    "hold": "Level 3 also needs one icon of the next province, which you keep.",
    "knowledge": "Gold buys lasting knowledge, from provinces that have reached its level.",
    "rush": "Rushing moves buildings 2 steps for 1 material: it pays when an upgrade follows at once.",
    "caravan": "A caravan takes 4 material or supplies, and returns next round with gold and a route.",
    "forts": "1 material makes a fortification, which is spent for 2 shields when needed.",
    "determination": "Each determination that you spend adds 1 to your roll in a raid.",
}


def lessons(view: View) -> list[Lesson]:
    """For a view in which the reader's queue has moved."""
    if not view.is_playing:
        return []
    matters = {"draft": bool(view.pool)} if view.phase == "setup" else _what_matters(view)
    return [Lesson(key, text) for key, text in _TEXTS.items() if matters.get(key)]


def _what_matters(view: View) -> dict[str, bool]:
    config, realm = view.config, view.realm
    if view.phase == "pause":
        return {"damage": True}
    if view.phase in ("route", "boon"):
        return {f"unasked-{view.phase}": True}
    costs = [upgrades.next_cost(config, realm, province) for province in PROVINCES]
    tiles = actions.tiles_in_reach(config, realm)
    always = {
        "final": view.phase == "final",
        "offer": bool(view.offers_worth_answering()),
        "counter": bool(view.offers_worth_answering()),
        "upgrade": any(upgrade_order(view, province) for province in PROVINCES),
        "exhausted": realm.exhausted > 0,
        "hold": any(cost and cost.hold_next for cost in costs),
        "knowledge": any(powers.can_pay(realm, actions.tile_price(config, realm, tile)) for tile in tiles),
    }
    if view.phase == "final":
        return always
    return always | {
        "queue": True,
        "stance": True,
        "damage": True,
        "scoring": view.rounds_left <= _SCORING_IN_SIGHT,
        "artisan": any(config.sides[piece.side].icon == "wild" for piece in realm.built),
        "shielding": bool(realm.army),
        "advisor": view.appoints_advisor,
        "route": realm.is_caravan_due(view.round),
        "hinterland": bool(realm.hinterland),
        "raid": can_raid(view),
        "looming": bool(view.looming),
        "rush": can_rush_buildings(view),
        "caravan": can_send_caravan(view),
        "forts": not actions.why_not_fortify(view, 1),
        "determination": can_raid(view) and realm.treasury["det"] > 0,
    }
