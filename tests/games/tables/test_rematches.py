from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import relations
from games.absences import pausing
from games.gatherings import coming
from games.live import chat
from games.live.roster import read_roster
from games.models import Table
from games.tables import invitees, seating
from games.wording import refusals
from lobby.models import Report
from tests import cast
from tests.sockets.fixtures import call


def is_offered(table):
    return 0 in read_roster(Table.objects.get(pk=table.pk)).rematch_for


async def hears(socket, text):
    if text not in [frame.get("text") for frame in socket.frames]:
        await socket.next("chat", lambda line: line["text"] == text)


async def test_the_chat_goes_on_between_the_two_tables_and_into_the_next_games(sockets, ana, ivo):
    table, _, stays = await sockets.game(ana, ivo)
    await call(chat.say, table.pk, ana, "before")
    await call(cast.resign, table, 0)
    rematch = await call(coming.ask_for_rematch, table, ana)
    asker = await sockets.at(rematch, ana)
    await hears(asker, "before")
    for speaker, listener, text in ((asker, stays, "coming?"), (stays, asker, "one moment")):
        await speaker.send({"type": "chat", "text": text})
        await hears(listener, text)
    await call(coming.ask_for_rematch, table, ivo)
    await (await sockets.at(rematch, ivo)).sees(lambda view: view["phase"] == "draw")
    await call(cast.resign, rematch, 0)
    third = await call(coming.ask_for_rematch, rematch, ivo)
    await hears(await sockets.at(third, ivo), "before")


def test_nobody_reads_the_chat_of_a_game_that_they_had_no_part_in(
    clock, client_of, ana, ivo, eva, leo
):
    table = cast.finished(ana, ivo, eva)
    chat.say(table.pk, ana, "old")
    clock.run(1)
    rematch = coming.ask_for_rematch(table, ana)
    coming.ask_for_rematch(table, ivo)
    invitees.add(rematch, leo, timezone.now() + timedelta(minutes=1), by_host=True)
    seating.take_seat(rematch, leo)
    chat.say(rematch.pk, ana, "waiting")
    clock.run(1)
    for user in (ana, ivo, leo):
        clock.attend(rematch, user)
    seating.start_early(rematch, ana)
    chat.say(rematch.pk, ana, "playing")

    def read_by(user, at):
        roster = read_roster(at)
        return [line.text for line in roster.chat if roster.may_read(user.pk, line)]

    assert read_by(eva, table) == ["old", "waiting"]
    assert read_by(leo, rematch) == ["waiting", "playing"]
    old = {"reason": "other", "table": rematch.code, "line": ana.chat_lines.first().pk}
    client_of(ivo).post("/players/Ana/report/", old)
    assert [line["reported"] for line in Report.objects.get().chat_copy] == [True, False, False]


async def test_the_asker_is_told_when_the_other_leaves_or_sits_elsewhere(sockets, ana, ivo):
    table, _, other = await sockets.game(ana, ivo)
    await call(cast.resign, table, 0)
    asker = await sockets.at(await call(coming.ask_for_rematch, table, ana), ana)

    async def is_told(where):
        await asker.sees(lambda view: view["table"]["awaited"] == [{"name": "Ivo", "where": where}])

    await is_told("here")
    await other.close()
    await is_told("left")
    practice = await call(cast.playing, [ivo], computers=["easy"], access="invited")
    await is_told("elsewhere")
    await call(pausing.pause, practice.pk, ivo)
    await is_told("left")


def test_the_table_is_the_same_whoever_asks_first(ana, ivo, eva):
    table = cast.seated([ana], computers=["easy"], seat_count=3, min_rating=900, watchable=False)
    seating.take_seat(table, ivo)
    invitees.turn_out(table, eva)
    cast.begin(table)
    cast.resign(table, 0), cast.resign(table, 2)
    for user in (ivo, ana):
        rematch = coming.ask_for_rematch(table, user)
    rematch.refresh_from_db()
    own = {"id", "code", "secret", "is_rematch", "status", "revision", "created_at"}
    kept = [field.attname for field in Table._meta.fields if field.name not in own]
    old, new = Table.objects.order_by("pk").values(*kept)
    assert old == new
    assert [seat.name for seat in rematch.seats.all()] == ["Ana", "Robot 1", "Ivo"]
    assert rematch.gathering.admissions.get(removed=True).user == eva


def test_it_is_not_offered_long_after_unless_both_are_still_there(clock, ana, ivo):
    table = cast.finished(ana, ivo)
    assert is_offered(table)
    clock.run(600, step=600, sweeping=False)
    assert not is_offered(table)
    with pytest.raises(refusals.NoRematch):
        coming.ask_for_rematch(table, ana)
    for user in (ana, ivo):
        clock.attend(table, user)
    assert is_offered(table)


def test_it_is_not_offered_when_nobody_can_come(ana, ivo):
    table = cast.finished(ana, ivo)
    assert is_offered(table)
    cast.seated([ivo], seat_count=2)
    assert not is_offered(table)
    cast.get_up(ivo)
    relations.block(ivo, ana)
    assert not is_offered(table)


def test_rematches_keep_a_running_score(ana, ivo):
    def wins(table):
        seats = read_roster(Table.objects.get(pk=table.pk)).seat_views
        return {seat["name"]: seat["series_wins"] for seat in seats}

    tables = [cast.finished(ana, ivo)]
    for loser in (ana, ivo):
        coming.ask_for_rematch(tables[-1], ivo)
        tables.append(coming.ask_for_rematch(tables[-1], ana))
        cast.begin(tables[-1])
        cast.resign(tables[-1], tables[-1].seats.get(user=loser).number)
    assert list(map(wins, tables)) == [
        {"Ana": None, "Ivo": None},
        {"Ana": 1, "Ivo": 1},
        {"Ana": 2, "Ivo": 1},
    ]
