"""Welcome to Grinivil as the engine sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from games.grinivil import advice, audit, flow, opening, ready, scoring
from games.grinivil.bot import player
from games.grinivil.components import ABILITIES, RING_TILES, Components
from games.grinivil.facts import Facts, facts_of
from games.grinivil.kit import Kit
from games.grinivil.orders import catalogue
from games.grinivil.orders.vocabulary import ID_PATTERN
from games.grinivil.picture.board import draw
from games.grinivil.play import Play
from games.grinivil.state import Secrets, State
from games.grinivil.town import MOST_FROM_TOWN
from games.grinivil.view import View, view_of
from pbem.engine import Chance, Command, Option, ReadyMove, Result, Rules, Step, Turn, Umpire
from pbem.engine.drawing import Picture


class Grinivil(Rules[State, View, Components]):
    slug = "grinivil"
    title = "Welcome to Grinivil"
    blurb = "Build one round town together, sell its houses to choosy residents, and spend your time wisely."
    primer = (
        "You all build one town, and the most victory points (VP) win. VP come from floors, land, trees and above all "
        "from selling houses to the residents in your hand. Each one still there at the end costs 10 VP.",
        "On your turn, name one action. Your marker goes forward round the ring to that tile, then shifts further "
        "by the action's time. You may go as far as you like, but each lap costs tax and wages. You can pay to "
        "shorten that shift with “hurry”, unless the time is marked red.",
        "A house needs two floors, a paved road, and the trees or shops that its resident asks for. Every mail says "
        "what each of yours still lacks. Anyone may finish a house that you began, and either builder may then sell "
        "it, paying the other 15 coins. When anyone is down to 2 blocks, everyone gets a last lap.",
        "A resident's wishes are never needed for a sale. Once one who “wishes hospital 3” has moved in, a finished "
        "hospital is worth 3 VP more at the end, shared among the builders of its three floors.",
    )
    credit = (
        "Welcome to Grinivil is published by Rudy3. This is an unofficial implementation with its own tiles, cards, "
        "prices and art."
    )
    player_counts = range(2, 7)
    offered_options = (
        Option(
            "ring",
            "Action ring",
            {
                "random": "Shuffled, with 7 of the 14 pink tiles",
                "first": "A fixed layout for a first game",
                "second": "A fixed layout with the other 7 pink tiles",
            },
        ),
        Option("fee", "Land fee", {"unlimited": "It rises with every resident", "capped": "It stops at 20 coins"}),
        Option(
            "town-offer",
            "The town's crowdfunding offer",
            {"30": "30 coins plus both dice", "3": "3 coins plus both dice"},
        ),
    )
    id_pattern = ID_PATTERN
    job_titles = ABILITIES
    state_type = State
    components_type = Components

    @cached_property
    def kit(self) -> Kit:
        fee_limit = MOST_FROM_TOWN if self.options["fee"] == "capped" else None
        return Kit(self.components, self.players, fee_limit, int(self.options["town-offer"]))

    def declare_commands(self) -> Sequence[Command[State, View, Any]]:
        tiles = self.components.rings.get(self.options["ring"], RING_TILES)
        return [verb.command(self.kit) for verb in catalogue.verbs(tiles)]

    def set_up(self, umpire: Umpire) -> State:
        return opening.set_up(self.kit, self.options["ring"], umpire)

    def turns(self, state: State) -> Sequence[Turn]:
        return flow.turns(state)

    def end_turn(self, state: State, seats: Sequence[int], umpire: Umpire) -> None:
        flow.end_turn(Play(self.kit, state, umpire, state.table.active))

    def resign(self, state: State, seat: int, umpire: Umpire) -> None:
        flow.resign(Play(self.kit, state, umpire, seat))

    def result(self, state: State) -> Result | None:
        return scoring.result_of(self.kit, state)

    def scores(self, state: State) -> Sequence[int]:
        return scoring.scores(self.kit, state)

    def own_score(self, view: View) -> int:
        return scoring.own_score(view)

    def reshuffle(self, state: State, chance: Chance) -> None:
        audit.reshuffle(state, chance)

    def clear_standing_orders(self, state: State, seat: int) -> None:
        old = state.secrets[seat]
        state.secrets[seat] = Secrets(old.coins, old.hand, old.bid, old.jumps)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(self.kit, state, seat)

    def wanted(self, view: View) -> str:
        return advice.wanted(view)

    def is_complete(self, view: View) -> bool:
        return advice.is_complete(view)

    def default_order(self, view: View) -> str | None:
        return advice.default_order(view)

    def arrange(self, view: View, steps: Sequence[Step]) -> Sequence[Step]:
        return catalogue.arrange(self.commands, steps)

    def worth_recalling(self, view: View) -> Sequence[Command[State, View, Any]]:
        return [self.commands[verb] for verb in advice.worth_recalling(view)]

    def suppose_turn(self, state: State, seat: int, case: Any) -> bool:
        return flow.suppose_turn(Play(self.kit, state, Umpire(Chance("supposed")), seat))

    def suggest(self, view: View) -> str:
        return player.suggest(view)

    def ready_moves(self, view: View) -> Sequence[ReadyMove]:
        return ready.ready_moves(view)

    def picture(self, view: View, names: Sequence[str]) -> Picture:
        return draw(facts_of(view, names))

    def facts(self, view: View, names: Sequence[str]) -> Facts:
        return facts_of(view, names)

    def pieces(self, state: State) -> Mapping[str, int]:
        return audit.pieces(state)

    def redeal(self, state: State, seat: int, chance: Chance) -> None:
        audit.redeal(state, seat, chance)
