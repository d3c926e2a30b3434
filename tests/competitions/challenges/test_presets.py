"""Each preset has a daily challenge of its own."""

from datetime import UTC, date, datetime, timedelta

import pytest

from competitions import sweep
from competitions.challenges import making
from competitions.challenges.streaks import Streak, streak_of
from competitions.models import Challenge
from games.engine.house_rules import PRESETS
from tests.competitions.attempts import fix_deals, played, table_at

ARGENTINE = {"accept-language": "en-AR"}


@pytest.fixture(autouse=True)
def _noon(time_machine, db):
    time_machine.move_to("2027-06-15T12:00Z")


def todays(preset):
    return fix_deals(making.daily(making.today(preset), preset))


def test_each_day_ends_at_its_own_midnight(settings):
    settings.TIME_ZONE = "Europe/London"
    ends = {preset: making.end_of(date(2027, 6, 15), preset) for preset in PRESETS}
    assert ends == {
        "standard": datetime(2027, 6, 15, 23, tzinfo=UTC),
        "traditional": datetime(2027, 6, 15, 22, tzinfo=UTC),
        "argentina": datetime(2027, 6, 16, 3, tzinfo=UTC),
        "conga": datetime(2027, 6, 16, 3, tzinfo=UTC),
    }


def test_in_her_evening_a_player_in_argentina_still_has_her_day(time_machine, client):
    time_machine.move_to("2027-06-16T01:00Z")
    page = client.get("/daily/", headers=ARGENTINE)
    assert (page.context["day"], page.context["preset"]) == (date(2027, 6, 15), "argentina")
    assert 'action="/daily/?preset=argentina"' in page.text
    table = table_at(client.post("/daily/?preset=argentina"))
    assert (table.preset, table.is_contest) == ("argentina", True)
    assert client.get("/daily/2027-06-16/?preset=argentina").status_code == 404


def test_each_has_its_own_deals_and_board_and_opens_no_others_cards(client_of, ana, ivo):
    sweep.sweep()
    assert len({each.deal_set.secret for each in Challenge.objects.all()}) == len(PRESETS)
    conga = played(todays("conga"), ana)
    played(todays("standard"), ivo)
    browser = client_of(ivo)

    def names(query):
        return [each["name"] for each in browser.get(f"/daily/board.json{query}").json()["players"]]

    assert (names(""), names("?preset=Conga"), names("?preset=argentina")) == (["Ivo"], ["Ana"], [])
    assert browser.get(f"/tables/{conga.code}/record.json").status_code == 403
    assert "rounds" not in browser.get("/daily/?preset=conga").context


def test_a_streak_counts_any_of_them_and_a_day_once(time_machine, ana):
    for presets in (["standard"], ["conga", "traditional"], ["argentina"]):
        time_machine.shift(timedelta(days=1))
        for preset in presets:
            played(todays(preset), ana)
    assert streak_of(ana) == Streak(days=3, best=3, played=3)
    time_machine.move_to("2027-06-20T02:59Z")
    assert streak_of(ana).days == 3
    time_machine.move_to("2027-06-20T03:00Z")
    assert streak_of(ana).days == 0
