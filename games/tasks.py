from celery import shared_task

from games import sweep as sweeping


@shared_task
def sweep() -> None:
    sweeping.sweep()
