"""Whose an address is, and changing an account's.

Only a confirmed address is taken. Any number of accounts may name one that is not, and the first
to confirm it keeps it. `User.email` is an account's present address. A new one waits in a row of
its own until the account's owner has confirmed it.
"""

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import F, QuerySet

from accounts.addresses import mail
from accounts.models import User


def awaiting_confirmation() -> QuerySet[EmailAddress]:
    new: QuerySet[EmailAddress] = EmailAddress.objects.filter(verified=False)
    return new.exclude(email__iexact=F("user__email"))


def new_address_of(user: User) -> EmailAddress | None:
    return awaiting_confirmation().filter(user=user).last()


def has_confirmed_address(user: User) -> bool:
    return bool(EmailAddress.objects.filter(user=user, verified=True).exists())


def is_taken(address: str) -> bool:
    return bool(EmailAddress.objects.is_verified(address))


def accounts_naming(address: str) -> QuerySet[User]:
    rows = EmailAddress.objects.filter(email=address.lower())
    return User.objects.filter(pk__in=rows.values("user")) | User.objects.filter(email=address)


def may_get_password_link(user: User, address: str) -> bool:
    """An account from before the site sent mail has no confirmed address, and no other way in."""
    confirmed = EmailAddress.objects.filter(user=user, email=address.lower(), verified=True)
    return confirmed.exists() or (user.email.lower() == address.lower() and not user.confirm_by)


def settle_claims(user: User) -> None:
    """Takes the user's confirmed addresses from every other account that names them."""
    for own in EmailAddress.objects.filter(user=user, verified=True):
        EmailAddress.objects.filter(email=own.email).exclude(user=user).delete()
        User.objects.filter(email__iexact=own.email).exclude(pk=user.pk).update(email="")
        user.confirm_by = None
        User.objects.filter(pk=user.pk).update(confirm_by=None)


@transaction.atomic
def ask_for(user: User, address: str) -> EmailAddress:
    awaiting_confirmation().filter(user=user).delete()
    if not mail.is_set_up():
        # Without mail nothing is ever confirmed, so a new address is its account's at once.
        replace(user, address)
        return EmailAddress.objects.get(user=user)
    mail.allow_a_new_link(address)
    return EmailAddress.objects.create(user=user, email=address.lower())


@transaction.atomic
def replace(user: User, address: str) -> None:
    """As if the account had been registered with this address. Links sent earlier stop working."""
    EmailAddress.objects.filter(user=user).delete()
    user.email = address.lower()
    user.save(update_fields=["email"])
    if address:
        mail.allow_a_new_link(address)
        EmailAddress.objects.create(user=user, email=user.email, primary=True)
