"""Warnings, mutes and bans."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import AnyUser, KeptSanction, Sanction, User
from accounts.refusals import Refusal
from broadcast.nudges import Topic, nudge, nudge_about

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
def impose_instead(user: User, kind: Sanction.Kind, reason: str, until: datetime) -> None:
    """A moderator's word replaces the one before it, also if it ends sooner."""
    user.sanctions.filter(kind=kind, until__gt=timezone.now()).update(lifted=True, seen=True)
    impose(user, kind, reason, until)


def in_force(user: AnyUser, kind: Sanction.Kind) -> Sanction | None:
    standing = Sanction.objects.filter(user=user.pk, kind=kind, lifted=False)
    return standing.filter(until__gt=timezone.now()).order_by("until").last()


def unseen_by(user: User) -> QuerySet[Sanction]:
    """Also what moderators did to their bots. One's own ban has a page to itself."""
    own = Q(user=user) & ~Q(kind=Sanction.Kind.BAN)
    bots = Q(user__in=user.bots.values("pk"), kind__in=(Sanction.Kind.BAN, Sanction.Kind.RENAMED))
    return Sanction.objects.filter(own | bots, seen=False).select_related("user")


class Muted(Refusal):
    code = "chat_muted"

    def __init__(self, mute: Sanction) -> None:
        super().__init__()
        self.mute = mute

    @property
    def message(self) -> str:
        """The end is told as the time left, which needs no time zone."""
        until, reason = self.mute.until or timezone.now(), self.mute.reason
        left = {"left": timeuntil(until + timedelta(seconds=59), depth=2)}
        sentence = (
            _("The moderators have muted you for good.")
            if self.mute.is_for_good
            else _("The moderators have muted you. You can write again in %(left)s.") % left
        )
        return f"{sentence} {_('Reason:')} {reason}" if reason else sentence


def obstacle_to_writing(user: User) -> Muted | None:
    mute = in_force(user, Sanction.Kind.MUTE) if user.is_muted else None
    return Muted(mute) if mute else None


def require_a_voice(user: User) -> None:
    if obstacle := obstacle_to_writing(user):
        raise obstacle


@transaction.atomic
def lift_all(user: User) -> None:
    user.sanctions.filter(until__gt=timezone.now()).update(lifted=True, seen=True)
    _take_effect(user)


def pass_on(guest: User, member: User) -> None:
    """Logging in does not end what was imposed on the guest."""
    if guest.sanctions.exclude(kind=Sanction.Kind.RENAMED).update(user=member):
        _take_effect(member)


def copy_mute(guest: User, heir: User) -> None:
    """Another browser does not end it either."""
    if mute := in_force(guest, Sanction.Kind.MUTE):
        impose(heir, Sanction.Kind.MUTE, mute.reason, mute.until)


def _take_effect(user: User) -> None:
    user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
    for kind, field in _ENDS.items():
        # An owner's ban is their bots' too.
        bearers = [user.pk, user.owner_id] if kind == Sanction.Kind.BAN else [user.pk]
        standing = Sanction.objects.filter(user__in=bearers, kind=kind, lifted=False)
        setattr(user, field, standing.aggregate(end=Max("until"))["end"])
    user.save(update_fields=_ENDS.values())
    nudge_about(user.pk)
    nudge(Topic.ACCOUNT, user.owner_id)
    for bot in user.bots.order_by("pk"):
        _take_effect(bot)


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
        return render(
            request,
            "account/banned.html",
            {"ban": in_force(request.user, Sanction.Kind.BAN)},
            status=403,
        )


@never_cache
def ban_part(request: HttpRequest) -> HttpResponse:
    """The live part of a banned player's page. It leads on when the ban is lifted or over."""
    return render(request, "account/ban.html", {"ban": in_force(request.user, Sanction.Kind.BAN)})
