from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection

from chinchon_site import addresses, celery_threads, static_files


class Command(BaseCommand):
    help = "Migrates, then serves pages, sockets and static files, with Celery's worker and beat."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--no-worker", action="store_true", help="Celery's workers and beat run elsewhere"
        )

    def handle(self, *args: Any, host: str, port: int, no_worker: bool, **options: Any) -> None:
        if not 0 < port < 2**16:
            raise CommandError(f"The port must be from 1 to 65535, not {port}.")
        if no_worker and not settings.REDIS_URL:
            raise CommandError("--no-worker needs REDIS_URL, or no worker could be reached.")
        addresses.require_free(host, port)
        names = addresses.host_names(host)
        settings.ALLOWED_HOSTS += names
        self._migrate()
        static_files.collect_if_changed()

        # Only now: the application reads the static files as it loads.
        from chinchon_site import web_server

        def when_ready() -> None:
            if not no_worker:
                celery_threads.start()
            address = settings.SITE_URL or f"http://{names[0]}:{port}"
            self.stdout.write(f"Chinchón is ready at {address}/ (Ctrl+C stops it).")
            self.stdout.flush()

        web_server.run(host, port, when_ready)

    def _migrate(self) -> None:
        try:
            # Not through the pool, which would hide the reason behind a time-out.
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
            call_command("migrate", interactive=False, verbosity=0)
        except (OperationalError, connection.Database.OperationalError) as error:  # type: ignore[attr-defined]
            reason = str(error).splitlines()[0]
            raise CommandError(f"The database cannot be used: {reason}.") from error
        connection.close()
