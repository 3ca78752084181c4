"""What `easy` thinks of: the plain actions, in small amounts, as in someone's first game."""

from games.grinivil.bot.planning.position import Move
from games.grinivil.bot.planning.prospects import Prospects
from games.grinivil.rules import ring
from games.grinivil.rules.view import View

_ALWAYS = ("build", "road", "sale", "subsidy", "optimize", "banker", "ecologist", "finish")
_MOST_BOUGHT = 3


def thinks_of(view: View, prospects: Prospects, move: Move) -> bool:
    has_homeless = len(prospects.projects) < len(view.mine.hand)
    match move.text.split():
        case ["buy", *_]:
            return sum(move.action.goods) <= _MOST_BOUGHT
        case ["trees", count]:
            return count == "3" and not view.me.trees
        case ["plant", count, _]:
            return int(count) >= min(view.me.trees, 2)
        case ["explore", _]:
            return has_homeless or view.seat not in view.table.owners.values()
        case ["swap", *_]:
            return has_homeless
        case ["convert", "to", *_]:
            return False
        case ["convert" | "sell", *_]:
            return view.mine.coins < ring.lap_bill(view.me)
        case words:
            return words[0] in _ALWAYS
