"""Changing an account's address.

`User.email` is the address that may get a password link. A new address waits in a row of its own
until the account's owner has confirmed it, and until then gives no access.
"""

from allauth.account.models import EmailAddress
from allauth.account.utils import filter_users_by_email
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


def is_address_of(user: User, address: str) -> bool:
    confirmed = EmailAddress.objects.filter(user=user, email=address.lower(), verified=True)
    return user.email.lower() == address.lower() or confirmed.exists()


def is_only_awaited(address: str) -> bool:
    """Whether the address is no account's, though somebody may have typed it as their new one."""
    # Without mail nothing is ever confirmed, so a new address is its account's at once.
    return mail.is_set_up() and not any(
        is_address_of(user, address) for user in filter_users_by_email(address)
    )


def take_from_those_who_typed(address: str) -> None:
    """For its owner, who is registering with it."""
    awaiting_confirmation().filter(email=address).delete()
    mail.allow_a_new_link(address)


@transaction.atomic
def ask_for(user: User, address: str) -> EmailAddress:
    awaiting_confirmation().filter(user=user).delete()
    if not mail.is_set_up():
        _drop_all(user)
    mail.allow_a_new_link(address)
    return EmailAddress.objects.create(user=user, email=address.lower())


@transaction.atomic
def replace(user: User, address: str) -> None:
    """As if the account had been registered with this address. Links sent earlier stop working."""
    _drop_all(user)
    if address:
        mail.allow_a_new_link(address)
        EmailAddress.objects.create(user=user, email=address.lower()).set_as_primary()


def _drop_all(user: User) -> None:
    EmailAddress.objects.filter(user=user).delete()
    user.email = ""
    user.save(update_fields=["email"])
