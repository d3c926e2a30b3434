"""Writing on a pad, through its plain forms."""

import re
from functools import partial

import pytest

from pads import writing
from pads.typed_rounds import TypedRound
from tests.pads.kitchen import Kitchen

pytestmark = pytest.mark.usefixtures("make_user")


def test_a_game_from_its_names_to_its_winner():
    kitchen = Kitchen(limit=50)
    kitchen.post("round", points=[" − 10 ", "+5", "51"])
    assert kitchen.post("round", points=["1", "2", "3"]).status_code == 400
    sheet = kitchen.play("-8 46").json()
    assert sheet["rounds"] == [[-10, 5, 51], [-8, 46, None]]
    assert [(each["total"], each["out"]) for each in sheet["players"]] == [
        (-18, False),
        (51, True),
        (51, True),
    ]
    assert sheet["winner"] == 0
    assert kitchen.post("round", points=["1"]).status_code == 409
    kitchen.post("undo")
    assert (kitchen.totals(), kitchen.json()["winner"]) == ([-10, 5, 51], None)


def test_the_deal_passes_to_the_next_player_who_is_in():
    kitchen = Kitchen(limit=50)
    dealers = [kitchen.play(*rounds).json()["dealer"] for rounds in ([], ["0 60 0"], ["1 1"])]
    assert dealers == [0, 2, 0]


@pytest.mark.parametrize("wrong", ["", "x", "1.5", "1 2", "1000", "²", "--1"])
def test_what_is_no_number_gets_a_sentence_at_its_field_and_the_rest_stays(wrong):
    kitchen = Kitchen()
    page = kitchen.post("round", points=["7", wrong, "−10"])
    assert page.status_code == 400
    assert re.findall(r'name="points" value="(.*?)"', page.text) == ["7", wrong, "−10"]
    assert re.findall(r'id="error-(\d)">[^<]', page.text) == ["1"]
    assert kitchen.json()["rounds"] == []


def test_a_chinchon_wins_whatever_the_totals_and_needs_no_other_points():
    kitchen = Kitchen().play("0 90 5")
    assert kitchen.post("round", points=["c", "Chinchón", ""]).status_code == 400
    kitchen.post("round", points=["20", "Chinchón", ""])
    assert [(each.total, each.place) for each in kitchen.sheet.players] == [
        (20, 3),
        (80, 1),
        (5, 2),
    ]


def test_a_round_sent_twice_counts_once_and_one_for_an_older_sheet_not_at_all():
    kitchen = Kitchen()
    sent = [kitchen.post("round", points=[1, 2, last], revision=0) for last in (3, 3, 4)]
    assert [each.status_code for each in sent] == [302, 302, 409]
    assert "not saved: 1, 2, 4." in sent[2].text
    kitchen.post("undo", revision=0)
    assert kitchen.json()["rounds"] == [[1, 2, 3]]


def test_a_round_that_races_with_itself_counts_once(race):
    pad = Kitchen().pad
    add = partial(writing.add_round, pad, pad.keeper, 0, TypedRound(["1", "2", "3"]))
    assert race(add, add, add) == [None] * 3
    pad.refresh_from_db()
    assert len(pad.log) == 1


def test_coming_back_is_offered_until_the_next_round_and_can_be_taken_back():
    kitchen = Kitchen(limit=50, come_back="yes").play("10 60 30")
    assert "Ivo is out, and may come back at 30." in kitchen.page()
    kitchen.post("come-back", seat=1)
    assert kitchen.totals() == [10, 30, 30]
    kitchen.post("take-back", seat=1)
    kitchen.play("1 1").post("come-back", seat=1)
    assert kitchen.totals() == [11, 60, 31]


def test_who_leaves_is_last_and_stays_away_when_a_round_is_taken_back():
    kitchen = Kitchen().play("-10 20 30")
    kitchen.post("leave", seat=0)
    kitchen.post("undo")
    assert [(each.has_left, each.place) for each in kitchen.sheet.players] == [
        (True, 3),
        (False, None),
        (False, None),
    ]
    kitchen.post("take-back", seat=0)
    assert kitchen.sheet.seats_in == [0, 1, 2]


def test_a_tie_says_whom_it_takes_for_the_closer_until_it_is_told():
    kitchen = Kitchen(limit=1).play("2 2 9")
    assert (kitchen.json()["winner"], "The pad assumes: Ivo." in kitchen.page()) == (1, True)
    kitchen.correct(1, "2 2 9", closer=0)
    assert (kitchen.json()["winner"], "The pad assumes" in kitchen.page()) == (0, False)


def test_a_tied_match_says_that_the_last_round_decided_it():
    kitchen = Kitchen(rounds=3).play("5 10 20", "10 3 20", "2 4 20")
    assert (kitchen.json()["winner"], "better last round wins" in kitchen.page()) == (0, True)
    kitchen.correct(3, "2 5 20")
    assert "totals are tied" not in kitchen.page()


def test_a_correction_that_puts_somebody_out_keeps_their_later_points():
    kitchen = Kitchen(limit=50).play("1 6 3", "4 5 6")
    kitchen.correct(1, "1 60 3")
    assert kitchen.json()["rounds"] == [[1, 60, 3], [4, None, 6]]
    assert "<del>5</del>" in kitchen.page()
    kitchen.correct(2, "7 8")
    kitchen.correct(1, "1 6 3")
    assert kitchen.json()["rounds"] == [[1, 6, 3], [7, 5, 8]]


def test_a_correction_that_ends_the_game_keeps_the_later_rounds():
    kitchen = Kitchen("Ana Ivo", limit=50).play("1 6", "4 5")
    kitchen.correct(1, "1 60")
    assert (kitchen.json()["winner"], kitchen.totals()) == (0, [1, 60])
    kitchen.correct(1, "1 6")
    assert kitchen.totals() == [5, 11]


def test_a_correction_that_puts_somebody_back_in_asks_for_their_points():
    kitchen = Kitchen(limit=50).play("1 60 3", "4 60")
    kitchen.correct(1, "1 6 3")
    assert not kitchen.sheet.is_over
    assert "Fill in round 2 first." in kitchen.post("round", points=[1, 1, 1]).text
    kitchen.correct(2, "4 0 60")
    assert kitchen.play("1 1").totals() == [6, 7, 63]


def test_after_a_correction_a_comeback_can_be_put_at_the_earlier_round():
    kitchen = Kitchen(limit=50, come_back="yes").play("10 6 20", "1 50 1")
    kitchen.post("come-back", seat=1)
    kitchen.correct(1, "10 60 20")
    assert "Ivo: one comeback does not count" in kitchen.page()
    kitchen.correct(2, "1 1")
    kitchen.post("come-back", seat=1, after=1)
    assert [cell.total for cell in kitchen.sheet.rows[1].cells] == [11, 70, 21]


def test_a_correction_saved_untouched_changes_nothing():
    kitchen = Kitchen().play("-10 5 0", "3 Chinchón 4")
    before = kitchen.json()
    for number in (1, 2):
        form = kitchen.client.get(f"{kitchen.url}round/{number}/").text
        kitchen.correct(number, " ".join(re.findall(r'name="points" value="(.*?)"', form)))
    assert kitchen.json() == before


def test_a_full_pad_takes_no_more(monkeypatch):
    monkeypatch.setattr(writing, "MOST_ENTRIES", 1)
    assert "This pad is full." in Kitchen().play("0 0 0").post("round", points=[0, 0, 0]).text
