"""Reviews of finished games: a player asks for one, and a worker claims and makes it."""

from datetime import timedelta

from django.db import DatabaseError
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import failures, presence
from broadcast.nudges import Topic, nudge
from games.after_game import coach
from games.after_game.finished import log_of
from games.engine.records import states_of
from games.models import Review, Seat

# A worker that has not reported progress for this long has died.
CLAIM_TIMEOUT = timedelta(minutes=1)
PERCENT_STEP = 10


def ask_for(game_id: int, seat: int) -> None:
    """One that an earlier version made, with fewer or worse reasons, is made again."""
    review, _ = Review.objects.get_or_create(game_id=game_id, seat=seat)
    if review.findings and "version" not in review.findings:
        Review.objects.filter(pk=review.pk, findings__isnull=False).update(
            findings=None, claimed_at=None, percent=0
        )


def waiting() -> QuerySet[Review]:
    unclaimed = Q(claimed_at=None) | Q(claimed_at__lt=timezone.now() - CLAIM_TIMEOUT)
    return Review.objects.filter(unclaimed, findings__isnull=True)


def do_next() -> None:
    while review := waiting().select_related("game__table").order_by("pk").first():
        if presence.is_site_full():
            return
        if waiting().filter(pk=review.pk).update(claimed_at=timezone.now()):
            try:
                _do(review)
            except DatabaseError:
                raise
            except Exception as error:
                failures.note(do_next, review.game_id, error)
                Review.objects.filter(pk=review.pk).update(
                    findings={"failed": True, "findings": []}
                )
            _tell_its_player(review)


def _tell_its_player(review: Review) -> None:
    seat = Seat.objects.filter(table=review.game_id, number=review.seat)
    nudge(Topic.REVIEWS, *seat.values_list("user", flat=True))


def _do(review: Review) -> None:
    def progress(share: float) -> None:
        if 100 * share >= review.percent + PERCENT_STEP:
            review.percent, review.claimed_at = int(100 * share), timezone.now()
            review.save(update_fields=["percent", "claimed_at"])
            _tell_its_player(review)

    setup, moves = log_of(review.game.table)
    hinted = set(review.game.hints.values_list("seq", flat=True))
    review.findings = coach.review(states_of(setup, moves), moves, review.seat, progress, hinted)
    review.percent = 100
    review.save(update_fields=["findings", "percent"])
