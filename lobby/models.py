"""Invitations, reports, evidence, and the record of what moderators did."""

from statistics import median

from django.conf import settings
from django.contrib.contenttypes.fields import GenericForeignKey
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import ChatLine, Seat, Table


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
    """About a player, who is `accused`, or about the words of a `subject`, such as a club."""

    class Reason(models.TextChoices):
        INSULT = "insult", _("Insults or harassment")
        PROFILE = "profile", _("Offensive nickname or text")
        CHEATING = "cheating", _("Cheating")
        STALLING = "stalling", _("Stalling or abandoning games")
        OTHER = "other", _("Something else")

    reporter = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="reports_made", verbose_name=_("reported by")
    )
    accused = models.ForeignKey(
        User, models.CASCADE, null=True, related_name="reports", verbose_name=_("player")
    )
    subject_type = models.ForeignKey(ContentType, models.CASCADE, null=True, db_index=False)
    subject_id = models.PositiveBigIntegerField(null=True)
    subject = GenericForeignKey("subject_type", "subject_id")
    reason = models.CharField(_("reason"), max_length=10, choices=Reason)
    note = models.TextField(_("note"), blank=True)
    table = models.ForeignKey(Table, models.SET_NULL, null=True, blank=True, related_name="+")
    line = models.ForeignKey(ChatLine, models.SET_NULL, null=True, blank=True, related_name="+")
    chat_copy = models.JSONField(default=list, blank=True)
    made_at = models.DateTimeField(_("time"), default=timezone.now)
    is_open = models.BooleanField(_("still open"), default=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        indexes = [
            models.Index(fields=["accused"], condition=models.Q(is_open=True), name="open_report"),
            models.Index(fields=["subject_type", "subject_id"], name="report_by_subject"),
        ]

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"


class Conduct(models.Model):
    """How a player played one finished game. See `lobby.evidence`."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    is_sample = models.BooleanField(default=False, help_text="It counts for the usual range.")
    made_at = models.DateTimeField(default=timezone.now)
    close_calls = models.PositiveIntegerField(default=0)
    agreed = models.PositiveIntegerField(default=0, help_text="With the expert, of those.")
    move_ms = models.JSONField(null=True, help_text="Null until a worker has measured the game.")
    quick_resigners = models.JSONField(default=list, help_text="The numbers of their seats.")

    def __str__(self) -> str:
        return f"conduct at seat {self.seat_id}"

    @property
    def rivals(self) -> list[Seat]:
        return [seat for seat in self.seat.table.seats.all() if seat != self.seat]

    @property
    def median_time(self) -> str:
        return f"{median(self.move_ms) / 1000:.1f} s" if self.move_ms else "–"

    @property
    def resigned_quickly(self) -> bool:
        return self.seat.number in self.quick_resigners

    @property
    def a_rival_resigned_quickly(self) -> bool:
        return any(number != self.seat.number for number in self.quick_resigners)


class ModeratorAction(models.Model):
    moderator = models.ForeignKey(
        User, models.PROTECT, related_name="+", verbose_name=_("moderator")
    )
    action = models.CharField(_("action"), max_length=40)
    player = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="moderator_actions", verbose_name=_("player")
    )
    target = models.CharField(_("applied to"), max_length=250)
    reason = models.TextField(
        _("reason"),
    )
    done_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("moderator action")
        verbose_name_plural = _("moderation log")

    def __str__(self) -> str:
        return f"{_(self.action)}: {self.target}"


class Announcement(models.Model):
    """The host's word to everybody, on the front page."""

    text = models.CharField(_("text"), max_length=300)
    language = models.CharField(
        _("language"),
        max_length=8,
        choices=settings.LANGUAGES,
        blank=True,
        help_text=_("Left empty, it is shown in every language."),
    )
    until = models.DateTimeField(_("until"), null=True, blank=True)

    class Meta:
        verbose_name = _("announcement")
        verbose_name_plural = _("announcements")

    def __str__(self) -> str:
        return self.text
