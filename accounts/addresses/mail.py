"""Sending mail. Only this module tells a player what became of a message, so no page can err."""

from datetime import timedelta
from functools import partial
from typing import Any

from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.core.mail import EmailMessage
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.addresses import outbox
from accounts.addresses.outbox import State
from accounts.models import OutgoingMail

MINUTES_BETWEEN_LINKS = 3

NEWS = {
    State.NEW: _("We are sending an e-mail to %(address)s…"),
    State.DELAYED: _("We could not send the e-mail to %(address)s yet. We keep trying."),
    State.SENT: _(
        "We have sent an e-mail to %(address)s. "
        "If it does not come in a few minutes, look in your spam folder."
    ),
    State.FAILED: _("We could not send the e-mail to %(address)s. Is the address right?"),
}
LOOKS = {State.NEW: "info", State.DELAYED: "warning", State.SENT: "success", State.FAILED: "error"}
TOO_SOON = _(
    "No new e-mail this time: one went to %(address)s less than %(minutes)d minutes ago, "
    "and its link still works."
)
TOO_MANY = _("Too many e-mails were asked for, so none was sent this time. Try again later.")
_FOLLOWED = "followed_mail"


def is_set_up() -> bool:
    """False without `EMAIL_URL`, when mail is only printed for whoever runs the site."""
    return settings.ACCOUNT_EMAIL_VERIFICATION == "mandatory"


def page_context(request: HttpRequest) -> dict[str, Any]:
    return {"sends_mail": is_set_up(), "mail_news": partial(_news_for, request)}


def _news_for(request: HttpRequest) -> dict[str, Any] | None:
    """What has become of the last mail that this browser asked for."""
    if not (mail := OutgoingMail.objects.filter(pk=request.session.get(_FOLLOWED, 0)).first()):
        return None
    state = State(mail.state)
    sentence = NEWS[state] % {"address": mail.address}
    return {"sentence": sentence, "look": LOOKS[state], "pk": mail.pk}


def send_silently(message: EmailMessage, confirms_address: bool = False) -> OutgoingMail | None:
    message.subject = message.subject.replace("Chinchón", settings.SITE_NAME, 1)
    if is_set_up():
        return outbox.put(message, confirms_address)
    message.send()
    return None


def _follow(request: HttpRequest, mail: OutgoingMail) -> None:
    request.session[_FOLLOWED] = mail.pk
    # The page shows `mail_news` in this message's place, and keeps it up to date.
    messages.info(request, NEWS[State.NEW] % {"address": mail.address}, extra_tags="mail")


def send_unless_just_sent(request: HttpRequest, message: EmailMessage) -> None:
    """For the link that confirms an address, which every attempt to log in asks for."""
    address, now = message.to[0], timezone.now()
    links = outbox.to(address).filter(confirms_address=True, site_url=settings.SITE_URL)
    lately = now - timedelta(minutes=MINUTES_BETWEEN_LINKS)
    if waiting := links.exclude(due_at=None).last():
        links.filter(state=State.DELAYED).update(state=State.NEW, due_at=now)
        _follow(request, waiting)
    elif links.filter(state=State.SENT, changed_at__gt=lately).exists():
        messages.info(request, TOO_SOON % {"address": address, "minutes": MINUTES_BETWEEN_LINKS})
    elif is_set_up() and not _is_within_limits(request, address.lower()):
        messages.error(request, TOO_MANY)
    elif mail := send_silently(message, confirms_address=True):
        _follow(request, mail)


def _is_within_limits(request: HttpRequest, address: str) -> bool:
    """One visitor cannot use up an address's limit, and so keep its owner from registering."""
    from_visitor = f"{request.META.get('REMOTE_ADDR')} {address}"
    return bool(
        ratelimit.consume(request, action="link_from_visitor_to_address", key=from_visitor)
        and ratelimit.consume(request, action="link_to_address", key=address)
    )


def allow_a_new_link(address: str) -> None:
    outbox.to(address).update(confirms_address=False)
