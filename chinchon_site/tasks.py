"""Housekeeping."""

from celery import shared_task
from django.core.management import call_command


@shared_task
def clean_up() -> None:
    call_command("clearsessions")
