"""Warnings, mutes, bans, and what is kept of them when an account is deleted."""

from datetime import UTC, datetime

from django.db import models
from django.utils import timezone

from accounts.models.users import User

FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)


class Sanction(models.Model):
    class Kind(models.TextChoices):
        WARNING = "warning"
        MUTE = "mute"
        BAN = "ban"
        ABANDON_WARNING = "abandon_warning"
        BAR = "bar", "Kept from public tables"
        RENAMED = "renamed", "Nickname replaced"
        REWRITTEN = "rewritten", "Text replaced"

    user = models.ForeignKey(User, models.CASCADE, related_name="sanctions")
    kind = models.CharField(max_length=15, choices=Kind)
    reason = models.TextField(blank=True, help_text="The player sees it.")
    given_at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True, blank=True)
    lifted = models.BooleanField(default=False)
    seen = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} of {self.given_at:%Y-%m-%d}"

    @property
    def is_for_good(self) -> bool:
        return self.until == FOR_GOOD


class BannedAddress(models.Model):
    """What is kept of a deleted account that was under a sanction: a keyed hash of its address."""

    digest = models.CharField(max_length=64, db_index=True)
    kind = models.CharField(max_length=15, choices=Sanction.Kind, default="ban", db_default="ban")
    until = models.DateTimeField()

    def __str__(self) -> str:
        return self.digest[:12]
