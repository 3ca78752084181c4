"""The `strong` and `easy` players. Nothing is drawn during a turn, so a position is simply the seat's view, altered."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from games.granada.bot.features import Assessor
from games.granada.bot.placements import order_for
from games.granada.rules.building import Placement
from games.granada.rules.buying import affordable
from games.granada.rules.city import Cell
from games.granada.rules.components import Tile
from games.granada.rules.money import FLIP_FEE, Card, in_currency, ways_to_take, without, worth, written
from games.granada.rules.rebuilding import reserve_sites, why_not_swap
from games.granada.rules.view import Offer, View
from pbem.engine import Candidate, Effort, LookAhead, Strategy

_PAYMENTS_TRIED = 3
_FEES_TRIED = 4

Step = Candidate[View]


class GranadaStrategy(Strategy[View, View]):
    strong_effort = Effort(positions=600, width=4, finalists=1, noise=0.05)
    easy_effort = Effort(width=1, finalists=1, noise=2.0)
    coach_effort = Effort(positions=300, width=3, finalists=1)

    def position_of(self, imagined: LookAhead[View]) -> View:
        return imagined.view

    def candidates(self, position: View) -> Iterable[Step]:
        if position.phase != "turns":
            return ()  # the bot places the last tiles exactly
        if position.me.unplaced:
            return self._placements(position, position.me.unplaced[0])
        if not position.has_action:
            return ()
        purchases = [step for offer in affordable(position) for step in self._purchases(position, offer)]
        return [*purchases, *_takings(position), *self._rebuilds(position)]

    def whole_turns(self) -> Iterable[str]:
        return ()

    def features(self, position: View) -> dict[str, float]:
        return self._assessor.features(position)

    @cached_property
    def _assessor(self) -> Assessor:
        return Assessor(self.view)

    @cached_property
    def _cells(self) -> dict[object, Cell | None]:
        return {}

    def _worth(self, view: View) -> float:
        return self.weigh(self.features(view))

    def _purchases(self, view: View, offer: Offer) -> Iterator[Step]:
        """Each together with a home for its tile."""
        tile = offer.tile
        for cards in _payments(in_currency(offer.currency, view.hand), tile.face.price)[:_PAYMENTS_TRIED]:
            bought = view.with_own(hand=_spent(view, cards), unplaced=(tile,)).altered(
                market=tuple([other for other in view.market if other is not offer]),
                bought=(*view.bought, tile.id),
                action="extra" if worth(cards) == tile.face.price else "none",
            )
            for step in self._placements(bought, tile):
                yield Candidate(f"buy {tile.id} with {written(cards)}\n{step.orders}", step.position)

    def _placements(self, view: View, tile: Tile) -> Iterator[Step]:
        view = view.with_own(unplaced=view.me.unplaced[1:])
        cell = self._best_cell(view, tile)
        if cell is None:
            for order, kept in ((f"reserve {tile.id}", tile), (f"reserve {tile.id} flip", tile.flipped())):
                yield Candidate(order, view.with_own(reserve=(*view.me.reserve, kept)))
        else:
            yield Candidate(order_for(Placement(tile, cell)), view.with_built(tile, cell))
            flipped = view.with_built(tile.flipped(), cell)
            for fee in _payments(view.hand, FLIP_FEE)[:_FEES_TRIED]:
                yield Candidate(order_for(Placement(tile, cell, fee)), flipped.with_own(hand=_spent(view, fee)))
        if view.dirk is not None and not self.is_easy:
            yield Candidate(f"give {tile.id}", view.altered(dirk=(*view.dirk, tile)))

    def _best_cell(self, view: View, tile: Tile) -> Cell | None:
        """It is the same for both faces and every payment. Of equal cells, the nearest to the start."""
        key = (view.me.city, tile.id)
        if key not in self._cells:
            cells = sorted(view.sites_for(tile), key=lambda cell: cell[0] ** 2 + cell[1] ** 2)
            self._cells[key] = max(cells, key=lambda cell: self._worth(view.with_built(tile, cell)), default=None)
        return self._cells[key]

    def _rebuilds(self, view: View) -> Iterator[Step]:
        for tile in view.me.reserve:
            if tile.id in view.bought:
                continue
            others = tuple([other for other in view.me.reserve if other != tile])
            acted = view.with_own(reserve=others).altered(action="none")
            for cell in reserve_sites(view, tile):
                yield Candidate(order_for(Placement(tile, cell)), acted.with_built(tile, cell))
            for old in () if self.is_easy else view.me.city:
                if why_not_swap(view, tile.id, old.tile.id) is None:
                    city = tuple([building for building in view.me.city if building != old])
                    cleared = acted.with_own(city=city, reserve=(*others, old.tile))
                    yield Candidate(f"swap {tile.id} for {old.tile.id}", cleared.with_built(tile, old.cell))


def _takings(view: View) -> Iterator[Step]:
    acted = view.altered(action="none")
    if not view.display:
        yield Candidate("pass", acted)
    for cards in ways_to_take(view.display):
        yield Candidate(f"take {written(cards)}", acted.with_own(hand=tuple(sorted([*view.hand, *cards]))))


def _payments(cards: Sequence[Card], price: int) -> list[tuple[Card, ...]]:
    """Those with no card to spare: the lowest total first, and then the fewest cards."""
    short: dict[tuple[Card, ...], int] = {(): 0}
    enough: dict[tuple[Card, ...], int] = {}
    for card in sorted(cards, key=lambda card: -card.value):
        for payment, total in list(short.items()):
            (short if total + card.value < price else enough)[*payment, card] = total + card.value
    return sorted(enough, key=lambda payment: (enough[payment], len(payment)))


def _spent(view: View, cards: Sequence[Card]) -> tuple[Card, ...]:
    return tuple(without(view.hand, cards))
