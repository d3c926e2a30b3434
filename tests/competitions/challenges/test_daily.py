from datetime import date, datetime, timedelta
from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from chinchon_site.tasks import clean_up
from competitions.challenges import making, playing, results
from competitions.challenges.streaks import Streak, streak_of
from competitions.challenges.wording import with_sign
from competitions.models import Challenge, Entry
from competitions.views import challenge_board
from games.bots.levels import Level
from games.clocks import sweep
from games.engine.moves import Kind, Move, Pile
from games.models import DealSet, Game, Table
from games.tables import meanwhile, seating
from tests import cast, deals
from tests.clock import Clock
from tests.competitions import attempts
from tests.competitions.attempts import board, play_out, played, resigned, table_at, todays


def margin_at(table):
    player, expert = cast.state_of(table).players
    return expert.total - player.total


def test_a_post_begins_the_match_and_then_leads_back_to_it(client_of, ana):
    browser = client_of(ana)
    making.make_todays(timezone.now())
    commitment = browser.get("/daily/").context["challenge"].deal_set.commitment
    table = table_at(browser.post("/daily/"))
    assert (table.rounds, table.seconds, table.rated, table.preset) == (5, 0, False, "standard")
    assert [(seat.user, seat.level) for seat in table.seats.all()] == [(ana, ""), (None, "expert")]
    assert table.commitment == commitment
    assert table_at(client_of(ana).post("/daily/")) == table
    assert table.get_absolute_url() in browser.get("/").text
    cast.resign(table, 0)
    assert table_at(browser.post("/daily/")) == table
    assert browser.post(f"/tables/{table.code}/rematch/").url == "/"
    assert Table.objects.count() == 1


def test_two_tabs_give_one_attempt_on_one_set_of_deals(race, client_of, ana, ivo):
    tabs = [client_of(user) for user in (ana, ana, ana, ivo, ivo)]
    urls = [page.url for page in race(*(partial(tab.post, "/daily/") for tab in tabs))]
    assert len(set(urls[:3])) == len(set(urls[3:])) == 1
    assert (Table.objects.count(), Entry.objects.count(), DealSet.objects.count()) == (2, 2, 1)


def test_results_that_are_read_at_once_count_once(race, client, ana, ivo, eva):
    challenge = todays()
    tables = [played(challenge, user) for user in (ana, ivo, eva)]
    race(*(partial(results.read, table.pk) for table in tables * 2))
    assert client.get("/daily/board.json").json()["total"] == 3
    assert set(challenge.counts.values_list("players", flat=True)) == {3}


def test_it_never_holds_the_players_one_seat(clock, ana, ivo):
    table = playing.play(todays(), ana)
    clock.attend(table, ana)
    assert seating.active_table(ana) is None
    waiting = cast.seated([ana], seat_count=2)
    options = {"seat_count": 2, "limit": 50, "seconds": 0, "computers": ["easy"]}
    assert meanwhile.practise(waiting, ana, **options) != table
    seating.take_seat(waiting, ivo)
    assert table.seats.get(user=ana).aside


def test_a_full_table_elsewhere_does_not_pause_it(django_capture_on_commit_callbacks, ana, ivo):
    table = playing.play(todays(), ana)
    with django_capture_on_commit_callbacks(execute=True):
        cast.seated([ana, ivo])
    assert play_out(table).phase == "over"


def test_the_board_is_by_margin_and_resigning_is_last(client, ana, ivo, eva, leo):
    challenge = todays()
    ahead_when_resigning = resigned(challenge, leo, in_round=5)
    plain, _ = played(challenge, ana), played(challenge, eva)
    best = played(challenge, ivo, Level.EXPERT)
    assert margin_at(best) > margin_at(plain)
    assert client.get("/daily/board.json").json()["players"] == [
        {"name": "Ivo", "place": 1, "margin": margin_at(best), "outcome": "played"},
        {"name": "Ana", "place": 2, "margin": margin_at(plain), "outcome": "played"},
        {"name": "Eva", "place": 2, "margin": margin_at(plain), "outcome": "played"},
        {"name": "Leo", "place": 4, "margin": margin_at(ahead_when_resigning)}
        | {"outcome": "resigned"},
    ]


def test_a_chinchon_ranks_above_or_below_every_margin():
    best_first = [
        ("chinchon", -400),
        ("played", 900),
        ("played", -900),
        ("lost_to_chinchon", 400),
        ("lost_to_chinchon", -900),
        ("resigned", 900),
    ]
    merits = [results.merit(*each) for each in best_first]
    assert merits == sorted(set(merits), reverse=True)
    assert results.merit("unfinished", 0) == merits[-1]


def test_a_win_by_chinchon_is_read_from_the_game(client, ana):
    cast.close_at_once(playing.play(todays(deals.CHINCHON), ana), "3o")
    assert board(client) == [(1, "Ana", "chinchon")]


def test_a_loss_by_chinchon_is_read_from_the_game(client, ana):
    played(todays(attempts.EXPERTS_CHINCHON), ana)
    assert board(client) == [(1, "Ana", "lost_to_chinchon")]


def test_the_page_shows_place_field_friends_and_a_line_without_cards(client_of, ana, ivo, eva):
    challenge, browser = todays(), client_of(ana)
    cast.befriend(ana, ivo)
    sheets = [cast.state_of(played(challenge, user, Level.EXPERT)).sheet for user in (ivo, eva)]
    assert "rounds" not in browser.get("/daily/").context
    table = played(challenge, ana)
    page = browser.get("/daily/", headers={"Accept-Language": "en"})
    own = [expert - player for player, expert in cast.state_of(table).sheet]
    theirs = [expert - player for player, expert in sheets[0]]
    assert [(each.own, each.mean, each.percent_behind) for each in page.context["rounds"]] == [
        (mine, (mine + 2 * other) / 3, 100 * (mine > other))
        for mine, other in zip(own, theirs, strict=True)
    ]
    assert [(place, each.user) for place, each in page.context["friends"]] == [(1, ivo), (3, ana)]
    assert (page.context["place"], page.context["streak"].days) == (3, 1)
    squares = "".join("🟩" if each > 0 else "🟥" if each < 0 else "⬜" for each in own)
    margin = f"{margin_at(table):+d}".replace("-", "−")
    assert page.context["line"] == f"Chinchón {margin} {squares} 15 Jun 2027"


def test_a_long_board_is_cut_but_shows_ones_own_row(client_of, monkeypatch, ana, ivo, eva):
    monkeypatch.setattr(challenge_board, "MOST_SHOWN", 1)
    monkeypatch.setattr(challenge_board, "PLAYERS_A_PAGE", 2)
    challenge, browser = todays(), client_of(ana)
    played(challenge, ivo, Level.EXPERT), played(challenge, eva), resigned(challenge, ana)
    rows = browser.get("/daily/").context["rows"]
    assert [(place, each.user) for place, each in rows] == [(1, ivo), (3, ana)]
    second = browser.get("/daily/board.json?page=2").json()
    assert ([each["place"] for each in second["players"]], second["total"]) == ([3], 3)
    assert browser.get("/daily/board.json?page=0").json()["code"] == "bad_page"


@pytest.mark.parametrize(
    ("zone", "begun", "closes"),
    [
        ("Europe/Zagreb", "2027-06-15T00:00:01+02:00", "2027-06-16T01:00+02:00"),
        # Days of 23 and of 25 hours.
        ("Europe/Zagreb", "2027-03-28T23:59:00+02:00", "2027-03-29T01:00+02:00"),
        ("Europe/Zagreb", "2027-10-31T00:00:01+02:00", "2027-11-01T01:00+01:00"),
        # The hour after midnight is skipped, and is there twice.
        ("America/Havana", "2027-03-13T23:59:00-05:00", "2027-03-14T02:00-04:00"),
        ("America/Havana", "2027-11-06T23:59:00-04:00", "2027-11-07T00:00-05:00"),
    ],
)
def test_a_game_can_be_finished_for_an_hour_after_midnight(
    settings, time_machine, client, ana, ivo, zone, begun, closes
):
    settings.TIME_ZONE = zone
    time_machine.move_to(datetime.fromisoformat(begun).timestamp())
    challenge = todays(deals.PLAIN)
    assert str(challenge.day) == begun[:10]
    in_time, too_late = playing.play(challenge, ana), playing.play(challenge, ivo)
    cast.make(too_late, Move(Kind.DRAW, 0, Pile.STOCK))
    time_machine.move_to(datetime.fromisoformat(closes).timestamp() - 200)
    clock = Clock(time_machine)
    clock.run(198, step=2)
    play_out(in_time)
    assert cast.state_of(too_late).phase == "discard"
    assert not challenge.deal_set.is_revealed
    clock.run(3)
    assert challenge.deal_set.is_revealed
    assert board(client, f"/daily/{challenge.day}/") == [
        (1, "Ana", "played"),
        (2, "Ivo", "unfinished"),
    ]


def test_a_days_unfinished_games_are_stopped_a_few_at_a_time_and_hold_up_no_clock(
    time_machine, monkeypatch, make_user, ana, ivo
):
    monkeypatch.setattr(sweep, "UNCLOCKED_A_SWEEP", 2)
    challenge = todays(deals.PLAIN)
    for number in range(5):
        playing.play(challenge, make_user(f"Idle{number}"))
    time_machine.move_to(challenge.deal_set.revealed_at - timedelta(seconds=200))
    clock = Clock(time_machine)
    clock.run(198, step=2)
    table = cast.playing([ana, ivo])
    Game.objects.filter(pk=table.pk).update(deadline=challenge.deal_set.revealed_at)
    still_open = challenge.deal_set.tables.filter(status=Table.Status.PLAYING)
    clock.run(2)
    assert cast.state_of(table).seq > 0
    assert still_open.count() == 3
    clock.run(2)
    assert still_open.count() == 0


def test_a_game_finished_after_the_reveal_does_not_count_even_if_no_sweep_ran(
    time_machine, client, ana
):
    client.force_login(ana)
    challenge = todays()
    table = playing.play(challenge, ana)
    time_machine.move_to(challenge.deal_set.revealed_at)
    assert play_out(table).winner is not None
    assert board(client, f"/daily/{challenge.day}/") == [(1, "Ana", "unfinished")]
    assert "data-too-late" in client.get(f"/tables/{table.code}/challenge/").text


def test_in_the_hour_after_midnight_yesterday_can_only_be_finished(
    time_machine, client_of, ana, ivo
):
    challenge = todays()
    table, path = playing.play(challenge, ana), challenge.get_absolute_url()
    time_machine.move_to(challenge.open_until + timedelta(minutes=30), tick=False)
    back = client_of(ana).post(path, follow=True, headers={"Accept-Language": "en"})
    assert back.context["table"] == table
    assert "Time left to finish this game: 30 min." in back.text
    refused = client_of(ivo).post(path, headers={"Accept": "application/json"})
    assert refused.json()["code"] == "not_yet_for_practice"
    assert 'id="practise"' not in client_of(ivo).get(path).text
    assert table_at(client_of(ana).post("/daily/")).secret != table.secret


def test_a_past_day_is_practice_on_the_same_deals(time_machine, client_of, ana):
    challenge, browser = todays(), client_of(ana)
    first, path = resigned(challenge, ana), challenge.get_absolute_url()
    time_machine.shift(timedelta(days=1))
    table = table_at(browser.post(path))
    assert table != first
    assert (table.secret, table_at(browser.post(path))) == (first.secret, table)
    play_out(table)
    own, experts = (seat.total for seat in table.seats.all())
    ending = browser.get(f"/tables/{table.code}/challenge/").text
    assert f"Your margin: <b>{with_sign(experts - own)}</b>" in ending
    assert board(browser, path) == [(1, "Ana", "resigned")]
    assert browser.get(f"/tables/{table.code}/record.json").json()["secret"] == table.secret
    assert Client().get(f"/tables/{table.code}/record.json").status_code == 403
    assert table_at(browser.post(path)) not in (first, table)


def test_a_day_that_nobody_opened_can_be_practised_within_a_limit(client, settings):
    settings.CHINCHON_CHALLENGES_A_DAY = 1
    assert 'id="practise"' in client.get("/daily/2026-02-01/").text
    assert (board(client, "/daily/2026-02-01/"), Challenge.objects.count()) == ([], 0)
    assert not table_at(client.post("/daily/2026-02-01/")).policy.is_contest
    refused = client.post("/daily/2026-02-02/", headers={"Accept": "application/json"})
    assert refused.json()["code"] == "too_much_practice"


@pytest.mark.parametrize("day", ["2027-06-16", "2027-02-30", "0001-01-01", "9999-12-31"])
def test_other_days_do_not_exist(client, day):
    for answer in (client.get, client.post):
        assert answer(f"/daily/{day}/").status_code == 404
    assert client.get(f"/daily/{day}/board.json").status_code == 404
    assert client.get(f"/daily/?day={day}").url == "/daily/?preset=standard"
    assert (DealSet.objects.count(), User.objects.count()) == (0, 0)


def test_the_streak_counts_days_played_to_the_end(time_machine, client, ana):
    for attempt in (played, played, played, resigned, played, played):
        attempt(todays(), ana)
        time_machine.shift(timedelta(days=1))
    clean_up()
    assert making.today() == date(2027, 6, 21)
    assert streak_of(ana) == Streak(days=2, best=3, played=5)
    time_machine.shift(timedelta(days=1))
    assert streak_of(ana).days == 0
    assert 'id="daily-record"' in client.get("/players/Ana/").text


def test_a_banned_player_is_off_the_board_until_the_ban_ends(time_machine, client_of, ana, ivo):
    challenge, browser = todays(), client_of(ana)
    played(challenge, ivo, Level.EXPERT), played(challenge, ana)
    whole = board(browser)
    User.objects.filter(pk=ivo.pk).update(banned_until=timezone.now() + timedelta(hours=1))
    assert board(browser) == [(1, "Ana", "played")]
    page = browser.get("/daily/").context
    assert [each.mean for each in page["rounds"]] == page["own"].round_margins
    time_machine.shift(timedelta(hours=1))
    assert board(browser) == whole == [(1, "Ivo", "played"), (2, "Ana", "played")]
