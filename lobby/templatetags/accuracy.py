"""A player's accuracy over their reviewed games, which only they see."""

from statistics import fmean
from typing import Any

from django import template
from django.db.models import F

from accounts.models import User
from games.models import Review
from lobby.charts import line_chart

GAMES_CHARTED = 50

register = template.Library()


@register.simple_tag
def accuracy_of(player: User) -> dict[str, Any] | None:
    own = Review.objects.filter(
        game__table__seats__user=player,
        game__table__seats__number=F("seat"),
        findings__accuracy__gte=0,
    )
    # That of a game without a move of one's own. SQLite would rank it above 0.
    own = own.exclude(findings__accuracy=None)
    latest = own.order_by("-game__finished_at")[:GAMES_CHARTED]
    rows = latest.values_list("game__finished_at", "findings__accuracy")
    series = [(finished_at, accuracy) for finished_at, accuracy in rows if finished_at][::-1]
    if not series:
        return None
    mean = round(fmean(accuracy for _, accuracy in series))
    chart = line_chart(series, most=100)
    return {"last": series[-1][1], "mean": mean, "games": len(series), "chart": chart}
