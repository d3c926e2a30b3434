"""Nudges: telling a user's open pages to load their notices and live parts again."""

from broadcast.hub import announce


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def nudge(*user_ids: int) -> None:
    for user_id in user_ids:
        announce(user_group(user_id), {"type": "nudge"})
