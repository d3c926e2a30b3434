"""Browsers that take notices by Web Push, and the notices on their way to them."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.queues import OfOneSite, Queued
from accounts.models.users import User


class PushSubscription(OfOneSite):
    user = models.ForeignKey(User, models.CASCADE, related_name="push_subscriptions")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    language = models.CharField(max_length=8, help_text="The browser's; the user's own goes first.")
    session_key = models.CharField(max_length=40, help_text="It ends with this login.")
    auth_hash = models.CharField(max_length=64, help_text="Changes with the user's password.")
    renewed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"subscription {self.pk}"

    @property
    def is_outdated(self) -> bool:
        """After a new `SECRET_KEY`, from which both this hash and the VAPID key are made."""
        return self.auth_hash != self.user.get_session_auth_hash()


class OutgoingNotice(Queued):
    class Kind(models.TextChoices):
        INVITATION = "invitation", _("Somebody invites me")
        CLUB_TABLE = "club_table", _("A table opens in my club")
        SAT_DOWN = "sat_down", _("Somebody sits down at my table")
        RESUMING = "resuming", _("A paused game wants me")
        TOURNAMENT = "tournament", _("A tournament of mine starts, calls me or has news")
        OPEN_TABLE = "open_table", _("Somebody opens a table with my rules")

    subscription = models.ForeignKey(
        PushSubscription, models.CASCADE, related_name="notices", db_index=False
    )
    kind = models.CharField(max_length=12, choices=Kind)
    event = models.CharField(max_length=80, help_text="Names what happened, so it is told once.")
    about = models.CharField(max_length=16, help_text="The code of a table.")
    text = models.CharField(max_length=300)
    path = models.CharField(max_length=100, help_text="Where a tap on it leads.")
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subscription", "event"], name="one_notice_an_event")
        ]

    def __str__(self) -> str:
        return f"notice {self.pk}"
