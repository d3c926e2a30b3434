"""Editing one's own profile."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts import nicknames, sanctions
from accounts.avatars import AVATARS
from accounts.countries import country_choices
from accounts.login.forms import NicknameTaken, nickname_field
from accounts.login.signed_in import SignedInRequest, member_required
from accounts.models import Sanction, User
from accounts.typed_text import TypedLine
from broadcast.nudges import nudge_about


class ProfileForm(forms.ModelForm[User]):
    avatar = forms.ChoiceField(choices=[(name, name) for name in AVATARS], widget=forms.RadioSelect)
    country = forms.ChoiceField(label=_("Country"), choices=country_choices, required=False)
    about = TypedLine(label=_("A few words about you"), max_length=200, required=False)

    class Meta:
        model = User
        fields = ("avatar", "country", "about", "invitations_from_friends_only")
        labels = {"invitations_from_friends_only": _("Take invitations from friends only")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.lost_nickname:
            self.fields["nickname"] = nickname_field()
            self.fields["nickname"].required = False
            self.initial["nickname"] = self.instance.username

    def clean_nickname(self) -> str:
        """Empty if the player keeps the one that they were given."""
        typed = self.cleaned_data["nickname"]
        if typed in ("", self.instance.username):
            return ""
        if nicknames.search_key(typed) == nicknames.search_key(self.instance.lost_nickname):
            raise forms.ValidationError(_("The moderators replaced that one. Choose another."))
        return str(get_adapter().clean_username(typed))

    def clean_about(self) -> Any:
        if "about" in self.changed_data and (muted := sanctions.obstacle_to_writing(self.instance)):
            raise forms.ValidationError(muted.message)
        return self.cleaned_data["about"]


@member_required
def edit_profile(request: SignedInRequest) -> HttpResponse:
    form = ProfileForm(request.POST or None, instance=User.objects.get(pk=request.user.pk))
    if form.is_valid():
        # Only these fields: saving all of them could undo a ban that came meanwhile.
        form.instance.save(update_fields=form.Meta.fields)
        if nickname := form.cleaned_data.get("nickname"):
            _rename(form.instance, nickname)
        messages.success(request, _("Your profile is saved."))
        return redirect(form.instance)
    return render(request, "account/profile.html", {"form": form})


def _rename(user: User, nickname: str) -> None:
    user.username, user.lost_nickname = nickname, ""
    try:
        with transaction.atomic():
            user.save(update_fields=["username", "lost_nickname"])
            user.sanctions.filter(kind=Sanction.Kind.RENAMED).update(seen=True)
            nudge_about(user.pk)
    except IntegrityError as error:
        raise NicknameTaken from error
