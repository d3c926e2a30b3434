import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from competitions import sweep
from competitions.challenges import making, playing
from games.models import BoardCount, BoardEntry, Table
from games.ranking import tally
from lobby import profiles
from lobby.views import leaderboard
from tests import cast


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("zelj", "Željko"),
        (" ŽELJ ", "Željko"),
        ("djuro", "Đuro"),
        ("duro", "Đuro"),
        ("inig", "Íñigo"),
        ("%", None),
        ("\0", None),
    ],
)
def test_part_of_a_nickname_finds_it_with_or_without_accents(client, make_user, typed, found):
    for name in ("Željko", "Đuro", "Íñigo"):
        make_user(name)
    rows = client.get("/players/", {"q": typed}).context["rows"]
    assert [player.username for player, _ in rows] == ([found] if found else [])


def test_a_profile_shows_its_text_as_text_and_never_the_address(client_of, ana, ivo):
    fields = {"avatar": "king-coins", "country": "HR", "about": " <i>Bok</i>\r\n\u202e=1 "}
    client_of(ana).post("/accounts/profile/", fields)
    page = client_of(ivo).get("/players/ANA/", follow=True, headers={"accept-language": "es"}).text
    assert ("&lt;i&gt;Bok&lt;/i&gt; =1" in page, "Croacia" in page, "#card-12o" in page) == (
        True,
    ) * 3
    assert ana.email not in page


def test_the_history_comes_in_pages_with_a_chart_and_the_viewers_record(
    client_of, ana, ivo, monkeypatch
):
    monkeypatch.setattr(profiles, "GAMES_A_PAGE", 2)
    tables = [cast.finished(*pair) for pair in ((ana, ivo), (ivo, ana), (ana, ivo))]
    cast.playing([ana, ivo])
    tally.count_waiting()
    first = client_of(ivo).get("/players/Ana/")
    second = client_of(ivo).get("/players/Ana/" + re.search(r'href="(\?before=\d+)', first.text)[1])
    assert [seat.table for page in (first, second) for seat in page.context["history"]] == tables[
        ::-1
    ]
    assert (str(first.context["relation"]["record"]), second.context["older"]) == ("1 : 2", None)
    assert len(first.context["charts"][0][1].points.split()) == 3


def test_you_see_your_own_place_wherever_it_is_and_can_list_friends_only(
    client_of, ana, ivo, eva, leo, monkeypatch
):
    monkeypatch.setattr(leaderboard, "MOST_SHOWN", 2)
    for user, value in ((ivo, 1600), (eva, 1600), (leo, 1500), (ana, 1400)):
        BoardEntry.objects.create(board="long", user=user, value=value)
    for value, players in ((1600, 2), (1500, 1), (1400, 1)):
        BoardCount.objects.create(board="long", value=value, players=players)
    cast.befriend(ana, leo)

    def rows(query):
        return [(place, entry.user) for place, entry in client_of(ana).get(query).context["rows"]]

    assert rows("/leaderboard/") == [(1, ivo), (1, eva), (4, ana)]
    assert rows("/leaderboard/?friends=1") == [(1, leo), (2, ana)]
    assert rows("/leaderboard/?board=week") == []
    assert "#4" in client_of(ivo).get("/players/Ana/card/").text


@pytest.mark.parametrize(
    ("typed", "nickname"),
    [
        ("ja", "Nadja"),
        ("@Ana", "Ana"),
        ("\u200e@ ana ", "Ana"),
        ("đa", "Nadja"),
        ("mari carmen", "MariCarmen"),
        ("ju", "Đuro"),
    ],
)
def test_a_search_as_people_type_it(client, make_user, typed, nickname):
    player = make_user(nickname)
    assert client.get("/players/", {"q": typed}).context["rows"] == [(player, None)]


def test_the_chart_ends_on_the_present_rating(client, clock, ana, ivo, eva, leo):
    for_three = cast.playing([ana, ivo, eva], rated=True)
    cast.resign(for_three, 0)
    clock.run(1)
    cast.finished(ana, leo)
    clock.run(1)
    cast.resign(for_three, 1)
    tally.count_waiting()
    ratings = [rating for _, rating in profiles.rating_series(ana)["long"]]
    assert ratings[0] > ratings[1] == ana.ratings.get().value


def test_each_board_states_its_own_condition(client, db, monkeypatch):
    monkeypatch.setattr("games.ranking.boards.OPPONENTS_NEEDED", 4)
    assert "must beat in that time: 4" in client.get("/leaderboard/?board=week").text
    assert "must have played: 4" in client.get("/leaderboard/?board=long").text


def against(user, *levels, wins):
    table = cast.playing([user], computers=levels)
    for seat in range(len(levels) + 1):
        if seat != (0 if wins else 1):
            cast.resign(table, seat)
    tally.count_waiting()


def words_of(page):
    return " ".join(strip_tags(page.text).split())


def test_the_profile_keeps_the_record_against_each_level(client_of, ana, ivo):
    against(ana, "easy", wins=True)
    against(ana, "easy", "easy", wins=True)
    against(ana, "easy", "normal", wins=False)
    against(ivo, "expert", wins=True)
    stood_in = cast.playing([ana, ivo])
    stood_in.seats.filter(user=ivo).update(level="expert")
    cast.resign(stood_in, 1)
    cast.playing([ana], computers=["expert"])
    page = client_of(ivo).get("/players/Ana/")
    record = "Jack (easy) Won 2 of 3 Knight (normal) Won 0 of 1 King (expert) Not played yet"
    assert record in words_of(page)
    assert page.context["level_to_beat"] == "normal"


def test_a_lone_players_profile_shows_no_empty_figures(client_of, ana, ivo):
    assert "<dd>" not in client_of(ana).get("/players/Ana/").text
    against(ana, "easy", wins=False)
    page = client_of(ivo).get("/players/Ana/")
    card = page.text.partition("</dl>")[0]
    assert re.findall(r"<dt>\s*(.*?)\s*</dt>\s*<dd>(.*?)</dd>", card) == [
        ("Games with computers", "1")
    ]


def test_a_guest_sees_their_own_record_and_a_member_is_sent_to_their_page(client, client_of, ana):
    assert client.get("/me/").url.startswith("/accounts/login/")
    client.post("/practice/", {"level": "easy"})
    cast.resign(cast.begin(Table.objects.get()), 1)
    tally.count_waiting()
    assert 'href="/me/"' in client.get("/").text
    assert "Jack (easy) Won 1 of 1" in words_of(client.get("/me/"))
    assert client_of(ana).get("/me/").url == "/players/Ana/"


def test_history_says_how_a_game_ended_and_which_challenge_it_was(client_of, ana, ivo):
    cast.finished(ana, ivo)
    challenge = making.among_friends(ivo, "standard")
    for each in (making.daily(making.today()), challenge):
        cast.resign(playing.play(each, ana), 0)
    sweep.sweep()
    page = client_of(ana).get("/players/Ana/").text
    rows = [
        " ".join(strip_tags(row).split())
        for row in page.split('id="history"')[1].split('class="row">')[1:]
    ]
    assert "A challenge from Ivo" in rows[0]
    assert ("Daily challenge" in rows[1], "Match of" in rows[1]) == (True, False)
    assert rows[2].startswith("1 Ana won Ivo resigned")
    link = challenge.get_absolute_url()
    pages = [(ana, "/"), (ana, "/players/Ana/"), (None, "/players/Ana/")]
    shown = [link in (client_of(user) if user else Client()).get(path).text for user, path in pages]
    assert shown == [True, True, False]
