"""An account that cannot log in until its address is confirmed, and whoever knows its password."""

from datetime import datetime, timedelta

from allauth.socialaccount.models import SocialAccount
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import failures
from accounts.addresses import mail, ownership
from accounts.models import User
from broadcast.nudges import nudge_about

DAYS_TO_CONFIRM = 7
TIME_TO_CONFIRM = timedelta(days=DAYS_TO_CONFIRM)
_ACCOUNT, _ADDRESS = "unconfirmed_account", "unconfirmed_address"


def note_account(request: HttpRequest, user: User | None) -> None:
    """`user` is None if the address was taken, which the page must not give away."""
    request.session[_ACCOUNT] = user and [user.pk, user.get_session_auth_hash()]


def note_address(request: HttpRequest, address: str) -> None:
    request.session[_ADDRESS] = address


def account_of(request: HttpRequest) -> User | None:
    pk, password_then = request.session.get(_ACCOUNT) or (0, "")
    user = User.objects.members().filter(pk=pk).first()
    return user if user and user.get_session_auth_hash() == password_then else None


def address_of(request: HttpRequest) -> str:
    account = account_of(request)
    return account.email if account else str(request.session.get(_ADDRESS, ""))


def expire_old_accounts(now: datetime) -> None:
    # Without mail nobody can confirm, and everybody may log in.
    if mail.is_set_up():
        expired = User.objects.members().filter(confirm_by__lt=now)
        failures.for_each(_expire, expired.values_list("pk", flat=True), expired)


@transaction.atomic
def _expire(user_id: int, if_among: QuerySet[User]) -> None:
    """Frees the nickname and the address. What was played before registering is a guest's again."""
    if not (user := if_among.select_for_update(no_key=True).filter(pk=user_id).first()):
        return
    ownership.replace(user, "")
    SocialAccount.objects.filter(user=user).delete()
    user.guest_name, user.username = user.username, f"Guest#{user.pk}"
    user.is_guest, user.confirm_by = True, None
    # The clean-up forgets a guest by the time of the last login.
    user.last_login = user.last_login or user.date_joined
    user.set_unusable_password()
    user.save()
    nudge_about(user.pk)
