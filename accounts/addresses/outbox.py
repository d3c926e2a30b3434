"""The queue of mail. It is in the database, and each web process sends from it in one thread."""

import asyncio
import logging
from datetime import timedelta
from email.utils import formataddr, parseaddr
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import OutgoingMail
from broadcast.database_threads import release_connection

logger = logging.getLogger(__name__)

State = OutgoingMail.State

# If a process dies while sending, another tries again after this.
LONGEST_ATTEMPT = timedelta(minutes=2)
# The pause doubles from two seconds, so these take about nine hours.
MOST_ATTEMPTS = 14


def put(message: EmailMessage, confirms_address: bool = False) -> OutgoingMail:
    return OutgoingMail.objects.create(
        address=message.to[0],
        subject=str(message.subject),
        body=str(message.body),
        confirms_address=confirms_address,
    )


def to(address: str) -> QuerySet[OutgoingMail]:
    return OutgoingMail.objects.filter(address__iexact=address)


async def keep_sending() -> None:
    # Without `EMAIL_URL` nothing is queued.
    while settings.ACCOUNT_EMAIL_VERIFICATION == "mandatory" and await asyncio.to_thread(send_next):
        pass


def send_next() -> bool:
    """False if no mail is due."""
    try:
        if mail := _claim():
            release_connection()
            _note_attempt(mail, _attempt(mail))
    finally:
        release_connection()
    return mail is not None


def _claim() -> OutgoingMail | None:
    now = timezone.now()
    due = OutgoingMail.objects.filter(due_at__lte=now)
    while mail := due.order_by("due_at", "pk").first():
        if due.filter(pk=mail.pk).update(due_at=now + LONGEST_ATTEMPT, attempts=F("attempts") + 1):
            mail.attempts += 1
            return mail
    return None


def _attempt(mail: OutgoingMail) -> State:
    try:
        name, sender = parseaddr(settings.DEFAULT_FROM_EMAIL)
        EmailMessage(
            mail.subject,
            mail.body,
            formataddr((name or settings.SITE_NAME, sender)),
            to=[mail.address],
            reply_to=[settings.SITE_CONTACT] if settings.SITE_CONTACT else [],
        ).send()
    except (OSError, ValueError) as error:
        logger.error("Mail could not be sent: %s", error)
        is_hopeless = _is_refused_for_good(error) or mail.attempts >= MOST_ATTEMPTS
        return State.FAILED if is_hopeless else State.DELAYED
    return State.SENT


def _is_refused_for_good(error: Exception) -> bool:
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return not isinstance(error, OSError)


def _note_attempt(mail: OutgoingMail, state: State) -> None:
    now, row = timezone.now(), OutgoingMail.objects.filter(pk=mail.pk)
    if state is State.DELAYED:
        row.update(state=state, changed_at=now, due_at=now + timedelta(seconds=2**mail.attempts))
    else:
        row.update(state=state, changed_at=now, due_at=None, body="")
