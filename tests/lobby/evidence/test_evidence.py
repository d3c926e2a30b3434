import pytest
from django.utils import timezone

from accounts.models import Failure, Sanction
from games.bots.levels import Level
from games.models import LoggedMove
from lobby.evidence import studying
from lobby.evidence.figures import evidence_on
from lobby.models import Conduct, Report
from tests import cast
from tests.suspects import like_a_person, play, report_and_study


def figures_of(player):
    return [(each.own, each.usual) for each in evidence_on(player)["figures"]]


@pytest.mark.exhaustive
def test_one_who_copies_the_expert_stands_out_within_20_short_games_and_normal_does_not(
    client_of, make_user, moderator, ana, ivo
):
    for deal in range(20):
        play({ana: Level.EXPERT, ivo: Level.NORMAL}, deal, like_a_person)
    others = [make_user(f"Other{number}") for number in range(6)]
    for deal in range(36):
        pair = (others[deal % 6], others[(deal + 1) % 6])
        play(dict.fromkeys(pair, Level.NORMAL), 100 + deal, like_a_person)
    report_and_study(ana, ivo)
    pages = [
        client_of(moderator).get(
            f"/admin/accounts/user/{each.pk}/change/", HTTP_ACCEPT_LANGUAGE="en"
        )
        for each in (ana, ivo)
    ]
    assert ["expert stands out." in page.text for page in pages] == [True, False]
    assert all("None of it is proof" in page.text for page in pages)
    (own, usual), *_ = figures_of(ana)
    assert own == "100%"
    assert int(usual.split()[-1][:-1]) < 80
    assert evidence_on(ana)["sampled"] == 6
    assert not Sanction.objects.exists()


def test_times_opponents_and_quick_resignations_come_from_finished_games_with_people(ana, ivo, eva):
    play({ana: Level.NORMAL, eva: Level.NORMAL}, 2, limit=100)
    cast.finished(ana, ivo)
    cast.finished(ana, ivo)
    cast.finished(ivo, ana)
    cast.resign(cast.playing([ana], computers=["easy"]), 0)
    running = cast.playing([ana, eva])
    cast.play_until(running, "over", most_moves=6)
    report_and_study(ana)
    assert [own for own, _ in figures_of(ana)[1:]] == ["4.0 s", "0.0 s", "75%", "25%", "50%"]
    assert {usual for _, usual in figures_of(ana)} == {""}
    assert evidence_on(ana)["record"].opponents()[0] == (ivo, 3, 2)
    assert not Conduct.objects.filter(seat__table=running).exists()


def test_a_damaged_game_stops_only_its_own_measuring(ana, ivo):
    damaged = cast.finished(ana, ivo)
    cast.finished(ana, ivo)
    LoggedMove.objects.filter(game=damaged.pk, seq=2).update(kind="nonsense")
    report_and_study(ana)
    shown = evidence_on(ana)
    assert (len(shown["record"].games), shown["unmeasured"], Failure.objects.count()) == (1, 1, 1)


def test_measures_are_exported_and_go_a_month_after_the_reports_are_closed(client_of, ana, ivo):
    cast.finished(ana, ivo)
    report_and_study(ana)
    assert len(client_of(ana).get("/accounts/data.json").json()["measured_games"]) == 1
    later = timezone.now() + studying.KEPT_FOR
    for is_open in (True, False):
        Report.objects.update(is_open=is_open)
        studying.forget_old(later)
        assert Conduct.objects.exists() == is_open
