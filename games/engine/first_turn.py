"""The house rule by which nobody closes in their first turn of a round."""

from collections.abc import Iterable

from games.engine.moves import Kind
from games.engine.rules import Rules
from games.engine.state import Event


def is_too_early_to_close(seat: int | None, events: Iterable[Event], rules: Rules) -> bool:
    return not rules.close_in_first_turn and not any(
        event.seat == seat and event.kind is Kind.DISCARD for event in events
    )
