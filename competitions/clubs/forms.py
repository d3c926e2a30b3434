"""A club's name and settings."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import guest_names, nicknames, sanctions
from accounts.models import User
from accounts.typed_text import TypedLine
from competitions.models.clubs import LONGEST_NAME, Club


class ClubNameForm(forms.ModelForm[Club]):
    name = TypedLine(label=_("The club's name"), max_length=LONGEST_NAME)

    class Meta:
        model = Club
        fields: tuple[str, ...] = ("name",)

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_name(self) -> str:
        name = str(self.cleaned_data["name"])
        if name == self.instance.name:
            return name
        if muted := sanctions.obstacle_to_writing(self.user):
            raise forms.ValidationError(muted.message)
        if not nicknames.says_something(name):
            raise forms.ValidationError(_("A name needs a letter or a digit."))
        if guest_names.are_alike(name, self.instance.lost_name):
            raise forms.ValidationError(_("The moderators replaced that one. Choose another."))
        return name


class ClubSettingsForm(ClubNameForm):
    class Meta:
        model = Club
        fields = ("name", "needs_approval", "is_listed")
        labels = {
            "needs_approval": _("An admin approves each new member"),
            "is_listed": _("List the club, so that anybody can see it and ask to join"),
        }

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        if not self.instance.may_be_listed:
            self._keep_unlisted(_("The moderators have taken this club off the list."))
        elif user.is_guest and not self.instance.is_listed:
            self._keep_unlisted(_("Only a registered player can list a club."))

    def _keep_unlisted(self, why: Any) -> None:
        self.fields["is_listed"].disabled, self.fields["is_listed"].help_text = True, why
