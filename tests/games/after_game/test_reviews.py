from django.utils import timezone

from games import tasks
from games.after_game import coach, reviews
from games.models import Review
from tests import cast


def test_a_review_finds_the_blunder_and_passes_the_experts_own_moves(client_of, ana, ivo):
    table = cast.blundered([ana, ivo])
    for user in (ana, ivo):
        client_of(user).post(f"/tables/{table.code}/review/")
    assert "<progress" in client_of(ana).get(f"/tables/{table.code}/review/").text
    tasks.review()
    careless, careful = (each.findings for each in Review.objects.order_by("seat"))
    assert [(each["seq"], each["fault"]) for each in careless["findings"]] == [(2, "missed_close")]
    assert (careful["findings"], careful["decisions"] > 0) == ([], True)
    # 2e 4b 5b 7c are left of the deal, and the known sum of all hands makes the average 34.3.
    assert (careless["deals"]["points"], round(careless["deals"]["usual"])) == (18, 34)
    page = client_of(ana).get(f"/tables/{table.code}/review/").text
    assert "You discarded the ace of coins (joker)." in page
    assert "It is better to close with the six of coins." in page


def test_a_review_is_done_once_unless_its_worker_died(race, client_of, ana, ivo, monkeypatch):
    table, done, review = cast.blundered([ana, ivo]), [], coach.review
    monkeypatch.setattr(coach, "review", lambda *given: done.append(1) or review(*given))
    for _ in range(2):
        client_of(ana).post(f"/tables/{table.code}/review/")
        race(tasks.review, tasks.review)
    assert len(done) == 1
    Review.objects.create(game_id=table.pk, seat=1, claimed_at=timezone.now() - reviews.CLAIM_LASTS)
    tasks.review()
    assert Review.objects.get(seat=1).percent == 100


def test_the_replay_ends_on_the_final_score(client, ana, ivo):
    table = cast.blundered([ana, ivo])
    views = client.get(f"/tables/{table.code}/replay.json?seat=1").json()["views"]
    assert [view["seq"] for view in views] == list(range(1, len(views) + 1))
    assert views[0]["hand"] == views[0]["hands"][1]
    assert [seat["total"] for seat in views[-1]["seats"]] == [
        seat.total for seat in table.seats.all()
    ]
