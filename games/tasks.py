"""The Celery tasks of games. One may be lost: the sweep sends it again until its work is done."""

from celery import shared_task
from django.core.cache import cache

from games.after_game import reviews
from games.clocks import sweep as sweeping
from games.computers import turns
from games.ranking import tally


@shared_task
def sweep() -> None:
    sweeping.sweep()
    for game_id, seat in turns.due():
        # At most every five seconds for a seat, or a slow worker's queue would fill with repeats.
        if cache.add(f"computer:{game_id}:{seat}", True, timeout=5):
            play_for_computer.apply_async((game_id, seat), expires=5)
    if reviews.waiting().exists():
        review.apply_async(expires=2)
    if tally.has_work():
        rank.apply_async(expires=5)
    if tally.is_rebuild_due() and cache.add("rebuild-asked-for", True, timeout=60):
        rebuild_rankings.apply_async(expires=60)


@shared_task
def play_for_computer(game_id: int, seat: int) -> None:
    turns.play(game_id, seat)
    cache.delete(f"computer:{game_id}:{seat}")


@shared_task
def review() -> None:
    reviews.do_next()


@shared_task
def rank() -> None:
    tally.count_waiting()


@shared_task
def rebuild_rankings() -> None:
    if tally.is_rebuild_due():
        tally.rebuild()
    cache.delete("rebuild-asked-for")
