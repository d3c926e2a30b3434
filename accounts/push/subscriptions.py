"""Storing a browser's subscription. Its address comes from the user, and the server posts to it."""

import re
from datetime import datetime

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.conf import settings
from django.db import transaction
from django.http.request import validate_host
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext_lazy as _

from accounts.models import PushSubscription, User

MOST_FOR_A_USER = 10
# So narrow that no two parsers of addresses can disagree about the host.
_ADDRESS = re.compile(r"https://(?P<host>[a-z0-9.-]+(:\d+)?)/[!-\[\]-~]*")
_BAD_KEY = _("The browser sent a key that cannot be used.")


def is_of_a_push_service(endpoint: str) -> bool:
    address = _ADDRESS.fullmatch(endpoint)
    return bool(address and validate_host(address["host"], settings.CHINCHON_PUSH_HOSTS))


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.RegexField(r"(?a)^[\w-]{87}=?\Z", error_messages={"invalid": _BAD_KEY})
    auth = forms.RegexField(r"(?a)^[\w-]{22}(==)?\Z", error_messages={"invalid": _BAD_KEY})

    def clean_endpoint(self) -> str:
        if not is_of_a_push_service(endpoint := self.cleaned_data["endpoint"]):
            raise forms.ValidationError(_("This site does not know your browser's push service."))
        return str(endpoint)

    def clean_p256dh(self) -> str:
        point = urlsafe_base64_decode(self.cleaned_data["p256dh"])
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            raise forms.ValidationError(_BAD_KEY) from None
        return str(self.cleaned_data["p256dh"])


@transaction.atomic
def subscribe(user: User, form: SubscriptionForm, session_key: str, language: str) -> None:
    endpoint, own = form.cleaned_data["endpoint"], user.push_subscriptions
    # A browser has one subscription, and what waits for its last user is not for this one.
    PushSubscription.objects.filter(endpoint=endpoint).exclude(user=user).delete()
    own.filter(session_key=session_key).exclude(endpoint=endpoint).delete()
    login = {"user": user, "session_key": session_key, "auth_hash": user.get_session_auth_hash()}
    renewal = {"language": language, "renewed_at": timezone.now(), "site_url": settings.SITE_URL}
    PushSubscription.objects.update_or_create(
        endpoint=endpoint, defaults=form.cleaned_data | login | renewal
    )
    oldest = own.order_by("-renewed_at").values_list("pk", flat=True)[MOST_FOR_A_USER:]
    own.filter(pk__in=list(oldest)).delete()


def drop_outdated(now: datetime) -> None:
    stored = PushSubscription.objects.select_related("user").only("auth_hash", "user__password")
    for old in [each for each in stored.iterator() if each.is_outdated]:
        # Unless its browser has just renewed it.
        PushSubscription.objects.filter(pk=old.pk, auth_hash=old.auth_hash).delete()
