"""The real site in processes of its own, with its own database."""

import fcntl
import json
import os
import shutil
import subprocess
import sys
import zlib
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from uuid import uuid4

import httpx

from tests.services import Redis, Service, free_port, new_database, share_static_files

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = Path(sys.executable).parent

LIGHT = {"DJANGO_SETTINGS_MODULE": "tests.light_settings", "PYTHONPATH": ROOT}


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
        self.env = clean_environment(CHINCHON_DATA_DIR=self.folder / "data", **settings)
        self.parts = {}
        if self.is_of_this_checkout:
            share_static_files(self.folder / "data")
        self._backstage = None

    def on_postgresql_and_redis(self, server_url=None, is_empty=False):
        template = "template1" if server_url or is_empty else _migrated_postgresql()
        server_url = server_url or os.environ["TEST_DATABASE_URL"]
        self.redis = self.enter_context(Redis())
        database = new_database(server_url, f"site_{uuid4().hex}", template)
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
            shutil.copy(_migrated_once("sqlite") / own.name, own)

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
        if self._backstage is None:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            command = [sys.executable, "-m", "tests.backstage"]
            self._backstage = self.enter_context(
                subprocess.Popen(
                    command, env=self.env | {"LOG_LEVEL": "warning"}, cwd=ROOT, **pipes
                )
            )
        print(json.dumps([function, arguments, options]), file=self._backstage.stdin, flush=True)
        answer = json.loads(self._backstage.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer["value"]

    def logs(self):
        return "".join(log.read_text() for log in self.folder.glob("*.log"))


def _migrated_once(name, settings=dict):
    """Migrating takes seconds, so a run does it once and its sites start from copies."""
    folder = Path(os.environ["TEST_STATIC_DIR"], f"{name}-{_schema()}")
    with folder.with_suffix(".lock").open("a") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        if not folder.exists():
            env = clean_environment(CHINCHON_DATA_DIR=folder, **settings())
            subprocess.run([PROGRAMS / "chinchon", "migrate", "-v0"], env=env, check=True)
    return folder


def _migrated_postgresql():
    server_url, name = os.environ.get("TEST_DATABASE_URL"), f"migrated_{_schema()}"
    assert server_url, "This test needs PostgreSQL: run it with scripts/test."
    _migrated_once("postgresql", lambda: {"DATABASE_URL": new_database(server_url, name)})
    return name


def _schema():
    return zlib.crc32(b"".join(map(Path.read_bytes, sorted(ROOT.glob("[!.]*/migrations/*.py")))))


def get(url):
    # These are plain HTTP, and loading the certificates would take longer than the request.
    english = {"Accept-Language": "en"}
    return httpx.get(url, headers=english, timeout=15, trust_env=False, verify=False)


def answers(url):
    with suppress(httpx.TransportError):
        return get(f"{url}/healthz").status_code in (200, 503)
