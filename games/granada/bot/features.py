"""What counts in a position for the `strong` and `easy` players: majorities, the city's shape, and the hand."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from math import exp
from statistics import fmean
from typing import NamedTuple

from games.granada.bot.majorities import Stake, expected_points
from games.granada.rules.city import Building, Layout
from games.granada.rules.components import BUILDING_TYPES, PRICES, TILE_IDS, BuildingType, Face, Tile
from games.granada.rules.hidden import unseen_tiles
from games.granada.rules.money import CURRENCIES, Card, Currency
from games.granada.rules.state import FINAL_SCORING
from games.granada.rules.view import View

_TILES_A_TURN = 0.55
_TILES_A_CARD = 0.55  # bought for each card drawn from the deck
_DECK_LEFT_AT = {1: 0.7, 2: 0.3}  # the share of the deck that is left when a scoring card is likely to turn up
_CARDS_DEALT = 4.5  # to each player
_SPENT_A_TURN = 5  # more than is taken, by a player who wants to be rid of a hoard
_AMPLE = 50  # enough to pay most prices exactly
_MOST_OF_USE = 65
_FLIP = 3.0  # points; roughly what the fee is worth
_ALL_PRICES = sum(1 << price for price in PRICES)


class _Shares(NamedTuple):
    """Points to be expected from majorities."""

    early: float
    final: float
    rivals: float
    """Their mean."""

    @property
    def lead(self) -> float:
        return self.early + self.final - self.rivals


class _Purse(NamedTuple):
    """The cards of one currency."""

    total: int
    sums: int
    """Bit n is set if some of them make exactly n."""


class Assessor:
    """For one decision. It judges the views that the seat's own turn can lead to."""

    def __init__(self, start: View) -> None:
        assert start.seat is not None
        self._start, self._seat = start, start.seat
        self._rivals = [seat for seat, it in enumerate(start.players) if seat != start.seat and not it.resigned]
        self._cities = [[building.tile.face for building in player.city] for player in start.players]
        coming = [face.type for tile in unseen_tiles(start) for face in (tile.face, tile.back)]
        coming += [offer.tile.face.type for offer in start.market]
        self._coming = {kind: count / 2 for kind, count in Counter(coming).items()}
        self._timing = {number: self._share_before(number) for number in range(start.next_scoring, FINAL_SCORING + 1)}
        self._shares, self._holdings = cache(self._type_shares), cache(self._all_shares)
        self._gain, self._shape = cache(self._tile_gain), cache(self._city_shape)
        self._stakes = {kind: tuple([_stake(kind, faces) for faces in self._cities]) for kind in BUILDING_TYPES}

    def features(self, view: View) -> dict[str, float]:
        me, bag = view.me, view.bag_size - len(view.bought)
        is_over = bag < 0 or view.phase != "turns"
        turns_left = 0 if is_over else (bag + 1) / _TILES_A_TURN / (len(self._rivals) + 1)
        in_time, early = 1 - exp(-turns_left / 3), 0 if is_over else view.bag_size / len(TILE_IDS)
        held = (tuple([building.tile.face for building in me.city]), view.dirk, is_over)
        shares = self._holdings(*held)
        moats, open_edges = self._shape(me.city)
        purses = _purses(view.hand)
        money = min(_MOST_OF_USE, sum([purse.total for purse in purses.values()]))
        exact = affordable = nearly = handed = 0.0
        for offer in view.market:
            gain, price, purse = self._gain(offer.tile, *held), offer.tile.face.price, purses[offer.currency]
            handed += gain * self._is_richest(purse.total, offer.currency)
            profit = max(1, gain - 0.6 * price * in_time)
            if purse.sums >> price & 1:
                exact += profit
            else:
                affordable += profit * (purse.total > price)
                nearly += profit * (purse.sums & ((1 << price) - 1) & -(1 << max(0, price - 9))).bit_count() / 9
        next_turn = min(1, turns_left)
        return {
            "scored": view.score(self._seat) - sum(map(view.score, self._rivals)) / max(1, len(self._rivals)),
            **self._setting,
            "early majorities": shares.early,
            "final majorities": shares.final,
            "rivals' majorities": shares.rivals,
            "buildings": len(me.city) * early,
            "moats": moats * (1 if is_over else len(self._timing)),
            "moats, early on": moats * early,
            "first open edges": min(open_edges, 4) * in_time,
            "more open edges": min(open_edges, 10) * early,
            "reserve": sum([self._gain(Tile(it.id, it.face, it.face, ""), *held) for it in me.reserve]) * in_time,
            "money": money * in_time,
            "money, early on": money * early,
            "money beyond 13 of a colour": sum([max(0, it.total - PRICES[-1]) for it in purses.values()]) * in_time,
            "money beyond spending": max(0, money - min(_AMPLE, _SPENT_A_TURN * turns_left)) * in_time,
            "cards": len(view.hand) * in_time,
            "exact prices": sum([(it.sums & _ALL_PRICES).bit_count() for it in purses.values()]) * in_time,
            "tiles at the exact price": exact * next_turn,
            "tiles within reach": affordable * next_turn,
            "tiles a card from exact": nearly * in_time,
            "hand-out": handed * (view.phase == "turns") * (1 - in_time) ** 2,
            "rounds without a purchase": 0 if view.bought else view.idle_turns / len(view.players),
            "spare action": view.has_action * in_time,
        }

    @cached_property
    def _setting(self) -> dict[str, float]:
        """What the seat's turn cannot change. It sways no choice, but tuning would credit it to other features."""
        view = self._start
        rivals, early = [view.players[seat] for seat in self._rivals] or [view.me], view.bag_size / len(TILE_IDS)
        return {
            "tiles to come": early,
            "rivals' moats": fmean([self._shape(rival.city)[0] for rival in rivals]) * len(self._timing),
            "rivals' cards": fmean([rival.hand_size for rival in rivals]) * min(1, 4 * early),
        }

    def _share_before(self, scoring: int) -> float:
        """Of the tiles to come, those that will be built before this scoring."""
        view = self._start
        if scoring == FINAL_SCORING:
            return 1
        whole_deck = len(view.config.money) - _CARDS_DEALT * (len(view.players) + 1)
        cards = max(3, view.deck_size - _DECK_LEFT_AT[scoring] * whole_deck)
        return min(1, _TILES_A_CARD * cards / (view.bag_size + len(view.market) + 1))

    def _all_shares(self, faces: tuple[Face, ...], dirk: tuple[Tile, ...] | None, is_over: bool) -> _Shares:
        each = [self._shares(kind, _stake(kind, faces), _dirks(kind, dirk), is_over) for kind in BUILDING_TYPES]
        return _Shares(*map(sum, zip(*each, strict=True)))

    def _type_shares(self, kind: BuildingType, mine: Stake, dirks: tuple[Stake, ...], is_over: bool) -> _Shares:
        others, seat = self._stakes[kind], self._seat
        stakes = (*others[:seat], mine, *others[seat + 1 :], *dirks)
        early = final = rivals = 0.0
        for number, share in ({FINAL_SCORING: 0.5} if is_over else self._timing).items():
            # Rounded, so that later decisions find it in the cache.
            points = expected_points(stakes, round(self._coming.get(kind, 0) * share * 4) / 4, number)
            rivals += sum([points[rival] for rival in self._rivals]) / max(1, len(self._rivals))
            if number == FINAL_SCORING:
                final = points[seat]
            else:
                early += points[seat]
        return _Shares(early, final, rivals)

    def _tile_gain(self, tile: Tile, faces: tuple[Face, ...], dirk: tuple[Tile, ...] | None, is_over: bool) -> float:
        """What building it would add to the lead, on its better face."""

        def gain(face: Face) -> float:
            kind, dirks = face.type, _dirks(face.type, dirk)
            after = self._shares(kind, _stake(kind, (*faces, face)), dirks, is_over)
            return after.lead - self._shares(kind, _stake(kind, faces), dirks, is_over).lead

        return max(gain(tile.face), gain(tile.back) - _FLIP) + len(tile.moats) * len(self._timing) / 2

    def _city_shape(self, city: tuple[Building, ...]) -> tuple[int, int]:
        """Its points for moats, and its open edges."""
        layout = Layout.of(city)
        return layout.moat_points(self._start.config.moat_rule), layout.open_edges()

    def _is_richest(self, total: int, currency: Currency) -> float:
        """The chance of it. A closed hand is guessed from its size."""
        chance = 1.0 if total else 0.0
        for rival in self._rivals:
            player = self._start.players[rival]
            theirs = 1.3 * player.hand_size if player.hand is None else _purses(player.hand)[currency].total
            chance /= 1 + exp((theirs + 1 - total) / 3)
        return chance


def _stake(kind: BuildingType, faces: Sequence[Face]) -> Stake:
    prices = [face.price for face in faces if face.type == kind]
    return len(prices), max(prices, default=0)


def _dirks(kind: BuildingType, dirk: tuple[Tile, ...] | None) -> tuple[Stake, ...]:
    return () if dirk is None else (_stake(kind, [tile.face for tile in dirk]),)


@lru_cache(maxsize=256)
def _purses(hand: tuple[Card, ...]) -> dict[Currency, _Purse]:
    purses = dict.fromkeys(CURRENCIES, _Purse(0, 1))
    for card in hand:
        total, sums = purses[card.currency]
        purses[card.currency] = _Purse(total + card.value, sums | sums << card.value)
    return purses
