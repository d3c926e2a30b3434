from games.engine.moves import Kind, Move, Pile
from games.engine.observation import observe
from games.engine.serialising import game_view
from tests import cast, deals


def missed(client, table):
    return client.get(f"/tables/{table.code}/missed.json", headers={"accept": "application/json"})


def test_every_turn_played_for_a_player_is_told_until_they_act(client_of, clock, ana, ivo, eva):
    table = cast.playing([ana, ivo], deals.PLAIN, seconds=15)
    cast.make(table, Move(Kind.DRAW, 0, Pile.STOCK))
    clock.run(17 * 3)
    assert [
        (each["drawn"], each["card"]) for each in missed(client_of(ivo), table).json()["turns"]
    ] == [("12o", "12o")]
    first, second = missed(client_of(ana), table).json()["turns"]
    assert (first["drawn"], first["card"], second["by"]) == (None, "11c", "clock")
    assert missed(client_of(eva), table).json()["code"] == "not_seated"
    cast.make(table, Move(Kind.DRAW, 1, Pile.STOCK))
    assert missed(client_of(ivo), table).json()["turns"] == []


def test_a_result_counts_as_seen_only_by_those_who_answered_it(client_of, clock, ana, ivo):
    table = cast.playing([ana, ivo], deals.CLOSES_AT_ONCE)
    cast.close_at_once(table, "6o")
    cast.make(table, Move(Kind.READY, 0))
    clock.run(15)
    assert [missed(client_of(user), table).json()["rounds_seen"] for user in (ana, ivo)] == [1, 0]


def test_a_stopped_game_says_who_stopped_it(clock, ana, ivo):
    table = cast.playing([ana, ivo], deals.PLAIN, seconds=15)
    clock.run(17 * 5)
    view = game_view(observe(cast.state_of(table), 0))
    assert (view["phase"], view["winner"], view["stopped_by"]) == ("over", None, "clock")
