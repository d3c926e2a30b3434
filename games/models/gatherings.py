"""The people who keep playing together, and who may come to them."""

from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User


class Gathering(models.Model):
    """Its tables follow each other, and share their link, their chat and their running score."""

    host = models.ForeignKey(
        User,
        models.SET_NULL,
        null=True,
        related_name="gatherings",
        help_text="Hosts each of its tables, unless they are away.",
    )
    link_made_at = models.DateTimeField(
        null=True, blank=True, help_text="When a host last made its link anew."
    )

    def __str__(self) -> str:
        return f"gathering {self.pk}"


class Admission(models.Model):
    """Who may come to a gathering: a user, or whoever has the link's token. Or who may not."""

    gathering = models.ForeignKey(
        Gathering, models.CASCADE, related_name="admissions", db_index=False
    )
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="admissions")
    token = models.SlugField(max_length=16, unique=True, null=True, blank=True)
    until = models.DateTimeField()
    by_host = models.BooleanField(default=False)
    holds_a_seat = models.BooleanField(default=False)
    removed = models.BooleanField(default=False, help_text="By the host; may not come back.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["gathering", "user"], name="one_admission_a_user")
        ]

    def __str__(self) -> str:
        return f"admission {self.pk} to gathering {self.gathering_id}"

    @property
    def link_path(self) -> str:
        return reverse("join", args=[self.token])


class Claim(models.Model):
    """Somebody in another browser says that they are a certain guest."""

    LIFETIME = timedelta(days=7)
    REFUSAL_LIFETIME = timedelta(minutes=10)

    claimant = models.OneToOneField(User, models.CASCADE, related_name="claim")
    guest = models.ForeignKey(User, models.CASCADE, related_name="claims_met")
    gathering = models.ForeignKey(
        Gathering,
        models.CASCADE,
        null=True,
        related_name="claims",
        help_text="None for a name on an organiser's list.",
    )
    ends_at = models.DateTimeField()
    refused = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"claim to be user {self.guest_id}"

    @classmethod
    def current(cls) -> models.QuerySet["Claim"]:
        """A guest who has registered since comes back by logging in."""
        return cls.objects.filter(
            ends_at__gt=timezone.now(), guest__is_guest=True, guest__is_active=True
        )
