"""Deals that several games share."""

from datetime import datetime

from django.db import models
from django.utils import timezone

from games.engine import shuffle
from games.models.tables import new_secret


class DealSet(models.Model):
    """A secret that is used with empty nonces, so that round r is the same deal at every table."""

    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    revealed_at = models.DateTimeField(
        null=True, blank=True, help_text="From then on no game on it counts. Null until known."
    )
    is_public = models.BooleanField(
        default=False, help_text="Once it is revealed, anybody may replay its games."
    )

    def __str__(self) -> str:
        return f"deal set {self.pk}"

    @property
    def commitment(self) -> str:
        return shuffle.commitment(bytes.fromhex(self.secret))

    @property
    def is_revealed(self) -> bool:
        return not self.was_sealed_at(timezone.now())

    def was_sealed_at(self, moment: datetime) -> bool:
        return self.revealed_at is None or moment < self.revealed_at
