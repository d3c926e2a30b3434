"""Download my data, delete my account, and answer a claim."""

from typing import Any

from allauth.decorators import rate_limit
from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import guest_names, nicknames
from accounts.login.signed_in import SignedInRequest, member_or_guest_required
from accounts.models import User
from accounts.models.users import GUEST_MARK
from accounts.refusals import done
from chinchon_site.people import claims, person


class DeletionForm(forms.Form):
    proof = forms.CharField(label=_("Password"), strip=False, widget=forms.PasswordInput)

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user
        if not user.has_usable_password():
            self.fields["proof"] = forms.CharField(
                label=_("Your name") if user.guest_name else _("Nickname")
            )

    def clean_proof(self) -> None:
        typed = self.cleaned_data["proof"]
        if self.user.has_usable_password():
            if not self.user.check_password(typed):
                raise forms.ValidationError(_("That is not your password."))
        elif self.user.guest_name:
            if not guest_names.are_alike(typed.lstrip(GUEST_MARK), self.user.guest_name):
                raise forms.ValidationError(_("That is not your name."))
        elif nicknames.key(typed) != self.user.nickname_key:
            raise forms.ValidationError(_("That is not your nickname."))


def privacy(request: HttpRequest) -> HttpResponse:
    return render(
        request,
        "privacy.html",
        {
            "chat_days": settings.CHINCHON_CHAT_DAYS,
            "guest_days": settings.CHINCHON_GUEST_DAYS,
            "pad_days": settings.CHINCHON_PAD_DAYS,
        },
    )


@never_cache
@member_or_guest_required
def export_data(request: SignedInRequest) -> HttpResponse:
    return JsonResponse(
        person.export(request.user),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="chinchon-data.json"'},
    )


@require_POST
@member_or_guest_required
def answer_claim(request: SignedInRequest, pk: int) -> HttpResponse:
    claims.answer(pk, request.user, confirms="refuse" not in request.POST)
    return done(request)


def _delete_account(request: SignedInRequest) -> HttpResponse:
    user = User.objects.get(pk=request.user.pk)
    if user.is_superuser and not User.objects.filter(is_superuser=True).exclude(pk=user.pk):
        reason = _("You are this site's only admin. Make another before you delete your account.")
        return render(request, "games/no_entry.html", {"reason": reason}, status=403)
    form = DeletionForm(user, request.POST or None)
    if not form.is_valid():
        return render(request, "account/delete.html", {"form": form})
    person.erase(user)
    auth.logout(request)
    messages.success(request, _("Your account has been deleted."))
    return redirect("lobby")


delete_account = member_or_guest_required(rate_limit(action="reauthenticate")(_delete_account))
