"""Moderation and announcements in Django admin."""

from lobby.admin import announcements, players, records, reports, tables

__all__ = ["announcements", "players", "records", "reports", "tables"]
