"""Background work that has failed, kept for the doctor and for trying it again later."""

from django.db import models
from django.utils import timezone

from accounts.models.queues import Queued


class Failure(Queued):
    work = models.CharField(max_length=200, help_text="The function that raised.")
    row = models.BigIntegerField(help_text="The id that it was given, or 0 for a whole step.")
    error = models.CharField(max_length=100, help_text="Only its class: its text may hold secrets.")
    failed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["work", "row"], name="one_failure_a_row")]

    def __str__(self) -> str:
        return f"{self.work}({self.row or ''}) raised {self.error}"
