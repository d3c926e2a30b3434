"""The steps of the clean-up that concern invitations and reports."""

from datetime import datetime, timedelta

from accounts import long_work
from games.clean_up import chat_kept_since
from lobby.evidence import studying
from lobby.models import Invitation, Report
from lobby.tasks import study_reported


def delete_old_invitations(now: datetime) -> None:
    long_work.delete(Invitation.objects.filter(expires_at__lt=now - timedelta(days=1)))


def delete_closed_reports(now: datetime) -> None:
    # A report holds a copy of the chat, so it is kept no longer than that.
    long_work.delete(Report.objects.filter(is_open=False, made_at__lt=chat_kept_since(now)))


def renew_evidence(now: datetime) -> None:
    """Reported players go on playing, and a task may have been lost."""
    if studying.reported().exists():
        study_reported.delay()


STEPS = (delete_old_invitations, delete_closed_reports, studying.forget_old, renew_evidence)
