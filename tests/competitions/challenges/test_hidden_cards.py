"""Nothing gives a card of a set to somebody who can still play it."""

import json
import re

import pytest
from django.test import Client

from accounts import relations
from competitions.challenges import making, playing
from games.after_game import reviews
from games.engine.verifying import verify
from games.models import DealSet
from games.tables import deal_sets
from games.wording.refusals import DealsPlayed, SeatedElsewhere
from tests import cast
from tests.competitions.attempts import fix_deals, play_out, played, resigned, todays
from tests.safety.scene import routes
from tests.sockets.fixtures import call

WITH_CARDS = ("", "record.json", "replay/", "replay.json", "rounds/1.json")


def opens(browser, table):
    answers = {browser.get(f"/tables/{table.code}/{page}").status_code for page in WITH_CARDS}
    assert answers == {200} or 200 not in answers
    return answers == {200}


def test_only_who_has_played_the_set_out_sees_another_game(
    client_of, ana, ivo, eva, leo, moderator, make_user
):
    challenge, newcomer = todays(), make_user("Mia")
    finished, running = played(challenge, ana), playing.play(challenge, eva)
    play_out(running, until_round=2)
    given_up = resigned(challenge, leo, in_round=2)
    played(challenge, ivo)
    assert [opens(client_of(each), finished) for each in (ana, ivo)] == [True, True]
    for browser in (Client(), *map(client_of, (eva, leo, newcomer, moderator))):
        assert not opens(browser, finished)
    assert not opens(client_of(ivo), running)
    own = client_of(leo).get(f"/tables/{given_up.code}/record.json").json()
    assert len(own["rounds"]) == 2
    relations.block(ana, ivo)
    assert not opens(client_of(ivo), finished)


def test_no_address_gives_the_secret_before_its_time(client_of, ana, moderator):
    challenge = todays()
    table, own = played(challenge, ana), client_of(ana)
    assert own.post(f"/tables/{table.code}/review/").status_code == 200
    reviews.do_next()
    of_table = [each for each in routes() if each.startswith("tables/<slug:code>/")]
    paths = [
        re.sub(r"<int:\w+>", "1", f"/{each}".replace("<slug:code>", table.code))
        for each in of_table
    ]
    paths += ["/", "/daily/", "/daily/board.json", "/accounts/data.json", "/players/Ana/"]
    paths += [f"/admin/games/table/{table.pk}/change/", "/admin/games/table/"]
    for browser in (own, client_of(moderator)):
        assert [path for path in paths if table.secret in browser.get(path).text] == []
    assert own.get(f"/tables/{table.code}/record.json").json()["secret"] is None


def test_the_next_day_anybody_can_replay_the_best_game_and_check_it(time_machine, ana, ivo):
    challenge, visitor = todays(), Client()
    played(challenge, ana)
    best, path = played(challenge, ivo, "expert"), challenge.get_absolute_url()
    time_machine.move_to(challenge.deal_set.revealed_at.timestamp() - 1, tick=False)
    assert not opens(visitor, best)
    assert best.code not in visitor.get(path).text
    time_machine.shift(1)
    assert f"/tables/{best.code}/replay/" in visitor.get(path).text
    assert opens(visitor, best)
    record = visitor.get(f"/tables/{best.code}/record.json").json()
    assert verify(record).phase == "over"
    assert record["commitment"] == challenge.deal_set.commitment


def test_games_among_friends_stay_among_them(time_machine, client_of, ana, ivo, eva):
    challenge = fix_deals(making.among_friends(ana, "standard"))
    table, _ = played(challenge, ana), resigned(challenge, ivo)
    time_machine.move_to(challenge.deal_set.revealed_at)
    assert [opens(client_of(each), table) for each in (ivo, eva)] == [True, False]


async def test_the_socket_gives_no_hint_pause_rematch_spectator_or_secret(sockets, ana, ivo):
    table = await call(playing.play, await call(todays), ana)
    socket = await sockets.at(table, ana)
    view = await socket.sees(lambda view: view["phase"] == "draw")
    assert (view["table"]["hints"], view["table"]["shared_deals"]) == (False, True)
    assert await socket.refusal({"type": "hint"}) == "no_hints"
    assert await socket.refusal({"type": "pause"}) == "not_casual"
    assert (await (await sockets.at(table, ivo)).receive())["code"] == "no_spectators"
    await socket.send({"type": "resign"})
    view = await socket.sees(lambda view: view["phase"] == "over")
    assert (await (await sockets.at(table, ivo)).receive())["code"] == "deals_sealed"
    again = await (await sockets.at(table, ana)).next("view")
    assert not again["table"]["rematch_offered"]
    assert table.secret not in json.dumps([socket.frames, again])


def test_people_share_a_set_at_several_tables_until_it_is_revealed(client_of, ana, ivo, eva, leo):
    deals, options = DealSet.objects.create(), {"limit": 0, "rounds": 3, "seconds": 30}
    one = deal_sets.begin_game(deals, [ana, ivo], **options)
    other = deal_sets.begin_game(deals, [eva, leo], **options)
    assert cast.state_of(one).round == cast.state_of(other).round
    assert [seat.aside for seat in one.seats.all()] == [False, False]
    with pytest.raises(SeatedElsewhere):
        deal_sets.begin_game(DealSet.objects.create(), [ana, eva], **options)
    cast.play_until(one, "over")
    with pytest.raises(DealsPlayed):
        deal_sets.begin_game(deals, [ana, ivo], **options)
    assert list(deal_sets.unread_results()) == [one]
    assert not opens(client_of(eva), one)
    cast.play_until(other, "over")
    assert client_of(eva).get(f"/tables/{one.code}/record.json").json()["secret"] is None
    deal_sets.reveal(deals)
    assert client_of(eva).get(f"/tables/{one.code}/record.json").json()["secret"] == deals.secret
