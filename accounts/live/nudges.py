"""Telling a user's open pages that something is waiting for them. The pages then ask what."""

from accounts.live.hub import announce


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def nudge(*user_ids: int) -> None:
    for user_id in user_ids:
        announce(user_group(user_id), {"type": "nudge"})
