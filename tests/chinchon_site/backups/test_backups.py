"""A game in progress goes on after a backup is restored, and after a move to PostgreSQL."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from tests.servers import LIGHT, ROOT, Site
from tests.services import until
from tests.socket_player import SocketPlayer
from tests.web_client import WebClient

RELEASED = ROOT / "tests/releases/0.1.0/site.sqlite3"
QUICK = {"CHINCHON_MESSAGES_IN_20_SECONDS": 1000, **LIGHT}


def new_site(folder, way):
    folder.mkdir()
    site = Site(folder, **QUICK)
    if way == "full":
        site.on_postgresql_and_redis()
    return site


async def look(site, game):
    return await SocketPlayer([site.url], game["code"], game["sessions"][0]).look()


async def goes_on(site, game, seen):
    """With the same logins, and as a site that takes new rows."""
    site.serve()
    assert await look(site, game) == seen
    players = [SocketPlayer([site.url], game["code"], each) for each in game["sessions"]]
    await asyncio.wait_for(asyncio.gather(*(each.play_to_the_end() for each in players)), 60)
    await until(lambda: site.backstage("games_counted", [game["code"]])[0][1] == 1, "the rating")
    with WebClient(site.url) as newcomer:
        assert newcomer.register("Ana").open_table()


def game_in_progress(site):
    site.serve()
    games = site.backstage("crowd", 3, limit=1, most_moves=6, rated=True, secret="00" * 32)
    return games[0]


@pytest.mark.real_parts
@pytest.mark.parametrize("way", ["embedded", "full"])
async def test_a_backup_of_a_running_site_is_restored_elsewhere(tmp_path, way):
    backup = tmp_path / "the backup #1"
    with new_site(tmp_path / "old", way) as old:
        seen = await look(old, game := game_in_progress(old))
        old.call("chinchon", "backup", backup)
        assert "stop it first" in old.call("chinchon", "restore", backup, check=False).stderr
    assert backup.stat().st_mode & 0o077 == 0
    with new_site(tmp_path / "new", way) as new:
        new.call("chinchon", "restore", backup)
        await goes_on(new, game, seen)


@pytest.mark.real_parts
async def test_a_site_moves_from_sqlite_to_postgresql(tmp_path):
    with new_site(tmp_path / "site", "embedded") as site:
        seen = await look(site, game := game_in_progress(site))
    with Site(site.folder, **QUICK) as moved:
        moved.on_postgresql_and_redis(is_empty=True)
        moved.call("chinchon", "move_to_postgresql")
        again = moved.call("chinchon", "move_to_postgresql", check=False)
        assert "--replace erases them" in again.stderr
        await goes_on(moved, game, seen)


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
