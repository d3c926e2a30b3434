"""A damaged database file, and a disk that is really full."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.servers import ROOT, Site, get, migrated_sqlite
from tests.services import free_port, wait_until

pytestmark = pytest.mark.real_parts

PAGE = 4096


def refusal(site, *arguments):
    run = site.call("chinchon", *arguments, check=False)
    assert (run.returncode, len(run.stderr.splitlines())) == (1, 1), run.stderr
    return run.stderr


def test_a_damaged_database_is_named_and_a_restore_keeps_it_aside(tmp_path):
    with Site(tmp_path) as site:
        site.start_from_migrated_sqlite()
        site.backstage("session_for", "Ana")
        site.call("chinchon", "backup", "sound")
    sound = (tmp_path / "sound").read_bytes()
    truncated, with_zeros = sound[:100_000], sound[: 9 * PAGE] + bytes(PAGE) + sound[10 * PAGE :]
    with Site(tmp_path / "damaged") as site:
        for damaged in (truncated, with_zeros):
            (site.folder / "data/chinchon.sqlite3").write_bytes(damaged)
            for command in (["backup", "copy"], ["serve", "--port", free_port()]):
                assert "chinchon.sqlite3 is damaged" in refusal(site, *command)
        assert not (site.folder / "copy").exists()
        assert "kept as" in site.call("chinchon", "restore", "../sound", "--replace").stdout
        (aside,) = site.folder.glob("data/*.damaged-*[0-9]")
        # Opening it may change its header.
        assert aside.read_bytes()[100:] == damaged[100:]
        assert site.backstage("row_counts")["accounts.User"] == 1


def test_nightly_backups_are_rotated(tmp_path):
    old = [tmp_path / f"chinchon-2020010{day}-040000.backup" for day in (1, 2, 3)]
    for path in (*old, tmp_path / "chinchon-mine.backup"):
        path.touch()
    with Site(tmp_path) as site:
        assert "is empty" in refusal(site, "backup", tmp_path, "--keep", 2)
        assert "add --keep" in refusal(site, "backup", tmp_path)
        assert "make it first" in refusal(site, "backup", tmp_path / "new", "--keep", 2)
        assert all(path.exists() for path in old)
        shutil.copy(migrated_sqlite(), tmp_path / "data")
        site.call("chinchon", "backup", tmp_path, "--keep", 2)
    kept, new, mine = sorted(tmp_path.glob("*.backup"))
    assert (kept, new.stat().st_size > 0, mine.name) == (old[-1], True, "chinchon-mine.backup")


class SmallDiskSite(Site):
    """Its data folder is a file system of 16 MiB, which only its own processes see."""

    is_of_this_checkout = False

    def __enter__(self):
        (data := self.folder / "data").mkdir()
        mount = f"mount -t tmpfs -o size=16m small {data} && echo && exec cat"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        holder = subprocess.Popen(
            ["unshare", "--map-root-user", "--mount", "sh", "-c", mount], **pipes
        )
        self.enter_context(holder)
        assert holder.stdout.readline(), "This test needs user namespaces."
        self.inside = ["nsenter", f"--target={holder.pid}", "--user", "--mount"]
        self.inside.append("--preserve-credentials")
        return self

    def command(self, program, *arguments):
        return [*self.inside, *super().command(program, *arguments)]

    @contextmanager
    def full_but_for(self, room):
        filler = self.folder / "data/filler"
        fill = f"cat /dev/zero >{filler} 2>/dev/null; truncate -s -{room} {filler}"
        subprocess.run([*self.inside, "sh", "-c", fill], check=True)
        yield
        subprocess.run([*self.inside, "rm", filler], check=True)


def test_a_full_disk_is_named_and_leaves_nothing_half_written(tmp_path):
    with SmallDiskSite(tmp_path) as site:
        subprocess.run([*site.inside, "cp", migrated_sqlite(), tmp_path / "data"], check=True)
        with site.full_but_for("900K"):
            assert "is full" in refusal(site, "serve", "--port", free_port())
        with site.full_but_for("400K"):
            assert "is full" in refusal(site, "backup", tmp_path / "data/copy")
            assert "is full" in refusal(site, "restore", migrated_sqlite(), "--replace")
        site.serve()
        deck = get(f"{site.url}/static/cards/deck.svg").content
        assert deck == (ROOT / "static/cards/deck.svg").read_bytes()
        with site.full_but_for(0):
            wait_until(lambda: "disk" in get(f"{site.url}/healthz").json()["down"], "/healthz")
        wait_until(lambda: get(f"{site.url}/healthz").json()["ok"], "the site to recover")
