"""What mail and notices share: a place in a queue, and the site that may send them."""

from django.conf import settings
from django.db import models
from django.utils import timezone


def this_site() -> str:
    return str(settings.SITE_URL)


class Queued(models.Model):
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)

    class Meta:
        abstract = True


class OfOneSite(models.Model):
    """Only the site at this address sends to it, so a copy of the database reaches nobody."""

    site_url = models.TextField(  # noqa: DJ001
        null=True, default=this_site, help_text="The SITE_URL that stored it; null if unknown."
    )

    class Meta:
        abstract = True
