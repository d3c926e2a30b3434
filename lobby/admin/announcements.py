"""The announcements on the front page. They are the host's, so moderators cannot change them."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from broadcast.nudges import nudge_followers
from lobby.models import Announcement


@receiver([post_save, post_delete], sender=Announcement)
def _tell_the_front_pages(**kwargs: Any) -> None:
    nudge_followers("news")


@admin.register(Announcement)
class AnnouncementAdmin(admin.ModelAdmin[Announcement]):
    list_display = ("text", "language", "until", "is_shown")

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        widgets = {"text": forms.Textarea({"rows": 4})}
        return super().get_form(request, *args, widgets=widgets, **kwargs)

    @admin.display(description=_("Shown now"), boolean=True)
    def is_shown(self, announcement: Announcement) -> bool:
        return announcement.until is None or announcement.until > timezone.now()
