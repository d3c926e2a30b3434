"""Nudges: telling a user's open pages to load their notices and live parts again."""

from broadcast.hub import announce


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def nudge(*user_ids: int) -> None:
    for user_id in user_ids:
        announce(user_group(user_id), {"type": "nudge"})


def call_to(user_id: int, path: str) -> None:
    """A nudge that names a table. A page that awaits one goes there, and loads nothing else."""
    announce(user_group(user_id), {"type": "nudge", "table": path})
