"""Sending mail. Only this module tells a player what became of a message, so no page can err."""

import logging

from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.core.mail import EmailMessage
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

logger = logging.getLogger(__name__)

MINUTES_BETWEEN_LINKS = 3

SENT = _(
    "We have sent an e-mail to %(address)s. "
    "If it does not come in a few minutes, look in your spam folder."
)
FAILED = _("We could not send the e-mail. Please try again in a few minutes.")
TOO_SOON = _(
    "No new e-mail this time: one went to %(address)s less than %(minutes)d minutes ago, "
    "and its link still works."
)
TOO_MANY = _("Too many e-mails were asked for this address. Try again in a few minutes.")


def is_set_up() -> bool:
    """False without `EMAIL_URL`, when mail is only printed for whoever runs the site."""
    return settings.ACCOUNT_EMAIL_VERIFICATION == "mandatory"


def page_context(request: HttpRequest) -> dict[str, bool]:
    return {"sends_mail": is_set_up()}


def send_silently(message: EmailMessage) -> bool:
    try:
        message.send()
    except OSError as error:
        logger.error("Mail could not be sent: %s", error)
        return False
    return True


def send(request: HttpRequest, message: EmailMessage) -> bool:
    if not send_silently(message):
        messages.error(request, FAILED)
        return False
    if is_set_up():
        messages.success(request, SENT % {"address": message.to[0]})
    return is_set_up()


def send_unless_just_sent(request: HttpRequest, message: EmailMessage) -> None:
    """For the link that confirms an address, which every attempt to log in asks for."""
    address = message.to[0]
    if cache.get(_just_sent_key(address)):
        messages.info(request, TOO_SOON % {"address": address, "minutes": MINUTES_BETWEEN_LINKS})
    elif not ratelimit.consume(request, action="link_to_address", key=address.lower()):
        messages.error(request, TOO_MANY)
    elif send(request, message):
        cache.set(_just_sent_key(address), True, MINUTES_BETWEEN_LINKS * 60)


def allow_a_new_link(address: str) -> None:
    cache.delete(_just_sent_key(address))


def _just_sent_key(address: str) -> str:
    return f"just-sent:{salted_hmac('just sent', address.lower()).hexdigest()}"
