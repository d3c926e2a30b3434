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
from django.views.decorators.cache import never_cache

from accounts.models import AnyUser, KeptSanction, Sanction, User
from broadcast.nudges import nudge_about

_ENDS = {
    Sanction.Kind.BAN: "banned_until",
    Sanction.Kind.MUTE: "muted_until",
    Sanction.Kind.BAR: "barred_until",
}
_OPEN_TO_THE_BANNED = {
    "account_logout",
    "ban",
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
    nudge_about(user.pk)


def keep_ban_beyond_deletion(user: User, addresses: set[str]) -> None:
    """A mute and a bar too."""
    for kind, field in _ENDS.items():
        if (until := getattr(user, field)) and until > timezone.now():
            for address in addresses:
                digest = _digest(address, settings.SECRET_KEY)
                KeptSanction.objects.create(digest=digest, kind=kind, until=until)


def is_address_banned(address: str) -> bool:
    return _kept_for(address).filter(kind=Sanction.Kind.BAN).exists()


@transaction.atomic
def inherit_from_deleted_account(user: User) -> None:
    for kept in _kept_for(user.email).exclude(kind=Sanction.Kind.BAN):
        impose(user, Sanction.Kind(kept.kind), until=kept.until)
        kept.delete()


def _kept_for(address: str) -> QuerySet[KeptSanction]:
    digests = [
        _digest(address, key) for key in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)
    ]
    return KeptSanction.objects.filter(digest__in=digests, until__gt=timezone.now())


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
        return render(request, "account/banned.html", {"ban": _ban_of(request.user)}, status=403)


@never_cache
def ban_part(request: HttpRequest) -> HttpResponse:
    """The live part of a banned player's page. It leads on when the ban is lifted or over."""
    is_banned = isinstance(request.user, User) and request.user.is_banned
    return render(request, "account/ban.html", {"ban": is_banned and _ban_of(request.user)})


def _ban_of(user: AnyUser) -> Sanction | None:
    bans = Sanction.objects.filter(user=user.pk, kind=Sanction.Kind.BAN, lifted=False)
    return bans.order_by("until").last()
