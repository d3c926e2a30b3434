"""A game in progress goes on after a backup is restored, and after a move to PostgreSQL."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from tests import deals
from tests.servers import LIGHT, ROOT, Site
from tests.services import PgBouncer, until
from tests.socket_player import SocketPlayer
from tests.web_client import WebClient

RELEASED = ROOT / "tests/releases/0.1.0/site.sqlite3"
QUICK = {"CHINCHON_MESSAGES_IN_20_SECONDS": 1000, **LIGHT}


async def look(site, game):
    return await SocketPlayer([site.url], game["code"], game["sessions"][0]).look()


def back_up_while_it_runs(site, path):
    site.call("chinchon", "backup", path)
    assert path.stat().st_mode & 0o077 == 0


async def goes_on(site, game):
    """With the same logins, and as a site that takes new rows."""
    players = [SocketPlayer([site.url], game["code"], each) for each in game["sessions"]]
    await asyncio.wait_for(asyncio.gather(*(each.play_to_the_end() for each in players)), 60)
    await until(lambda: site.backstage("games_counted", [game["code"]])[0][1] == 1, "the rating")
    with WebClient(site.url) as newcomer:
        assert newcomer.register("Ana").open_table()


@pytest.mark.real_parts
async def test_a_game_goes_on_through_a_backup_of_each_database_and_a_move_between_them(tmp_path):
    of_sqlite, of_postgresql = tmp_path / "the backup #1", tmp_path / "the backup #2"
    with Site(tmp_path / "first", **QUICK) as first:
        first.serve()
        deal = f"{deals.CLOSES_AT_ONCE:064x}"
        game, *_ = first.backstage("crowd", 3, limit=1, rated=True, secret=deal)
        first.backstage("pass_turns", game["code"], 2)
        seen = await look(first, game)
        back_up_while_it_runs(first, of_sqlite)
        assert "stop it first" in first.call("chinchon", "restore", of_sqlite, check=False).stderr

    with Site(tmp_path / "second", **QUICK) as second:
        second.start_from_migrated_sqlite()
        second.call("chinchon", "restore", of_sqlite)
        second.serve()
        assert await look(second, game) == seen

    with Site(second.folder, **QUICK) as moved:
        moved.on_postgresql_and_redis()
        moved.call("chinchon", "move_to_postgresql")
        again = moved.call("chinchon", "move_to_postgresql", check=False)
        assert "--replace erases them" in again.stderr
        # A backup reads through cursors, which PgBouncer can lose.
        moved.env["DATABASE_URL"] = moved.enter_context(PgBouncer(moved.env["DATABASE_URL"])).url
        moved.serve()
        assert await look(moved, game) == seen
        back_up_while_it_runs(moved, of_postgresql)
        moved.kill_all()

    with Site(tmp_path / "last", **QUICK) as last:
        last.on_postgresql_and_redis()
        last.call("chinchon", "restore", of_postgresql)
        last.serve()
        assert await look(last, game) == seen
        await goes_on(last, game)
        last.kill_all()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "There is no file"),
        (lambda path: path.write_text("Dear diary" * 20), "cannot be read as a backup"),
        (lambda path: path.touch(), "not a backup of this site"),
        (lambda path: path.write_bytes(RELEASED.read_bytes()[:100_000]), "cannot be read|damaged"),
    ],
)
def test_what_is_no_backup_is_refused_with_its_cause(tmp_path, make, cause):
    make(tmp_path / "file")
    with pytest.raises(CommandError, match=cause):
        call_command("restore", tmp_path / "file")


def test_a_backup_of_a_later_release_is_refused(tmp_path):
    (later := tmp_path / "later").write_bytes(RELEASED.read_bytes())
    with closing(sqlite3.connect(later)) as database, database:
        database.execute("UPDATE django_migrations SET name = '9999_later' WHERE app = 'lobby'")
    with Site(tmp_path) as site:
        assert "upgrade first" in site.call("chinchon", "restore", later, check=False).stderr


def test_a_backup_overwrites_nothing(tmp_path):
    (older := tmp_path / "older").write_text("kept")
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", older)
    assert older.read_text() == "kept"


@pytest.mark.parametrize(("name", "cause"), [(".", "is a folder"), ("absent/new", "no folder")])
def test_a_backup_says_what_is_wrong_with_its_path(tmp_path, name, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("backup", tmp_path / name)
