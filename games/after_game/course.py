"""The chart of a player's chance of winning, in a box of 100 by 100 that a template draws."""

from typing import Any

from games.engine.storing import Json


def chart_of(review: Json) -> dict[str, Any] | None:
    course = dict(review.get("course", []))
    if len(course) < 2:
        return None
    first, last = min(course), max(course)

    def across(seq: int) -> str:
        return f"{100 * (seq - first) / (last - first):.1f}"

    def marks(moves: list[Json]) -> list[str]:
        return [f"M{across(each['seq'])} {100 - course[each['seq']]}h0" for each in moves]

    return {
        "points": " ".join(f"{across(seq)},{100 - chance}" for seq, chance in course.items()),
        "rounds": "".join(
            f"M{across(seq)} 0V100" for seq in review["rounds"] if first < seq < last
        ),
        "faults": "".join(marks(review["findings"])),
        "good": "".join(marks(review["good"])),
    }
