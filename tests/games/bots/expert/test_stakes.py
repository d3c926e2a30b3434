from games.bots.expert.choosing import Thought
from games.bots.turn import Turn
from games.engine.observation import observe
from tests.positions import house, new_game


def stakes(*totals, preset="standard", **length):
    state = new_game(len(totals), rules=house(preset), **length)
    for seat, total in zip(state.in_turn_order(state.turn), totals, strict=True):
        state = state.with_player(seat, total=total)
    return Thought(Turn(observe(state, state.turn))).stakes


def step_at(points, caught_with):
    """How many times the cost of the point before it that point costs."""
    before, at, after = caught_with[points - 2 : points + 1]
    return (at - after) / (before - at)


def test_early_in_a_game_a_point_is_worth_about_a_point():
    caught_with = stakes(0, 0).caught_with
    assert 7 < caught_with[10] - caught_with[20] < 14


def test_the_point_that_puts_a_player_out_costs_most():
    assert step_at(11, stakes(90, 60).caught_with) > 5


def test_going_above_the_limit_costs_little_where_one_can_always_come_back():
    totals = 90, 80, 80, 70, 60, 60
    out, back = (stakes(*totals, preset=preset) for preset in ("traditional", "conga"))
    chances = [each.middle + each.caught_with[30] / each.scale for each in (out, back)]
    assert chances[0] < 0.01 < 0.08 < chances[1]


def test_in_the_last_round_of_a_match_the_leader_can_afford_points():
    early, last = (stakes(0, 40, limit=0, rounds=rounds) for rounds in (7, 1))
    assert 0.6 < early.middle < last.middle


def test_a_chinchon_is_worth_more_to_whoever_is_behind():
    assert stakes(80, 10).chinchon > stakes(0, 0).chinchon > stakes(10, 80).chinchon
