"""The admin pages of clubs, tournaments and the site's weekly tournaments."""

from competitions.admin import clubs, seasons, tournaments

__all__ = ["clubs", "seasons", "tournaments"]
