"""The forms that take an e-mail address."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.account.fields import EmailField
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.addresses import mail, ownership
from accounts.models import User


class AddressForm(forms.Form):
    email = EmailField(label=_("The right address"))

    def clean_email(self) -> str:
        return str(get_adapter().clean_email(self.cleaned_data["email"].lower()))


class ChangeAddressForm(AddressForm):
    email = EmailField(label=_("New address"))
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user
        if not user.has_usable_password():
            del self.fields["password"]

    def clean_email(self) -> str:
        address = super().clean_email()
        if address == self.user.email.lower():
            raise forms.ValidationError(_("That is your address already."))
        # With mail, only the address's owner learns that it is taken, from the link.
        if not mail.is_set_up() and ownership.is_taken(address):
            raise forms.ValidationError(_("This address belongs to another account."))
        return address

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class ResetPasswordForm(allauth_forms.ResetPasswordForm):
    users: list[User]

    def clean_email(self) -> str:
        address: str = super().clean_email()
        # allauth also finds the accounts of those who only typed it, perhaps by mistake.
        self.users = [user for user in self.users if ownership.may_get_password_link(user, address)]
        return address
