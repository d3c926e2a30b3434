"""The real site in processes of its own, with its own database."""

import fcntl
import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from threading import Lock
from uuid import uuid4

import httpx

from tests.services import (
    Redis,
    Service,
    copy_database,
    free_port,
    new_database,
    share_static_files,
    until,
)

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = Path(sys.executable).parent

LIGHT = {"DJANGO_SETTINGS_MODULE": "tests.light_settings", "PYTHONPATH": ROOT}
# As in `tests/settings.py`.
NEVER_FULL = {"CHINCHON_FULL_AT_MS": 60_000}
# For httpx. Loading the certificates would take longer than the request.
PLAIN_HTTP = {"timeout": 30, "trust_env": False, "verify": False}


def clean_environment(**settings):
    ours = ("CHINCHON_", "DJANGO_", "DATABASE_", "REDIS_URL", "EMAIL_", "SITE_", "LANG")
    ours += ("SECRET_KEY", "TRUSTED_PROXIES", "METRICS_TOKEN", "LOG_LEVEL", "HSTS_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {name: str(value) for name, value in settings.items()}


class Site(ExitStack):
    """Embedded, unless `on_postgresql_and_redis` is called before `serve`."""

    is_of_this_checkout = True

    def __init__(self, folder, **settings):
        super().__init__()
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)
        self.env = clean_environment(
            CHINCHON_DATA_DIR=self.folder / "data", **NEVER_FULL | settings
        )
        self.parts = {}
        if self.is_of_this_checkout:
            share_static_files(self.folder / "data")
        self._backstage, self._backstage_turn = None, Lock()

    def on_postgresql_and_redis(self, server_url=None, is_empty=False):
        name = f"site_{uuid4().hex}"
        if server_url:
            database = new_database(server_url, name)
            if "TEST_DATABASE_URL" in os.environ and not is_empty:
                copy_migrated_postgresql(database)
        else:
            template = "template1" if is_empty else migrated_postgresql()
            database = new_database(os.environ["TEST_DATABASE_URL"], name, template)
        self.redis = self.enter_context(Redis())
        self.env |= {"DATABASE_URL": database, "REDIS_URL": self.redis.url}

    def serve(self, *options, name="web"):
        self.start_from_migrated_sqlite()
        port = free_port()
        url = f"http://127.0.0.1:{port}"
        web = self.run(name, "chinchon", "serve", "--port", port, *options, url=url)
        web.url = url
        if name == "web":
            self.web, self.url = web, url
        return web

    def start_from_migrated_sqlite(self):
        own = self.folder / "data/chinchon.sqlite3"
        is_wanted = self.is_of_this_checkout and "DATABASE_URL" not in self.env
        if is_wanted and "TEST_STATIC_DIR" in os.environ and not own.exists():
            shutil.copy(migrated_sqlite(), own)

    def celery(self, name, *arguments):
        return self.run(name, "celery", "-A", "chinchon_site", *arguments)

    def workers(self):
        """As `deploy/` runs them: one process for each queue, and beat."""
        for queue in ("clock", "celery", "slow"):
            self.celery(queue, "worker", f"--queues={queue}", "--pool=solo", f"--hostname={queue}")
        self.celery("beat", "beat")

    def command(self, program, *arguments):
        return [PROGRAMS / program, *arguments]

    def run(self, name, program, *arguments, url=None):
        command, log = self.command(program, *arguments), self.folder / f"{name}.log"
        is_ready = partial(answers, url) if url else lambda: True
        self.parts[name] = Service(command, log, is_ready, env=self.env, cwd=self.folder)
        return self.enter_context(self.parts[name])

    def call(self, program, *arguments, check=True):
        command = list(map(str, self.command(program, *arguments)))
        options = {"env": self.env, "cwd": self.folder, "capture_output": True, "text": True}
        run = subprocess.run(command, check=False, timeout=120, **options)
        assert not (check and run.returncode), run.stderr
        return run

    def kill_all(self):
        for part in self.parts.values():
            part.kill()

    def backstage(self, function, *arguments, **options):
        """Calls a function of `tests.backstage` on this site's database."""
        with self._backstage_turn:
            answer = self._ask_backstage(json.dumps([function, arguments, options]))
        assert "error" not in answer, answer["error"]
        return answer["value"]

    def _ask_backstage(self, line):
        if self._backstage is None:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            command = [sys.executable, "-m", "tests.backstage"]
            self._backstage = self.enter_context(
                subprocess.Popen(
                    command, env=self.env | {"LOG_LEVEL": "warning"}, cwd=ROOT, **pipes
                )
            )
        print(line, file=self._backstage.stdin, flush=True)
        return json.loads(self._backstage.stdout.readline())

    def logs(self):
        return "".join(log.read_text() for log in self.folder.glob("*.log"))


def migrated_sqlite():
    """The path of a database to copy."""
    return _migrated_once("sqlite") / "chinchon.sqlite3"


def migrated_postgresql():
    """The name of a database to use as a template."""
    server_url = os.environ.get("TEST_DATABASE_URL")
    assert server_url, "This test needs PostgreSQL: run it with scripts/test."
    _migrated_once("postgresql", lambda: {"DATABASE_URL": new_database(server_url, "migrated")})
    return "migrated"


def copy_migrated_postgresql(target_url):
    server = os.environ["TEST_DATABASE_URL"].rpartition("/")[0]
    copy_database(f"{server}/{migrated_postgresql()}", target_url)


def _migrated_once(name, settings=dict):
    """Migrating takes seconds, so a run does it once, and its workers and sites take copies."""
    folder = Path(os.environ["TEST_STATIC_DIR"], name)
    with folder.with_suffix(".lock").open("a") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        if not folder.exists():
            env = clean_environment(CHINCHON_DATA_DIR=folder, **settings())
            subprocess.run([PROGRAMS / "chinchon", "migrate", "-v0"], env=env, check=True)
            (folder / "done").touch()
    assert (folder / "done").exists(), "The migrations failed in an earlier test."
    return folder


def get(url):
    return httpx.get(url, headers={"Accept-Language": "en"}, **PLAIN_HTTP)


async def health_names(url, down):
    await until(lambda: get(f"{url}/healthz").json()["down"] == down, f"/healthz to name {down}")


def answers(url):
    with suppress(httpx.TransportError):
        return get(f"{url}/healthz").status_code in (200, 503)
