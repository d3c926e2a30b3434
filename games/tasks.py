"""Celery's way in. The sweep asks again for whatever is still undone, so a task may be lost."""

from celery import shared_task
from django.core.cache import cache

from games import sweep as sweeping
from games.ranking import tally


@shared_task
def sweep() -> None:
    sweeping.sweep()
    if tally.waiting().exists():
        rank.apply_async(expires=5)
    if tally.is_rebuild_due() and cache.add("rebuild asked for", True, timeout=60):
        rebuild_rankings.apply_async(expires=60)


@shared_task
def rank() -> None:
    tally.count_waiting()


@shared_task
def rebuild_rankings() -> None:
    if tally.is_rebuild_due():
        tally.rebuild()
    cache.delete("rebuild asked for")
