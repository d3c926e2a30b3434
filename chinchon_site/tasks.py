"""Periodic tasks: the sweep, the clean-up, and the probe of the queues."""

from celery import shared_task
from django.utils import timezone

import accounts.clean_up
import competitions.tasks
import games.clean_up
import games.tasks
import lobby.clean_up
import pads.clean_up
from accounts import failures, presence
from chinchon_site.monitoring import queue_probe
from chinchon_site.people import old_guests
from competitions import listed_names
from competitions.challenges import making
from games.clocks.sweep import rests

CLEAN_UP_STEPS = (
    *accounts.clean_up.STEPS,
    *games.clean_up.STEPS,
    *lobby.clean_up.STEPS,
    *pads.clean_up.STEPS,
    old_guests.forget,
    listed_names.forget_unused,
    making.forget_unplayed,
)


@shared_task
def sweep() -> None:
    if not rests():
        competitions.tasks.sweep.apply_async(expires=3)
        games.tasks.sweep()


@shared_task
def probe_queues() -> None:
    for queue, probe in queue_probe.QUEUES.items():
        queue_probe.note_probe(queue)
        answer_probe.apply_async((queue,), queue=queue, expires=probe.timeout.total_seconds())


@shared_task
def answer_probe(queue: str) -> None:
    queue_probe.note_answer(queue)


@shared_task
def clean_up() -> None:
    if not presence.is_site_full():
        failures.run_steps(CLEAN_UP_STEPS, timezone.now())
