import csv
import io
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone
from icalendar import Calendar

from accounts import relations
from accounts.models import User
from broadcast.nudges import SAME_FOR_ALL
from chinchon_site.people import person
from competitions import sweep
from competitions.clubs import founding, members
from competitions.models import Season, Tournament
from competitions.tournaments import entering, organising, refusals, seasons
from tests import cast
from tests import tournaments as t

JSON = {"HTTP_ACCEPT": "application/json"}


@pytest.fixture
def four(ana, ivo, eva, leo):
    return [ana, eva, ivo, leo]


@pytest.fixture
def club(ana, four):
    club = founding.found(ana, "Los Primos")
    for user in four:
        members.join(club, user)
    return club


def test_a_name_is_enough_and_the_organiser_plays_only_if_they_join(client_of, ana, ivo, eva, leo):
    address = client_of(ana).post("/tournaments/new/", {"name": "  La\u202e  Copa\r\n"}).url
    tournament = Tournament.objects.get()
    assert (address, tournament.name) == (f"/tournaments/{tournament.code}/", "La Copa")
    for user in (ivo, eva, eva):
        assert client_of(user).post(f"{address}join/").url == address
    assert client_of(ana).post(f"{address}start/", **JSON).json()["code"] == "too_few_players"
    client_of(leo).post(f"{address}join/")
    assert client_of(ivo).post(f"{address}start/", **JSON).json()["code"] == "not_the_organiser"
    client_of(ana).post(f"{address}start/")
    shown = t.standings(tournament)
    assert (shown["state"], len(shown["players"])) == ("running", 3)
    assert [(bool(each["table"]), len(each["players"])) for each in shown["stages"][0]] == [
        (True, 2),
        (False, 1),
    ]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "!!"}, "A name needs a letter"),
        ({"seats": 9}, "9 is not one of"),
        ({"system": "knockout", "seats": 3, "advance": 3}, "Fewer must go on"),
        ({"system": "duplicate", "cards": "real"}, "only the site can give"),
        ({"cards": "real", "rated": "on"}, "real cards are not rated"),
        ({"stages": 13}, "13 is not one of"),
        ({"seconds": 0, "rated": "on"}, "needs a clock"),
        ({"starts_at": "2001-01-01T10:00"}, "That time has passed"),
        ({"starts_at": "tonight"}, "valid date"),
        ({"starts_at": "9999-12-31T23:59-23:00"}, "valid date"),
        ({"access": "club"}, "Choose one of your clubs"),
        ({"weekly": "on"}, "Only a club"),
        ({"system": " Duplicate ", "rated": "on"}, "shared deals are not rated"),
        ({"deck": "48", "rated": "on"}, "changed house rules"),
    ],
)
def test_a_wrong_choice_names_its_cause_and_keeps_what_was_typed(client_of, ana, fields, cause):
    page = client_of(ana).post(
        "/tournaments/new/", {"name": "Copa", "description": "Kept"} | fields
    )
    assert (page.status_code, cause in page.text, "Kept" in page.text) == (400, True, True)


def test_making_tournaments_is_limited(client_of, settings, ana):
    settings.CHINCHON_TOURNAMENTS_A_DAY = 1
    pages = [client_of(ana).post("/tournaments/new/", {"name": name}) for name in ("One", "Two")]
    assert (pages[0].status_code, "as one day allows" in pages[1].text) == (302, True)


def test_the_start_is_read_in_the_organisers_zone_and_goes_to_a_calendar(client, ana):
    day = timezone.now().date() + timedelta(days=9)
    zone = "america/argentina/buenos_aires"
    tournament = t.made(ana, name="A, b; c", starts_at=f"{day}T20:00", time_zone=zone)
    moment = datetime(day.year, day.month, day.day, 23, tzinfo=UTC)
    file = client.get(f"/tournaments/{tournament.code}/calendar.ics").content
    (event,) = Calendar.from_ical(file).walk("VEVENT")
    assert (tournament.starts_at, event["dtstart"].dt, event["summary"]) == (
        moment,
        moment,
        "A, b; c",
    )


@pytest.mark.parametrize(
    ("ending", "fields", "in_utc", "is_warned"),
    [
        ("", {"time_zone": "America/Buenos_Aires"}, "23:00:00", False),
        ("", {"time_zone": "Etc/Unknown", "utc_offset": "330"}, "14:30:00", False),
        ("", {"time_zone": "Etc/Unknown", "utc_offset": "9999"}, "20:00:00", True),
        ("+01:00:30", {}, "18:59:30", False),
        ("+19:00", {}, "01:00:00", False),
    ],
)
def test_no_time_zone_refuses_a_tournament(
    client_of, settings, ana, ending, fields, in_utc, is_warned
):
    settings.TIME_ZONE = "UTC"
    typed = {"name": "Copa", "starts_at": f"{timezone.now().date() + timedelta(9)}T20:00{ending}"}
    page = client_of(ana).post("/tournaments/new/", typed | fields, follow=True)
    assert str(page.context["tournament"].starts_at.time()) == in_utc
    assert ("does not know your time zone" in page.text) == is_warned


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("Mar-10", "sept2", "ENE.5", "Ožu-3", "True", "-x")),
        *((name, name) for name in ("Maria10", "Mar", "Ana-10", "P001")),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(client, make_user, ana, name, cell):
    tournament = t.made(ana, [make_user(name)])
    file = client.get(f"/tournaments/{tournament.code}/standings.csv").content.decode("utf-8-sig")
    assert file.splitlines()[1].split(";")[1] == cell


def test_guests_join_an_unrated_one_by_name_and_keep_their_place_when_they_log_in(ana, ivo):
    link = f"{t.made(ana, access='link').get_absolute_url()}join/"
    guest = cast.visitor_at(link, "María").user
    assert "is called María already" in Client().post(link, {"name": " MARIA "}).text
    rated = f"{t.made(ana, rated='on').get_absolute_url()}join/"
    assert "/accounts/" in Client().post(rated, {"name": "Beto"}).url
    cast.log_in_as(guest, ivo)
    assert ivo.tournament_entries.count() == 1


def test_only_open_tournaments_are_listed_and_a_clubs_is_for_the_club(
    client, client_of, make_user, ana, ivo, club
):
    t.made(ana, name="For all"), t.made(ana, name="By link", access="link")
    private = t.made(ana, name="Among us", club=club.code).get_absolute_url()
    names = ("For all", "By link", "Among us")
    assert [name in client.get("/tournaments/").text for name in names] == [True, False, False]
    assert [name in client_of(ivo).get("/tournaments/").text for name in names] == [
        True,
        False,
        True,
    ]
    stranger = client_of(make_user("Mia"))
    assert [stranger.get(private + page).status_code for page in ("", "standings.json")] == [
        404
    ] * 2
    refusal = stranger.get(private).text
    assert "for a club’s members only" in refusal
    assert "Among us" not in refusal


def test_a_private_tournaments_table_is_watched_only_through_its_page(
    client_of, make_user, ana, four
):
    tournament, onlooker = t.started(ana, four, access="link"), client_of(make_user("Mia"))
    table = cast.begin(t.tables_of(tournament)[0])
    assert onlooker.get(table.get_absolute_url()).status_code == 403
    page = onlooker.post(
        f"/tournaments/{tournament.code}/watch/", {"table": table.code}, follow=True
    )
    assert (page.status_code, page.context["table"]) == (200, table)


def test_the_field_is_full_at_256_and_a_blocked_player_stays_out(ana, ivo, eva):
    tournament = t.made(ana)
    relations.block(ana, eva)
    with pytest.raises(refusals.KeptOut):
        entering.join(tournament, eva)
    users = User.objects.bulk_create(
        User(username=f"u{n}", nickname_key=f"u{n}") for n in range(256)
    )
    tournament.entries.bulk_create(
        tournament.entries.model(tournament=tournament, user=u) for u in users
    )
    with pytest.raises(refusals.TournamentFull):
        entering.join(tournament, ivo)


def test_a_latecomer_asks_and_plays_from_the_next_stage(client_of, ana, leo, four):
    tournament = t.started(ana, four[:3])
    address = tournament.get_absolute_url()
    assert "The organiser will answer" in client_of(leo).post(f"{address}join/", follow=True).text
    assert len(t.standings(tournament)["players"]) == 3
    client_of(ana).post(f"{address}players/{leo.tournament_entries.get().pk}/admit/")
    stages = t.standings(t.play_to_the_end(tournament))["stages"]
    assert ["Leo" in str(stage) for stage in stages] == [False, True]
    assert "Ask to join" not in client_of(leo).get(address).text


def test_a_large_board_follows_every_change_and_links_to_its_earlier_stages(
    time_machine, client, ana, ivo
):
    tournament = t.made(ana, t.field(40), stages=2)
    board = f"{tournament.get_absolute_url()}?part=board"
    client.get(board)
    entering.join(tournament, ivo)
    assert "Ivo" in client.get(board).text
    User.objects.filter(pk=ivo.pk).update(username="Ivan")
    assert "Ivan" not in client.get(board).text
    time_machine.move_to(timezone.now() + timedelta(seconds=21))
    assert "Ivan" in client.get(board).text
    organising.give_the_word(tournament)
    t.play_stage(tournament)
    organising.give_the_word(tournament)
    first_stage, page = f"{tournament.get_absolute_url()}stages/1/", client.get(board).text
    assert (page.count("Table 20"), page.count("/stages/"), first_stage in page) == (1, 1, True)
    assert "Table 20" in client.get(first_stage).text
    assert client.get(first_stage.replace("/1/", "/3/")).status_code == 404


def test_the_word_given_twice_starts_one_stage(client_of, ana, four):
    tournament = t.made(ana, four, breaks="on")
    for _ in range(2):
        assert client_of(ana).post(f"/tournaments/{tournament.code}/start/", {"stage": 0}).url
    assert len(t.standings(tournament)["stages"]) == 1


def test_calling_it_off_leads_from_a_waiting_table_to_its_page_and_gives_no_places(
    client_of, ana, four
):
    tournament = t.started(ana, four)
    table = t.tables_of(tournament)[0]
    client_of(ana).post(f"/tournaments/{tournament.code}/organise/cancel/")
    assert "was cancelled" in client_of(ana).get(table.get_absolute_url(), follow=True).text
    assert {each["place"] for each in t.standings(tournament)["players"]} == {None}


def test_a_guest_who_asks_to_come_back_keeps_the_name_that_they_played_under(ana, four):
    tournament = t.made(ana, four)
    guest = cast.visitor_at(f"{tournament.get_absolute_url()}join/", "Mari")
    organising.give_the_word(tournament)
    guest.post(f"{tournament.get_absolute_url()}withdraw/")
    guest.post(f"{tournament.get_absolute_url()}join/", {"name": "Antonio"})
    assert [(each.name, each.state) for each in tournament.entries.order_by("pk")][-1] == (
        "~Mari",
        "asked",
    )


def test_a_finished_table_says_what_comes_next(client_of, ana, four):
    tournament = t.started(ana, four, breaks="on")
    table = t.tables_of(tournament)[0]
    t.play_stage(tournament)
    part = client_of(ana).get(f"/tables/{table.code}/tournament/?part").text
    assert "The organiser starts the next stage" in part


def test_an_announcement_reaches_every_page_of_a_player(client_of, ana, ivo, four):
    tournament = t.made(ana, four)
    client_of(ana).post(f"/tournaments/{tournament.code}/organise/", {"text": "Tapas <now>"})
    for page in ("/inbox/", tournament.get_absolute_url()):
        assert "Tapas &lt;now&gt;" in client_of(ivo).get(page).text


def test_the_spreadsheet_suits_a_spanish_excel_and_names_stay_text(client, make_user, ana):
    names = ["Željka", "-2+3", "007", "=1+1"]
    tournament = t.play_to_the_end(t.started(ana, map(make_user, names), seats=4, stages=1))
    content = client.get(f"/tournaments/{tournament.code}/standings.csv").content
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=";"))[1:]
    assert content.startswith(b"\xef\xbb\xbf")
    assert {row[1] for row in rows} == {"Željka", "'-2+3", "'007", "'=1+1"}
    assert [row[2] for row in rows] == ["1", "0,67", "0,33", "0"]


def test_the_end_has_a_podium_and_the_profile_keeps_public_places(client, client_of, ana, four):
    public = t.play_to_the_end(t.started(ana, four, name="For all"))
    t.play_to_the_end(t.started(ana, four, name="By link", access="link"))
    assert "podium__step--1" in client.get(public.get_absolute_url()).text
    others, own = (each.get(ana.get_absolute_url()).text for each in (client, client_of(ana)))
    assert ("For all" in others, "By link" in others, "By link" in own) == (True, False, True)


def test_a_weekly_tournament_keeps_its_local_hour_and_adds_up_a_season(
    time_machine, client_of, ana, four, club
):
    time_machine.move_to(datetime(2031, 3, 20, tzinfo=UTC))
    options = {"club": club.code, "weekly": "on", "time_zone": "Europe/Madrid", "stages": 1}
    week, starts = t.made(ana, starts_at="2031-03-28T20:00", **options), []
    for _ in range(2):
        starts.append(week.starts_at)
        for user in four:
            entering.join(week, user)
        time_machine.move_to(week.starts_at)
        sweep.sweep()
        t.play_stage(week)
        week = Tournament.objects.get(state="open")
    assert [(each.day, each.astimezone(UTC).hour) for each in starts] == [(28, 19), (4, 18)]
    rows = seasons.table_of(week.season)
    assert [(row.place, row.points, row.played) for row in rows] == [(1, 6, 2)] * 2 + [
        (3, 2, 2)
    ] * 2
    assert 'id="season"' in client_of(ana).get(club.get_absolute_url()).text
    organising.cancel(week)
    sweep.sweep()
    later = Tournament.objects.get(state="open")
    assert later.starts_at == week.starts_at + timedelta(weeks=1)
    client_of(ana).post(f"/tournaments/{later.code}/organise/end-season/")
    sweep.sweep()
    assert not Tournament.objects.filter(state="open")


def test_a_season_takes_the_sites_zone_also_if_that_is_an_offset(settings, ana, club):
    settings.TIME_ZONE = "Etc/GMT-5"
    start = f"{timezone.now() + timedelta(days=2):%Y-%m-%dT%H:%M}"
    assert t.made(ana, club=club.code, weekly="on", starts_at=start).season.time_zone == "Etc/GMT-5"


def test_the_sites_admin_sets_up_a_weekly_tournament_that_the_lobby_announces(
    client, client_of, make_user
):
    admin = client_of(make_user("Root", is_staff=True, is_superuser=True))
    fields = {"name": "Friday night", "weekday": 4, "local_time": "21:00", "is_on": "on"}
    fields |= {"system": "swiss", "seats": 2, "stages": 0, "minutes_to_come": 3, "limit": "r3"}
    assert admin.post("/admin/competitions/season/add/", fields).status_code == 302
    assert "Friday night" in client.get("/").text
    page = f"/admin/competitions/season/{Season.objects.get().pk}/change/"
    admin.post(page, fields | {"local_time": "19:30"})
    week = Tournament.objects.get()
    assert (f"{timezone.localtime(week.starts_at):%w %H:%M}", week.usual_table.rounds) == (
        "5 19:30",
        3,
    )
    admin.post(page, fields | {"is_on": ""})
    assert "Friday night" not in client.get("/").text


def test_a_moderator_replaces_reported_words_and_closes_a_tournament(
    act, client_of, ana, ivo, four
):
    tournament = t.started(ana, four, name="Rude", description="Ruder")
    for _ in range(2):
        client_of(ivo).post(f"/tournaments/{tournament.code}/report/")
    assert [each.note for each in tournament.reports.all()] == ["Rude · Ruder"]
    act("rename", tournament), act("rewrite", tournament)
    assert "Rude" not in client_of(ivo).get(tournament.get_absolute_url()).text
    again = client_of(ana).post(f"/tournaments/{tournament.code}/change/", {"name": "RUDE"})
    assert "The moderators replaced that one" in again.text
    act("cancel", tournament)
    assert (t.standings(tournament)["cancelled"], ana.seats.in_play().count()) == (True, 0)


def test_export_and_deletion_reach_tournaments(ana, four):
    running = t.started(ana, four, description="By Ana", breaks="on")
    waiting = t.made(ana)
    organising.announce(running, ana, "Ana speaks")
    exported = person.export(ana)
    assert [len(exported[each]) for each in ("tournaments", "tournaments_organised")] == [1, 2]
    person.erase(ana)
    running.refresh_from_db()
    assert (running.is_running, running.is_paused, t.state_of(waiting)) == (
        True,
        False,
        "cancelled",
    )
    assert "Ana" not in Client().get(running.get_absolute_url()).text


@pytest.mark.parametrize(
    ("access", "language", "is_shared"),
    [("link", "en", True), ("link", "es", False), ("club", "en", False)],
)
def test_a_board_is_shared_only_if_all_may_see_it_and_it_is_in_the_language_asked_for(
    client_of, ana, access, language, is_shared
):
    tournament = t.made(ana, club=founding.found(ana, "Primos").code, access=access)
    board = client_of(ana).get(f"{tournament.get_absolute_url()}?part=board&language={language}")
    assert (board.status_code, SAME_FOR_ALL in board.headers) == (200, is_shared)
