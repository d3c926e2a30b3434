"""How long each step of a game may take."""

from datetime import datetime, timedelta

from django.conf import settings

from games.engine.state import Phase, State
from games.models.tables import NO_CLOCK
from games.play.positions import Position

IDLE_WITHOUT_CLOCK = timedelta(days=1)


def grace() -> timedelta:
    """Added to every turn and never shown, for the time that a move takes to reach us."""
    return timedelta(seconds=settings.CHINCHON_GRACE_SECONDS)


def turn_time(seconds: int) -> timedelta:
    return IDLE_WITHOUT_CLOCK if seconds == NO_CLOCK else timedelta(seconds=seconds) + grace()


def result_time(state: State) -> timedelta:
    """A fifth longer for each hand to read beyond two."""
    hands = len(state.round.result.hands) if state.round.result else 2
    return timedelta(seconds=settings.CHINCHON_RESULT_SECONDS) * (1 + (hands - 2) / 5)


def restarts_clock(before: Position, after: State) -> bool:
    is_new_step = after.step_seq > before.state.seq
    return before.seconds == NO_CLOCK or (is_new_step and after.phase is not Phase.DISCARD)


def waits_only_for_the_out(state: State) -> bool:
    """Whether only an offer to come back is open. That lapses even at a table with no clock."""
    return state.phase is Phase.RESULT and state.round.ready.issuperset(state.seats_in)


def fresh_deadline(
    state: State, seconds: int, now: datetime, ends_at: datetime | None = None
) -> datetime | None:
    """A game without a clock that has a fixed end is kept until then, however long it is idle."""
    if state.phase is Phase.OVER:
        return None
    if state.phase is Phase.RESULT and (seconds != NO_CLOCK or waits_only_for_the_out(state)):
        return now + result_time(state)
    return ends_at if ends_at and seconds == NO_CLOCK else now + turn_time(seconds)


def ms_left(position: Position, now: datetime) -> int | None:
    has_clock = position.seconds != NO_CLOCK or waits_only_for_the_out(position.state)
    if position.deadline is None or not has_clock:
        return None
    unshown = timedelta() if position.state.phase is Phase.RESULT else grace()
    return max(0, (position.deadline - unshown - now) // timedelta(milliseconds=1))
