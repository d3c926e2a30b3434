from games.bots.model import load_model
from games.bots.stakes import Stakes
from games.engine.rules import STANDARD


def stakes(*totals, limit=100):
    return Stakes(totals, limit, STANDARD, load_model().win_curves[len(totals)])


def test_early_in_a_game_a_point_is_worth_about_a_point():
    caught_with = stakes(0, 0).caught_with
    assert 7 < caught_with[10] - caught_with[20] < 13


def test_the_point_that_puts_a_player_out_costs_most():
    caught_with = stakes(90, 60).caught_with
    assert caught_with[10] - caught_with[11] > 5 * (caught_with[9] - caught_with[10])
    assert caught_with[11] == caught_with[40]


def test_in_the_short_game_points_do_not_matter_once_a_rival_closes():
    assert len(set(stakes(0, 0, 0, limit=1).caught_with)) == 1


def test_a_chinchon_is_worth_more_to_whoever_is_behind():
    assert stakes(80, 10).chinchon > stakes(0, 0).chinchon > stakes(10, 80).chinchon
