import re
from contextlib import suppress
from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.house_rules import OPTIONS, PRESETS, FiguresNeedForty, rules_with
from games.engine.rules import STANDARD
from games.models import Table
from tests import cast
from training.answers import state_at
from training.deals import COACH, LEARNER
from training.steps import LAST, steps_for

pytestmark = pytest.mark.django_db


def ask(client, step, move="", language="en", **rules):
    """A move is written as `next`, `draw stock` or `close 4e`."""
    kind, _, what = move.partition(" ")
    query = {"step": step, "type": kind, "pile" if kind == "draw" else "card": what} | rules
    return client.get("/learn/step.json", query, headers={"accept-language": language}).json()


def right_move(step, rules=STANDARD):
    move = steps_for(rules)[step].move
    return f"{move.kind} {move.pile or move.card}" if move else "next"


def every_move(view):
    with_cards = (f"{kind} {card}" for kind in ("discard", "close") for card in view["hand"])
    return ["next", "draw stock", "draw discard", *with_cards]


def test_the_right_moves_win_the_game_and_touch_no_database(client):
    with CaptureQueriesContext(connection) as queries:
        answers = [ask(client, step, right_move(step)) for step in range(LAST)]
    assert [(each["step"], each["why"]) for each in answers] == [(n + 1, None) for n in range(LAST)]
    last = answers[-1]["views"][-1]
    assert (last["phase"], last["winner"], last["sheet"]) == ("over", LEARNER, [[-10, 18], [6, -8]])
    assert list(queries) == []


def every_set_of_rules():
    yield from ((preset, {}) for preset in PRESETS)
    for preset, name in product(("standard", "conga"), OPTIONS):
        for value in OPTIONS[name]:
            with suppress(FiguresNeedForty):
                if rules_with(preset, {name: value}) != rules_with(preset, {}):
                    yield preset, {name: value}


@pytest.mark.parametrize(("preset", "changes"), list(every_set_of_rules()))
def test_the_lesson_holds_under_any_rules(client, preset, changes):
    rules, asked = rules_with(preset, changes), {"preset": preset, **changes}
    steps = [ask(client, 0, **asked)]
    steps += [ask(client, step, right_move(step, rules), **asked) for step in range(LAST)]
    views, said = [each["views"][-1] for each in steps], " ".join(each["lesson"] for each in steps)
    assert [(each["step"], each["why"]) for each in steps] == [(n, None) for n in range(LAST + 1)]
    assert [step for step, view in enumerate(views) if view["close_with"]] == [6]
    assert any({"6c", "7c"} < set(meld) for meld in views[4]["layout"]["melds"])
    assert views[7]["result"]["players"][LEARNER]["left"] == []
    assert views[10]["result"]["players"][LEARNER]["laid_off"] == [f"{rules.ranks[7]}e"]
    assert views[LAST]["winner"] == LEARNER
    assert ("no eights" in said) == (8 not in rules.ranks)
    assert ("ace of coins" in said) == rules.joker
    assert f"{rules.close_at_most} or less" in said


def test_the_lesson_is_under_the_viewers_rules_and_ends_in_a_game_under_them(client):
    page = client.get("/learn/", headers={"accept-language": "es-AR"}).text
    assert "/learn/step.json?preset=argentina" in page
    assert 'name="preset" value="argentina"' in page
    assert "el ocho de copas" in ask(client, 5, language="es-AR")["task"]


def test_a_step_opened_afresh_is_the_one_that_was_reached(client):
    for step in range(LAST):
        reached = ask(client, step, right_move(step))
        assert ask(client, step + 1) == reached | {"views": reached["views"][-1:]}


def test_the_cards_show_what_the_coach_says_of_them(client):
    def view(step):
        return ask(client, step)["views"][-1]

    assert view(2)["layout"]["melds"] == [["2o", "2e", "2b"]]
    assert {"6c", "7c", "1o"} in map(set, view(4)["layout"]["melds"])
    assert any({"7c", "10c"} < set(meld) for meld in view(6)["closing_layout"]["melds"])
    assert [step for step in range(LAST) if view(step)["close_with"]] == [6]
    assert view(6)["close_with"][0] == "4e"
    assert (view(10)["phase"], view(10)["result"]["closer"]) == ("result", COACH)
    assert view(10)["result"]["players"][LEARNER]["laid_off"] == ["10e"]
    assert f"would cost {STANDARD.joker_points}." in ask(client, 4)["lesson"]
    assert "gives you −10. My cards outside melds cost me 18." in ask(client, 7)["lesson"]
    assert "you pay only 6." in ask(client, 10)["lesson"]


@pytest.mark.parametrize(
    ("step", "move", "why"),
    [
        (0, "draw stock", "Press Next"),
        (1, "next", "needs a move"),
        (1, "discard 12b", "Draw a card first"),
        (1, "draw stock", "a gamble"),
        (2, "draw stock", "drawn already"),
        (2, "discard 2o", "in a meld"),
        (2, "discard 7c", "one more card"),
        (2, "discard 4e", "only 4. Another that is no use to you costs 10"),
        (2, "discard 3c", "do not hold"),
        (2, "close 12b", "cannot close"),
        (3, "draw discard", "would cost you 10"),
        (4, "discard 1o", "Keep the joker"),
        (6, "discard 4e", "the round goes on"),
        (6, "close 2o", "close for −8. With no card left over you get −10"),
        (9, "discard 10e", "lay it off"),
    ],
)
def test_each_kind_of_wrong_move_is_told_why(client, step, move, why):
    assert why in ask(client, step, move)["why"]


@pytest.mark.parametrize("language", ["en", "es", "hr"])
def test_no_other_move_leaves_a_step_and_each_gets_a_whole_sentence(client, language):
    for step in range(LAST):
        opening = ask(client, step, language=language)
        assert "%" not in opening["lesson"]
        for move in set(every_move(opening["views"][0])) - {right_move(step)}:
            answer = ask(client, step, move, language)
            assert (answer["step"], answer["views"]) == (step, opening["views"])
            assert re.fullmatch(r"[^%]+\.", answer["why"]), (step, move)


def test_no_hidden_card_is_sent(client):
    for step in range(LAST + 1):
        this = state_at(step, STANDARD).round
        taken_openly = {event.card for event in this.events}
        in_hand = set() if this.result else set(this.hands[COACH]) - taken_openly
        sent = client.get("/learn/step.json", {"step": step}).text
        assert not [
            card for card in (*in_hand, *this.stock, this.closing_card) if f'"{card}"' in sent
        ]


@pytest.mark.parametrize(
    ("query", "field"),
    [
        (f"step={LAST + 1}", "step"),
        ("step=-1", "step"),
        ("step=x", "step"),
        ("type=resign", "type"),
        ("step=1&type=draw", "pile"),
        ("step=1&type=draw&pile=hand", "pile"),
        ("step=2&type=discard", "card"),
        ("step=2&type=close&card=8o", "card"),
    ],
)
def test_bad_input_is_named(client, query, field):
    answer = client.get(f"/learn/step.json?{query}")
    assert (answer.status_code, answer.json()["code"]) == (400, "bad_step")
    assert f"{field}: " in answer.json()["message"]


def test_the_page_needs_no_account_and_opens_no_table(client):
    assert "Play the Jack" in client.get("/learn/").text
    assert "Igraj protiv Dečka" in client.get("/hr/learn/").text
    assert not Table.objects.exists()


def test_the_front_page_invites_only_those_who_have_finished_no_game(client, client_of, ana, ivo):
    def is_invited(browser):
        return 'href="/learn/"' in browser.get("/").text

    assert (is_invited(client), is_invited(client_of(ana))) == (True, True)
    cast.finished(ana, ivo)
    assert is_invited(client_of(ana))
    cast.blundered([ana, ivo])
    assert not is_invited(client_of(ana))
    assert 'href="/learn/"' in client_of(ana).get("/rules/").text
