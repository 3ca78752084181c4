"""The last round's builds. Every queued card is then finished free, so only the points that they lead to matter."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product

from games.gilded_realms.rules import building, scoring, upgrades
from games.gilded_realms.rules.state import Piece
from games.gilded_realms.rules.view import View


def points_in_prospect(view: View, builds: Iterable[Piece] = ()) -> int:
    """The reader's score with these built, the queue finished, and every upgrade made that cards alone pay for."""
    config, me = view.config, view.me.copy()
    realm = me.realm
    building.arrive(config, realm, [*realm.queued, *builds])
    realm.queue = [[] for _ in realm.queue]
    for province in realm.highest_first:
        while way := upgrades.by_cards_alone(config, realm, province, view.round + 1):
            upgrades.upgrade(config, me, province, way)
    return scoring.score(config, realm)


def best_builds(view: View) -> tuple[Piece, ...]:
    """The free builds that put the most points in prospect."""
    return max(_free_builds(view), key=lambda builds: points_in_prospect(view, builds))


def _free_builds(view: View) -> Iterator[tuple[Piece, ...]]:
    config, held = view.config, view.me.held
    for cards in combinations(held, min(view.free_builds, len(held))):
        yield from product(*([Piece(card, side) for side in config.faces(card)] for card in cards))
