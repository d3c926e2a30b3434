"""Nudges: telling open pages which of their live parts to load again. One carries no data.

A user's own topics reach all of their sockets. A shared topic reaches the sockets that follow it.
"""

from enum import StrEnum

from django.utils.crypto import salted_hmac

from broadcast.hub import announce

SAME_FOR_ALL = "X-Same-For-All"
"""A header for a part that a nudge makes a crowd load. Those who wait for it together share it."""


class Topic(StrEnum):
    ACCOUNT = "account"
    """Sanctions, and the user's name."""
    CHALLENGES = "challenges"
    CLUBS = "clubs"
    FRIENDS = "friends"
    INVITATIONS = "invitations"
    PROGRESS = "progress"
    """A game has been counted."""
    REVIEWS = "reviews"
    SEATS = "seats"
    """The user's tables: who sits there, and whether they wait, play or are paused."""
    TOURNAMENTS = "tournaments"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def nudge(topic: Topic, *user_ids: int | None) -> None:
    for user_id in set(filter(None, user_ids)):
        announce(user_group(user_id), {"type": "nudge", "topics": [topic.value]})
        if topic in (Topic.ACCOUNT, Topic.SEATS):
            # Others see the name, and whether the user is playing.
            nudge_followers("player", user_id)


def nudge_about(user_id: int) -> None:
    """After a new name or a sanction, which any board or standings may show."""
    nudge(Topic.ACCOUNT, user_id)
    nudge_followers("people")


def call_to(user_id: int, path: str) -> None:
    """A nudge that names a table. A page that awaits one goes there, and loads nothing else."""
    topics = [Topic.SEATS.value, Topic.TOURNAMENTS.value]
    announce(user_group(user_id), {"type": "nudge", "topics": topics, "table": path})


def shared_topic(kind: str, key: object = "") -> str:
    """It cannot be guessed, so only somebody who was shown the thing can follow it."""
    return f"{kind}.{salted_hmac('topic', f'{kind} {key}').hexdigest()[:16]}"


def nudge_followers(kind: str, key: object = "") -> None:
    topic = shared_topic(kind, key)
    announce(topic_group(topic), {"type": "nudge", "topics": [topic]})


def topic_group(topic: str) -> str:
    return f"topic.{topic}"
