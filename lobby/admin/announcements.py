"""The announcements on the front page. They are the host's, so moderators cannot change them."""

from django.contrib import admin

from lobby.models import Announcement


@admin.register(Announcement)
class AnnouncementAdmin(admin.ModelAdmin[Announcement]):
    list_display = ("text", "language", "until")
