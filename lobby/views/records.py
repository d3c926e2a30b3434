"""`/players/<nickname>/games.ndjson`."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence

from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import AnyUser, WebProcess
from broadcast.database_threads import ReservedThreads, release_connection
from games.after_game.archive import lines_for
from games.models import Table
from lobby.views.players import member_or_404
from sockets.process import process

GAMES_A_PIECE = 5

# One for all downloads, so that they cannot crowd out the games.
_in_the_download_thread = ReservedThreads(1, "downloads")


@require_safe
@never_cache
def player_records(request: HttpRequest, nickname: str) -> StreamingHttpResponse:
    seats = member_or_404(nickname).seats.filter(table__status=Table.Status.OVER)
    ids = list(seats.order_by("-started_at", "-table_id").values_list("table", flat=True))
    # The user is read now, while this request has its connection.
    request.user.is_authenticated  # noqa: B018
    release_connection()
    # Django would compress each piece by itself, and most clients read only the first of those.
    headers = {"Content-Encoding": "identity", "Content-Disposition": "attachment"}
    lines = _stream(request.user, ids)
    return StreamingHttpResponse(lines, content_type="application/x-ndjson", headers=headers)


async def _stream(reader: AnyUser, table_ids: Sequence[int]) -> AsyncIterator[bytes]:
    for start in range(0, len(table_ids), GAMES_A_PIECE):
        while process.load.share >= WebProcess.FULL:  # noqa: ASYNC110
            await asyncio.sleep(1)
        piece = table_ids[start : start + GAMES_A_PIECE]
        yield await _in_the_download_thread(_read_and_rest, reader, piece)


def _read_and_rest(reader: AnyUser, table_ids: Sequence[int]) -> bytes:
    began = time.thread_time()
    try:
        return b"".join(lines_for(reader, table_ids))
    finally:
        release_connection()
        # So downloads take half a core at most.
        time.sleep(time.thread_time() - began)
