"""Moderation in Django admin. It is for the site's staff, and in English."""

from django.contrib import admin

from lobby.admin import players, records, tables

__all__ = ["players", "records", "tables"]

admin.site.site_header = admin.site.site_title = "Chinchón"
