from functools import partial

import pytest

from accounts import relations
from accounts.models import Friendship
from tests import cast


def relate(client, deed, name):
    return client.post(f"/players/{name}/{deed}/", headers={"accept": "application/json"}).json()


def test_a_request_is_sent_declined_withdrawn_accepted_and_removed(client_of, ana, ivo):
    for ender, name in ((ivo, "Ana"), (ana, "Ivo")):
        relate(client_of(ana), "befriend", "ivo")
        assert "Ana wants to be your friend" in client_of(ivo).get("/inbox/").text
        relate(client_of(ender), "unfriend", name)
        assert not Friendship.objects.exists()
    for _ in range(2):
        relate(client_of(ana), "befriend", "Ivo")
    assert relations.friend_ids(ana) == set()
    relate(client_of(ivo), "befriend", "Ana")
    assert relations.friend_ids(ana) == {ivo.pk}
    relate(client_of(ivo), "unfriend", "Ana")
    assert relations.friend_ids(ana) == set()


def test_two_who_ask_each_other_at_once_are_friends(race, ana, ivo):
    race(partial(relations.befriend, ana, ivo), partial(relations.befriend, ivo, ana))
    assert Friendship.objects.get().accepted


def test_a_block_ends_a_friendship_and_stops_requests_both_ways(client_of, ana, ivo):
    cast.befriend(ana, ivo)
    relate(client_of(ana), "block", "Ivo")
    for user, name in ((ana, "Ivo"), (ivo, "Ana"), (ana, "Ana")):
        assert relate(client_of(user), "befriend", name)["code"] == "unreachable"
    relate(client_of(ana), "unblock", "Ivo")
    assert (relations.friend_ids(ana), relate(client_of(ivo), "befriend", "Ana")["type"]) == (
        set(),
        "done",
    )


def test_unanswered_requests_are_limited(ana, ivo, eva, settings):
    settings.CHINCHON_OPEN_REQUESTS = 1
    relations.befriend(ana, ivo)
    with pytest.raises(relations.TooManyRequests):
        relations.befriend(ana, eva)


def test_the_list_shows_who_is_online_or_playing(client_of, clock, ana, ivo, eva, leo, make_user):
    for friend in (eva, ivo, leo):
        cast.befriend(ana, friend)
    cast.playing([ivo, make_user("Other")])
    clock.attend(cast.seated([leo], seat_count=2), leo)
    listed = client_of(ana).get("/friends/").context["friends"]
    assert listed == [(leo, "online"), (ivo, "playing"), (eva, None)]


@pytest.mark.parametrize(("is_declined", "allowed"), [(True, 2), (False, 5)])
def test_a_request_cannot_be_repeated_without_end(client_of, ana, ivo, is_declined, allowed):
    for _ in range(allowed):
        assert relate(client_of(ana), "befriend", "Ivo")["type"] == "done"
        relations.unfriend(*((ivo, ana) if is_declined else (ana, ivo)))
    assert relate(client_of(ana), "befriend", "Ivo")["code"] == "asked_too_often"
    assert "Add friend" not in client_of(ana).get("/players/Ivo/card/").text
    cast.befriend(ivo, ana)
    assert relations.friend_ids(ana) == {ivo.pk}


def test_a_request_that_is_put_aside_waits_on_the_friends_page(client_of, ana, ivo, eva):
    for asker in (eva, ivo):
        relations.befriend(asker, ana)
    relate(client_of(ana), "later", "Ivo")
    assert "Eva wants" in client_of(ana).get("/inbox/").text
    assert set(client_of(ana).get("/friends/").context["asking"]) == {ivo, eva}
