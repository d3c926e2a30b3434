import re

import pytest
from django.utils.html import strip_tags

from accounts import bots, presence
from accounts.refusals import Refusal
from competitions.clubs import founding, standings
from games.engine.verifying import verify
from games.models import BoardEntry, Game, HeadToHead, Rating, Table
from games.ranking import rebuilding, tally
from games.tables import invitees, seating
from lobby import invitations, seekers
from lobby.quick_play import quick_play
from tests import cast, deals
from tests.sockets.fixtures import call


@pytest.fixture
def bot(leo):
    made, made.token = bots.make(leo, "Botko")
    made.client = cast.with_token(made.token)
    return made


def offers(bot):
    return bot.client.get("/bots/me.json").json()["offers"]


def sits(bot, table):
    answer = bot.client.post(f"/tables/{table.code}/sit/")
    return answer.status_code == 302 or answer.json()["code"]


def test_a_bot_sits_only_where_it_was_invited_or_is_welcome(bot, client_of, ana, ivo, eva):
    public = cast.seated([ana], seat_count=2)
    private = cast.seated([ivo], seat_count=2, access="invited")
    assert (sits(bot, public), sits(bot, private)) == ("no_bots_here", "not_your_table")
    assert bot.client.post(invitees.link_of(private).link_path).status_code == 403
    assert offers(bot) == []
    client_of(eva).post("/tables/new/", {"bots_welcome": "on", "rated": "on"})
    (offer,) = offers(bot)
    assert bot.client.post(offer["post"]).url == seating.active_table(eva).get_absolute_url()
    assert not seating.active_table(eva).rated
    refused = [bot.client.post("/tables/new/", fields).json() for fields in ({}, {"seats": 9})]
    assert [each["code"] for each in refused] == ["seated_elsewhere", "bad_table"]


def test_a_rated_table_is_unrated_once_an_invited_bot_sits_down(bot, ana):
    table = cast.seated([ana], seat_count=2, rated=True)
    invitations.invite(table, ana, bot)
    (offer,) = offers(bot)
    bot.client.post(offer["post"])
    game = cast.begin(Table.objects.get()).game
    assert (offer["kind"], game.rated, game.with_computers) == ("invitation", False, True)


def test_a_bot_is_offered_a_rematch_as_soon_as_it_is_asked_for(bot, client_of, ana):
    table = cast.finished(ana, bot, access="invited")
    assert offers(bot) == []
    again = client_of(ana).post(f"/tables/{table.code}/rematch/").url
    (offer,) = offers(bot)
    assert (offer["kind"], bot.client.post(offer["post"]).url) == ("rematch", again)


def test_quick_play_and_offers_lead_to_no_table_that_may_have_a_bot(bot, leo, ana, ivo, eva):
    bot.client.post("/tables/new/")
    cast.seated([ana], seat_count=2, bots_welcome=True)
    invitations.invite(cast.seated([ivo], seat_count=3), ivo, bots.make(leo, "Other")[0])
    assert seekers.tables_for(eva) == []
    assert quick_play(eva, {}).host == eva


def test_no_bot_is_invited_to_strangers_who_did_not_ask_for_one(bot, ana, ivo):
    table = cast.seated([ana, ivo], seat_count=3)
    for sender in (ana, ivo):
        with pytest.raises(Refusal, match="nobody_asked_for_a_bot"):
            invitations.invite(table, sender, bot)


def test_a_bot_gives_way_on_a_full_site_and_after_its_games_of_a_day(
    bot, ana, settings, monkeypatch
):
    cast.finished(ana, bot, access="invited")
    table = cast.seated([ana], seat_count=2, bots_welcome=True)
    with monkeypatch.context() as patch:
        patch.setattr(presence, "is_site_full", lambda: True)
        assert (sits(bot, table), offers(bot)) == ("bots_give_way", [])
    settings.CHINCHON_BOT_GAMES_A_DAY = 1
    assert sits(bot, table) == "bot_has_played_enough"
    assert invitations.invitable(ana, [bot]) == set()
    settings.CHINCHON_BOT_GAMES_A_DAY = 2
    assert sits(bot, table) is True


def test_a_private_table_passes_to_a_person_and_closes_with_its_last(bot, ana, ivo):
    table = cast.seated([ana, bot, ivo], seat_count=4, access="invited")
    seating.leave_table(table, ana)
    assert Table.objects.get().host == ivo
    seating.leave_table(table, ivo)
    assert (Table.objects.get().status, seating.active_table(bot)) == ("cancelled", None)


def test_a_bots_games_move_only_its_own_rating_also_when_counted_again(bot, leo, ana, ivo):
    def stored():
        ratings = Rating.objects.order_by("user").values_list("user__username", "kind", "mu")
        return list(ratings), list(BoardEntry.objects.values_list("board", "user"))

    cast.finished(ana, ivo)
    tally.count_waiting()
    of_people, _ = stored()
    for loser in (ana, leo, bots.make(leo, "Twin")[0]):
        cast.finished(bot, loser, bots_welcome=True)
    tally.count_waiting()
    ratings, boards = stored()
    assert [each for each in ratings if each[0] != "Botko"] == of_people
    assert (bot.ratings.get().games, boards) == (1, [("bots", bot.pk)])
    assert bot.ratings.get().mu > 1500
    assert HeadToHead.objects.count() == 2
    rebuilding.RebuildRequest.objects.create()
    tally.count_waiting()
    assert stored() == (ratings, boards)
    assert Game.objects.filter(rated=True).count() == 1


@pytest.mark.parametrize("of_the_table", [True, False])
def test_a_moderator_voids_a_bots_rating(act, bot, ana, of_the_table):
    table = cast.finished(bot, ana, bots_welcome=True)
    tally.count_waiting()
    assert BoardEntry.objects.count() == 1
    act("void", table if of_the_table else bot)
    tally.count_waiting()
    assert (Rating.objects.count(), BoardEntry.objects.count()) == (0, 0)


def test_a_game_with_a_bot_counts_for_no_club(bot, ana):
    club = founding.found(ana, "Sunday")
    cast.count_for(club, cast.finished(ana, bot, access="invited", rated=False))
    assert [each.games for each in standings.standings(club)] == [0]


def test_a_group_is_kept_as_a_club_without_its_bot(bot, ana, ivo):
    table = cast.finished(ana, bot, ivo, access="invited", rated=False)
    table.refresh_from_db()
    assert {each.user for each in founding.keep_group(table, ana).members} == {ana, ivo}


def test_every_page_that_names_a_bot_marks_it_with_its_owner(bot, client_of, ana, moderator):
    table = cast.finished(ana, bot, rated=False, bots_welcome=True)
    tally.count_waiting()
    bot.client.post("/tables/new/")
    player = client_of(ana)
    player.post("/players/Botko/report/", {"reason": "stalling"})
    paths = ["/", "/players/?q=bot", "/players/Botko/", "/players/Botko/card/", "/players/Ana/"]
    paths += ["/players/Leo/", "/leaderboard/?board=bots", f"/tables/{table.code}/replay/"]
    pages = [(player, path) for path in paths]
    pages += [
        (client_of(moderator), f"/admin/{path}") for path in ("", f"games/table/{table.pk}/change/")
    ]
    for client, path in pages:
        text = strip_tags(client.get(path, HTTP_ACCEPT_LANGUAGE="en").text).replace("&#x27;", "'")
        marks = re.findall(r"Botko\s*(\(?Leo's bot)?", text)
        assert marks, path
        assert all(marks), path
    record = player.get(f"/tables/{table.code}/record.json").json()
    assert record["bot_owners"] == [None, "Leo"]
    verify(record)
    assert (
        player.post("/players/Botko/befriend/", HTTP_ACCEPT="application/json").status_code == 409
    )


async def test_a_bots_socket_has_the_whole_round_and_neither_reads_nor_writes_the_chat(
    sockets, bot, ana
):
    table = await call(cast.seated, [bot, ana], deals.PLAIN, access="invited")
    own, other = (
        await sockets.at(table, authorization=f"Bearer {bot.token}"),
        await sockets.at(table, ana),
    )
    await other.send({"type": "chat", "text": "Between people"})
    for socket in [own, other] * 3:
        await socket.sees(lambda view: view["legal"])
        await socket.move("draw", pile="stock")
        await socket.move("discard", card=socket.view["hand"][-1])
    view = await own.sees(lambda view: view["legal"])
    assert (len(view["moves"]), len(other.view["moves"]), other.view["legal"]) == (12, 8, [])
    assert [(seat["bot"], seat["owner"]) for seat in view["seats"]] == [
        (True, "Leo"),
        (False, None),
    ]
    for frame in ({"type": "chat", "phrase": "hello"}, {"type": "hint"}, {"type": "play_for"}):
        assert await own.refusal(frame) == "not_for_bots"
    assert "Between people" not in str(own.frames)
    await other.send({"type": "pause"})
    assert (await own.sees(lambda view: view["paused"]))["legal"] == []
