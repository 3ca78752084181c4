import pytest

from games.tenby.bot.best_places import BestPlaces
from games.tenby.game import Tenby
from games.tenby.rules import offers
from tests.games.sampling import Setup, playthrough


@pytest.mark.parametrize("skilled", [False, True])
def test_the_search_finds_the_place_and_the_points_that_a_player_is_shown(skilled):
    for mail in playthrough(Setup(Tenby, 4), skilled=skilled).sample(25):
        view = mail.before.view(mail.seat)
        cards = [card for supply in view.market.values() for card in supply.row]
        cards += [stack.top for stack in view.plain.values() if stack.top]

        found = BestPlaces(cards, view.me.residents).in_town(view.me.town)

        shown = {card.id: offers.best_places(view.me, card)[0] for card in cards}
        assert found == {card_id: (gain, best) for card_id, (best, gain) in shown.items()}
