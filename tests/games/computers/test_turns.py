import random
from dataclasses import replace
from datetime import timedelta

import pytest

from games import tasks
from games.computers import pace, turns
from games.engine.moves import Kind, Move, Pile
from games.engine.state import Phase
from games.gatherings import coming
from games.models import LoggedMove, Table
from games.play.positions import read_position
from games.ranking import tally
from games.tables import attendance, seating
from tests import cast, deals
from tests.services import until
from tests.sockets.fixtures import call


def pass_turn(table):
    state = cast.make(table, Move(Kind.DRAW, 0, Pile.STOCK))
    cast.make(table, Move(Kind.DISCARD, 0, card=state.round.hands[0][-1]))


def let_computers_move(clock, sweeping=True):
    clock.run(1, sweeping=sweeping)
    for due in turns.due():
        tasks.play_for_computer(*due)


def computer_moves(table):
    logged = LoggedMove.objects.filter(game_id=table.pk, by="computer").order_by("seq")
    return [entry.move for entry in logged]


def test_a_host_fills_seats_with_computers_and_the_game_is_unrated(client_of, ana, ivo):
    client_of(ana).post("/tables/new/", {"seats": 4, "bots": 1, "level": "expert", "rated": "on"})
    table = Table.objects.get()
    for user in (ana, ivo):
        client_of(user).post(f"/tables/{table.code}/computer/", {"level": "easy"})
    assert ([seat.level for seat in table.seats.all()], table.rated) == (
        ["", "expert", "easy"],
        False,
    )
    assert client_of(ivo).post("/tables/new/", {"seats": 2, "bots": 2}).status_code == 400


def test_a_computer_pauses_is_asked_again_if_its_task_is_lost_and_moves_once(clock, ana):
    table = cast.playing([ana], deals.PLAIN, computers=["normal"])
    pass_turn(table)
    assert turns.due() == []
    for _ in range(2):
        clock.run(1)
        assert turns.due() == [(table.pk, 1)]
    for _ in range(2):
        tasks.play_for_computer(table.pk, 1)
    assert ([move.kind for move in computer_moves(table)], turns.due()) == (
        [Kind.DRAW, Kind.DISCARD],
        [],
    )


def test_the_slowest_pace_among_the_people_counts(time_machine, settings, ana, ivo):
    settings.CHINCHON_COMPUTER_PAUSE_MS = 1000
    time_machine.move_to("2027-06-15T08:00Z", tick=False)
    table = cast.playing([ana, ivo], computers=["easy"])
    while cast.state_of(table).turn != 1:
        cast.play_until(table, "draw")
    pace.choose(table.pk, ana, "fast")
    due = []
    for ms, ivos in [(240, "fast"), (20, "fast"), (0, "normal"), (750, "normal"), (0, "slow")]:
        time_machine.shift(timedelta(milliseconds=ms))
        pace.choose(table.pk, ivo, ivos)
        due.append(bool(turns.due()))
    assert due == [False, True, False, True, False]


@pytest.mark.parametrize("level", ["easy", "normal", "expert"])
def test_changing_the_hidden_cards_never_changes_a_computers_move(ana, monkeypatch, level):
    monkeypatch.setattr(turns, "new_chance", lambda: random.Random(1))

    def turn_of(deal, twist):
        cast.get_up(ana)
        table = cast.playing([ana], deal, computers=[level])
        if cast.state_of(table).turn == 0:
            pass_turn(table)
        known = read_position(table.pk)
        this = known.state.round
        # The next card of the stock stays, since the computer may draw and so see it.
        hidden = [*this.hands[0], *this.stock[1:]]
        twist.shuffle(hidden)
        state = known.state.with_round(
            hands=(tuple(hidden[:7]), this.hands[1]), stock=(this.stock[0], *hidden[7:])
        )
        monkeypatch.setattr(turns, "read_position", lambda _: replace(known, state=state))
        tasks.play_for_computer(table.pk, 1)
        return computer_moves(table)

    for deal in range(6):
        one, other = (turn_of(deal, random.Random(twist)) for twist in (1, 2))
        assert (one, len(one)) == (other, 2)


def test_computers_get_ready_and_such_games_are_counted_apart(clock, ana):
    table = cast.playing([ana], deals.CLOSES_AT_ONCE, computers=["easy"])
    cast.close_at_once(table, "6o")
    let_computers_move(clock)
    assert cast.make(table, Move(Kind.READY, 0)).round.number == 2
    cast.resign(table, 0)
    tally.count_waiting()
    counts = ana.statistics.counts
    assert (counts["computer_games"], counts.get("games"), ana.ratings.exists()) == (1, None, False)
    assert [seat.level for seat in coming.ask_for_rematch(table, ana).seats.all()] == ["", "easy"]


def test_computers_finish_a_game_that_the_last_person_has_left(clock, ana, monkeypatch):
    monkeypatch.setattr(turns, "new_chance", lambda: random.Random(1))
    table = cast.playing(
        [ana], limit=50, computers=["normal"] * 2, seconds=0, house_rules={"come_back": "yes"}
    )
    cast.resign(table, 0)
    for _ in range(600):
        let_computers_move(clock, sweeping=False)
        if Table.objects.get().status == "over":
            break
    assert cast.state_of(table).winner in (1, 2)


@pytest.mark.parametrize("takeover", [True, False])
def test_a_computer_stands_in_where_chosen_until_the_player_returns(clock, ana, ivo, takeover):
    table = cast.seated([ana, ivo], deals.PLAIN, takeover=takeover)
    leaving = clock.attend(table, ana)
    clock.attend(table, ivo)
    attendance.depart([(table.pk, leaving.pk)])
    clock.run(10)
    let_computers_move(clock)
    assert (cast.state_of(table).turn, len(computer_moves(table))) == (
        (1, 2) if takeover else (0, 0)
    )
    clock.attend(table, ana)
    assert [(seat.user, seat.level) for seat in table.seats.all()] == [(ana, ""), (ivo, "")]


def test_who_sits_down_elsewhere_leaves_the_seat_to_a_computer(ana, ivo):
    table = cast.playing([ana, ivo], takeover=True)
    seating.open_table(ana, leave_other=True, seat_count=2, limit=1, seconds=60)
    seat = table.seats.first()
    assert (seat.name, seat.level, cast.state_of(table).phase) == ("Ana", "normal", Phase.DRAW)
    cast.resign(table, 1)
    tally.count_waiting()
    assert (ana.statistics.counts["computer_wins"], ana.statistics.counts.get("wins")) == (1, None)


def test_no_computer_finishes_a_game_that_everybody_has_paused(clock, ana, ivo):
    table = cast.playing([ana, ivo], takeover=True, seconds=0)
    clock.run(12)
    assert [seat.level for seat in table.seats.all()] == ["", ""]


async def test_hints_come_only_when_no_other_person_plays(sockets, ana, ivo, eva):
    _, alone = await sockets.game(ana, deal=deals.CHINCHON, computers=["easy"])
    await alone.move("draw", pile="stock")
    await alone.send({"type": "hint"})
    hint = await alone.next("hint")
    assert hint["move"] == {"type": "close", "pile": None, "card": "3o"}
    assert hint["text"].startswith("Close with the three of coins. That is a Chinchón, and wins")
    assert [len(fact["cards"]) for fact in hint["facts"]] == [7]

    table = await call(cast.seated, [ivo, eva], seat_count=3)
    await call(seating.seat_computer, table, ivo, "easy")
    in_company, _ = await sockets.at(table, ivo), await sockets.at(table, eva)
    await in_company.sees(lambda view: view["phase"] == "draw")
    assert await in_company.refusal({"type": "hint"}) == "no_hints"


async def test_the_move_before_queues_a_computers_turn(sockets, settings, monkeypatch, ana):
    settings.CHINCHON_COMPUTER_PAUSE_MS, queued = 0, []
    monkeypatch.setattr(turns, "enqueue", lambda *turn: queued.append(turn))
    table, player = await sockets.game(ana, deal=deals.PLAIN, computers=["easy"])
    view = await player.move("draw", pile="stock")
    assert queued == []
    await player.move("discard", card=view["hand"][0])
    await until(lambda: queued == [(table.pk, 1)], "the computer's turn")
