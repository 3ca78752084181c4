"""The position in words: what the reader holds, what is on offer, every town, and the final reckoning."""

from collections import Counter
from collections.abc import Sequence

from games.tenby.display import advice, wording
from games.tenby.display.card_panels import loose_card, own_street, resident_item, rival_street, scored_street
from games.tenby.orders.labels import day_label
from games.tenby.rules import scoring
from games.tenby.rules.components import DECKS, Accolade
from games.tenby.rules.log_words import plural
from games.tenby.rules.points import resident_points, town_points
from games.tenby.rules.view import Day, Neighbour, View
from pbem.engine import Block, Chip, Item, Items, Note, Panel, Stressed, Table, Words, counted, listed, short_names

_KEY = (
    "Streets run from left to right, and so do a card's two edges. Each < or > is one card of range on that side, "
    "and |< or >| reaches the end of the street. White counts as any colour. Prices in rings: reveal 1, terrace "
    "or move 2, pier 3, landmark or resident 4."
)


def panels_of(view: View, names: Sequence[str]) -> list[Panel]:
    seats = sorted(range(len(view.players)), key=lambda seat: seat != view.seat)  # the reader first
    if view.phase == "over":
        return [
            _summary(view, names),
            *(_town_scored(view, seat, names) for seat in seats),
            Panel("", [_sources(view, names), *_accolades(view, names, " was for")], "scoring"),
        ]
    panels = [_day_cards(view, names), _market(view)]
    if view.is_playing:
        panels = [*_drawn(view), *panels, _holdings(view), *_resident_offer(view)]
    return [*panels, _summary(view, names), *(_town(view, seat, names) for seat in seats), _unseen(view)]


def _drawn(view: View) -> list[Panel]:
    if not (view.drawn and view.is_my_day):
        return []
    return [Panel("You drew", [Items([loose_card(view, view.drawn)])], "holdings", describes_picture=True)]


def _resident_offer(view: View) -> list[Panel]:
    if not view.offer:
        return []
    blocks: list[Block] = [Items([resident_item(resident, view.me) for resident in view.offer])]
    if not view.is_strict:
        first, second = view.offer
        how = f"Add “keep {first.id}” or “keep {second.id}” to any reply."
        default = f"If you do not, the one worth more is kept {advice.when_offer_falls_due(view)}."
        blocks.append(Note(f"{how} {default}", "aside"))
    return [Panel("Your choice of resident", blocks, "holdings", describes_picture=True)]


def _summary(view: View, names: Sequence[str]) -> Panel:
    """A rival's secret residents are not in their score."""
    rows: list[list[Words]] = []
    for seat, (player, score) in enumerate(zip(view.players, scoring.scores(view), strict=True)):
        total = scoring.own_total(view) if seat == view.seat else score.total
        name = short_names(names, longest=12)[seat]
        rows.append(
            [f"{name} (left)" if player.has_resigned else name, total, player.rings, player.residents_with_choice]
        )
    blocks: list[Block] = [Table(["Player", "Points", "Rings", "Residents"], rows, view.seat)]
    if len(names) > 1 and view.phase != "over" and not view.config.open_residents:
        blocks.append(Note("Rivals' points leave out their secret residents.", "aside"))
    if marks := scoring.marks(view):
        blocks.append(Note(f"You need {', '.join(f'{mark} for {prize}' for prize, mark in marks.items())}."))
    blocks += _accolades(view, names, f": {scoring.ACCOLADE_POINTS} points for")
    return Panel("", blocks, "summary")


def _unseen(view: View) -> Panel:
    """Everything that was ever dealt lies in a town, the market or the discards, so the rest can be counted."""
    seen = {card.id for player in view.players for street in player.town for card in street}
    seen |= {view.drawn.id} if view.drawn else set()
    items = []
    for deck, supply in view.market.items():
        gone = {*seen, *supply.discards, *(card.id for card in supply.row)}
        left = [card for card in view.config.components.deck(deck) if card.id not in gone]
        edges = Counter(f"{card.left}|{card.right}" for card in left)
        kinds = Counter(card.colour for card in left if card.colour and not card.is_landmark)
        tallies = [", ".join(f"{count} {name}" for name, count in it.most_common()) for it in (edges, kinds) if it]
        items.append(Item(f"{deck.title()}s", f"{len(left)} in the deck, {len(supply.discards)} discarded", tallies))
    plain = f"{counted(view.plain['terrace'].size, 'terrace')} and {counted(view.plain['pier'].size, 'pier')}"
    others = f"{counted(view.resident_deck_size, 'resident')} and {counted(view.day_deck_size, 'day card')}"
    return Panel("Still unseen", [Items([*items, Item("Plain ends", plain), Item("Other decks", others)])], "unseen")


def _holdings(view: View) -> Panel:
    assert view.seat is not None
    me, score = view.me, scoring.scores(view)[view.seat]
    from_residents = f" and {score.residents} from residents" if me.residents else ""
    day = f" Your day card is {day_label(view.my_day)}." if view.my_day else ""
    if view.is_my_day:
        day += f" Actions left: {listed(view.symbols, empty='none')}."
    blocks: list[Block] = [
        Note(f"{counted(me.rings, 'life ring')}, {counted(score.cards, 'point')} from cards{from_residents}.{day}")
    ]
    if me.residents:
        blocks.append(Items([resident_item(resident, me) for resident in me.residents]))
    if view.ranking:
        blocks.append(Note(f"Your list for tonight: {' '.join(view.ranking)}."))
    if view.preference:
        blocks.append(Note(f"Your standing order: “prefer {' '.join(view.preference)}”."))
    return Panel("You have", blocks, "holdings", owner=view.seat, describes_picture=True)


def _accolades(view: View, names: Sequence[str], link: str) -> list[Block]:
    """`link` stands between an accolade's name and what wins it."""

    def note(accolade: Accolade) -> Note:
        what = "cards in one street" if accolade.counts == "longest street" else plural(accolade.counts)
        terms = f"{accolade.par} or more {what}" if view.solo_marks else f"most {what}"
        counts = zip(names, scoring.accolade_counts(view, accolade), strict=True)
        standing = ", ".join(f"{name} {count}" for name, count in counts)
        return Note([Stressed(accolade.name), f"{link} {terms}. ", Stressed(f"{standing}.", "muted")])

    return [note(accolade) for accolade in view.accolades]


def _day_cards(view: View, names: Sequence[str]) -> Panel:
    def holder(day: Day) -> Stressed:
        if day.holder is None:
            return Stressed(f"free, with {counted(day.rings, 'ring')}" if day.rings else "free", "good")
        return Stressed(wording.name_of(day.holder, names), "strong" if day.holder == view.seat else "muted")

    days = [Item(Chip(day.card.id, "day"), [", ".join(day.card.symbols), " – ", holder(day)]) for day in view.days]
    order = Note(f"{wording.order_of_play(view, names)}.")
    if view.is_my_day:
        return Panel("Day cards", [Items(days), order])
    return Panel("Day cards", [Items(days), order], "holdings", describes_picture=True)


def _market(view: View) -> Panel:
    rows = [Items([loose_card(view, card) for card in view.market[deck].row], f"{deck.title()}s") for deck in DECKS]
    blocks: list[Block] = [row for row in rows if row.items]
    if view.is_my_day and (plain := [stack.top for stack in view.plain.values() if stack.top]):
        blocks.append(
            Items([loose_card(view, card) for card in plain], "Plain ends, as “plain terrace” or “plain pier”")
        )
    return Panel("Market", [*blocks, Note(_KEY, "aside")], "holdings", describes_picture=True)


def _town_title(view: View, seat: int, names: Sequence[str]) -> str:
    return "Your town" if seat == view.seat else f"The town of {names[seat]}"


def _residents(player: Neighbour) -> list[Items]:
    shown = [resident_item(resident, player) for resident in player.residents]
    return [Items(shown, "Residents")] if shown else []


def _town(view: View, seat: int, names: Sequence[str]) -> Panel:
    player = view.players[seat]
    summary = f"{counted(town_points(player.town), 'point')} from cards; {wording.rings_and_residents(player)}."
    blocks: list[Block] = [Note(summary)]
    if seat == view.seat:  # the reader's residents are among their holdings
        blocks += [block for street in player.town for block in own_street(player, street)]
    else:
        blocks += [Items([rival_street(player, street) for street in player.town], "Streets"), *_residents(player)]
    return Panel(_town_title(view, seat, names), blocks, owner=seat)


def _sources(view: View, names: Sequence[str]) -> Items:
    """The secret residents, shown at last."""
    items = []
    for name, player in zip(short_names(names, longest=12), view.players, strict=True):
        pays = [f"{it.name} {resident_points(it, player.town)}" for it in player.residents]
        items.append(Item(name, listed(pays, empty="none")))
    return Items(items, "Residents")


def _town_scored(view: View, seat: int, names: Sequence[str]) -> Panel:
    """The final picture shows only towns, so the reader's own describes it, or all of them for a spectator."""
    player = view.players[seat]
    blocks = [Items([scored_street(player, street) for street in player.town], "Streets"), *_residents(player)]
    return Panel(_town_title(view, seat, names), blocks, owner=seat, describes_picture=view.seat in (seat, None))
