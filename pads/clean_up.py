"""The step of the clean-up that concerns pads."""

from datetime import datetime, timedelta

from django.conf import settings

from accounts import long_work
from pads.models import Pad


def delete_idle_pads(now: datetime) -> None:
    long_work.delete(
        Pad.objects.filter(changed_at__lt=now - timedelta(days=settings.CHINCHON_PAD_DAYS))
    )


STEPS = (delete_idle_pads,)
