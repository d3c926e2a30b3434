import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import chinchon
from chinchon.environment import env

# PettingZoo lists its own card games as exceptions to these.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a|space for each agent)")


@pytest.mark.exhaustive
@pytest.mark.parametrize(("preset", "seats"), [("standard", 2), ("conga", 5)])
def test_it_passes_pettingzoos_own_tests(preset, seats):
    def made():
        return env(chinchon.rules(preset), seats=seats, limit=50)

    api_test(made(), num_cycles=300)
    seed_test(made, num_cycles=100)


def test_a_game_with_comebacks_ends_with_rewards_that_add_up_to_nothing():
    table, rewards, kinds = env(chinchon.rules("argentina"), seats=3, limit=50), {}, set()
    table.reset(seed=1)
    inner = table.unwrapped
    for agent in table.agent_iter():
        observation, rewards[agent], is_over, _, _ = table.last()
        view = inner.game.view()
        assert observation["action_mask"].sum() == len(view["legal"])
        move = None if is_over else chinchon.LEVELS["normal"](view)
        kinds.add(move and move["type"])
        table.step(move and inner.action_for(move))
    assert "come_back" in kinds
    assert sorted(rewards.values()) == [-0.5, -0.5, 1]
    assert rewards[f"player_{inner.game.winner}"] == 1


def test_the_observed_piles_are_the_true_ones_through_new_stocks():
    table, cards, chance = env(limit=1), list(chinchon.cards()), np.random.default_rng(0)
    table.reset(seed=0)
    game = table.unwrapped.game
    while game.turn is not None:
        seen, this = table.last()[0], game._state.round
        planes = seen["observation"][: 7 * len(cards)].reshape(7, -1)
        hand, top, pile, _, _, shown, _ = ({cards[i] for i in each.nonzero()[0]} for each in planes)
        assert (hand, pile) == (set(this.hands[game.turn]), set(this.discards))
        assert top == set(this.discards[-1:])
        assert shown <= set(this.hands[1 - game.turn])
        table.step(chance.choice(seen["action_mask"].nonzero()[0]))
    assert this.restocks
