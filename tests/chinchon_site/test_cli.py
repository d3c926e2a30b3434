"""No way of ending a command gives a traceback."""

import json
import signal
import subprocess

import pytest

from tests.servers import PROGRAMS, Site, clean_environment
from tests.services import free_port, wait_until

LINE = "4c 5c 6c 11o 11e 11b 2b | 7c 10c 2o 3o 4o 12e 5b"
REFEREE = f"{PROGRAMS}/chinchon referee --json"
# A shell's background job ignores SIGINT, and so would every program that it starts.
WITH_CTRL_C = """import os, signal, sys
signal.signal(signal.SIGINT, signal.SIG_DFL)
os.execv(sys.argv[1], sys.argv[1:])"""


def shell(command):
    env = clean_environment()
    return subprocess.run(command, shell=True, env=env, capture_output=True, text=True, check=False)


def test_a_reader_that_has_had_enough():
    run = shell(f"yes '{LINE}' 2>/dev/null | {REFEREE} | head -1")
    assert (json.loads(run.stdout)["legal"], run.stderr) == (True, "")


def test_a_huge_line_is_refused_without_being_kept_and_the_next_is_scored():
    huge = "head -c 300000000 /dev/zero | tr '\\0' x"
    run = shell(f"({huge}; echo; echo '{LINE}') | (ulimit -d 250000; {REFEREE})")
    first, second = map(json.loads, run.stdout.splitlines())
    assert ("at most 100000" in first["error"], second["legal"], run.stderr) == (True, True, "")


@pytest.mark.real_parts
def test_ctrl_c_in_the_first_migration_leaves_a_database_that_works(tmp_path):
    with Site(tmp_path) as site:
        serve = site.command("chinchon", "serve", "--port", free_port())
        first = site.run("first", "python", "-c", WITH_CTRL_C, *serve)
        written = tmp_path / "data/chinchon.sqlite3-wal"
        wait_until(lambda: written.exists() and written.stat().st_size, "the first migration")
        first.process.send_signal(signal.SIGINT)
        assert (first.process.wait(60), site.logs()) == (130, "")
        site.call("chinchon", "migrate", "--check")
