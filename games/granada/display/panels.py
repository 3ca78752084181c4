"""The position in words: the list of all panels, and those for what is on offer and what the reader holds."""

from collections.abc import Sequence
from dataclasses import replace

from games.granada.display import advice
from games.granada.display.city_panels import other_cities, own_city
from games.granada.display.prospects import Prospects
from games.granada.display.score_panels import last_scoring, majorities, summary
from games.granada.display.wording import where_it_fits
from games.granada.rules.buying import can_pay_exactly, payment_for, shortfall
from games.granada.rules.components import Tile
from games.granada.rules.hidden import unseen_money, unseen_tiles
from games.granada.rules.money import CURRENCIES, FLIP_FEE, Card, in_currency, worth, written
from games.granada.rules.rebuilding import reserve_sites
from games.granada.rules.saving import saving_text
from games.granada.rules.view import Offer, View
from pbem.engine import Block, Chip, Item, Items, Note, Panel, Stressed, Words, counted, sentence, spaced


def panels(view: View, names: Sequence[str]) -> list[Panel]:
    shown = []
    if warning := advice.stall_warning(view):
        shown.append(Panel("", [Note(warning, "warning")], "holdings"))
    if view.saving and view.phase == "turns":
        shown.append(_holding(view, "You are saving", [Note(saving_text(view.saving))]))
    if view.is_playing:
        shown += [_to_place(view), _market(view), _money(view), _display(view), own_city(view, names), _reserve(view)]
    else:
        shown += [_market(view), _display(view)]
    shown += [majorities(view, names), summary(view, names), *other_cities(view, names)]
    return [*shown, last_scoring(view, names), *_unseen(view)]


# What the reader holds


def _holding(view: View, title: str, blocks: Sequence[Block]) -> Panel:
    return Panel(title, blocks, "holdings", owner=view.seat, describes_picture=True)


def _to_place(view: View) -> Panel:
    items = [Item(tile.id, _face(tile), _new_tile_details(view, tile)) for tile in view.me.unplaced]
    return _holding(view, "To place", [Items(items)] if items else [])


def _money(view: View) -> Panel:
    items = []
    for currency in CURRENCIES:
        cards = in_currency(currency, view.hand)
        items.append(Item(currency, [_chips(cards), " worth ", Stressed(str(worth(cards)))] if cards else "none"))
    return _holding(view, "Your money", [Items(items)])


def _reserve(view: View) -> Panel:
    items = []
    for tile in view.me.reserve:
        where = "Bought this turn" if tile.id in view.bought else where_it_fits(reserve_sites(view, tile))
        items.append(
            Item(tile.id, _face(tile), [f"Built: {Prospects(view).of(tile.face)}. {sentence(_moats(tile))} {where}."])
        )
    return _holding(view, "Your reserve", [Items(items)] if items else [])


# What is on offer


def _on_offer(view: View, title: str, block: Block) -> Panel:
    """A player needs it in order to choose a move. For anyone else it is part of the board."""
    blocks = [block] if view.phase == "turns" else []
    return Panel(title, blocks, "holdings" if view.is_playing else "board", describes_picture=True)


def _display(view: View) -> Panel:
    return _on_offer(view, "Money on display", Note(_chips(view.display) if view.display else "None."))


def _market(view: View) -> Panel:
    panel = _on_offer(view, "Market", Items([_offer(view, offer) for offer in view.market]))
    notes = [
        f"The bag holds {counted(view.bag_size, 'tile')}. The next new ones show their {view.next_parity}-priced face."
    ]
    if view.is_playing:
        notes.append("“1st, +6” is your place once a tile is built, and what that adds to the last scoring.")
        notes.append(f"To build a tile flipped costs {FLIP_FEE} more.")
    return replace(panel, blocks=[*panel.blocks, Note(" ".join(notes), "aside")]) if panel.blocks else panel


def _offer(view: View, offer: Offer) -> Item:
    words: list[Words] = [offer.tile.id, " ", _face(offer.tile)]
    if view.is_playing:
        words += [", ", _payment(view, offer)]
    return Item(Chip(offer.currency, offer.currency), words, _new_tile_details(view, offer.tile))


def _payment(view: View, offer: Offer) -> Stressed:
    cards = payment_for(view, offer)
    if cards is None:
        return Stressed(f"you are {shortfall(view, offer)} short", "muted")
    if can_pay_exactly(view, offer):
        return Stressed(f"exact with {written(cards)}", "good")
    return Stressed(f"affordable with {written(cards)}")


# Cards and tiles


def _chips(cards: Sequence[Card]) -> Words:
    return spaced([Chip(str(card), card.currency) for card in cards])


def _face(tile: Tile) -> Chip:
    return Chip(str(tile.face), tile.face.type)


def _new_tile_details(view: View, tile: Tile) -> list[str]:
    if not view.is_playing:
        return [f"Flips to {tile.back}; {_moats(tile)}."]
    prospects = Prospects(view)
    return [
        f"Built: {prospects.of(tile.face)}. Flips to {tile.back}: {prospects.of(tile.back)}.",
        f"{sentence(_moats(tile))} {where_it_fits(view.sites_for(tile))}.",
    ]


def _moats(tile: Tile) -> str:
    return f"moats {' '.join(tile.moats)}" if tile.moats else "no moats"


# What is still in the piles


def _unseen(view: View) -> list[Panel]:
    money = sorted(unseen_money(view))
    cards = [Item(currency, _chips(in_currency(currency, money)) or "none") for currency in CURRENCIES]
    hidden = "the deck" if view.config.open_hands else "the deck and the hands that you cannot see"
    piles = (
        f"These are in {hidden}. The deck has {counted(view.deck_size, 'card')}, and the discards {len(view.discards)}."
    )
    tiles = [
        Item(tile.id, [_face(tile), " or ", _face(tile.flipped()), f", {_moats(tile)}"]) for tile in unseen_tiles(view)
    ]
    bag = f"The bag holds {view.bag_size}."
    if len(tiles) > view.bag_size:
        bag += " The rest left the game with a player who resigned."
    return [
        Panel("Unseen money", [Note(piles), Items(cards)], "unseen"),
        Panel("Unseen tiles", [Note(bag), Items(tiles)] if tiles else [Note(bag)], "unseen"),
    ]
