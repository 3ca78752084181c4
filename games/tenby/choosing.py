"""The private choices that need no turn: day cards (TEN-10) and which resident to keep (TEN-50)."""

from collections.abc import Sequence
from typing import Literal

from games.tenby import flow, residents, wording
from games.tenby.cards import Components
from games.tenby.state import State, Taste
from games.tenby.view import Day, View
from games.tenby.vocabulary import BEST, TASTES, TenbyCommand, Words
from pbem.engine import Ask, Umpire

TasteOrOff = Taste | Literal["off"]

_TASTE_LABELS = {"high": "The highest card", "low": "The lowest card", "off": "Nothing: ask me every night"}


def day_label(day: Day) -> str:
    lying = f", with {wording.counted(day.rings, 'ring')} on it" if day.rings else ""
    return f"{day.card.id} ({wording.symbols(day.card)}{lying})"


def _why_not_rank(view: View) -> str | None:
    if view.has_day_to_choose:
        return None
    if view.my_day:
        return f"You have chosen {view.my_day.card.id} for this round, and that is final (TEN-10)."
    return "Day cards are chosen at night, and it is not night (TEN-10). “prefer” sets a choice for every night."


def _why_not_day(view: View, day_id: str, ranked: Sequence[str]) -> str | None:
    """A card that has just been taken may stay in a list: the mail may have crossed with that choice."""
    if day_id in ranked:
        return f"{day_id} is in your list twice."
    if all(day.card.id != day_id for day in view.days):
        return f"{day_id} is not among this round's day cards (TEN-10)."
    return None


def _why_not_stop(view: View, ranked: Sequence[str]) -> str | None:
    if view.preference or any(day.card.id in ranked for day in view.free_days):
        return None
    return f"{wording.listed(ranked)} {'is' if len(ranked) == 1 else 'are'} taken. Name a free day card (TEN-10)."


def _why_not_taste(view: View, taste: TasteOrOff, chosen: Sequence[TasteOrOff]) -> str | None:
    if taste in chosen:
        return f"“{taste}” is in your list twice."
    if chosen and chosen[-1] in ("high", "low", "off"):
        return f"“{chosen[-1]}” settles it, so nothing can follow."
    if taste == "off" and chosen:
        return "“off” stands alone: send “prefer off”."
    return "You have no standing preference to cancel." if taste == "off" and not view.preference else None


class Choosing:
    def __init__(self, box: Components, words: Words, *, is_strict: bool) -> None:
        self._box, self._words, self._is_strict = box, words, is_strict

    def commands(self) -> list[TenbyCommand]:
        return [
            TenbyCommand(
                verb="days",
                label="Choose a day card",
                usage="days CARD [CARD …]",
                summary=(
                    "Rank tonight's day cards: you get the first that is still free. Orders for the day can follow, "
                    "between a line such as “if D26:” and “end”."
                ),
                example="days D26 D11 D03",
                dialogue=self._ask_days,
                effect=self._rank,
                why_not=_why_not_rank,
                standing=True,
                answers_turn=True,
            ),
            TenbyCommand(
                verb="keep",
                label="Choose a resident to keep",
                usage="keep RESIDENT | best",
                summary="Keep one of the two residents that you drew. “best” is the one worth more now.",
                example="keep R18",
                dialogue=self._ask_resident,
                effect=self._keep,
                why_not=lambda view: None if view.offer else "You have no residents to choose between (TEN-50).",
                standing=not self._is_strict,
                answers_turn=True,
            ),
            TenbyCommand(
                verb="prefer",
                label="Have my day cards chosen for me",
                usage="prefer WORD [WORD …] | off",
                summary=(
                    "Choose day cards without being asked. Each of terrace, pier, landmark, resident and rings narrows "
                    "the free cards to those with most of it; high or low settles the rest."
                ),
                example="prefer landmark rings high",
                dialogue=self._ask_tastes,
                effect=self._prefer,
                standing=True,
            ),
        ]

    def _ask_days(self, view: View, ask: Ask) -> tuple[str, ...]:
        ranked = ask.some(
            "Pick day cards, the most wanted first. You get the first that is still free.",
            self._words.days,
            candidates=lambda: [day.card.id for day in view.free_days],
            why_not=lambda day_id, ranked: _why_not_day(view, day_id, ranked),
            why_not_stop=lambda ranked: _why_not_stop(view, ranked),
            label=lambda day_id: next(day_label(day) for day in view.days if day.card.id == day_id),
        )
        return tuple(ranked)

    def _ask_tastes(self, view: View, ask: Ask) -> tuple[Taste, ...]:
        tastes = ask.some(
            "What do you look for in a day card? Pick the most important first.",
            TASTES,
            why_not=lambda taste, chosen: _why_not_taste(view, taste, chosen),
            label=lambda taste: _TASTE_LABELS.get(taste) or f"Most {taste.removesuffix('s')}s",
        )
        return tuple(taste for taste in tastes if taste != "off")

    def _ask_resident(self, view: View, ask: Ask) -> str:
        def offered() -> dict[str, str]:
            labels = {it.id: f"{it.id} {it.name}. {wording.resident_terms(it)}" for it in view.offer}
            return labels | {BEST: "Whichever is worth more now"}

        return ask.one(
            "Which resident do you keep?",
            self._words.residents,
            candidates=offered,
            why_not=lambda kept: None if kept in offered() else f"{kept} is not one of the two you drew (TEN-33).",
            label=lambda kept: offered()[kept],
        )

    def _rank(self, state: State, seat: int, ranking: tuple[str, ...], umpire: Umpire) -> None:
        player = state.players[seat]
        player.nights_answered += flow.is_asked(state, seat)
        player.ranking = list(ranking)
        if state.night[0] != seat:
            umpire.tell(seat, f"When your choice is due, you get the first free one of {' '.join(ranking)}.")
        flow.advance(self._box, state, umpire)

    def _prefer(self, state: State, seat: int, tastes: tuple[Taste, ...], umpire: Umpire) -> None:
        player = state.players[seat]
        player.nights_answered += flow.is_asked(state, seat)
        player.preference = list(tastes)
        if tastes:
            umpire.tell(seat, "Your day cards are now chosen for you. “prefer off” ends that.")
        else:
            umpire.tell(seat, "You will be asked for a day card every night.")
        flow.advance(self._box, state, umpire)

    def _keep(self, state: State, seat: int, kept: str, umpire: Umpire) -> None:
        resident = residents.default_choice(self._box, state, seat) if kept == BEST else kept
        residents.keep(self._box, state, seat, resident, umpire)
        flow.advance(self._box, state, umpire)
