"""Reviews of finished games: a worker claims and makes each one, and a page words it."""

import logging
from datetime import timedelta
from typing import Any

from django.db import DatabaseError
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.after_game import coach
from games.after_game.finished import log_of
from games.bots.advice import Reason
from games.engine.moves import Kind, Move, Pile
from games.engine.records import states_of
from games.engine.rules import Rules
from games.engine.storing import Json, read_move
from games.models import Review
from games.wording.card_names import card_as_object
from games.wording.reasons import reason_in_words

logger = logging.getLogger(__name__)

# A worker that has not reported progress for this long has died.
CLAIM_LASTS = timedelta(minutes=1)
PERCENT_STEP = 10

FAULTS = {
    "missed_close": _("A missed close"),
    "passed_over": _("A useful card passed over"),
    "fed": _("A discard that fed an opponent"),
    "other": _("There was a better move"),
}


def waiting() -> QuerySet[Review]:
    unclaimed = Q(claimed_at=None) | Q(claimed_at__lt=timezone.now() - CLAIM_LASTS)
    return Review.objects.filter(unclaimed, findings__isnull=True)


def do_next() -> None:
    while review := waiting().select_related("game__table").order_by("pk").first():
        if waiting().filter(pk=review.pk).update(claimed_at=timezone.now()):
            try:
                _do(review)
            except DatabaseError:
                raise
            except Exception:
                logger.exception("Game %s cannot be reviewed", review.game_id)
                Review.objects.filter(pk=review.pk).update(
                    findings={"failed": True, "findings": []}
                )


def _do(review: Review) -> None:
    def progress(share: float) -> None:
        if 100 * share >= review.percent + PERCENT_STEP:
            review.percent, review.claimed_at = int(100 * share), timezone.now()
            review.save(update_fields=["percent", "claimed_at"])

    setup, moves = log_of(review.game.table)
    review.findings = coach.review(states_of(setup, moves), moves, review.seat, progress)
    review.percent = 100
    review.save(update_fields=["findings", "percent"])


def in_words(finding: Json, rules: Rules) -> dict[str, Any]:
    better = read_move(finding["better"])
    return finding | {
        "fault": FAULTS[finding["fault"]],
        "played": _as_played(read_move(finding["played"]), rules),
        "better": _as_better(better, rules),
        "better_move": better,
        "reason": reason_in_words(Reason(finding["reason"]), finding["cards"], rules),
    }


def _as_played(move: Move, rules: Rules) -> str:
    if move.card is None:
        is_stock = move.pile is Pile.STOCK
        return str(_("You drew from the stock.") if is_stock else _("You took the discard."))
    is_close = move.kind is Kind.CLOSE
    sentence = _("You closed with %(card)s.") if is_close else _("You discarded %(card)s.")
    return sentence % {"card": card_as_object(move.card, rules)}


def _as_better(move: Move, rules: Rules) -> str:
    if move.card is None:
        if move.pile is Pile.STOCK:
            return str(_("It is better to draw from the stock."))
        return str(_("It is better to take the discard."))
    card = {"card": card_as_object(move.card, rules)}
    if move.kind is Kind.CLOSE:
        return _("It is better to close with %(card)s.") % card
    return _("It is better to discard %(card)s.") % card
