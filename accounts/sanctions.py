"""Warnings, mutes and bans."""

from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from accounts.models import BannedAddress, Sanction, User
from broadcast.nudges import nudge

_ENDS = {
    Sanction.Kind.BAN: "banned_until",
    Sanction.Kind.MUTE: "muted_until",
    Sanction.Kind.BAR: "barred_until",
}
_OPEN_TO_THE_BANNED = {
    "account_logout",
    "choose_language",
    "delete_account",
    "export_data",
    "healthz",
    "inbox",
    "manifest",
    "service_worker",
    "source",
    "translations",
    "way_back",
}


@transaction.atomic
def impose(
    user: User, kind: Sanction.Kind, reason: str = "", until: datetime | None = None
) -> None:
    user.sanctions.create(kind=kind, reason=reason, until=until)
    _take_effect(user)


@transaction.atomic
def lift_all(user: User) -> None:
    user.sanctions.filter(until__gt=timezone.now()).update(lifted=True, seen=True)
    _take_effect(user)


def pass_on(guest: User, member: User) -> None:
    """Logging in does not end what was imposed on the guest."""
    if guest.sanctions.exclude(kind=Sanction.Kind.RENAMED).update(user=member):
        _take_effect(member)


def _take_effect(user: User) -> None:
    user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
    for kind, field in _ENDS.items():
        standing = user.sanctions.filter(kind=kind, lifted=False)
        setattr(user, field, standing.aggregate(end=Max("until"))["end"])
    user.save(update_fields=_ENDS.values())
    nudge(user.pk)


def keep_ban_beyond_deletion(user: User, addresses: set[str]) -> None:
    """A mute and a bar too."""
    for kind, field in _ENDS.items():
        if (until := getattr(user, field)) and until > timezone.now():
            for address in addresses:
                digest = _digest(address, settings.SECRET_KEY)
                BannedAddress.objects.create(digest=digest, kind=kind, until=until)


def is_address_banned(address: str) -> bool:
    return _kept_for(address).filter(kind=Sanction.Kind.BAN).exists()


@transaction.atomic
def inherit_from_deleted_account(user: User) -> None:
    for kept in _kept_for(user.email).exclude(kind=Sanction.Kind.BAN):
        impose(user, Sanction.Kind(kept.kind), until=kept.until)
        kept.delete()


def _kept_for(address: str) -> QuerySet[BannedAddress]:
    digests = [
        _digest(address, key) for key in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)
    ]
    return BannedAddress.objects.filter(digest__in=digests, until__gt=timezone.now())


def _digest(address: str, key: str) -> str:
    mailbox, _, domain = address.strip().lower().rpartition("@")
    # Most mail servers deliver name+anything to name.
    plain = f"{mailbox.partition('+')[0]}@{domain}"
    return salted_hmac("banned address", plain, key, algorithm="sha256").hexdigest()


class BanMiddleware(MiddlewareMixin):
    """A banned player sees why, and may only log out, take their data or delete the account."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if request.resolver_match and request.resolver_match.url_name in _OPEN_TO_THE_BANNED:
            return None
        if not (isinstance(request.user, User) and request.user.is_banned):
            return None
        ban = request.user.sanctions.filter(kind=Sanction.Kind.BAN, lifted=False).order_by("until")
        return render(request, "account/banned.html", {"ban": ban.last()}, status=403)
