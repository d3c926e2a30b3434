"""Warnings, mutes, bans, and what is kept of them when an account is deleted."""

from datetime import UTC, datetime

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models.users import User

FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)


class Sanction(models.Model):
    class Kind(models.TextChoices):
        WARNING = "warning", _("Warning")
        MUTE = "mute", pgettext_lazy("a sanction", "Mute")
        BAN = "ban", pgettext_lazy("a sanction", "Ban")
        ABANDON_WARNING = "abandon_warning", _("Warning for abandoned games")
        BAR = "bar", _("Kept from public tables")
        RENAMED = "renamed", _("Nickname replaced")
        REWRITTEN = "rewritten", _("Text replaced")

    user = models.ForeignKey(
        User, models.CASCADE, related_name="sanctions", verbose_name=_("player")
    )
    kind = models.CharField(_("kind"), max_length=15, choices=Kind)
    reason = models.TextField(_("reason"), blank=True, help_text=_("The player sees this."))
    given_at = models.DateTimeField(_("time"), default=timezone.now)
    until = models.DateTimeField(_("until"), null=True, blank=True)
    lifted = models.BooleanField(_("lifted"), default=False)
    seen = models.BooleanField(_("seen"), default=False)

    class Meta:
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")

    def __str__(self) -> str:
        return f"{self.get_kind_display()}, {self.given_at:%Y-%m-%d}"

    @property
    def is_for_good(self) -> bool:
        return self.until == FOR_GOOD


class KeptSanction(models.Model):
    """What is kept of a deleted account that was under a sanction: a keyed hash of its address."""

    digest = models.CharField(max_length=64, db_index=True)
    kind = models.CharField(max_length=15, choices=Sanction.Kind, default="ban", db_default="ban")
    until = models.DateTimeField()

    def __str__(self) -> str:
        return self.digest[:12]
