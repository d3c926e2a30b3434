"""Tournaments whose players are names on a list, and sit at real tables."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from chinchon_site.tasks import clean_up
from competitions import sweep
from competitions.clubs import founding, standings
from competitions.models import Meeting, Tournament
from competitions.tournaments import entering, listing_names, organising, seasons
from games.models import Rating, Table
from tests import cast
from tests import tournaments as t


def test_a_list_is_shown_as_understood_and_a_name_that_comes_twice_is_named(client_of, ana):
    cup, client = t.made(ana, cards="real"), client_of(ana)
    page, names = (
        f"{cup.get_absolute_url()}enter/",
        {"names": "Jugadores:\n1. <b>Luz\n2. Íñigo\n3. inigo"},
    )
    checked = client.post(page, names | {"check": ""}).text
    assert ("Twice in the list, and taken once: inigo" in checked, cup.entries.count()) == (True, 0)
    for _ in range(2):
        entered = client.post(page, names, follow=True).text
    assert "Entered already:" in entered
    assert "<b>Luz" not in checked + entered
    assert len(t.standings(cup)["players"]) == 2


@pytest.mark.parametrize(
    ("fields", "names", "cause"),
    [
        ({}, [f"Player{number}" for number in range(257)], "at most 256 players"),
        ({"system": "round_robin"}, [f"Player{number}" for number in range(33)], "at most 32"),
        ({}, ["Luz", "x" * 41], "longer than 40"),
        ({}, ["1.", "2."], "No name was found"),
        ({"cards": "site"}, ["Luz"], "choose real cards"),
    ],
)
def test_a_bad_list_names_its_cause_and_stays_in_the_form(client_of, ana, fields, names, cause):
    cup = t.made(ana, **{"cards": "real"} | fields)
    page = client_of(ana).post(f"{cup.get_absolute_url()}enter/", {"names": "\n".join(names)})
    assert (page.status_code, cause in page.text, cup.entries.count()) == (400, True, 0)
    assert f"{names[-1]}</textarea>" in page.text


def test_a_knockout_of_23_with_real_cards_runs_on_typed_results_alone(clock, client_of, ana):
    names = [f"Player {chr(65 + number)}" for number in range(23)]
    cup = t.with_real_cards(ana, names, system="knockout", seats=4, advance=2, minutes_to_come=1)
    t.skip(clock, 90)
    assert not Meeting.objects.filter(is_done=True).exists()
    while cup.is_running:
        t.first_wins(client_of(ana), cup)
        t.skip(clock, 20)
        cup.refresh_from_db()
    shown = t.standings(cup)
    sizes = [sorted(len(table["players"]) for table in stage) for stage in shown["stages"]]
    assert sizes == [[3, 4, 4, 4, 4, 4], [4, 4, 4], [3, 3], [4]]
    assert [table["number"] for table in shown["stages"][1]] == [1, 2, 3]
    assert [each["place"] for each in shown["players"]][:7] == [1, 2, 3, 4, 5, 5, 7]
    assert (shown["players"][0]["name"], Table.objects.count()) == ("Player A", 0)
    rows = Client().get(f"{cup.get_absolute_url()}standings.csv").content.decode().splitlines()
    assert all(cell for row in rows for cell in row.split(";"))


def test_a_wrong_winner_is_replaced_until_the_next_table_has_played(client_of, ana):
    cup, client = t.with_real_cards(ana, "ABCD", system="knockout"), client_of(ana)
    t.first_wins(client, cup)
    organising.give_the_word(cup)
    semi, _, final = cup.meetings.all()
    old_pad, mended = final.pad.get_absolute_url(), {"place": [2, 1], "reason": "Typed wrongly"}
    told = client.post(semi.get_absolute_url(), mended, follow=True).text
    assert "Table 1 now has other players: D, B." in told
    assert "no longer counts" in client.get(old_pad).text
    final.refresh_from_db()
    assert t.names_at(final) == final.pad.names == ["D", "B"]
    t.first_wins(client, cup)
    page = client.post(semi.get_absolute_url(), {"place": [1, 2], "reason": "Again"})
    assert "would change who goes on" in page.text
    assert [each.place for each in semi.results.all()] == [2, 1]
    totals = {"place": [2, 1], "total": [30, 5], "reason": "Totals"}
    assert client.post(semi.get_absolute_url(), totals).status_code == 302


def test_a_result_from_the_slips_pad_counts_once_the_organiser_accepts_it(client_of, ana):
    cup, organiser, phone = t.with_real_cards(ana, "ABCD"), client_of(ana), Client()
    meeting = cup.meetings.first()
    pad = meeting.pad.get_absolute_url()
    assert pad in organiser.get(f"{cup.get_absolute_url()}paper/").text
    phone.post(f"{pad}keep/")
    phone.post(f"{pad}round/", {"points": [31, -10]})
    assert not cup.meetings.filter(is_done=True).exists()
    assert "From the score pad" in organiser.get(f"{cup.get_absolute_url()}organise/").text
    t.save_untouched(organiser, meeting)
    assert list(meeting.results.values_list("place", "points")) == [(2, 31), (1, -10)]


def test_a_mixed_league_adds_its_names_up_over_two_weeks(client_of, time_machine, ana, ivo, eva):
    club, client = founding.found(ana, "Primos"), client_of(ana)
    for user in (ivo, eva):
        club.memberships.create(user=user)
    start = t.typed(timezone.now() + timedelta(days=1))
    options = {"cards": "mixed", "system": "round_robin", "weekly": "on", "rated": "on"}
    t.made(ana, club=club.code, starts_at=start, **options)
    offered = []
    for pasted in ("Abuela\nana", "1. ABUELA\n2. Ana"):
        week = Tournament.objects.get(state="open")
        time_machine.move_to(week.starts_at)
        sweep.sweep()
        for user in (ivo, eva):
            entering.join(week, user)
        offered.append(listing_names.of_last_week(week))
        listing_names.enter(week, pasted)
        for _ in range(3):
            organising.give_the_word(week)
            for table in t.tables_of(week):
                assert set(t.people_at(table)) == {ivo, eva}
                t.decide(table)
            t.first_wins(client, week)
            sweep.sweep()
    rows = [(row.user.name, row.points, row.played) for row in seasons.table_of(week.season)]
    assert rows == [("Abuela", 8, 2), ("Ana", 6, 2), ("Eva", 4, 2), ("Ivo", 2, 2)]
    assert standings.standings(club)[0].wins == 6
    assert (Table.objects.count(), Rating.objects.filter(user=ana).count()) == (2, 0)
    assert (club.members.count(), offered) == (3, [[], ["Abuela", "Ana"]])


def test_a_lower_total_behind_a_higher_one_is_questioned_once(client_of, ana):
    cup, client = t.with_real_cards(ana, "ABCD"), client_of(ana)
    odd = {"place": [1, 2], "total": [70, 5]}
    for meeting, answer in zip(cup.meetings.all(), ({}, {"by_totals": ""}), strict=True):
        asked = client.post(meeting.get_absolute_url(), odd | {"ask_if_odd": ""}).text
        assert ("A lower total" in asked, "ask_if_odd" in asked) == (True, False)
        client.post(meeting.get_absolute_url(), odd | answer)
    places = [[each.place for each in meeting.results.all()] for meeting in cup.meetings.all()]
    assert places == [[1, 2], [2, 1]]


def test_somebody_who_has_left_is_shown_so_in_the_form_and_can_be_admitted_again(client_of, ana):
    cup, client = t.with_real_cards(ana, "ABCD", system="knockout"), client_of(ana)
    meeting = cup.meetings.first()
    player = f"{cup.get_absolute_url()}players/{meeting.results.first().entry_id}/"
    for deed, outcome in (("withdraw", "resigned"), ("admit", None)):
        client.post(f"{player}{deed}/")
        rows = client.get(meeting.get_absolute_url()).context["form"].rows
        assert rows[0].form["outcome"].value() == outcome


def test_a_latecomer_is_not_the_one_to_rest(client_of, ana):
    cup = t.with_real_cards(ana, "ABCD", stages=2)
    t.first_wins(client_of(ana), cup)
    listing_names.enter(cup, "Late")
    organising.give_the_word(cup)
    assert t.names_at(cup.meetings.get(number=None)) in (["B"], ["C"], ["D"])


def test_somebody_claims_a_listed_name_and_the_organiser_confirms_it(client_of, ana, ivo):
    cup = t.with_real_cards(ana, ["Ivo Perić", "B", "C", "D"], stages=1)
    t.first_wins(client_of(ana), cup)
    entry = cup.entries.get(user__guest_name="Ivo Perić")
    client_of(ivo).post(f"{cup.get_absolute_url()}claim/", {"listed": entry.user_id})
    answer = f"/seat-claims/{ivo.claim.pk}/"
    client_of(ivo).post(answer)
    assert not ivo.tournament_entries.exists()
    assert answer in client_of(ana).get("/inbox/").text
    client_of(ana).post(answer)
    assert ivo.tournament_entries.get().place == entry.place
    assert User.objects.filter(is_only_a_name=True).count() == 3


def test_a_clubs_name_is_claimed_by_its_link_and_a_mistyped_one_is_forgotten(client_of, ana):
    club = founding.found(ana, "Primos")
    cup = t.made(ana, club=club.code, cards="real")
    listing_names.enter(cup, "Abuela\nAbeula")
    client_of(ana).post(f"{cup.get_absolute_url()}players/{cup.entries.last().pk}/remove/")
    clean_up()
    browser, answer = cast.claim(club.link_path, name="abuela", claim="")
    client_of(ana).post(answer)
    assert [(each.user.name, each.state) for each in club.memberships.order_by("pk")] == [
        ("Ana", "member"),
        ("~Abuela", "member"),
    ]
    assert cup.entries.get().user == browser.user
