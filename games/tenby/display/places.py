"""Where a card on offer would go best. The picture and the panels both ask, so the answer is kept for a moment."""

from functools import lru_cache

from games.tenby.rules import offers, placing
from games.tenby.rules.components import Card
from games.tenby.rules.placing import Placement
from games.tenby.rules.view import Neighbour


@lru_cache(maxsize=64)
def best_places(owner: Neighbour, card: Card) -> tuple[tuple[Placement, int], ...]:
    """Each place where it fits, with what it would add there."""
    gains = [(placement, offers.gain(owner, placement)) for placement in placing.placements(owner.town, card)]
    return tuple(sorted(gains, key=lambda pair: -pair[1]))
