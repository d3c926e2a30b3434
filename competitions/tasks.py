"""The Celery task of competitions. One may be lost: what is due stays due until it is done."""

from celery import shared_task

from competitions import sweep as sweeping


@shared_task
def sweep() -> None:
    sweeping.sweep()
