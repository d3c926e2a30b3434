"""`tasks.txt` holds what 0.1.0 put into Redis for each of its tasks: the queue, and the message."""

import json
from pathlib import Path

import pytest
import redis

from tests.servers import Site
from tests.services import wait_until


@pytest.mark.real_parts
def test_the_tasks_that_0_1_0_left_in_redis_still_run(tmp_path):
    left = [
        line.split(" ", 1)
        for line in Path(__file__).with_name("tasks.txt").read_text().splitlines()
    ]
    with Site(tmp_path) as site:
        site.on_postgresql_and_redis()
        site.backstage("crowd", 1, computer="easy")
        with redis.Redis.from_url(site.redis.url) as broker:
            for queue, message in left:
                broker.lpush(queue, message)
        site.celery("worker", "worker", "--queues=clock,celery,slow", "--pool=solo", "-l", "info")
        for _, message in left:
            headers = json.loads(message)["headers"]
            done = f"{headers['task']}[{headers['id']}] succeeded"
            wait_until(lambda done=done: done in site.logs(), done)
        site.kill_all()
