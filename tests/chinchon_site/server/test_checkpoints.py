"""SQLite's log is moved into the database only while nobody can write."""

import sqlite3
from contextlib import closing

import pytest

from chinchon_site.server.checkpoints import LOG_BYTES, PRAGMAS, checkpoint_if_due


def test_only_our_checkpoint_moves_the_log_and_it_waits_for_a_writer(tmp_path):
    path, log = tmp_path / "database", tmp_path / "database-wal"
    with closing(sqlite3.connect(path, isolation_level=None)) as writer:
        writer.executescript(f"{PRAGMAS}; CREATE TABLE rows (value)")
        for _ in range(3):
            writer.execute("INSERT INTO rows VALUES (zeroblob(?))", [LOG_BYTES])
        writer.execute("BEGIN IMMEDIATE")
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            checkpoint_if_due(path, timeout=0)
        assert path.stat().st_size < LOG_BYTES
        writer.execute("COMMIT")
        checkpoint_if_due(path)
        writer.execute("INSERT INTO rows VALUES (1)")
        assert log.stat().st_size <= LOG_BYTES < path.stat().st_size
