"""Many games' records, one on each line."""

import logging
from collections.abc import Iterator, Sequence

import orjson
from django.db import DatabaseError

from accounts.models import AnyUser
from accounts.refusals import Refusal
from games.after_game.finished import record_of
from games.models import Seat, Table
from games.tables.access import require_a_view

logger = logging.getLogger(__name__)


def lines_for(reader: AnyUser, table_ids: Sequence[int]) -> Iterator[bytes]:
    """Of those finished games that the reader may open. A damaged one is logged and left out."""
    tables = Table.objects.select_related("game", "deal_set", "gathering").in_bulk(table_ids)
    seats = Seat.objects.by_table(tables.values())
    for table in filter(None, map(tables.get, table_ids)):
        try:
            require_a_view(reader, table, seats[table.pk])
            yield orjson.dumps(record_of(table)) + b"\n"
        except Refusal:
            continue
        except DatabaseError:
            raise
        except Exception:
            logger.exception("Game %s has no record", table.pk)
