"""The numbers of a small line chart, which a template draws as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

SMALLEST_SPAN = 20


@dataclass(frozen=True)
class Chart:
    points: str
    """In a box of 100 by 100."""
    low: int
    high: int
    first: datetime
    last: datetime


def line_chart(series: Sequence[tuple[datetime, int]], most: int | None = None) -> Chart | None:
    """The scale does not go above `most`."""
    if len(series) < 2:
        return None
    values = [value for _, value in series]
    low = min(values) if most is None else min(*values, most - SMALLEST_SPAN)
    high = max(*values, low + SMALLEST_SPAN)
    points = " ".join(
        f"{100 * index / (len(values) - 1):.1f},{100 * (high - value) / (high - low):.1f}"
        for index, value in enumerate(values)
    )
    return Chart(points, low, high, series[0][0], series[-1][0])
