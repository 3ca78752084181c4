"""A day turn in the making, far lighter than a whole imagined game, and the features that it is judged by."""

from collections.abc import Sequence
from functools import cached_property
from math import exp
from statistics import fmean

from msgspec import Struct

from games.tenby.bot.outlook import Outlook, Surveyor
from games.tenby.rules import placing, points, scoring
from games.tenby.rules.components import Accolade, Deck, Resident, Symbol
from games.tenby.rules.state import ROUNDS
from games.tenby.rules.streets import Town
from games.tenby.rules.view import View

_DRAWS_SAMPLED = 12


class DayPlan(Struct, frozen=True):
    outlooks: tuple[Outlook, ...]
    gained: tuple[str, ...]
    symbols: tuple[Symbol, ...]
    rings: int
    residents: tuple[Resident, ...]
    offer: tuple[Resident, ...]
    draws: tuple[str, ...] = ()
    """Orders for unseen cards. They are paid for, but put off until all else is done."""
    invites: tuple[str, ...] = ()
    """The same for residents."""
    drawn_worth: float = 0
    players_ahead: float = 0
    """At night, how many are likely to play their day first."""

    @property
    def town(self) -> Town:
        return tuple([outlook.street for outlook in self.outlooks])


class Assessor:
    def __init__(self, view: View) -> None:
        self._view = view
        self.surveyor = Surveyor(view)
        self._left = ROUNDS - view.round
        self._soon = 1 - 0.45**self._left  # the chance that a place is filled before the game ends
        self._in_time = 1 - 0.7**self._left  # the same for something that takes luck or several cards
        self._draws: dict[Deck, float] = {}

    def features(self, plan: DayPlan) -> dict[str, float]:
        outlooks, left, soon, in_time = plan.outlooks, self._left, self._soon, self._in_time
        pays = [self._pay(resident, outlooks) for resident in plan.residents]
        if plan.offer:
            pays.append(max([self._pay(resident, outlooks) for resident in plan.offer], key=sum))
        ends = _best(5, [end for outlook in outlooks for end in outlook.ends])
        rates = _best(3, [outlook.landmark_rate for outlook in outlooks])
        sites = _best(2, [outlook.landmark_site for outlook in outlooks])
        rings = (plan.rings + len(plan.symbols)) * (left > 0)
        return {
            "points": sum([outlook.points for outlook in outlooks]) + sum([now for now, _ in pays]),
            "accolades": sum([self._accolade(accolade, plan) for accolade in self._view.accolades]),
            "best two ends": soon * (ends[0] + ends[1]),
            "next three ends": in_time * sum(ends[2:]),
            "second places": in_time * sum([outlook.second_places for outlook in outlooks]),
            "best landmark's growth": left * rates[0],
            "other landmarks' growth": left * (rates[1] + rates[2]),
            "best landmark site": in_time * sites[0],
            "second landmark site": in_time * sites[1],
            "streets": in_time * len(outlooks),
            "residents' hopes": soon * sum([hope for _, hope in pays]),
            "residents, by rounds left": left * (len(pays) + len(plan.invites)),
            "unseen residents": len(plan.invites) and len(plan.invites) * self._unseen_resident,
            "unseen cards": plan.drawn_worth,
            "rings": rings,
            "rings, by rounds left": rings * left,
            "rings beyond four": max(0, rings - 4),
            "players ahead": plan.players_ahead,
        }

    def unseen_card(self, deck: Deck) -> float:
        """The points that a blind draw is likely to add at once."""
        if deck not in self._draws:
            cards, town = self._view.config.components.deck(deck), self._view.me.town
            self._draws[deck] = fmean(
                max(placement.gain(town) for placement in placing.placements(town, card))
                for card in cards[:: max(1, len(cards) // _DRAWS_SAMPLED)]
            )
        return self._draws[deck]

    @cached_property
    def _unseen_resident(self) -> float:
        """What the better of two would pay for the town as it stands."""
        me = self._view.me
        outlooks = [self.surveyor.of(street) for street in me.town]
        others = [it for it in self._view.config.components.residents if it not in me.residents]
        pays = sorted(now + hope * self._soon / 2 for now, hope in (self._pay(it, outlooks) for it in others))
        return sum(pay * (2 * rank + 1) for rank, pay in enumerate(pays)) / max(1, len(pays)) ** 2

    @staticmethod
    def _pay(resident: Resident, outlooks: Sequence[Outlook]) -> tuple[int, float]:
        pays = [outlook.pay(resident) for outlook in outlooks]
        if resident.scope == "same street":
            return sum([now for now, _ in pays]), sum([hope for _, hope in pays])
        best = max(pays)[0]
        return best, max([now + hope for now, hope in pays]) - best

    def _accolade(self, accolade: Accolade, plan: DayPlan) -> float:
        """Its points, by the chance of keeping or making up the lead."""
        view = self._view
        rivals = [count for seat, count in enumerate(scoring.accolade_counts(view, accolade)) if seat != view.seat]
        to_beat = max(rivals, default=(accolade.par - 0.5) * view.round / ROUNDS)
        lead = points.accolade_count(accolade, plan.town, len(plan.residents) + len(plan.invites)) - to_beat
        doubt = 0.3 + accolade.par * self._left / 30
        return scoring.ACCOLADE_POINTS / (1 + exp(min(30, -lead / doubt)))


def _best(count: int, amounts: list[float]) -> list[float]:
    """The greatest first, filled up with zeros."""
    return sorted(amounts + [0] * count, reverse=True)[:count]
