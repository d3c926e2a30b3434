"""The SQL that updates a game's row and appends moves to its log.

Every move comes through here, and the ORM would cost more than all the rest of it.
"""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.utils import timezone

from games.engine.moves import Move
from games.models import Game, LoggedMove

_GAMES, _LOG = Game._meta.db_table, LoggedMove._meta.db_table
_INSERT = f'INSERT INTO {_LOG} (game_id, seq, kind, seat, pile, card, "by", played_at)'
_ROW = "(%s, %s, %s, CAST(%s AS smallint), %s, %s, %s, %s)"
_COLUMNS = {field.name: field for field in Game._meta.fields}


def append(
    game_id: int,
    seq: int,
    moves: Sequence[Move],
    changes: dict[str, Any],
    due_by: datetime | None,
    is_paused: bool = False,
) -> bool:
    """All or nothing. False if the game is past `seq`, if its deadline is after `due_by`, or if
    it was paused or resumed meanwhile.
    """
    database = connections[DEFAULT_DB_ALIAS]
    stamp = database.ops.adapt_datetimefield_value
    now = stamp(timezone.now())
    head = [_COLUMNS[name].get_db_prep_save(value, database) for name, value in changes.items()]
    head += [seq + len(moves), now, game_id, seq, *([stamp(due_by)] if due_by else [])]
    rows: list[Any] = []
    for number, move in enumerate(moves, start=seq + 1):
        rows += [game_id, number, move.kind.value, move.seat]
        rows += [str(move.pile or ""), move.card or "", move.by.value, now]
    update, values = _statements(tuple(changes), len(moves), due_by is not None, is_paused)

    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            # As one statement it needs no BEGIN and COMMIT: one round trip instead of four.
            insert = f"{_INSERT} SELECT new.* FROM head, ({values}) new"
            cursor.execute(f"WITH head AS ({update} RETURNING 1) {insert}", head + rows)
        else:
            with transaction.atomic():
                if cursor.execute(update, head).rowcount:
                    cursor.execute(f"{_INSERT} {values}", rows)
        return bool(cursor.rowcount)


@lru_cache(maxsize=64)
def _statements(
    columns: tuple[str, ...], moves: int, if_due: bool, is_paused: bool
) -> tuple[str, str]:
    settings = ", ".join(f"{name} = %s" for name in (*columns, "seq", "moved_at"))
    update = f"UPDATE {_GAMES} SET {settings} WHERE table_id = %s AND seq = %s"
    update += " AND deadline IS NULL" if is_paused else " AND deadline IS NOT NULL"
    return update + " AND deadline <= %s" * if_due, "VALUES " + ", ".join([_ROW] * moves)
