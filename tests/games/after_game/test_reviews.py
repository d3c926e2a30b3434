from dataclasses import asdict
from random import Random

import pytest
from django.template.loader import render_to_string
from django.utils import timezone

from games import tasks
from games.after_game import coach, retrying, reviews
from games.bots.explaining.decision import Decision
from games.bots.explaining.facts import Fact, Topic
from games.bots.levels import Level, choose
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.rules import STANDARD
from games.engine.storing import write_move
from games.models import Review
from games.wording.findings import in_words
from tests import cast
from tests.positions import new_game, position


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
    assert "That lets you close and score −" in page
    assert (careless["accuracy"] < 100, careful["accuracy"]) == (True, 100)
    costs = [each["cost"] for each in careless["findings"][0]["choices"]]
    assert (costs[0], costs == sorted(costs), len(costs) > 8) == (0, True, True)
    winner = cast.state_of(table).winner
    assert [each["course"][-1][1] for each in (careless, careful)] == [
        100 - 100 * winner,
        100 * winner,
    ]


def reviewed(client, players):
    table = cast.blundered(players)
    client.post(f"/tables/{table.code}/review/")
    tasks.review()
    return table


def test_a_long_game_has_good_moves_and_a_jump_to_each_round_and_every_finding_has_cards():
    states, moves, chance = [new_game(seed=4, limit=0, rounds=5)], [Move(Kind.START)], Random(4)
    while (state := states[-1]).winner is None:
        level = Level.NORMAL if state.turn else Level.EASY
        move = Move(Kind.DEAL) if state.turn is None else None
        moves.append(move or choose(level, observe(state, state.turn), chance))
        states.append(apply(state, moves[-1]))
    review = coach.review(states, moves, 0, lambda _: None)
    assert [states[seq - 1].round.number for seq in review["rounds"]] == [1, 2, 3, 4, 5]
    assert (len(review["findings"]) > 1, len(review["good"]) > 0) == (True, True)
    for each in review["findings"] + review["good"]:
        words = in_words(each, STANDARD)
        assert any(line.cards for line in words["lines"] + words["other_lines"])


def test_a_review_of_an_earlier_version_opens_and_can_be_made_again(client_of, ana, ivo):
    table, browser = reviewed(client_of(ana), [ana, ivo]), client_of(ana)
    new = Review.objects.get().findings
    kept = {name: new["findings"][0][name] for name in ("seq", "round", "cost", "played", "better")}
    old = kept | {"fault": "other", "reason": "close_now", "cards": ["6o"]}
    Review.objects.update(findings={"decisions": 3, "findings": [old], "deals": new["deals"]})
    page = browser.get(f"/tables/{table.code}/review/").text
    assert ("Closing now is worth more than waiting." in page, "/retry/" in page) == (True, False)
    browser.post(f"/tables/{table.code}/review/")
    tasks.review()
    assert Review.objects.get().findings == new


@pytest.mark.parametrize(
    ("better", "topic", "said"),
    [
        (Move(Kind.DISCARD, 0, card="6o"), "points", [["2e"], ["4b"]]),
        (Move(Kind.DRAW, 0, Pile.DISCARD), "points", [[], []]),
        (Move(Kind.DISCARD, 0, card="6o"), "closing", [["2e"], []]),
        (Move(Kind.DISCARD, 0, card="6o"), "wanted", [[], ["2e"]]),
    ],
)
def test_a_review_of_version_0_2_0_shows_only_its_facts_that_were_always_true(better, topic, said):
    fact = {"topic": topic, "cards": ["2e"], "points": 2, "gone": ["7c"]}
    facts = [fact | {"other_cards": ["4b"], "other_points": 4}]
    stored = {"played": write_move(better), "better": write_move(better), "facts": facts}
    words = in_words(stored, STANDARD)
    shown = [words["lines"], words["other_lines"]]
    assert [[card for line in lines for card in line.cards] for lines in shown] == said


def test_what_is_said_of_a_good_move_comes_before_the_other_move_is_named(db):
    facts = [Fact(Topic.MELD, ("4c", "5c", "6c")), Fact(Topic.NO_CLOSING, is_of_other=True)]
    moves = {"played": "12e", "better": "12e", "other": "5c"}
    good = {name: write_move(Move(Kind.DISCARD, 0, card=card)) for name, card in moves.items()}
    good = in_words(good | {"seq": 2, "facts": list(map(asdict, facts))}, STANDARD)
    review = Review(findings={"version": 1})
    page = render_to_string(
        "games/replay/review.html", {"review": review, "good": [good], "rules": STANDARD}
    )
    said = ["You discarded the king", "have this meld", "The other move was", "no single card"]
    assert sorted(said, key=page.index) == said


@pytest.mark.parametrize(
    ("move", "status", "said"),
    [
        ("type=close&card=6o", 200, "That is the best move!"),
        ("type=close&card=%206O", 200, "That is the best move!"),
        ("type=discard&card=1o", 200, "That is what you played."),
        ("type=discard&card=6o", 200, "about as good"),
        ("type=discard&card=4b", 200, "There is a better move."),
        ("type=discard&card=13o", 403, "card"),
        ("type=draw&pile=stock", 403, "iscard"),
        ("type=resign", 400, "That is not a draw, a discard or a close."),
    ],
)
def test_a_move_that_is_tried_again_is_judged(client_of, ana, ivo, move, status, said):
    table = reviewed(client_of(ana), [ana, ivo])
    page = client_of(ana).get(f"/tables/{table.code}/retry/2/verdict/?{move}")
    assert (page.status_code, said in page.text) == (status, True)


def test_a_move_that_is_about_as_good_is_accepted():
    decision = Decision(
        observe(position("2o 3o 4o 5b 6b 1c 12e 11o", "2e 3e 5e 10o 12c 10b 7b"), 0)
    )
    best, second, *_, worst = decision.moves
    assert {best.card, second.card} == {"12e", "11o"}
    judged = retrying.judge(decision, second, worst)
    assert (judged["is_accepted"], judged["is_best"], bool(judged["facts"])) == (True, False, True)


def test_only_ones_own_marked_decisions_can_be_tried_again(client_of, ana, ivo, eva):
    address = f"/tables/{reviewed(client_of(ana), [ana, ivo]).code}/retry"
    asked = [(ana, 2), (ana, 1), (ivo, 2), (eva, 2)]
    answers = [client_of(user).get(f"{address}/{seq}/").status_code for user, seq in asked]
    assert answers == [200, 404, 404, 403]


def test_the_profile_shows_accuracy_to_its_player_alone(client_of, ana, ivo):
    for _ in range(2):
        reviewed(client_of(ana), [ana, ivo])
    accuracy = Review.objects.first().findings["accuracy"]
    own, others = (client_of(user).get(ana.get_absolute_url()).text for user in (ana, ivo))
    assert (f"<dd>{accuracy}%</dd>" in own, "Your accuracy" in others) == (True, False)
    assert "Your accuracy" not in client_of(ivo).get(ivo.get_absolute_url()).text


def test_a_reviewed_game_without_a_move_has_no_accuracy(client_of, ana, ivo):
    table = cast.finished(ivo, ana)
    client_of(ana).post(f"/tables/{table.code}/review/")
    reviews.do_next()
    assert Review.objects.get().findings["accuracy"] is None
    assert "Your accuracy" not in client_of(ana).get(ana.get_absolute_url()).text


def test_a_review_is_done_once_unless_its_worker_died(race, client_of, ana, ivo, monkeypatch):
    table, done, review = cast.blundered([ana, ivo]), [], coach.review
    monkeypatch.setattr(coach, "review", lambda *given: done.append(1) or review(*given))
    for _ in range(2):
        client_of(ana).post(f"/tables/{table.code}/review/")
        race(tasks.review, tasks.review)
    assert len(done) == 1
    Review.objects.create(
        game_id=table.pk, seat=1, claimed_at=timezone.now() - reviews.CLAIM_TIMEOUT
    )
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
