"""The Celery application: `celery -A chinchon_site worker`."""

import gc
import os
from typing import Any

from celery import Celery, beat, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chinchon_site.settings")

QUEUES = ("clock", "celery", "slow")
"""Each queue needs a worker of its own, so that slow work never delays a clock or a move."""


class Scheduler(beat.Scheduler):
    """Keeps no file. It wakes on time: Celery's own wakes 10 ms early, and spins until then."""

    def adjust(self, n: float, drift: float = 0) -> float:
        return n


@signals.celeryd_after_setup.connect
def _let_slow_work_give_way(instance: Any, **kwargs: object) -> None:
    """A worker of only that queue gets the CPU that moves and clocks leave."""
    if set(instance.app.amqp.queues.consume_from) == {"slow"}:
        os.nice(10)


@signals.celeryd_after_setup.connect
def _keep_what_is_loaded(**kwargs: object) -> None:
    """Searching it all for garbage would hold up a computer's turn or a clock."""
    gc.freeze()


def make_app(*, current: bool) -> Celery:
    made = Celery("chinchon", set_as_current=current)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    return made


app = make_app(current=True)
app.set_default()
