"""What a keeper writes on a pad.

Each function takes the revision that the keeper saw, or None from a program that does not say.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from accounts.models import AnyUser
from pads import keeping, refusals
from pads.entries import CameBack, Entry, Left, Scored, read_log, write_log
from pads.models import Pad
from pads.scoring import sheet_of
from pads.sheets import Sheet
from pads.typed_rounds import TypedRound

MOST_ENTRIES = 300


def add_round(pad: Pad, user: AnyUser, revision: int | None, typed: TypedRound) -> None:
    with keeping.locked(pad) as pad:
        keeping.require_keeper(pad, user)
        log, sheet = read_log(pad.log), sheet_of(pad)
        if revision not in (None, pad.revision):
            if _was_added(pad, sheet, revision, typed):
                return
            raise refusals.RoundNotAdded(points=typed)
        _require_open(sheet)
        entry = typed.read(sheet.seats_in, len(pad.names), pad.chosen_rules)
        _store(pad, [*log, replace(entry, revision=pad.revision)])


def _was_added(pad: Pad, sheet: Sheet, revision: int | None, typed: TypedRound) -> bool:
    for row in sheet.rows:
        if row.entry.revision == revision:
            with suppress(refusals.WrongCount, refusals.BadPoints):
                again = typed.read(row.seats, len(pad.names), pad.chosen_rules)
                return replace(again, revision=revision) == row.entry
    return False


def correct_round(
    pad: Pad, user: AnyUser, revision: int | None, number: int, typed: TypedRound
) -> None:
    with _rewriting(pad, user, revision) as (log, sheet):
        if not 0 < number <= len(sheet.rows):
            raise refusals.NotPossible
        row = sheet.rows[number - 1]
        old, new = row.entry, typed.read(row.seats, len(pad.names), pad.chosen_rules)
        # What was written for somebody who is out by now stays, for a later correction.
        points = [
            was if now is None else now for was, now in zip(old.points, new.points, strict=True)
        ]
        if old.closer is not None and old.closer not in row.seats and new.closer is None:
            new = replace(new, closer=old.closer, chinchon=old.chinchon)
        log[_places_of_rounds(log)[number - 1]] = replace(new, points=points, revision=old.revision)


def undo_round(pad: Pad, user: AnyUser, revision: int | None) -> None:
    """The comebacks that followed the round go with it. Whoever left stays away."""
    with _rewriting(pad, user, revision) as (log, sheet):
        if not sheet.rows:
            raise refusals.NotPossible
        last = _places_of_rounds(log)[-1]
        log[last:] = [entry for entry in log[last:] if isinstance(entry, Left)]


def come_back(
    pad: Pad, user: AnyUser, revision: int | None, seat: int | None, number: int | None = None
) -> None:
    """After the last round, or after an earlier one in which a correction put the player out."""
    with _rewriting(pad, user, revision) as (log, sheet):
        number = len(sheet.rows) if number is None else number
        cells = sheet.rows[number - 1].cells if 0 < number <= len(sheet.rows) else []
        if seat is None or not (0 <= seat < len(cells) and cells[seat].may_come_back):
            raise refusals.NotPossible
        log.insert([*_places_of_rounds(log), len(log)][number], CameBack(seat))


def leave(pad: Pad, user: AnyUser, revision: int | None, seat: int | None) -> None:
    with _rewriting(pad, user, revision) as (log, sheet):
        _require_open(sheet)
        if seat is None or seat not in sheet.seats_in:
            raise refusals.NotPossible
        log.append(Left(seat))


def take_back(pad: Pad, user: AnyUser, revision: int | None, seat: int | None) -> None:
    """Takes back that a player left, or has just come back."""
    with _rewriting(pad, user, revision) as (log, sheet):
        player = next((each for each in sheet.players if each.seat == seat), None)
        if not (player and (player.has_left or player.has_just_come_back)):
            raise refusals.NotPossible
        entry = Left(player.seat) if player.has_left else CameBack(player.seat)
        del log[max(place for place, each in enumerate(log) if each == entry)]


@contextmanager
def _rewriting(
    pad: Pad, user: AnyUser, revision: int | None
) -> Iterator[tuple[list[Entry], Sheet]]:
    """Yields the log, to be changed in place."""
    with keeping.locked(pad) as pad:
        keeping.require_keeper(pad, user)
        if revision not in (None, pad.revision):
            raise refusals.SheetChanged
        log = read_log(pad.log)
        yield log, sheet_of(pad)
        _store(pad, log)


def _store(pad: Pad, log: list[Entry]) -> None:
    if len(log) > MOST_ENTRIES:
        raise refusals.PadFull
    if (written := write_log(log)) != pad.log:
        pad.log, pad.revision = written, pad.revision + 1
        keeping.save(pad)


def _require_open(sheet: Sheet) -> None:
    if sheet.is_over:
        raise refusals.GameOver
    if sheet.incomplete:
        raise refusals.RoundIncomplete(number=sheet.incomplete.number)


def _places_of_rounds(log: list[Entry]) -> list[int]:
    return [place for place, entry in enumerate(log) if isinstance(entry, Scored)]
