"""The Celery task of moderation. If it is lost, the clean-up sends it again."""

from celery import shared_task
from django.utils import timezone

from lobby.evidence import studying


@shared_task
def study_reported(is_planned: bool = False) -> None:
    if not is_planned:
        studying.plan(timezone.now())
    if studying.study_some():
        study_reported.delay(is_planned=True)
