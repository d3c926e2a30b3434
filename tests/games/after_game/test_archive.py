import json
from datetime import UTC, datetime
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import AsyncClient

from accounts import relations
from competitions.challenges import making, playing
from games.models import Game, LoggedMove
from lobby.views.records import GAMES_A_PIECE
from tests import cast
from tests.sockets.fixtures import call


@pytest.fixture
def tables(ana, ivo):
    """Ana's, oldest first: public games, a private one, a sealed one and a running one."""
    public = [cast.finished(ana, ivo, rated=False) for _ in range(GAMES_A_PIECE + 1)]
    private = cast.finished(ana, ivo, access="invited")
    sealed = playing.play(making.among_friends(ana, "standard"), ana)
    cast.resign(sealed, 0)
    return [*public, private, sealed, cast.playing([ana, ivo])]


async def test_each_reader_gets_the_records_that_they_could_open_newest_first(
    transactional_db, tables, ana, ivo, eva
):
    await call(relations.block, ivo, eva)
    for reader, count in ((None, 6), (ana, 8), (ivo, 7), (eva, 0)):
        client = AsyncClient()
        if reader:
            await client.aforce_login(reader)
        answer = await client.get("/players/ana/games.ndjson", headers={"Accept-Encoding": "gzip"})
        lines = b"".join([piece async for piece in answer.streaming_content]).splitlines()
        single = [await client.get(f"/tables/{each.code}/record.json") for each in tables]
        opened = [page.json() for page in reversed(single) if page.status_code == 200]
        assert (list(map(json.loads, lines)), len(lines)) == (opened, count)


def exported(month):
    out = StringIO()
    call_command("export_games", month, stdout=out, stderr=StringIO())
    return [json.loads(line)["commitment"] for line in out.getvalue().splitlines()]


def test_a_months_export_has_its_public_games_by_the_sites_clock_but_no_damaged_one(tables):
    ended = Game.objects.exclude(finished_at=None)
    ended.update(finished_at=datetime(2026, 11, 30, 23, 30, tzinfo=UTC))
    ended.filter(pk=tables[0].pk).update(finished_at=datetime(2026, 11, 30, 22, 30, tzinfo=UTC))
    LoggedMove.objects.filter(game=tables[1].pk, seq=2).update(kind="nonsense")
    assert exported("2026-11") == [tables[0].commitment]
    assert exported(" 2026/12 ") == [each.commitment for each in tables[2 : GAMES_A_PIECE + 1]]
    with pytest.raises(CommandError, match="like 2026-12"):
        exported("December")
