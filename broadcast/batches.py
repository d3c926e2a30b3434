"""Those who wait for the same database work together share its queries."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from broadcast.database_threads import CONNECTION_ERRORS, in_batch_thread

Item = TypeVar("Item")
Answer = TypeVar("Answer")

LARGEST_BATCH = 50
"""It holds its locks together, and on SQLite every move waits for those."""


class Batched(Generic[Item, Answer]):
    """Called with one item. `work` gets all that wait, and gives an answer or an error for each.

    While many come, a batch that is not full waits `gathering_seconds` for more. A lone item does
    not wait.
    """

    def __init__(
        self,
        work: Callable[[Sequence[Item]], Sequence[Answer | Exception]],
        gathering_seconds: float = 0,
    ) -> None:
        self._work, self._gathering_seconds = work, gathering_seconds
        self._waiting: list[tuple[Item, asyncio.Future[Answer | Exception]]] = []
        self._worker: asyncio.Task[None] | None = None

    async def __call__(self, item: Item) -> Answer:
        future: asyncio.Future[Answer | Exception] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work_off())
        if isinstance(answer := await asyncio.shield(future), Exception):
            raise answer
        return answer

    async def _work_off(self) -> None:
        while batch := self._waiting[:LARGEST_BATCH]:
            del self._waiting[:LARGEST_BATCH]
            try:
                answers = await in_batch_thread(self._answers, [item for item, _ in batch])
            except Exception as error:
                answers = [error] * len(batch)
            for (_, future), answer in zip(batch, answers, strict=True):
                future.set_result(answer)
            if len(batch) + len(self._waiting) > 2 and len(self._waiting) < LARGEST_BATCH:
                await asyncio.sleep(self._gathering_seconds)

    def _answers(self, items: Sequence[Item]) -> Sequence[Answer | Exception]:
        try:
            return self._work(items)
        except CONNECTION_ERRORS:
            raise
        except Exception as error:
            # Each is tried alone, so that one bad row fails only its own.
            return [self._answers([each])[0] for each in items] if len(items) > 1 else [error]
