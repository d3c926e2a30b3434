"""Moderation and announcements in Django admin."""

from django.conf import settings
from django.contrib import admin

from lobby.admin import announcements, players, records, reports, tables

__all__ = ["announcements", "players", "records", "reports", "tables"]

admin.site.site_header = admin.site.site_title = settings.SITE_NAME
