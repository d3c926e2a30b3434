"""Invitations, reports, and the record of what moderators did."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import ChatLine, Table


class Invitation(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        LAPSED = "lapsed", "Its sender or recipient was banned or deleted"

    table = models.ForeignKey(Table, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(User, models.CASCADE, related_name="invitations_sent")
    recipient = models.ForeignKey(User, models.CASCADE, related_name="invitations_received")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"invitation {self.pk}"


class Report(models.Model):
    class Reason(models.TextChoices):
        INSULT = "insult", _("Insults or harassment")
        PROFILE = "profile", _("Offensive nickname or text")
        CHEATING = "cheating", _("Cheating")
        STALLING = "stalling", _("Stalling or abandoning games")
        OTHER = "other", _("Something else")

    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports_made")
    accused = models.ForeignKey(User, models.CASCADE, related_name="reports")
    reason = models.CharField(max_length=10, choices=Reason)
    note = models.TextField(blank=True)
    table = models.ForeignKey(Table, models.SET_NULL, null=True, blank=True, related_name="+")
    line = models.ForeignKey(ChatLine, models.SET_NULL, null=True, blank=True, related_name="+")
    chat_copy = models.JSONField(default=list, blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    is_open = models.BooleanField(default=True)

    class Meta:
        indexes = [
            models.Index(fields=["accused"], condition=models.Q(is_open=True), name="open_report")
        ]

    def __str__(self) -> str:
        return f"report {self.pk}"


class ReportedPlayer(User):
    class Meta:
        proxy = True
        verbose_name_plural = "report queue"


class ModeratorAction(models.Model):
    moderator = models.ForeignKey(User, models.PROTECT, related_name="+")
    action = models.CharField(max_length=40)
    player = models.ForeignKey(User, models.SET_NULL, null=True, related_name="moderator_actions")
    target = models.CharField(max_length=250)
    reason = models.TextField()
    done_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "moderation log"

    def __str__(self) -> str:
        return f"{self.action}: {self.target}"
