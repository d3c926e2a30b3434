"""The name under which a guest plays with people."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import guests, nicknames
from accounts.login import signup_policy
from accounts.models import AnyUser, User
from accounts.models.users import GUEST_MARK
from accounts.refusals import Refusal
from accounts.typed_text import TypedLine


class NoNewcomers(Refusal):
    code = "no_newcomers"
    sentence = _("This site does not take new players freely. Ask one of its players how to join.")


class NameTaken(Refusal):
    code = "name_taken"
    sentence = _("Somebody here is called %(name)s already. Add a surname or an initial.")

    def __init__(self, twin: User) -> None:
        super().__init__(name=twin.guest_name or twin.username)
        self.twin = twin


class NameReplaced(Refusal):
    code = "name_replaced"
    sentence = _("The moderators replaced that one. Choose another.")


class GuestName(TypedLine):
    def __init__(self) -> None:
        super().__init__(
            label=_("Your name"),
            max_length=nicknames.LONGEST,
            help_text=_("The others see it after a ~, which marks a guest without an account."),
            widget=forms.TextInput({"autocomplete": "given-name", "autocapitalize": "words"}),
            error_messages={"required": _("Type your name, so that the others know who you are.")},
        )

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> forms.BoundField:
        if form.initial.get(field_name):
            self.help_text = _(
                "A new name replaces this one everywhere, also in your clubs and past games."
            )
        return super().get_bound_field(form, field_name)

    def to_python(self, value: Any) -> str:
        return super().to_python(value).lstrip(f"{GUEST_MARK} ")

    def validate(self, value: str) -> None:
        super().validate(value)
        if value and not nicknames.says_something(value):
            raise forms.ValidationError(_("A name needs a letter or a digit."), code="no_letter")


class NameForm(forms.Form):
    name = GuestName()


def name_of(user: AnyUser) -> str:
    return user.guest_name if isinstance(user, User) else ""


def form_for(user: AnyUser, typed: Mapping[str, Any] | None = None) -> NameForm:
    return NameForm(typed, initial={"name": name_of(user)})


def has_a_name(user: AnyUser) -> bool:
    return isinstance(user, User) and (user.is_member or bool(user.guest_name))


def are_alike(one: str, other: str) -> bool:
    """Whether two shown names differ only in case, spaces, underscores or accents."""
    return len({nicknames.spellings(name.replace("_", " "))[0] for name in (one, other)}) == 1


def require_free(name: str, company: Iterable[User], user: AnyUser) -> None:
    """Somebody who is of the company already keeps the name that they have there."""
    company = list(company)
    if user in company and are_alike(name, name_of(user)):
        return
    others = (each for each in company if each.pk != user.pk and each.is_active)
    twins = [each for each in others if are_alike(name, each.guest_name or each.username)]
    if twins:
        raise NameTaken(max(twins, key=lambda each: each.is_guest))


def obstacle_to_a_name(request: HttpRequest, *, has_link: bool) -> Refusal | None:
    """Why this visitor cannot begin to play with people without registering."""
    if has_a_name(request.user):
        return None
    if not signup_policy.admits(has_link=has_link):
        return NoNewcomers()
    has_room = request.user.is_authenticated or settings.CHINCHON_GUESTS_AN_HOUR
    return None if has_room else guests.TooManyGuests()


def give_name(guest: User, name: str, language: str) -> None:
    if guest.lost_nickname and are_alike(name, guest.lost_nickname):
        raise NameReplaced
    # A messenger that fetches the preview of this guest's link names no language.
    guest.guest_name, guest.language = name, guest.language or language
    guest.save(update_fields=["guest_name", "language"])
