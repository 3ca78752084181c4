"""Money cards, and choosing which to take or pay."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Final, Literal, get_args

from msgspec import Struct

Currency = Literal["blue", "green", "orange", "yellow"]
CURRENCIES: tuple[Currency, ...] = get_args(Currency)

SMALL_CHANGE = 5  # the most that several cards taken together may total (GRA-14)
FLIP_FEE = 3  # GRA-20


class Card(Struct, frozen=True, order=True, gc=False):
    """Cards sort in currency order, as that is alphabetical, and then by value."""

    currency: Currency
    value: int

    def __str__(self) -> str:
        return f"{self.currency[0].upper()}{self.value}"


BEST: Final = "best"
"""In an order, the highest card on display."""
CardOrBest = Card | Literal["best"]

CARDS = tuple(Card(currency, value) for currency in CURRENCIES for value in range(1, 10))


def worth(cards: Iterable[Card]) -> int:
    return sum([card.value for card in cards])


def in_currency(currency: Currency, cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if card.currency == currency]


def without(cards: Iterable[Card], spent: Iterable[Card]) -> list[Card]:
    left = list(cards)
    for card in spent:
        left.remove(card)
    return left


def written(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def _highest_first(card: Card) -> tuple[int, int]:
    return -card.value, CURRENCIES.index(card.currency)


def best_card(cards: Iterable[Card]) -> Card:
    return min(cards, key=_highest_first)


def small_change(display: Sequence[Card]) -> list[tuple[Card, ...]]:
    """Every way to take several cards at once."""
    groups = (group for size in range(2, len(display) + 1) for group in combinations(display, size))
    return [group for group in groups if worth(group) <= SMALL_CHANGE]


def ways_to_take(display: Sequence[Card]) -> list[tuple[Card, ...]]:
    """Each card alone, then the small change (GRA-14)."""
    return [*((card,) for card in display), *small_change(display)]


def default_payment(cards: Iterable[Card], price: int) -> tuple[Card, ...] | None:
    """The lowest total that is enough, then the fewest cards, then the highest cards. None if they are too few."""
    by_total: dict[int, tuple[Card, ...]] = {0: ()}
    for card in sorted(cards, key=_highest_first):
        for total, payment in list(by_total.items()):
            if total < price:
                longer, rival = (*payment, card), by_total.get(total + card.value)
                if rival is None or _is_preferred(longer, rival):
                    by_total[total + card.value] = longer
    enough = [total for total in by_total if total >= price]
    return by_total[min(enough)] if enough else None


def _is_preferred(payment: Sequence[Card], rival: Sequence[Card]) -> bool:
    if len(payment) != len(rival):
        return len(payment) < len(rival)
    return list(map(_highest_first, payment)) < list(map(_highest_first, rival))


def flip_fee(hand: Iterable[Card]) -> tuple[Card, ...] | None:
    """The default payment for a flip, or None if the hand is too poor."""
    return default_payment(hand, FLIP_FEE)
