"""The shared topics that one socket follows."""

import asyncio
import re

from broadcast.hub import Listener, hub
from broadcast.nudges import topic_group

MOST_TOPICS = 300
"""Enough for the players of the largest tournament, and few enough to fit in one frame."""
_TOPIC = re.compile(r"[a-z]{1,12}\.[0-9a-f]{16}")


def are_topics(value: object) -> bool:
    return (
        isinstance(value, list)
        and len(value) <= MOST_TOPICS
        and all(isinstance(each, str) and _TOPIC.fullmatch(each) for each in value)
    )


class Following:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._topics: set[str] = set()

    async def only(self, topics: set[str]) -> set[str]:
        """Gives those that are new."""
        before, self._topics = self._topics, topics
        for topic in before - topics:
            await hub.leave(topic_group(topic), self._listener)
        joining = (hub.join(topic_group(topic), self._listener) for topic in topics - before)
        await asyncio.gather(*joining)
        return topics - before
