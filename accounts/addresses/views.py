"""The pages on which an address is changed, corrected and confirmed."""

from typing import Any

from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.decorators import rate_limit
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.addresses import mail, ownership, unconfirmed
from accounts.addresses.forms import AddressForm, ChangeAddressForm
from accounts.login.signed_in import SignedInRequest, member_required

AWAITS_MAIL = {"awaits_mail": True}
"""For a page that says how the last mail stands, also when it is loaded again."""

reset_asked_for = allauth_views.PasswordResetView.as_view(extra_context={"has_asked": True})


def _change_address(request: SignedInRequest) -> HttpResponse:
    user, new = request.user, ownership.new_address_of(request.user)
    form = ChangeAddressForm(user, request.POST if "action_add" in request.POST else None)
    if form.is_valid():
        _begin_change(request, form.cleaned_data["email"])
    elif request.method != "POST" or form.is_bound:
        context = {"form": form, "new": new} | (AWAITS_MAIL if new else {})
        return render(request, "account/email_change.html", context)
    elif "action_remove" in request.POST and new and user.email:
        new.delete()
    elif "action_send" in request.POST:
        rows = EmailAddress.objects.filter(user=user, verified=False)
        if address := new or rows.first():
            address.send_confirmation(request)
    return redirect("account_email")


change_address = sensitive_post_parameters("password")(
    member_required(rate_limit(action="manage_email")(_change_address))
)


def _begin_change(request: SignedInRequest, address: str) -> None:
    if old := request.user.email:
        context = {"user": request.user, "new_address": address}
        mail.send_silently(get_adapter().render_mail("account/email/changing", old, context))
    ownership.ask_for(request.user, address).send_confirmation(request)
    if not mail.is_set_up():
        messages.success(request, _("Your address is now %(address)s.") % {"address": address})


def _await_confirmation(request: HttpRequest) -> HttpResponse:
    user, address = unconfirmed.account_of(request), unconfirmed.address_of(request)
    if user and ownership.has_confirmed_address(user):
        messages.success(request, _("Your address is confirmed. You can log in."))
        return redirect("account_login")
    form = AddressForm(
        request.POST if "email" in request.POST else None, initial={"email": address}
    )
    if form.is_valid() and form.has_changed():
        address = form.cleaned_data["email"]
        if user is None:
            return redirect(reverse("account_signup", query={"email": address}))
        ownership.replace(user, address)
    elif request.method != "POST" or form.errors:
        context = {
            "form": form,
            "address": address,
            "is_known": bool(user or address),
            "days": unconfirmed.DAYS_TO_CONFIRM,
            "awaits_mail": bool(address),
        }
        return render(request, "account/verification_sent.html", context)
    if user and (row := EmailAddress.objects.filter(user=user).last()):
        row.send_confirmation(request)
    elif address:
        get_adapter().send_account_already_exists_mail(address)
    return redirect("account_email_verification_sent")


await_confirmation = never_cache(rate_limit(action="signup")(_await_confirmation))


class ConfirmAddress(allauth_views.ConfirmEmailView):
    """The link may reach a stranger, or be taken for the link of the reader's own account.

    So only the account's owner confirms a changed address, or one that another account names too.
    """

    def post(self, *args: Any, **kwargs: Any) -> Any:
        if self._needs_the_owner(self.get_object()):
            return redirect(self.request.path)
        return super().post(*args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> Any:
        needs_the_owner = self.object and self._needs_the_owner(self.object)
        # For somebody who goes back to a link that they have just used.
        rows = EmailAddress.objects.filter(user=self.request.user.pk)
        is_confirmed = set(rows.values_list("verified", flat=True)) == {True}
        return super().get_context_data(
            needs_the_owner=needs_the_owner, is_confirmed=is_confirmed, **kwargs
        )

    def logout_other_user(self, confirmation: Any) -> None:
        if not self._needs_the_owner(confirmation):
            super().logout_other_user(confirmation)

    def _needs_the_owner(self, confirmation: Any) -> bool:
        address = confirmation.email_address
        is_new = ownership.awaiting_confirmation().filter(pk=address.pk).exists()
        is_contested = ownership.accounts_naming(address.email).exclude(pk=address.user_id).exists()
        return (is_new or is_contested) and address.user not in (
            self.request.user,
            unconfirmed.account_of(self.request),
        )
