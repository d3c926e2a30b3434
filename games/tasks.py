"""The Celery tasks of games. One may be lost: the sweep sends it again until its work is done."""

from celery import shared_task

from games.after_game import reviews
from games.clocks import sweep as sweeping
from games.computers import turns
from games.ranking import tally


def sweep() -> None:
    sweeping.sweep()
    for game_id, seat in turns.due():
        turns.enqueue(game_id, seat)
    if reviews.waiting().exists():
        review.apply_async(expires=2)
    if tally.has_work():
        rank.apply_async(expires=5)


@shared_task
def play_for_computer(game_id: int, seat: int) -> None:
    turns.play_as_queued(game_id, seat)


@shared_task
def review() -> None:
    reviews.do_next()


@shared_task
def rank() -> None:
    tally.count_waiting()
