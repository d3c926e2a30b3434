import asyncio

from django.db import OperationalError

from broadcast.batches import LARGEST_BATCH, Batched


async def answers(work, items):
    batched = Batched(work)
    return await asyncio.gather(*map(batched, items), return_exceptions=True)


async def test_those_who_wait_together_share_a_batch_and_each_gets_its_own_answer():
    sizes, items = [], range(LARGEST_BATCH + 3)

    def double(numbers):
        sizes.append(len(numbers))
        return [2 * each for each in numbers]

    assert await answers(double, items) == [2 * each for each in items]
    assert sizes == [LARGEST_BATCH, 3]


async def test_a_bad_item_fails_alone():
    first, bad, last = await answers(lambda numbers: [6 // each for each in numbers], [2, 0, 3])
    assert (first, type(bad), last) == (3, ZeroDivisionError, 2)


async def test_a_database_that_is_down_is_not_asked_for_each():
    asked = []

    def fail(numbers):
        asked.append(numbers)
        raise OperationalError

    assert {type(each) for each in await answers(fail, [1, 2])} == {OperationalError}
    assert min(map(len, asked)) == 2
