"""Mail that waits to be sent, and what became of it."""

from django.db import models
from django.utils import timezone

from accounts.models.queues import OfOneSite, Queued


class OutgoingMail(Queued, OfOneSite):
    class State(models.TextChoices):
        NEW = "new"
        DELAYED = "delayed", "An attempt failed, and another follows"
        SENT = "sent"
        FAILED = "failed", "Given up"

    address = models.EmailField()
    subject = models.TextField()
    body = models.TextField(help_text="Emptied when it is done with, as it may hold a link.")
    confirms_address = models.BooleanField(default=False, help_text="With a link that works.")
    state = models.CharField(max_length=10, choices=State, default=State.NEW)
    changed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"mail {self.pk}"
