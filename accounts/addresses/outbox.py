"""The queue of mail. It is in the database, and each web process sends from it in one thread."""

import asyncio
import logging
from datetime import timedelta
from email.utils import formataddr, parseaddr
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import retrying
from accounts.addresses.smtp import DATA_TIMEOUT
from accounts.models import OutgoingMail
from broadcast.database_threads import release_connection
from broadcast.nudges import nudge_followers

logger = logging.getLogger(__name__)

State = OutgoingMail.State

# If a process dies while sending, another tries again after this.
LONGEST_ATTEMPT = DATA_TIMEOUT + timedelta(minutes=5)
# The pause doubles from two seconds, so these take nine hours.
MOST_ATTEMPTS = 15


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
        if mail := claim():
            release_connection()
            _note_attempt(mail, _attempt(mail))
    finally:
        release_connection()
    return mail is not None


def claim() -> OutgoingMail | None:
    own = OutgoingMail.objects.filter(site_url=settings.SITE_URL)
    # Not left as delayed, or asking for the link again would start a second attempt beside this.
    return retrying.claim(own, if_lost_retry_after=LONGEST_ATTEMPT, state=State.NEW)


def _attempt(mail: OutgoingMail) -> State:
    try:
        name, sender = parseaddr(settings.DEFAULT_FROM_EMAIL)
        EmailMessage(
            mail.subject,
            mail.body,
            formataddr((name or settings.SITE_NAME, sender)),
            to=[mail.address],
            reply_to=[settings.SITE_CONTACT] if settings.SITE_CONTACT else [],
            headers={"Message-ID": _message_id(mail, sender)},
        ).send()
    except (OSError, ValueError) as error:
        is_hopeless = _is_refused_for_good(error) or mail.attempts >= MOST_ATTEMPTS
        logger.error("Mail could not be sent: %s", error)
        return State.FAILED if is_hopeless else State.DELAYED
    return State.SENT


def _message_id(mail: OutgoingMail, sender: str) -> str:
    """The same at every attempt, so that a mailbox that gets two copies shows one."""
    digest = salted_hmac("message id", f"{mail.pk} {mail.address} {mail.body}").hexdigest()
    return f"<{digest[:24]}@{sender.rpartition('@')[2].encode('idna').decode()}>"


def _is_refused_for_good(error: Exception) -> bool:
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    if isinstance(error, SMTPResponseException):
        return error.smtp_code >= 500
    return not isinstance(error, OSError)


def _note_attempt(mail: OutgoingMail, state: State) -> None:
    now, row = timezone.now(), OutgoingMail.objects.filter(pk=mail.pk)
    if state is State.DELAYED:
        row.update(state=state, changed_at=now, due_at=retrying.next_attempt_at(mail))
    else:
        row.update(state=state, changed_at=now, due_at=None, body="")
    nudge_followers("mail", mail.pk)
