"""Editing one's own profile."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.avatars import AVATARS
from accounts.countries import country_choices
from accounts.models import User
from accounts.signed_in import SignedInRequest, member_required
from accounts.typed_text import TypedLine


class ProfileForm(forms.ModelForm[User]):
    avatar = forms.ChoiceField(choices=[(name, name) for name in AVATARS], widget=forms.RadioSelect)
    country = forms.ChoiceField(label=_("Country"), choices=country_choices, required=False)
    about = TypedLine(label=_("A few words about you"), max_length=200, required=False)

    class Meta:
        model = User
        fields = ("avatar", "country", "about", "invitations_from_friends_only")
        labels = {"invitations_from_friends_only": _("Take invitations from friends only")}

    def clean_about(self) -> Any:
        if self.instance.is_muted and "about" in self.changed_data:
            raise forms.ValidationError(_("You cannot write while you are muted."))
        return self.cleaned_data["about"]


@member_required
def edit_profile(request: SignedInRequest) -> HttpResponse:
    form = ProfileForm(request.POST or None, instance=User.objects.get(pk=request.user.pk))
    if form.is_valid():
        # Only these: a whole save could undo a ban that came meanwhile.
        form.instance.save(update_fields=form.Meta.fields)
        messages.success(request, _("Your profile is saved."))
        return redirect(form.instance)
    return render(request, "account/profile.html", {"form": form})
