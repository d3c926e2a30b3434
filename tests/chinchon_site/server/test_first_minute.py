import sqlite3
from contextlib import closing

import pytest

from chinchon_site.server.checkpoints import LOG_BYTES
from tests.servers import Site, get
from tests.services import free_port, wait_until

pytestmark = pytest.mark.real_parts


def test_a_site_is_healthy_when_it_says_ready_and_keeps_its_log_short(tmp_path):
    with Site(tmp_path) as site:
        site.start_from_migrated_sqlite()
        site.run("web", "chinchon", "serve", "--port", port := free_port())
        wait_until(lambda: "is ready" in site.logs(), "the site")
        assert get(f"http://127.0.0.1:{port}/healthz").json() == {"ok": True, "down": []}
        assert len(site.logs().splitlines()) == 1, site.logs()

        assert site.backstage("sqlite_pragma", "wal_autocheckpoint") == 0
        with closing(sqlite3.connect(tmp_path / "data/chinchon.sqlite3")) as other:
            large = f"CREATE TABLE large AS SELECT zeroblob({2 * LOG_BYTES})"
            other.executescript(f"PRAGMA wal_autocheckpoint=0; {large}")
        log = tmp_path / "data/chinchon.sqlite3-wal"
        wait_until(lambda: log.stat().st_size <= LOG_BYTES, "a checkpoint")
