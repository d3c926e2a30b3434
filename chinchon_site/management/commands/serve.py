"""`chinchon serve`."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from chinchon_site.config import static_files
from chinchon_site.server import addresses, celery_threads
from chinchon_site.server.migrating import migrate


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
        migrate()
        static_files.collect_if_changed()
        settings.NETWORK_URL = f"http://{names[0]}:{port}"

        # Only now: the application reads the static files as it loads.
        from chinchon_site import asgi
        from chinchon_site.monitoring import health
        from chinchon_site.server import background_loops, running, stopping

        async def begin() -> None:
            await background_loops.start()
            if not no_worker:
                celery_threads.start()
                await health.first_sweep()
            address = settings.SITE_URL or settings.NETWORK_URL
            self.stdout.write(f"Chinchón is ready at {address}/ (Ctrl+C stops it).")
            self.stdout.flush()

        server = running.WebServer(asgi.application, host, port)
        server.serve(begin, lambda: stopping.stop_gently(lambda: server.is_answering))
