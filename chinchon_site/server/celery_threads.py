"""Celery's workers and beat, as threads of the serving process."""

from threading import Lock, Thread

from celery import beat
from django.conf import settings

from chinchon_site.celery import QUEUES, make_app

POLLING_SECONDS = {"clock": 0.25, "celery": 0.1, "slow": 0.5}
"""A queue in memory cannot wake its worker, so each looks this often."""

# Celery's set-up is not safe to run in several threads at once.
_setting_up = Lock()


def start() -> None:
    # Each is made in its own thread, since a new worker closes that thread's database connection.
    for queue in QUEUES:
        Thread(target=_work, args=[queue], name=f"worker-{queue}", daemon=True).start()
    Thread(target=_beat, name="beat", daemon=True).start()


def _work(queue: str) -> None:
    with _setting_up:
        # A worker's choice of queues is kept on its application, so each gets its own.
        app = make_app(current=False)
        if not settings.REDIS_URL:
            app.conf.CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": POLLING_SECONDS[queue]}
        worker = app.WorkController(
            hostname=f"{queue}@serve",
            queues=[queue],
            pool_cls="solo",
            use_eventloop=False,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )
    worker.start()


def _beat() -> None:
    with _setting_up:
        app = make_app(current=False)
        app.loader.import_default_modules()
    beat.Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler).start()
