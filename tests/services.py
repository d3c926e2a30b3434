"""Throw-away PostgreSQL and Redis servers on free ports.

`python -m tests.services COMMAND…` runs a command with both, and stops them after it.
"""

import asyncio
import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg
import redis

_PORTS_GIVEN = set()
_MOST_WORKERS = 8


def free_port():
    """It stays free until its server starts, so none is given twice, or to two pytest workers."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    while True:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = listener.getsockname()[1]
        # Halved, since Linux picks odd ports.
        if port // 2 % _MOST_WORKERS == worker % _MOST_WORKERS and port not in _PORTS_GIVEN:
            _PORTS_GIVEN.add(port)
            return port


def wait_until(condition, what, seconds=60):
    give_up_at, pause = time.monotonic() + seconds, 0.02
    while not (answer := condition()):
        assert time.monotonic() < give_up_at, f"Gave up waiting for {what}."
        time.sleep(pause := min(0.2, pause * 1.3))
    return answer


async def until(condition, what, seconds=60):
    """The same, while the test's own tasks go on."""
    return await asyncio.to_thread(wait_until, condition, what, seconds)


class Service:
    """A process of our own, with a log, that can be killed and started again."""

    stop_signal = signal.SIGTERM

    def __init__(self, command, log, is_ready=lambda: True, **popen_options):
        self.command, self.log, self.is_ready = list(map(str, command)), Path(log), is_ready
        self.popen_options = popen_options
        self.process = None

    @property
    def pid(self):
        return self.process.pid

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self.popen_options,
            )
        wait_until(lambda: self.process.poll() is not None or self.is_ready(), self.command[0])
        assert self.process.poll() is None, self.log.read_text()
        return self

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.send_signal(self.stop_signal)
            try:
                self.process.wait(15)
            except subprocess.TimeoutExpired:
                self.kill()

    def kill(self):
        if self.process.poll() is None:
            # PostgreSQL's children are in process groups of their own.
            family = psutil.Process(self.process.pid).children(recursive=True)
            self.process.kill()
            for child in family:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
        self.process.wait()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *error):
        self.stop()


class Scratch(Service):
    """A service whose folder goes with it."""

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.log.parent)


class Redis(Scratch):
    def __init__(self, *options):
        folder, port = Path(tempfile.mkdtemp(prefix="chinchon-redis-")), free_port()
        self.port, self.url = port, f"redis://127.0.0.1:{port}"
        command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "", *options]
        super().__init__(command, folder / "log", self._answers, cwd=folder)

    def keys(self, pattern):
        with redis.Redis.from_url(self.url) as client:
            return client.keys(pattern)

    def _answers(self):
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.ping()


class PostgreSQL(Scratch):
    stop_signal = signal.SIGINT

    def __init__(self, durable=False):
        folder, port = Path(tempfile.mkdtemp(prefix="chinchon-postgresql-")), free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{port}/postgres"
        owner = _not_as_root(folder)
        programs, data = postgresql_programs(), folder / "data"
        setup = [programs / "initdb", data, "--username=postgres", "--auth=trust", "--no-sync"]
        setup += ["--encoding=UTF8", "--locale=C"]
        subprocess.run(setup, check=True, stdout=subprocess.DEVNULL, **owner)
        command = [programs / "postgres", "-D", data, "-p", port, "-h", "127.0.0.1", "-k", folder]
        # A test's rows are never committed, so autovacuum would record its tables as empty,
        # and the planner would then join them in loops that take minutes.
        quick = ["-F", "--full_page_writes=off", "--autovacuum=off"]
        command += ["-N", 200] + ([] if durable else quick)
        super().__init__(command, folder / "log", self._answers, **owner)

    def _answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True


class PgBouncer(Scratch):
    """In transaction mode, with so few server connections that clients keep changing them."""

    def __init__(self, database_url):
        folder, self.port = Path(tempfile.mkdtemp(prefix="chinchon-pgbouncer-")), free_port()
        behind = urlsplit(database_url)
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}{behind.path}"
        (folder / "users").write_text('"postgres" ""')
        (folder / "ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={behind.port}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = trust\nauth_file = users\npool_mode = transaction\n"
            "default_pool_size = 5\nmin_pool_size = 5\nserver_round_robin = 1\n"
        )
        command = [shutil.which("pgbouncer") or "/usr/sbin/pgbouncer", "ini"]
        is_ready = partial(listens, self.port)
        super().__init__(command, folder / "log", is_ready, **_not_as_root(folder))


def _not_as_root(folder):
    """PostgreSQL and PgBouncer refuse to run as root."""
    if os.geteuid() != 0:
        return {"cwd": folder}
    nobody = pwd.getpwnam("nobody")
    os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    return {"cwd": folder, "user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def make_certificate(folder):
    """For localhost: `fullchain.pem`, whose path it gives, and `privkey.pem`."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes "
    request += "-subj /CN=localhost -addext subjectAltName=DNS:localhost "
    request += "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *request.split()], cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem"


def share_static_files(data_folder):
    """So that a run collects them once, and not for every site that it starts."""
    if (shared := os.environ.get("TEST_STATIC_DIR")) and not Path(data_folder, "static").exists():
        Path(data_folder).mkdir(exist_ok=True)
        Path(shared, "static").mkdir(exist_ok=True)
        for name in ("static", "static.sha256"):
            Path(data_folder, name).symlink_to(Path(shared, name))


def new_database(server_url, name, template="template1"):
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{server_url.rpartition('/')[0]}/{name}"


def copy_database(source_url, target_url):
    """Where a template will not do: the source is in use, or on another server."""
    programs = postgresql_programs()
    dump = subprocess.check_output([programs / "pg_dump", "--format=custom", source_url])
    restore = [programs / "pg_restore", "--single-transaction", f"--dbname={target_url}"]
    subprocess.run(restore, input=dump, check=True)


def postgresql_programs():
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return Path(found).resolve().parent


def main(command):
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with PostgreSQL() as database, Redis() as cache, tempfile.TemporaryDirectory() as static:
        urls = {"TEST_DATABASE_URL": database.url, "TEST_REDIS_URL": cache.url}
        urls["TEST_STATIC_DIR"] = static
        return subprocess.run(command, env=os.environ | urls, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
