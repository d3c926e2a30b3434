import random
from datetime import timedelta
from io import StringIO
from threading import Event

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.engine.moves import By, Kind, Move, Pile
from games.models import (
    BoardCount,
    BoardEntry,
    Game,
    HeadToHead,
    Rating,
    RebuildRequest,
    Seat,
    Statistics,
)
from games.play import log
from games.play.positions import read_position
from games.ranking import boards, ledger, rebuilding, tally
from games.tables import seating
from games.wording.refusals import Barred
from lobby.moderation import actions
from tests import cast, deals


def rating(user, kind="long"):
    return user.ratings.get(kind=kind)


def figures():
    tables = {
        Rating: ("user", "kind", "mu", "sigma", "games", "opponents", "played_at"),
        Statistics: ("user", "counts", "periods"),
        HeadToHead: ("user", "opponent", "ahead", "behind"),
        BoardEntry: ("user", "board", "value"),
        Seat: ("pk", "rating", "rating_change"),
    }
    return {
        model: list(model.objects.order_by(*names[:2]).values_list(*names))
        for model, names in tables.items()
    }


def on_boards(user):
    return set(user.board_entries.values_list("board", flat=True))


def forfeit(table, seat):
    log.play(read_position(table.pk), lambda _: [Move(Kind.FORFEIT, seat, by=By.CLOCK)])


def test_places_move_the_rating_of_their_kind_and_resigning_loses(ana, ivo, eva, leo):
    table = cast.finished(ana, ivo, eva, leo)
    cast.finished(leo, ana, limit=1)
    cast.finished(leo, ana, rated=False)
    tally.count_waiting()
    changes = [seat.rating_change for seat in table.seats.all()]
    assert changes == sorted(changes, reverse=True)
    assert changes[1] > 0 > changes[2]
    assert str(rating(ana)) == f"{1500 + changes[0]}?"
    assert 0 < rating(leo, "short").mu - 1500 < changes[1]
    assert (rating(leo).games, ana.head_to_heads.get(opponent=leo).behind) == (1, 2)


def test_statistics_come_from_finished_games_only(ana, ivo):
    table = cast.playing([ana, ivo], deals.CLOSES_AT_ONCE)
    cast.make(table, Move(Kind.DRAW, 0, Pile.STOCK))
    cast.make(table, Move(Kind.CLOSE, 0, card="6o"))
    tally.count_waiting()
    assert not Statistics.objects.exists()
    forfeit(table, 1)
    chinchon = cast.playing([ana, ivo], deals.CHINCHON, limit=50)
    cast.make(chinchon, Move(Kind.DRAW, 0, Pile.STOCK))
    cast.make(chinchon, Move(Kind.CLOSE, 0, card="3o"))
    cast.finished(ivo, ana)
    tally.count_waiting()
    expected = {"games": 3, "wins": 2, "wins:limit:50": 1, "games:seats:2": 3, "rounds": 2}
    expected |= {"closed": 2, "points": -18, "chinchons": 1, "streak": 0, "best_streak": 2}
    assert (
        expected | {"deals": 2, "jokers": 0, "joker_chances": 84}
    ).items() <= ana.statistics.counts.items()
    assert ivo.statistics.counts["abandoned"] == 1


def test_tasks_that_run_together_count_each_game_once(race, ana, ivo, eva):
    cast.finished(ana, ivo), cast.finished(ana, eva)
    race(*[tally.count_waiting] * 4)
    assert (rating(ana).games, ana.statistics.counts["wins"]) == (2, 2)
    assert sorted(Game.objects.values_list("tally_number", flat=True)) == [1, 2]


def test_a_worker_that_dies_halfway_leaves_the_game_to_be_counted_once(ana, ivo, monkeypatch):
    cast.finished(ana, ivo)
    with monkeypatch.context() as patch:
        patch.setattr(boards, "refresh", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            tally.count_waiting()
    tally.count_waiting()
    tally.count_waiting()
    assert rating(ana).games == 1


def test_a_rebuild_gives_the_same_figures(make_user, monkeypatch):
    chance, players = random.Random(4), [make_user(f"Player{n}") for n in range(6)]
    for _ in range(40):
        cast.finished(
            *chance.sample(players, chance.choice([2, 2, 3])), limit=chance.choice([1, 100, 100])
        )
        tally.count_waiting()
    before = figures()
    monkeypatch.setattr(ledger, "BATCH", 7)
    HeadToHead.objects.filter(user=players[0]).delete()
    Rating.objects.filter(user=players[1]).update(mu=1)
    Statistics.objects.filter(user=players[2]).update(counts={})
    Statistics.objects.create(user=make_user("Stranger"), counts={"games": 1})
    BoardCount.objects.update(players=7)
    call_command("rebuild_rankings", stdout=StringIO())
    assert figures() == before
    assert before[BoardEntry]
    for entry in BoardEntry.objects.all():
        ahead = BoardEntry.objects.filter(board=entry.board, value__gt=entry.value).count()
        assert boards.place_of(entry.board, entry.value) == ahead + 1


def test_voiding_counts_everything_again_without_the_game(ana, ivo, eva):
    voided = cast.finished(ana, ivo)
    kept = cast.finished(ivo, eva)
    tally.count_waiting()
    actions.void_game(voided)
    assert tally.has_work()
    tally.count_waiting()
    assert (ana.ratings.exists(), tally.has_work()) == (False, False)
    assert rating(ivo).mu - 1500 == pytest.approx(1500 - rating(eva).mu)
    assert [table.seats.first().rating is None for table in (voided, kept)] == [True, False]


def test_a_pair_is_rated_five_times_a_day_as_decided_at_the_start(ana, ivo, eva, time_machine):
    games = [cast.finished(ana, ivo).game for _ in range(5)]
    games += [cast.finished(eva, ivo, ana).game, cast.finished(ana, eva).game]
    time_machine.move_to(timezone.now() + timedelta(days=1))
    games.append(cast.finished(ana, ivo).game)
    assert [game.rated for game in games] == [True] * 5 + [False, True, True]


def test_two_friends_cannot_farm_a_board_and_the_idle_and_banned_leave_it(
    ana, ivo, eva, leo, settings, time_machine
):
    settings.CHINCHON_RATED_GAMES_A_PAIR = 100
    for _ in range(12):
        cast.finished(ana, ivo)
    cast.finished(ana, eva), cast.finished(ana, leo, rated=False)
    tally.count_waiting()
    assert on_boards(ana) == set()
    cast.finished(ana, leo)
    tally.count_waiting()
    earned = {"long", *boards.periods_of(timezone.now()).values()}
    assert (on_boards(ana), on_boards(leo)) == (earned, set())

    actions.ban(ana, "Cheating", timezone.now() + timedelta(days=40))
    tally.count_waiting()
    assert on_boards(ana) == set()
    for days, expected in ((41, {"long"}), (20, set())):
        time_machine.move_to(timezone.now() + timedelta(days=days))
        boards.refresh_with_time(timezone.now())
        assert on_boards(ana) == expected
    assert not BoardCount.objects.exclude(players=0).exists()


def test_who_keeps_abandoning_is_warned_then_kept_out_for_longer_and_longer(ana, ivo, time_machine):
    def abandon(**options):
        forfeit(cast.playing([ivo, ana], **options), 1)
        tally.count_waiting()
        ana.refresh_from_db()
        return [sanction.kind for sanction in ana.sanctions.order_by("pk")]

    cast.befriend(ana, ivo)
    assert [abandon(), abandon(access="friends"), abandon()] == [[], [], ["abandon_warning"]]
    lengths = []
    for _ in range(2):
        assert abandon()[-1] == "bar"
        lengths.append(round((ana.barred_until - timezone.now()) / timedelta(minutes=1)))
        with pytest.raises(Barred):
            cast.seated([ana], seat_count=2)
        seating.leave_table(cast.seated([ana], seat_count=2, access="friends"), ana)
        time_machine.move_to(ana.barred_until)
    assert lengths == [10, 60]


def test_who_resigned_has_lost_even_if_the_game_is_aborted_later(ana, ivo, eva):
    table = cast.playing([ana, ivo, eva], rated=True)
    cast.resign(table, 0)
    actions.abort(table)
    tally.count_waiting()
    assert rating(ana).mu < 1500 < rating(ivo).mu == rating(eva).mu
    assert list(Statistics.objects.values_list("user", "counts__games")) == [(ana.pk, 1)]


def test_a_broken_game_stops_no_other_from_being_counted(ana, ivo):
    cast.blundered([ana, ivo], rated=True).game.rounds.update(result={})
    cast.finished(ana, ivo, limit=1)
    tally.count_waiting()
    assert (rating(ana, "short").games, tally.has_work()) == (1, False)


def test_a_rebuild_keeps_no_request_or_socket_waiting(race, clock, ana, ivo, monkeypatch):
    table = cast.finished(ana, ivo)
    tally.count_waiting()
    written, done, refresh = Event(), Event(), boards.refresh

    def pausing(users):
        refresh(users)
        written.set()
        assert done.wait(20)

    def meanwhile():
        assert written.wait(20)
        clock.attend(table, ana)
        actions.ban(ivo, "Cheating", timezone.now() + timedelta(days=1))
        done.set()

    monkeypatch.setattr(boards, "refresh", pausing)
    RebuildRequest.objects.create()
    assert race(rebuilding.meet_requests, meanwhile) == [None, None]


def test_a_rebuild_that_dies_is_made_again_and_no_game_is_counted_meanwhile(
    ana, ivo, eva, monkeypatch, time_machine
):
    voided, _ = cast.finished(ana, ivo), cast.finished(ivo, eva)
    tally.count_waiting()
    actions.void_game(voided)
    with monkeypatch.context() as patch:
        patch.setattr(boards, "refresh", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            tally.count_waiting()
    cast.finished(ivo, ana)
    tally.count_waiting()
    assert tally.waiting().count() == 1
    time_machine.move_to(timezone.now() + rebuilding.CLAIM_TIMEOUT)
    tally.count_waiting()
    assert [rating(user).games for user in (ana, ivo, eva)] == [1, 2, 1]
    assert not tally.has_work()


def test_a_worker_whose_rebuild_was_taken_over_writes_nothing_more(
    ana, ivo, monkeypatch, time_machine
):
    cast.finished(ana, ivo)
    tally.count_waiting()
    RebuildRequest.objects.create()
    add = ledger.Ledger.add

    def stand_still(self, games):
        add(self, games)
        monkeypatch.undo()
        time_machine.move_to(timezone.now() + rebuilding.CLAIM_TIMEOUT)
        cast.finished(ana, ivo)
        tally.count_waiting()

    monkeypatch.setattr(ledger.Ledger, "add", stand_still)
    rebuilding.meet_requests()
    assert rating(ana).games == 2
