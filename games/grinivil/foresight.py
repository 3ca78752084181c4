"""Thinking ahead from a view, for the computer player and the ready-made moves."""

from collections.abc import Callable
from typing import TypeVar

from games.grinivil.play import Play
from games.grinivil.view import View, imagined, view_of
from pbem.engine import Chance, Umpire

A = TypeVar("A")


def after(view: View, effect: Callable[[Play, A], None], action: A) -> View | None:
    """The view after a legal order, or None if that depends on a draw."""
    umpire = Umpire(Chance("imagined"))
    play = Play(view.kit, imagined(view), umpire, view.own_seat)
    effect(play, action)
    return None if umpire.reveals else view_of(view.kit, play.state, view.seat)
