"""Whatever stops the site from starting is told in one plain sentence."""

import shutil
import socket
import subprocess

import pytest
from django.core.management import call_command

from tests.servers import PROGRAMS, ROOT, clean_environment
from tests.services import free_port


def refusal(command, env):
    run = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60, check=False)
    assert (run.returncode, len(run.stderr.splitlines())) == (1, 1), run.stderr
    return run.stderr


def test_a_taken_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        env = clean_environment(CHINCHON_DATA_DIR=tmp_path)
        assert f"Port {port} is taken" in refusal([ROOT / "scripts/run", "--port", port], env)


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("CHINCHON_DATA_DIR", "/dev/null/data", "cannot be written to"),
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/x", "DATABASE_URL must be an address"),
        ("DATABASE_URL", "postgresql://me:hunter2@127.0.0.1:{port}/x", "database cannot be used"),
        ("CHINCHON_CHAT_LENGTH", "long", "must be a whole number"),
    ],
)
def test_a_bad_setting(tmp_path, setting, value, cause):
    env = clean_environment(CHINCHON_DATA_DIR=tmp_path) | {setting: value.format(port=free_port())}
    sentence = refusal([PROGRAMS / "chinchon", "serve", "--port", str(free_port())], env)
    assert cause in sentence
    assert "hunter2" not in sentence


def test_a_missing_python(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for program in ("dirname", "cat"):
        (tmp_path / program).symlink_to(shutil.which(program))
    assert "needs Python 3.11" in refusal([tmp_path / "scripts/run"], {"PATH": str(tmp_path)})


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)
